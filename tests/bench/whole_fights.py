"""Plays whole fights of 5 against 12 on the engine of the tree that it is run in, and prints how many a CPU second.

It runs on an earlier commit too, so it imports nothing of the tests.
"""

import sys
import time
from collections import ChainMap
from importlib import import_module
from importlib.util import find_spec
from types import SimpleNamespace

from bot.dice.keyed import keyed_dice
from bot.rulesets.registry import new_fight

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


def engine():
    """The names that a fight needs, wherever this tree has them."""
    modules = ["declare", "play", "roster", "rounds", "sheet", "orders", "fight"]
    if find_spec("bot.engine.commands"):
        modules = [f"commands.{name}" for name in ("declare", "command", "roster", "rounds", "sheet")]
        modules += ["state", "state.fight"]
    return SimpleNamespace(**ChainMap(*(vars(import_module(f"bot.engine.{name}")) for name in modules)))


def one_fight(use, dice):
    fight = new_fight("weirth")
    for owner, stats in [*enumerate(PARTY, 1), (None, GOBLINS)]:
        use.apply(fight, use.Add(use.Sheet(**stats), owner=owner), dice)
    use.apply(fight, use.Begin(use.Opening(surprised=[])), dice)
    while fight.phase == "orders":
        for figures, action, side in orders(fight):
            use.apply(fight, use.Give([each.id for each in figures], use.Order(action, [use.Ref("side", side)])), dice)
        use.apply(fight, use.RollRound(), dice)
    return fight.round


if __name__ == "__main__":
    use, count = engine(), int(sys.argv[1])
    one_fight(use, keyed_dice("warm"))
    start = time.process_time()
    played = sum(one_fight(use, keyed_dice(str(seed))) for seed in range(count))
    print(count / (time.process_time() - start), played / count)
