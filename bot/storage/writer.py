"""SQLite has one writing connection. Changes that are waiting at the same time share a commit."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.batching import KEEP, MARK, TAKE_BACK, Batch, Ending, batch_of

BEGIN = "BEGIN IMMEDIATE"
MOST_TOGETHER = 32


class SoleWriter:
    """This lends the connection in the order of asking, which a pool does not.

    A change that is alone commits by itself. If others are waiting, it leaves the transaction open and queues a commit
    behind them, and each of them runs in a savepoint. None of them returns, or raises, before that commit is done.
    """

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._connection: AsyncConnection | None = None
        self._room, self._inside = asyncio.Semaphore(MOST_TOGETHER), 0
        self._turn = asyncio.Lock()
        self._commit: asyncio.Task[None] | None = None  # Of the transaction that has been left open.

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[AsyncConnection]:
        commit = ending = None
        async with self._room:
            self._inside += 1
            try:
                async with self._turn:
                    commit = self._commit
                    try:
                        yield await self._start()
                        ending = await self._finish()
                        commit = self._commit
                    except BaseException:
                        await self._take_back()
                        raise
            except asyncio.CancelledError:
                commit = None
                raise
            finally:
                self._inside -= 1
                # Even a refusal waits, since it may rest on a change that is not yet safe.
                if commit:
                    await asyncio.shield(commit)
        if ending and not ending.kept:
            raise ending.error or sqlite3.OperationalError("a change that shared the transaction could not be saved")

    def _batch(self) -> Batch:
        batch = batch_of(self._connection) if self._connection else None
        if batch is None:
            raise sqlite3.OperationalError("the connection was lost")
        return batch

    async def _start(self) -> AsyncConnection:
        if self._connection and not self._connection.invalidated and self._connection.in_transaction():
            self._batch().later(MARK if self._commit else BEGIN)
            return self._connection
        await self._close_connection()
        self._connection = await self._engine.connect()
        # From here on SQLAlchemy sees one long transaction. The real ones are the driver's, which cost far less.
        await self._connection.begin()
        return self._connection

    async def _finish(self) -> Ending | None:
        batch = self._batch()
        if self._commit:
            return batch.end()
        if self._inside > 1:
            await batch.flush()
            self._commit = asyncio.create_task(self._commit_in_turn())
        else:
            await batch.run("COMMIT")
        return None

    async def _commit_in_turn(self) -> None:
        async with self._turn:
            if self._commit is not asyncio.current_task():
                raise sqlite3.OperationalError("a change that shared the transaction could not be saved")
            self._commit = None
            try:
                await self._batch().run("COMMIT")
            except sqlite3.Error as error:
                await self._take_back()
                # Whatever the cause, it must not pass for a fault of each change, such as a duplicate.
                raise sqlite3.OperationalError(str(error)) from error

    async def _take_back(self) -> None:
        """Undo one change. If SQLite has dropped the whole transaction, as on a full disk, all that share it fail."""
        commit, self._commit = self._commit, None
        if self._connection is None or self._connection.invalidated:
            return
        batch = self._batch()
        unsent = batch.discard()
        try:
            if commit and MARK not in unsent:
                batch.later(TAKE_BACK)
                await batch.run(KEEP)
            self._commit = commit
        except sqlite3.Error:
            pass  # The savepoint has gone with the transaction. The change's own error says why.
        finally:
            if self._commit is None:
                await batch.rollback()

    async def _close_connection(self) -> None:
        connection, self._connection, self._commit = self._connection, None, None
        if connection:
            await connection.close()

    async def close(self) -> None:
        async with self._turn:
            await self._close_connection()
