"""Saving throws and morale."""

import pytest

BAND = """
    ann: /init join name:Able hp:20 to_hit:20 encumbered:true
    gm: /gm add name:Orc count:6 hp:1
    gm: /init begin surprised:none
"""


def test_each_standing_figure_saves_on_the_number_or_more_with_a_new_die_each_time(weirth):
    weirth(f"""{BAND}
        gm: /gm hp who:Orc 6 change:=0
        dice 1/save/Orc 1/1=12, 1/save/Orc 2/1=11, 1/save/Orc 1/2=3
        gm: /gm save who:Orc against:14 modifier:2
        count 5 save
        expect save name:Orc 1 total:14 saved:true
        expect save name:Orc 2 total:13 saved:false
        gm: /gm save who:Orc 1 against:14
        expect save name:Orc 1 total:3
        refused gm: /gm save who:Orc 6 against:14
        refused gm: /gm save who:Orc against:0
    """)


@pytest.mark.parametrize(("rules", "dodging"), [("weirth", 1), ("speed", -3)])
def test_encumbrance_counts_only_under_speed_and_in_a_dodge(play, rules, dodging):
    play(f"""
        gm: /init start rules:{rules}
        {BAND}
        gm: /gm save who:Able against:10
        gm: /gm save who:Able against:10 dodge:true
        expect save total:1
        expect save total:{dodging}
    """)


def test_morale_is_2d6_for_a_group_and_holds_on_its_score_or_less(weirth):
    weirth(f"""{BAND}
        dice 1/morale/Orc/1/1=3, 1/morale/Orc/1/2=4, 1/morale/Orc/2/1=6
        gm: /gm morale who:Orc score:7
        gm: /gm morale who:Orc score:7 modifier:1
        gm: /gm morale who:Orc
        refused gm: /gm morale who:Orc score:13
        count 3 morale
        expect morale total:7 holds:true
        expect morale total:8 holds:false
        expect morale total:2 holds:null
        gm: /init declare who:Orc action:attack target:Able
    """)


def test_a_check_is_suggested_at_the_first_loss_and_at_half_and_never_decided(weirth):
    weirth(f"""{BAND}
        ann: /init declare action:attack target:Orc
        gm: /init roll
        count 1 morale_due
        shown Morale check for foes? (first loss)
        gm: /init roll
        count 1 morale_due
        gm: /init roll
        shown 3 of 6 lost
        gm: /init roll
        count 2 morale_due
        count 0 morale
    """)


def test_no_check_is_suggested_for_players_the_hidden_or_a_side_with_nobody_left(weirth):
    weirth(f"""{BAND}
        bob: /init join name:Blake
        gm: /gm add name:Ghost count:2 side:spirits hidden:true
        gm: /gm hp who:Blake, Ghost 1, Orc change:=0
        count 0 morale_due
    """)
