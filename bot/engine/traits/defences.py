"""These traits keep off damage and conditions."""

import re
from collections.abc import Sequence

from bot.engine.core import Trait, Wound, known_conditions, traits_of
from bot.engine.effects.hit_points import KINDS
from bot.engine.names import closest
from bot.engine.state import Figure
from bot.engine.state.conditions import standard
from bot.text import Refusal, listed

DAMAGE_KINDS = (*KINDS, "edged", "blunt", "natural")


def _read_kinds(words: set[str], known: Sequence[str]) -> set[str]:
    found = {standard(word) for word in words}
    if unknown := sorted(found - set(known)):
        near = closest(unknown[0], known)
        raise Refusal(f"Did you mean {near[0]}?" if near else f"It takes {listed(known, 30, 'or')}.")
    return found


def _words(text: str) -> set[str]:
    return {word.strip() for word in re.split(r",|\band\b", text.lower())} - {""}


class Immune(Trait):
    pattern, repeats = r"immune:? (?:to )?(.+)", True
    form, about = "immune fire, asleep", "It ignores those kinds of damage and those conditions."

    def __init__(self, found: re.Match[str]) -> None:
        own = {word for word in _words(found[1]) if word.startswith("condition ")}
        self.kinds = _read_kinds(_words(found[1]) - own, (*DAMAGE_KINDS, *known_conditions()))
        self.kinds |= {standard(word.removeprefix("condition ")) for word in own}

    def immune_to(self, what: str) -> bool:
        return what in self.kinds

    def defending(self, wound: Wound) -> None:
        if wound.kind in self.kinds:
            wound.share = "none"


class Resists(Trait):
    pattern, repeats, form, about = r"resists?:? (.+)", True, "resists edged, cold", "It takes half from those kinds."

    def __init__(self, found: re.Match[str]) -> None:
        self.kinds = _read_kinds(_words(found[1]), DAMAGE_KINDS)

    def defending(self, wound: Wound) -> None:
        if wound.kind in self.kinds:
            wound.share = wound.share or "half"


class Needs(Trait):
    pattern, form = r"needs (?:(silver)|magic|\+([1-9]))", "needs silver"
    about = "A lesser weapon does nothing, though effects work. Also ⟦`magic⟧, which serves for silver, or ⟦`+2⟧."

    def __init__(self, found: re.Match[str]) -> None:
        self.silver, self.plus = bool(found[1]), int(found[2] or 1)

    def defending(self, wound: Wound) -> None:
        if weapon := wound.weapon:
            enough = weapon.plus >= self.plus or (weapon.plus and self.plus == 1) or (weapon.silver and self.silver)
            wound.share = wound.share if enough else "none"


class Starred(Trait):
    pattern, form = "starred", "starred"
    about = "It has abilities that only the GM knows, so a harmful condition from a spell or item waits for the GM."

    def may_be_immune(self, figure: Figure) -> bool:
        return "undead" not in traits_of(figure).natures
