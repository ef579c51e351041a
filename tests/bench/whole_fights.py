"""Plays whole fights of 5 against 12 on the engine of the tree that it is run in, and prints how many a CPU second.

It runs on the first release too, so it imports nothing of the tests.
"""

import sys
import time
from importlib.util import find_spec

from bot.dice.keyed import keyed_dice

PARTY = [
    {"name": "Brand", "hp": 24, "to_hit": 2, "armor": "heavy", "weapon": "long sword"},
    {"name": "Rook", "hp": 20, "to_hit": 2, "armor": "medium", "weapon": "spear"},
    {"name": "Cuth", "hp": 16, "armor": "heavy", "weapon": "mace"},
    {"name": "Pell", "hp": 12, "dex": 16, "armor": "light", "weapon": "short bow"},
    {"name": "Mora", "hp": 8, "weapon": "dagger"},
]
GOBLINS = {"name": "Goblin", "count": 12, "hd": "1-1", "ac": "6", "weapon": "short sword"}


def orders(fight):
    """Each player orders their own figure, and the GM the group, afresh in every round."""
    standing = fight.standing()
    for figure in standing:
        if figure.owner:
            yield [figure], "aim" if figure.weapon == "short bow" else "attack", "foes"
    yield [figure for figure in standing if not figure.owner], "attack", "party"


def on_this_engine(dice):
    from bot.engine import declare, play, roster, rounds, sheet
    from bot.engine.orders import Order, Ref
    from bot.rulesets.registry import new_fight

    fight = new_fight("weirth")
    for owner, stats in [*enumerate(PARTY, 1), (None, GOBLINS)]:
        play.apply(fight, roster.Add(sheet.Sheet(**stats), owner=owner), dice)
    play.apply(fight, rounds.Begin(rounds.Opening(surprised=[])), dice)
    while fight.phase == "orders":
        for figures, action, side in orders(fight):
            play.apply(fight, declare.Give([each.id for each in figures], Order(action, [Ref("side", side)])), dice)
        play.apply(fight, rounds.RollRound(), dice)
    return fight.round


def on_the_first_release(dice):
    from bot.rules import armoury, declare, roster, rounds, rulesets, sheet
    from bot.rules.fight import Opening, Play
    from bot.rules.orders import Order, Ref

    play = Play(fight := rulesets.RULE_SETS["weirth"](name=""), dice)
    for owner, stats in [*enumerate(PARTY, 1), (None, GOBLINS)]:
        roster.add(play, sheet.Sheet(**stats), armoury.Armoury(), owner)
    rounds.begin(play, Opening(surprised=[]))
    while fight.phase == "orders":
        for figures, action, side in orders(fight):
            declare.give(fight, figures, Order(action=action, named=[Ref(kind="side", key=side)]))
        rounds.roll(play)
        rounds.tidy(play)
    return fight.round


if __name__ == "__main__":
    one_fight, count = on_this_engine if find_spec("bot.engine") else on_the_first_release, int(sys.argv[1])
    one_fight(keyed_dice("warm"))
    start = time.process_time()
    played = sum(one_fight(keyed_dice(str(seed))) for seed in range(count))
    print(count / (time.process_time() - start), played / count)
