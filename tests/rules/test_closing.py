"""Closing the distance, charges, and weapons that are set against them."""

import pytest

from bot.audit.verify import verify_log
from bot.dice.keyed import keyed_dice
from bot.rulesets.registry import RULE_SETS

APART = """
    ann: /init join name:Brand hp:20 ac:14 weapon:spear
    bob: /init join name:Cuth hp:20 ac:14 weapon:mace
    gm: /gm add name:Orc count:2 hp:6 ac:12 to_hit:0 special:move 30
    gm: /gm field distance:60
    gm: /init begin surprised:none
"""


@pytest.fixture(params=RULE_SETS)
def apart(request, play, table):
    """Under each rule set, with the Orcs acting first and nobody's weapon slow."""
    faces = {"weirth": {"Brand": 9, "Cuth": 9, "Orc 2": 2}, "speed": {"foes": 12, "party": 11}, "bx": {"foes": 6}}
    table.faces |= {f"{n}/initiative/{key}": face for key, face in faces[request.param].items() for n in (1, 2, 3)}
    return lambda script: play(f"gm: /init start rules:{request.param} auto_roll:false\n{APART}{script}")


def test_each_side_closes_once_a_round_and_an_attack_that_falls_short_is_lost(apart):
    apart("""
        gm: /gm field distance:100
        gm: /gm add name:Bat hp:4 rank:loose side:party
        gm: /init declare who:Orc action:attack target:Brand
        replied The lines are 100 ft apart
        gm: /init declare who:Brand, Cuth action:move
        gm: /init roll
        expect advance name:Orc 1 feet:30 distance:70
        expect advance name:Brand feet:40 distance:30
        count 2 advance
        count 0 attack
        shown is still 70 ft away
        gm: /init roll
        shown the lines meet
        count 2 attack round:2 target:Brand
    """)


def test_only_a_move_or_an_attack_from_the_line_closes(apart):
    apart("""
        ann: /init edit rank:rear
        gm: /gm field
        ann: /init declare action:attack target:Orc 1
        bob: /init declare action:grapple target:Orc 1
        gm: /init roll
        count 0 advance
        count 0 attack
    """)


def test_the_loose_can_be_struck_across_the_distance_only_once_they_have_struck(apart):
    apart("""
        gm: /gm add name:Bat hp:4 rank:loose
        gm: /gm field distance:200
        ann: /init declare action:attack target:Bat
        gm: /init roll
        count 0 attack
        gm: /init declare who:Bat action:attack target:Brand
        ann: /init declare action:hold
        gm: /init roll
        ann: /init declare action:attack target:Bat
        gm: /init roll
        expect attack round:3 name:Brand target:Bat
    """)


@pytest.mark.parametrize(
    ("order", "distance"),
    [("", 20), ("note:I back off", 60), ("way:forward note:carefully", 20), ("way:aside", 60), ("way:back", 100)],
)
def test_a_move_takes_the_line_the_way_that_it_says(apart, table, order, distance):
    apart(f"ann: /init declare action:move {order} \n gm: /init roll")
    assert table.fight.field.distance == distance


def test_an_engaged_line_cannot_move_back(apart, table):
    apart("""
        refused ann: /init declare action:hold way:back
        gm: /gm field distance:0
        ann: /init declare action:attack target:foes
        gm: /init roll
        ann: /init declare action:move way:back
        gm: /init roll
        count 0 advance
    """)


def test_a_weirth_steps_closing_and_charging_come_before_its_blows(weirth):
    weirth(f"""{APART}
        bob: /init declare action:attack target:Orc 2
        gm: /init declare who:Orc 2 action:charge target:Brand
        dice 1/attack/Cuth/1=11
        gm: /init roll
        expect attack name:Cuth segment:1 hit:true
    """)


def test_a_charge_is_at_two_more_and_costs_an_ac_from_then_to_the_rounds_end(apart):
    apart("""
        gm: /init declare who:Orc action:charge target:Cuth
        bob: /init declare action:charge target:Orc 1
        dice 1/attack/Orc 1/1=11, 1/attack/Cuth/1=9, 2/attack/Cuth/1=11
        gm: /init roll
        expect advance name:Orc 1 distance:0
        expect attack name:Orc 1 total:13 hit:false
        expect attack name:Orc 2 total:3
        expect attack name:Cuth total:11 hit:true
        gm: /init roll
        expect attack round:2 name:Orc 1 action:attack total:1
        expect attack round:2 name:Cuth total:11 hit:false
    """)


def test_a_charge_needs_the_line_and_the_right_distance(apart):
    apart("""
        gm: /gm field distance:61
        refused gm: /init declare who:Orc 1 action:charge target:Brand
        replied can charge 60 ft at most
        ann: /init declare action:charge target:Orc 1
        gm: /gm field distance:9
        replied The order for Brand is no longer allowed
        refused ann: /init declare action:charge target:Orc 1
        gm: /gm field distance:10 width:1
        ann: /init declare action:charge target:Orc 1
        refused ann: /init declare action:charge target:Orc 2
        refused bob: /init declare action:charge target:Orc 1
        refused ann: /init standing action:charge target:Orc 1
    """)


def test_of_a_group_that_charges_those_who_can_reach_nobody_hold(apart):
    apart("""
        gm: /gm field width:1
        gm: /init declare who:Orc action:charge target:party
        replied Holding, with none of them within reach: Orc 2.
        gm: /init roll
        count 1 attack action:charge
    """)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_dice_of_a_charge_and_a_set_weapon_can_be_verified(play, table, rules):
    table.dice = keyed_dice(table.seed)
    play(f"""
        gm: /init start rules:{rules} auto_roll:false
        {APART}
        ann: /init edit to_hit:30 attacks:2
        ann: /init declare action:set
        gm: /init declare who:Orc action:charge target:Brand
        gm: /init roll
        count 1 attack action:set hit:true
    """)
    assert verify_log(table.logs(table.viewer("gm"))["json"].encode()).faults == []


def test_with_no_field_anyone_unengaged_may_charge(apart):
    apart("""
        gm: /gm field off:true
        bob: /init declare action:charge target:Orc 1
        gm: /init roll
        expect attack name:Cuth total:3
        refused bob: /init declare action:charge target:Orc 2
        replied is engaged
    """)


def test_a_set_weapon_strikes_the_first_charger_for_double_and_can_drop_it(apart):
    apart("""
        refused bob: /init declare action:set
        ann: /init declare action:set
        gm: /init declare who:Orc action:charge target:Brand
        dice 1/attack/Brand/1=11, 1/damage/Brand/1/1=3
        gm: /init roll
        expect attack name:Brand target:Orc 1 hit:true damage:6
        expect attack name:Orc 2
        count 2 attack
    """)


def test_a_charger_that_is_not_dropped_still_strikes(apart):
    apart("""
        ann: /init declare action:set weapon:halberd
        gm: /init declare who:Orc 1 action:charge target:Brand
        dice 1/attack/Brand/1=20, 1/damage/Brand/1/1=2
        gm: /init roll
        expect attack name:Brand damage:4 weapon:halberd thrust
        expect attack name:Orc 1 target:Brand
    """)


def test_a_set_weapon_does_nothing_unless_its_figure_is_charged_and_is_not_repeated(apart):
    apart("""
        ann: /init declare action:set
        gm: /init declare who:Orc 1 action:charge target:Cuth
        gm: /init declare who:Orc 2 action:attack target:Brand
        gm: /init roll
        gm: /gm field off:true
        gm: /gm add name:Boar hp:9
        gm: /init declare who:Boar action:charge target:Brand
        gm: /init roll
        count 0 attack name:Brand
    """)


def test_a_set_weapon_lands_with_the_rest_of_its_weirth_step(weirth):
    weirth(f"""{APART}
        gm: /gm hp who:Orc 2 change:=1
        ann: /init declare action:set
        bob: /init declare action:attack target:Orc 2
        gm: /init declare who:Orc action:charge target:Brand
        dice 1/attack/Cuth/1=20
        gm: /init roll
        expect attack name:Cuth hit:true
        expect attack name:Brand target:Orc 1
        expect attack name:Orc 2 target:Brand
    """)


def test_a_charge_brings_its_figures_on_hit(apart):
    apart("""
        gm: /init edit who:Orc 1 special:`on hit: paralysed`
        gm: /init declare who:Orc 1 action:charge target:Cuth
        dice 1/attack/Orc 1/1=19
        gm: /init roll
        expect effect target:Cuth condition:paralysed
    """)
