"""Starting the bot on a stored database, and comparing its logs with those of the release that stored it."""

import shutil
import sqlite3
from contextlib import closing

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, insert, text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.storage import schema

# Format 1 gave every fight the settings of both its rule sets.
OTHERS_SETTINGS = {
    "weirth": {"draw_penalty"},
    "speed": {"surprise_on", "fend_timing", "shield_stacks", "spell_dc_step"},
}


def _copy_rows(connection, stored):
    connection.execute(text("DROP SCHEMA public CASCADE"))
    connection.execute(text("CREATE SCHEMA public"))
    with closing(sqlite3.connect(f"{stored.resolve().as_uri()}?immutable=1", uri=True)) as source:
        source.row_factory = sqlite3.Row
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(schema.MIGRATIONS))
        command.upgrade(config, source.execute("SELECT version_num FROM alembic_version").fetchone()[0])
        tables = MetaData()
        tables.reflect(connection, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            if rows := [dict(row) for row in source.execute(f"SELECT * FROM {table.name}")]:
                connection.execute(insert(table), rows)
        for name, last in source.execute("SELECT name, seq FROM sqlite_sequence"):
            connection.execute(text(f"SELECT setval('{name}_id_seq', {last})"))


async def copy_to_postgres(stored, url):
    """In place of all that the database holds, and in the stored format."""
    engine = create_async_engine(url)
    async with engine.begin() as connection:
        await connection.run_sync(_copy_rows, stored)
    await engine.dispose()


async def restore(table, stored):
    await table.bot.close()
    if table.url.startswith("sqlite"):
        shutil.copy(stored, table.database)
    else:
        await copy_to_postgres(stored, table.url)
    await table.restart()


REWORDED = {"away", "caller", "condition", "rest"}  # Their sentences are made when the log is, and have changed.


def _within(new, old):
    """As much of `new` as `old` has fields for, since a later release may add some."""
    if isinstance(old, dict):
        return {name: _within(new[name], value) for name, value in old.items() if name in new}
    if isinstance(old, list) and len(new) == len(old):
        return list(map(_within, new, old))
    return new


def _without(record, *names):
    return {name: value for name, value in record.items() if name not in names}


def assert_kept(new, old):
    """All that is documented of the old log is in the new one."""
    notes = [event["text"] for event in new["events"] if event["type"] == "note"]
    events = [event for event in new["events"] if event["type"] != "note"]
    assert len(events) == len(old["events"])
    wanted, unknown = [], {figure["name"] for figure in new["figures"] if "hp" not in figure}
    for now, was in zip(events, old["events"], strict=True):
        slots = []
        for slot, old_slot in zip(now.get("slots", ()), was.get("slots", ()), strict=True):
            # What a slot no longer shows to a player, a note after the schedule does.
            moved = [name for name in ("note", "spell") if name in old_slot and name not in slot]
            assert all(any(slot["name"] in note and old_slot[name] in note for note in notes) for name in moved)
            slots.append(_without(old_slot, "secret", *moved))
        if was["type"] == "save" and was["name"] in unknown:
            was = _without(was, "against")
        was = _without(was, "text") if was["type"] in REWORDED else was
        wanted.append(was | {"slots": slots} if slots else _without(was, "fixed") if "roller" in was else was)
    old = old | {"events": wanted, "settings": _without(old["settings"], *OTHERS_SETTINGS.get(old["rules"], ()))}
    # A monster that was given no XP is worth what its hit dice are.
    old["figures"] = [each if each.get("xp") is not None else _without(each, "xp") for each in old["figures"]]
    assert _within(new | {"events": events}, old) == old
