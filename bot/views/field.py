"""These views show the field as everyone may see it, and whom an order that is being typed could reach."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine.core import Fight
from bot.engine.events.base import Who
from bot.engine.field.lines import exposure, filled_line, is_loose
from bot.engine.field.reach import reach
from bot.engine.state import Armoury, Figure, Order, whos
from bot.engine.state.figure import PARTY
from bot.grouping import grouped
from bot.text import Refusal
from bot.views.lookup import Lookup


@dataclass(frozen=True)
class Ranks:
    """These are the standing figures of a side. With no one able in its line, all are in front."""

    front: list[Who]
    behind: list[Who]


@dataclass(frozen=True)
class FieldView:
    distance: int
    width: int | None
    sides: list[Ranks]  # The party first.
    loose: list[Who]
    reaching: list[Who]  # Those behind whose weapon reaches past their own line.


def line_of(fight: Fight) -> list[str]:
    """Give the line. While figures are still gathering, it is the line as it will be."""
    if fight.field is None:
        return []
    return filled_line(fight, fight.field) if fight.phase == "setup" else fight.field.line


def view_field(fight: Fight) -> FieldView | None:
    if fight.field is None:
        return None
    seen, exposed = [each for each in fight.standing() if not each.hidden], exposure(fight, line_of(fight))
    ranked = sorted((each for each in seen if not is_loose(each)), key=lambda each: each.side != PARTY)
    sides = [
        Ranks(whos(list(filter(exposed, side))), [each.who for each in side if not exposed(each)])
        for side in grouped(ranked, lambda each: each.side).values()
    ]
    reaching = [each for each in ranked if each.able and not exposed(each) and fight.weapons[each.weapon].long]
    return FieldView(fight.field.distance, fight.field.width, sides, whos(list(filter(is_loose, seen))), whos(reaching))


def within_reach_of(fight: Fight, figures: list[Figure], order: Order, targets: list[Figure]) -> list[Figure]:
    """Give those of `targets` that any of the figures can reach."""
    tests = [reach(fight, figure, order) for figure in figures]
    return [each for each in targets if any(reaches is None or reaches(each) for reaches in tests)]


def names_out_of_reach(lookup: Lookup, armoury: Armoury, action: str, who: str | None, weapon: str | None) -> set[str]:
    """Give the names not to suggest for an order. While the rest of it cannot be read, there are none."""
    if lookup.fight.field is None or action not in lookup.fight.rules.actions:
        return set()
    try:
        figures, grips = lookup.to_order(who)[0], armoury.grips(weapon) if weapon else {}
    except Refusal:
        return set()
    fight, order = (
        replace(lookup.fight, weapons=grips | lookup.fight.weapons),
        Order(action, weapon=next(iter(grips), None)),
    )
    near = within_reach_of(fight, figures, order, lookup.seen)
    return lookup.entries.keys() - {name for each in near for name in (each.name, each.group, each.side)}
