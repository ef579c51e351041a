"""An aiosqlite connection that goes to its thread less often, since a trip there costs more than most statements."""

import sqlite3
from collections.abc import Callable, Mapping
from typing import Any

import aiosqlite
from sqlalchemy.ext.asyncio import AsyncConnection


class BatchingConnection(aiosqlite.Connection):
    """SQLite runs the same statements in the same order as it would without this, and all of them off the loop."""

    def __init__(self, path: str) -> None:
        # No isolation level: the driver's own transactions begin only at the first write, which loses updates.
        super().__init__(lambda: sqlite3.connect(path, isolation_level=None, check_same_thread=False), 64)
        self._thread.daemon = True  # As SQLAlchemy has it, so that an unclosed connection cannot hang the exit.
        self._waiting: list[tuple[str, Mapping[str, Any]]] = []

    def later(self, sql: str, values: Mapping[str, Any] | None = None) -> None:
        """Run a statement at the start of the next trip, which raises any error of it."""
        self._waiting.append((sql, values or {}))

    async def flush(self) -> None:
        await self._execute(lambda: None)

    def discard(self) -> list[str]:
        """Forget the statements that have not been sent, and give them."""
        waiting, self._waiting = self._waiting, []
        return [sql for sql, _ in waiting]

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """Every trip that aiosqlite makes comes through here."""
        database, waiting, self._waiting = self._conn, self._waiting, []

        def in_thread() -> Any:
            for sql, values in waiting:
                database.execute(sql, values)
            return fn(*args, **kwargs)

        return await super()._execute(in_thread)  # type: ignore[no-untyped-call]

    async def rollback(self) -> None:
        self.discard()
        await super().rollback()


def batching(connection: AsyncConnection) -> BatchingConnection | None:
    driver = connection.sync_connection and connection.sync_connection.connection.driver_connection
    return driver if isinstance(driver, BatchingConnection) else None
