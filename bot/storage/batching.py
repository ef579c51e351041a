"""Several statements go in one trip to aiosqlite's thread, since a trip costs more than most statements.

Without this, throughput fell from 0.42 to 0.11 of that of the floor, the bare bot in docs/performance.md.
"""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import aiosqlite
from sqlalchemy import Connection, event
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine
from sqlalchemy.pool import ConnectionPoolEntry

MARK, KEEP, TAKE_BACK = "SAVEPOINT change", "RELEASE change", "ROLLBACK TO change"

Waiting = list[tuple[str, Mapping[str, Any]]]


@dataclass
class Ending:
    """These are the last statements of a change in a savepoint. They go on another's trip, and fail alone."""

    statements: Waiting
    error: Exception | None = None
    kept: bool = False


class _Values(dict[str, Any]):
    """These are a statement's values, with what is to run before it."""

    def __init__(self, values: Mapping[str, Any], endings: list[Ending], first: Waiting) -> None:
        super().__init__(values)
        self.endings, self.first = endings, first


class BatchingConnection(sqlite3.Connection):
    """This is the `factory` for sqlite3. It is used only on aiosqlite's thread."""

    def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
        if isinstance(values, _Values):
            for ending in values.endings:
                self._end(ending)
            for statement in values.first:
                super().execute(*statement)
        return super().execute(sql, values)

    def _end(self, ending: Ending) -> None:
        try:
            for statement in ending.statements:
                super().execute(*statement)
        except Exception as error:
            ending.error = error
            if not self.in_transaction:
                raise sqlite3.OperationalError(str(error)) from error
            super().execute(TAKE_BACK)
        super().execute(KEEP)
        ending.kept = ending.error is None


class Batch:
    """This is the event loop's side of a connection.

    SQLite runs the same statements in the same order as without it.
    """

    def __init__(self, driver: aiosqlite.Connection) -> None:
        self.driver = driver
        self._endings: list[Ending] = []
        self._waiting: Waiting = []

    def later(self, sql: str, values: Mapping[str, Any] | None = None) -> None:
        """Run a statement at the start of the next trip, which raises any error of it."""
        self._waiting.append((sql, values or {}))

    def end(self) -> Ending:
        """Close the savepoint at the start of the next trip."""
        self._endings.append(Ending(self._waiting))
        self._waiting = []
        return self._endings[-1]

    async def run(self, sql: str, values: Mapping[str, Any] | None = None) -> list[Any]:
        trip = _Values(values or {}, self._endings, self._waiting)
        self._endings, self._waiting = [], []
        return list(await self.driver.execute_fetchall(sql, trip))

    async def flush(self) -> None:
        if self._waiting:
            await self.run(*self._waiting.pop())

    def discard(self) -> list[str]:
        """Forget the present change's statements that have not been sent, and give them."""
        waiting, self._waiting = self._waiting, []
        return [sql for sql, _ in waiting]

    async def rollback(self) -> None:
        self._endings, self._waiting = [], []
        await self.driver.rollback()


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
