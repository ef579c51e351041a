"""Giving orders, and what becomes of one that is missing."""

BAND = """
    ann: /init join name:Able hp:20 weapon:long sword
    bob: /init join name:Blake hp:20 weapon:short bow
    gm: /gm add name:Goblin count:3 hp:5
    gm: /init begin surprised:none
"""


def test_an_order_is_secret_and_changeable_until_the_roll(weirth):
    weirth(f"""{BAND}
        gm: /init declare who:Goblin 1 action:other note:zugzwang
        secret zugzwang
        gm: /init declare who:Goblin 1 action:hold
        ann: /init declare action:attack target:Goblin 1
        ann: /init declare action:attack target:Goblin 2
        gm: /init roll
        count 1 attack
        expect attack name:Able target:Goblin 2
    """)


def test_an_action_needs_the_right_weapon(weirth):
    weirth(f"""{BAND}
        refused bob: /init declare action:attack target:Goblin 1
        replied no melee weapon
        refused ann: /init declare action:shoot target:Goblin
        refused ann: /init declare action:aim target:Goblin 1
        refused ann: /fend targets:Goblin 1 weapon:trident
        replied more than 5 feet
        refused bob: /fend targets:Goblin 1
        ann: /fend targets:Goblin 1 weapon:staff
        bob: /init declare action:grapple target:Goblin 1
    """)


def test_an_incomplete_order_is_refused(weirth):
    weirth(f"""{BAND}
        refused ann: /init declare action:attack
        refused ann: /init declare action:attack target:Able
        refused ann: /init declare action:attack target:Goblin 1, Goblin 2
        refused ann: /init declare action:other
        refused ann: /init declare action:cast
        refused ann: /init standing action:cast spell:Sleep
    """)


def test_a_grapple_is_one_roll_with_no_damage(weirth):
    weirth("""
        ann: /init join name:Able hp:9
        gm: /gm add name:Bear to_hit:20 damage:1d3/1d3/1d6
        gm: /init begin surprised:none
        gm: /init declare who:Bear action:grapple target:Able
        gm: /init roll
        count 1 attack
        expect attack action:grapple weapon:null hit:true damage:0
        figure name:Able hp:9
    """)


def test_a_group_pairs_off_and_a_single_figure_takes_the_first_standing(weirth):
    weirth(f"""{BAND}
        gm: /init declare who:Goblin action:attack target:party
        gm: /init roll
        expect attack name:Goblin 1 target:Able
        expect attack name:Goblin 2 target:Blake
        expect attack name:Goblin 3 target:Able
        gm: /gm hp who:Goblin 1 change:=0
        ann: /init declare action:attack target:Goblin
        gm: /init declare who:Goblin action:grapple target:party
        gm: /init roll
        expect attack round:2 name:Able target:Goblin 2
        expect attack round:2 name:Goblin 2 target:Able
        expect attack round:2 name:Goblin 3 target:Blake
    """)


def test_a_missing_order_is_the_standing_order_then_the_last_attack_then_hold(weirth):
    weirth(f"""{BAND}
        ann: /init declare action:attack target:Goblin 1
        bob: /init declare action:aim target:Goblin 2
        gm: /init declare who:Goblin 1 action:grapple target:Able
        gm: /init roll
        ann: /init standing action:attack target:Goblin 3
        gm: /init roll
        count 1 attack round:2 name:Able target:Goblin 3
        count 2 attack round:2 name:Blake target:Goblin 2
        count 3 attack round:2
    """)


def test_a_fend_and_a_volley_repeat_but_a_spell_never_does(weirth):
    weirth(f"""{BAND}
        ann: /fend targets:Goblin 1 weapon:spear
        bob: /init declare action:shoot target:Goblin
        gm: /init declare who:Goblin 3 action:cast spell:Sleep
        gm: /init roll
        gm: /init next
        gm: /init roll
        count 1 fend round:2 name:Able weapon:spear
        count 2 attack round:2 name:Blake
        count 0 spell round:2
    """)


def test_a_missing_order_that_is_no_longer_allowed_is_hold(weirth):
    weirth(f"""{BAND}
        ann: /init standing action:attack target:Goblin 1 weapon:two-handed sword
        gm: /init roll
        gm: /init roll
        gm: /init roll
        count 1 attack round:1 name:Able
        count 0 attack round:2 name:Able
        count 1 attack round:3 name:Able
    """)


def test_an_ally_may_be_targeted_and_the_reply_says_so(weirth):
    weirth(f"""{BAND}
        ann: /init declare action:cast spell:Enlarge target:Blake
        replied Blake is an ally
        ann: /init declare action:attack target:Blake
        replied Blake is an ally
        gm: /init roll
        expect attack name:Able target:Blake
    """)


def test_the_reply_to_a_standing_order_names_an_ally_too(weirth):
    weirth(f"""{BAND}
        ann: /init standing action:attack target:Blake
        replied Blake is an ally
    """)


def test_only_a_spell_or_an_other_may_name_the_fallen(weirth):
    weirth(f"""{BAND}
        gm: /gm hp who:Goblin 1 change:=0
        refused ann: /init declare action:attack target:Goblin 1
        refused ann: /init declare action:grapple target:Goblin 1
        refused ann: /init declare action:move target:Goblin 1
        refused ann: /fend targets:Goblin 1 weapon:spear
        refused bob: /init declare action:shoot target:Goblin 1
        refused bob: /init declare action:aim target:Goblin 1
        ann: /init declare action:other target:Goblin 1 note:loots it
        bob: /init declare action:cast spell:Sleep target:Goblin 1
    """)


def test_a_thrown_weapon_stays_in_hand(weirth):
    weirth(f"""{BAND}
        ann: /init declare action:aim target:Goblin 1 weapon:spear
        gm: /init roll
        gm: /init roll
        count 2 attack name:Able weapon:spear
        figure name:Able weapon:spear
    """)
