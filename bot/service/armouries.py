"""A server's weapons and spells."""

from msgspec import json

from bot.content import STANDARD
from bot.engine.armoury import Armoury, Spell, Weapon
from bot.storage.database import Connection
from bot.storage.records import Shelf


async def own_weapons(connection: Connection, guild: int) -> dict[str, Weapon]:
    found = (json.decode(body, type=Weapon) for body in (await Shelf("weapon", guild).all(connection)).values())
    return {weapon.name: weapon for weapon in found}


async def own_spells(connection: Connection, guild: int) -> dict[str, Spell]:
    found = (json.decode(body, type=Spell) for body in (await Shelf("spell", guild).all(connection)).values())
    return {spell.name: spell for spell in found}


async def of_guild(connection: Connection, guild: int, standard: Armoury = STANDARD) -> Armoury:
    """The campaign's own come first in any list, and replace standard ones of the same name."""
    weapons, spells = await own_weapons(connection, guild), await own_spells(connection, guild)
    return Armoury(weapons | standard.weapons | weapons, spells | standard.spells | spells)
