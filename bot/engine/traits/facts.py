"""These traits do nothing themselves. Other rules look them up."""

import re

from bot.engine.core import Trait, traits_of
from bot.engine.state import Figure

USUAL_MOVE = 40
_NUMBER = r":? ([0-9]{1,6}|[0-9]{1,3},[0-9]{3})"


class Number(Trait):
    def __init__(self, found: re.Match[str]) -> None:
        self.number = int(found[1].replace(",", ""))

    @classmethod
    def of(cls, figure: Figure) -> int | None:
        trait = traits_of(figure).first(cls)
        return trait.number if trait else None


class Movement(Number):
    pattern, form, about = f"move{_NUMBER}", "move 40", f"It moves so many feet a round, and not {USUAL_MOVE}."


class Experience(Number):
    pattern, form, about = f"xp{_NUMBER}", "xp 65", "It is worth so much experience."


class HalfShare(Trait):
    pattern, form, about = "half share", "half share", "It takes half a share of experience."


class Note(Trait):
    pattern, repeats, form, about = r"note ?: ?(.+)", True, "note: anything", "The GM alone reads it."

    def __init__(self, found: re.Match[str]) -> None:
        self.note = found[1]


def move_of(figure: Figure) -> int:
    return USUAL_MOVE if (feet := Movement.of(figure)) is None else feet
