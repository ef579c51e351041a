"""Using an item, turning the undead, binding wounds and fleeing."""

import pytest

BAND = """
    ann: /init join name:Cuth hp:20 class:cleric
    bob: /init join name:Able hp:20
    gm: /gm add name:Orc hp:20 to_hit:20
    gm: /init begin surprised:none
"""
TURN = "ann: /init declare action:turn"


@pytest.mark.parametrize(
    ("item", "dice", "under_bx"),
    [
        ("healing potion", "2d4+2", "1d6+1"),
        ("flaming oil target:Orc", "2d6", "1d8"),
        ("holy water target:Orc", "1d6+1", "1d8"),
    ],
)
def test_the_standard_items(fight, rules, item, dice, under_bx):
    fight(f"""{BAND}
        gm: /init edit who:Orc special:undead
        refused bob: /init declare action:use item:rope
        bob: /init declare action:use item:{item}
        dice ?1/attack/Able/1=20
        gm: /init roll
        expect effect_roll notation:{under_bx if rules == "bx" else dice}
        expect effect target:{"Orc" if "Orc" in item else "Able"}
        gm: /init roll
        count 1 use
    """)


@pytest.mark.parametrize("order", ["use item:healing potion", "turn", "bind target:Able"])
def test_they_come_with_the_spells_of_their_own_segment_undisturbed_whatever_the_weapon(weirth, order):
    weirth(f"""{BAND}
        ann: /init edit weapon:staff
        gm: /gm add name:Bones special:undead
        ann: /init declare action:{order}
        gm: /init declare who:Orc action:attack target:Cuth
        dice 1/initiative/Cuth=4, 1/initiative/Orc=4, ?1/turn/Cuth/1=6
        gm: /init roll
        expect attack segment:4 hit:true
        expect effect name:Cuth segment:4
        now 2 orders
    """)


@pytest.mark.parametrize(
    ("level", "undead", "roll", "result"),
    [
        (1, "hd:1", 7, "fled"),
        (1, "hd:1", 6, None),
        (1, "hd:2", 9, "fled"),
        (1, "hd:2", 8, None),
        (2, "hd:3", 11, "fled"),
        (2, "hd:3", 10, None),
        (1, "hd:3", 12, None),
        (2, "hd:1", 2, "fled"),
        (3, "hd:1", 2, "fled"),
        (4, "hd:1", 2, "dead"),
        (8, "hd:20", 7, "fled"),
        (1, "hd:1 special:undead 3", 10, None),
    ],
)
def test_turning_goes_by_rank_less_the_clerics_level(fight, level, undead, roll, result):
    fight(f"""{BAND}
        ann: /init edit level:{level}
        gm: /gm add name:Bones special:undead {undead}
        {TURN}
        dice 1/turn/Cuth/1={roll // 2}, 1/turn/Cuth/2={roll - roll // 2}
        gm: /init roll
        count {int(result == "fled")} effect target:Bones condition:fled
        count {int(result == "dead")} effect target:Bones dies:true
        {"" if result else "refused "}{TURN}
    """)


def test_the_second_roll_gives_levels_of_visible_enemies_lowest_first(fight):
    fight(f"""{BAND}
        refused bob: /init declare action:turn
        gm: /gm add name:Zombie count:2 hd:2 special:undead
        gm: /gm add name:Ghost hidden:true special:undead
        gm: /gm add name:Pet side:party special:undead
        gm: /gm add name:Bones count:2 special:undead
        {TURN}
        dice 1/turn/Cuth/1=6, 1/turn/Cuth/2=6, 1/turn/Cuth/3=2, 1/turn/Cuth/4=3
        gm: /init roll
        expect effect target:Bones 1
        expect effect target:Bones 2
        expect effect target:Zombie 1
        count 3 effect
    """)


def test_binding_stops_bleeding_or_wakes(fight):
    fight(f"""{BAND}
        gm: /gm settings bleeding:true
        gm: /gm hp who:Able change:=0
        gm: /init roll
        ann: /init declare action:bind target:Able
        gm: /init roll
        gm: /init roll
        figure name:Able hp:-1
        gm: /gm hp who:Able change:=5
        gm: /gm condition who:Able name:asleep
        ann: /init declare action:bind target:Able
        gm: /init roll
        bob: /init declare action:hold
    """)


@pytest.mark.parametrize("effects", ["bot", "gm"])
def test_one_who_flees_is_easier_to_strike_and_has_fled_if_able_at_the_end(fight, rules, effects):
    fight(f"""{BAND}
        gm: /gm settings effects:{effects}
        gm: /gm add name:Rat count:2
        gm: /init declare who:Orc, Rat 1 action:flee
        gm: /gm condition who:Rat 1 name:webbed
        ann: /init edit weapon:sling
        ann: /init declare action:aim target:Orc
        bob: /init declare action:attack target:Orc
        gm: /init roll
        count 1 attack name:Able total:3
        count {int(rules == "bx")} attack name:Cuth total:3
        count 1 effect condition:fled
        refused bob: /init declare action:attack target:Orc
        gm: /gm condition who:Orc name:fled lift:true
        bob: /init declare action:attack target:Orc
    """)
