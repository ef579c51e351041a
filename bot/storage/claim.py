"""Making sure that no two processes serve the same servers."""

from filelock import FileLock, Timeout
from sqlalchemy import NullPool, func, select, text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.storage.database import Database, StorageError, sqlite_path

# Advisory locks are pairs of numbers. The first is this plus the shard count, and the second is the shard.
_SHARD_LOCKS = 0x46530000
_OTHER_COUNTS = text(
    "SELECT classid::bigint - :base FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2"
    " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    " AND classid::bigint > :base AND classid::bigint < :base + 65536 AND classid::bigint <> :mine"
)


async def claim(db: Database) -> None:
    """Hold the file, or this process's shards, until the database is closed or the process dies."""
    if path := sqlite_path(db.url):
        lock = FileLock(f"{path.resolve()}.lock", blocking=False, thread_local=False)
        try:
            db.held.enter_context(lock)
        except Timeout:
            raise StorageError(f"Another First Swing is using {path}. Stop it first, or use another file.") from None
        return
    engine = create_async_engine(db.url, poolclass=NullPool, isolation_level="AUTOCOMMIT")
    db.held.push_async_callback(engine.dispose)
    connection = await db.held.enter_async_context(engine.connect())
    mine = _SHARD_LOCKS + db.shards.count
    for shard in db.shards.ids:
        if not await connection.scalar(select(func.pg_try_advisory_lock(mine, shard))):
            raise StorageError(f"Another First Swing is serving shard {shard}. Stop it first, or set other shard_ids.")
    if other := await connection.scalar(_OTHER_COUNTS, {"base": _SHARD_LOCKS, "mine": mine}):
        raise StorageError(f"Another First Swing uses this database with shard_count {other}. All must use the same.")
