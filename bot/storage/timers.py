"""A timer marks an encounter's next reminder or deadline, or the deletion of a server that the bot has left."""

from typing import Literal

from sqlalchemy import delete, insert, select

from bot.storage.database import Connection, Shards
from bot.storage.tables import timers

Kind = Literal["encounter", "purge", "forget"]


async def put(connection: Connection, kind: Kind, subject: int, guild: int, due: int | None) -> None:
    await connection.execute(delete(timers).where(timers.c.kind == kind, timers.c.subject == subject))
    if due is not None:
        await connection.execute(insert(timers), {"kind": kind, "subject": subject, "guild_id": guild, "due": due})


async def earliest(connection: Connection, shards: Shards, most: int) -> list[tuple[Kind, int, int, int]]:
    """Give the kind, subject, server and time of the next timers."""
    query = select(timers).where(shards.own(timers.c.guild_id)).order_by(timers.c.due).limit(most)
    return [(row.kind, row.subject, row.guild_id, row.due) for row in await connection.execute(query)]


async def subjects(connection: Connection, kind: Kind) -> set[int]:
    return set(await connection.scalars(select(timers.c.subject).where(timers.c.kind == kind)))
