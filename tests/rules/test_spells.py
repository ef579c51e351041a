"""The standard spells, prepared spells, and when an effect waits for the GM."""

import pytest

from bot.rulesets.registry import RULE_SETS

# The effect, and the one under bx if it differs.
SPELLS = {
    "Magic Missile": ["1d4+1 per 2 levels magic", "1d6+1 magic"],
    "Burning Hands": ["1 per level fire, up to 3"],
    "Shocking Grasp": ["hit roll, 1d8 plus 1 per level lightning"],
    "Sleep": ["asleep for 5 per level rounds, 4d4 hit dice, at most 4 HD", "asleep, 2d8 hit dice, at most 4 HD"],
    "Charm Person": ["charmed, save spells negates, persons"],
    "Shield": ["self, condition shielded for 5 per level rounds, AC 16", "self, condition shielded, AC 15"],
    "Web": ["webbed, save spells -2 negates, up to 8, area", "webbed, up to 4, area"],
    "Stinking Cloud": ["stunned for 1d4+1 rounds, save poison negates, up to 12, area"],
    "Fireball": ["1d6 per level fire, save spells half, up to 20, area"],
    "Lightning Bolt": ["1d6 per level lightning, save spells half, up to 6"],
    "Cone of Cold": ["1d4+1 per level cold, save spells half, up to 8"],
    "Hold Person (cleric)": [
        "held for 4 plus 1 per level rounds, save spells negates, -2 alone, persons, up to 3",
        "held, save spells negates, -2 alone, persons, up to 3",
    ],
    "Hold Person (magic-user)": [
        "held for 2 per level rounds, save spells negates, -2 alone, persons, up to 4",
        "held, save spells negates, -2 alone, persons, up to 3",
    ],
    "Cure Light Wounds (cleric)": ["heal 1d8", "heal 1d6+1, lifts paralysed"],
    "Cure Serious Wounds": ["heal 2d8+1", "heal 2d6+2"],
    "Cure Critical Wounds": ["heal 3d8+3"],
    "Flame Strike": ["6d8 fire, save spells half, up to 2"],
    "Bless": ["allies, condition blessed for 6 rounds, +1 to hit", "allies, condition blessed, +1 to hit, +1 damage"],
    "Prayer": ["allies, condition prayer for 1 per level rounds, +1 to hit, +1 damage, +1 saves"],
    "Protection from Evil (cleric)": [
        "condition warded for 3 per level rounds, +2 AC, +2 saves",
        "self, condition warded, +1 AC, +1 saves",
    ],
}
BAND = """
    ann: /init join name:Mora hp:30 class:magic-user
    gm: /gm add name:Orc count:3 hp:30 to_hit:20
    gm: /init begin surprised:none
"""
MISSILE = "ann: /init declare action:cast spell:Magic Missile target:Orc 1"
DISTURBED = f"{MISSILE}\n gm: /init declare who:Orc 2 action:attack target:Mora\n gm: /init roll"


@pytest.mark.parametrize("spell", SPELLS)
def test_a_standard_spell_has_its_effect_and_the_round_goes_on(fight, table, rules, spell):
    title, _, klass = spell.removesuffix(")").partition(" (")
    fight(
        f"{BAND}\n ann: /init edit class:{klass or 'elf'}\n ann: /init declare action:cast spell:{title} target:Orc 1"
    )
    assert [order.effect for order in table.fight.orders.values()] == [SPELLS[spell][-1 if rules == "bx" else 0]]
    fight("dice ?1/attack/Mora/1=20\n gm: /init roll\n expect spell\n expect effect name:Mora\n now 2 orders")


def test_the_longer_spells_casting_times():
    spells = RULE_SETS["weirth"].armoury.spells
    names = ("Cone of Cold", "Cure Serious Wounds", "Cure Critical Wounds", "Flame Strike")
    assert [spells[name].casting_time for name in names] == [5, 7, 8, 8]


@pytest.mark.parametrize("rules", ["bx"])
@pytest.mark.parametrize(("level", "missiles"), [(5, 1), (6, 3), (10, 3), (11, 5)])
def test_more_missiles_come_with_levels(fight, level, missiles):
    fight(f"{BAND}\n ann: /init edit level:{level}\n {MISSILE}\n gm: /init roll\n expect effect damage:{2 * missiles}")


@pytest.mark.parametrize("order", ["spell:Knock target:Orc 1", "spell:Magic Missile"])
def test_a_spell_with_no_effect_or_no_target_stops_and_the_reply_says_so(fight, order):
    fight(f"""{BAND}
        ann: /init declare action:cast {order}
        replied will stop
        gm: /init roll
        now 1 stopped
        gm: /init next
        count 0 effect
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
