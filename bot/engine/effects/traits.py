"""A figure's `special`: its traits, parted by semicolons."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from bot.engine import limits
from bot.engine.conditions import DISABLING, standard
from bot.engine.effects.language import KINDS, Effect, parse_effect
from bot.engine.names import closest, fold, valid_name
from bot.text import Refusal, limited, listed, plain_dashes, quote

DAMAGE_KINDS = (*KINDS, "edged", "blunt", "natural")
FORMS = (
    "on hit: EFFECT", "on hit 3: ask", "power Breath x3: EFFECT", "immune fire, asleep", "resists edged, cold",
    "needs silver", "needs magic", "needs +2", "regenerates 3", "undead", "beast", "move 40", "xp 65", "half share",
    "starred", "note: anything",
)  # fmt: skip
EXAMPLES = (
    "on hit: paralysed for 2d4 rounds, save paralysis negates", "on hit: dies, save poison negates", "on hit: drain 1",
    "on hit: ask", "power Breath x3: 6d6 fire, save breath half, up to 6, area", *FORMS[3:-2],
)  # fmt: skip
_UNDEAD_IMMUNE = {"poison", "asleep", "held", "paralysed"}


@dataclass(frozen=True)
class OnHit:
    blow: int | None  # Only this one of the routine.
    effect: Effect | None  # None asks the GM.
    key: str  # What stays the same when its effect is corrected.


@dataclass(frozen=True)
class Power:
    name: str
    uses: int | None
    effect: Effect | None

    @property
    def key(self) -> str:
        return f"power {self.name}"


@dataclass
class Traits:
    """Shared by all figures with the same `special`, so never changed once it is read."""

    parts: list[str] = field(default_factory=list)  # Each, as it could be typed.
    on_hit: list[OnHit] = field(default_factory=list)
    powers: dict[str, Power] = field(default_factory=dict)
    immune: set[str] = field(default_factory=set)
    resists: set[str] = field(default_factory=set)
    needs: int | None = None  # The least plus that harms it. 0 is silver, or any magic.
    regenerates: int = 0
    undead: int | None = None  # Its rank for turning, or 0 if that follows from its level.
    beast: bool = False
    starred: bool = False  # Its book marks abilities that were not read.
    move: int | None = None
    xp: int | None = None
    half_share: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def effects(self) -> dict[str, str]:
        """The effect of each power and each `on hit`, by its key."""
        having: list[OnHit | Power] = [*self.on_hit, *self.powers.values()]
        return {each.key: each.effect.text for each in having if each.effect}

    def without_notes(self) -> str:
        return "; ".join(part for part in self.parts if not part.lower().startswith("note"))


NO_TRAITS = Traits()


def _effect(text: str) -> Effect | None:
    return None if fold(text) == "ask" else parse_effect(text)


def _on_hit(blow: str | None, text: str, place: int) -> OnHit:
    effect = _effect(text)
    if effect and (effect.hit_roll or effect.area or effect.hit_dice or effect.up_to > 1 or not effect.needs_target):
        raise Refusal(
            "It takes just the one who is hit, so it cannot have hit roll, area, up to, hit dice, self or allies."
        )
    return OnHit(int(blow) if blow else None, effect, f"on hit {place}")


def _kinds(text: str, known: tuple[str, ...], *, own: bool = False) -> set[str]:
    words = {word.strip() for word in re.split(r",|\band\b", text.lower())} - {""}
    marked = {word for word in words if own and word.startswith("condition ")}
    found = {standard(word) for word in words - marked}
    if unknown := sorted(found - set(known)):
        near = closest(unknown[0], known)
        raise Refusal(f"Did you mean {near[0]}?" if near else f"It takes {listed(known, 30, 'or')}.")
    return found | {standard(word.removeprefix("condition ")) for word in marked}


def _add(traits: Traits, part: str) -> bool:
    """Whether the part is a trait."""

    def fits(pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, part, re.IGNORECASE)

    if found := fits(r"on[ -]?hit(?: ([1-9][0-9]?))? ?: ?(.+)"):
        traits.on_hit.append(_on_hit(found[1], found[2], len(traits.on_hit)))
    elif found := fits(r"power ([^:]+?)(?: [x×] ?([1-9][0-9]{0,2}))? ?: ?(.+)"):
        name = valid_name(found[1], "A power's name")
        traits.powers[name] = Power(name, int(found[2]) if found[2] else None, _effect(found[3]))
    elif found := fits(r"immune:? (?:to )?(.+)"):
        traits.immune |= _kinds(found[1], (*DAMAGE_KINDS, *DISABLING), own=True)
    elif found := fits(r"resists?:? (.+)"):
        traits.resists |= _kinds(found[1], DAMAGE_KINDS)
    elif found := fits(r"needs (?:(silver)|magic|\+([1-9]))"):
        traits.needs = 0 if found[1] else int(found[2] or 1)
    elif found := fits(r"regenerates? ([1-9][0-9]{0,2})"):
        traits.regenerates = int(found[1])
    elif found := fits(r"undead(?: ([1-9][0-9]?))?"):
        traits.undead, traits.immune = int(found[1] or 0), traits.immune | _UNDEAD_IMMUNE
    elif found := fits(r"(move|xp):? ([0-9]{1,6}|[0-9]{1,3},[0-9]{3})"):
        setattr(traits, found[1].lower(), int(found[2].replace(",", "")))
    elif found := fits("beast|starred|half share"):
        setattr(traits, found[0].lower().replace(" ", "_"), True)
    elif found := fits(r"note ?: ?(.+)"):
        traits.notes.append(found[1])
    return found is not None


@lru_cache(maxsize=512)
def parse_traits(text: str) -> Traits:
    parts = [part.strip() for part in plain_dashes(limited(text, limits.SPECIAL, "special")).split(";") if part.strip()]
    if len(parts) > limits.TRAITS:
        raise Refusal(f"A figure can have at most {limits.TRAITS} traits, and that has {len(parts)}. Leave some out.")
    traits = Traits([] if fold(text) == "none" else parts)
    for part in traits.parts:
        try:
            known = _add(traits, part)
        except Refusal as refusal:
            raise Refusal(f"I cannot read the trait {quote(part)}. {refusal}", "special") from None
        if not known:
            raise Refusal(f"I cannot read the trait {quote(part)}. The forms are: {'; '.join(FORMS)}.", "special")
    return traits


def read_special(text: str) -> str:
    return limited("; ".join(parse_traits(text).parts), limits.SPECIAL, "special")
