"""These traits say what kind of creature a figure is."""

import re

from bot.engine.core import Trait


class Undead(Trait):
    pattern, form, natures = r"undead(?: ([1-9][0-9]?))?", "undead", ("undead",)
    about = "It cannot be poisoned, put to sleep, held, paralysed or healed. ⟦`undead 3⟧ gives its rank for turning."

    def __init__(self, found: re.Match[str]) -> None:
        self.own_rank = int(found[1] or 0)

    def rank(self, level: int) -> int:
        return self.own_rank or min(8, level + (level >= 3))

    def immune_to(self, what: str) -> bool:
        return what in ("poison", "asleep", "held", "paralysed", "healing")


class Beast(Trait):
    pattern, form, about, natures = "beast", "beast", "It is no person.", ("beast",)
