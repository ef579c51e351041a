"""A figure's card, for its player or the GM."""

from bot.engine.fight import Fight
from bot.engine.figure import Figure
from bot.table_state import TableState
from bot.views.fight import view_figure
from bot.views.replies import Card
from bot.views.viewer import Viewer


def carried(fight: Fight, figure: Figure) -> list[str]:
    """The weapon in hand, then the others that it is known to have, each in every grip."""
    weapons = [fight.weapons[name] for name in (figure.weapon, *figure.kit)]
    grips = (name for weapon in weapons for name in (weapon.name, weapon.thrust, weapon.grip_of))
    return list(dict.fromkeys(name for name in grips if name and name in fight.weapons))


def view_card(fight: Fight, table: TableState, viewer: Viewer, figure: Figure) -> Card:
    weapons = [fight.weapons[name] for name in carried(fight, figure)]
    lines = fight.card(figure, weapons) if viewer.knows_stats(figure) else []
    return Card(view_figure(fight, table, viewer, figure), lines)
