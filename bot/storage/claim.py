"""A claim makes sure that no two processes serve the same servers."""

import asyncio
from contextlib import suppress
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import NullPool, func, select, text

from bot.storage.database import Database, StorageError, sqlite_path
from bot.storage.postgres import postgres_engine

# Advisory locks are pairs of numbers. The first is this plus the shard count, and the second is the shard.
_SHARD_LOCKS = 0x46530000
_OTHER_COUNTS = text(
    "SELECT classid::bigint - :base FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2"
    " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    " AND classid::bigint > :base AND classid::bigint < :base + 65536 AND classid::bigint <> :mine"
)
# Together well under the minute after which the server frees the shards, so that a process that is cut off has
# stopped before another can start.
PING_SECONDS, ANSWER_SECONDS = 5, 20


class DatabaseClaim:
    """`session` is the asyncpg connection that holds the shards. A file's lock has none, and cannot be lost."""

    def __init__(self, session: Any = None) -> None:
        self._session = session
        self._ended = asyncio.Event()
        if session:
            session.add_termination_listener(lambda _: self._ended.set())

    async def lost(self) -> None:
        """Return once another process might be able to claim the same servers."""
        while not self._ended.is_set():
            try:
                await asyncio.wait_for(self._ended.wait(), PING_SECONDS if self._session else None)
            except TimeoutError:
                await self._ping()

    async def _ping(self) -> None:
        try:
            await self._session.execute("SELECT 1", timeout=ANSWER_SECONDS)
        except Exception:
            self._session.terminate()
            self._ended.set()


async def _claim_shards(db: Database) -> DatabaseClaim:
    engine = postgres_engine(db.url, poolclass=NullPool, isolation_level="AUTOCOMMIT")
    db.held.push_async_callback(engine.dispose)
    connection = await engine.connect()

    @db.held.push_async_callback
    async def release() -> None:
        with suppress(Exception):  # The connection may be what was lost.
            await connection.invalidate()

    mine = _SHARD_LOCKS + db.shards.count
    for shard in db.shards.ids:
        if not await connection.scalar(select(func.pg_try_advisory_lock(mine, shard))):
            raise StorageError(f"Another First Swing is serving shard {shard}. Stop it first, or set other shard_ids.")
    if other := await connection.scalar(_OTHER_COUNTS, {"base": _SHARD_LOCKS, "mine": mine}):
        raise StorageError(f"Another First Swing uses this database with shard_count {other}. All must use the same.")
    return DatabaseClaim((await connection.get_raw_connection()).driver_connection)


async def claim(db: Database) -> DatabaseClaim:
    """Hold the file, or this process's shards, until the database is closed or the process dies."""
    if (path := sqlite_path(db.url)) is None:
        return await _claim_shards(db)
    try:
        db.held.enter_context(FileLock(f"{path.resolve()}.lock", mode=0o600, blocking=False, thread_local=False))
    except Timeout:
        raise StorageError(f"Another First Swing is using {path}. Stop it first, or use another file.") from None
    return DatabaseClaim()
