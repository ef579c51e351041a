"""What every rule set does alike once a figure's moment comes."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.rules import declare
from bot.rules.events import Attack, Blow, Down, Lapse, Manoeuvre, Slot, SpellCast, Term, Turn, total_of
from bot.rules.fight import Fight, Play, Ruling, Up
from bot.rules.figure import Figure
from bot.rules.orders import ARMED, CLOSING, MISSILE, Order
from bot.text import times

B = TypeVar("B", bound=Blow, covariant=True)


@dataclass(frozen=True)
class Moment:
    """A point in a round, by the name that posts give it."""

    name: str
    segment: int | None = None

    def of(self, figure: Figure, targets: list[Figure] | None = None) -> dict[str, Any]:
        """The fields of a deed. Players learn of a hidden figure's only by its effect on those that they see."""
        seen = any(not each.hidden for each in targets) if targets else not figure.hidden
        return {
            "name": figure.name,
            "group": figure.group,
            "moment": self.name,
            "segment": self.segment,
            "unseen": figure.hidden,
            "secret": not seen,
        }


@dataclass(frozen=True)
class Mark:
    """Whom a blow is rolled against, and how it came to them."""

    figure: Figure
    turned_from: Figure | None = None
    covering: str | None = None
    arc: int | None = None

    def story(self) -> dict[str, Any]:
        fallen = self.turned_from
        turned = {"turned_from": fallen.name, "turned_why": fallen.absence} if fallen else {}
        return turned | {"covering": self.covering, "arc": self.arc}


@dataclass(frozen=True)
class Swing(Generic[B]):
    """A blow that is rolled, and has yet to land."""

    figure: Figure
    target: Figure
    event: B


def engage(fight: Fight, one: Figure, other: Figure) -> None:
    for figure, foe in ((one, other), (other, one)):
        if foe.id not in fight.engaged.setdefault(figure.id, []):
            fight.engaged[figure.id].append(foe.id)


def disengage(fight: Fight, figure: Figure) -> None:
    for foe in fight.engaged.pop(figure.id, []):
        fight.engaged[foe].remove(figure.id)
        if not fight.engaged[foe]:
            del fight.engaged[foe]


def disengage_fallen(fight: Fight) -> None:
    for figure in fight.by_ids(fight.engaged):
        if not figure.standing:
            disengage(fight, figure)


def lapse(play: Play, figure: Figure, moment: Moment, reason: str) -> None:
    play.tell(Lapse(**moment.of(figure), reason=reason))


def lose_spell(play: Play, figure: Figure, order: Order, moment: Moment) -> None:
    spell = order.spell if figure.owner is not None else "its spell"
    lapse(play, figure, moment, f"{figure.absence}, and loses {spell}")


def take_note(order: Order) -> str | None:
    """An order's note is told once, with its first deed."""
    note, order.note = order.note, None
    return note


def find_mark(play: Play, figure: Figure, order: Order, moment: Moment) -> Mark | None:
    """Whom an attack, grapple or aimed shot goes to. With no one, it lapses."""
    target = play.fight.figures[order.targets[0]]
    fallen = None if target.standing or target.hidden else target
    if foe := play.fight.stand_in(figure, target):
        return Mark(foe, turned_from=fallen)
    lapse(play, figure, moment, f"has no target: {fallen.name} {fallen.absence}" if fallen else "has no target")
    return None


def routine(fight: Fight, figure: Figure, order: Order) -> list[str | None]:
    """The damage of each attack that an order makes at one moment."""
    if order.action == "grapple":
        return [None]
    return list(figure.damage_with(fight.weapon_of(figure, order)).split("/"))


def weapon_name(fight: Fight, figure: Figure, order: Order) -> str | None:
    return fight.weapon_of(figure, order).name if order.action in ARMED else None


def roll_blow(
    play: Play,
    kind: type[B],
    figure: Figure,
    order: Order,
    mark: Mark,
    moment: Moment,
    *,
    number: int,
    penalties: list[Term],
    damage: str | None,
) -> Swing[B]:
    die = play.die(f"attack/{figure.key}/{number}", 20)
    parts = figure.hit_terms() + penalties
    total, ac = die.face + total_of(parts), mark.figure.ac
    hit = die.face == 20 if play.fight.settings.naturals and die.face in (1, 20) else total >= ac
    event = kind(
        **moment.of(figure, [mark.figure]),
        **mark.story(),
        action=order.action,
        weapon=weapon_name(play.fight, figure, order),
        target=mark.figure.name,
        dice=[die],
        die=die.face,
        terms=parts,
        total=total,
        ac=ac,
        against=None if mark.figure.owner is None else ac,
        note=take_note(order),
        hit=hit,
        natural=hit != (total >= ac),
    )
    if hit and damage:
        rolled, dice = play.roll(f"damage/{figure.key}/{number}", damage)
        event.damage, event.damage_dice, event.faces = max(1, rolled.total), damage, rolled.faces
        event.dice += dice
    return Swing(figure, mark.figure, event)


def call_up(play: Play, figure: Figure, order: Order, marks: list[Mark], moment: Moment, penalties: list[Term]) -> Turn:
    """Leave the roll to the figure's player, at a table that rolls its own attacks."""
    targets = [mark.figure for mark in marks]
    turn = Turn(
        **moment.of(figure, targets),
        **marks[0].story(),
        action=order.action,
        weapon=weapon_name(play.fight, figure, order),
        targets=[each.name for each in targets if not each.hidden] or [each.name for each in targets],
        note=take_note(order),
        terms=[term for term in figure.hit_terms() if term.label != "to hit"] + penalties,
    )
    play.tell(turn)
    fends = [each.id for each in targets if order.action == "fend"]
    play.stop.up.append(Up(figure=figure.id, fends=fends, in_tie=not figure.able))
    if order.action not in MISSILE:
        for target in targets:
            engage(play.fight, figure, target)
    return turn


def strike(
    play: Play, figure: Figure, order: Order, mark: Mark, moment: Moment, penalties: list[Term], shot: int = 1
) -> list[Swing[Attack]]:
    """Roll an attack, a grapple or one shot: every part of a routine, and none of it landed yet."""
    if play.fight.settings.attacks == "players":
        call_up(play, figure, order, [mark], moment, penalties)
        return []
    damages = routine(play.fight, figure, order)
    swings = []
    for number, damage in enumerate(damages, (shot - 1) * len(damages) + 1):
        swing = roll_blow(play, Attack, figure, order, mark, moment, number=number, penalties=penalties, damage=damage)
        play.tell(swing.event)
        swings.append(swing)
        if order.action == "grapple" and swing.event.hit:
            secret = figure.hidden or mark.figure.hidden
            play.stop.rulings.append(Ruling(figure=figure.id, text=f"has hold of {mark.figure.name}", secret=secret))
    return swings


def land(play: Play, swings: list[Swing[Blow]], moment: Moment) -> None:
    """Apply the results of a step together."""
    stood = {swing.target.id: swing.target for swing in swings if swing.target.standing}
    for swing in swings:
        swing.target.wound(swing.event.damage)
        if swing.event.action not in MISSILE:
            engage(play.fight, swing.figure, swing.target)
    for target in stood.values():
        if not target.standing:
            play.tell(Down(**moment.of(target)))
    for swing in swings:
        for figure in (swing.figure, swing.target):
            if not figure.standing:
                disengage(play.fight, figure)


def _named_figures(fight: Fight, order: Order) -> list[Figure]:
    return [figure for ref in order.named for figure in fight.members(ref)]


def _for_ruling(play: Play, figure: Figure, order: Order, tail: str = "") -> None:
    text = declare.phrase(order.action, declare.target_names(play.fight, order, hidden_too=figure.hidden), order.spell)
    text += tail + (f": “{order.note}”" if order.note else "")
    play.stop.rulings.append(Ruling(figure=figure.id, text=text, secret=figure.hidden))


def cast(play: Play, figure: Figure, order: Order, moment: Moment, disturbed: int | None = None) -> None:
    dc = (disturbed or 0) * play.fight.settings.spell_dc_step
    deed = moment.of(figure, _named_figures(play.fight, order) if figure.hidden else None)
    targets = declare.target_names(play.fight, order)
    play.tell(
        SpellCast(**deed, spell=order.spell, targets=targets, note=order.note, disturbed=disturbed, dc=dc or None)
    )
    _for_ruling(play, figure, order, f", disturbed {times(disturbed)}" if disturbed else "")


def manoeuvre(play: Play, figure: Figure, order: Order, moment: Moment) -> None:
    """A move, a withdrawal, an `other`, or a hold that has a note."""
    targets = declare.target_names(play.fight, order)
    felt_by = _named_figures(play.fight, order) if figure.hidden and order.action == "other" else None
    play.tell(Manoeuvre(**moment.of(figure, felt_by), action=order.action, targets=targets, note=order.note))
    if order.action == "other":
        _for_ruling(play, figure, order)


def slot(fight: Fight, figure: Figure, order: Order, moment: Moment, **more: Any) -> Slot:
    """An order as the round's schedule shows it: against whoever it would go to now."""
    targets = declare.target_names(fight, order)
    if order.action in (*CLOSING, *MISSILE) and order.targets:
        foe = fight.stand_in(figure, fight.figures[order.targets[0]])
        targets = [foe.name] if foe and not foe.hidden else targets
    return Slot(
        name=figure.name,
        group=figure.group,
        side=figure.side,
        moment=moment.name,
        segment=moment.segment,
        action=order.action,
        targets=targets,
        weapon=weapon_name(fight, figure, order),
        spell=order.spell,
        note=order.note,
        veiled=order.action == "cast" and figure.owner is None,
        source=order.source,
        secret=figure.hidden,
        **more,
    )
