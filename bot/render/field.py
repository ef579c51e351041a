"""The field in a line or two."""

from bot.engine.events import Who
from bot.engine.names import group_call
from bot.grouping import grouped
from bot.render.markup import escape
from bot.views.field import FieldView, Ranks
from bot.wording.field import feet
from bot.wording.pieces import GLUE

MOST_GROUPS = 8
MOST_SIDES = 4


def _names(figures: list[Who]) -> str:
    groups = list(grouped(figures, lambda each: each.group).items())
    calls = [group_call(group, [each.name for each in own]) for group, own in groups[:MOST_GROUPS]]
    more = sum(len(own) for _, own in groups[MOST_GROUPS:])
    return escape(", ".join(calls) + (f" and {more} more" if more else ""))


def _side(ranks: Ranks, *, left: bool) -> str:
    front = f"**{_names(ranks.front)}**"
    if not ranks.behind:
        return front
    return f"{_names(ranks.behind)}{GLUE}▸ {front}" if left else f"{front} ◂{GLUE}{_names(ranks.behind)}"


def field_lines(field: FieldView | None) -> list[str]:
    """The lines are in bold, with those behind them on the outside."""
    if field is None:
        return []
    gap = f"⟷{GLUE}{feet(field.distance)}{GLUE}⟷" if field.distance else "⟷"
    sides = [_side(ranks, left=not place) for place, ranks in enumerate(field.sides[:MOST_SIDES])]
    others = " · ".join(sides[1:] + (["…"] if field.sides[MOST_SIDES:] else []))
    facts = [f"{field.width} abreast"] if field.width else []
    facts += [f"Reaching from behind: {_names(field.reaching)}"] if field.reaching else []
    facts += [f"Loose, reaching anyone: {_names(field.loose)}"] if field.loose else []
    lines = [f"{sides[0] if sides else 'nobody'} {gap} {others or 'nobody'}"]
    return [*lines, " · ".join(facts)] if facts else lines
