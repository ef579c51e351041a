"""Modifiers, heavy weapons, and the steps within a segment."""

import pytest

ATTACK, SHOOT = "attack target:Orc", "aim target:Orc"
MODIFIERS = {
    "dex": [(f"dex:{dex}", "hold", value) for dex, value in
            {2: 2, 3: 2, 4: 1, 7: 1, 8: 0, 13: 0, 14: -1, 17: -1, 18: -2, 19: -2}.items()],
    "str_bonus_and_load": [
        ("str:14", "hold", 0), ("str:15", "hold", -1), ("str:19", "hold", -1), ("init_bonus:2", "hold", -2),
        ("init_bonus:-1", "hold", 1), ("encumbered:true", ATTACK, 0),
    ],
    "armour": [
        ("shield:true", "hold", 1), ("armor:light", "hold", 1), ("armor:light shield:true", "hold", 1),
        ("armor:medium", "hold", 2), ("armor:heavy", "hold", 3), ("armor:medium shield:true", "hold", 3),
        ("armor:heavy shield:true", "hold", 4),
    ],
    "weapon": [
        ("weapon:dagger", ATTACK, -1), ("weapon:dagger", SHOOT, -1), ("weapon:dagger", "move", 0),
        ("weapon:spear", ATTACK, -1), ("weapon:spear", "fend target:Orc", -1), ("weapon:spear", SHOOT, 0),
        ("weapon:staff", ATTACK, 1), ("weapon:staff", "cast spell:Bless", 0), ("weapon:heavy crossbow", SHOOT, 1),
        ("weapon:staff", "grapple target:Orc", -2), ("weapon:halberd", ATTACK, 1),
        ("weapon:halberd thrust", ATTACK, -1), ("weapon:halberd", "fend target:Orc", -1),
    ],
}  # fmt: skip


@pytest.mark.parametrize("kind", MODIFIERS)
def test_each_modifier_is_added_to_the_figures_own_d10(weirth, table, kind):
    cases = dict(enumerate(MODIFIERS[kind]))
    joins = "\n".join(f"ann: /init join name:F{place} {stats}" for place, (stats, _, _) in cases.items())
    orders = "\n".join(f"ann: /init declare who:F{place} action:{order}" for place, (_, order, _) in cases.items())
    table.faces.update({f"1/initiative/F{place}": 5 for place in cases})
    weirth(f"gm: /gm add name:Orc\n{joins}\ngm: /init begin surprised:none\n{orders}\ngm: /init roll")
    scores = {each["name"]: each["score"] for each in table.events("initiative")}
    assert [(*case[:2], scores[f"F{place}"] - 5) for place, case in cases.items()] == MODIFIERS[kind]
    assert table.rolled["1/initiative/F0"] == 10


def test_under_1_counts_as_1_and_past_10_the_count_goes_on(weirth):
    weirth("""
        ann: /init join name:Pell dex:18 weapon:dart
        ann: /init join name:Mora dex:18
        ann: /init join name:Slow armor:heavy weapon:short bow
        gm: /gm add name:Orc
        gm: /init begin surprised:none
        ann: /init declare who:Pell, Slow action:aim target:Orc
        ann: /init declare who:Mora action:cast spell:Web
        dice 1/initiative/Slow=10
        gm: /init roll
        gm: /init next
        expect attack name:Pell segment:1
        expect spell name:Mora segment:3
        expect attack name:Pell segment:4
        expect attack name:Pell segment:7
        expect attack round:1 name:Slow segment:13
        expect attack round:1 name:Slow segment:18
        count 5 attack
    """)


def test_a_heavy_weapon_tires_hit_or_miss_without_str_15(weirth):
    weirth("""
        ann: /init join name:Weak str:14 weapon:two-handed sword
        bob: /init join name:Strong str:15 weapon:two-handed sword
        gm: /gm add name:Ogre hp:20 weapon:two-handed sword
        gm: /init begin surprised:none
        gm: /init declare who:party action:attack target:Ogre
        gm: /init declare who:Ogre action:attack target:Weak
        gm: /init roll
        refused ann: /init declare action:attack target:Ogre
        refused ann: /init declare action:aim target:Ogre weapon:heavy crossbow
        refused ann: /fend targets:Ogre
        bob: /init declare action:attack target:Ogre
        gm: /init declare who:Ogre action:attack target:Weak
        ann: /init declare action:grapple target:Ogre
        gm: /init roll
        ann: /fend targets:Ogre
        gm: /init roll
        refused ann: /init declare action:attack target:Ogre
    """)


def test_a_heavy_weapon_that_makes_no_hit_roll_does_not_tire(weirth):
    weirth("""
        ann: /init join name:Weak weapon:halberd
        gm: /gm add name:Imp side:fiends
        gm: /gm add name:Orc
        gm: /init begin surprised:none
        ann: /init declare action:attack target:Imp
        gm: /gm remove who:Imp
        gm: /init roll
        ann: /init declare action:attack target:Orc
    """)


def test_a_halberd_thrusts_and_fends_without_tiring_and_a_fend_keeps_the_grip(weirth, table):
    weirth("""
        ann: /init join name:Hal to_hit:20 weapon:halberd
        gm: /gm add name:Orc hp:20
        gm: /init begin surprised:none
        ann: /init declare action:attack target:Orc
        gm: /init roll
        ann: /fend targets:Orc
        gm: /init roll
        expect fend round:2 weapon:halberd thrust
        figure name:Hal weapon:halberd
        ann: /init declare action:attack target:Orc weapon:halberd thrust
        gm: /init roll
        ann: /init declare action:attack target:Orc weapon:halberd
    """)
    assert (table.rolled["1/damage/Hal/1/1"], table.rolled["3/damage/Hal/1/1"]) == (10, 6)


def test_a_segment_goes_missiles_fends_melee_spells(weirth):
    weirth("""
        ann: /init join name:Mora
        ann: /init join name:Runner
        ann: /init join name:Able
        ann: /init join name:Brand weapon:spear
        ann: /init join name:Pell weapon:sling
        gm: /gm add name:Orc
        gm: /init begin surprised:none
        ann: /init declare who:Mora action:cast spell:Web
        ann: /init declare who:Runner action:move
        ann: /init declare who:Able action:attack target:Orc
        ann: /fend who:Brand targets:Orc
        ann: /init declare who:Pell action:aim target:Orc
        dice 1/initiative/Runner=3, 1/initiative/Able=3, 1/initiative/Brand=4, 1/initiative/Pell=3
        gm: /init roll
        expect attack segment:3 name:Pell
        expect fend segment:3 name:Brand
        expect manoeuvre segment:3 name:Runner
        expect attack segment:3 name:Able
        expect spell segment:3 name:Mora
    """)


def test_an_arrow_drops_a_swordsman_first_and_two_swordsmen_drop_each_other(weirth):
    weirth("""
        ann: /init join name:Able hp:1 to_hit:20
        ann: /init join name:Blake to_hit:20
        bob: /init join name:Pell to_hit:20 weapon:sling
        gm: /gm add name:Orc count:3 hp:1 to_hit:20
        gm: /init begin surprised:none
        bob: /init declare action:aim target:Orc 1
        ann: /init declare who:Able, Blake action:attack target:Orc 2
        gm: /init declare who:Orc 1, Orc 2 action:attack target:Able
        gm: /init roll
        count 0 attack name:Orc 1
        expect attack name:Blake target:Orc 2
        figure name:Able hp:0
        figure name:Orc 2 hp:-1
        figure name:Orc 3 hp:1
    """)


def test_one_who_moves_ends_the_step_unengaged_even_if_attacked_in_it(weirth):
    weirth("""
        ann: /init join name:Runner
        bob: /init join name:Pell weapon:sling
        gm: /gm add name:Orc
        gm: /init begin surprised:none
        ann: /init declare action:move
        bob: /init declare action:shoot target:Orc
        gm: /init declare who:Orc action:attack target:Runner
        dice 1/initiative/Pell=2
        gm: /init roll
        expect attack name:Orc target:Runner
        expect attack name:Pell arc:1
    """)
