"""Records are named pieces of JSON that outlive a fight."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, delete, func, select

from bot.storage.database import Connection, upsert
from bot.storage.tables import records

Kind = Literal["defaults", "weapon", "spell", "item", "character", "prepared", "commands"]

SHARED = 0  # In place of a user, for what is a whole server's; and in place of a server, for what is the bot's.


async def of_users(
    connection: Connection, kind: Kind, guild: int, users: Collection[int], *, lock: bool = False
) -> list[tuple[int, str]]:
    """The user and the body of each record. They are locked in order, so that two changes cannot deadlock."""
    theirs = (records.c.guild_id == guild) & records.c.user_id.in_(users) & (records.c.kind == kind)
    query = select(records.c.user_id, records.c.body).where(theirs).order_by(records.c.user_id, records.c.key)
    return [(user, body) for user, body in await connection.execute(query.with_for_update() if lock else query)]


async def put_each(connection: Connection, kind: Kind, guild: int, rows: list[tuple[int, str, str]]) -> None:
    """Store each user's key and body, all in one trip to the database."""
    insert = upsert(connection, records)
    statement = insert.on_conflict_do_update(index_elements=records.primary_key, set_={"body": insert.excluded.body})
    values = [{"guild_id": guild, "user_id": user, "kind": kind, "key": key, "body": body} for user, key, body in rows]
    if values:
        await connection.execute(statement, values)


@dataclass(frozen=True)
class Shelf:
    """A shelf holds the records of one kind that belong to one server, or to one person in it."""

    kind: Kind
    guild: int = SHARED
    user: int = SHARED

    def _mine(self) -> ColumnElement[bool]:
        return (records.c.guild_id == self.guild) & (records.c.user_id == self.user) & (records.c.kind == self.kind)

    async def all(self, connection: Connection, *, lock: bool = False) -> dict[str, str]:
        query = select(records.c.key, records.c.body).where(self._mine())
        rows = await connection.execute(query.with_for_update() if lock else query)
        return dict(sorted((key, body) for key, body in rows))

    async def get(self, connection: Connection, key: str) -> str | None:
        body: str | None = await connection.scalar(select(records.c.body).where(self._mine(), records.c.key == key))
        return body

    async def count(self, connection: Connection) -> int:
        return await connection.scalar(select(func.count()).where(self._mine())) or 0

    async def put(self, connection: Connection, key: str, body: str) -> None:
        await put_each(connection, self.kind, self.guild, [(self.user, key, body)])

    async def add_all(self, connection: Connection, bodies: dict[str, str]) -> None:
        """Store many in one statement. A key that is taken keeps what it has."""
        mine = {"guild_id": self.guild, "user_id": self.user, "kind": self.kind}
        rows = [mine | {"key": key, "body": body} for key, body in bodies.items()]
        await connection.execute(upsert(connection, records).values(rows).on_conflict_do_nothing())

    async def remove(self, connection: Connection, key: str) -> None:
        await connection.execute(delete(records).where(self._mine(), records.c.key == key))
