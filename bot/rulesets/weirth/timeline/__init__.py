"""A round's segment order as a picture."""

from bot.engine.events import Schedule
from bot.engine.ruleset import Picture
from bot.rulesets.weirth.timeline.alt import describe
from bot.rulesets.weirth.timeline.layout import lay_out
from bot.rulesets.weirth.timeline.paint import paint


def draw_timeline(schedule: Schedule) -> Picture | None:
    """The picture, or None if nothing in the round has a place in time. Safe to call from any thread.

    Every slot is drawn, so take out the hidden figures first.
    """
    layout = lay_out(schedule)
    return None if layout is None else Picture(paint(layout), describe(layout))
