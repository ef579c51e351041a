"""These actions make no attack: moving, withdrawing, fleeing, holding, and anything else."""

from functools import partial
from typing import ClassVar

from bot.engine.actions.with_effect import EffectAction
from bot.engine.combat import harm
from bot.engine.core import Action, Asks, Attempt, F, Play, Timing, common
from bot.engine.events.base import Remark, terms
from bot.engine.events.deeds import Improvisation, Manoeuvre
from bot.engine.field.lines import holding, is_loose, lead_line
from bot.engine.state import Figure, Order
from bot.engine.state.conditions import FLED
from bot.engine.state.orders import Way
from bot.engine.traits.facts import move_of

WAYS: dict[Way, str] = {
    "forward": "it leads its line toward the foe, or steps into the line once they have met",
    "back": "it leads its line away from the foe, unless that line is engaged",
    "aside": "the lines stay where they are",
}


class Manoeuvring(Action[F]):
    asks: ClassVar[Asks] = "words"
    timing: ClassVar[Timing] = "move"
    question = "Where to? (optional)"

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        targets = self.shown_targets(play.fight, order)
        play.tell_deed(Manoeuvre(figure=figure.who, action=self.name, targets=targets, note=order.note))


@common
class Move(Manoeuvring[F]):
    name, verb, icon, has_way = "move", "moves toward", "👣", True
    about = "Make no attack, and end your engagements. On a field, say which ⟦`way⟧."

    def advise(self, fight: F, figure: Figure, order: Order) -> list[Remark]:
        other = "" if order.way else " For another, give way."
        return [Remark(f"{order.direction.capitalize()}: {WAYS[order.direction]}.{other}")] if fight.field else []

    def approach(self, play: Play[F], figure: Figure, order: Order) -> None:
        lead_line(play, figure, move_of(figure) * {"forward": 1, "back": -1, "aside": 0}[order.direction])

    def _arrive(self, fight: F, figure: Figure, order: Order) -> None:
        fight.disengage(figure)
        if (field := fight.field) and not (is_loose(figure) or field.distance or order.direction == "back"):
            figure.rank = "front"
            beside = sum(each.side == figure.side for each in holding(fight, field.line))
            if figure.id not in field.line and (field.width is None or beside < field.width):
                field.line.append(figure.id)

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        super().resolve(play, figure, order, number)
        play.later.append(partial(self._arrive, play.fight, figure, order))


@common
class Withdraw(Manoeuvring[F]):
    name, verb, icon = "withdraw", "withdraws from", "↩️"
    about = "Make no attack, end your engagements, and step out of the line."

    def _step_back(self, fight: F, figure: Figure) -> None:
        fight.disengage(figure)
        if fight.field and not is_loose(figure):
            figure.rank, fight.field.line = "rear", [each for each in fight.field.line if each != figure.id]

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        super().resolve(play, figure, order, number)
        play.later.append(partial(self._step_back, play.fight, figure))
        for foes in (play.fight.engaged_at_roll or {}).values():
            if figure.id in foes:
                foes.remove(figure.id)


@common
class Flee(Manoeuvring[F]):
    name, verb, icon = "flee", "flees from", "🏃"
    asks, may_stand, flees = "consent", False, True
    about = "Melee blows against it get +2 all round. If it is still able at the end, it has fled."
    question = "Leave the fight? Melee blows against it get +2 all round, and only the GM can bring it back."

    def advise(self, fight: F, figure: Figure, order: Order) -> list[Remark]:
        return [Remark(self.about)]

    def struck_at(self, attempt: Attempt) -> None:
        attempt.terms += terms(("fleeing", 2 if attempt.melee else 0))

    def after_steps(self, play: Play[F], figure: Figure) -> None:
        if figure.able:
            harm.put_out(play, figure, FLED, "got away")


@common
class Hold(Manoeuvring[F]):
    name, verb, icon, about = "hold", "holds watching", "⏸️", "Do nothing."
    asks, timing, idle = "nothing", "other", True

    def play(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        if order.note and figure.able:
            self.resolve(play, figure, order, number)


@common
class Other(EffectAction[F]):
    name, verb, icon, about = "other", "acts on", "💬", "Do whatever your ⟦`note⟧ says. The GM rules."
    asks, timing, needs_note = "words", "other", True
    question = "What do you do?"

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        targets = self.shown_targets(play.fight, order)
        play.tell_deed(Improvisation(figure=figure.who, action=self.name, targets=targets, note=order.note))
        self.take_effect(play, figure, order)
