"""Sides' scores, the penalties that they bring, and the order of the round."""

from collections import Counter

from bot.grouping import grouped
from bot.rules import combat
from bot.rules.combat import Moment
from bot.rules.events import Initiative, Schedule, Term, terms, total_of
from bot.rules.fight import Play
from bot.rules.figure import Figure
from bot.rules.orders import STRIKING, Order
from bot.rules.speed.state import Go, Score, SpeedState

PENALTY = -4
GRAPPLE_SPEED = 3
HELD = "Held attacks"

_DEX = ((3, -3), (5, -2), (8, -1), (12, 0), (15, 1), (17, 2))


def modifiers(figure: Figure) -> list[Term]:
    return terms(("DEX", next((value for most, value in _DEX if figure.dex <= most), 3)), *figure.quickness())


def _from(figures: list[Figure], first: str | None) -> list[Figure]:
    """`figures` round the table, starting at `first`."""
    place = next((place for place, figure in enumerate(figures) if figure.id == first), 0)
    return figures[place:] + figures[:place]


def _seats(figures: list[Figure]) -> set[str]:
    present = [figure for figure in figures if not figure.removed]
    firsts = {figure.owner: figure for figure in reversed(present) if figure.owner is not None}
    able = [figure for figure in present if figure.able]
    seated = [figure for figure in firsts.values() if figure.able]
    return {figure.id for figure in seated or [each for each in able if not each.hidden] or able}


def _next_roller(fight: SpeedState, side: str) -> Figure:
    figures = [figure for figure in fight.figures.values() if figure.side == side]
    seats, last = _seats(figures), fight.last_rollers.get(side)
    table = _from(figures, last or fight.point_men.get(side))
    if table[0].id == last:
        table = table[1:] + table[:1]
    elif table[0].id == fight.point_men.get(side) and table[0].able and not table[0].hidden:
        return table[0]
    return next(figure for figure in table if figure.id in seats)


def roll_sides(play: Play, fight: SpeedState) -> None:
    """Roll for each side that has someone able and no score yet."""
    for side in dict.fromkeys(figure.side for figure in fight.figures.values() if figure.able):
        if side in fight.scores:
            continue
        roller = _next_roller(fight, side)
        die, parts = play.die(f"initiative/{side}", 12), modifiers(roller)
        roll = Initiative(
            name=side,
            roller=roller.name,
            dice=[die],
            die=die.face,
            terms=parts,
            modifier=total_of(parts),
            score=die.face + total_of(parts),
            secret=roller.hidden,
        )
        play.tell(roll)
        fight.scores[side], fight.last_rollers[side] = Score(roller=roller.id, roll=roll), roller.id


def penalties(fight: SpeedState, figure: Figure, order: Order) -> list[Term]:
    if order.action not in STRIKING:
        return []
    weapon, score = fight.weapon_of(figure, order), fight.scores[figure.side].roll.score
    if order.action == "grapple":
        slow = ("slow grapple", PENALTY * (score < GRAPPLE_SPEED))
    elif weapon.family == fight.weapons[figure.weapon].family:
        slow = ("slow weapon", PENALTY * (score < weapon.speed))
    else:
        draws = {"worse": min(PENALTY, -weapon.speed), "milder": max(PENALTY, -weapon.speed), "flat": PENALTY}
        slow = ("drawing", draws[fight.settings.draw_penalty])
    return terms(slow, ("encumbered", PENALTY * figure.encumbered))


def plan_round(play: Play, fight: SpeedState) -> None:
    sides = grouped(fight.figures.values(), lambda figure: figure.side)
    acting = {side: fight.scores[side] for side in sides if any(each.id in fight.orders for each in sides[side])}
    sharing = Counter(score.roll.score for score in acting.values())
    for side, score in sorted(acting.items(), key=lambda each: -each[1].roll.score):
        number = score.roll.score
        figures = [figure for figure in _from(sides[side], score.roller) if figure.id in fight.orders]
        moment = "Unseen" if all(figure.hidden for figure in figures) else f"Turn: {side}"
        fight.plan += [Go(figure=each.id, moment=moment, score=number, tied=sharing[number] > 1) for each in figures]

    goes = [(go, fight.figures[go.figure], fight.orders[go.figure]) for go in fight.plan]
    fight.penalties = {figure.id: found for _, figure, order in goes if (found := penalties(fight, figure, order))}
    fight.holding = [figure.id for _, figure, order in goes if order.action == "fend"]
    slots = [combat.slot(fight, figure, order, Moment(go.moment)) for go, figure, order in goes]
    play.tell(Schedule(title="Order of action", slots=slots))
    fight.plan += [Go(figure=each, moment=HELD, score=0, held=True) for each in fight.holding]
