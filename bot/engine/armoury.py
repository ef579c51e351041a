"""Weapons and spells, and finding one by its name."""

import re
from dataclasses import dataclass

from msgspec import Struct

from bot.dice.notation import parse_damage
from bot.engine import names


class Weapon(Struct, frozen=True, kw_only=True, omit_defaults=True):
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

    def summary(self, damage: str | None = None) -> str:
        traits = [each.replace("_", "-") for each in ("small", "long", "two_handed", "heavy") if getattr(self, each)]
        length = "no melee" if self.length is None else f"{self.length:g} ft"
        shots = [f"rate of fire {self.rate_of_fire}"] if self.rate_of_fire else []
        return ", ".join([damage or self.damage, length, f"speed {self.speed}", *traits, *shots])


class Spell(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    casting_time: int


@dataclass(frozen=True)
class Armoury:
    """The weapons and spells that can be named."""

    weapons: dict[str, Weapon]
    spells: dict[str, Spell]

    def weapon(self, text: str) -> Weapon:
        if text in self.weapons:
            return self.weapons[text]
        advice = (
            "Pick one from the list as you type; a magic one is a plain one with its own to_hit and damage. "
            "A moderator can add others with ⟦campaign weapon⟧."
        )
        # "Longsword" and "long sword" are both common in books.
        squeezed = {names.fold(name).replace(" ", ""): weapon for name, weapon in self.weapons.items()}
        return squeezed.get(names.fold(text).replace(" ", "")) or names.choose(text, self.weapons, "weapon", advice)

    def grips(self, text: str) -> dict[str, Weapon]:
        """The weapon that `text` means, and then its other grips."""
        weapon = self.weapon(text)
        others = {name: self.weapons[name] for name in (weapon.thrust, weapon.grip_of) if name and name in self.weapons}
        return {weapon.name: weapon} | others

    def weapon_and_damage(self, text: str) -> tuple[str, str | None]:
        """A weapon's name, and its own damage if some follows: `dagger`, `dagger 1d4+1` or `dagger (1d4+1)`."""
        dice = None if names.exactly(text, self.weapons) else re.search(r"[ (:]([0-9]*d[0-9]|[0-9]+-[0-9])", text)
        if dice is None:
            return self.weapon(text).name, None
        return self.weapon(text[: dice.start()].rstrip(": ")).name, parse_damage(text[dice.start(1) :].strip(") "))

    def spell(self, text: str) -> Spell:
        advice = "For a spell that is not in the list, give casting_time too."
        return names.choose(text, self.spells, "spell", advice)
