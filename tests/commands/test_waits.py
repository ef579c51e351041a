"""What may roll a round, and commands that were meant for the wait before."""

import pytest

from tests.commands.test_concurrency import deliver, reply_to

FIGHT = """
gm: /init start deadline:24h
gm: /gm share user:co
ann: /init join name:Able hp:20
bob: /init join name:Mora hp:20
gm: /gm add name:Orc count:2 hp:50
gm: /init begin surprised:none
"""
ALL_BUT_ORC_2 = """
ann: /init declare action:hold
bob: /init declare action:hold
gm: /init declare who:Orc 1 action:hold
"""


async def together(table, *commands):
    records = [deliver(table, user, name, **options)[0] for user, name, options in commands]
    await table.env.settle()
    return [reply_to(table, record) for record in records]


async def rolled(table):
    return [each["round"] for each in await table.events("schedule")]


@pytest.mark.parametrize(
    "late",
    [("gm", "init roll", {}), ("co", "gm undo", {}), ("bob", "init declare", {"action": "withdraw"})],
    ids=lambda late: late[1],
)
async def test_a_command_that_crosses_the_last_order_is_refused(table, late):
    await table.do(FIGHT + "gm: /init declare who:Orc action:hold \n bob: /init declare action:hold")
    last, crossed = await together(table, ("ann", "init declare", {"action": "hold"}), late)
    assert "round 1 is rolled" in last and crossed.refused and "now taking orders for round 2" in crossed
    assert await rolled(table) == [1] and await table.events("order", round=2) == []


async def test_two_gms_cannot_skip_a_ruling(table):
    await table.do(FIGHT + "ann: /init declare action:cast spell:Web \n bob: /init declare action:cast spell:Silence")
    await table.do("gm: /init roll")
    replies = await together(table, ("gm", "init next", {}), ("co", "init next", {}))
    assert [each.refused for each in replies] == [False, True] and "⚖️ Mora casts Silence" in table.last_post()


async def test_an_order_just_after_the_deadline_is_refused_and_a_later_one_names_its_round(table):
    await table.do(FIGHT + "ann: /init declare action:hold")
    await table.env.advance_time(24 * 3600 - 4)
    assert "moved on" in await table.refused("bob: /init declare action:withdraw")
    assert "Round 2: Mora withdraws" in await table.do("bob: /init declare action:withdraw")


@pytest.mark.parametrize(
    "correction", ["hp who:Orc 2 change:=0", "condition who:Orc 2 name:asleep", "remove who:Orc 2"]
)
async def test_a_correction_never_rolls_and_offers_to(table, correction):
    reply = await table.do(f"{FIGHT}{ALL_BUT_ORC_2} gm: /gm {correction}")
    await table.do("ann: /init edit dex:12 \n gm: /gm pause \n gm: /gm resume")
    assert await rolled(table) == []
    assert "Round 1 is rolled" in await table.press("gm", reply, "Roll")
    assert await rolled(table) == [1]


@pytest.mark.parametrize("by_button", [True, False])
async def test_a_last_order_at_an_ally_asks_first(table, by_button):
    await table.do(FIGHT + "gm: /init declare who:Orc action:hold \n bob: /init declare action:hold")
    order = "ann: /init declare action:attack target:Mora"
    asked = await table.do(order)
    await table.do("bob: /init declare action:withdraw")
    assert "Mora is an ally" in asked and await rolled(table) == []
    reply = await (table.press("ann", asked, "Confirm") if by_button else table.do(order))
    assert "round 1 is rolled" in reply and await table.events("attack", name="Able", target="Mora")


async def test_a_late_order_restarts_a_deadline_that_lapsed(table):
    await table.do(FIGHT)
    await table.wait(25 * 60)
    await table.do("gm: /init declare who:Orc action:hold")
    await table.wait(48 * 60)
    mark = table.mark()
    await table.do("ann: /init declare action:hold")
    await table.wait(19 * 60)
    assert table.pings("bob", mark) == 1 and await rolled(table) == []
    await table.wait(6 * 60)
    assert await rolled(table) == [1]


@pytest.mark.parametrize(
    ("before", "correction"),
    [
        ("gm: /gm hp who:Able change:=0", "gm effect who:Able effect:heal 5"),
        ("gm: /gm condition who:Able name:asleep", "gm rest"),
        ("gm: /gm remove who:Able", "gm undo"),
        ("gm: /gm settings effects:gm \n ann: /init declare action:turn", "gm settings effects:bot"),
    ],
)
async def test_a_player_is_pinged_when_a_correction_leaves_them_owing_an_order(table, before, correction):
    await table.do(FIGHT + before)
    mark = table.mark()
    await table.do(f"gm: /{correction} \n gm: /gm hp who:Orc 1 change:-1")
    assert (table.pings("ann", mark), table.pings("bob", mark)) == (1, 0)
    assert "Round 1 is now waiting for Able." in table.shown()


async def test_a_player_is_pinged_when_their_done_is_undone(table):
    await table.do(FIGHT + "gm: /gm settings attacks:players \n gm: /init declare who:Orc action:attack target:Able")
    await table.do("ann: /init declare action:attack target:Orc \n gm: /init roll \n ann: /init done")
    mark = table.mark()
    assert "Took back the Done of Able" in await table.do("gm: /gm undo")
    assert table.pings("ann", mark) == 1
