"""Moving, holding, fleeing and anything else; and the list of the actions that every rule set has."""

from functools import partial
from typing import Any, ClassVar

from bot.engine.action import Action, Asks, Timing
from bot.engine.closing import Charge, SetWeapon, change_rank
from bot.engine.effects.orders import Works
from bot.engine.events import Improvisation, Manoeuvre, Remark
from bot.engine.figure import Figure
from bot.engine.magic import Bind, Cast, TurnUndead, Use
from bot.engine.orders import Order, Way
from bot.engine.play import F, Play, disengage
from bot.engine.strikes import Aim, Attack, Backstab, Grapple, Shoot

WAYS: dict[Way, str] = {
    "forward": "it leads its line toward the foe, or steps into the line once they have met",
    "back": "it leads its line away from the foe, unless that line is engaged",
    "aside": "the lines stay where they are",
}


class Move(Action[F]):
    name, verb, icon = "move", "moves toward", "👣"
    asks: ClassVar[Asks] = "words"
    timing: ClassVar[Timing] = "move"
    question = "Where to? (optional)"
    has_way = True

    def advise(self, fight: F, figure: Figure, order: Order) -> list[Remark]:
        if not (self.has_way and fight.field):
            return []
        other = "" if order.way else " For another, give way."
        return [Remark(f"{order.direction.capitalize()}: {WAYS[order.direction]}.{other}")]

    def tell(self, play: Play[F], figure: Figure, order: Order) -> None:
        targets = self.shown_targets(play.fight, order)
        play.tell_deed(Manoeuvre(figure=figure.who, action=self.name, targets=targets, note=order.note))

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        self.tell(play, figure, order)
        play.later.append(partial(disengage, play.fight, figure))
        if play.fight.field:
            play.later.append(partial(change_rank, play.fight, figure, order))


class Withdraw(Move[F]):
    name, verb, icon = "withdraw", "withdraws from", "↩️"
    has_way = False

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        super().resolve(play, figure, order, number)
        for foes in (play.fight.engaged_at_roll or {}).values():
            if figure.id in foes:
                foes.remove(figure.id)


class Hold(Move[F]):
    name, verb, icon = "hold", "holds watching", "⏸️"
    asks, timing, has_way = "nothing", "other", False

    def play(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        if order.note and figure.able:
            self.tell(play, figure, order)


class Flee(Move[F]):
    name, verb, icon = "flee", "flees from", "🏃"
    asks, may_stand, has_way = "consent", False, False
    question = "Leave the fight? Melee blows against it get +2 all round, and only the GM can bring it back."

    def advise(self, fight: F, figure: Figure, order: Order) -> list[Remark]:
        return [Remark("Melee blows against it get +2 all round. If it is still able at the end, it has fled.")]

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        self.tell(play, figure, order)


class Other(Works[F]):
    name, verb, icon = "other", "acts on", "💬"
    asks, timing, needs_note = "words", "other", True
    question = "What do you do?"

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        targets = self.shown_targets(play.fight, order)
        play.tell_deed(Improvisation(figure=figure.who, action=self.name, targets=targets, note=order.note))
        self.work(play, figure, order)


# Every rule set has these, or its own of the same name.
COMMON: tuple[Action[Any], ...] = (
    *(Attack(), Backstab(), Shoot(), Aim(), Grapple(), Charge(), SetWeapon()),
    *(Cast(), Use(), TurnUndead(), Bind()),
    *(Move(), Withdraw(), Flee(), Hold(), Other()),
)
