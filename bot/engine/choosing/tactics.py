"""Figures that choose their own orders, from what their side can see."""

from bot.engine.core import Fight, Naming, is_spared
from bot.engine.field.reach import reach
from bot.engine.orders.legal import legal_order
from bot.engine.state import Figure, Order, Ref


def _may(fight: Fight, figure: Figure, action: str) -> bool:
    return legal_order(fight, figure, Order(action)).why_not is None


def _pick(fight: Fight, figure: Figure, foes: list[Figure]) -> Figure:
    """The first that it is engaged with, or else the one with fewest attackers. The able come first."""
    able, engaged = [foe for foe in foes if foe.able], fight.engaged.get(figure.id, ())
    if close := next((foe for foe in able if foe.id in engaged), None):
        return close
    attackers = {foe.id: set(fight.engaged.get(foe.id, ())) for foe in able or foes}
    for key, order in fight.orders.items():
        if order.source == "tactic" and order.targets and order.targets[0] in attackers:
            attackers[order.targets[0]].add(key)
    hidden = (each for each in fight.figures.values() if each.hidden)
    unseen = {each.id for each in hidden if each.side != figure.side or figure.owner is not None}
    return fight.figures[min(attackers, key=lambda key: len(attackers[key] - unseen))]


def _at(action: str, foe: Figure) -> Order:
    return Order(action, [Ref("figure", foe.id)], [foe.id], source="tactic")


def _blow(fight: Fight, figure: Figure, enemies: list[Figure]) -> Order | None:
    foes = list(filter(reach(fight, figure, Order("attack")), enemies))
    if not foes or not _may(fight, figure, "attack"):
        return None
    charges = fight.field and fight.field.distance and _may(fight, figure, "charge")
    return _at("charge" if charges else "attack", _pick(fight, figure, foes))


def _shot(fight: Fight, figure: Figure, enemies: list[Figure]) -> Order | None:
    if (
        not enemies
        or not _may(fight, figure, "shoot")
        or (figure.id in fight.engaged and _may(fight, figure, "attack"))
    ):
        return None
    if fight.rules.actions["shoot"].asks != "group":
        return _at("shoot", _pick(fight, figure, enemies))
    sides = {each.side for each in enemies if each.able} or {each.side for each in enemies}
    first = next(each.side for each in fight.figures.values() if each.side in sides and not each.hidden)
    return Order("shoot", [Ref("side", first)], source="tactic")


def by_tactic(naming: Naming[Fight], figure: Figure) -> Order | None:
    """A policy. It leaves prisoners alone, as a missing order does."""
    fight = naming.fight
    if (tactic := fight.tactic_of(figure)) == "none":
        return None
    seen = (each for each in fight.standing() if each.side != figure.side and not each.hidden)
    enemies = [each for each in seen if not (each.conditions and is_spared(each))]
    first, second = (_blow, _shot) if tactic == "melee" else (_shot, _blow)
    return first(fight, figure, enemies) or second(fight, figure, enemies) or Order("hold", source="tactic")
