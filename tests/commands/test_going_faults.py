"""Keeping going and plans, where they meet an undo, a pause, the next fight and a deletion."""

import pytest

FIGHT = """
gm: /init start auto_roll:false
ann: /init join name:Able hp:40 weapon:long sword
bob: /init join name:Mora hp:40 weapon:mace
gm: /gm settings tactics:melee
gm: /gm add name:Ogre hp:60
gm: /init begin surprised:none
"""
KEEP = "ann: /init declare action:attack target:Ogre rounds:5"


@pytest.fixture
async def fight(table, play):
    await table.do(FIGHT)
    return play


async def test_an_undo_leaves_awake_those_whom_a_players_change_woke(fight):
    await fight(f"""
        {KEEP}
        gm: /gm hp who:Ogre change:-1
        ann: /init edit hp:3
        figure name:Able keeps_going:0
        gm: /gm undo
        figure name:Able hp:3 keeps_going:0
    """)


async def test_an_undone_round_has_its_kept_order_back_though_its_player_has_since_stopped(fight):
    await fight(f"""
        {KEEP}
        gm: /init roll
        gm: /init roll
        ann: /init status
        press ann Stop
        gm: /gm undo
        figure name:Able keeps_going:1
        gm: /init roll
        figure name:Able keeps_going:0
    """)


async def test_undoing_a_handing_over_gives_back_the_old_plan_and_none_of_the_new_players(fight, table):
    await fight("""
        ann: /init plan when:I am hurt action:hold
        gm: /gm assign who:Able player:bob
        bob: /init plan who:Able when:I am engaged action:withdraw
        bob: /init declare who:Able action:attack target:Ogre rounds:5
        gm: /gm undo
        figure name:Able keeps_going:0
    """)
    assert (await table.figure("Able", "ann"))["plan"] == ["When I am hurt: hold"]


async def test_a_newcomer_keeps_no_line_or_standing_order_about_a_foe_that_is_undone(fight, table):
    await fight("""
        gm: /gm add name:Orc hp:5
        ann: /init plan when:Orc is hurt action:attack
        ann: /init leave
        ann: /init join name:Able hp:40
        cid: /init join name:Cade hp:9
        cid: /init standing action:attack target:Orc
        gm: /gm undo
        cid: /init status
        gm: /init roll
    """)
    assert (await table.figure("Able", "ann"))["plan"] == []


async def test_resuming_promises_no_rounds_if_a_player_stopped_during_the_pause(fight):
    await fight(f"""
        gm: /gm pause
        gm: /gm settings auto_roll:true
        bob: /init away
        {KEEP}
        gm: /init roll
        ann: /init status
        press ann Stop
        gm: /gm resume
        untold Everyone keeps going
        count 1 schedule
    """)


async def test_a_saved_characters_lines_about_friends_come_to_the_next_fight_and_no_others(fight, table):
    await fight("""
        cid: /character save name:Cade hp:9
        cid: /init join name:Cade
        cid: /init plan when:Mora is down action:bind target:Mora
        cid: /init plan when:Ogre is hurt action:attack
    """)
    await table.end()
    await table.do("gm: /init start party:true")
    assert (await table.figure("Cade", "cid"))["plan"] == ["When Mora is down: bind Mora"]


async def test_a_deleted_players_figure_keeps_going_no_longer_than_it_was_to(fight, table):
    await fight(f"""
        ann: /init plan when:I am hurt action:hold
        {KEEP}
        bob: /init away
        gm: /gm settings auto_roll:true
    """)
    await table.press("ann", await table.do("ann: /privacy action:delete"), "Delete my data")
    await fight("gm: /init roll\nwait 600\ncount 5 schedule")
    assert str(table.user("ann").id) not in await table.log_text()
    assert "plan" not in await table.figure("Able", "ann")
