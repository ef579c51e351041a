import asyncio
import json
import zlib
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from bot.service.core import pacing
from bot.service.core.context import Caller
from bot.service.upkeep import privacy
from bot.storage import erasure
from bot.storage.tables import metadata

DAY = 24 * 60
FIGHT = """
ann: /character save name:Able hp:20
ann: /bestiary save name:Imp
gm: /init start
ann: /init join name:Able
bob: /init join name:Blake hp:9
gm: /gm add name:Orc hp:7919
gm: /init begin surprised:none
ann: /init declare action:move note:to the lever
bob: /init declare action:move note:to the stairs
ann: /roll dice:1d6
ann: /init away
"""


async def everything_stored(table):
    async with table.bot.context.db.reading() as connection:
        rows = [row for each in metadata.sorted_tables for row in await connection.execute(select(each))]
    return " ".join(
        zlib.decompress(cell).decode() if isinstance(cell, bytes) else str(cell) for row in rows for cell in row
    )


async def test_show_and_export_give_ones_own_data_and_nobody_elses(table):
    await table.do(FIGHT)
    shown = await table.do("ann: /privacy")
    assert "1 saved character" in shown and "in 1 fight" in shown
    (file,) = (await table.do("ann: /privacy action:export")).message.attachments
    text = (await file.read()).decode()
    assert {each["name"] for each in json.loads(text)["saved"]} == {"Able", "Imp"}
    assert "lever" in text and "stairs" not in text and "7919" not in text


async def test_deleting_leaves_no_trace_of_the_id_and_the_fight_goes_on(any_table):
    table, ann = any_table, str(any_table.user("ann").id)
    await table.do(FIGHT)
    question = await table.do("ann: /privacy action:delete")
    assert ann in await everything_stored(table)
    await table.press("ann", question, "Delete my data")
    stored = await everything_stored(table)
    assert ann not in stored and "Imp" not in stored and str(table.user("bob").id) in stored
    await table.do("gm: /init declare who:Orc action:hold")
    await table.do("gm: /init declare who:Orc action:hold \n bob: /init declare action:hold")
    assert len(await table.events("schedule")) == 2
    await table.do("gm: /gm undo")
    assert ann not in await everything_stored(table)


@pytest.fixture
def steps(monkeypatch):
    """Makes a deletion take a row at a time, and wait after each until the test takes from this queue and is done."""
    queue = asyncio.Queue()

    async def pause(_):
        queue.put_nowait(None)
        await queue.join()

    monkeypatch.setattr(erasure, "REWRITTEN_AT_ONCE", 1)
    monkeypatch.setattr(privacy, "Pace", type("Stepped", (pacing.Pace,), {"pause": pause}))
    return queue


def deleting(table, name):
    """As a task of the test's own, since the simulator would wait for the end of a press."""
    now = int(table.posts()[-1].created_at.timestamp())
    caller = Caller(table.user(name).id, table.guild.id, table.channel.id, now)
    return asyncio.create_task(privacy.delete(table.bot.context, caller))


async def finish(steps, *tasks):
    while not all(task.done() for task in tasks):
        if not steps.empty():
            steps.get_nowait()
            steps.task_done()
        await asyncio.sleep(0.001)
    await asyncio.gather(*tasks)


@pytest.mark.parametrize("done", [1, 4, 7])
async def test_play_during_a_deletion_does_not_bring_the_id_back(any_table, steps, done):
    table, ann = any_table, str(any_table.user("ann").id)
    await table.do(FIGHT)
    task = deleting(table, "ann")
    await steps.get()
    for _ in range(done - 1):
        steps.task_done()
        await steps.get()
    await table.do("gm: /init roll \n gm: /gm hp who:Orc change:-1 \n" + "gm: /gm undo \n" * 3)
    assert ann in await everything_stored(table)
    steps.task_done()
    await finish(steps, task)
    assert ann not in await everything_stored(table)
    await table.do("gm: /gm undo")
    assert ann not in await everything_stored(table)


async def test_two_deletions_at_once_leave_neither_id(any_table, steps):
    table = any_table
    await table.do(FIGHT)
    await finish(steps, deleting(table, "ann"), deleting(table, "bob"))
    stored = await everything_stored(table)
    assert [name for name, member in table.members.items() if str(member.id) in stored] == ["gm"]


async def test_a_deletion_that_is_cut_short_finishes_by_itself(any_table, monkeypatch, errors):
    table, ann = any_table, str(any_table.user("ann").id)
    await table.do(FIGHT)
    await table.do("ann: /init start", table.guild.create_text_channel("cellar"))
    unlink = erasure.unlink

    async def crashing(connection, user, encounter, done):
        if done != erasure.Progress():
            raise MemoryError
        return await unlink(connection, user, encounter, done)

    with monkeypatch.context() as patch:
        patch.setattr(erasure, "unlink", crashing)
        await table.press("ann", await table.do("ann: /privacy action:delete"), "Delete my data")
    assert errors.pop().exc_info[0] is MemoryError
    await table.restart()
    await table.do("gm: /gm undo")
    assert ann in await everything_stored(table)
    await table.wait(6)
    assert ann not in await everything_stored(table)


async def test_a_servers_data_goes_in_short_steps_and_no_half_fight_is_left_in_play(any_table, monkeypatch):
    table = any_table
    monkeypatch.setattr(erasure, "DELETED_AT_ONCE", 2)
    await table.do(FIGHT)
    async with table.bot.context.db.writing() as connection:
        await erasure.delete_guild(connection, table.guild.id)
    assert "lever" in await everything_stored(table)
    assert "no fight" in await table.refused("gm: /init status")
    await table.do("gm: /init start")
    await table.dispatch("guild_remove", SimpleNamespace(id=table.guild.id))
    await table.wait(31 * DAY)
    stored = await everything_stored(table)
    assert str(table.guild.id) not in stored and "lever" not in stored


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(any_table):
    table, guild = any_table, SimpleNamespace(id=any_table.guild.id)
    await table.do(FIGHT + "mod: /campaign spell name:Zap casting_time:1")
    await table.dispatch("guild_remove", guild)
    await table.wait(29 * DAY)
    await table.dispatch("guild_join", guild)
    await table.wait(29 * DAY)
    await table.dispatch("guild_remove", guild)
    await table.wait(29.9 * DAY)
    assert "Zap" in await everything_stored(table)
    await table.wait(DAY)
    stored = await everything_stored(table)
    assert not [word for word in (str(guild.id), str(table.user("ann").id), "Zap", "Orc") if word in stored]


async def test_a_removal_while_the_bot_was_down_is_noticed(table):
    await table.do(FIGHT)
    await table.restart()
    await table.wait(31 * DAY)
    assert "Orc" in await everything_stored(table)
    del table.env.backend.guilds[table.guild.id]
    await table.restart()
    await table.wait(31 * DAY)
    assert "Orc" not in await everything_stored(table)


async def test_the_gm_is_called_when_the_last_who_was_awaited_deletes_their_data(table):
    await table.do("gm: /init start \n ann: /init join name:Able \n gm: /gm add name:Orc")
    await table.do("gm: /init begin surprised:none \n gm: /init declare who:Orc action:hold")
    asked, mark = await table.do("ann: /privacy action:delete"), table.mark()
    await table.press("ann", asked, asked.buttons[0])
    assert table.pings("gm", mark) == 1 and "Round 1 is now waiting for the GM" in table.last_post()
    assert str(table.user("ann").id) not in await everything_stored(table)
