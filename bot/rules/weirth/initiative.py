"""Modifiers, and the segments that they lead to."""

from bot.rules import combat
from bot.rules.armoury import Weapon
from bot.rules.combat import Moment
from bot.rules.events import Initiative, Schedule, Slot, Term, terms, total_of
from bot.rules.fight import Play
from bot.rules.figure import Figure
from bot.rules.orders import ARMED, CLOSING, MISSILE, Action, Order
from bot.rules.settings import Settings
from bot.rules.weirth.state import Act, Step, WeirthState

STRONG = 15
SHOTS = {1: (0,), 2: (0, 5), 3: (0, 3, 6)}

_ARMOR = {"none": 0, "light": 1, "medium": 2, "heavy": 3}
_STEPS: dict[Action, Step] = {"shoot": Step.MISSILES, "aim": Step.MISSILES, "fend": Step.FENDS, "cast": Step.SPELLS}


def at(segment: int) -> Moment:
    return Moment(f"Segment {segment}", segment)


def _dex(score: int) -> int:
    return 2 if score <= 3 else 1 if score <= 7 else 0 if score <= 13 else -1 if score <= 17 else -2


def modifiers(figure: Figure, action: Action, weapon: Weapon, settings: Settings) -> list[Term]:
    armed = action in ARMED
    shield_counts = figure.shield and (figure.armor != "light" or settings.shield_stacks)
    return terms(
        ("grapple", -2 * (action == "grapple")),
        ("small weapon", -1 * (armed and weapon.small)),
        ("long weapon", -1 * (weapon.long and action in ("attack", "fend"))),
        ("two-handed", int(armed and weapon.two_handed)),
        ("DEX", _dex(figure.dex)),
        ("STR", -1 * ((figure.strength or 0) >= STRONG)),
        (f"{figure.armor} armour", _ARMOR[figure.armor]),
        ("shield", int(shield_counts)),
        *((label, -value) for label, value in figure.quickness()),
    )


def segment_of(die: int, modifier: int) -> int:
    return max(1, die + modifier)


def _roll(play: Play, fight: WeirthState, figure: Figure, order: Order) -> Initiative:
    parts = modifiers(figure, order.action, fight.weapon_of(figure, order), fight.settings)
    dice = [] if fight.all_caught and fight.round == 1 else [play.die(f"initiative/{figure.key}", 10)]
    face, modifier = dice[0].face if dice else 1, total_of(parts)
    return Initiative(
        name=figure.name,
        dice=dice,
        die=face,
        fixed=not dice,
        terms=parts,
        modifier=modifier,
        score=segment_of(face, modifier),
        secret=figure.hidden,
    )


def _delays(fight: WeirthState, figure: Figure, order: Order) -> tuple[int, ...]:
    """How long after its figure's segment each part of an order comes."""
    if fight.round and order.action in MISSILE:
        return SHOTS[fight.weapon_of(figure, order).rate_of_fire]
    return ((order.casting_time or 0) if fight.round else 0,)


def first_threat(fight: WeirthState, act: Act, since: int) -> int:
    """The segment of an interrupting fend: that of the first melee attack from a foe it names, or its own.

    A foe that cannot act now is still counted for later segments, since the GM may heal or wake it by then.
    """
    foes = set(fight.orders[act.figure].targets) - set(fight.blocked)
    threats = (
        other.segment
        for other in fight.plan
        if other.figure in foes
        and fight.orders[other.figure].action in CLOSING
        and (other.segment > since or (other.segment == since and fight.figures[other.figure].able))
    )
    return min([act.segment if act.latest is None else act.latest, *threats])


def sort_plan(fight: WeirthState) -> None:
    places = {figure: place for place, figure in enumerate(fight.figures)}
    fight.plan.sort(key=lambda act: (act.segment, act.step, places[act.figure]))


def plan_round(play: Play, fight: WeirthState) -> None:
    rolls: dict[str, Initiative] = {}
    for figure in fight.by_ids(fight.orders):
        order, segment = fight.orders[figure.id], 0
        if fight.round:
            rolls[figure.id] = _roll(play, fight, figure, order)
            play.tell(rolls[figure.id])
            segment = rolls[figure.id].score
        step = _STEPS.get(order.action, Step.MELEE)
        for shot, delay in enumerate(_delays(fight, figure, order), 1):
            fight.plan.append(Act(segment=segment + delay, step=step, figure=figure.id, shot=shot))
    if fight.settings.fend_timing == "interrupt":
        for act in fight.plan:
            if act.step == Step.FENDS:
                act.segment, act.latest = first_threat(fight, act, 0), act.segment
    sort_plan(fight)
    play.tell(Schedule(title="Segment order", slots=[_slot(fight, act, rolls.get(act.figure)) for act in fight.plan]))


def _slot(fight: WeirthState, act: Act, roll: Initiative | None) -> Slot:
    figure = fight.figures[act.figure]
    slot = combat.slot(fight, figure, fight.orders[figure.id], at(act.segment), shot=act.shot)
    if roll and act.shot == 1:
        slot.die, slot.terms = roll.die, roll.terms
        slot.start = roll.score if slot.action == "cast" or roll.score != act.segment else None
    return slot
