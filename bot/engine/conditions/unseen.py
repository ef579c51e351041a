"""A figure can be out of sight, or lost among its own images."""

from bot.engine.combat import harm
from bot.engine.core import Attempt, ConditionKind, Fight, Play, traits_of
from bot.engine.events.base import terms
from bot.engine.state import FightState, Figure, Order

UNSEEN_TO_HIT, GLIMPSED_TO_HIT = -4, -2


class Invisible(ConditionKind):
    """Its amount, if any, is the round from which shadows give its figure away."""

    name, spellings = "invisible", ("invisibility",)
    about = "Enemies cannot name it, and blows already ordered are at −4."

    def _penalty(self, fight: FightState, figure: Figure, foe: Figure) -> int:
        condition = figure.condition(self.name)
        if condition is None or foe.side == figure.side or "keen-sighted" in traits_of(foe).natures:
            return 0
        return GLIMPSED_TO_HIT if 0 < condition.amount <= fight.round else UNSEEN_TO_HIT

    def keeps_off(self, fight: Fight, figure: Figure, foe: Figure, order: Order, *, now: bool) -> str | None:
        return "is invisible" if not now and self._penalty(fight, figure, foe) == UNSEEN_TO_HIT else None

    def struck_at(self, attempt: Attempt) -> None:
        attempt.terms += terms((self.name, self._penalty(attempt.fight, attempt.target, attempt.figure)))


class Mirrored(ConditionKind):
    """Its amount is how many images are left."""

    name = "mirrored"

    def intercepts(self, play: Play[Fight], figure: Figure) -> str | None:
        images = figure.condition(self.name)
        if not (images and images.amount):
            return None
        if images.amount == 1:
            harm.lift(figure, self.name)
            return "the last image"
        figure.amend(images, amount=images.amount - 1)
        return "an image"
