"""/gm hp."""


def test_hp_is_lowered_raised_to_the_maximum_and_set(weirth):
    weirth("""
        gm: /gm add name:Orc hp:10
        gm: /gm hp who:Orc change:-12
        figure name:Orc hp:-2 wounds:down
        gm: /gm hp who:Orc change:+7
        figure name:Orc hp:5 wounds:badly hurt
        gm: /gm hp who:Orc change:+50
        replied Healing stops at the maximum
        figure name:Orc hp:10 wounds:unhurt
        gm: /gm hp who:Orc change:=15
        gm: /gm hp who:Orc change:−1
        figure name:Orc hp:14 max_hp:15 wounds:hurt
    """)


def test_dice_are_rolled_for_each_figure_and_players_see_only_a_word(weirth):
    weirth("""
        ann: /init join name:Able
        gm: /gm add name:Orc count:2 hp:7777
        gm: /init begin surprised:none
        dice 1/change/Orc 1/1/1=6, 1/change/Orc 2/1/1=2
        gm: /gm hp who:Orc change:-1d6+1
        figure name:Orc 1 hp:7770
        figure name:Orc 2 hp:7774
        shown Orc 1 is hurt
        secret 7770
    """)


def test_a_change_that_cannot_be_read_is_refused(weirth):
    weirth("""
        ann: /init join name:Able hp:10
        refused gm: /gm hp who:Able change:3
        refused gm: /gm hp who:Able change:--3
        refused gm: /gm hp who:Able change:-lots
        refused gm: /gm hp who:Able change:=999999
        figure name:Able hp:10
    """)


def test_untracked_hp_is_tallied_until_a_number_is_set(weirth):
    weirth("""
        ann: /init join name:Able
        gm: /gm hp who:Able change:-5
        gm: /gm hp who:Able change:+2
        replied Able has 3 damage
        figure name:Able hp:null
        gm: /gm hp who:Able change:=6
        gm: /gm hp who:Able change:-6
        figure name:Able hp:0 wounds:down
    """)


def test_a_figure_that_fell_untracked_has_no_maximum_to_stop_healing(weirth):
    weirth("""
        ann: /init join name:Able
        gm: /gm hp who:Able change:=0
        gm: /gm hp who:Able change:+5
        figure name:Able hp:5
        ann: /init edit hp:8
        gm: /gm hp who:Able change:+5
        figure name:Able hp:8
    """)
