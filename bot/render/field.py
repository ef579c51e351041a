"""The field is shown in a few lines."""

from bot.engine.events.base import Who
from bot.engine.names import group_call
from bot.grouping import grouped
from bot.render.markup import escape
from bot.views.field import FieldView, Ranks
from bot.wording.field import feet
from bot.wording.pieces import GLUE

MOST_GROUPS = 8
MOST_SIDES = 4
LONGEST_UNBROKEN = 24  # Characters, of which a phone shows about 36.


def _names(figures: list[Who]) -> str:
    groups = list(grouped(figures, lambda each: each.group).items())
    calls = [group_call(group, [each.name for each in own]) for group, own in groups[:MOST_GROUPS]]
    more = sum(len(own) for _, own in groups[MOST_GROUPS:])
    text = ", ".join(calls) + (f" and {more} more" if more else "")
    # So that a narrow screen breaks between ranks, and not within one.
    return escape(text).replace(" ", GLUE) if len(text) <= LONGEST_UNBROKEN else escape(text)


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
    lines = [f"{sides[0] if sides else 'nobody'} {gap} {others or 'nobody'}"]
    lines += [f"{field.width} abreast"] if field.width else []
    lines += [f"Reaching from behind: {_names(field.reaching)}"] if field.reaching else []
    return lines + ([f"Loose, reaching anyone: {_names(field.loose)}"] if field.loose else [])
