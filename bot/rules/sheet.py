"""A figure's stats as someone gave them: typed, pasted, imported or saved."""

from itertools import cycle, islice
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from bot.dice.notation import parse_damage
from bot.rules import limits
from bot.rules.names import valid_name
from bot.rules.stats import parse_ac, parse_hit_dice
from bot.text import Refusal, clean

Armor = Literal["none", "light", "medium", "heavy"]

RANGES = {
    "count": (1, limits.FIGURES),
    "dex": (1, 25),
    "strength": (1, 25),
    "level": (0, 100),
    "hp": (1, limits.HP),
    "max_hp": (1, limits.HP),
    "to_hit": (-limits.BONUS, limits.BONUS),
    "thac0": (-20, 30),
    "init_bonus": (-limits.BONUS, limits.BONUS),
    "morale": (2, 12),
}


def option_name(field: str) -> str:
    return "str" if field == "strength" else field


def within(what: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} runs from {low:,} to {high:,}, and {value:,} is outside that. Check the number.")
    return value


def checked(field: str, value: Any) -> Any:
    """One stat in its standard spelling, or a refusal that names it."""
    if field in RANGES:
        return within(option_name(field), value, *RANGES[field])
    match field:
        case "name" | "side":
            return valid_name(value, f"A {field}")
        case "hd":
            return parse_hit_dice(value).text
        case "ac":
            parse_ac(value, 19)
            return clean(value)
        case "damage":
            return parse_damage(value)
        case "hp_each":
            return [checked("hp", each) for each in value]
    return value


class Sheet(BaseModel):
    """None means "not given". AC stays as typed, since its meaning depends on the table's `ac_base`."""

    model_config = ConfigDict(extra="forbid")

    name: str | None = None
    count: int | None = None
    side: str | None = None
    dex: int | None = None
    strength: int | None = None
    level: int | None = None
    hd: str | None = None
    hp: int | None = None
    hp_each: list[int] | None = None  # One for each figure of a group, in place of `hp`.
    max_hp: int | None = None
    ac: str | None = None
    to_hit: int | None = None
    thac0: int | None = None
    armor: Armor | None = None
    shield: bool | None = None
    weapon: str | None = None
    damage: str | None = None
    init_bonus: int | None = None
    encumbered: bool | None = None
    morale: int | None = None
    hidden: bool | None = None
    kit: dict[str, str | None] = Field(default_factory=dict)  # Weapons that it carries, each with its own damage.

    def given(self) -> dict[str, Any]:
        return {field: value for field, value in self if value is not None and value != {}}

    @property
    def has_stats(self) -> bool:
        return bool(self.given().keys() - {"name", "count", "side", "hidden"})

    def checked(self) -> Self:
        return self.model_copy(update={field: checked(field, value) for field, value in self.given().items()})

    def under(self, other: "Sheet") -> Self:
        """These stats, with those of `other` in their place wherever it gives one."""
        changes = other.given()
        if other.hd and self.hd and checked("hd", other.hd) != checked("hd", self.hd):
            changes = dict.fromkeys(("hp", "hp_each", "to_hit", "thac0")) | changes
        if other.count and self.hp_each:
            changes = {"hp_each": list(islice(cycle(self.hp_each), checked("count", other.count)))} | changes
            changes |= {"hp_each": None} if "hp" in changes else {}
        if "to_hit" in changes or "thac0" in changes:
            changes = {"to_hit": None, "thac0": None} | changes
        if "hp" in changes or (self.hp_each and len(set(self.hp_each)) == 1):
            changes = {"hp_each": None, "hp": self.hp_each[0] if self.hp_each else None} | changes
        if "weapon" in changes:
            changes = {"damage": None} | changes
        return self.model_copy(update=changes)
