"""The Basic/Expert game's own figures for weapons."""

from msgspec.structs import replace

from bot.content import STANDARD, read_toml
from bot.engine.armoury import Armoury, Weapon

_TABLE = read_toml("bot.rulesets.bx", "weapons")
_DAMAGE = {name: dice for dice, names in _TABLE["damage"].items() for name in names}
_WEAPONS = {name: replace(weapon, damage=_DAMAGE.get(name, "1d6")) for name, weapon in STANDARD.weapons.items()}
ARMOURY = Armoury(_WEAPONS, STANDARD.spells)


def is_slow(weapon: Weapon) -> bool:
    return weapon.two_handed or weapon.name in _TABLE["slow"]
