"""The Basic/Expert game's own figures for weapons, spells and items."""

from msgspec.structs import replace

from bot.content import STANDARD, read_toml
from bot.engine.state import Armoury, Weapon
from bot.engine.state.armoury import Item

_TABLE = read_toml("bot.rulesets.bx", "weapons")
_DAMAGE = {name: dice for dice, names in _TABLE["damage"].items() for name in names}
_WEAPONS = {name: replace(weapon, damage=_DAMAGE.get(name, "1d6")) for name, weapon in STANDARD.weapons.items()}
_MAGIC = read_toml("bot.rulesets.bx", "magic")
_SPELLS = {name: replace(spell, **_MAGIC["spells"].get(spell.title, {})) for name, spell in STANDARD.spells.items()}
ARMOURY = Armoury(_WEAPONS, _SPELLS, {name: Item(name, effect) for name, effect in _MAGIC["items"].items()})


def is_slow(weapon: Weapon) -> bool:
    return weapon.two_handed or weapon.plain_name in _TABLE["slow"]
