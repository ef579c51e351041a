"""A round's segment order as a picture."""

from dataclasses import dataclass

from bot.render.timeline.alt import describe
from bot.render.timeline.layout import lay_out
from bot.render.timeline.paint import paint
from bot.rules.events import Schedule

__all__ = ["Picture", "draw_timeline"]


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str


def draw_timeline(schedule: Schedule) -> Picture | None:
    """The picture, or None if nothing in the round has a place in time. Safe to call from any thread.

    Every slot is drawn, so take out the hidden figures first.
    """
    layout = lay_out(schedule)
    return None if layout is None else Picture(paint(layout), describe(layout))
