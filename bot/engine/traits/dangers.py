"""Traits guard against a danger by the words for it, such as `fire`, `edged` or `mundane missiles`."""

import re
from collections.abc import Sequence

from bot.engine.effects.hit_points import KINDS
from bot.engine.names import closest
from bot.text import Refusal, listed

DANGERS = (
    *KINDS, "edged", "blunt", "natural", "silver", "metal", "weapon", "melee", "missile", "magical", "mundane",
    "spell", "wand", "breath", "death", "paralysis", "everything",
)  # fmt: skip


def split_list(text: str) -> list[str]:
    return [each.strip() for each in re.split(r",|\band\b|\bor\b", text.lower()) if each.strip()]


class Dangers:
    """This is a list of dangers. One of several words, such as `mundane fire`, must fit in all of them."""

    def __init__(self, text: str, others: Sequence[str] = ()) -> None:
        """`others` are what else the list might have held, for a refusal's advice."""
        self.each = [{self._read(word, others) for word in item.split()} for item in split_list(text)]

    @staticmethod
    def _read(word: str, others: Sequence[str]) -> str:
        if found := next((each for each in DANGERS if word in (each, f"{each}s")), None):
            return found
        known = (*DANGERS, *others)
        near = closest(word, known)
        raise Refusal(f"Did you mean {near[0]}?" if near else f"It takes {listed(known, 50, 'or')}.")

    def fit(self, words: frozenset[str]) -> bool:
        return any(each <= words for each in self.each)
