"""The standard spells, prepared spells, and when an effect waits for the GM."""

import pytest

from bot.rulesets.registry import RULE_SETS

# What comes of each at level 3 when every die is a 1, and for how many rounds; then the same under bx, if it differs.
SPELLS = {
    "magic-user": {
        "Magic Missile": [("damage:4", None), ("damage:2", None)],
        "Burning Hands": [("damage:3", None)],
        "Shocking Grasp": [("damage:4", None)],
        "Sleep": [("condition:asleep", 15), ("condition:asleep", 240)],
        "Charm Person": [("condition:charmed", None)],
        "Shield": [("condition:shielded", 15), ("condition:shielded", 120)],
        "Web": [("condition:webbed", None), ("condition:webbed", 120)],
        "Stinking Cloud": [("condition:stunned", 2)],
        "Fireball": [("damage:3", None)],
        "Lightning Bolt": [("damage:3", None)],
        "Cone of Cold": [("damage:6", None)],
        "Hold Person": [("condition:held", 6), ("condition:held", 180)],
        "Protection from Evil": [("condition:warded", 6), ("condition:warded", 360)],
    },
    "cleric": {
        "Hold Person": [("condition:held", 7), ("condition:held", 540)],
        "Cure Light Wounds": [("healed:1", None), ("healed:2", None)],
        "Cure Serious Wounds": [("healed:3", None), ("healed:4", None)],
        "Cure Critical Wounds": [("healed:6", None)],
        "Flame Strike": [("damage:6", None)],
        "Bless": [("condition:blessed", 6), ("condition:blessed", 360)],
        "Prayer": [("condition:prayer", 3)],
        "Protection from Evil": [("condition:warded", 9), ("condition:warded", 720)],
    },
}
BAND = """
    ann: /init join name:Mora hp:30 class:magic-user
    gm: /gm add name:Orc count:3 hp:30 to_hit:20
    gm: /init begin surprised:none
"""
MISSILE = "ann: /init declare action:cast spell:Magic Missile target:Orc 1"
DISTURBED = f"{MISSILE}\n gm: /init declare who:Orc 2 action:attack target:Mora\n gm: /init roll"


@pytest.mark.parametrize(("klass", "spell"), [(klass, spell) for klass, own in SPELLS.items() for spell in own])
def test_a_standard_spell_has_its_effect_and_the_round_goes_on(fight, table, rules, klass, spell):
    outcome, rounds = SPELLS[klass][spell][-1 if rules == "bx" else 0]
    fight(f"""{BAND}
        ann: /init edit class:{klass} level:3
        gm: /gm hp who:Orc 1 change:-9
        ann: /init declare action:cast spell:{spell} target:Orc 1
        dice ?1/attack/Mora/1=20
        gm: /init roll
        expect spell
        expect effect name:Mora {outcome}
        now 2 orders
    """)
    # A length starts in this round or the next.
    assert table.events("effect")[0].get("last_round") in ((rounds, rounds + 1) if rounds else (None,))


def test_the_longer_spells_casting_times():
    spells = RULE_SETS["weirth"].armoury.spells
    names = ("Cone of Cold", "Cure Serious Wounds", "Cure Critical Wounds", "Flame Strike")
    assert [spells[name].casting_time for name in names] == [5, 7, 8, 8]


@pytest.mark.parametrize("rules", ["bx"])
@pytest.mark.parametrize(("level", "missiles"), [(5, 1), (6, 3), (10, 3), (11, 5)])
def test_more_missiles_come_with_levels(fight, level, missiles):
    fight(f"{BAND}\n ann: /init edit level:{level}\n {MISSILE}\n gm: /init roll\n expect effect damage:{2 * missiles}")


@pytest.mark.parametrize("order", ["spell:Enlarge target:Orc 1", "spell:Magic Missile"])
def test_a_spell_with_no_effect_or_no_target_stops_and_the_reply_says_so(fight, order):
    fight(f"""{BAND}
        ann: /init declare action:cast {order}
        replied will stop
        gm: /init roll
        now 1 stopped
        gm: /init next
        count 0 effect
    """)


def test_a_spell_with_no_bearing_on_a_fight_is_told_and_spent_with_no_stop(fight):
    fight(f"""{BAND}
        ann: /init edit spells:Knock, Sleep
        ann: /init declare action:cast spell:Knock
        gm: /init roll
        expect spell spell:Knock
        now 2 orders
        refused ann: /init declare action:cast spell:Knock
    """)


@pytest.mark.parametrize(("go_on", "effects"), [("", 1), (" fails:Mora", 0)])
def test_an_effect_that_a_player_typed_waits_for_the_gm(fight, go_on, effects):
    fight(f"""{BAND}
        {MISSILE} effect:9 cold
        gm: /init roll
        now 1 stopped
        shown 9 cold
        count 0 effect
        refused gm: /init next fails:Orc 1
        gm: /init next{go_on}
        count {effects} effect damage:9
        now 2 orders
    """)


@pytest.mark.parametrize(
    ("rule", "now", "effects"), [("gm", "1 stopped", 0), ("lost", "2 orders", 0), ("works", "2 orders", 1)]
)
def test_a_disturbed_spell_waits_is_lost_or_works(weirth, rule, now, effects):
    weirth(f"""{BAND}
        gm: /gm settings disturbed:{rule}
        ann: /init edit spells:Magic Missile, Web
        {DISTURBED}
        expect spell disturbed:1
        now {now}
        count {effects} effect
        {"gm: /init next" if rule == "gm" else ""}
        count {int(rule != "lost")} effect
        refused {MISSILE}
    """)


def test_all_who_are_able_as_the_step_begins_cast_and_only_a_later_spell_is_disturbed(weirth):
    weirth(f"""{BAND}
        gm: /init declare who:Mora action:cast spell:Sleep target:Orc effect:5, up to 3
        gm: /gm hp who:Orc 1 change:=1
        gm: /init declare who:Orc action:cast spell:Magic Missile target:Mora
        dice 1/initiative/Orc 3=2
        gm: /init roll
        expect effect name:Mora
        expect effect name:Orc 1
        expect spell name:Orc 2 disturbed:0
        expect spell name:Orc 3 disturbed:1
    """)


@pytest.mark.parametrize("order", ["attack", "use item:flaming oil"])
def test_damage_after_a_hit_disturbs_once_more(weirth, order):
    weirth(f"""{BAND}
        gm: /init edit who:Orc 1 special:`on hit: 1 acid`
        {MISSILE}
        gm: /init declare who:Orc 1 target:Mora action:{order}
        gm: /init roll
        expect spell disturbed:2
    """)


def test_prepared_spells_are_spent_unless_they_lapse(fight):
    fight(f"""{BAND}
        ann: /init edit spells:Magic Missile x2, Web
        gm: /gm add name:Rat
        refused ann: /init declare action:cast spell:Sleep target:Orc
        ann: /init declare action:cast spell:Magic Missile target:Rat
        gm: /gm hp who:Rat change:=0
        gm: /init roll
        count 1 spell
        now 2 orders
        {MISSILE}
        gm: /init roll
        {MISSILE}
        gm: /init roll
        refused {MISSILE}
        replied Web
    """)


@pytest.mark.parametrize("setting", ["effects:gm", "attacks:players"])
@pytest.mark.parametrize("order", ["cast spell:Sleep target:Orc", "use item:flaming oil target:Orc 1", "turn"])
def test_where_the_gm_applies_effects_each_stops_the_round(fight, setting, order):
    fight(f"""{BAND}
        gm: /gm settings {setting}
        ann: /init declare action:{order}
        gm: /init roll
        now 1 stopped
        gm: /init next
        count 0 effect
    """)


def test_where_the_gm_applies_effects_nobody_is_helpless_and_a_special_hit_stops(fight):
    fight(f"""{BAND}
        gm: /gm settings effects:gm bleeding:true
        gm: /init edit who:Orc special:`on hit: dies; regenerates 3` morale:2
        gm: /gm condition who:Mora name:held hp_a_round:-5
        gm: /gm hp who:Orc 3 change:=0
        gm: /init declare who:Orc 1 action:attack target:Mora
        gm: /init roll
        expect attack die:1
        now 1 stopped
        gm: /init next
        count 0 effect
        count 0 morale
        count 1 morale_due
    """)


@pytest.mark.parametrize(("ruling", "effects"), [("3 fire target:Orc 2", 1), ("none", 0)])
def test_an_order_that_the_gm_has_ruled_on_does_not_stop(fight, ruling, effects):
    fight(f"""{BAND}
        ann: /init declare action:other note:kicks the brazier
        gm: /gm rule who:Mora effect:{ruling}
        gm: /init roll
        count {effects} effect name:Mora target:Orc 2 damage:3
        now 2 orders
    """)


def test_continuing_to_the_end_passes_the_other_orders_of_that_round(fight):
    fight(f"""{BAND}
        gm: /init declare who:Orc action:other note:jeers
        dice ?1/initiative/Orc 2=2, ?1/initiative/Orc 3=3
        gm: /init roll
        gm: /init next to_end:true
        count 3 manoeuvre
        gm: /init declare who:Orc action:other note:jeers
        gm: /init roll
        now 2 stopped
    """)


@pytest.mark.parametrize("rules", ["bx"])
@pytest.mark.parametrize("effect", ["1 fire", "condition cursed, save spells negates"])
def test_a_caster_whom_an_effect_harms_before_its_turn_loses_and_spends_the_spell(fight, effect):
    fight(f"""{BAND}
        gm: /init edit who:Orc 1 spells:Sleep, Web
        gm: /init declare who:Mora action:use item:wand target:Orc 1 effect:{effect}
        gm: /init declare who:Orc 1 action:cast spell:Sleep target:Mora
        gm: /init roll
        count 0 spell
        refused gm: /init declare who:Orc 1 action:cast spell:Sleep target:Mora
    """)
