"""A figure's card is for its player or the GM."""

from dataclasses import replace

from bot.engine.core import Fight
from bot.engine.state import Figure, Weapon
from bot.engine.state.classes import ability_bonus
from bot.table_state import TableState
from bot.text import signed
from bot.views.fight import view_figure
from bot.views.replies import Card
from bot.views.viewer import Viewer


def carried(fight: Fight, figure: Figure) -> list[str]:
    """Give the weapon in hand, then the others that it is known to have, each in every grip."""
    weapons = [fight.weapons[name] for name in (figure.weapon, *figure.kit)]
    grips = (name for weapon in weapons for name in (weapon.name, weapon.thrust, weapon.grip_of))
    return list(dict.fromkeys(name for name in grips if name and name in fight.weapons))


def known_weapons(fight: Fight, viewer: Viewer) -> list[str]:
    """Give the fight's weapons that the viewer knows of. The rest could give away a monster's gear or order."""
    if viewer.gm:
        return list(fight.weapons)
    seen = (figure for figure in fight.figures.values() if viewer.sees(figure) and viewer.knows_stats(figure))
    return [name for figure in seen for name in carried(fight, figure)]


def _scores(figure: Figure, weapon: Weapon | None) -> list[str]:
    """Say what a class makes of STR and DEX with this weapon."""
    if weapon is None or not figure.fights_by_class:
        return []
    strength, dex = ability_bonus(figure.strength or 10), ability_bonus(figure.dex)
    what = "to hit" if figure.kit.get(weapon.name) else "to hit and damage"
    facts = [f"STR {signed(strength)} {what}"] if strength and weapon.length is not None else []
    return facts + ([f"DEX {signed(dex)} to hit when shot"] if dex and weapon.rate_of_fire else [])


def view_card(fight: Fight, table: TableState, viewer: Viewer, figure: Figure) -> Card:
    weapons = [fight.weapons[name] for name in carried(fight, figure)]
    lines = fight.card(figure, weapons) if viewer.knows_stats(figure) else []
    lines = [replace(line, facts=[*line.facts, *_scores(figure, fight.weapons.get(line.title))]) for line in lines]
    return Card(view_figure(fight, table, viewer, figure), lines)
