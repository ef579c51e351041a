"""The weapon and spell tables."""

import re
import tomllib
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from pydantic import BaseModel, ConfigDict

from bot.dice.notation import parse_damage
from bot.rules import names

FEND_LENGTH = 5


class Weapon(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    length: float | None = None
    speed: int
    damage: str
    small: bool = False
    long: bool = False
    two_handed: bool = False
    heavy: bool = False
    rate_of_fire: int = 0
    thrust: str | None = None  # Its thrusting grip, if it has one.
    grip_of: str | None = None

    @property
    def family(self) -> str:
        """The same for every grip of one weapon."""
        return self.grip_of or self.name

    @property
    def fends(self) -> bool:
        return self.length is not None and self.length > FEND_LENGTH

    def summary(self, damage: str | None = None) -> str:
        traits = [each.replace("_", "-") for each in ("small", "long", "two_handed", "heavy") if getattr(self, each)]
        length = "no melee" if self.length is None else f"{self.length:g} ft"
        shots = [f"rate of fire {self.rate_of_fire}"] if self.rate_of_fire else []
        return ", ".join([damage or self.damage, length, f"speed {self.speed}", *traits, *shots])


class Spell(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    casting_time: int


def _table(name: str) -> dict[str, Any]:
    return tomllib.loads((files("bot.rules") / "data" / f"{name}.toml").read_text(encoding="utf-8"))


WEAPONS = {name: Weapon(name=name, **row) for name, row in _table("weapons").items()}
SPELLS = {name: Spell(name=name, casting_time=time) for name, time in _table("spells").items()}


@dataclass(frozen=True)
class Armoury:
    """The weapons and spells that can be named: the standard ones, with a campaign's own over them."""

    weapons: dict[str, Weapon] = field(default_factory=WEAPONS.copy)
    spells: dict[str, Spell] = field(default_factory=SPELLS.copy)

    def weapon(self, text: str) -> Weapon:
        advice = (
            "Pick one from the list as you type; a magic one is a plain one with its own to_hit and damage. "
            "A moderator can add others with ⟦campaign weapon⟧."
        )
        # "Longsword" and "long sword" are both common in books.
        squeezed = {names.fold(name).replace(" ", ""): weapon for name, weapon in self.weapons.items()}
        return squeezed.get(names.fold(text).replace(" ", "")) or names.choose(text, self.weapons, "weapon", advice)

    def weapon_and_damage(self, text: str) -> tuple[str, str | None]:
        """A weapon's name, and its own damage if some follows: `dagger`, `dagger 1d4+1` or `dagger (1d4+1)`."""
        dice = None if names.exactly(text, self.weapons) else re.search(r"[ (:]([0-9]*d[0-9]|[0-9]+-[0-9])", text)
        if dice is None:
            return self.weapon(text).name, None
        return self.weapon(text[: dice.start()].rstrip(": ")).name, parse_damage(text[dice.start(1) :].strip(") "))

    def spell(self, text: str) -> Spell:
        advice = "For a spell that is not in the list, give casting_time too."
        return names.choose(text, self.spells, "spell", advice)
