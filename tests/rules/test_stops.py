"""Stopping for the GM, and changes to the fight during a stop."""

import pytest

BAND = """
    ann: /init join name:Mora hp:9 to_hit:20
    bob: /init join name:Able hp:9
    gm: /gm add name:Orc hp:9
"""
# Mora's spell stops the round on segment 2. Able is due on 5, and the Orc on 6.
STOPPED = f"""{BAND}
    gm: /init begin surprised:none
    ann: /init declare action:cast spell:Sleep
    bob: /init declare action:attack target:Orc
    gm: /init declare who:Orc action:attack target:Able
    dice 1/initiative/Able=5, 1/initiative/Orc=6
    gm: /init roll
"""


@pytest.mark.parametrize("order", ["cast spell:Sleep", "grapple target:Orc", "other note:pulls the lever"])
def test_nothing_is_rolled_after_a_spell_a_hold_or_an_other_until_the_gm_goes_on(weirth, table, order):
    weirth(f"""{BAND}
        gm: /init begin surprised:none
        ann: /init declare action:{order}
        bob: /init declare action:attack target:Orc
        dice 1/initiative/Able=5
        gm: /init roll
        refused gm: /init roll
    """)
    assert "1/attack/Able/1" not in table.rolled
    table.do("gm: /init next")
    assert "1/attack/Able/1" in table.rolled


def test_a_round_with_nothing_to_rule_on_opens_the_next_by_itself(weirth):
    weirth(f"""{BAND}
        gm: /init begin surprised:none
        bob: /init declare action:grapple target:Orc
        ann: /init declare action:move
        gm: /init roll
        shown Round 2 · Orders
        refused gm: /init next
    """)


def test_weirth_stops_once_after_the_whole_step(weirth):
    weirth(f"""{BAND}
        gm: /init begin surprised:none
        gm: /init declare who:party action:other note:shouts
        gm: /init declare who:Orc action:attack target:Able
        gm: /init roll
        count 2 manoeuvre
        count 1 attack name:Orc
        gm: /init next
        shown Round 2 · Orders
    """)


def test_speed_stops_straight_after_each_figure(speed):
    speed(f"""{BAND}
        dice 1/initiative/party=9
        gm: /init begin
        gm: /init declare who:party action:cast spell:Enlarge
        gm: /init roll
        count 1 spell
        gm: /init next
        count 2 spell segment:null disturbed:null
        refused gm: /init roll
    """)


def test_a_round_plays_out_when_a_side_falls_and_then_stops(weirth):
    weirth(f"""{BAND}
        gm: /gm hp who:Orc change:=1
        gm: /init begin surprised:none
        ann: /init declare action:attack target:Orc
        bob: /init declare action:move
        dice 1/initiative/Able=9
        gm: /init roll
        expect down name:Orc
        expect manoeuvre name:Able segment:9
        refused gm: /init roll
        gm: /init next
        shown Round 2 · Orders
    """)


def test_orders_and_scores_are_fixed_once_rolled(weirth):
    weirth(f"""{STOPPED}
        refused bob: /init declare action:hold
        refused gm: /init roll
        bob: /init edit dex:18 weapon:dagger
        restart
        gm: /init next
        expect attack name:Able segment:5 weapon:fist
    """)


def test_a_figure_added_after_the_roll_acts_from_the_next_round(weirth):
    weirth(f"""{STOPPED}
        cat: /init join name:Late
        cat: /init standing action:attack target:Orc
        gm: /init next
        gm: /gm add name:Wolf
        gm: /init declare who:Wolf action:attack target:Able
        gm: /init roll
        count 0 attack round:1 name:Late
        count 1 attack round:2 name:Late
        count 1 attack round:2 name:Wolf
    """)


def test_a_removed_figure_counts_as_down(weirth):
    weirth(f"""{STOPPED}
        gm: /gm remove who:Orc
        gm: /init next
        count 0 attack
        refused gm: /init roll
    """)


def test_a_healed_figure_keeps_only_an_action_whose_moment_has_not_passed(weirth):
    weirth("""
        ann: /init join name:Early hp:1
        ann: /init join name:Late hp:1
        bob: /init join name:Mora
        gm: /gm add name:Orc count:2 hp:9 to_hit:20
        gm: /init begin surprised:none
        ann: /init declare who:Early, Late action:attack target:Orc 1
        bob: /init declare action:cast spell:Web
        gm: /init declare who:Orc action:attack target:party
        dice 1/initiative/Early=2, 1/initiative/Late=4
        gm: /init roll
        count 2 down
        gm: /gm hp who:Early, Late change:+1
        gm: /init next
        count 0 attack name:Early
        count 1 attack name:Late segment:4
    """)


def test_a_name_passed_on_during_a_stop_does_not_pass_on_its_dice(weirth):
    weirth(f"""{BAND}
        gm: /init begin surprised:none
        ann: /init declare action:grapple target:Orc
        bob: /init declare action:attack target:Orc
        dice 1/initiative/Able=5, 1/attack/Mora/1=19
        gm: /init roll
        ann: /init edit name:Morag
        bob: /init edit name:Mora
        gm: /init next
        expect attack name:Mora segment:5 die:1
    """)
