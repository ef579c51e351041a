"""The field: each side's line, and who can reach whom. Nothing else decides reach."""

from collections.abc import Callable

from bot.engine.action import Naming
from bot.engine.fight import Field, Fight
from bot.engine.figure import Figure
from bot.engine.orders import Order, Ref
from bot.engine.play import F
from bot.grouping import grouped

Reaches = Callable[[Figure], bool]
USUAL_MOVE = 40


def is_loose(figure: Figure) -> bool:
    return figure.hidden or figure.rank == "loose"


def move_of(figure: Figure) -> int:
    return USUAL_MOVE if figure.traits.move is None else figure.traits.move


def filled_line(fight: Fight, field: Field) -> list[str]:
    """Who is in a line once the gaps are filled."""
    line, had = [], set(field.line)
    for side in grouped((each for each in fight.able() if not is_loose(each)), lambda each: each.side).values():
        front = sorted((each for each in side if each.rank == "front"), key=lambda each: each.id not in had)
        line += [each.id for each in (front or side)[: field.width]]
    return line


def fill_line(fight: Fight) -> None:
    """Let newcomers into the line, unless the round is rolled."""
    if fight.field and fight.phase == "orders":
        fight.field.line = filled_line(fight, fight.field)


def holding(fight: Fight, line: list[str]) -> list[Figure]:
    """Those who take up room in a line, and shield the rest of their side."""
    return [each for each in fight.by_ids(line) if each.able and not is_loose(each)]


def exposure(fight: Fight, line: list[str]) -> Reaches:
    """Whether a figure is in its line, or has no one able in front of it."""
    in_line, held = set(line), {each.side for each in holding(fight, line)}
    return lambda figure: figure.id in in_line or figure.side not in held


def reach(fight: Fight, figure: Figure, order: Order, *, now: bool = False) -> Reaches | None:
    """Whom an order can reach by rank, or with `now` across the distance too. None if that is everyone."""
    field = fight.field
    if field is None or is_loose(figure) or (action := fight.action(order)).timing != "melee" or not action.strikes:
        return None
    exposed, engaged = exposure(fight, field.line), fight.engaged.get(figure.id, ())
    at_front = exposed(figure) or (action.armed and fight.weapon_of(figure, order).long)
    met = not (now and field.distance)

    def reaches(foe: Figure) -> bool:
        if foe.id in engaged and not foe.able:
            return True
        return (met or foe.id in field.struck) if is_loose(foe) else (met and at_front and exposed(foe))

    return reaches


def can_reach(fight: Fight, figure: Figure, order: Order, foe: Figure, *, now: bool = False) -> bool:
    reaches = reach(fight, figure, order, now=now)
    return reaches is None or reaches(foe)


class WithinReach(Naming[F]):
    """Names, for one figure's order: they mean only those that it can reach."""

    def __init__(self, fight: F, reaches: Reaches) -> None:
        super().__init__(fight)
        self.reaches = reaches

    def meant(self, ref: Ref) -> list[Figure]:
        return list(filter(self.reaches, super().meant(ref)))
