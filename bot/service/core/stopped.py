"""A player is told when a condition stops their figure, since no call for orders reaches them while it lasts."""

from collections.abc import Iterable

from bot.engine.core import Fight
from bot.engine.events.notices import Notice
from bot.engine.names import roll_call
from bot.engine.state import Figure
from bot.grouping import grouped
from bot.text import listed


def stopped_figures(fight: Fight) -> list[Figure]:
    """Give the players' figures that are on their feet and cannot act, in a fight that is under way."""
    figures = fight.figures.values() if fight.phase in ("orders", "stopped") else ()
    return [each for each in figures if each.owner and each.standing and not (each.able or each.hidden)]


def in_words(figures: list[Figure]) -> str:
    alike = grouped(figures, lambda figure: figure.stopped_by).items()
    return listed(f"{roll_call(some)} {'is' if len(some) == 1 else 'are'} {name}" for name, some in alike)


def notices(fight: Fight, were_stopped: list[str], by: int) -> list[Notice]:
    """Tell of the figures that a change by this user has stopped or freed. Those who are away are left in peace."""

    def to_tell(figures: Iterable[Figure]) -> list[Figure]:
        return [each for each in figures if each.owner and each.owner not in fight.away]

    def notice(text: str, figures: list[Figure]) -> Notice:
        pings = [each.owner for each in figures if each.owner and each.owner != by]
        return Notice("stopped", text, pings=pings, round=fight.round)

    told = []
    if stopped := to_tell(each for each in stopped_figures(fight) if each.id not in were_stopped):
        told.append(notice(f"{in_words(stopped)}, and cannot act. A ping follows when that ends.", stopped))
    # One that is freed with no order is pinged for it, as any figure is.
    ordered = fight.by_ids(key for key in were_stopped if key in fight.orders and fight.phase == "orders")
    if freed := to_tell(each for each in ordered if each.able):
        told.append(notice(f"{roll_call(freed)} can act again, with the order already given.", freed))
    return told
