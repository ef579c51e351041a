"""Figures, their defaults, and what a hit does."""


def test_figures_take_their_default_sides_and_groups_are_numbered(weirth):
    weirth("""
        ann: /init join name:Able
        gm: /gm add name:Goblin count:3
        gm: /gm add name:Wolf side:beasts
        gm: /gm add name:Goblin
        figure name:Able side:party
        figure name:Goblin 1 side:foes group:Goblin
        figure name:Goblin 3 side:foes group:Goblin
        figure name:Goblin 4 side:foes group:Goblin
        figure name:Wolf side:beasts
        gm: /gm add name:wolf
        figure name:Wolf 1 side:beasts group:Wolf
        figure name:Wolf 2 side:beasts group:Wolf
        refused gm: /gm add name:able
        refused bob: /init join name:Able
    """)


def test_a_group_never_repeats_a_name(weirth, table):
    weirth("""
        gm: /gm add name:Rat 9999
        gm: /gm add name:Rat count:2
        gm: /gm add name:Rat count:2
    """)
    assert len({figure["name"] for figure in table.figures()}) == 5


def test_what_is_not_given_has_its_default(weirth, table):
    weirth("""
        ann: /init join name:Able
        replied level 1 · DEX 10 · STR 10
        dice 0/hp/Orc/1=6
        gm: /gm add name:Orc
        gm: /init card who:Orc
        replied HD 1 · DEX 10
        figure name:Able hp:null ac:10 to_hit:0 weapon:fist damage:1d2
        figure name:Orc hp:6 ac:10 to_hit:1 weapon:natural damage:1d6
    """)
    assert "STR" not in table.do("gm: /init card who:Orc")


def test_hit_dice_give_hp_and_to_hit(weirth, table):
    weirth("""
        dice 0/hp/Ogre/1=8, 0/hp/Ogre/2=3, 0/hp/Ogre/3=2, 0/hp/Ogre/4=5, 0/hp/Goblin/1=1, 0/hp/Kobold/1=4
        gm: /gm add name:Ogre hd:4+1
        gm: /gm add name:Goblin hd:1-1
        gm: /gm add name:Kobold hd:½
        figure name:Ogre hp:19 to_hit:4
        figure name:Goblin hp:1 to_hit:0
        figure name:Kobold hp:4 to_hit:0
    """)
    assert (table.rolled["0/hp/Ogre/1"], table.rolled["0/hp/Kobold/1"]) == (8, 4)


def test_a_name_that_is_used_again_gets_new_dice(weirth):
    weirth("""
        dice 0/hp/Orc/1=8
        gm: /gm add name:Orc
        gm: /gm remove who:Orc
        gm: /gm add name:Orc
        figure name:Orc hp:1
    """)


def test_ac_follows_armour_and_shield_unless_it_is_given(weirth):
    weirth("""
        ann: /init join name:Light armor:light
        ann: /init join name:Medium armor:medium
        gm: /gm add name:Heavy armor:heavy shield:true
        gm: /gm add name:Bare shield:true
        gm: /gm add name:Given armor:heavy shield:true ac:12
        figure name:Light ac:12
        figure name:Medium ac:14
        figure name:Heavy ac:17
        figure name:Bare ac:11
        figure name:Given ac:12
    """)


def test_descending_ac_and_thac0_are_converted_and_shown_in_both_forms(weirth):
    weirth("""
        ann: /init join name:Able ac:5 thac0:17
        replied 5 [14]
        gm: /gm add name:Orc ac:[13] thac0:20
        replied 6 [13]
        figure name:Able ac:14 to_hit:2
        figure name:Orc ac:13 to_hit:-1
        refused ann: /init join name:Blake thac0:17 to_hit:5
    """)


def test_a_hit_needs_the_ac_and_does_at_least_1(weirth):
    weirth("""
        ann: /init join name:Able to_hit:2 damage:1d4-3
        bob: /init join name:Blake to_hit:2
        cat: /init join name:Cole weapon:broad sword
        gm: /gm add name:Orc hp:20 ac:14
        gm: /init begin surprised:none
        gm: /init declare who:party action:attack target:Orc
        dice 1/attack/Able/1=12, 1/attack/Blake/1=11, 1/attack/Cole/1=14, 1/damage/Cole/1/1=3, 1/damage/Cole/1/2=4
        gm: /init roll
        expect attack name:Able total:14 hit:true damage:1
        expect attack name:Blake total:13 hit:false damage:0
        expect attack name:Cole hit:true damage:7
        figure name:Orc hp:12
    """)


def test_own_damage_is_only_for_the_weapon_it_came_with(weirth):
    weirth("""
        ann: /init join name:Able to_hit:20 weapon:battle axe damage:1d10+4
        gm: /gm add name:Orc hp:20
        gm: /init begin surprised:none
        ann: /init declare action:attack target:Orc weapon:dagger
        figure name:Able weapon:battle axe
        gm: /init roll
        expect attack round:1 weapon:dagger damage:1
        figure name:Able weapon:dagger damage:1d4
        ann: /init declare action:attack target:Orc weapon:battle axe
        gm: /init roll
        expect attack round:2 damage:5
    """)


def test_a_routine_is_rolled_whole_on_one_target_who_then_does_nothing(weirth):
    weirth("""
        ann: /init join name:Scout hp:2
        gm: /gm add name:Mule count:2 hp:2 side:party
        gm: /gm add name:Ghoul to_hit:20 damage:1d3/1d3/1d6
        gm: /init begin surprised:none
        gm: /init declare who:Ghoul action:attack target:Mule 1
        gm: /init declare who:Mule 1 action:attack target:Ghoul
        dice 1/initiative/Mule 1=2, 1/damage/Ghoul/1/1=2, 1/damage/Ghoul/2/1=3, 1/damage/Ghoul/3/1=6
        gm: /init roll
        count 3 attack name:Ghoul target:Mule 1 segment:1
        count 0 attack name:Mule 1
        figure name:Mule 1 hp:-9 wounds:down
        refused gm: /init declare who:Mule 1 action:hold
    """)


def test_untracked_hp_is_tallied_and_stands_until_the_gm_sets_0(weirth):
    weirth("""
        ann: /init join name:Able
        gm: /gm add name:Giant to_hit:20 damage:1d6+50
        gm: /init begin surprised:none
        gm: /init declare who:Giant action:attack target:Able
        gm: /init roll
        figure name:Able hp:null wounds:hurt
        shown 51 damage taken
        ann: /init declare action:hold
        gm: /gm hp who:Able change:=0
        figure name:Able wounds:down
    """)
