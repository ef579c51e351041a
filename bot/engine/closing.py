"""Closing the distance, changing rank, charging, and setting a weapon against a charge."""

from typing import Any

from msgspec.structs import replace

from bot.engine import blows, limits
from bot.engine.action import Action, Naming, in_time
from bot.engine.armoury import Weapon
from bot.engine.events import Advance, Blow, Manoeuvre, Remark, Term, Turn
from bot.engine.field import can_reach, holding, is_loose, move_of
from bot.engine.fight import Field, Fight, Step
from bot.engine.figure import Figure
from bot.engine.orders import Order
from bot.engine.play import F, Play
from bot.engine.strikes import OTHER_WEAPON, Attack, dice_in

SHORTEST_CHARGE = 10


def _line_is_engaged(fight: Fight, field: Field, side: str) -> bool:
    return any(each.side == side and each.id in fight.engaged for each in fight.by_ids(field.line))


def _feet_forward(fight: Fight, field: Field, figure: Figure, order: Order) -> int:
    """How far an order takes its side's line. Negative is back."""
    if order.action == "charge":
        return field.distance
    if figure.id not in field.line or is_loose(figure) or figure.side in field.advanced:
        return 0
    way = order.direction if order.action == "move" else "forward" if order.action == "attack" else "aside"
    if way == "back" and not _line_is_engaged(fight, field, figure.side):
        return -min(move_of(figure), limits.DISTANCE - field.distance)
    return min(field.distance, move_of(figure)) if way == "forward" else 0


def close(play: Play[Any], step: Step) -> None:
    """All of a step's closing and charging, which comes before its blows."""
    fight: Fight = play.fight
    field = fight.field
    for figure in fight.by_ids(part.figure for part in step.parts):
        order = fight.orders[figure.id]
        if not in_time(fight, figure) or figure.id in fight.thwarted:
            continue
        if order.action == "charge":
            fight.charges[figure.id] = True
        if field and (feet := _feet_forward(fight, field, figure, order)):
            field.distance -= feet
            field.advanced.append(figure.side)
            play.tell_deed(Advance(figure=figure.who, feet=feet, distance=field.distance))


def change_rank(fight: Fight, figure: Figure, order: Order) -> None:
    """Follow a `move` or a `withdraw`."""
    field = fight.field
    if field is None or is_loose(figure):
        return
    if order.action == "withdraw":
        figure.rank, field.line = "rear", [each for each in field.line if each != figure.id]
    elif not field.distance and order.direction != "back":
        figure.rank = "front"
        beside = sum(each.side == figure.side for each in holding(fight, field.line))
        if figure.id not in field.line and (field.width is None or beside < field.width):
            field.line.append(figure.id)


class Charge(Attack[F]):
    name, verb, icon = "charge", "charges", "🐎"
    penalties = [Term(2, "charge")]
    may_stand = False

    def applies(self, fight: F, figure: Figure) -> bool:
        return fight.field.distance > 0 if fight.field else figure.id not in fight.engaged

    def why_not(self, fight: F, figure: Figure, weapon: Weapon) -> str | None:
        field, farthest = fight.field, 2 * move_of(figure)
        if figure.id in fight.engaged:
            return f"{figure.name} is engaged, and has no room to charge. Attack instead."
        if field and (figure.id not in field.line or is_loose(figure)):
            return f"{figure.name} is not in the line, and only those in it can charge. Choose another action."
        if field and field.distance < SHORTEST_CHARGE:
            apart = f"are {field.distance} ft apart" if field.distance else "have met"
            return f"The lines {apart}, and a charge needs {SHORTEST_CHARGE} ft. Attack instead."
        if field and field.distance > farthest:
            return (
                f"The lines are {field.distance} ft apart, and {figure.name} can charge {farthest} ft at most. "
                "Attack or move, to close the distance."
            )
        return super().why_not(fight, figure, weapon)

    def unordered(self, naming: Naming[F], figure: Figure, order: Order) -> Order | None:
        return super().unordered(naming, figure, replace(order, action="attack"))

    def advise(self, fight: F, figure: Figure, order: Order) -> list[Remark]:
        return [Remark("+2 to hit, and −1 AC from the charge to the end of the round.")]


class SetWeapon(Action[F]):
    name, verb, icon = "set", "braces against", "🔱"
    asks, timing, armed, thrusts = "nothing", "melee", True, True

    def applies(self, fight: F, figure: Figure) -> bool:
        weapons = (fight.weapons.get(name) for name in (figure.weapon, *figure.kit))
        return any(weapon and (weapon.long or weapon.thrust) for weapon in weapons)

    def why_not(self, fight: F, figure: Figure, weapon: Weapon) -> str | None:
        if weapon.long:
            return None
        return f"{figure.name}'s {weapon.name} is no long thrusting weapon, such as a spear. {OTHER_WEAPON}"

    def unordered(self, naming: Naming[F], figure: Figure, order: Order) -> Order | None:
        return order if order.source == "standing" else None

    def advise(self, fight: F, figure: Figure, order: Order) -> list[Remark]:
        return [Remark("The first foe to charge it is struck first, for double damage. If none does, nothing happens.")]

    def _damage(self, fight: F, figure: Figure, order: Order) -> str:
        return blows.attacks_in(figure.damage_with(fight.weapon_of(figure, order)))[0]

    def cost(self, fight: F, figure: Figure, order: Order) -> tuple[int, int]:
        return 1, dice_in(self._damage(fight, figure, order))

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        if order.note:
            play.tell_deed(Manoeuvre(figure=figure.who, action=self.name, note=order.note))

    def meets(self, play: Play[F], figure: Figure, foe: Figure, attack: Order) -> bool:
        """The blow lands with the rest of the step, so whether it drops the foe is worked out here."""
        fight, order = play.fight, play.fight.orders[figure.id]
        ready = not order.used and in_time(fight, figure) and figure.id not in fight.thwarted
        thrust = Order("attack", weapon=fight.weapon_of(figure, order).name)
        if attack.action != "charge" or not ready or not can_reach(fight, figure, thrust, foe, now=True):
            return False
        order.used, doubled = True, replace(order, multiplier=2, note=None)
        if fight.settings.attacks == "players":
            blows.call_up(play, Turn, figure, replace(doubled, note="double damage"), [foe], [])
            return False
        blow = Blow(figure=figure.who, action=self.name, target=foe.who, hit=False)
        blows.roll_blow(play, blow, figure, doubled, foe, 1, self._damage(fight, figure, order))
        return foe.hp is not None and blow.damage >= max(1, foe.hp)
