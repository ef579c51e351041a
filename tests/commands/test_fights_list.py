import re

import discord
import pytest

from bot.service.lookup import fights

FIGHT = """
ann: /init join name:Able hp:20
bob: /init join name:Mora hp:20
gm: /gm add name:Troll hp:50
gm: /init begin surprised:none
"""
HOLD = "ann: /init declare action:hold"


async def begun(table, name, options="", channel=None):
    channel = channel or table.guild.create_text_channel(name.lower())
    await table.do(f"gm: /init start name:{name} {options}{FIGHT}", channel)
    return channel


async def listed(table, user="ann"):
    """Give the names of the fights that wait for the user, and of the rest."""
    reply = await table.do(f"{user}: /fights")
    assert reply.private
    return tuple(re.findall(rf"{mark} <#\d+> (.*)", reply.text) for mark in "⏳•")


async def as_bot(table, channel, act):
    await table.env.settle()
    with table.env.time_context():
        made = await act(table.bot.get_channel(channel.id))
    await table.env.settle()
    return made


async def test_those_that_wait_come_first_by_deadline_each_with_a_link_its_round_and_its_deadline(any_table):
    table = any_table
    await table.do(HOLD, await begun(table, "Ordered", "deadline:1h"))
    crypt = await begun(table, "Crypt", "deadline:12h")
    due = int(table.env.now().timestamp()) - 2 + 12 * 3600
    await begun(table, "Bridge", "deadline:24h")
    await begun(table, "Untimed")
    await table.do("gm: /init start name:Later \n ann: /init join name:Able")
    assert await listed(table) == (["Crypt", "Bridge", "Untimed"], ["Ordered", "Later"])
    reply = await table.do("ann: /fights")
    assert f"<#{crypt.id}> Crypt\nRound 1 · due <t:{due}:f>" in reply and "Later\nGathering · no deadline" in reply


async def test_only_open_fights_of_this_server_that_one_plays_in_or_runs_are_listed(table):
    await table.end(await begun(table, "Ended"))
    await table.do("ann: /init leave \n cat: /roll dice:1d6", await begun(table, "Left"))
    other = table.env.create_guild("Other")
    await other.add_member(table.user("ann").user).slash(other.create_text_channel("far"), "init start")
    for user in ("ann", "cat", "mod"):
        assert "You are in no open fight" in await table.do(f"{user}: /fights")
    assert await listed(table, "bob") == await listed(table, "gm") == (["Left"], [])


async def test_a_hidden_figure_makes_the_fight_wait_for_the_gm_and_changes_nothing_for_a_player(table):
    await begun(table, "Crypt", "deadline:24h", table.channel)
    await table.do("gm: /init declare who:Troll action:hold")
    before = (await table.do("ann: /fights")).raw
    assert await listed(table, "gm") == ([], ["Crypt"])
    await table.do("gm: /gm add name:Lurker hidden:true")
    assert await listed(table, "gm") == (["Crypt"], []) and (await table.do("ann: /fights")).raw == before


async def test_a_fight_waits_for_ones_own_rolls_and_not_for_one_who_is_away(table):
    await begun(table, "Crypt", "attacks:players deadline:24h", table.channel)
    await table.do("bob: /init away \n ann: /init declare action:attack target:Troll \n gm: /init roll")
    assert await listed(table) == (["Crypt"], []) and await listed(table, "bob") == ([], ["Crypt"])
    assert "Round 1 · paused · you are away" in await table.do("gm: /gm pause \n bob: /fights")


async def test_a_channel_or_thread_that_one_can_no_longer_see_is_left_out(table):
    channel = await begun(table, "Crypt")
    await begun(table, "Thread", channel=await table.new_thread(channel))
    assert await listed(table) == (["Thread", "Crypt"], [])
    shut_out = {
        discord.Object(table.user("ann").id, type=discord.Member): discord.PermissionOverwrite(view_channel=False)
    }
    await as_bot(table, channel, lambda it: it.edit(overwrites=shut_out))
    assert await listed(table) == ([], []) and await listed(table, "bob") == (["Thread", "Crypt"], [])


async def test_a_private_thread_is_listed_only_for_those_in_it(table):
    await as_bot(table, table.channel, lambda it: it.create_thread(name="secret"))
    thread = table.channel.threads[-1]
    for user in ("gm", "ann", "bob"):
        await as_bot(table, thread, lambda it, user=user: it.add_user(table.user(user)))
    await begun(table, "Secret", channel=thread)
    await as_bot(table, thread, lambda it: it.remove_user(table.user("ann")))
    assert await listed(table) == ([], []) and await listed(table, "bob") == (["Secret"], [])


@pytest.fixture
async def archived(table):
    thread = await begun(table, "Idle", channel=await table.new_thread())
    await table.wait(5)
    await as_bot(table, thread, lambda it: it.edit(archived=True))
    assert table.bot.get_channel(thread.id) is None
    return thread


async def test_an_archived_thread_is_listed_and_a_deleted_one_is_not(table, archived):
    assert await listed(table) == (["Idle"], [])
    table.env.inject_error("GET", f"/channels/{archived.id}", status=404, code=10003)
    reply = await table.do("ann: /fights")
    assert "Idle" not in reply and "may be missing" not in reply


async def test_a_channel_that_cannot_be_checked_is_left_out_with_a_warning_and_asked_about_seldom(table, archived):
    table.env.inject_error("GET", f"/channels/{archived.id}", status=403, code=50001)
    for _ in range(2):
        reply = await table.do("ann: /fights")
        assert "Idle" not in reply and "A fight may be missing" in reply
    await table.wait(10)
    assert await listed(table) == (["Idle"], [])


async def test_a_fights_name_stays_text(table):
    await table.do("gm: /init start name:`**a** @everyone <@1> [b](https://c.de) ⟦gm undo⟧`")
    reply = await table.do("gm: /fights")
    assert "**a** @everyone <@1> [b](https://c.de) [gm undo]" in reply
    assert not [live for live in ("**a**", "@everyone", "<@1>", "](", "://") if live in reply.raw]


async def test_the_longest_list_is_sent_whole_and_says_where_it_stops(table):
    for number in range(fights.MOST_FIGHTS + 1):
        await table.do(f"gm: /init start name:{number:_>100}", table.guild.create_text_channel(f"room-{number}"))
    waiting, _ = await listed(table, "gm")
    assert [int(name.lstrip("_")) for name in waiting] == list(range(fights.MOST_FIGHTS, 0, -1))
    assert "only the newest 100 open fights" in table.told["gm"][-1]
