"""These say how many figures an effect takes. With none of them it takes one."""

import re

from bot.engine import limits
from bot.engine.core import AMOUNT, COUNT, Amount, Application, Clause, Fight, read_amount, read_number
from bot.engine.state import Figure


class HitDiceOfFigures(Clause):
    pattern, slot, several, most = rf"{AMOUNT} (?:hit dice|hd)", "reach", True, limits.FIGURES
    form, about = "4d4 hit dice", "It takes the lowest levels first, and stops short of passing the roll."
    amount: Amount

    def __init__(self, found: re.Match[str]) -> None:
        self.amount = read_amount(found)

    def words(self, level: int) -> str:
        return f"for {self.amount.at(level)} hit dice of figures"

    def narrow(self, application: Application, targets: list[Figure]) -> list[Figure]:
        places = {key: place for place, key in enumerate(application.play.fight.figures)}
        left = application.roll("hit dice", self.amount) if targets else 0
        weakest_first = sorted(targets, key=lambda each: (each.true_level, places[each.id]))
        return [each for each in weakest_first if (left := left - each.true_level) >= 0]


class UpTo(Clause):
    pattern, slot, form, about = rf"up to {COUNT}", "reach", "up to 3", "It takes so many of those named."

    def __init__(self, found: re.Match[str]) -> None:
        self.most = read_number(found[1], limits.FIGURES)
        self.several = self.most > 1

    def words(self, level: int) -> str | None:
        return f"for up to {self.most}" if self.several else None


class OnSelf(Clause):
    pattern, slot, form, about = "self", "reach", "self", "It takes its source, and needs no target."
    needs_target, needs_source, several = False, True, True

    def words(self, level: int) -> str:
        return "on itself"

    def widen(self, fight: Fight, source: Figure | None, taken: list[Figure]) -> list[Figure]:
        return [source] if source else []


class Allies(OnSelf):
    pattern, form, about = "allies", "allies", "It takes every standing figure of its source's side."

    def words(self, level: int) -> str:
        return "on its whole side"

    def widen(self, fight: Fight, source: Figure | None, taken: list[Figure]) -> list[Figure]:
        return [each for each in fight.standing() if source and each.side == source.side]
