"""The book ends these only by magic or by their own time, so no rest does."""

from bot.engine import limits
from bot.engine.core import ConditionKind, Fight
from bot.engine.state import Condition, Figure, Order


class Affliction(ConditionKind):
    outlasts_rest = harmful = True


class Poisoned(Affliction):
    name, about = "poisoned", "It fights on. Of two doses, the one that ends sooner counts."

    def worse(self, had: Condition, new: Condition) -> Condition:
        return min(new, had, key=lambda each: each.last_round or limits.LONGEST)


class Blinded(Affliction):
    name, spellings, about = "blinded", ("blind",), "It makes no attack, and meets no gaze."
    disables = True

    def forbids(self, fight: Fight, figure: Figure, order: Order) -> str | None:
        action = fight.action(order)
        return "is blinded, and cannot attack" if action.strikes or action.armed else None


class Cursed(Affliction):
    name, spellings, about = "cursed", ("curse",), "Remove Curse ends it."


class Diseased(Affliction):
    name, spellings, about = "diseased", ("disease",), "Cure Disease ends it."
