"""Who is caught unready."""

from bot.grouping import grouped
from bot.rules.events import Surprise
from bot.rules.fight import Opening, Play
from bot.rules.figure import Figure


def settle(play: Play, opening: Opening) -> list[Figure]:
    """Roll for each side, or take the GM's word. Returns the surprised."""
    sides = grouped(play.fight.standing(), lambda figure: figure.side)
    named = {figure.id for figure in opening.surprised or []}
    surprised: list[Figure] = []
    for side, figures in sides.items():
        visible = [figure for figure in figures if not figure.hidden]
        if opening.surprised is None:
            die, on = play.die(f"surprise/{side}", 6), opening.surprise_on.get(side, play.fight.settings.surprise_on)
            event = Surprise(side=side, dice=[die], die=die.face, on=on, surprised=die.face <= on)
            surprised += figures if event.surprised else []
        else:
            shown = visible or figures
            caught = [figure.name for figure in shown if figure.id in named]
            event = Surprise(side=side, surprised=bool(caught), figures=caught if len(caught) < len(shown) else [])
            surprised += [figure for figure in figures if figure.id in named]
        event.secret = not visible
        play.tell(event)
    return surprised
