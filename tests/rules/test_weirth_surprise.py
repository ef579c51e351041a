"""Surprise and the free action."""

BAND = """
    ann: /init join name:Able hp:20 dex:18 weapon:halberd
    bob: /init join name:Pell hp:20 armor:heavy weapon:dart
    gm: /gm add name:Orc hp:20
"""


def test_nobody_is_surprised_on_a_3(weirth, table):
    weirth(f"""{BAND}
        dice 0/surprise/party=3, 0/surprise/foes=6
        gm: /init begin
        count 2 surprise surprised:false
        shown Round 1 · Orders
    """)
    assert table.rolled["0/surprise/party"] == 6


def test_when_all_are_surprised_each_die_of_round_1_counts_as_1_with_its_modifiers(weirth):
    weirth(f"""{BAND}
        dice 0/surprise/party=2, 0/surprise/foes=1, ?1/initiative/Pell=7, 2/initiative/Pell=7
        gm: /init begin
        gm: /init roll
        gm: /init roll
        expect initiative round:1 name:Pell die:1 score:4
        expect initiative round:1 name:Able die:1 score:1
        expect initiative round:2 name:Pell die:7 score:10
    """)


def test_the_free_action_is_on_segment_0_with_one_shot_and_does_not_tire(weirth):
    weirth(f"""{BAND}
        dice 0/surprise/party=3, 0/surprise/foes=2
        gm: /init begin
        refused gm: /init declare who:Orc action:attack target:Able
        ann: /init declare action:attack target:Orc
        bob: /init declare action:aim target:Orc
        gm: /init roll
        count 0 initiative round:0
        expect attack round:0 segment:0 name:Pell
        expect attack round:0 segment:0 name:Able
        count 2 attack
        shown Round 1 · Orders
        ann: /init declare action:attack target:Orc
        gm: /init declare who:Orc action:attack target:Able
    """)


def test_the_free_action_allows_a_spell_of_at_most_3_segments(weirth):
    weirth(f"""{BAND}
        gm: /init begin surprised:foes
        refused ann: /init declare action:cast spell:Sanctuary
        ann: /init declare action:cast spell:Fireball
        bob: /init declare action:attack target:Orc weapon:club
        gm: /init roll
        expect attack round:0 name:Pell
        expect spell round:0 segment:0 name:Able
    """)


def test_the_gm_may_name_single_figures_as_surprised(weirth, table):
    weirth(f"""{BAND}
        bob: /init standing action:aim target:Orc
        gm: /init begin surprised:Pell
        refused bob: /init declare action:hold
        ann: /init declare action:attack target:Orc
        gm: /init declare who:Orc action:attack target:Pell
        gm: /init roll
        count 2 attack round:0
        count 0 attack name:Pell
    """)
    assert "0/surprise/party" not in table.rolled
