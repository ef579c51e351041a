"""Finding and deleting all that is stored of one person or one server."""

import re
from typing import Any

from sqlalchemy import Table, and_, delete, select, union, update

from bot.storage.database import Connection, Shards
from bot.storage.encounters import pack, unpack
from bot.storage.tables import changes, encounters, outbox, people, records, timers
from bot.text import NOBODY


async def encounters_of(connection: Connection, user: int) -> list[int]:
    query = select(people.c.encounter_id).where(people.c.user_id == user).order_by(people.c.encounter_id)
    return list(await connection.scalars(query))


async def records_of(connection: Connection, user: int) -> list[tuple[int, str, str]]:
    """The server, kind and body of each."""
    query = select(*records.c["guild_id", "kind", "body"]).where(records.c.user_id == user)
    return [(guild, kind, body) for guild, kind, body in await connection.execute(query)]


async def delete_records_of(connection: Connection, user: int) -> None:
    await connection.execute(delete(records).where(records.c.user_id == user))


def _without(user: int, column: str, value: Any) -> Any:
    if value is None:
        return None
    if column == "user_id":
        return NOBODY if value == user else value
    if column == "before":
        fight = unpack(value)
        return pack(_without(user, "fight", fight)) if str(user) in fight else value
    return re.sub(rf"(?<![0-9]){user}(?![0-9])", str(NOBODY), value)


async def _rewrite(connection: Connection, table: Table, link: str, encounter: int, user: int, *names: str) -> None:
    query = select(*table.primary_key, *table.c[names]).where(table.c[link] == encounter).with_for_update()
    for row in (await connection.execute(query)).mappings().all():
        values = {name: _without(user, name, row[name]) for name in names}
        if any(values[name] != row[name] for name in names):
            this = and_(*(column == row[column.name] for column in table.primary_key))
            await connection.execute(update(table).where(this).values(values))


async def unlink(connection: Connection, user: int, encounter: int) -> None:
    """Take a person's id out of a fight, its history and its owed posts. The fight stays whole for the others."""
    await _rewrite(connection, encounters, "id", encounter, user, "table_state", "fight")
    await _rewrite(connection, changes, "encounter_id", encounter, user, "user_id", "label", "events", "before")
    await _rewrite(connection, outbox, "encounter_id", encounter, user, "user_id", "events", "table_state", "fight")
    await connection.execute(delete(people).where(people.c.user_id == user, people.c.encounter_id == encounter))


async def guilds(connection: Connection, shards: Shards) -> set[int]:
    """The servers of these shards of which anything is stored."""
    queries = (select(table.c.guild_id).where(shards.own(table.c.guild_id)) for table in (encounters, records))
    return set(await connection.scalars(union(*queries))) - {0}


async def delete_guild(connection: Connection, guild: int) -> None:
    for table in (encounters, records, timers):
        await connection.execute(delete(table).where(table.c.guild_id == guild))
