"""Each house rule, against its default, where it changes an outcome."""

import pytest

DUEL = """
    ann: /init join name:Able hp:20 weapon:spear
    gm: /gm add name:Orc hp:20
"""


@pytest.mark.parametrize(("on", "die", "surprised"), [(3, 3, "true"), (0, 1, "false"), (6, 6, "true")])
def test_surprise_on(weirth, on, die, surprised):
    weirth(f"""{DUEL}
        gm: /gm settings surprise_on:{on}
        dice 0/surprise/party={die}
        gm: /init begin
        expect surprise side:party surprised:{surprised}
    """)


def test_surprise_on_for_one_side(weirth):
    weirth(f"""{DUEL}
        refused gm: /gm settings surprise_on:7
        dice 0/surprise/party=4, 0/surprise/foes=4
        gm: /init begin surprise_on:party 4
        expect surprise side:party surprised:true
        expect surprise side:foes surprised:false
    """)


@pytest.mark.parametrize(("timing", "segment", "attacks"), [("segment", 8, 1), ("interrupt", 3, 0)])
def test_fend_timing(weirth, timing, segment, attacks):
    weirth(f"""
        gm: /gm settings fend_timing:{timing}
        ann: /init join name:Brand level:3 to_hit:20 weapon:spear
        gm: /gm add name:Orc count:2 hp:9
        gm: /init begin surprised:none
        ann: /fend targets:Orc
        gm: /init declare who:Orc 1 action:aim target:Brand weapon:sling
        gm: /init declare who:Orc 2 action:attack target:Brand
        dice 1/initiative/Brand=9, 1/initiative/Orc 2=3, ?1/dex/Orc 2/Brand=20
        gm: /init roll
        count 2 fend segment:{segment}
        count {attacks} attack name:Orc 2
    """)


def test_an_interrupting_fend_is_never_later_and_waits_if_its_foe_falls(weirth):
    weirth("""
        gm: /gm settings fend_timing:interrupt
        ann: /init join name:Brand level:3 weapon:spear
        bob: /init join name:Pell to_hit:20 weapon:sling
        gm: /gm add name:Orc count:2 hp:1
        gm: /init begin surprised:none
        ann: /fend targets:Orc
        bob: /init declare action:aim target:Orc 1
        gm: /init declare who:Orc action:attack target:Brand
        dice 1/initiative/Brand=7, 1/initiative/Orc 1=3, 1/initiative/Orc 2=9
        gm: /init roll
        count 1 fend
        expect fend segment:6 target:Orc 2
    """)


def test_an_interrupting_fend_meets_a_foe_that_is_woken_during_a_stop(weirth):
    weirth(f"""{DUEL}
        gm: /gm settings fend_timing:interrupt
        bob: /init join name:Mora
        gm: /init begin surprised:none
        ann: /fend targets:Orc
        bob: /init declare action:cast spell:Sleep
        gm: /init declare who:Orc action:attack target:Able
        dice 1/initiative/Able=10, 1/initiative/Orc=5
        gm: /init roll
        gm: /gm condition who:Orc name:asleep
        gm: /gm condition who:Orc name:asleep lift:true
        gm: /init next
        expect fend segment:5
        expect attack segment:5 name:Orc
    """)


def test_shield_stacks(weirth):
    weirth(f"""{DUEL}
        ann: /init edit armor:light shield:true
        gm: /init begin surprised:none
        gm: /init roll
        gm: /gm settings shield_stacks:true
        gm: /init roll
        expect initiative round:1 name:Able modifier:1
        expect initiative round:2 name:Able modifier:2
    """)


def test_spell_dc_step(weirth):
    weirth(f"""{DUEL}
        gm: /gm settings spell_dc_step:2
        gm: /init begin surprised:none
        ann: /init declare action:cast spell:Web
        gm: /gm jostle who:Able
        gm: /gm jostle who:Able
        gm: /init roll
        shown DC +4
    """)


@pytest.mark.parametrize(("rule", "dagger", "mace"), [("worse", -4, -7), ("milder", -3, -4), ("flat", -4, -4)])
def test_draw_penalty(speed, rule, dagger, mace):
    speed(f"""{DUEL}
        gm: /gm settings draw_penalty:{rule}
        gm: /init begin
        ann: /init declare action:attack target:Orc weapon:dagger
        gm: /init roll
        ann: /init declare action:attack target:Orc weapon:mace
        gm: /init roll
        expect attack round:1 total:{1 + dagger}
        expect attack round:2 total:{1 + mace}
    """)


@pytest.mark.parametrize(("naturals", "twenty", "one"), [("false", "false", "true"), ("true", "true", "false")])
def test_naturals(weirth, naturals, twenty, one):
    weirth(f"""{DUEL}
        gm: /gm settings naturals:{naturals}
        gm: /init edit who:Orc ac:25 to_hit:15
        gm: /init begin surprised:none
        ann: /init declare action:attack target:Orc
        gm: /init declare who:Orc action:attack target:Able
        dice 1/attack/Able/1=20
        gm: /init roll
        expect attack name:Able die:20 hit:{twenty}
        expect attack name:Orc die:1 hit:{one}
    """)


@pytest.mark.parametrize(("base", "ac", "to_hit", "hit"), [(19, 14, 2, "true"), (20, 15, 3, "false")])
def test_ac_base(weirth, base, ac, to_hit, hit):
    weirth(f"""
        gm: /gm settings ac_base:{base}
        ann: /init join name:Able
        gm: /gm add name:Orc ac:5 thac0:17
        replied 5 [{ac}]
        figure name:Orc ac:{ac} to_hit:{to_hit}
        gm: /init begin surprised:none
        ann: /init declare action:attack target:Orc
        dice 1/attack/Able/1=14
        gm: /init roll
        expect attack hit:{hit}
    """)
