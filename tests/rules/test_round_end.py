"""Lasting harm, bleeding, regeneration and morale."""

import pytest

from bot.service.core.next_step import may_rise

BAND = """
    ann: /init join name:Able hp:20
    bob: /init join name:Blake hp:20
    gm: /gm add name:Orc count:6 hp:20 to_hit:20 morale:7
    gm: /init begin surprised:none
"""
ROLL = "gm: /init roll"
TROLL = f"{BAND}\n gm: /gm add name:Troll hp:10 special:regenerates 3"


def test_hp_a_round_comes_as_many_times_as_it_has_rounds_even_for_the_fled(fight):
    fight(f"""{BAND}
        gm: /init declare who:Orc 1 action:use item:tar target:Able effect:condition alight for 2 rounds, -3 HP a round
        ann: /init declare action:flee
        {ROLL}
        {ROLL}
        {ROLL}
        {ROLL}
        count 2 effect name:Able target:Able damage:3
        figure name:Able hp:14
    """)


@pytest.mark.parametrize("rules", ["weirth", "bx"])
def test_the_free_action_has_an_end_too(fight):
    fight(f"""
        ann: /init join name:Able
        gm: /gm add name:Troll hp:10 special:regenerates 3
        gm: /gm hp who:Troll change:-5
        gm: /init begin surprised:foes
        {ROLL}
        expect effect round:0 healed:3
    """)


def test_a_players_figure_bleeds_from_the_round_after_its_fall_and_dies_at_minus_10(fight):
    fight(f"""{BAND}
        gm: /gm settings bleeding:true
        gm: /init edit who:Orc 1 damage:28
        gm: /gm hp who:Orc 2 change:=0
        gm: /init declare who:Orc 1 action:attack target:Able
        {ROLL}
        figure name:Able hp:-8
        gm: /init declare who:Orc 1 action:hold
        {ROLL}
        {ROLL}
        expect effect target:Able damage:1 dies:true
        {ROLL}
        figure name:Able hp:-10
        figure name:Orc 2 hp:0
    """)


def test_healing_stops_bleeding(fight):
    fight(f"""{BAND}
        gm: /gm settings bleeding:true
        gm: /gm hp who:Able change:-25
        gm: /gm effect who:Able effect:heal 1
        {ROLL}
        figure name:Able hp:-4
    """)


def test_without_bleeding_0_hp_is_death_only_under_bx(fight, rules):
    fight(f"""{BAND}
        gm: /gm hp who:Able change:-20
        {ROLL}
        gm: /gm effect who:Able effect:heal 2
        figure name:Able hp:{0 if rules == "bx" else 2}
    """)


def test_one_that_regenerates_rises_and_is_helpless_till_then(fight):
    fight(f"""{TROLL}
        gm: /gm hp who:Troll change:-13
        ann: /init declare action:attack target:Troll
        {ROLL}
        expect attack target:Troll die:null damage:1
        figure name:Troll hp:-1
        unshown up again
        ann: /init declare action:hold
        {ROLL}
        shown Troll: +3 HP, up again
        figure name:Troll hp:2
    """)


@pytest.mark.parametrize(("effect", "hp"), [("4 fire", 6), ("4 acid", 6), ("4 cold", 10), ("dies", 0)])
def test_what_is_never_regenerated(fight, effect, hp):
    fight(f"""{TROLL}
        gm: /gm hp who:Troll change:-2
        gm: /gm effect who:Troll effect:{effect}
        {ROLL}
        {ROLL}
        figure name:Troll hp:{hp}
    """)


def test_the_order_is_fleeing_then_each_figures_hp_then_expiry_then_morale(fight, rules):
    fight(f"""{TROLL}
        gm: /gm effect who:Troll effect:condition sick for 1 round, -4 HP a round
        gm: /init declare who:Orc 6 action:flee
        {ROLL}
        expect effect target:Orc 6 condition:fled
        expect effect target:Troll damage:4
        expect effect target:Troll healed:3
        expect condition
        {"count 0 morale" if rules == "bx" else "expect morale name:Orc"}
    """)


@pytest.mark.parametrize("rules", ["weirth", "speed"])
def test_morale_is_rolled_once_at_each_mark_and_a_broken_group_flees_unless_told_otherwise(fight):
    fight(f"""{BAND}
        gm: /gm condition who:Orc 6 name:asleep
        dice 1/morale/Orc/1/1=6, 3/morale/Orc/1/1=6, 3/morale/Orc/1/2=2
        {ROLL}
        expect morale total:7 holds:true
        gm: /gm hp who:Orc 5 change:=0
        {ROLL}
        count 1 morale
        gm: /gm hp who:Orc 4 change:=0
        {ROLL}
        expect morale total:8 holds:false
        shown breaks
        gm: /init declare who:Orc 1 action:hold
        {ROLL}
        count 2 effect condition:fled
        count 2 morale
    """)


@pytest.mark.parametrize("rules", ["bx"])
def test_under_bx_morale_is_rolled_at_the_first_death_and_at_half_and_a_broken_group_flees_at_once(fight):
    fight(f"""{BAND}
        gm: /gm condition who:Orc 6 name:asleep
        {ROLL}
        count 0 morale
        gm: /gm hp who:Orc 5 change:=0
        dice 2/morale/Orc/1/1=6, 4/morale/Orc/1/1=6, 4/morale/Orc/1/2=2
        {ROLL}
        expect morale total:7 holds:true
        {ROLL}
        count 1 morale
        gm: /gm condition who:Orc 4 name:asleep
        gm: /init declare who:Orc 1 action:hold
        {ROLL}
        expect morale total:8 holds:false
        count 3 effect round:4 condition:fled
    """)


def test_the_party_and_the_fearless_never_roll_and_for_no_score_a_check_is_suggested(fight):
    fight(f"""{BAND}
        gm: /gm add name:Mule side:party morale:5
        gm: /init edit who:Orc morale:12
        gm: /gm add name:Rat
        gm: /gm hp who:Able, Orc 1 change:=0
        {ROLL}
        count 0 morale
        count 1 morale_due
    """)


@pytest.mark.parametrize(("effect", "told"), [("12", True), ("12 fire", False)])
def test_the_fight_stops_with_a_warning_for_the_gm_if_the_fallen_can_still_rise(fight, table, effect, told):
    fight(f"""
        ann: /init join name:Able
        gm: /gm add name:Troll hp:5 special:regenerates 1
        gm: /init begin surprised:none
        gm: /gm effect who:Troll effect:{effect}
        {ROLL}
        now 1 stopped
        secret regenerates
    """)
    assert any("Troll can still rise" in line for line in may_rise(table.fight)) == told


def test_at_minus_10_from_any_cause_a_bleeding_figure_is_dead_until_the_gm_heals_it(fight):
    fight(f"""{BAND}
        gm: /gm settings bleeding:true
        gm: /gm effect who:Able effect:29
        figure name:Able dead:false
        gm: /gm hp who:Able change:-1
        figure name:Able dead:true
        gm: /gm hp who:Able change:+10
        figure name:Able dead:true hp:0
        gm: /gm hp who:Able change:+1
        figure name:Able dead:false
    """)
