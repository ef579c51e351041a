"""The field and tactics, through commands, buttons and lists."""

import pytest

from tests.support.table import text_of

CORRIDOR = """
gm: /init start
ann: /init join name:Brand hp:90 weapon:long sword
bob: /init join name:Mora hp:90 weapon:dagger rank:rear
gm: /gm add name:Goblin count:4 hp:9
gm: /gm field width:2
gm: /init begin surprised:none
"""
ALONE = "Let them fight on their own"


@pytest.fixture
async def fight(table):
    await table.do(CORRIDOR)
    return table


async def declare(table, user):
    return await table.press(user, table.tracker(), "Declare")


async def test_the_tracker_and_the_call_for_orders_show_the_field(fight):
    for message in (fight.tracker(), fight.posts()[-1]):
        assert "Mora ▸ Brand ⟷ Goblin 1, 2 ◂ Goblin 3, 4\n2 abreast" in text_of(message)


async def test_declare_offers_those_within_reach_and_says_why_not_the_others(fight):
    targets = await fight.press("ann", await declare(fight, "ann"), "Attack")
    assert targets.options == ["Goblin 1", "Goblin 2"] and "Out of reach: Goblin 3, 4 are behind the line" in targets
    panel = await declare(fight, "bob")
    assert "Attack" not in panel.buttons and "No attack or grapple: Mora is behind the line" in panel
    with_spear = await fight.pick("bob", panel, "spear")
    assert (await fight.press("bob", with_spear, "Attack")).options == ["Goblin 1", "Goblin 2", "Brand"]


async def test_the_reply_to_a_groups_order_says_who_holds(fight):
    reply = await fight.do("gm: /init declare who:Goblin action:attack target:party")
    assert "Goblin 2 attacks Brand" in reply and "Holding, with none of them within reach: Goblin 3, 4." in reply


async def test_autocomplete_offers_those_within_reach(fight):
    async def offered(user, command="init declare", option="target", **filled):
        choices = await fight.user(user).autocomplete(fight.channel, command, option, "Gob", **filled)
        return [each["name"] for each in choices]

    near = ["Goblin", "Goblin 1", "Goblin 2"]
    assert await offered("ann", action="attack") == near
    assert await offered("bob", action="attack") == []
    assert await offered("bob", "fend", "targets", weapon="spear") == near
    assert await offered("bob", action="aim") == await offered("ann") == [*near, "Goblin 3", "Goblin 4"]


async def test_only_the_gm_sets_the_field_or_the_monsters_tactics_and_both_can_be_undone(fight):
    await fight.refused("ann: /gm field distance:10")
    await fight.refused("ann: /init tactics who:Goblin tactic:melee")
    assert "width runs from 1" in await fight.refused("gm: /gm field width:0")
    await fight.do(
        "gm: /gm field off:True \n gm: /init tactics who:Goblin tactic:melee \n ann: /init tactics tactic:shoot"
    )
    await fight.do("gm: /gm undo \n gm: /gm undo")
    assert (await fight.figure("Goblin 3"))["in_line"] is False
    status = await fight.do("gm: /init status")
    assert "tactic shoot" in status and "tactic melee" not in status


async def test_a_gm_who_lets_them_fight_is_pinged_only_for_a_ruling_and_at_the_end(fight):
    assert ALONE not in (await declare(fight, "ann")).buttons
    await fight.do("ann: /init declare action:hold \n bob: /init declare action:hold")
    assert "round 1 is rolled" in await fight.press("gm", await declare(fight, "gm"), ALONE)
    assert ALONE not in (await declare(fight, "gm")).buttons
    mark = fight.mark()
    await fight.do("ann: /init declare action:hold \n bob: /init declare action:hold")
    assert len(await fight.events("attack", round=2)) == 2 and not fight.pings("gm", mark)
    await fight.do("ann: /init declare action:hold \n bob: /init declare action:other note:sings")
    assert fight.pings("gm", mark) == 1
    await fight.do("gm: /init next \n gm: /gm hp who:Goblin change:=0")
    await fight.do("ann: /init declare action:hold \n bob: /init declare action:hold")
    assert fight.pings("gm", mark) == 2


async def test_a_prepared_encounter_keeps_its_field_ranks_and_tactics(table):
    await table.do("""
        gm: /init start
        gm: /gm add name:Orc count:2 hp:9
        gm: /gm add name:Archer hp:9 weapon:short bow rank:rear
        gm: /init tactics who:Orc tactic:melee
        gm: /init tactics who:Archer tactic:shoot
        gm: /gm field distance:200 width:1
        ann: /init join name:Brand hp:90
        gm: /init begin surprised:none
        gm: /init roll
        gm: /bestiary keep name:Ambush
    """)
    await table.end()
    assert "distance 200 ft · width 1" in await table.do("gm: /bestiary show name:Ambush")
    await table.do("gm: /init start \n ann: /init join name:Cuth hp:90 \n gm: /gm add name:Ambush")
    await table.do("gm: /init begin surprised:none")
    assert "Cuth ⟷ 200 ft ⟷ Orc 1 ◂ Orc 2, Archer" in text_of(table.tracker())
    await table.do("ann: /init declare action:hold")
    assert await table.events("attack", name="Archer") and await table.events("advance", name="Orc 1")


async def test_more_of_a_group_in_another_rank_are_like_the_first(fight):
    await fight.do("gm: /gm add name:Goblin rank:loose")
    added = await fight.figure("Goblin 5")
    assert (added["hp"], added["rank"]) == (9, "loose")


async def test_the_field_shows_who_else_can_get_at_you(fight):
    await fight.do("""
        gm: /init edit who:Goblin 1, Goblin 4 weapon:spear
        gm: /gm add name:Bat hp:1 rank:loose
        gm: /gm add name:Lurker hp:1 weapon:spear rank:rear hidden:true
    """)
    await fight.wait(1)
    assert "2 abreast\nReaching from behind: Goblin 4\nLoose, reaching anyone: Bat\n" in text_of(fight.tracker())
