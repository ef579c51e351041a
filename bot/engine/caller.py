"""The caller: one player who may give orders for those of the party who have none."""

from dataclasses import dataclass

from bot.engine.fight import Fight
from bot.engine.figure import Figure
from bot.engine.figure_names import FOES, PARTY
from bot.engine.notices import CallerNamed
from bot.engine.play import Command, Play
from bot.text import Refusal, person


def called_side(fight: Fight, user: int | None) -> str | None:
    """The party's side, if this is the caller. It does not depend on where the caller puts a figure of their own."""
    if not user or user != fight.caller:
        return None
    sides = [each.side for each in fight.figures.values() if each.owner is not None and each.side != FOES]
    return PARTY if PARTY in sides or not sides else sides[0]


def open_to_call(fight: Fight, figure: Figure) -> bool:
    """Whether it has no order, or only the one that the caller gave."""
    order = fight.orders.get(figure.id)
    return order is None or (order.called_by is not None and order.called_by == fight.caller)


@dataclass
class NameCaller(Command):
    user: int | None

    def run(self, play: Play[Fight]) -> None:
        if self.user == (play.fight.caller or None):
            already = f"{person(self.user)} is the caller already" if self.user else "This fight has no caller"
            raise Refusal(f"{already}. Name someone in the player option, or leave it out to have none.")
        play.fight.caller = self.user
        play.tell(CallerNamed(self.user))
