"""The life of a round: opened, rolled, stopped, and carried on."""

from collections.abc import Iterator

from bot.grouping import grouped
from bot.rules import combat, declare, limits, missing
from bot.rules.events import Wait
from bot.rules.fight import Fight, Opening, Play, Stop
from bot.rules.figure import Figure
from bot.rules.roster import roll_call, split_hidden
from bot.text import NOBODY, Refusal


def begin(play: Play, opening: Opening) -> None:
    fight = play.fight
    if fight.phase != "setup":
        raise Refusal("The fight has already begun. ⟦init status⟧ shows where it stands.")
    if not fight.standing():
        raise Refusal("Nobody is in the fight yet. Add foes with ⟦gm add⟧; players use ⟦init join⟧.")
    _open(play, fight.begin(play, opening))


def _open(play: Play, number: int) -> None:
    fight = play.fight
    if number != fight.round:
        fight.repeats = {}
    fight.round, fight.phase, fight.stop, fight.stops = number, "orders", None, 0
    fight.last_orders, fight.orders, fight.blocked = fight.orders, {}, []
    fight.sides_at_call = len(fight.able_sides())
    fight.open_round(play)
    play.tell(Wait(type="call"))


def _owing(fight: Fight) -> Iterator[Figure]:
    for key, figure in fight.figures.items() if fight.phase == "orders" else ():
        if (key not in fight.orders or fight.orders[key].unconfirmed) and declare.why_not(fight, figure) is None:
            yield figure


def owing(fight: Fight) -> list[Figure]:
    """Those who can act this round, and have no order."""
    return list(_owing(fight))


def is_away(fight: Fight, figure: Figure, gms: list[int]) -> bool:
    return all(user in fight.away or user == NOBODY for user in (gms if figure.owner is None else [figure.owner]))


def ready(fight: Fight, gms: list[int]) -> bool:
    """Whether no one is left to wait for. A round in which nobody gave an order is never ready."""
    nobody_left = fight.phase == "orders" and all(is_away(fight, figure, gms) for figure in _owing(fight))
    return nobody_left and any(figure.able for figure in fight.by_ids(fight.orders))


def roll(play: Play) -> None:
    fight = play.fight
    declare.require_orders_open(fight)
    missing.fill_in(fight)
    fight.close_orders(play)
    for figure in fight.by_ids(fight.orders):
        order = fight.orders[figure.id]
        order.weapon = order.weapon or figure.weapon
        same_weapon = fight.weapons[order.weapon].family == fight.weapons[figure.weapon].family
        if not (same_weapon and fight.keeps_grip(order)):
            figure.weapon = order.weapon
        if not same_weapon and len(figure.kit) < limits.KIT:
            figure.kit.setdefault(order.weapon, None)
    _run(play)


def go_on(play: Play) -> None:
    fight = play.fight
    if fight.stop is None:
        step = "⟦init begin⟧ opens the fight" if fight.phase == "setup" else "⟦init roll⟧ runs the round"
        raise Refusal(f"The fight is not stopped. {step}.")
    if fight.stop.round_over:
        _open(play, fight.round + 1)
    else:
        _run(play)


def _run(play: Play) -> None:
    fight = play.fight
    play.stop = Stop()
    while fight.advance(play):
        if play.stop.rulings or play.stop.up:
            suggest_morale(play)
            _halt(play, play.stop)
            return
    suggest_morale(play)
    _expire_conditions(play)
    if len(fight.able_sides()) < min(2, fight.sides_at_call):
        _halt(play, Stop(round_over=True))
    else:
        _open(play, fight.round + 1)


def _halt(play: Play, stop: Stop) -> None:
    play.fight.phase, play.fight.stop = "stopped", stop
    play.fight.stops += 1
    play.tell(Wait(type="stop"))


def still_up(fight: Fight) -> list[Figure]:
    """Those whose own rolls a stop is waiting for."""
    in_tie = {up.figure: up.in_tie for up in fight.stop.up} if fight.stop else {}
    free = (figure for figure in fight.by_ids(in_tie) if figure.id not in fight.blocked)
    return [each for each in free if each.able or (in_tie[each.id] and not each.removed and not each.fled)]


def first_round_of_condition(fight: Fight, figure: Figure) -> int:
    """The round under way, unless the figure has nothing left to do in it."""
    if fight.phase == "setup":
        return 1
    if fight.phase == "orders":
        return fight.round + fight.surprised(figure)
    acts = figure.able and figure.id not in fight.blocked and fight.still_to_act(figure)
    return fight.round if acts or figure in still_up(fight) else fight.round + 1


def _awaited(fight: Fight, gms: list[int]) -> Iterator[Figure]:
    figures = still_up(fight) if fight.stop else _owing(fight)
    return (each for each in figures if not each.hidden and not is_away(fight, each, gms))


def awaited(fight: Fight, gms: list[int]) -> list[Figure]:
    """Those whom the table can see that it is waiting for."""
    return list(_awaited(fight, gms))


def awaits_gm(fight: Fight, gms: list[int]) -> bool:
    """True too when no one in sight is awaited, so that a hidden figure's wait looks like any other."""
    if fight.stop and (fight.stop.rulings or fight.stop.round_over):
        return True
    return any(figure.owner is None for figure in _awaited(fight, gms)) or not any(_awaited(fight, gms))


def turns_taken(fight: Fight) -> bool:
    """Whether a stop has nothing left to wait for."""
    stop = fight.stop
    if stop is None or stop.rulings or stop.round_over:
        return False
    return not still_up(fight)


def done(play: Play, figures: list[Figure], hits: list[Figure], first: int | None = None) -> None:
    """These figures have made their rolls. `hits` are the foes that their fends hit, or of the `first` so many."""
    fight, stop = play.fight, play.fight.stop
    ids = {figure.id for figure in figures}
    finished = [up for up in stop.up if up.figure in ids] if stop else []
    if stop is None or not finished:
        raise Refusal("There is no roll of yours to wait for now. ⟦init status⟧ shows who is up.")
    fended = {foe for up in finished for foe in up.fends}
    if stray := [foe for foe in hits if foe.id not in fended]:
        raise Refusal(f"{roll_call(stray)} is not being fended now. Name only the foes that the fend hit.")
    rest = [up.model_copy(update={"fends": up.fends[first:]}) for up in finished if first and up.fends[first:]]
    stop.up = rest + [up for up in stop.up if up.figure not in ids]
    for up in finished:
        if foes := [foe for foe in hits if foe.id in up.fends]:
            fight.fend_hit(play, fight.figures[up.figure], foes, stop)


def tidy(play: Play) -> None:
    """Bring the rest of the fight into line with a change to its figures."""
    combat.disengage_fallen(play.fight)
    if play.fight.phase == "orders":
        play.fight.roster_changed(play)


def _expire_conditions(play: Play) -> None:
    ended: dict[str, list[Figure]] = {}
    for figure in play.fight.present():
        for condition in list(figure.conditions):
            if condition.last_round is not None and condition.last_round <= play.fight.round:
                figure.conditions.remove(condition)
                ended.setdefault(condition.name, []).append(figure)
    for name, figures in ended.items():
        for lot, hidden in split_hidden(figures):
            play.notice("condition", f"No longer {name}: {roll_call(lot)}.", secret=hidden)


def suggest_morale(play: Play) -> None:
    """Point out a side's first loss, and its falling to half. Players' morale is their own affair."""
    fight = play.fight
    sides = grouped((figure for figure in fight.present() if not figure.hidden), lambda figure: figure.side)
    for side, figures in sides.items():
        lost = sum(not figure.standing for figure in figures)
        mark = 2 if lost * 2 >= len(figures) else min(lost, 1)
        may_break = any(figure.standing and figure.owner is None for figure in figures)
        if may_break and mark > fight.morale_marks.get(side, 0):
            fight.morale_marks[side] = mark
            reason = f"{lost} of {len(figures)} lost" if mark == 2 else "first loss"
            play.notice("morale_due", f"Morale check for {side}? ({reason}) ⟦gm morale⟧")
