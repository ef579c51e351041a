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
from bot.engine.orders.going import can_repeat, end_after_this_round, end_going, keeps_going, note_order, rounds_left
from bot.engine.state import Figure, Order, whos
from bot.engine.state.plans import Reason
from bot.grouping import grouped
from bot.text import Refusal


def attended(fight: Fight, command: Command, dice: Dice) -> list[Event]:
    """Apply a command to a fight that has players, and wake those whom it concerns. The odds have nobody to wake."""
    before = looks(fight) if fight.going and not command.is_order else None
    events, play = apply(fight, command, dice), Play(fight, dice)
    if fight.phase in ("orders", "stopped"):
        wake_those_with_reason(play, None if command.is_order else News(fight, events, before))
    return events + play.events


def _refuse_if_woken(fight: Fight, figure: Figure) -> None:
    if (going := fight.going.get(figure.id)) and going.woken:
        raise Refusal(f"There is news for {figure.name}: {why_woken(fight, figure)}. Read the newest post first.")


def _most_rounds(fight: Fight) -> int:
    if fight.settings.most_rounds == 1:
        raise Refusal("At this table an order is for one round. The GM can change that with most_rounds.")
    return fight.settings.most_rounds


def _has_other_plans(fight: Fight, figure: Figure) -> bool:
    """Say whether it is keeping going with something other than last round's blow or shot."""
    if not keeps_going(fight, figure):
        return False
    going, last = fight.going[figure.id], fight.last_orders.get(figure.id)
    return bool(going.reasons) or going.order is None or last is None or last.source == "plan"


@dataclass
class KeepGoing(ForFigures):
    """Make this round's blow or shot, or else last round's, last as long as is allowed."""

    is_order = True

    by: int
    by_gm: bool = True
    unread: bool = False  # It was asked for without a look at what has happened since that order.

    def _order(self, fight: Fight, figure: Figure) -> Order | None:
        if self.unread:
            _refuse_if_woken(fight, figure)
        if given := fight.orders.get(figure.id):
            return given if can_repeat(fight, given) else None
        return None if _has_other_plans(fight, figure) else repeated(fight, figure)

    def run(self, play: Play[Fight]) -> None:
        fight, most = play.fight, _most_rounds(play.fight)
        figures = legal.ready_to_act(fight, self.named(play))
        for figure in figures:
            if order := self._order(fight, figure):
                order = replace(order, source="given", rounds=most)
                put_order(play, figure, signed_order(figure, order, self.by, by_gm=self.by_gm))
        if play.events:
            return
        if going := roll_call(each for each in figures if keeps_going(fight, each)):
            raise Refusal(f"Keeping going already: {going}. ⟦init declare⟧ gives a new order.")
        raise Refusal("There is no blow or shot to keep going with. Press Declare and give an order.")


@dataclass
class KeepGoingAfterStop(ForFigures):
    """Make the blow or shot of a round that has stopped last as long as is allowed."""

    is_order = True

    by: int | None = None  # None stands for each figure's own player.

    def run(self, play: Play[Fight]) -> None:
        fight, most = play.fight, _most_rounds(play.fight)
        for figure in self.named(play):
            _refuse_if_woken(fight, figure)
            # Nothing is kept of the GM's order for one round. Only a player's figure would have had reasons.
            if figure.owner is None and figure.id not in fight.going and (order := fight.orders.get(figure.id)):
                note_order(fight, figure, replace(order, rounds=most))
            going = fight.going.get(figure.id)
            if going is None or going.order is None or going.round != fight.round:
                raise Refusal(f"{figure.name} has no blow or shot to keep going with. Wait for the call for orders.")
            going.rounds, going.by_player = most, figure.owner is not None and self.by in (None, figure.owner)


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
            fight.going[figure.id].reasons = [Reason(why if self.by_gm else "you stopped it")]
            end_going(fight, figure)
        for alike in grouped(figures, lambda each: each.owner is None).values() if self.by_gm else ():
            play.tell(Woke(whos(alike), why))


class EndGoing(ForFigures):
    """Let no order of these figures last past this round."""

    is_order = True

    def run(self, play: Play[Fight]) -> None:
        for figure in self.named(play):
            end_after_this_round(play.fight, figure)
