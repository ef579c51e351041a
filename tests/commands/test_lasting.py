"""What a saved character keeps from fight to fight, besides its wounds."""

import pytest

from bot.service.saved.wounds import Character

SAVED = """
ann: /character save name:Mora hp:20 level:4 class:magic-user spells:Magic Missile x2, Web weapon:dagger +1
gm: /init start
ann: /init join name:Mora
gm: /gm add name:Ogre hp:90
"""
CAST = """
gm: /init begin surprised:none
ann: /init declare action:cast spell:Magic Missile target:Ogre
gm: /init roll
"""
AGAIN = "gm: /init start \n ann: /init join name:Mora"


async def test_every_stat_and_a_magic_weapon_come_with_a_character(table):
    await table.do(
        "ann: /character save name:Able hp:9 class:fighter saves:9 attacks:3/2 special:half share "
        "weapon:long sword +1 weapons:silver dagger \n ann: /character edit name:Able level:4 \n gm: /init start"
    )
    joined = await table.do("ann: /init join name:Able")
    assert "silver dagger" in joined and "left behind" not in joined
    wanted = {"weapon": "long sword +1", "damage": "1d8+1", "to_hit": 2, "attacks": "3/2", "special": "half share"}
    assert wanted.items() <= (await table.figure("Able")).items() and (await table.figure("Able"))["saves"] == [9] * 5


@pytest.mark.parametrize(
    "saving",
    [
        "gm: /bestiary save name:Wight {}",
        "gm: /init start \n gm: /gm add name:Wight {} \n gm: /bestiary keep name:Barrow \n gm: /gm undo",
    ],
)
async def test_every_stat_comes_with_a_monster(table, saving):
    await table.do(saving.format("hd:3 saves:9 attacks:2 weapon:silver mace +1 special:`undead; on hit: drain 1`"))
    await table.do("gm: /gm add name:Barrow" if "keep" in saving else "gm: /init start \n gm: /gm add name:Wight")
    wanted = {"weapon": "silver mace +1", "saves": [9] * 5, "attacks": "2", "special": "undead; on hit: drain 1"}
    assert wanted.items() <= (await table.figure("Wight")).items()


async def test_spells_and_conditions_stay_until_a_rest(any_table):
    table = any_table
    await table.do(SAVED + CAST + "gm: /gm condition who:Mora name:cursed to_hit:-2")
    await table.do("gm: /gm condition who:Mora name:dazed rounds:9")
    await table.end()
    assert "cursed; has cast Magic Missile" in await table.do("ann: /character list")
    await table.do(AGAIN)
    assert (await table.figure("Mora"))["conditions"] == ["cursed"]
    assert "Spells left: Magic Missile, Web" in await table.do("ann: /init status")
    await table.do("ann: /init leave \n ann: /character rest hp:1 \n ann: /init join name:Mora")
    assert (await table.figure("Mora"))["conditions"] == ["cursed"]
    assert "Spells left: Magic Missile x2, Web" in await table.do("ann: /init status")


async def test_a_drain_outlasts_a_rest_and_ends_with_an_edit(table):
    await table.do(SAVED + "gm: /gm effect who:Mora effect:drain 1 \n gm: /gm hp who:Mora change:-3")
    for _ in range(2):
        await table.end()
        assert "level 3, 12/15 HP" in await table.do("ann: /character list")
        await table.do(AGAIN)
        assert {"level": 3, "hp": 12, "max_hp": 15}.items() <= (await table.figure("Mora")).items()
    await table.end()
    assert "15/15 HP, all its spells, 1 level drained" in await table.do("ann: /character rest")
    await table.do("ann: /character edit name:Mora dex:12")
    assert "level 3, 15/15 HP" in await table.do("ann: /character list")
    await table.do("ann: /character edit name:Mora level:4")
    assert "level 4, 20/20 HP" in await table.do("ann: /character list")


async def test_an_undo_takes_back_what_was_written_since(table):
    await table.do(SAVED + "gm: /gm effect who:Mora effect:drain 1, asleep \n ann: /init leave")
    assert "asleep; 1 level drained" in await table.do("ann: /character list")
    await table.do("gm: /gm undo")
    listing = await table.do("ann: /character list")
    assert "level 4, 20/20 HP" in listing and "asleep" not in listing


async def test_a_copy_comes_with_what_lasts_and_saves_nothing(table):
    other = table.guild.create_text_channel("tower")
    await table.do(SAVED + CAST)
    await table.do("gm: /init start \n ann: /init join name:Mora elsewhere:copy", other)
    assert "Spells left: Magic Missile, Web" in await table.do("ann: /init status", other)
    await table.do("gm: /gm effect who:Mora effect:dies", other)
    await table.end()
    await table.end(other)
    assert "dead" not in await table.do("ann: /character list")


async def test_the_dead_stay_dead_until_they_are_rested_by_name(table):
    await table.do(SAVED + "gm: /gm effect who:Mora effect:dies")
    await table.end()
    assert "level 4, dead" in await table.do("ann: /character list")
    await table.do("gm: /init start")
    for line in ("init join name:Mora", "character rest"):
        assert "Mora is dead" in await table.refused(f"ann: /{line}")
    await table.do("ann: /character rest name:Mora hp:1 \n ann: /init join name:Mora")
    assert {"hp": 1, "dead": False}.items() <= (await table.figure("Mora")).items()


def test_a_record_from_before_effects_opens():
    old = '{"name":"A","sheet":{"hp":9},"wounds":2,"links":[{"encounter":1,"figure":"a","came_with":1}]}'
    assert Character.model_validate_json(old).health() == "7/9 HP"
