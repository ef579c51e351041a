"""A figure tends another, to stop its bleeding or to wake it."""

from bot.engine.combat import harm
from bot.engine.core import Action, F, Naming, Play, Rule, common, own_rules, sleep_of
from bot.engine.events.deeds import Manoeuvre, Outcome
from bot.engine.state import Figure, Order
from bot.text import Refusal


@common
class Bind(Action[F]):
    name, verb, icon = "bind", "tends", "🩹"
    asks, timing = "one", "spell"
    names_fallen, friendly, may_stand = True, True, False
    about = "Stop a figure's bleeding, wake it, or pull out a sting."
    question = "Whom? It stops bleeding, or wakes a sleeper."

    def applies(self, fight: F, figure: Figure) -> bool:
        friends = (each for each in fight.present() if each.side == figure.side and not (each.hidden or each.dead))
        return any(
            sleep_of(each) or own_rules(each, Rule.tended) or (each.down and fight.settings.bleeding and not each.bound)
            for each in friends
        )

    def check_names(self, naming: Naming[F], figures: list[Figure], order: Order) -> None:
        if [ref.kind for ref in order.named] != ["figure"]:
            raise Refusal("An order to bind tends one figure. Name it in the target option.")

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        (target,) = play.fight.members(order.named[0])
        play.tell_deed(Manoeuvre(figure=figure.who, action=self.name, targets=[target.who], note=order.note))
        outcome = Outcome(figure=figure.who, target=target.who)
        bleeds = play.fight.settings.bleeding and target.owner is not None
        if bleeds and target.down and not (target.dead or target.bound):
            outcome.lifted = "bleeding"
        if sleep := sleep_of(target):
            harm.lift(target, sleep)
            outcome.lifted = sleep
        ended = (rule.tended(play, target) for rule in own_rules(target, Rule.tended))
        outcome.lifted = outcome.lifted or next(filter(None, ended), None)
        target.bound, outcome.unaffected = True, None if outcome.lifted else True
        play.tell_deed(outcome)
