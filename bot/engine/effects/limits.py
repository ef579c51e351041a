"""These say who can be affected. Anyone else makes no save, and costs no hit dice."""

import re

from bot.engine.core import COUNT, Clause, read_number, traits_of
from bot.engine.state import Figure


class AtMostHitDice(Clause):
    pattern, form, about = rf"at most {COUNT} ?(?:hd|hit dice)", "at most 4 HD", "It spares those of a higher level."

    def __init__(self, found: re.Match[str]) -> None:
        self.level = read_number(found[1], 100)

    def words(self, level: int) -> str:
        return f"none over {self.level} HD"

    def admits(self, target: Figure) -> bool:
        return target.true_level <= self.level


class Persons(Clause):
    pattern, form = "persons", "persons"
    about = "It takes a player's figure, one with a class, or one of level 4 or less, but no undead or beast."

    def words(self, level: int) -> str:
        return "persons only"

    def admits(self, target: Figure) -> bool:
        human_sized = target.owner is not None or bool(target.klass) or target.true_level <= 4
        return human_sized and traits_of(target).natures.isdisjoint(("undead", "beast"))


class UndeadOnly(Clause):
    pattern, form, about = "undead only", "undead only", "It spares the living."

    def words(self, level: int) -> str:
        return "undead only"

    def admits(self, target: Figure) -> bool:
        return "undead" in traits_of(target).natures
