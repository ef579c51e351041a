"""A server's weapons and spells."""

from bot.rules.armoury import SPELLS, WEAPONS, Armoury, Spell, Weapon
from bot.storage.database import Connection
from bot.storage.records import Shelf


async def own_weapons(connection: Connection, guild: int) -> dict[str, Weapon]:
    bodies = (await Shelf("weapon", guild).all(connection)).values()
    return {weapon.name: weapon for weapon in map(Weapon.model_validate_json, bodies)}


async def own_spells(connection: Connection, guild: int) -> dict[str, Spell]:
    bodies = (await Shelf("spell", guild).all(connection)).values()
    return {spell.name: spell for spell in map(Spell.model_validate_json, bodies)}


async def of_guild(connection: Connection, guild: int) -> Armoury:
    """The campaign's own come first in any list, and replace standard ones of the same name."""
    weapons, spells = await own_weapons(connection, guild), await own_spells(connection, guild)
    return Armoury(weapons | WEAPONS | weapons, spells | SPELLS | spells)
