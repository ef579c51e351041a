"""One figure's turn, and the fend that can cut in ahead of it."""

from bot.rules import combat
from bot.rules.combat import Mark, Moment, Swing
from bot.rules.events import Blow, Fend, FendReport
from bot.rules.fight import Play
from bot.rules.figure import Figure
from bot.rules.orders import CLOSING, LEAVING, MISSILE, STRIKING, Order
from bot.rules.speed.state import Go, SpeedState


def advance(play: Play, fight: SpeedState) -> bool:
    if not fight.plan:
        return False
    go = fight.plan.pop(0)
    play.stop.moment = go.moment
    _turn(play, fight, go)
    # A table that rolls its own attacks gets a whole side at once.
    while play.stop.up and not play.stop.rulings and fight.plan and fight.plan[0].moment == go.moment:
        _turn(play, fight, fight.plan.pop(0))
    return True


def _in_time(fight: SpeedState, figure: Figure) -> bool:
    """Whether it is able, or was when the tie that is being played began."""
    return figure.able or (figure.id in fight.stood and not figure.removed and not figure.fled)


def _turn(play: Play, fight: SpeedState, go: Go) -> None:
    tie = go.score if go.tied else None
    if tie != fight.tie_score:
        fight.tie_score, fight.stood = tie, [each.id for each in fight.figures.values() if go.tied and each.able]
    figure, order, moment = fight.figures[go.figure], fight.orders[go.figure], Moment(go.moment)
    waiting = order.action == "fend" and not (go.held and figure.id in fight.holding)
    if waiting or figure.removed or (order.action == "hold" and not (order.note and figure.able)):
        return
    if not _in_time(fight, figure):
        if figure.standing:
            combat.lapse(play, figure, moment, f"is {figure.stopped_by}")
        elif order.action == "cast":
            combat.lose_spell(play, figure, order, moment)
    elif go.held:
        fight.holding.remove(figure.id)
        first = next((foe.id for foe in fight.by_ids(order.targets) if foe.standing), order.targets[0])
        _attack(play, fight, figure, order.model_copy(update={"action": "attack", "targets": [first]}), moment)
    elif order.action in STRIKING:
        _attack(play, fight, figure, order, moment)
    elif order.action == "cast":
        combat.cast(play, figure, order, moment)
    else:
        combat.manoeuvre(play, figure, order, moment)
        if order.action in LEAVING:
            combat.disengage(fight, figure)
        if order.action == "withdraw":
            fight.bars.pop(figure.id, None)


def _attack(play: Play, fight: SpeedState, figure: Figure, order: Order, moment: Moment) -> None:
    # A fender that fell in this tie still meets the foe that was coming for it.
    named = fight.figures[order.targets[0]]
    if not named.standing and _kept_off(play, fight, named, figure, order, moment):
        return
    mark = combat.find_mark(play, figure, order, moment)
    if mark and not _kept_off(play, fight, mark.figure, figure, order, moment):
        swings = combat.strike(play, figure, order, mark, moment, fight.penalties.get(figure.id, []))
        _land(play, fight, list(swings), moment)


def _kept_off(play: Play, fight: SpeedState, fender: Figure, foe: Figure, attack: Order, moment: Moment) -> bool:
    """Give `fender` its attack out of order, if `foe` sets it off. True if that stops the foe."""
    if attack.action not in CLOSING or fender.id not in fight.holding:
        return False
    order = fight.orders[fender.id]
    reach = 0 if attack.action == "grapple" else fight.weapon_of(foe, attack).length or 0
    watching = foe.id in order.targets and fight.may_fend(fender, foe)
    longer = reach < (fight.weapon_of(fender, order).length or 0)
    if not (watching and longer and _in_time(fight, fender)):
        return False
    fight.holding.remove(fender.id)
    penalties = fight.penalties.get(fender.id, [])
    if fight.settings.attacks == "players":
        combat.call_up(play, fender, order, [Mark(foe)], moment, penalties)
        return False
    damage = combat.routine(fight, fender, order)[0]
    swing = combat.roll_blow(play, Fend, fender, order, Mark(foe), moment, number=1, penalties=penalties, damage=damage)
    swing.event.blocked = swing.event.hit
    play.tell(swing.event)
    _land(play, fight, [swing], moment)
    return swing.event.hit


def _bar(fight: SpeedState, figure: Figure, foe: Figure) -> None:
    if foe.id not in fight.bars.setdefault(figure.id, []):
        fight.bars[figure.id].append(foe.id)


def _land(play: Play, fight: SpeedState, swings: list[Swing[Blow]], moment: Moment) -> None:
    combat.land(play, swings, moment)
    for swing in swings:
        if swing.event.hit and swing.event.action not in MISSILE:
            _bar(fight, swing.target, swing.figure)


def fends_reported(play: Play, fight: SpeedState, fender: Figure, foes: list[Figure], moment: Moment) -> None:
    for foe in foes:
        play.tell(FendReport(**moment.of(fender, [foe]), target=foe.name, blocked=True))
        fight.blocked.append(foe.id)
        _bar(fight, foe, fender)
