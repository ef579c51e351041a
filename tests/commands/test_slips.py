"""Where saved characters, undo, the caller and Declare meet."""

from datetime import timedelta

import discord
import pytest

SAVED = """
ann: /character save name:Able hp:20
gm: /init start auto_roll:false
ann: /init join name:Able
"""
BEGUN = f"""{SAVED}
gm: /gm add name:Brute hd:2 hp:9
gm: /init begin surprised:none
"""


async def end(table, user):
    await table.press(user, await table.do(f"{user}: /init end"), "End the fight")


@pytest.mark.parametrize("fights", [1, 2])
async def test_a_stranger_plays_copies_however_many_fights_they_run(table, fights):
    await table.do(SAVED)
    await table.end()
    for _ in range(fights):
        assert "Playing as copies" in await table.do("zed: /init start party:true")
        await table.do("zed: /gm hp who:Able change:-5")
        await end(table, "zed")
    assert "20/20 HP" in await table.do("ann: /character list")


async def test_a_figure_handed_to_a_player_is_not_their_saved_character(table):
    await table.do(SAVED)
    await table.end()
    await table.do("zed: /init start \n zed: /gm add name:Able hp:9 side:party \n zed: /gm assign who:Able player:ann")
    await end(table, "zed")
    await table.do("zed: /init start party:true \n zed: /gm effect who:Able effect:dies")
    await end(table, "zed")
    assert "20/20 HP" in await table.do("ann: /character list")


async def test_an_owner_agrees_by_joining(table):
    await table.do(SAVED)
    await table.end()
    await table.do("zed: /init start party:true \n zed: /gm hp who:Able change:-5")
    assert "now your saved character" in await table.do("ann: /init join name:Able")
    await end(table, "zed")
    assert "15/20 HP" in await table.do("ann: /character list")


async def test_moving_to_another_fight_keeps_the_rounds_that_a_condition_has_left(table):
    other = await table.new_thread()
    await table.do(BEGUN + "gm: /gm condition who:Able name:stunned rounds:3 \n gm: /init roll")
    await table.do("gm: /init start \n ann: /init join name:Able elsewhere:move", other)
    assert "until the end of round 2" in await table.do("ann: /init status", other)


async def test_saving_the_dead_does_not_raise_them(table):
    await table.do("gm: /init start \n ann: /init join name:Bree hp:9 \n gm: /gm effect who:Bree effect:dies")
    await table.end()
    await table.do("ann: /character save name:Bree \n gm: /init start")
    assert "is dead" in await table.refused("ann: /init join name:Bree")


async def test_the_fallen_do_not_join_below_the_hp_at_which_these_rules_kill(table):
    await table.do(SAVED + "gm: /gm hp who:Able change:-48")
    await table.end()
    await table.do("gm: /init start rules:bx \n ann: /init join name:Able")
    assert {"hp": 0, "dead": False}.items() <= (await table.figure("Able")).items()


async def test_an_undo_keeps_all_that_players_have_done_since(table):
    await table.do(f"""{BEGUN}
        bob: /init join name:Bree hp:9
        gm: /gm hp who:Brute change:-5
        cat: /init join name:Cuth hp:12
        cat: /init edit name:Cuthbert dex:15
        cat: /init declare action:attack target:Brute
        bob: /init leave
        ann: /init away
        gm: /gm undo
    """)
    figures = {each["name"]: (each["hp"], each["dex"]) for each in (await table.log())["figures"]}
    assert figures == {"Able": (20, 10), "Brute": (9, 10), "Cuthbert": (12, 15)}
    assert "Cuthbert" in (await table.events("order"))[0]["text"]
    assert "You are away" in await table.do("ann: /init status")


async def test_an_undone_correction_of_a_power_does_not_stay_in_the_order(table):
    await table.do(f"""{BEGUN}
        gm: /init edit who:Able special:`power Zap: 2`
        gm: /init edit who:Able special:`power Zap: 8`
        ann: /init declare action:use item:Zap target:Brute
        gm: /gm undo
        gm: /init roll
    """)
    assert (await table.figure("Brute"))["hp"] == 7


async def test_the_gm_is_pinged_when_a_ruling_goes(table):
    await table.do(BEGUN + "ann: /init declare action:other note:I tip it \n gm: /gm rule who:Able effect:none")
    mark = table.mark()
    await table.do("ann: /init declare action:other note:I throw it")
    assert table.pings("gm", mark) == 1 and "ruling on it is gone" in table.last_post()


@pytest.mark.parametrize("klass", ["fighter", "cleric", "thief"])
async def test_the_caller_learns_nothing_of_a_henchmans_class(table, klass):
    await table.do(BEGUN + f"gm: /gm add name:Nob hd:2 side:party class:{klass} \n gm: /init caller player:ann")
    panel = await table.pick("ann", await table.press("ann", table.tracker(), "Declare"), "Nob")
    assert not {"Turn", "Backstab", "Cast"} & set(panel.buttons)
    for action in ("turn", "backstab target:Brute"):
        assert "Only the GM" in await table.refused(f"ann: /init declare who:Nob action:{action}")


async def test_a_latecomer_is_told_of_the_callers_order(table):
    await table.do(BEGUN + "bob: /init join name:Bree \n gm: /init caller player:ann")
    await table.do("ann: /init declare who:Bree action:hold")
    assert "The caller has given the order for Bree" in await table.do("bob: /init status")
    assert "replaces the caller's order" in await table.do("bob: /init declare action:move")


async def test_a_figure_and_a_hidden_group_of_one_name_are_both_on_offer(table):
    await table.do(BEGUN + "gm: /gm add name:Brute count:2 hidden:true")
    panel = await table.pick("gm", await table.press("gm", table.tracker(), "Declare"), "Brute (all 3)")
    await table.press("gm", panel, "Hold")
    assert len(await table.events("order")) == 3


async def test_declare_asks_before_fleeing_and_which_way_to_move(table):
    await table.do(BEGUN + "gm: /gm field distance:60")
    asked = await table.press("ann", await table.press("ann", table.tracker(), "Declare"), "Flee")
    assert await table.events("order") == []
    assert "Able flees" in await table.press("ann", asked, "Yes, flee")
    ways = await table.press("ann", await table.press("ann", table.tracker(), "Declare"), "Move")
    assert "Able moves (back)" in await table.pick("ann", ways, "Back")


@pytest.mark.parametrize("seconds", [-2.5, 1, 2.5])
async def test_an_order_is_taken_whatever_the_hosts_clock_says(table, monkeypatch, seconds):
    await table.do(BEGUN)
    true_now = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: true_now() + timedelta(seconds=seconds))
    assert "Round 2" in await table.do("gm: /init roll \n ann: /init declare action:hold")


@pytest.mark.parametrize(("word", "found"), [("paralysis", "paralysed"), ("sleep", "asleep"), ("potion", "heal 2d4+2")])
async def test_rules_finds_a_word_that_is_no_topic(table, word, found):
    assert found in await table.do(f"ann: /rules topic:{word}")
