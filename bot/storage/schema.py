"""These functions bring a database up to this release."""

import asyncio
import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.storage.claim import DatabaseClaim, claim
from bot.storage.database import Database, StorageError, cause_of, sqlite_engine, sqlite_path
from bot.storage.files import copy_sqlite, make_private
from bot.storage.postgres import postgres_engine

MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x46534D


class NewerFormat(StorageError):
    """The database is from a later release."""


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def latest() -> str:
    return str(ScriptDirectory.from_config(_config()).get_current_head())


def _revision(connection: Connection) -> str | None:
    found = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}
    if found is not None and found not in known:
        raise NewerFormat(
            f"The database is in format {found}, from a newer First Swing; this one reads up to {latest()}. "
            "It was not touched. Upgrade First Swing, or restore a backup."
        )
    return found


def _upgrade(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
    if connection.dialect.name == "sqlite" and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise StorageError("The migration would have left rows without their fight, so it was taken back.")


def _engine(db: Database, begin: str | None = None) -> AsyncEngine:
    # Foreign keys stay off: with them on, rebuilding a table deletes the rows that point at it.
    return sqlite_engine(db.url, begin=begin) if sqlite_path(db.url) else postgres_engine(db.url)


def cannot_open(db: Database, error: Exception) -> StorageError:
    return StorageError(f"The database at {db.name} cannot be used: {cause_of(error)}")


def _inspecting_engine(db: Database) -> AsyncEngine:
    path = sqlite_path(db.url)
    if path is None or not Path(f"{path.resolve()}-wal").exists():
        return _engine(db)
    # Closing a connection that may write would move a killed process's log into the file.
    return sqlite_engine(db.url.set(database=path.resolve().as_uri(), query={"mode": "ro", "uri": "true"}))


async def revision(db: Database) -> str | None:
    """Give the database's format without changing it, or None for a new database."""
    if (path := sqlite_path(db.url)) and not path.exists():
        return None
    engine = _inspecting_engine(db)
    try:
        async with engine.connect() as connection:
            return await connection.run_sync(_revision)
    except (DBAPIError, OSError) as error:
        raise cannot_open(db, error) from error
    finally:
        await engine.dispose()


async def prepare(db: Database) -> DatabaseClaim:
    """Claim the database, and create or migrate it."""
    engine = _engine(db, "BEGIN IMMEDIATE")
    try:
        held = await claim(db)
        if path := sqlite_path(db.url):
            make_private(path)
        found = await revision(db)
        if found == latest():
            return held
        if found and path:
            await asyncio.to_thread(copy_sqlite, path, path.with_name(f"{path.name}.format-{found}.bak"))
        async with engine.begin() as connection:
            await connection.run_sync(_upgrade)
        return held
    except (DBAPIError, OSError, sqlite3.Error) as error:
        raise cannot_open(db, error) from error
    finally:
        await engine.dispose()
