"""A figure's stats as someone gave them: typed, pasted, imported or saved."""

from itertools import cycle, islice
from typing import Any, Self, cast

from pydantic import ConfigDict, Field, create_model

from bot.dice.notation import parse_damage
from bot.engine import limits
from bot.engine.book_numbers import parse_ac
from bot.engine.names import valid_name
from bot.engine.stats import STATS, TYPES, Tactic, within
from bot.text import clean

RANGES = {"count": (1, limits.FIGURES), "hp": (1, limits.HP), "max_hp": (1, limits.HP), "thac0": (-20, 30)}
RANGES |= {name: stat.span for name, stat in STATS.items() if stat.span}


def option_name(field: str) -> str:
    return {"strength": "str", "klass": "class"}.get(field, field)


def checked(field: str, value: Any) -> Any:
    """One stat in its standard spelling, or a refusal that names it."""
    if field in RANGES:
        return within(option_name(field), value, *RANGES[field])
    if field in STATS and (read := STATS[field].read):
        return read(value)
    match field:
        case "name" | "side":
            return valid_name(value, f"A {field}")
        case "ac":
            parse_ac(value, 19)
            return clean(value)
        case "damage":
            return parse_damage(value)
        case "hp_each":
            return [checked("hp", each) for each in value]
    return value


_OPTIONAL: dict[str, Any] = {name: (kind | None, None) for name, kind in TYPES.items()}
_EveryStat: Any = cast(Any, create_model)("EveryStat", __config__=ConfigDict(extra="forbid"), **_OPTIONAL)


class Sheet(_EveryStat):  # type: ignore[misc]
    """Any of `Stats`, and what a figure does not keep as it was given. None means "not given"."""

    name: str | None = None
    count: int | None = None
    side: str | None = None
    hidden: bool | None = None
    hp: int | None = None
    hp_each: list[int] | None = None  # One for each figure of a group, in place of `hp`.
    max_hp: int | None = None
    ac: str | None = None  # As typed, since its meaning depends on the table's `ac_base`.
    thac0: int | None = None
    tactic: Tactic | None = None
    weapon: str | None = None
    damage: str | None = None
    kit: dict[str, str | None] = Field(default_factory=dict)  # Weapons that it carries, each with its own damage.

    def given(self) -> dict[str, Any]:
        return {field: value for field, value in vars(self).items() if value is not None and value != {}}

    def stats(self) -> dict[str, Any]:
        return {field: value for field, value in self.given().items() if field in STATS}

    @property
    def has_stats(self) -> bool:
        return bool(self.given().keys() - {"name", "count", "side", "hidden", "rank", "tactic"})

    @property
    def is_own_monster(self) -> bool:
        """With hit dice it is the GM's own, whatever it is called."""
        return self.hd is not None or self.level is not None

    def but(self, **changes: Any) -> Self:
        changed: Self = self.model_copy(update=changes)
        return changed

    def checked(self) -> Self:
        return self.but(**{field: checked(field, value) for field, value in self.given().items()})

    def under(self, other: "Sheet") -> Self:
        """These stats, with those of `other` in their place wherever it gives one."""
        changes = other.given()
        if other.hd and self.hd and checked("hd", other.hd) != checked("hd", self.hd):
            changes = dict.fromkeys(("hp", "hp_each", "to_hit", "thac0")) | changes
        if "to_hit" in changes or "thac0" in changes:
            changes = {"to_hit": None, "thac0": None} | changes
        if "hp" in changes or (self.hp_each and len(set(self.hp_each)) == 1):
            changes = {"hp_each": None, "hp": self.hp_each[0] if self.hp_each else None} | changes
        elif other.count and self.hp_each:
            changes = {"hp_each": list(islice(cycle(self.hp_each), checked("count", other.count)))} | changes
        if "weapon" in changes:
            changes = {"damage": None} | changes
        return self.but(**changes)
