"""The book ends these only by magic or by their own time, so no rest does."""

from bot.engine.core import ConditionKind


class Affliction(ConditionKind):
    outlasts_rest = True


class Poisoned(Affliction):
    name = "poisoned"


class Blinded(Affliction):
    name, spellings = "blinded", ("blind",)


class Cursed(Affliction):
    name, spellings = "cursed", ("curse",)


class Diseased(Affliction):
    name, spellings = "diseased", ("disease",)
