"""SQLite has one writing connection, and PostgreSQL has a pool with row locks."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, ColumnElement, Table, event, make_url, true
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage.batching import BatchingConnection, add_batches
from bot.storage.postgres import STATEMENT_SECONDS, postgres_engine
from bot.storage.writer import BEGIN, SoleWriter

Connection = AsyncConnection


class StorageError(Exception):
    """The database cannot be used. The message is for whoever hosts the bot."""


class Unavailable(Exception):
    """The database could not be reached or written to, as on a full disk."""


class Duplicate(Exception):
    """A row that must be unique is there already."""


@dataclass(frozen=True)
class Shards:
    """This is the share of Discord's servers that this process serves."""

    count: int = 1
    ids: tuple[int, ...] = (0,)

    def serves(self, guild: int) -> bool:
        return (guild >> 22) % self.count in self.ids

    def own(self, guild: ColumnElement[int]) -> ColumnElement[bool]:
        return true() if len(self.ids) == self.count else (guild // 2**22 % self.count).in_(self.ids)


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """Make an insert that can say what to do on a conflict."""
    return postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def sqlite_engine(url: URL, *pragmas: str, begin: str | None = None, size: int = 1, **options: Any) -> AsyncEngine:
    options = {"pool_size": size, "max_overflow": 0, "pool_timeout": None, "hide_parameters": True} | options
    engine = create_async_engine(url, connect_args={"factory": BatchingConnection}, **options)
    add_batches(engine)

    @event.listens_for(engine.sync_engine, "connect")
    def connect(connection: Any, _: Any) -> None:
        # The driver's own transactions begin only at the first write, which loses updates.
        connection.isolation_level = None
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    if begin:
        event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


def cause_of(error: Exception) -> str:
    return "it did not answer in time" if isinstance(error, TimeoutError) else str(getattr(error, "orig", error))


@asynccontextmanager
async def _translated() -> AsyncIterator[None]:
    try:
        yield
    except (IntegrityError, sqlite3.IntegrityError) as error:
        raise Duplicate from error
    except (ProgrammingError, sqlite3.ProgrammingError):
        raise
    except (DBAPIError, sqlite3.Error, OSError) as error:
        raise Unavailable(cause_of(error)) from error


class Database:
    def __init__(self, url: str, shards: Shards | None = None) -> None:
        self.url = make_url(url)
        self.name = self.url.set(query={}).render_as_string()  # Options can hold passwords too.
        self.shards = shards or Shards()
        self.held = AsyncExitStack()  # Whatever must last until `close`.
        self._sole_writer: SoleWriter | None = None
        if sqlite_path(self.url) is None:
            if find_spec("asyncpg") is None:
                raise StorageError('PostgreSQL needs its extra. In the checkout, run pip install ".[postgres]".')
            self.writer = self.reader = postgres_engine(self.url, statement_seconds=STATEMENT_SECONDS)
        else:
            pragmas = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=FAST")
            # The second place is for a tool that uses the engine itself. `writing` only ever takes one.
            self.writer = sqlite_engine(self.url, *pragmas, begin=BEGIN, size=2)
            self.reader = sqlite_engine(self.url, "query_only=ON", size=2, pool_reset_on_return=None)
            self._sole_writer = SoleWriter(self.writer)

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Connection]:
        """Open one transaction, which is committed on the way out."""
        async with _translated(), (self._sole_writer or self.writer).begin() as connection:
            yield connection

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        async with _translated(), self.reader.connect() as connection:
            yield connection

    async def close(self) -> None:
        if self._sole_writer:
            await self._sole_writer.close()
        await self.reader.dispose()
        await self.writer.dispose()
        await self.held.aclose()
