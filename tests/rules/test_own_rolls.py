"""A table that rolls its own attacks is called up, and reports its fends."""

import pytest

from bot.engine.commands.rounds import Done

FIGHT = """
    gm: /gm settings attacks:players
    ann: /init join name:Able hp:9 level:5 weapon:spear
    gm: /gm add name:Orc count:3 hp:9
    gm: /init begin
"""
SURPRISE = "dice ?0/surprise/party=6, ?0/surprise/foes=6"


def test_a_weirth_fends_hits_are_reported_and_force_checks_before_the_melee(weirth, play, table):
    weirth(f"""{SURPRISE} {FIGHT}
        gm: /init edit who:Orc 2 special:resists edged
        ann: /fend targets:Orc
        gm: /init declare who:Orc action:attack target:Able
        gm: /init roll
        expect turn name:Able action:fend weapon:spear
        count 1 turn
    """)
    assert "a hit on Able" in table.refused("ann: /init done hits:Able")
    play("""
        dice 1/dex/Orc 1/Able=11, 1/dex/Orc 2/Able=10
        ann: /init done hits:Orc 1, Orc 2
        expect fend_report name:Able target:Orc 1 damage:2 check_die:11 check_against:10 blocked:true segment:1
        expect fend_report target:Orc 2 damage:1 blocked:false
        figure name:Orc 1 hp:7
        figure name:Orc 3 hp:9
        count 0 turn name:Orc 1
        expect turn name:Orc 2 action:attack target:Able
        shown Able's fend hits Orc 1, 2 HP
        shown fails: held at bay
        shown passes
    """)
    assert table.named("Able").dealt == 3 and set(table.fight.disturbed) == set(table.ids("Orc 1, Orc 2"))
    play("gm: /init done who:Orc \n now 2 orders")


def test_a_long_report_comes_in_parts_and_a_foe_may_fall_to_it(weirth, table):
    weirth(f"{SURPRISE} {FIGHT} gm: /gm hp who:Orc 1 change:=2 \n ann: /fend targets:Orc \n gm: /init roll")
    table.apply(Done(table.ids("Able"), table.ids("Orc 1"), first=2))
    assert [up.reports for up in table.fight.stop.up] == [table.ids("Orc 3")]
    assert table.events("down", name="Orc 1") and table.events("fend_report", no_check="it is down")


@pytest.mark.parametrize("hits", [" hits:Orc 1", ""])
def test_a_weapon_speed_fend_that_is_said_to_hit_keeps_its_foe_off(speed, table, hits):
    speed(f"""dice 1/initiative/foes=12 {FIGHT}
        ann: /fend targets:Orc 1
        gm: /init declare who:Orc 1 action:attack target:Able
        gm: /init roll
        expect turn name:Able action:fend target:Orc 1
        ann: /init done{hits}
        count {int(bool(hits))} fend_report target:Orc 1 blocked:true
    """)
    assert [each.name for each in table.fight.still_up()] == ([] if hits else ["Orc 1"])
    assert ("and it cannot close" in table.shown()) == bool(hits)


def test_a_call_has_the_penalties_but_not_the_figures_own_bonus(weirth, table):
    weirth(f"""{SURPRISE} {FIGHT}
        gm: /init edit who:Orc to_hit:5
        gm: /gm condition who:Orc 1 name:numb to_hit:-1
        ann: /init declare action:set
        gm: /init declare who:Orc 1 action:charge target:Able note:Raah
        gm: /init declare who:Orc 2 action:grapple target:Able
        gm: /init roll
        expect turn name:Able action:set target:Orc 1 note:double damage
        expect turn name:Orc 1 action:charge note:Raah
    """)
    turns = {
        each.figure.name: each for events, _ in table.changes for each in events if getattr(each, "kind", "") == "turn"
    }
    assert [(term.label, term.value) for term in turns["Orc 1"].terms] == [("numb", -1), ("charge", 2)]
    assert (turns["Orc 1"].weapon, turns["Orc 2"].weapon) == ("natural", None)
    assert set(table.fight.engaged[table.named("Able").id]) == set(table.ids("Orc 1, Orc 2"))
