"""On the same dice, the odds play a fight with standard monsters just as the bot does."""

from itertools import cycle

import pytest

from bot.odds.prepare import Setup, prepare
from bot.odds.simulate import dice_of, ending_of, new_copy, rounds_of
from bot.rulesets.registry import RULE_SETS
from bot.storage.codec import load_fight
from tests.odds.test_commands import stored

PARTY = """
    ann: /init join name:Brand class:fighter level:6 hp:36 armor:heavy weapon:long sword +1
    bob: /init join name:Cuth class:cleric level:5 hp:24 armor:heavy weapon:mace +1 spells:Cure Light Wounds x2, Bless
    cat: /init join name:Mora class:magic-user level:5 hp:14 weapon:dagger spells:Magic Missile x2, Web
"""
FOES = [
    "White Dragon", "Medusa count:2", "Troll count:2", "Owlbear count:2", "Ghoul count:7", "Hydra (6)",
    "Stirge count:14", "Wight count:4", "Giant Scorpion count:2", "Harpy count:4",
]  # fmt: skip


def state(table):
    return load_fight(stored(table, "SELECT fight FROM encounters ORDER BY id DESC")[0][0])


async def play_to_the_end(table, scenario):
    await table.do("gm: /init begin")
    while (fight := state(table)).round <= 50:
        between_rounds = fight.stop is None or fight.stop.round_over
        if between_rounds and ending_of(scenario, fight) != "neither":
            break
        await table.do("gm: /init next" if fight.stop else "gm: /init roll")
    return fight


@pytest.mark.parametrize(("foes", "rules"), list(zip(FOES, cycle(RULE_SETS))))
async def test_a_fight_left_to_itself_ends_as_the_odds_played_it(table, foes, rules):
    dice = table.bot.context.dice = dice_of(3, 0)
    await table.do(f"gm: /init start rules:{rules} {PARTY} gm: /gm add name:{foes}")
    await table.do("gm: /init tactics who:party, foes tactic:smart")
    scenario = prepare(Setup(state(table), state(table).rules.armoury))[0]
    copy = new_copy(scenario, dice)
    assert list(rounds_of(scenario, copy, dice))
    real = await play_to_the_end(table, scenario)
    assert real.figures == copy.figures
