"""How many rounds need nothing from a GM whose monsters have a tactic."""

from collections import Counter

from bot.dice.keyed import keyed_dice
from bot.engine.choosing import tactics
from bot.engine.commands import declare, roster, rounds
from bot.engine.commands.command import apply
from bot.engine.commands.edit import SetField
from bot.engine.commands.sheet import Sheet
from bot.engine.orders import waiting
from bot.engine.state import Order, Ref
from bot.rulesets.registry import RULE_SETS, new_fight
from tests.bench.report import Row

FIGHTS, LONGEST, GMS = 100, 50, [9]
PARTY = [
    {"name": "Brand", "klass": "fighter", "hp": 24, "armor": "heavy", "shield": True, "weapon": "long sword"},
    {"name": "Rook", "klass": "fighter", "hp": 22, "armor": "medium", "weapon": "spear"},
    {
        "name": "Cuth",
        "klass": "cleric",
        "hp": 18,
        "armor": "heavy",
        "weapon": "mace",
        "spells": "Bless, Cure Light Wounds x2",
    },
    {"name": "Pell", "klass": "thief", "hp": 12, "armor": "light", "weapon": "short bow", "rank": "rear"},
    {
        "name": "Mora",
        "klass": "magic-user",
        "hp": 10,
        "weapon": "dagger",
        "rank": "rear",
        "spells": "Magic Missile x2, Sleep, Web",
    },
]
GHOUL = "undead; on hit: paralysed for 2d4 rounds, save paralysis negates"
FOES = [
    {"name": "Goblin", "count": 12, "hd": "1-1", "ac": "6", "weapon": "short sword", "morale": 7},
    {"name": "Ghoul", "count": 4, "hd": "2", "ac": "6", "damage": "1d3/1d3/1d3", "morale": 9, "special": GHOUL},
    {
        "name": "Troll",
        "count": 2,
        "hd": "6+3",
        "ac": "4",
        "damage": "1d6/1d6/1d10",
        "morale": 10,
        "special": "regenerates 3",
    },
]


def order_for(fight, figure):
    """Casters use their spells as soon as they are of use. Otherwise a player does as a tactic would."""
    hurt = any(each.owner and each.wounds == "badly hurt" for each in fight.standing())
    for spell in figure.spells_left if fight.round else ():
        if spell != "Cure Light Wounds" or hurt:
            named = {"Bless": [], "Cure Light Wounds": [Ref("side", "party")]}.get(spell, [Ref("side", "foes")])
            return Order("cast", named, spell=spell)
    order = tactics.plain_order(fight, figure, shoots=False)
    return Order(order.action, order.named)


def play(rules, foes, seed):
    """Counts the rounds, and those that wait for the GM. The stop that ends the fight is counted apart."""
    fight, dice, counts = new_fight(rules), keyed_dice(str(seed)), Counter(fights=1)
    for owner, stats in enumerate(PARTY, 1):
        apply(fight, roster.Add(Sheet(level=4, tactic="melee", **stats), owner=owner), dice)
    apply(fight, roster.Add(Sheet(tactic="melee", **foes)), dice)
    if seed % 2:
        apply(fight, SetField(distance=60, width=3), dice)
    apply(fight, rounds.Begin(), dice)
    while fight.phase == "orders" and fight.round <= LONGEST:
        needed = waiting.awaits_gm(fight, GMS)
        for figure in waiting.owing(fight):
            apply(fight, declare.Give([figure.id], order_for(fight, figure), figure.owner, by_gm=False), dice)
        apply(fight, rounds.RollRound(), dice)
        while fight.stop and not fight.stop.round_over:
            needed = True
            apply(fight, rounds.GoOn(), dice)
        counts.update(rounds=1, needed=needed, or_last=needed or fight.stop is not None)
    return counts


async def unattended(folder):
    for rules in RULE_SETS:
        counts = sum((play(rules, foes, seed) for foes in FOES for seed in range(FIGHTS)), Counter())
        free, but_last = (1 - counts[name] / counts["rounds"] for name in ("needed", "or_last"))
        figures = f"{counts['rounds']:,} rounds of {counts['fights']} fights; {but_last:.0%} if ending a fight counts"
        yield Row(
            f"Rounds that need nothing from the GM, `{rules}`", figures, f"{free:.0%}", "at least 80%", free >= 0.8
        )
