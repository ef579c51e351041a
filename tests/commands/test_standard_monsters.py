import pytest

from bot.content.monsters import MONSTERS, standard_monster, with_nature
from bot.engine.commands import roster
from bot.engine.commands.sheet import Sheet
from bot.engine.core import parse_traits
from bot.engine.traits.facts import Movement
from bot.engine.traits.powers import Power
from bot.engine.traits.restraints import NoAttack
from tests.support.engine_table import EngineTable


@pytest.mark.parametrize("name", MONSTERS)
def test_every_standard_monster_hits_and_uses_its_powers(name):
    sheet, table = MONSTERS[name], EngineTable()
    traits = parse_traits(sheet.special)
    powers = [power.name for power in traits.all(Power)]
    assert traits.first(Movement) and standard_monster(name) == sheet
    table.do("gm: /init start auto_roll:false")
    table.do("ann: /init join name:Rook hp:900 level:40 ac:[0]")
    table.apply(roster.Add(sheet.but(name="Foe", count=1 + len(powers), to_hit=20)))
    table.do("gm: /init begin surprised:none")
    attacker, *others = (each["name"] for each in table.figures() if each["side"] == "foes")
    _, refused = table.attempt(f"gm: /init declare who:{attacker} action:attack target:Rook")
    assert refused == bool(traits.first(NoAttack))
    table.faces |= {f"1/initiative/{other}": 9 for other in others}
    for other, power in zip(others, powers, strict=True):
        table.do(f"gm: /init declare who:{other} action:use item:{power} target:Rook")
    table.do("gm: /init roll")
    while not table.attempt("gm: /init next")[1] and table.fight.round == 1:
        pass
    hurt = [each["damage"] > 0 for each in table.events("attack", name=attacker, hit=True)]
    assert hurt == [dice != "0" for dice in sheet.damage.split("/") if not refused]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("owlbear", "Owl Bear"), ("Wolves", "Wolf"), ("Rats, Giant", "Giant Rat"), ("lizardmen", "Lizard Man")],
)
def test_usual_spellings(typed, name):
    assert standard_monster(typed).name == name


@pytest.mark.parametrize(
    ("name", "special"),
    [
        ("Skeleton Warrior", "undead"),
        ("Wolf Zombies", "undead"),
        ("Cave Spider", "beast"),
        ("Orc Wolf Rider", None),
        ("Wolfgang", None),
        ("Dragon Cultist", None),
    ],
)
def test_a_name_tells_the_undead_and_beasts(name, special):
    assert with_nature(Sheet(name=name))[0].special == special


async def test_the_name_alone_brings_a_monster_and_only_hit_dice_make_it_the_gms_own(table):
    await table.do("gm: /init start")
    assert "standard Ghoul" in await table.do("gm: /gm add name:ghoul count:2")
    wanted = {"hd": "2", "ac": 13, "to_hit": 1, "damage": "1d3/1d3/1d3", "morale": 9, "saves": [12, 13, 14, 15, 16]}
    assert wanted.items() <= (await table.figure("ghoul 2")).items()
    await table.do("gm: /gm add name:Troll hd:1 hp:5 \n gm: /gm add name:Troll")
    assert {"hd": "1", "hp": 5}.items() <= (await table.figure("Troll 2")).items()
    assert "standard Skeleton" in await table.do("gm: /gm add name:Skelton")


async def test_like_lends_stats_and_the_bestiary_wins(table):
    await table.do("gm: /bestiary save name:Ogre hd:9 \n gm: /init start \n gm: /gm add name:Ogre")
    await table.do("gm: /gm add name:Grum like:ogre \n gm: /gm add name:Tall Shape like:Wight hp:20")
    assert [(await table.figure(name))["hd"] for name in ("Ogre", "Grum", "Tall Shape")] == ["9", "9", "3"]
    await table.do("gm: /gm add name:Elder like:Ghoul hd:7 special:regenerates 1")
    wanted = {"to_hit": 6, "saves": [8, 9, 10, 10, 12], "special": "undead; regenerates 1"}
    assert wanted.items() <= (await table.figure("Elder")).items()
    assert "Did you mean Wight" in await table.refused("gm: /gm add name:X like:Wihgt")
    assert "Wight" not in await table.log_text("ann")


async def test_a_namesake_is_undead_and_the_reply_says_so(table):
    await table.do("gm: /init start")
    for line in ("gm paste line:Skeleton Warrior: AC 5, HD 3", "gm add name:Old Zombie hd:3"):
        assert "is undead, like the" in await table.do(f"gm: /{line}")
    assert "is a beast" in await table.do("gm: /bestiary save name:Winter Wolf line:AC 5, HD 3")
    await table.do("gm: /gm add name:Ghoul Hunter hd:3 special:none")
    assert [each["special"] for each in (await table.log())["figures"]] == ["undead", "undead", ""]


async def test_they_autocomplete_for_the_gm_alone(table):
    await table.do("gm: /init start \n ann: /init join name:Able")
    for option in ("name", "like"):
        assert await table.suggestions("gm", "gm add", option, "gho") == ["Ghoul"]
        assert await table.suggestions("ann", "gm add", option, "gho") == []


async def test_the_bestiary_shows_a_standard_monster_unless_it_has_its_own(table):
    assert "1d3/1d3/1d3" in await table.do("gm: /bestiary show name:ghoul")
    assert "HD 9" in await table.do("gm: /bestiary save name:Ghoul hd:9 \n gm: /bestiary show name:ghoul")


async def test_the_readmes_first_fight(table):
    await table.do("gm: /init start \n ann: /init join name:Able hp:9 ac:5 weapon:spear")
    table.faces["0/surprise/party"] = table.faces["0/surprise/foes"] = 6
    await table.do("gm: /gm add name:Ghoul count:3 \n gm: /init begin")
    panel = await table.press("ann", table.tracker(), "Declare")
    await table.pick("ann", await table.press("ann", panel, "Attack"), "Ghoul 1")
    groups = await table.press("gm", table.tracker(), "Declare")
    panel = await table.pick("gm", groups, groups.options[0])
    await table.pick("gm", await table.press("gm", panel, "Attack"), "Able")
    assert len(await table.events("attack", target="Able")) == 9
