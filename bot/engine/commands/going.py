"""These commands start and end keeping going."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.dice.keyed import Dice
from bot.engine.choosing.reasons import News, looks
from bot.engine.choosing.waking import wake_those_with_reason, why_woken
from bot.engine.commands.command import Command, ForFigures, apply
from bot.engine.commands.declare import put_order, repeated, signed_order
from bot.engine.core import Fight, Play
from bot.engine.events.base import Event
from bot.engine.events.notices import Woke
from bot.engine.names import roll_call
from bot.engine.orders import legal
from bot.engine.orders.going import can_repeat, keeps_going, rounds_left
from bot.engine.state import Figure, Order, whos
from bot.engine.state.plans import Reason
from bot.grouping import grouped
from bot.text import Refusal


def attended(fight: Fight, command: Command, dice: Dice) -> list[Event]:
    """Apply a command to a fight that has players, and wake those whom it concerns. The odds have nobody to wake."""
    before = looks(fight) if fight.going and not command.is_order else None
    events, play = apply(fight, command, dice), Play(fight, dice)
    if fight.phase != "ended":
        wake_those_with_reason(play, News(fight, events, before))
    return events + play.events


def _refuse_if_woken(fight: Fight, figure: Figure) -> None:
    if (going := fight.going.get(figure.id)) and going.woken:
        raise Refusal(f"There is news for {figure.name}: {why_woken(fight, figure)}. Read the newest post first.")


@dataclass
class KeepGoing(ForFigures):
    """Make this round's blow or shot, or else last round's, last as long as is allowed."""

    is_order = True

    by: int
    by_gm: bool = True
    unread: bool = False  # It was asked for without a look at what has happened since that order.

    def _order(self, fight: Fight, figure: Figure) -> Order | None:
        if given := fight.orders.get(figure.id):
            return given if can_repeat(fight, given) else None
        if self.unread:
            _refuse_if_woken(fight, figure)
        going = fight.going[figure.id] if keeps_going(fight, figure) else None
        if going and (going.reasons or going.order is None or fight.last_orders[figure.id].source == "plan"):
            raise Refusal(f"{figure.name} is keeping going already. ⟦init declare⟧ gives a new order.")
        return repeated(fight, figure)

    def run(self, play: Play[Fight]) -> None:
        fight, most = play.fight, play.fight.settings.most_rounds
        if most == 1:
            raise Refusal("At this table an order is for one round. The GM can change that with most_rounds.")
        for figure in legal.ready_to_act(fight, self.named(play)):
            if order := self._order(fight, figure):
                order = replace(order, source="given", rounds=most)
                put_order(play, figure, signed_order(figure, order, self.by, by_gm=self.by_gm))
        if not play.events:
            raise Refusal("There is no blow or shot to keep going with. Press Declare and give an order.")


class KeepGoingAfterStop(ForFigures):
    """Make the blow or shot of a round that has stopped last as long as is allowed."""

    is_order = True

    def run(self, play: Play[Fight]) -> None:
        fight = play.fight
        for figure in self.named(play):
            _refuse_if_woken(fight, figure)
            going = fight.going.get(figure.id)
            if going is None or going.order is None or going.round != fight.round:
                raise Refusal(f"{figure.name} has no blow or shot to keep going with. Wait for the call for orders.")
            going.rounds = fight.settings.most_rounds


@dataclass
class StopGoing(ForFigures):
    """An order that was given for this round still stands. Those whom the GM wakes are told."""

    is_order = True

    by_gm: bool = False

    def run(self, play: Play[Fight]) -> None:
        fight, why = play.fight, "the GM asks for a new order"
        figures = [each for each in self.named(play) if rounds_left(fight, each)]
        if not figures:
            raise Refusal(f"There is no keeping going to end for {roll_call(self.named(play))}. See ⟦init status⟧.")
        for figure in figures:
            going = fight.going[figure.id]
            going.woken, going.reasons = True, [Reason(why if self.by_gm else "you stopped it")]
            if fight.phase == "orders" and figure.id in fight.orders:
                fight.orders[figure.id].rounds = 1
        for alike in grouped(figures, lambda each: each.owner is None).values() if self.by_gm else ():
            play.tell(Woke(whos(alike), why))


class EndGoing(ForFigures):
    """Let no order of these figures last past this round."""

    is_order = True

    def run(self, play: Play[Fight]) -> None:
        fight = play.fight
        for going in filter(None, map(fight.going.get, self.figures)):
            going.rounds = min(going.rounds, fight.round - going.round + 1)
        for order in filter(None, map(fight.orders.get, self.figures)):
            order.rounds = 1
