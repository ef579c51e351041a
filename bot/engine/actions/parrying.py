"""A figure can give up its attack to guard itself."""

from bot.engine.actions.moving import Manoeuvring
from bot.engine.core import Attempt, F, common
from bot.engine.events.base import Remark
from bot.engine.state import Figure, Order

BONUS = 2


@common
class Parry(Manoeuvring[F]):
    name, verb, icon = "parry", "parries", "🤺"
    asks, timing, guards = "nothing", "other", True
    about = f"Make no attack, and have +{BONUS} AC against melee for the whole round."

    def advise(self, fight: F, figure: Figure, order: Order) -> list[Remark]:
        return [Remark(self.about)]

    def struck_at(self, attempt: Attempt) -> None:
        if attempt.melee and attempt.target.able:
            attempt.ac += BONUS
