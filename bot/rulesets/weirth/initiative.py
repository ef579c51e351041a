"""Modifiers, and the segments that they lead to."""

from typing import Any

from bot.engine import rounds
from bot.engine.action import Action
from bot.engine.armoury import Weapon
from bot.engine.events import Slot, Term, terms, total_of
from bot.engine.fight import Part, Step
from bot.engine.figure import Figure
from bot.engine.orders import Order
from bot.engine.play import Play
from bot.rulesets.weirth.state import FigureInitiative, Phase, SegmentOrder, WeirthSettings, WeirthState

SIDES = 10
STRONG = 15
SHOTS = {1: (0,), 2: (0, 5), 3: (0, 3, 6)}
_ARMOR = {"none": 0, "light": 1, "medium": 2, "heavy": 3}
_PHASES = {"missile": Phase.MISSILES, "spell": Phase.SPELLS}


def phase_of(action: Action[Any]) -> Phase:
    return Phase.FENDS if action.name == "fend" else _PHASES.get(action.timing, Phase.MELEE)


def _dex(score: int) -> int:
    return 2 if score <= 3 else 1 if score <= 7 else 0 if score <= 13 else -1 if score <= 17 else -2


def modifiers(figure: Figure, action: Action[Any], weapon: Weapon, settings: WeirthSettings) -> list[Term]:
    parts = [Term(-2, "grapple")] if action.name == "grapple" else []
    if action.armed:
        long = weapon.long and action.timing == "melee"
        parts += terms(("small weapon", -weapon.small), ("long weapon", -long), ("two-handed", +weapon.two_handed))
    shield_counts = figure.shield and (figure.armor != "light" or settings.shield_stacks)
    return parts + terms(
        ("DEX", _dex(figure.dex)),
        ("STR", -((figure.strength or 0) >= STRONG)),
        (f"{figure.armor} armour", _ARMOR[figure.armor]),
        ("shield", +shield_counts),
        *[(label, -value) for label, value in figure.quickness()],
    )


def segment_of(die: int, modifier: int) -> int:
    return max(1, die + modifier)


def _roll(play: Play[WeirthState], figure: Figure, order: Order) -> FigureInitiative:
    fight = play.fight
    parts = modifiers(figure, fight.action(order), fight.weapon_of(figure, order), fight.settings)
    dice = [] if fight.all_caught and fight.round == 1 else [play.die(f"initiative/{figure.key}", SIDES)]
    face, modifier = dice[0].face if dice else 1, total_of(parts)
    score = segment_of(face, modifier)
    return FigureInitiative(figure.who, not dice, dice=dice, die=face, terms=parts, modifier=modifier, score=score)


def _delays(fight: WeirthState, figure: Figure, order: Order) -> tuple[int, ...]:
    """How long after its figure's segment each part of an order comes."""
    if not fight.round:
        return (0,)
    if fight.action(order).timing == "missile":
        return SHOTS[fight.weapon_of(figure, order).rate_of_fire]
    return (order.casting_time or 0,)


def _step(segment: int, phase: Phase, parts: list[Part]) -> Step:
    return Step(f"Segment {segment}", parts, segment, phase, waits=phase is Phase.SPELLS)


def first_threat(fight: WeirthState, fender: str, since: int) -> int:
    """The segment of an interrupting fend: that of the first melee attack from a foe it names, or its own.

    A foe that cannot act now is still counted for later segments, since the GM may heal or wake it by then.
    """
    foes = set(fight.orders[fender].targets) - fight.thwarted.keys()
    for step in fight.plan:
        segment = step.segment or 0
        for foe in (part.figure for part in step.parts if step.phase == Phase.MELEE and part.figure in foes):
            if fight.action(fight.orders[foe]).strikes and (segment > since or fight.figures[foe].able):
                return min(segment, fight.latest[fender])
    return fight.latest[fender]


def plan_fend(fight: WeirthState, fender: str, segment: int) -> None:
    step = next((each for each in fight.plan if (each.segment, each.phase) == (segment, Phase.FENDS)), None)
    if step is None:
        fight.plan.append(step := _step(segment, Phase.FENDS, []))
        fight.plan.sort(key=lambda each: (each.segment, each.phase))
    fenders = {fender, *(part.figure for part in step.parts)}
    step.parts = [Part(each) for each in fight.orders if each in fenders]


def _slot(fight: WeirthState, step: Step, part: Part, roll: FigureInitiative | None) -> Slot:
    slot = rounds.slot(fight, fight.figures[part.figure], step, shot=part.number)
    if roll and part.number == 1:
        slot.die, slot.terms = roll.die, roll.terms
        slot.start = roll.score if slot.action == "cast" or roll.score != step.segment else None
    return slot


def plan_round(play: Play[WeirthState]) -> list[Step]:
    fight = play.fight
    rolls: dict[str, FigureInitiative] = {}
    parts: dict[tuple[int, Phase], list[Part]] = {}
    for key, order in fight.orders.items():
        figure, segment, phase = fight.figures[key], 0, phase_of(fight.action(order))
        if fight.round:
            rolls[key] = _roll(play, figure, order)
            play.tell(rolls[key])
            segment = rolls[key].score
        if phase is Phase.FENDS and fight.settings.fend_timing == "interrupt":
            fight.latest[key] = segment
            continue
        for shot, delay in enumerate(_delays(fight, figure, order), 1):
            parts.setdefault((segment + delay, phase), []).append(Part(key, shot))
    fight.plan = [_step(*when, own) for when, own in sorted(parts.items())]
    for fender in fight.latest:
        plan_fend(fight, fender, first_threat(fight, fender, 0))
    slots = [_slot(fight, step, part, rolls.get(part.figure)) for step in fight.plan for part in step.parts]
    play.tell(SegmentOrder(title="Segment order", slots=slots))
    return fight.plan
