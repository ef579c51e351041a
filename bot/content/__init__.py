"""The standard weapons, spells and items, from the data files beside this one."""

import tomllib
from importlib.resources import files
from typing import Any

from bot.engine.state import Armoury, Weapon
from bot.engine.state.armoury import Item, Spell


def read_toml(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(package) / f"{name}.toml").read_text(encoding="utf-8"))


WEAPONS = {name: Weapon(name=name, **row) for name, row in read_toml(__name__, "weapons").items()}
SPELLS = {name: Spell(name=name, **row) for name, row in read_toml(__name__, "spells").items()}
ITEMS = {name: Item(name, effect) for name, effect in read_toml(__name__, "items").items()}
STANDARD = Armoury(WEAPONS, SPELLS, ITEMS)
