"""A figure's `special` is a list of traits, parted by semicolons."""

import re
from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import ClassVar, TypeVar

from bot.engine import limits
from bot.engine.core.effect import Effect
from bot.engine.core.moments import Rule
from bot.engine.names import fold
from bot.engine.state import Figure
from bot.text import Refusal, limited, plain_dashes, quote

TRAITS: list[type["Trait"]] = []
T = TypeVar("T", bound="Trait")


class Trait(Rule):
    """All figures with the same `special` share its traits, so a trait keeps nothing of a fight in itself."""

    pattern: ClassVar[str]
    form: ClassVar[str]  # An example, for the manual and autocomplete.
    about: ClassVar[str]
    repeats: ClassVar[bool] = False  # Each of its kind counts. Otherwise the last with its `key` does.
    key = ""  # It stays the same when the trait's numbers or effect are corrected.
    natures: Collection[str] = ()
    effect: Effect | None = None
    note: str | None = None  # For the GM's eyes.

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "pattern" in vars(cls):
            cls.key = vars(cls).get("key", cls.__name__)
            TRAITS.append(cls)

    def __init__(self, found: re.Match[str]) -> None:
        """Read the trait from what its pattern found, or refuse it."""


class Traits:
    def __init__(self, typed: dict[Trait, str]) -> None:
        self.typed = typed  # Each, with its text.
        counts: Counter[str] = Counter()
        for trait in (trait for trait in typed if trait.repeats):
            counts[trait.key] += 1
            trait.key = f"{trait.key} {counts[trait.key] - 1}"
        self.by_key = {trait.key: trait for trait in typed}
        self.natures = {nature for trait in self.by_key.values() for nature in trait.natures}
        self.notes = [trait.note for trait in typed if trait.note]
        self.effects = {key: trait.effect.text for key, trait in self.by_key.items() if trait.effect}

    def all(self, kind: type[T]) -> list[T]:
        return [trait for trait in self.by_key.values() if isinstance(trait, kind)]

    def first(self, kind: type[T]) -> T | None:
        return next(iter(self.all(kind)), None)

    def without_notes(self) -> str:
        return "; ".join(text for trait, text in self.typed.items() if not trait.note)


def _read_trait(text: str) -> Trait:
    for kind in TRAITS:
        if found := re.fullmatch(kind.pattern, text, re.IGNORECASE):
            try:
                return kind(found)
            except Refusal as refusal:
                raise Refusal(f"I cannot read the trait {quote(text)}. {refusal}", "special") from None
    forms = "; ".join(kind.form for kind in TRAITS)
    raise Refusal(f"I cannot read the trait {quote(text)}. The forms are: {forms}.", "special")


@lru_cache(maxsize=2048)
def parse_traits(text: str) -> Traits:
    parts = [part.strip() for part in plain_dashes(limited(text, limits.SPECIAL, "special")).split(";") if part.strip()]
    if len(parts) > limits.TRAITS:
        raise Refusal(f"A figure can have at most {limits.TRAITS} traits, and that has {len(parts)}. Leave some out.")
    return Traits({} if fold(text) == "none" else {_read_trait(part): part for part in parts})


def read_special(text: str) -> str:
    return limited("; ".join(parse_traits(text).typed.values()), limits.SPECIAL, "special")


def traits_of(figure: Figure) -> Traits:
    return parse_traits(figure.special)


def needs_consent(figure: Figure, key: str) -> bool:
    """Say whether a player wrote this trait's effect, and no GM has yet let it work."""
    return figure.joined_as is not None and f"{key}: {traits_of(figure).effects.get(key)}" not in figure.allowed


def allow(figure: Figure, only: str | None = None) -> None:
    """Let one of its traits' effects work from now on, or all of them."""
    effects = traits_of(figure).effects.items()
    figure.allowed = [
        f"{key}: {text}" for key, text in effects if only in (None, key) or not needs_consent(figure, key)
    ]
