"""Parrying, temporary HP and thorns."""

import pytest

ABLE = "ann: /init join name:Able hp:20 ac:12 to_hit:20 damage:3"


@pytest.mark.parametrize(("action", "weapon", "ac"), [("attack", "club", 14), ("aim", "sling", 12)])
def test_a_parry_adds_to_ac_against_melee_alone(fight, table, action, weapon, ac):
    fight(f"""
        {ABLE}
        gm: /gm add name:Brute hd:1 hp:9 weapon:{weapon}
        gm: /init begin{"" if table.fight.rules.name == "speed" else " surprised:none"}
        ann: /init declare action:parry
        gm: /init declare who:Brute action:{action} target:Able
        gm: /init roll
        expect attack name:Brute ac:{ac}
        count 0 attack name:Able
    """)


def test_temporary_hp_go_first_and_do_not_add_up(weirth):
    weirth(f"""
        {ABLE}
        gm: /gm effect who:Able effect:5 temporary HP
        gm: /gm effect who:Able effect:2 temporary HP
        gm: /gm effect who:Able effect:3
        figure Able hp:20
        gm: /gm effect who:Able effect:3
        figure Able hp:19
        gm: /gm effect who:Able effect:3
        figure Able hp:16
    """)


@pytest.mark.parametrize(("action", "hp"), [("attack", 19), ("aim", 20)])
def test_thorns_hurt_whoever_hits_in_melee(weirth, action, hp):
    weirth(f"""
        {ABLE} weapon:spear
        gm: /gm add name:Bush hd:1 hp:9 special:thorns 1d4
        gm: /init begin surprised:none
        ann: /init declare action:{action} target:Bush
        gm: /init roll
        figure Able hp:{hp}
    """)
