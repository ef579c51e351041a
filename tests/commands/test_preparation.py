from pathlib import Path

import pytest

ROSTER = Path(__file__).parents[2] / "docs" / "roster.csv"
ABLE = "ann: /character save name:Able level:3 dex:14 hp:20 ac:4 weapon:halberd damage:1d10+1"
ABLE += " weapons:dagger 1d4+1, long bow"


async def figures(table):
    return {each["name"]: each for each in (await table.log())["figures"]}


async def test_a_saved_character_joins_by_name_with_its_weapons(any_table):
    table = any_table
    await table.do(f"{ABLE} \n gm: /init start")
    assert await table.suggestions("ann", "init join", "name") == ["Able"]
    assert await table.suggestions("bob", "init join", "name") == []
    card = await table.do("ann: /init join name:able")
    assert {"hp": 20, "ac": 15, "damage": "1d10+1"}.items() <= (await table.figure("Able")).items()
    assert "halberd · initiative +0\n+1 two-handed, −1 DEX\nsegments 1–10 · damage 1d10+1 · fends 2 foes" in card
    assert "dagger · initiative −2" in card and "damage 1d4+1" in card and "shoots again 5 segments later" in card
    assert "grapple · initiative −3" in card and "45% to act before an unmodified foe" in card
    assert "halberd thrust" in await table.do("ann: /init card")


async def test_wounds_carry_over_until_a_rest(table):
    await table.do(f"{ABLE} \n gm: /init start \n ann: /init join name:Able \n gm: /gm hp who:Able change:-7")
    await table.end()
    assert "13/20 HP" in await table.do("ann: /character list")
    await table.do("gm: /init start \n ann: /init join name:Able \n gm: /gm hp who:Able change:-2 \n ann: /init leave")
    assert "14/20 HP" in await table.do("ann: /character rest name:Able hp:3")
    assert "14/20 HP" in await table.do("ann: /character show name:Able")
    await table.do("ann: /character rest")
    await table.end()
    await table.do("gm: /init start \n ann: /init join name:Able")
    assert (await table.figure("Able"))["hp"] == 20


async def test_a_character_is_edited_renamed_and_deleted(table):
    await table.do(ABLE)
    assert "saved Able already" in await table.refused("ann: /character save name:ABLE hp:1")
    await table.refused("ann: /character edit name:Able hp:30 weapons:light sabre")
    card = await table.do("ann: /character edit name:Able rename:Sir Able hp:25 weapon:dagger")
    assert "25/25 HP" in card and "damage 1d4+1" in card and "damage 1d10+1" in card
    await table.refused("bob: /character show name:Sir Able")
    assert "whole name" in await table.refused("ann: /character delete name:Sir")
    await table.do("ann: /character delete name:sir able")
    assert "no saved characters" in await table.do("ann: /character list")


async def test_characters_belong_to_one_server(table):
    await table.do(ABLE)
    guild = table.env.create_guild("Elsewhere")
    ann = guild.add_member(table.user("ann").user)
    assert (
        "no saved characters" in (await ann.slash(guild.create_text_channel("hall"), "character list")).response.content
    )


async def test_the_speed_card_gives_each_weapons_chance_of_the_penalty(table):
    card = await table.do("gm: /init start rules:speed \n ann: /init join name:Able dex:13 weapon:battle axe")
    assert "41.7% to be at −4 to hit when Able rolls d12 +1 (50% on an unmodified roll)" in card


async def test_a_paste_shows_the_figure_and_what_was_assumed_ignored_and_unread(table):
    await table.do("gm: /init start")
    reply = await table.do(
        "gm: /gm paste count:2 line:`Mire Imp: AC 6 [13], HD 2, MV 60', AL C, THAC0 who knows, ML 7`"
    )
    assert reply.private and "AC 6 [13] · to hit +2" in reply
    lines = {line.partition(":")[0]: line for line in reply.text.splitlines()}
    assert "move 60" in reply and "HP rolled from HD 2" in lines["Assumed"] and "1d6" in lines["Assumed"]
    assert "AL" in lines["Ignored"] and "who knows" in lines["⚠️ Unread"]
    assert "name option" in await table.refused("gm: /gm paste line:`AC 6, HD 1`")


async def test_a_man_at_arms_of_level_0_has_no_bonus_to_hit(table):
    reply = await table.do("gm: /init start \n gm: /gm paste line:`Guard (AC 7; LVL 0; hp 4; D 1-6)`")
    assert "HD 0 · HP 4" in reply and "to hit +0" in reply and "Unread" not in reply


async def test_a_saved_monster_is_private_and_comes_in_by_name(table):
    await table.do("gm: /bestiary save name:Mire Imp line:`AC 6 [13], HD 1-1 (3hp), Att 1 × bite (1d4)`")
    await table.do("gm: /bestiary save name:mire imp hp:4 \n gm: /init start \n gm: /gm share user:cat")
    assert "Mire Imp" not in await table.suggestions("cat", "gm add", "name", "Mire")
    assert "from your bestiary" in await table.do("gm: /gm add name:Mire Imp count:2 to_hit:3")
    assert {"hp": 4, "ac": 13, "damage": "1d4", "to_hit": 3}.items() <= (await table.figure("Mire Imp 2")).items()
    await table.do("gm: /bestiary delete name:Mire Imp")
    assert "empty" in await table.do("gm: /bestiary list")


async def test_a_prepared_encounter_comes_in_whole_and_is_one_undo(table):
    await table.do("gm: /bestiary save name:Goblin count:3 hp:4 encounter:Ambush")
    await table.do("gm: /bestiary save name:Shaman hp:9 hidden:true encounter:ambush \n gm: /init start")
    assert "Did you mean Ambush" in await table.refused("gm: /gm add name:Ambsh")
    await table.do("gm: /gm add name:Ambush")
    first = await figures(table)
    assert list(first) == ["Goblin 1", "Goblin 2", "Goblin 3", "Shaman"] and first["Shaman"]["hidden"]
    await table.do("gm: /gm hp who:Goblin 2 change:-1 \n gm: /bestiary keep name:Again \n gm: /gm undo \n gm: /gm undo")
    assert await figures(table) == {}
    await table.do("gm: /gm add name:Again")
    assert await figures(table) == first


async def test_the_sample_roster_is_imported_now_or_saved_for_later(table):
    file = ("roster.csv", ROSTER.read_bytes())
    await table.do("gm: /init start")
    await table.do("gm: /gm import", file=file)
    first = await figures(table)
    await table.do("gm: /bestiary import name:Caves", file=file)
    await table.do("gm: /gm undo \n gm: /gm add name:Caves")
    assert await figures(table) == first and len(first) > 5


@pytest.mark.parametrize(
    ("data", "faults"),
    [
        (b"name,hd,ac\nOrc,1,6\nRat,lots,7\nBat,1,wings\n", ["Row 3", "Row 4", "hd", "ac"]),
        (b"name,hd,side\nOrc,1,\nparty,1,\nBat,1,Orc\n", ["Row 3, column name", "Row 4, column side"]),
        (b"name\n" + b"x" * 2**20, ["at most 1 MB"]),
    ],
    ids=["cells", "clashes", "size"],
)
async def test_a_bad_roster_imports_nothing(table, data, faults):
    await table.do("gm: /init start \n gm: /gm add name:Ogre")
    reply = await table.refused("gm: /gm import", file=("roster.csv", data))
    assert [fault for fault in faults if fault not in reply] == [], reply.text
    assert list(await figures(table)) == ["Ogre"]


async def test_wounds_follow_a_character_through_a_rename_and_a_raised_maximum(table):
    await table.do(f"{ABLE} \n gm: /init start \n ann: /init join name:Able \n ann: /init edit hp:30")
    await table.do("gm: /gm hp who:Able change:-14 \n ann: /character edit name:Able rename:Abel")
    await table.end()
    assert "Abel: level 3, 16/20 HP" in await table.do("ann: /character list")


async def test_a_character_outlives_a_campaign_weapon_that_it_carries(table):
    await table.do("mod: /campaign weapon name:katana damage:1d10 speed:4 length:3")
    await table.do("ann: /character save name:Ken weapon:katana weapons:dagger")
    await table.do("mod: /campaign weapon name:katana remove:true \n ann: /character show name:Ken \n gm: /init start")
    assert "no longer has katana" in await table.do("ann: /init join name:Ken")
    assert (await table.figure("Ken"))["weapon"] == "dagger"
    await table.do("ann: /character edit name:Ken level:2")
