"""A saved character's sheet ends with the HP that its figure has."""

import pytest

JOINED = """
ann: /character save name:Able hp:20
gm: /init start
ann: /init join name:Able
"""


async def sheet(table):
    return (await table.do("ann: /character list")).text.split(", ")[1]


@pytest.fixture
async def two_fights(any_table):
    other = any_table.guild.create_text_channel("tower")
    await any_table.do(JOINED + "gm: /gm hp who:Able change:-15")
    await any_table.do("gm: /init start", other)
    return any_table, other


@pytest.mark.parametrize(
    ("steps", "health"),
    [
        ("ann: /init edit hp:51 \n ann: /init edit hp:15", "15/20 HP"),
        ("gm: /gm hp who:Able change:=30 \n gm: /gm hp who:Able change:-12", "18/20 HP"),
        ("gm: /gm hp who:Able change:=30", "20/20 HP"),
        ("gm: /gm hp who:Able change:-2 \n ann: /character edit name:Able hp:25", "18/25 HP"),
        ("gm: /gm hp who:Able change:-6 \n gm: /gm remove who:Able", "14/20 HP"),
        ("gm: /gm hp who:Able change:-6 \n gm: /gm remove who:Able" + "\n gm: /gm undo" * 2, "20/20 HP"),
        ("gm: /gm hp who:Able change:-6 \n ann: /init leave \n gm: /gm undo", "20/20 HP"),
        ("gm: /gm remove who:Able \n ann: /init join name:Able \n gm: /gm undo \n ann: /init edit hp:7", "7/20 HP"),
        ("gm: /gm assign who:Able player:bob \n bob: /init edit hp:3 name:Cain", "3/20 HP"),
    ],
)
async def test_the_sheet_follows_the_figure(table, steps, health):
    await table.do(JOINED + steps)
    assert await sheet(table) == health
    await table.end()
    assert await sheet(table) == health


async def test_saving_after_joining_links_the_figure(table):
    await table.do("gm: /init start \n ann: /init join name:Able hp:20 \n gm: /gm hp who:Able change:-9")
    assert "with that figure's stats and wounds" in await table.do("ann: /character save name:able hp:20")
    await table.do("gm: /gm undo \n gm: /gm hp who:Able change:-4")
    await table.end()
    assert await sheet(table) == "16/20 HP"


async def test_show_list_and_rest_know_that_it_is_fighting(table):
    await table.do(JOINED + "gm: /gm hp who:Able change:-9 \n ann: /character save name:Hound hp:4")
    where = f"in a fight in <#{table.channel.id}>"
    for line in ("show name:Able", "list", "rest"):
        reply = await table.do(f"ann: /character {line}")
        assert where in reply and "11/20 HP" in reply
    assert "cannot rest" in await table.refused("ann: /character rest name:Able")


async def test_a_copy_in_a_second_fight_leaves_the_sheet_alone(two_fights):
    table, other = two_fights
    asked = await table.do("ann: /init join name:Able", other)
    assert f"<#{table.channel.id}>, with 5/20 HP" in asked and (await table.log(channel=other))["figures"] == []
    assert "This is a copy" in await table.press("ann", asked, "Play a copy")
    await table.do("gm: /gm hp who:Able change:=20", other)
    await table.end()
    await table.end(other)
    assert await sheet(table) == "5/20 HP"


async def test_moving_takes_it_out_of_the_first_fight_with_its_wounds(two_fights):
    table, other = two_fights
    await table.press("ann", await table.do("ann: /init join name:Able", other), "Move it here")
    assert (await table.log())["figures"] == []
    await table.do("gm: /gm undo")
    assert (await table.log())["figures"] == []
    await table.do("gm: /gm hp who:Able change:-1", other)
    await table.end(other)
    await table.end()
    assert await sheet(table) == "4/20 HP"


async def test_a_second_join_with_options_keeps_them(two_fights):
    table, other = two_fights
    asked = await table.do("ann: /init join name:Able hp:12", other)
    assert "elsewhere:move" in asked and asked.buttons == []
    await table.do("ann: /init join name:Able hp:12 elsewhere:move", other)
    assert await sheet(table) == "12/20 HP"


async def test_part_of_a_saved_name_is_not_a_new_figure(table):
    await table.do("ann: /character save name:Sir Able hp:20 \n gm: /init start")
    for name in ("Sir", "Able", "Sir Abel"):
        assert "Did you mean Sir Able?" in await table.refused(f"ann: /init join name:{name}")
    await table.do("ann: /init join name:Sir level:1")
