"""This view shows a fight in one line of a person's list."""

from dataclasses import dataclass

from bot.engine.core import Fight
from bot.engine.orders import waiting
from bot.table_state import TableState
from bot.views.viewer import Viewer


@dataclass(frozen=True)
class Summary:
    channel: int
    name: str
    stage: str
    due: int | None
    halted: bool
    gm: bool
    away: bool
    awaited: bool  # The fight is waiting for the viewer.


def _waits_for(fight: Fight, table: TableState, viewer: Viewer) -> bool:
    if viewer.gm and (waiting.awaits_gm(fight, table.gms) or (fight.phase == "orders" and table.holds(fight))):
        return True
    owing = waiting.owing(fight) + fight.still_up()
    return viewer.user not in fight.away and any(viewer.sees(each) and viewer.runs(each) for each in owing)


def view_summary(channel: int, fight: Fight, table: TableState, viewer: Viewer) -> Summary | None:
    """Give None unless the viewer plays in the fight or runs it."""
    plays = any(viewer.sees(each) and viewer.runs(each) for each in fight.figures.values())
    if not (plays or viewer.gm or viewer.user == fight.caller):
        return None
    return Summary(
        channel=channel,
        name=fight.name,
        stage="Gathering" if fight.phase == "setup" else fight.round_name(),
        due=None if table.halted else table.due,
        halted=table.halted,
        gm=viewer.gm,
        away=viewer.user in fight.away,
        awaited=_waits_for(fight, table, viewer),
    )
