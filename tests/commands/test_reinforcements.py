"""More monsters of a kind, and the limits on a fight's size and a round's work."""

import pytest


async def stats(table, *fields):
    return [tuple(each[field] for field in fields) for each in (await table.log())["figures"]]


async def test_more_of_a_name_are_like_the_first_with_their_own_rolled_hp(table):
    table.faces["0/hp/Bog Runner 2/1"] = 8
    await table.do("gm: /init start \n gm: /gm add name:Bog Runner hd:2 ac:6 side:swamp \n gm: /gm add name:bog runner")
    assert await stats(table, "name", "side", "hp", "ac") == [
        ("Bog Runner 1", "swamp", 2, 13),
        ("Bog Runner 2", "swamp", 9, 13),
    ]
    assert "Did you mean Bog Runner" in await table.refused("gm: /gm add name:Bog Runners count:2")


async def test_a_hidden_second_does_not_number_the_first_until_it_is_revealed(table):
    await table.do("gm: /init start \n gm: /gm add name:Troll hp:30 \n gm: /gm add name:Troll hidden:true")
    assert await stats(table, "name", "hp") == [("Troll", 30), ("Troll 2", 30)]
    await table.do("gm: /gm reveal who:Troll 2 \n gm: /gm hp who:Troll change:-1")
    assert await stats(table, "name", "hp") == [("Troll 1", 29), ("Troll 2", 29)]


async def test_an_encounter_can_be_added_twice(table):
    await table.do("gm: /bestiary save name:Troll hp:30 encounter:Bridge \n gm: /init start")
    await table.do("gm: /gm add name:Bridge \n gm: /gm add name:Bridge")
    assert await stats(table, "name") == [("Troll 1",), ("Troll 2",)]


async def test_other_hit_dice_bring_their_own_hp_and_to_hit(table):
    await table.do("gm: /bestiary save name:Orc line:`Orc: AC 6, HD 1 (4hp), THAC0 19` \n gm: /init start")
    await table.do("gm: /gm add name:Orc hd:5")
    assert await stats(table, "hp", "to_hit", "ac") == [(5, 5, 13)]


@pytest.mark.parametrize(("count", "totals"), [(2, [3, 5]), (4, [3, 5, 7, 3])])
async def test_a_monster_with_an_hp_list_comes_in_any_number(table, count, totals):
    await table.do("gm: /bestiary save name:Orc line:`3 Orcs: AC 6, HD 1, hp 3, 5, 7` \n gm: /init start")
    await table.do(f"gm: /gm add name:Orc count:{count}")
    assert await stats(table, "hp") == [(hp,) for hp in totals]


async def test_hidden_figures_count_towards_the_300(table):
    await table.do("gm: /init start \n gm: /gm add name:Orc count:200 hp:5 hidden:true")
    assert "at most 300" in await table.refused("gm: /gm add name:Elf count:101 hp:5")


@pytest.mark.parametrize("damage", ["/".join(["1d4"] * 12), "100d6/100d6"])
async def test_a_round_past_the_limits_is_refused_however_it_is_reached(table, damage):
    await table.do("gm: /init start \n ann: /init join name:Able \n gm: /gm add name:Orc count:100 hp:5")
    await table.do("gm: /init begin surprised:none \n gm: /init declare who:Orc action:attack target:Able")
    assert "at most 1,000 blows and 15,000" in await table.refused(f"gm: /init edit who:Orc damage:{damage}")
    await table.do(f"gm: /init declare who:Orc action:hold \n gm: /init edit who:Orc damage:{damage}")
    for command in ("declare", "standing"):
        assert "at most 1,000" in await table.refused(f"gm: /init {command} who:Orc action:attack target:Able")
    await table.do("gm: /init declare who:Orc 1-50 action:attack target:Able")


async def test_one_command_rolls_only_so_many_dice(table):
    await table.do("gm: /init start \n gm: /gm add name:Orc count:200 hp:5")
    assert "20,000 dice" in await table.refused("gm: /gm hp who:Orc change:-100d6")
    await table.do("gm: /gm undo")
    assert "Give hp" in await table.refused("gm: /gm add name:Titan count:200 hd:100")
