"""Volleys, and shields that cover an ally from them."""

from bot.rules.combat import Mark
from bot.rules.declare import arc_core
from bot.rules.events import Die
from bot.rules.fight import Play
from bot.rules.figure import Figure
from bot.rules.orders import Order
from bot.rules.weirth.state import WeirthState


def arc(fight: WeirthState, shooter: Figure, order: Order) -> list[Figure]:
    """The group or side that was named, and anyone engaged with it, in joining order."""
    ids = {figure.id for figure in arc_core(fight, order)}
    ids |= {foe for figure in ids for foe in fight.engaged.get(figure, ())}
    ids.discard(shooter.id)
    return [each for each in fight.figures.values() if each.id in ids and each.standing and not each.hidden]


def _coverer(fight: WeirthState, ally: Figure, shooter: Figure) -> Figure | None:
    for figure in fight.figures.values() if ally.id in fight.covers.values() else ():
        if fight.covered_by(figure) is ally and figure.able and not figure.hidden and figure is not shooter:
            return figure
    return None


def pick(play: Play, fight: WeirthState, shooter: Figure, order: Order, shot: int) -> tuple[Mark, Die] | None:
    figures = arc(fight, shooter, order)
    if not figures:
        return None
    die = play.die(f"volley/{shooter.key}/{shot}", len(figures))
    picked = figures[die.face - 1]
    coverer = _coverer(fight, picked, shooter)
    return Mark(coverer or picked, covering=picked.name if coverer else None, arc=len(figures)), die
