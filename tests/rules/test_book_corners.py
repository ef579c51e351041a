"""Where the abilities of the standard monsters meet other rules."""

import pytest

from bot.audit.verify import verify_log
from bot.dice.keyed import keyed_dice
from bot.engine.choosing.missing import foreseen


def faults(table):
    return [
        fault for user in ("gm", "ann") for fault in verify_log(table.logs(table.viewer(user))["json"].encode()).faults
    ]


def test_each_of_two_conditions_from_one_hit_is_told(fight, table):
    table.dice = keyed_dice(table.seed)
    fight("""
        ann: /init join name:Able hp:9
        gm: /gm add name:Slime to_hit:20 special:`on hit: condition slimed for 1d4 rounds, holds on (1)`
        gm: /init begin surprised:none
        gm: /init declare who:Slime action:attack target:Able
        gm: /init roll
        count 1 effect condition:slimed last_round:>0
        count 1 effect condition:seized last_round:null
    """)
    assert faults(table) == []


def test_a_hit_roll_that_comes_with_blows_counts_on_from_them(book, table, rules):
    table.dice = keyed_dice(table.seed)
    book(f"""
        gm: /init start rules:{rules} auto_roll:false
        ann: /init join name:Able hp:99
        gm: /gm add name:Oil Beetle tactic:smart
        gm: /init begin surprised:none
        gm: /init roll
    """)
    assert [each["dice"][0]["key"] for each in table.events("attack")] == [f"1/attack/Oil Beetle/{n}" for n in (1, 2)]
    assert faults(table) == []


@pytest.mark.parametrize("rules", ["weirth"])
def test_one_that_holds_on_with_all_its_limbs_looses_no_volley(fight):
    fight("""
        ann: /init join name:Able hp:99
        gm: /gm add name:Grabber to_hit:20 special:`on hit: holds on with all (1)`
        gm: /init begin surprised:none
        gm: /init declare who:Grabber action:attack target:Able
        gm: /init roll
        gm: /init declare who:Grabber action:shoot weapon:short bow target:party
        gm: /init roll
        count 0 attack round:2
        now 3 orders
    """)


@pytest.mark.parametrize("rules", ["weirth"])
def test_no_volley_strays_to_the_swallowed(fight):
    fight("""
        ann: /init join name:Able hp:99
        bob: /init join name:Nob hp:99 weapon:sling
        gm: /gm add name:Worm hp:99 to_hit:20 special:`on hit: swallows (1)`
        gm: /init begin surprised:none
        gm: /init declare who:Worm action:attack target:Able
        gm: /init roll
        gm: /init declare who:Worm action:hold
        bob: /init declare action:shoot target:Worm
        gm: /init roll
        count 1 attack name:Nob target:Worm
    """)


@pytest.mark.parametrize(("field", "actions"), [("", ["attack"]), ("gm: /gm field width:1", ["hold"])])
def test_smart_takes_a_torch_to_the_fallen_only_within_reach(fight, table, field, actions):
    fight(f"""
        ann: /init join name:Able hp:99
        bob: /init join name:Nob hp:99 weapon:torch rank:rear
        bob: /init tactics tactic:smart
        gm: /gm add name:Troll hp:9 special:returns after 9 rounds
        {field}
        gm: /init begin surprised:none
        gm: /gm hp who:Troll change:=0
    """)
    assert [order.action for order in foreseen(table.fight, table.fight.present()).values()] == actions


def test_a_newcomer_may_take_the_name_that_a_renamed_figure_rolls_under(fight, table):
    table.dice = keyed_dice(table.seed)
    fight("""
        ann: /init join name:Able hp:99
        gm: /gm add name:Orc hp:9
        gm: /init begin surprised:none
        gm: /init edit who:Orc name:Grum
        gm: /gm add name:Orc hp:9
        gm: /init declare who:foes action:attack target:Able
        gm: /init roll
        gm: /init roll
        count 2 attack round:2
    """)
    assert faults(table) == []
