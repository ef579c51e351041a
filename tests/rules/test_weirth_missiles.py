"""Volleys, aimed shots and cover."""

BAND = """
    ann: /init join name:Able hp:20
    bob: /init join name:Pell hp:20 weapon:short bow
    gm: /gm add name:Goblin count:3 hp:9
    gm: /gm add name:Orc hp:9
    gm: /init begin surprised:none
"""
SHIELDS = """
    ann: /init join name:Mora hp:20
    bob: /init join name:Ward hp:20 shield:true
    cat: /init join name:Second hp:20 shield:true
    gm: /gm add name:Slinger weapon:sling
    gm: /init begin surprised:none
    gm: /init declare who:Slinger action:shoot target:Mora
    bob: /init cover ally:Mora
"""


def test_each_shot_of_a_volley_picks_afresh_from_the_standing_of_the_group(weirth):
    weirth(f"""{BAND}
        gm: /gm hp who:Goblin 1 change:=0
        bob: /init declare action:shoot target:Goblin 2
        dice 1/volley/Pell/1=2, 1/volley/Pell/2=1, 1/attack/Pell/1=9
        gm: /init roll
        expect attack segment:1 target:Goblin 3 arc:2 total:9
        expect attack segment:6 target:Goblin 2 arc:2
    """)


def test_the_arc_takes_in_engaged_friends_but_never_the_shooter(weirth):
    weirth(f"""{BAND}
        bob: /init declare action:shoot target:foes
        gm: /init declare who:Goblin action:attack target:party
        gm: /init roll
        expect attack name:Pell segment:1 target:Goblin 1 arc:4
        expect attack name:Pell segment:6 target:Able arc:5
        bob: /init declare action:shoot target:Goblin
        replied Friends in the arc can be hit: Able
    """)


def test_a_shot_with_no_one_in_the_arc_lapses(weirth):
    weirth(f"""{BAND}
        bob: /init declare action:shoot target:Orc
        gm: /gm hp who:foes change:=0
        gm: /init roll
        count 0 attack
        shown no one to shoot at
    """)


def test_every_aimed_shot_is_at_minus_2_on_the_figure_named(weirth):
    weirth(f"""{BAND}
        bob: /init declare action:aim target:Goblin 3
        dice 1/attack/Pell/1=11, 1/attack/Pell/2=12
        gm: /init roll
        expect attack target:Goblin 3 total:9 hit:false
        expect attack target:Goblin 3 total:10 hit:true
    """)


def test_a_coverer_outside_the_arc_takes_volley_shots_until_it_says_otherwise(weirth):
    weirth(f"""{SHIELDS}
        refused ann: /init cover ally:Ward
        refused bob: /init cover ally:Slinger
        dice 1/attack/Slinger/1=9
        gm: /init roll
        expect attack round:1 target:Ward covering:Mora total:10 hit:false
        gm: /init roll
        expect attack round:2 target:Ward
        bob: /init cover
        gm: /init roll
        expect attack round:3 target:Mora
    """)


def test_the_first_standing_coverer_takes_the_shot(weirth):
    weirth(f"""{SHIELDS}
        cat: /init cover ally:Mora
        gm: /init roll
        expect attack round:1 target:Ward
        gm: /gm hp who:Ward change:=0
        gm: /init roll
        expect attack round:2 target:Second
    """)


def test_cover_is_for_one_ally_and_never_chains(weirth):
    weirth(f"""{SHIELDS}
        cat: /init cover ally:Ward
        gm: /init roll
        expect attack round:1 target:Ward
        bob: /init cover ally:Second
        gm: /init roll
        expect attack round:2 target:Mora
    """)


def test_cover_does_not_take_aimed_shots_or_the_coverers_own(weirth):
    weirth(f"""{SHIELDS}
        gm: /init declare who:Slinger action:aim target:Mora
        bob: /init declare action:shoot target:Mora weapon:sling
        gm: /init roll
        count 2 attack target:Mora
    """)
