"""Fending under the weapon speed rules."""

import pytest

# The foes win every round. Brand's score of 1 puts his spear at −4.
BAND = """
    ann: /init join name:Brand hp:30 weapon:spear
    bob: /init join name:Able hp:30
    gm: /gm add name:Orc count:3 hp:20 init_bonus:10
    gm: /init begin
"""


def test_the_first_watched_foe_is_struck_first_and_a_hit_keeps_it_off(speed):
    speed(f"""{BAND}
        ann: /fend targets:Orc 3, Orc 2
        gm: /init declare who:Orc action:attack target:Brand
        dice 1/attack/Brand/1=14, 1/damage/Brand/1/1=5
        gm: /init roll
        expect attack name:Orc 1
        expect fend name:Brand target:Orc 2 total:10 damage:5 blocked:true
        expect attack name:Orc 3
        count 1 fend
        count 2 attack
    """)


def test_a_fend_that_misses_was_still_the_one_attack(speed):
    speed(f"""{BAND}
        ann: /fend targets:Orc
        gm: /init declare who:Orc action:grapple target:Brand
        gm: /init roll
        expect fend target:Orc 1 hit:false blocked:false
        expect attack name:Orc 1
        count 1 fend
        count 0 attack name:Brand
    """)


@pytest.mark.parametrize(
    "order", ["attack target:Brand weapon:pole arm", "aim target:Brand weapon:dagger", "attack target:Able"]
)
def test_an_equal_weapon_a_shot_or_a_blow_at_another_leaves_the_attack_held(speed, order):
    speed(f"""{BAND}
        ann: /fend targets:Orc 2
        gm: /init declare who:Orc 2 action:{order}
        bob: /init declare action:attack target:Orc 1
        gm: /init roll
        count 0 fend
        expect attack name:Able
        expect attack name:Brand target:Orc 2 total:-3
    """)


def test_a_held_attack_goes_to_the_first_named_standing_or_is_redirected(speed):
    speed(f"""{BAND}
        ann: /fend targets:Orc 2, Orc 3
        gm: /gm hp who:Orc 2 change:=0
        gm: /init roll
        expect attack round:1 name:Brand target:Orc 3
        ann: /fend targets:Orc 3
        gm: /gm hp who:Orc 3 change:=0
        gm: /init roll
        expect attack round:2 name:Brand target:Orc 1 turned_from:Orc 3
    """)


def test_a_held_attack_can_set_off_a_longer_weapons_fend(speed):
    speed(f"""{BAND}
        ann: /fend targets:Orc 1
        gm: /fend who:Orc 1 targets:Brand weapon:staff
        dice 1/attack/Brand/1=20
        gm: /init roll
        expect fend name:Brand target:Orc 1 blocked:true
        count 0 attack
    """)


def test_a_halberd_fends_in_the_grip_ordered(speed, table):
    speed(f"""{BAND}
        ann: /fend targets:Orc 1 weapon:halberd
        gm: /init declare who:Orc 1 action:attack target:Brand
        dice 1/attack/Brand/1=19
        gm: /init roll
        expect fend weapon:halberd total:10 hit:true
    """)
    assert table.rolled["1/damage/Brand/1/1"] == 10


def test_a_foe_that_has_hit_cannot_be_fended_until_the_fender_withdraws(speed):
    speed(f"""{BAND}
        gm: /init declare who:Orc 1 action:attack target:Brand
        gm: /init declare who:Orc 2 action:aim target:Brand weapon:sling
        dice 1/attack/Orc 1/1=20, 1/attack/Orc 2/1=20, 4/attack/Orc 1/1=20
        gm: /init roll
        refused ann: /fend targets:Orc 1
        ann: /fend targets:Orc 2
        ann: /fend targets:Orc 1, Orc 3
        gm: /init roll
        count 0 fend
        expect attack round:2 name:Brand target:Orc 1
        ann: /init declare action:move
        gm: /init roll
        refused ann: /fend targets:Orc 1
        ann: /init declare action:withdraw
        gm: /init roll
        ann: /fend targets:Orc 1
        gm: /init roll
        expect fend round:5 target:Orc 1
    """)


def test_a_hit_after_the_withdrawal_bars_the_fend_again(speed):
    speed(f"""{BAND}
        dice 2/initiative/party=12, 2/attack/Orc 1/1=20
        gm: /init roll
        ann: /init declare action:withdraw
        gm: /init declare who:Orc 1 action:grapple target:Brand
        gm: /init roll
        gm: /init next
        refused ann: /fend targets:Orc 1
    """)


def test_a_fender_that_fell_in_a_tie_still_fends_but_loses_a_held_attack(speed):
    speed("""
        gm: /gm add name:Orc count:3 hp:9 to_hit:20
        ann: /init join name:Brand hp:1 to_hit:20 weapon:spear
        bob: /init join name:Pike hp:1 weapon:spear
        gm: /init begin
        gm: /fend who:party targets:Orc 3
        gm: /init declare who:Orc action:attack target:party
        gm: /init roll
        expect down name:Brand
        expect fend name:Brand target:Orc 3 blocked:true
        count 0 attack name:Pike
        count 0 fend name:Pike
    """)
