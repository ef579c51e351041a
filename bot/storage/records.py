"""Records are named pieces of JSON that outlive a fight."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, delete, func, select

from bot.storage.database import Connection, upsert
from bot.storage.tables import records

Kind = Literal["defaults", "weapon", "spell", "item", "character", "prepared", "commands"]

SHARED = 0  # In place of a user, for what is a whole server's; and in place of a server, for what is the bot's.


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
        row = upsert(connection, records).values(
            guild_id=self.guild, user_id=self.user, kind=self.kind, key=key, body=body
        )
        await connection.execute(row.on_conflict_do_update(index_elements=records.primary_key, set_={"body": body}))

    async def add_all(self, connection: Connection, bodies: dict[str, str]) -> None:
        """Store many in one statement. A key that is taken keeps what it has."""
        mine = {"guild_id": self.guild, "user_id": self.user, "kind": self.kind}
        rows = [mine | {"key": key, "body": body} for key, body in bodies.items()]
        await connection.execute(upsert(connection, records).values(rows).on_conflict_do_nothing())

    async def remove(self, connection: Connection, key: str) -> None:
        await connection.execute(delete(records).where(self._mine(), records.c.key == key))
