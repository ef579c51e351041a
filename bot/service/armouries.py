"""A server's weapons, spells and items."""

from msgspec import json
from msgspec.structs import replace

from bot.content import STANDARD
from bot.engine.armoury import Armoury, Item, Spell, Weapon
from bot.engine.effects.orders import PASSES
from bot.storage.database import Connection
from bot.storage.records import Shelf


async def own_weapons(connection: Connection, guild: int) -> dict[str, Weapon]:
    found = (json.decode(body, type=Weapon) for body in (await Shelf("weapon", guild).all(connection)).values())
    return {weapon.name: weapon for weapon in found}


async def own_spells(connection: Connection, guild: int) -> dict[str, Spell]:
    found = (json.decode(body, type=Spell) for body in (await Shelf("spell", guild).all(connection)).values())
    return {spell.name: spell for spell in found}


async def own_items(connection: Connection, guild: int) -> dict[str, Item]:
    found = (json.decode(body, type=Item) for body in (await Shelf("item", guild).all(connection)).values())
    return {item.name: item for item in found}


def in_force(own: Spell, standard: Armoury) -> Spell:
    """A campaign's spell that was given no effect has the standard one's."""
    if own.effect is None:
        return replace(standard.spells.get(own.name, own), casting_time=own.casting_time)
    return replace(own, effect=None) if own.effect == PASSES else own


async def of_guild(connection: Connection, guild: int, standard: Armoury = STANDARD) -> Armoury:
    """The campaign's own come first in any list, and replace standard ones of the same name."""
    weapons, items = await own_weapons(connection, guild), await own_items(connection, guild)
    spells = {name: in_force(own, standard) for name, own in (await own_spells(connection, guild)).items()}
    return Armoury(
        weapons | standard.weapons | weapons, spells | standard.spells | spells, items | standard.items | items
    )
