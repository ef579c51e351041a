"""Hit rolls and damage: finding whom a blow goes to, rolling it, and landing it."""

from functools import lru_cache
from typing import Any, TypeVar

from bot.engine.events import Blow, Down, Lapse, Term, Turn, total_of
from bot.engine.fight import Fight, Up
from bot.engine.figure import Figure, whos
from bot.engine.orders import Order
from bot.engine.play import Play, Swing, disengage, engage

B = TypeVar("B", bound=Blow)


def redirected(fight: Fight, figure: Figure, target: Figure) -> Figure | None:
    """The first able one of the target's group, of the enemies engaged with `figure`, or of an enemy's side."""
    engaged, found = fight.engaged.get(figure.id, ()), None
    first_engaged = None
    for each in fight.figures.values():
        same_side = each.side == target.side
        if not (same_side or each.id in engaged) or each.hidden or each is figure or not each.able:
            continue
        if same_side and each.group == target.group:
            return each
        if each.side != figure.side:
            first_engaged = first_engaged or (each if each.id in engaged else None)
            found = found or each
    return first_engaged or found


def stand_in(fight: Fight, figure: Figure, target: Figure) -> Figure | None:
    return target if target.standing else redirected(fight, figure, target)


def find_target(play: Play[Any], figure: Figure, named: Figure) -> tuple[Figure, dict[str, Any]] | None:
    """Whom a blow goes to, with the fields that tell how it came to them. With no one, it lapses."""
    if named.standing:
        return named, {}
    fallen, why = (None, None) if named.hidden else (named.who, named.absence)
    if foe := redirected(play.fight, figure, named):
        return foe, {"turned_from": fallen, "turned_why": why}
    play.tell_deed(Lapse(figure=figure.who, reason="has no target", fallen=fallen, fallen_why=why))
    return None


@lru_cache(maxsize=256)
def attacks_in(damage: str) -> tuple[str, ...]:
    return tuple(damage.split("/"))


def _take_note(order: Order) -> str | None:
    """An order's note is told once, with its first deed."""
    note, order.note = order.note, None
    return note


def _weapon_name(fight: Fight, figure: Figure, order: Order) -> str | None:
    return fight.weapon_of(figure, order).name if fight.action(order).armed else None


def roll_blow(
    play: Play[Any],
    kind: type[B],
    figure: Figure,
    order: Order,
    target: Figure,
    number: int,
    damage: str | None,
    penalties: list[Term],
    **more: Any,
) -> B:
    """Roll one blow, and tell it. It lands with the others of its step."""
    fight = play.fight
    die = play.die(f"attack/{figure.key}/{number}", 20)
    parts = figure.hit_terms() + fight.penalties(figure) + penalties
    total, ac = die.face + total_of(parts), target.ac
    hit = die.face == 20 if fight.settings.naturals and die.face in (1, 20) else total >= ac
    event = kind(
        figure=figure.who,
        action=order.action,
        weapon=_weapon_name(fight, figure, order),
        note=order.note and _take_note(order),
        target=target.who,
        dice=[die],
        die=die.face,
        terms=parts,
        total=total,
        ac=ac,
        hit=hit,
        natural=hit != (total >= ac),
        **more,
    )
    if hit and damage:
        rolled, dice = play.roll(f"damage/{figure.key}/{number}", damage)
        event.damage, event.damage_dice, event.faces = max(1, rolled.total), damage, rolled.faces
        event.dice += dice
    play.tell_deed(event)
    play.swings.append(Swing(figure, target, event))
    return event


def call_up(
    play: Play[Any], kind: type[Turn], figure: Figure, order: Order, foes: list[Figure], terms: list[Term], **more: Any
) -> Up:
    """Leave the roll to the figure's player, at a table that rolls its own attacks."""
    fight = play.fight
    own = [term for term in figure.hit_terms() if term.label != "to hit"]
    turn = kind(
        figure=figure.who,
        action=order.action,
        weapon=_weapon_name(fight, figure, order),
        note=_take_note(order),
        target=min(foes, key=lambda foe: foe.hidden).who,
        targets=whos(foes),
        terms=own + fight.penalties(figure) + terms,
        **more,
    )
    play.tell_deed(turn)
    play.stop.up.append(Up(figure.id, in_tie=not figure.able))
    if fight.action(order).timing != "missile":
        for foe in foes:
            engage(fight, figure, foe)
    return play.stop.up[-1]


def land(play: Play[Any]) -> None:
    """Apply together the blows that have been rolled."""
    fight, swings, play.swings = play.fight, play.swings, []
    stood = {swing.target.id: swing.target for swing in swings if swing.target.standing}
    for swing in swings:
        if swing.event.damage:
            swing.target.wound(swing.event.damage)
    for target in stood.values():
        if target.down:
            play.tell_deed(Down(figure=target.who))
            disengage(fight, target)
    for swing in swings:
        if (
            fight.rules.actions[swing.event.action].timing != "missile"
            and swing.figure.standing
            and swing.target.standing
        ):
            engage(fight, swing.figure, swing.target)
    fight.landed(play, swings)
