"""Fending under the Weirth rules."""

import pytest

# Brand always hits, on segment 1 unless a die says otherwise.
BAND = """
    ann: /init join name:Brand level:3 hp:20 to_hit:20 weapon:spear damage:1d6+5
    bob: /init join name:Able hp:20 to_hit:20 weapon:spear
    gm: /gm add name:Goblin count:3 hp:9 dex:12
    gm: /init begin surprised:none
"""


def test_a_fender_takes_one_foe_for_every_two_levels_or_hit_dice(weirth):
    weirth("""
        ann: /init join name:L0 level:0 weapon:spear
        ann: /init join name:L2 level:2 weapon:spear
        ann: /init join name:L3 level:3 weapon:spear
        gm: /gm add name:Troll hd:5 side:party weapon:spear
        gm: /gm add name:Kobold hd:1/2 side:party weapon:spear
        gm: /gm add name:Rat count:5
        gm: /gm hp who:Rat 1 change:=0
        gm: /init begin surprised:none
        refused ann: /fend who:L2 targets:Rat 2, Rat 3
        gm: /fend who:party targets:foes
        gm: /init roll
        count 1 fend name:L0
        count 1 fend name:L2 target:Rat 2
        count 2 fend name:L3
        count 3 fend name:Troll
        count 1 fend name:Kobold
        count 8 fend
    """)


def test_a_hit_does_2_hp_and_a_failed_dex_check_stops_attacks_on_anyone_for_that_round(weirth):
    weirth(f"""{BAND}
        ann: /fend targets:Goblin 1, Goblin 2
        gm: /init declare who:Goblin action:attack target:Able
        dice 1/dex/Goblin 1/Brand=13, 1/dex/Goblin 2/Brand=12
        gm: /init roll
        expect fend segment:1 target:Goblin 1 damage:2 blocked:true
        expect fend segment:1 target:Goblin 2 damage:2 blocked:false
        count 0 attack name:Goblin 1
        count 1 attack name:Goblin 2 segment:1
        count 0 attack name:Brand
        figure name:Goblin 1 hp:7
        gm: /init roll
        count 1 attack round:2 name:Goblin 1
    """)


@pytest.mark.parametrize("order", ["grapple", "fend weapon:staff", "shoot weapon:sling"])
def test_a_blocked_foe_makes_no_grapple_fend_or_shot(weirth, order):
    weirth(f"""{BAND}
        ann: /fend targets:Goblin 1
        gm: /init declare who:Goblin 1 target:Able action:{order}
        dice 1/initiative/Goblin 1=6, 1/dex/Goblin 1/Brand=20
        gm: /init roll
        count 0 attack
        count 0 fend name:Goblin 1
    """)


def test_a_fend_stops_the_shots_that_are_still_to_come(weirth):
    weirth(f"""{BAND}
        ann: /fend targets:Goblin 1
        gm: /init declare who:Goblin 1 action:aim target:Able weapon:dart
        dice 1/dex/Goblin 1/Brand=20
        gm: /init roll
        count 1 attack name:Goblin 1
    """)


def test_each_fend_that_hits_forces_its_own_check(weirth):
    weirth(f"""{BAND}
        gm: /fend who:party targets:Goblin 1
        gm: /init declare who:Goblin 1 action:attack target:Able
        dice 1/dex/Goblin 1/Brand=20, 1/dex/Goblin 1/Able=1
        gm: /init roll
        expect fend name:Brand blocked:true
        expect fend name:Able blocked:false
        count 0 attack
        figure name:Goblin 1 hp:5
    """)


def test_a_foe_with_no_attack_to_come_only_loses_the_2_hp(weirth, table):
    weirth("""
        ann: /init join name:Brand level:9 to_hit:20 weapon:spear
        bob: /init join name:Able to_hit:20 weapon:spear
        gm: /gm add name:Dropped hp:2
        gm: /gm add name:Struck hp:9
        gm: /gm add name:Blocked hp:9
        gm: /gm add name:Caster hp:9
        gm: /gm add name:Fender hp:9 weapon:spear
        gm: /init begin surprised:none
        ann: /fend targets:foes
        bob: /fend targets:Blocked
        gm: /init declare who:Dropped, Struck, Blocked action:attack target:Able
        gm: /init declare who:Caster action:cast spell:Bless
        gm: /fend who:Fender targets:Able
        dice 1/initiative/Brand=5, 1/initiative/Fender=5, 1/initiative/Dropped=9, 1/initiative/Blocked=9
        dice 1/dex/Blocked/Able=20
        gm: /init roll
        count 5 fend name:Brand damage:2 blocked:false
        expect spell name:Caster
    """)
    assert [key for key in table.rolled if "/dex/" in key] == ["1/dex/Blocked/Able"]
