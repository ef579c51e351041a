"""These functions keep SQLite's files private, check them and copy them."""

import glob
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage.database import StorageError


def make_private(path: Path) -> None:
    """Let only the owner read the files, which hold unpublished seeds. SQLite gives later files the same mode."""
    real = path.resolve()
    if not real.exists():
        real.touch(mode=0o600)
    copies = path.parent.glob(f"{glob.escape(path.name)}.format-*.bak")
    for file in [*(Path(f"{real}{ending}") for ending in ("", "-wal", "-shm", "-journal", ".lock")), *copies]:
        if file.exists() and (mode := file.stat().st_mode) & 0o077:
            file.chmod(mode & 0o700)


def _require_sound(database: sqlite3.Connection, path: Path) -> None:
    try:
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
            verdict = "it has none of First Swing's tables"
    except sqlite3.OperationalError as error:
        raise StorageError(f"{path} could not be checked: {error}") from None
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise StorageError(f"{path} is damaged: {verdict.splitlines()[-1]}. Restore an earlier backup.")


def require_sound(path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        _require_sound(database, path)


def copy_sqlite(source: Path, target: Path) -> None:
    """Make a consistent copy, even of a file that is being written. It appears whole and sound, or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copy:
            live.backup(copy)
            _require_sound(copy, source)  # Pages are copied unread, so their damage comes too.
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
