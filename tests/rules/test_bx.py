"""Basic/Expert side initiative."""

import pytest

BAND = """
    gm: /init start rules:bx auto_roll:false
    ann: /init join name:Brand hp:20 weapon:long sword
    bob: /init join name:Mora hp:20 weapon:dagger
    cat: /init join name:Pell hp:20 weapon:short bow
    gm: /gm add name:Orc count:2 hp:9 weapon:spear
"""
BEGUN = f"{BAND} gm: /init begin surprised:none"


def test_a_turn_is_movement_missiles_spells_and_melee_and_stops_straight_after_a_figure(play):
    play(f"""{BEGUN}
        dan: /init join name:Nob
        ann: /init declare action:attack target:Orc 1
        bob: /init declare action:other note:shouts
        cat: /init declare action:aim target:Orc 2
        dan: /init declare action:withdraw
        dice 1/initiative/party=2
        gm: /init roll
        expect manoeuvre name:Nob
        expect attack name:Pell target:Orc 2 total:1
        expect manoeuvre name:Mora
        count 1 attack
        gm: /init next
        expect attack name:Brand
    """)


def test_initiative_has_no_modifier_and_only_a_side_with_an_able_figure_rolls(play):
    play(f"""{BEGUN}
        ann: /init edit dex:18 init_bonus:3
        gm: /gm condition who:Orc name:held
        dice 1/initiative/party=4
        gm: /init roll
        expect initiative name:party score:4
        count 1 initiative
    """)


def test_whoever_is_dropped_first_loses_the_action_but_in_a_tie(play):
    play(f"""{BEGUN}
        gm: /gm hp who:Orc change:=1
        ann: /init declare action:attack target:Orc 1
        gm: /init declare who:Orc action:attack target:Brand
        dice 1/initiative/party=2, 1/attack/Brand/1=15, 2/attack/Brand/1=15
        gm: /init roll
        count 0 attack name:Orc 1
        gm: /init roll
        expect down round:2 name:Orc 2
        expect attack round:2 name:Orc 2
    """)


def test_tied_sides_take_each_phase_together(play):
    play(f"""{BEGUN}
        ann: /init declare action:attack target:Orc 1
        cat: /init declare action:shoot target:Orc 1
        gm: /init declare who:Orc 1 action:attack target:Brand
        gm: /init declare who:Orc 2 action:shoot target:Brand
        gm: /init roll
        expect attack name:Pell
        expect attack name:Orc 2
        expect attack name:Brand
        expect attack name:Orc 1
        shown Turn: party and foes
    """)


@pytest.mark.parametrize("weapon", ["battle axe", "halberd", "halberd thrust", "pole arm", "staff", "two-handed sword"])
def test_slow_weapons_come_last_side_by_side_missiles_first_and_with_no_tie(play, weapon):
    play(f"""{BEGUN}
        gm: /gm hp who:Orc 2 change:=1
        ann: /init declare action:attack target:Orc 2 weapon:{weapon}
        cat: /init declare action:shoot target:Orc 1 weapon:light crossbow
        gm: /init declare who:Orc 1 action:attack target:Brand
        gm: /init declare who:Orc 2 action:attack target:Brand weapon:{weapon}
        dice 1/attack/Brand/1=15
        gm: /init roll
        expect attack name:Orc 1
        expect attack name:Pell
        expect attack name:Brand
        count 0 attack name:Orc 2
    """)


@pytest.mark.parametrize("harm", ["hp who:Mora change:-1", "save who:Mora against:10"])
def test_a_caster_who_is_hurt_or_fails_a_save_before_its_turn_loses_the_spell(play, harm):
    play(f"""{BEGUN}
        bob: /init declare action:cast spell:Murk
        gm: /init declare who:Orc 1 action:other note:throws sand
        dice 1/initiative/foes=6
        gm: /init roll
        gm: /gm {harm}
        gm: /init next
        count 0 spell
        shown and loses Murk
    """)


def test_a_caster_who_is_hit_in_a_tie_keeps_the_spell(play):
    play(f"""{BEGUN}
        bob: /init declare action:cast spell:Murk
        gm: /init declare who:Orc 1 action:shoot target:Mora
        dice 1/attack/Orc 1/1=20
        gm: /init roll
        expect attack hit:true
        expect spell name:Mora
    """)


def test_the_free_action_is_an_ordinary_turn_with_nobody_slow(play):
    play(f"""{BAND}
        gm: /init begin surprised:foes
        cat: /init declare action:shoot target:Orc 1 weapon:light crossbow
        ann: /init declare action:attack target:Orc 1
        gm: /init roll
        expect attack round:0 name:Pell
        expect attack round:0 name:Brand
        count 0 initiative
    """)


def test_surprise_has_no_effect_if_every_side_is_surprised(play):
    play(f"""{BAND}
        gm: /init begin
        count 2 surprise surprised:true
        dice 1/initiative/party=6
        gm: /init roll
        expect initiative round:1 name:party die:6
    """)


def test_naturals_are_on_and_weapons_do_their_own_damage(play):
    play(f"""{BEGUN}
        ann: /init edit to_hit:30 weapon:club
        figure name:Brand damage:1d4
        figure name:Orc 1 damage:1d6
        ann: /init declare action:attack target:Orc 1
        gm: /init roll
        expect attack name:Brand hit:false natural:true
    """)


def test_what_the_other_rule_sets_have_is_refused(play):
    play(f"""{BEGUN}
        refused gm: /fend who:Orc 1 targets:Brand
        refused gm: /init standing who:Orc 1 action:fend target:Brand
        refused ann: /init cover ally:Mora
        refused gm: /gm jostle who:Mora
        refused bob: /init declare action:cast spell:Web casting_time:2
        refused gm: /gm settings draw_penalty:flat
    """)
