"""Several statements in one trip to aiosqlite's thread, since a trip costs more than most statements."""

import sqlite3
from collections.abc import Mapping
from typing import Any

import aiosqlite
from sqlalchemy import Connection, event
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine
from sqlalchemy.pool import ConnectionPoolEntry

Waiting = list[tuple[str, Mapping[str, Any]]]


class _Values(dict[str, Any]):
    """A statement's values, with the statements that are to run before it."""

    def __init__(self, values: Mapping[str, Any], first: Waiting) -> None:
        super().__init__(values)
        self.first = first


class BatchingConnection(sqlite3.Connection):
    """The `factory` for sqlite3. It is used only on aiosqlite's thread."""

    def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
        if isinstance(values, _Values):
            for statement in values.first:
                super().execute(*statement)
        return super().execute(sql, values)


class Batch:
    """The event loop's side of a connection. SQLite runs the same statements in the same order as without it."""

    def __init__(self, driver: aiosqlite.Connection) -> None:
        self.driver = driver
        self._waiting: Waiting = []

    def later(self, sql: str, values: Mapping[str, Any] | None = None) -> None:
        """Run a statement at the start of the next trip, which raises any error of it."""
        self._waiting.append((sql, values or {}))

    async def run(self, sql: str, values: Mapping[str, Any] | None = None) -> list[Any]:
        first, self._waiting = self._waiting, []
        return list(await self.driver.execute_fetchall(sql, _Values(values or {}, first)))

    async def flush(self) -> None:
        if self._waiting:
            await self.run(*self._waiting.pop())

    def discard(self) -> list[str]:
        """Forget the statements that have not been sent, and give them."""
        waiting, self._waiting = self._waiting, []
        return [sql for sql, _ in waiting]


def batch_of(connection: AsyncConnection | Connection) -> Batch | None:
    return None if connection.invalidated else connection.info.get("batch")


def add_batches(engine: AsyncEngine) -> None:
    """Give each connection a `Batch`, and keep that in step with what SQLAlchemy itself sends."""

    @event.listens_for(engine.sync_engine, "connect")
    def connect(connection: Any, entry: ConnectionPoolEntry) -> None:
        entry.info["batch"] = Batch(connection.driver_connection)

    @event.listens_for(engine.sync_engine, "before_cursor_execute")
    @event.listens_for(engine.sync_engine, "commit")
    def flush(connection: Connection, *_: Any) -> None:
        if batch := batch_of(connection):
            connection.connection.run_async(lambda _: batch.flush())

    @event.listens_for(engine.sync_engine, "rollback")
    def discard(connection: Connection) -> None:
        if batch := batch_of(connection):
            batch.discard()
