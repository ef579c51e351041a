"""These traits say what kind of creature a figure is."""

import re

from bot.engine.core import Trait
from bot.engine.core.natures import KIND, NATURES


class Undead(Trait):
    pattern, form, natures = r"undead(?: ([1-9][0-9]?))?", "undead", ("undead",)
    about = (
        "It ignores poison, disease, sleep, holding, paralysis, fear, confusion and healing. ⟦`undead 3⟧ gives its "
        "rank for turning."
    )

    def __init__(self, found: re.Match[str]) -> None:
        self.own_rank = int(found[1] or 0)

    def rank(self, level: int) -> int:
        return self.own_rank or min(8, level + (level >= 3))

    def immune_to(self, what: str) -> bool:
        return what in ("poison", "asleep", "held", "paralysed", "healing", "afraid", "confused", "diseased")


class Nature(Trait):
    pattern, form, repeats, is_ability = rf"((?:{'|'.join(NATURES)})(?:,? |$))+", "large, animal", True, False
    about = "It has those natures, which effects and traits may pick it by. A ⟦`beast⟧ is no person."

    def __init__(self, found: re.Match[str]) -> None:
        words = re.split(",? ", found[0].lower())
        self.natures = [nature for word in words for nature in (word, *NATURES[word])]


class OwnKind(Nature):
    pattern, form = r"kind:? ([a-z][a-z -]{0,30})", "kind orc"
    about = "It is of a kind that you name, which an effect can take or spare: ⟦`not kind orc⟧."

    def __init__(self, found: re.Match[str]) -> None:
        self.natures = [f"{KIND}{found[1].lower()}"]


class SeesInvisible(Trait):
    pattern, form, about = "sees invisible", "sees invisible", "It names and strikes the invisible as if they were not."
    natures = ("keen-sighted",)
