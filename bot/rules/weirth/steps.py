"""The four steps of a segment. Within one, everything is rolled before anything lands."""

from collections.abc import Sequence
from itertools import takewhile

from bot.rules import combat
from bot.rules.combat import Mark, Moment, Swing
from bot.rules.events import Blow, Down, Fend, FendReport, terms
from bot.rules.fight import Play
from bot.rules.figure import Figure
from bot.rules.orders import LEAVING, STRIKING, Order
from bot.rules.weirth import volley
from bot.rules.weirth.initiative import at, first_threat, sort_plan
from bot.rules.weirth.state import Act, Step, WeirthState

FEND_DAMAGE = 2
AIM_PENALTY = -2


def advance(play: Play, fight: WeirthState) -> bool:
    if not fight.plan:
        return False
    segment = fight.plan[0].segment
    play.stop.moment, play.stop.segment = at(segment).name, segment
    _step(play, fight)
    # A table that rolls its own attacks gets a whole segment at once. But melee waits for fends, and spells for both.
    while play.stop.up and fight.plan and fight.plan[0].segment == segment:
        if fight.plan[0].step == Step.SPELLS or any(up.fends for up in play.stop.up):
            break
        _step(play, fight)
    return True


def _take_step(fight: WeirthState) -> list[Act]:
    """Take the next step's acts off the plan. An early fend whose foe no longer comes waits for the next."""
    first = (fight.plan[0].segment, fight.plan[0].step)
    acts = list(takewhile(lambda act: (act.segment, act.step) == first, fight.plan))
    del fight.plan[: len(acts)]
    for act in acts:
        if act.latest is not None:
            act.segment = first_threat(fight, act, act.segment)
    if waiting := [act for act in acts if act.segment != first[0]]:
        fight.plan += waiting
        sort_plan(fight)
    return [act for act in acts if act.segment == first[0]]


def _acts_now(play: Play, fight: WeirthState, figure: Figure, order: Order, moment: Moment) -> bool:
    if figure.removed or (order.action == "hold" and not (order.note and figure.able)):
        return False
    if not figure.standing:
        if order.action == "cast":
            combat.lose_spell(play, figure, order, moment)
    elif figure.stopped_by:
        combat.lapse(play, figure, moment, f"is {figure.stopped_by}")
    elif figure.id in fight.blocked:
        combat.lapse(play, figure, moment, "is held at bay")
    else:
        return True
    return False


def _step(play: Play, fight: WeirthState) -> None:
    moment = at(fight.plan[0].segment)
    swings: list[Swing[Blow]] = []
    leaving = []
    for act in _take_step(fight):
        figure, order = fight.figures[act.figure], fight.orders[act.figure]
        if not _acts_now(play, fight, figure, order, moment):
            continue
        if order.action == "cast":
            combat.cast(play, figure, order, moment, fight.disturbed.get(figure.id, 0))
        elif order.action in STRIKING:
            swings += _strike(play, fight, figure, order, moment, act.shot)
        else:
            combat.manoeuvre(play, figure, order, moment)
            leaving += [figure] if order.action in LEAVING else []
    combat.land(play, swings, moment)
    for figure in leaving:
        combat.disengage(fight, figure)
    hits = [swing for swing in swings if swing.event.hit]
    for swing in hits:
        disturb(fight, swing.target)
    if fends := [(hit.event, hit.figure, hit.target) for hit in hits if isinstance(hit.event, Fend)]:
        _check_fended(play, fight, fends)


def _strike(
    play: Play, fight: WeirthState, figure: Figure, order: Order, moment: Moment, shot: int
) -> list[Swing[Blow]]:
    first_event, up_before = len(play.events), len(play.stop.up)
    swings: list[Swing[Blow]] = []
    if order.action == "fend":
        swings += _fend(play, fight, figure, order, moment)
    elif order.action != "shoot":
        if mark := combat.find_mark(play, figure, order, moment):
            penalties = terms(("aimed", AIM_PENALTY * (order.action == "aim")))
            swings += combat.strike(play, figure, order, mark, moment, penalties, shot)
    elif picked := volley.pick(play, fight, figure, order, shot):
        swings += combat.strike(play, figure, order, picked[0], moment, [], shot)
        play.events[first_event].dice.insert(0, picked[1])
    else:
        combat.lapse(play, figure, moment, "has no one to shoot at")
    rolled = swings or len(play.stop.up) > up_before
    heavy = order.action != "grapple" and fight.weapon_of(figure, order).heavy
    if rolled and heavy and fight.round and figure.id not in fight.swung_heavy:
        fight.swung_heavy.append(figure.id)
    return swings


def _fend(play: Play, fight: WeirthState, figure: Figure, order: Order, moment: Moment) -> list[Swing[Fend]]:
    marks = {number: Mark(foe) for number, foe in enumerate(fight.by_ids(order.targets), 1) if foe.standing}
    swings = []
    if not marks:
        combat.lapse(play, figure, moment, "has no one left to fend")
    elif fight.settings.attacks == "players":
        combat.call_up(play, figure, order, list(marks.values()), moment, [])
    else:
        for number, mark in marks.items():
            swing = combat.roll_blow(play, Fend, figure, order, mark, moment, number=number, penalties=[], damage=None)
            swing.event.damage = FEND_DAMAGE * swing.event.hit
            play.tell(swing.event)
            swings.append(swing)
    return swings


def disturb(fight: WeirthState, figure: Figure) -> None:
    fight.disturbed[figure.id] = fight.disturbed.get(figure.id, 0) + 1


def _check_fended(play: Play, fight: WeirthState, hits: Sequence[tuple[Fend | FendReport, Figure, Figure]]) -> None:
    """Each fend that hit forces its own DEX check, on a foe that still had an attack to make."""
    to_come = {act.figure for act in fight.plan if fight.orders[act.figure].action in STRIKING}
    blocked = set(fight.blocked)
    for event, fender, foe in hits:
        if not foe.able:
            event.no_check = f"it {foe.absence}"
        elif foe.id in blocked:
            event.no_check = "it is already held at bay"
        elif foe.id not in to_come:
            event.no_check = "it has no attack to come"
        else:
            die = play.die(f"dex/{foe.key}/{fender.key}", 20)
            event.dice.append(die)
            event.check_die, event.blocked = die.face, die.face > foe.dex
            event.check_against = None if foe.owner is None else foe.dex
            if event.blocked and foe.id not in fight.blocked:
                fight.blocked.append(foe.id)


def fends_reported(play: Play, fight: WeirthState, fender: Figure, foes: list[Figure], moment: Moment) -> None:
    hits, stood = [], [foe for foe in foes if foe.standing]
    for foe in foes:
        event = FendReport(**moment.of(fender, [foe]), target=foe.name, damage=FEND_DAMAGE)
        play.tell(event)
        foe.wound(FEND_DAMAGE)
        disturb(fight, foe)
        hits.append((event, fender, foe))
    for foe in stood:
        if foe.down:
            play.tell(Down(**moment.of(foe)))
    _check_fended(play, fight, hits)
