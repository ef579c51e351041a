import json
import zlib
from types import SimpleNamespace

from sqlalchemy import select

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
