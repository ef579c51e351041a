"""The actions that make no hit roll."""

from typing import Any, ClassVar

from msgspec.structs import replace

from bot.engine import names
from bot.engine.action import Action, Asks, Timing, in_time
from bot.engine.armoury import Armoury
from bot.engine.events import Improvisation, Lapse, Manoeuvre, Ruling, SpellCast, Who
from bot.engine.figure import Figure
from bot.engine.orders import Order
from bot.engine.play import F, Play
from bot.engine.strikes import Aim, Attack, Grapple, Shoot
from bot.text import Refusal


class Cast(Action[F]):
    name, verb, icon = "cast", "casts on", "✨"
    asks, timing = "spell", "spell"
    names_fallen, may_stand = True, False
    question = "On whom? Pick any number."

    def most_targets(self, fight: F, figure: Figure) -> None:
        return None

    def completed(self, fight: F, order: Order, armoury: Armoury) -> Order:
        if not order.spell:
            raise Refusal("Name the spell in the spell option, or press Declare and pick one.")
        known = names.exactly(order.spell, armoury.spells)
        return self.timed(
            fight, replace(order, spell=known.name if known else names.valid_name(order.spell, "A spell's name"))
        )

    def timed(self, fight: F, order: Order) -> Order:
        if order.casting_time is not None:
            raise Refusal(f"The {fight.rules.title} rules have no casting times. Leave it out.")
        return order

    def scheduled_targets(self, fight: F, figure: Figure, order: Order) -> list[Who]:
        """The GM's are told when the spell goes off."""
        return [] if figure.owner is None else self.shown_targets(fight, order)

    def play(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        in_hand = figure.standing or in_time(play.fight, figure)
        if lost := play.fight.thwarted.get(figure.id) if in_hand else figure.absence:
            play.tell_deed(Lapse(figure=figure.who, reason=lost, spell=order.spell, loses_spell=True))
        else:
            super().play(play, figure, order, number)

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        self.go_off(play, figure, order, SpellCast(figure=figure.who))

    def go_off(self, play: Play[F], figure: Figure, order: Order, event: SpellCast, aside: str | None = None) -> None:
        event.spell, event.targets, event.note = order.spell, self.shown_targets(play.fight, order), order.note
        play.tell_deed(event)
        play.stop.rulings.append(
            Ruling(figure.who, figure.who, self.name, event.targets, order.spell, order.note, aside)
        )


class Move(Action[F]):
    name, verb, icon = "move", "moves toward", "👣"
    asks: ClassVar[Asks] = "words"
    timing: ClassVar[Timing] = "move"
    question = "Where to? (optional)"
    event: ClassVar[type[Manoeuvre]] = Manoeuvre

    def tell(self, play: Play[F], figure: Figure, order: Order) -> list[Who]:
        targets = self.shown_targets(play.fight, order)
        play.tell_deed(self.event(figure=figure.who, action=self.name, targets=targets, note=order.note))
        return targets

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        self.tell(play, figure, order)
        play.leaving.append(figure)


class Withdraw(Move[F]):
    name, verb, icon = "withdraw", "withdraws from", "↩️"


class Hold(Move[F]):
    name, verb, icon = "hold", "holds watching", "⏸️"
    asks, timing = "nothing", "other"

    def play(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        if order.note and figure.able:
            self.tell(play, figure, order)


class Other(Move[F]):
    name, verb, icon = "other", "acts on", "💬"
    timing, names_fallen, needs_note = "other", True, True
    question = "What do you do?"
    event = Improvisation

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        play.stop.rulings.append(
            Ruling(figure.who, figure.who, self.name, self.tell(play, figure, order), note=order.note)
        )


# Every rule set has these, or its own of the same name.
COMMON: tuple[Action[Any], ...] = (Attack(), Shoot(), Aim(), Grapple(), Cast(), Move(), Withdraw(), Hold(), Other())
