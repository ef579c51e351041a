"""Casting times and disturbance."""

BAND = """
    ann: /init join name:Mora hp:20
    gm: /gm add name:Orc count:4 hp:9 to_hit:20
    gm: /init begin surprised:none
"""


def test_a_spell_goes_off_on_the_segment_plus_its_casting_time(weirth):
    weirth(f"""{BAND}
        refused ann: /init declare action:cast spell:Wish
        refused ann: /init declare action:cast spell:Hold Person
        replied Hold Person (cleric)
        ann: /init declare action:cast spell:Bless
        gm: /init declare who:Orc 1 action:cast spell:Bless casting_time:2
        gm: /init declare who:Orc 2 action:cast spell:Wish casting_time:7
        dice 1/initiative/Mora=4
        gm: /init roll
        gm: /init next
        expect spell name:Orc 1 segment:3
        expect spell name:Orc 2 segment:8
        expect spell round:1 name:Mora segment:14 disturbed:0
    """)


def test_every_hit_and_jostle_until_it_goes_off_disturbs_it_for_that_round_only(weirth):
    weirth(f"""{BAND}
        gm: /gm jostle who:Mora
        ann: /init declare action:cast spell:Web
        gm: /fend who:Orc 1 targets:Mora weapon:spear
        gm: /init declare who:Orc 2 action:grapple target:Mora
        gm: /init declare who:Orc 3, Orc 4 action:attack target:Mora
        dice 1/initiative/Mora=4, 1/initiative/Orc 3=6, 1/initiative/Orc 4=7
        gm: /init roll
        gm: /gm jostle who:Mora
        gm: /init next
        expect spell round:1 segment:6 disturbed:5
        shown disturbed 5 times, so the DC rises
        gm: /init next
        ann: /init declare action:cast spell:Web
        gm: /init declare who:Orc action:hold
        gm: /init edit who:Orc 1 to_hit:0
        gm: /init declare who:Orc 1 action:attack target:Mora
        gm: /init roll
        expect attack round:2 hit:false
        expect spell round:2 disturbed:0
    """)


def test_a_caster_who_is_down_loses_the_spell(weirth):
    weirth(f"""{BAND}
        gm: /gm hp who:Mora change:=1
        ann: /init declare action:cast spell:Sleep
        gm: /init declare who:Orc 1 action:attack target:Mora
        dice 1/initiative/Orc 1=2
        gm: /init roll
        count 0 spell
        shown loses Sleep
    """)
