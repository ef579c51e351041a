"""Upgrading a database, and refusing one from a later release."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.storage import schema
from bot.storage.database import Database, StorageError
from bot.storage.tables import metadata
from tests.hosting.host import sql, upkeep

NEXT = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", "{latest}"

def upgrade():
    with op.batch_alter_table("encounters", recreate="{recreate}") as batch:
        batch.add_column(sa.Column("weather", sa.Text))
    {more}
"""
FIGHT = (
    "INSERT INTO encounters (id, guild_id, channel_id, version, started_at, tracker_stale, name, seed, table_state,"
    " fight) VALUES (1, 2, 3, 0, 0, false, 'Crypt', '', '', '')"
)


async def prepare(url):
    db = Database(url)
    try:
        await schema.prepare(db)
    finally:
        await db.close()


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Call it to add a migration. On SQLite that rebuilds the table at which the others point."""

    def add(url, more=""):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        recreate = "always" if url.startswith("sqlite") else "auto"
        (folder / "versions" / "next.py").write_text(NEXT.format(latest=schema.latest(), recreate=recreate, more=more))
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return add


@pytest.fixture
async def old_url(database_url):
    await prepare(database_url)
    await sql(database_url, FIGHT)
    await sql(database_url, "INSERT INTO people VALUES (7, 1)")
    return database_url


async def test_the_migrations_make_the_tables_that_the_code_uses(database_url):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"compare_type": True, "compare_server_default": True})
        return compare_metadata(context, metadata)

    db = Database(database_url)
    await schema.prepare(db)
    async with db.reading() as connection:
        found = await connection.run_sync(differences)
    await db.close()
    assert found == []
    if database_url.startswith("sqlite"):
        # Alembic does not compare this.
        counted = await sql(database_url, "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'")
        assert {name for (name,) in counted} == {
            table.name for table in metadata.sorted_tables if table.dialect_options["sqlite"]["autoincrement"]
        }


async def test_a_migration_keeps_every_row_and_backs_up_a_file_first(old_url, next_release, tmp_path):
    old = schema.latest()
    await prepare(old_url)
    assert not list(tmp_path.glob("*.bak"))
    next_release(old_url)
    await prepare(old_url)
    assert await sql(old_url, "SELECT name, weather, user_id FROM encounters, people") == [("Crypt", None, 7)]
    if old_url.startswith("sqlite"):
        backup = f"{old_url}.format-{old}.bak"
        assert await sql(backup, "SELECT name, version_num FROM encounters, alembic_version") == [("Crypt", old)]


async def test_a_migration_that_fails_changes_nothing(old_url, next_release):
    old, before = schema.latest(), await sql(old_url, "SELECT * FROM encounters, people")
    next_release(old_url, "op.execute('SELECT * FROM nowhere')")
    with pytest.raises(StorageError, match="nowhere"):
        await prepare(old_url)
    assert await sql(old_url, "SELECT * FROM encounters, people") == before
    assert await sql(old_url, "SELECT version_num FROM alembic_version") == [(old,)]


async def test_a_newer_database_is_refused(host, folder, monkeypatch, old_url):
    await sql(old_url, "UPDATE alembic_version SET version_num = '9999'")
    before = {path: path.read_bytes() for path in folder.glob("*.db")}
    status, output = await host.fails(old_url)
    assert (status, "format 9999, from a newer First Swing" in output) == (78, True)
    monkeypatch.setenv("FIRSTSWING_DATABASE__URL", old_url)
    assert (await upkeep("check")).exit_code == 78
    assert {path: path.read_bytes() for path in before} == before
    assert await sql(old_url, "SELECT version_num FROM alembic_version") == [("9999",)]


async def test_a_newer_file_is_untouched_even_if_its_bot_was_killed(tmp_path):
    live, left = tmp_path / "live.db", tmp_path / "100% odd #name.db"
    await prepare(f"sqlite+aiosqlite:///{live}")
    with closing(sqlite3.connect(live, isolation_level=None)) as newer:
        newer.execute("PRAGMA journal_mode=WAL")
        newer.execute("UPDATE alembic_version SET version_num = '9999'")
        files = [tmp_path / shutil.copy(f"{live}{end}", f"{left}{end}") for end in ("", "-wal")]
    before = [path.read_bytes() for path in files]
    with pytest.raises(schema.NewerFormat):
        await prepare(f"sqlite+aiosqlite:///{left}")
    assert [path.read_bytes() for path in files] == before
