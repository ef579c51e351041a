"""`firstswing backup` and `firstswing copy-db`."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage.tables import metadata
from tests.hosting.host import GM, PLAYER, results, saying, sql, upkeep

RELEASED = Path(__file__).parents[1] / "formats" / "format-1.db"


async def test_a_backup_of_a_busy_bot_is_restored(host, standin, channel, folder):
    busy = standin.add_channel(channel.guild)

    async def keep_writing():
        for _ in range(40):
            await host.do(busy, GM, "gm hp", who="Ogre", change="-1")

    async with host.start():
        for each in (channel, busy):
            await host.open_fight(each)
        await host.play_round(channel, 1)
        kept = await host.log(channel)
        writing = asyncio.create_task(keep_writing())
        await host.posted(busy, "Crypt")
        result = await upkeep("backup")
        await writing
        await host.do(channel, GM, "gm remove", who="Ogre")
    (copy,) = folder.glob("firstswing.db.*.bak*")
    assert (result.exit_code, copy.name in result.output, copy.stat().st_mode & 0o077) == (0, True, 0)

    # As the manual says.
    for name in ("firstswing.db", "firstswing.db-wal", "firstswing.db-shm"):
        (folder / name).unlink(missing_ok=True)
    shutil.copy(copy, folder / "firstswing.db")
    assert "OK, format" in (await upkeep("check")).output
    async with host.start():
        assert await host.log(channel) == kept
        await host.play_round(channel, 2)
        log = await host.log(busy)
    wounds = sum(event["type"] == "hp" for event in log["events"])
    assert [figure["hp"] for figure in log["figures"] if figure["name"] == "Ogre"] == [500 - wounds]
    assert len(saying(channel, results(1))) == 1


async def test_backup_refuses_what_it_cannot_do(folder, monkeypatch):
    async def refusal(*arguments):
        result = await upkeep("backup", *arguments)
        assert result.exit_code == 1
        return result.output

    assert "There is no database" in await refusal()
    (folder / "firstswing.db").write_text("Not a database at all. " * 100)
    assert "is there already" in await refusal("firstswing.db")
    assert "could not be copied" in await refusal("copy.db")
    assert "absent" in await refusal("absent/copy.db")
    assert [path.name for path in folder.iterdir()] == ["firstswing.db"]
    monkeypatch.setenv("FIRSTSWING_DATABASE__URL", "postgresql://127.0.0.1/unused")
    assert "pg_dump" in await refusal()


def overwrite_pages(path):
    data = path.read_bytes()
    path.write_bytes(data[: 4 * 4096] + b"\xff" * 8192 + data[6 * 4096 :])


def spoil_an_index(path):
    """Every page is well formed, so only a comparison of the index with its table finds this."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript("""
            CREATE INDEX spoilt ON changes (version);
            PRAGMA writable_schema = ON;
            UPDATE sqlite_master SET sql = 'CREATE INDEX spoilt ON changes (at)' WHERE name = 'spoilt';
        """)


@pytest.mark.parametrize("damage", [overwrite_pages, spoil_an_index, lambda path: path.write_bytes(b"")])
async def test_a_damaged_file_is_not_backed_up(folder, damage):
    damage(Path(shutil.copy(RELEASED, "firstswing.db")))
    result = await upkeep("backup")
    assert (result.exit_code, "firstswing.db is damaged" in result.output) == (1, True)
    assert [path.name for path in folder.iterdir()] == ["firstswing.db"]


@pytest.mark.parametrize("damage", [overwrite_pages, spoil_an_index])
async def test_a_damaged_file_is_not_passed_or_moved(folder, postgres_url, damage):
    damage(Path(shutil.copy(RELEASED, "firstswing.db")))
    for result in (await upkeep("check"), await upkeep("copy-db", postgres_url)):
        assert (result.exit_code, "firstswing.db is damaged" in result.output) == (1, True)


async def test_only_the_owner_can_read_the_files_new_or_old(host, channel, folder):
    def modes():
        return {path.name.removeprefix("firstswing.db"): path.stat().st_mode & 0o777 for path in folder.iterdir()}

    before = os.umask(0)
    try:
        async with host.start():
            await host.open_fight(channel)
            assert modes() == dict.fromkeys(["", "-wal", "-shm", ".lock"], 0o600)
        # It was killed, so its log is still there.
        (folder / "firstswing.db.format-0000.bak").touch()
        for path in folder.iterdir():
            path.chmod(0o644)
        async with host.start():
            await host.play_round(channel, 1)
            assert modes() == dict.fromkeys(["", "-wal", "-shm", ".lock", ".format-0000.bak"], 0o600)
    finally:
        os.umask(before)


async def test_a_fight_goes_on_after_copy_db(host, standin, channel, folder, postgres_url):
    async with host.start():
        await host.open_fight(channel, deadline="1h")
        await host.play_round(channel, 1)
        standin.fail("send", status=503, times=1000)
        await host.give_orders(channel)
        await host.do(channel, PLAYER, "init declare", action="hold")
        await host.do(channel, GM, "gm hp", who="Ogre", change="-1")  # For the undo to take back.
        kept = await host.log(channel)
        refused = await upkeep("copy-db", postgres_url)
        assert (refused.exit_code, "Stop it first" in refused.output) == (1, True)
    standin.clear_faults()

    assert (await upkeep("copy-db", postgres_url)).exit_code == 0
    for table in metadata.tables:
        rows = [await sql(url, f"SELECT * FROM {table}") for url in (postgres_url, "sqlite+aiosqlite:///firstswing.db")]
        assert rows[0] and set(rows[0]) == set(rows[1])
    again = await upkeep("copy-db", postgres_url)
    assert (again.exit_code, "Use an empty one" in again.output) == (1, True)

    async with host.start(postgres_url):
        await host.posted(channel, results(2))
        assert await host.log(channel) == kept
        await host.do(channel, GM, "gm undo")
        await host.play_round(channel, 3)
        await host.open_fight(standin.add_channel(channel.guild))
    assert [len(saying(channel, results(number))) for number in (1, 2, 3)] == [1, 1, 1]
