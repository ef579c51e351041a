"""Holding orders to what is within reach."""

from msgspec.structs import replace

from bot.engine.action import Naming
from bot.engine.events import Remark
from bot.engine.field import WithinReach, can_reach, exposure, reach
from bot.engine.fight import Fight
from bot.engine.figure import Figure
from bot.engine.names import roll_call
from bot.engine.orders import Order
from bot.text import Refusal


def why_out_of_reach(fight: Fight, figure: Figure, foes: list[Figure]) -> str:
    """Why rank keeps these foes from a figure."""
    exposed = exposure(fight, fight.field.line if fight.field else [])
    if any(map(exposed, foes)):
        return f"{figure.name} is behind the line, and only a long thrusting weapon reaches from there"
    return f"{roll_call(foes)} {'are' if foes[1:] else 'is'} behind the line"


def _refusal(fight: Fight, figure: Figure, order: Order, foes: list[Figure]) -> Refusal:
    enemies = [each for each in fight.standing() if each.side != figure.side and not each.hidden]
    near = list(filter(reach(fight, figure, order), enemies))
    advice = f"Within reach: {roll_call(near)}." if near else "Nobody is within reach. Move up, shoot, cast or hold."
    return Refusal(f"Out of reach: {why_out_of_reach(fight, figure, foes)}. {advice}")


def within_reach(fight: Fight, orders: list[tuple[Figure, Order]]) -> list[tuple[Figure, Order]]:
    """Settled orders, with their targets among those within reach. Those of a group who reach none of them hold."""
    first, order = orders[0]
    if fight.field is None or not fight.action(order).strikes:
        return orders
    for foe in fight.by_ids(ref.key for ref in order.named if ref.kind == "figure"):
        if not any(can_reach(fight, figure, own, foe) for figure, own in orders):
            raise _refusal(fight, first, order, [foe])
    named, kept, place = Naming(fight).pool(order) or fight.by_ids(order.targets), [], order.place
    for figure, own in orders:
        reaches = reach(fight, figure, own)
        if any(foe is not figure for foe in filter(reaches, named)):
            own = replace(own, place=place)
            own.targets = fight.action(own).targets(WithinReach(fight, reaches or bool), figure, own)
            kept.append((figure, own))
            place += 1
        elif orders[1:]:
            kept.append((figure, Order("hold", out_of_reach=True)))
        else:
            raise _refusal(fight, figure, own, named)
    return kept


def advice(fight: Fight, figure: Figure, order: Order) -> list[Remark]:
    """A warning for a blow that the distance may spoil."""
    foes = fight.by_ids(order.targets) if fight.field and order.action != "charge" else []
    if fight.field is None or all(can_reach(fight, figure, order, foe, now=True) for foe in foes):
        return []
    closes = order.action == "attack" and figure.id in fight.field.line
    how = "This closes the distance, and strikes" if closes else "This strikes"
    return [Remark(f"The lines are {fight.field.distance} ft apart. {how} only if they have met by then.")]
