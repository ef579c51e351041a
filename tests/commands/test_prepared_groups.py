"""Reading and correcting a prepared encounter."""

AMBUSH = """
gm: /bestiary save name:Goblin count:4 hd:1-1 ac:6 special:xp 5 hidden:true encounter:Ambush
gm: /bestiary save name:Cur count:2 hp:9 encounter:Ambush
"""


async def test_show_gives_every_stat_to_its_owner_alone(table):
    await table.do(AMBUSH + "gm: /bestiary save name:Ogre hd:4+1 saves:F4 attacks:2 shield:true")
    shown = await table.do("gm: /bestiary show name:amb")
    assert shown.private and "Goblin: count 4 · HD 1-1 · AC 6 · special xp 5 · hidden" in shown
    assert "Cur: count 2 · HP 9" in shown
    assert "Ogre: HD 4+1 · shield · saves 10 11 12 13 14 · attacks 2" in await table.do("gm: /bestiary show name:Ogre")
    await table.refused("ann: /bestiary show name:Ambush")


async def test_saving_a_group_again_changes_it(table):
    await table.do(AMBUSH * 2 + "gm: /bestiary save name:goblin count:3 encounter:Ambush")
    assert "Goblin: count 3 · HD 1-1 · AC 6" in await table.do("gm: /bestiary show name:Ambush")
    await table.refused("gm: /bestiary save name:Goblin count:900 encounter:Ambush")
    await table.do("gm: /bestiary save name:Goblin line:`Goblin: AC 5, HD 2, Dmg 1d8` encounter:Ambush")
    await table.do("gm: /init start \n gm: /gm add name:Ambush")
    figures = (await table.log())["figures"]
    assert [(each["hd"], each.get("hidden")) for each in figures] == [("2", True)] * 3 + [("1", None)] * 2


async def test_one_group_can_be_deleted(table):
    await table.do(AMBUSH + "gm: /bestiary save name:Ogre hd:4")
    for options in ("Ambush group:Troll", "Ambush group:Wo", "Ogre group:Ogre"):
        await table.refused(f"gm: /bestiary delete name:{options}")
    assert "now has 4 × Goblin." in await table.do("gm: /bestiary delete name:Ambush group:cur")
    assert "all that Ambush has" in await table.refused("gm: /bestiary delete name:Ambush group:Goblin")


async def test_groups_of_one_name_are_told_apart(table):
    await table.do("""
        gm: /init start
        gm: /gm add name:Orc count:2 hp:4 weapon:spear
        gm: /gm add name:Orc count:2 hp:5 weapon:sling
        gm: /bestiary keep name:Camp
        gm: /bestiary save name:Orc (2) count:5 encounter:Camp
    """)
    assert "Orc (2): count 5" in await table.do("gm: /bestiary show name:Camp")
    assert "now has 5 × Orc." in await table.do("gm: /bestiary delete name:Camp group:Orc")


async def test_a_group_that_is_only_named_has_the_standard_stats(table):
    assert "the standard Ghoul's" in await table.do("gm: /bestiary save name:Ghoul count:2 encounter:Crypt")
    await table.do("gm: /bestiary save name:Ghoul hp:11 encounter:Crypt \n gm: /init start \n gm: /gm add name:Crypt")
    assert {"hd": "2", "hp": 11, "damage": "1d3/1d3/1d3"}.items() <= (await table.figure("Ghoul 2")).items()


async def test_a_gms_own_monster_wins_in_any_spelling(table):
    await table.do("gm: /bestiary save name:Wolf hd:7 \n gm: /bestiary save name:Wolves count:2 encounter:Den")
    assert "HD 7" in await table.do("gm: /bestiary show name:Wolves")
    await table.do("gm: /init start \n gm: /gm add name:Den \n gm: /gm add name:Fang like:Wolves")
    await table.do("gm: /gm import", file=("den.csv", b"name,count\nWolves,1"))
    assert [each["hd"] for each in (await table.log())["figures"]] == ["7"] * 4


async def test_an_encounter_gets_its_field_and_tactics_without_a_fight(table):
    await table.do(AMBUSH + "gm: /bestiary plan name:Ambush distance:60 tactic:melee")
    await table.do("gm: /bestiary plan name:Ambush width:1 tactic:none group:goblin")
    shown = await table.do("gm: /bestiary show name:Ambush")
    assert "distance 60 ft · width 1" in shown and shown.text.count("tactic") == 2  # The other is in the next step.
    await table.do("gm: /init start \n ann: /init join name:Brand \n gm: /gm add name:Ambush")
    assert "An order for Goblin 1–4:" in await table.do("gm: /init begin surprised:none")
    assert "Brand ⟷ 60 ft ⟷ Cur 1 ◂ Cur 2" in table.last_post()
    await table.do("gm: /bestiary plan name:Ambush off:true")
    assert "The field" not in await table.do("gm: /bestiary show name:Ambush")


async def test_a_bad_plan_changes_nothing(table):
    await table.do(AMBUSH + "gm: /bestiary save name:Ogre")
    before = (await table.do("gm: /bestiary show name:Ambush")).text
    for options, cause in {
        "name:Ambush": "Give a tactic",
        "name:Ambush group:Cur distance:10": "Give a tactic",
        "name:Ambush tactic:melee width:0": "width runs from 1",
        "name:Ambush distance:10 tactic:melee group:Bear": "Bear",
        "name:Ogre tactic:melee": "is a monster",
    }.items():
        assert cause in await table.refused(f"gm: /bestiary plan {options}")
    assert (await table.do("gm: /bestiary show name:Ambush")).text == before
