"""An ended fight's log is a row of `records` until its channel has been sent it."""

from pydantic import BaseModel
from sqlalchemy import ColumnElement, delete, insert, select, update

from bot.storage.database import Connection, Shards
from bot.storage.records import SHARED
from bot.storage.tables import records

_KIND = "owed_log"


class OwedLog(BaseModel):
    encounter: int
    guild: int
    channel: int
    seed: str
    at: int
    last_message: int | None
    files_sent: int = 0
    builds: int = 0  # How many were begun in a row, and gave no new file.


def _in_guild(guild: int) -> ColumnElement[bool]:
    return (records.c.guild_id == guild) & (records.c.user_id == SHARED) & (records.c.kind == _KIND)


def _row_of(owed: OwedLog) -> ColumnElement[bool]:
    return _in_guild(owed.guild) & (records.c.key == str(owed.encounter))


async def _where(connection: Connection, condition: ColumnElement[bool]) -> list[OwedLog]:
    bodies = await connection.scalars(select(records.c.body).where(condition))
    return sorted(map(OwedLog.model_validate_json, bodies), key=lambda each: each.encounter)


async def of_shards(connection: Connection, shards: Shards) -> list[OwedLog]:
    return await _where(
        connection, (records.c.user_id == SHARED) & (records.c.kind == _KIND) & shards.own(records.c.guild_id)
    )


async def of_channel(connection: Connection, guild: int, channel: int) -> list[OwedLog]:
    return [each for each in await _where(connection, _in_guild(guild)) if each.channel == channel]


async def add(connection: Connection, owed: OwedLog) -> None:
    await remove(connection, owed)
    key = {"guild_id": owed.guild, "user_id": SHARED, "kind": _KIND, "key": str(owed.encounter)}
    await connection.execute(insert(records).values(**key, body=owed.model_dump_json()))


async def save(connection: Connection, owed: OwedLog) -> None:
    await connection.execute(update(records).where(_row_of(owed)).values(body=owed.model_dump_json()))


async def remove(connection: Connection, owed: OwedLog) -> None:
    await connection.execute(delete(records).where(_row_of(owed)))
