"""The ping for players whom a post marks away."""

from bot.engine.events.notices import Away
from bot.render.markup import escape
from bot.text import listed
from bot.views.replies import Bulletin


def marked(bulletin: Bulletin) -> list[int]:
    return [event.user for event in bulletin.events if isinstance(event, Away) and event.missed]


def lead(bulletin: Bulletin) -> str:
    """Say in the notification itself how to return, since it is the last that they get."""
    users = marked(bulletin)
    names = listed((figure.name for figure in bulletin.view.figures if figure.owner in users), 4)
    return f"Away until their next order: {escape(names)}." if names else ""
