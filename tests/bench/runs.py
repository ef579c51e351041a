"""The row for rounds that roll in a row at one table, in the largest fight."""

import asyncio
import itertools

from bot.engine import limits
from tests.bench.fights import HP, stock
from tests.bench.largest import WAIT, Campaign
from tests.bench.report import ms, slowest_order
from tests.bench.rig import UNLIMITED, BenchError, rig
from tests.loopback import User

HALF = limits.FIGURES // 2
WHENS = ("an enemy is hurt", "an enemy is engaged", "a friend is hurt", "a friend is engaged", "I am hurt")
# Every line holds. In the melee a volley could hit a friend, so each of those is tried and passed over.
PLANS = {
    "no plans": None,
    "plans of blows": {"action": "attack"},
    "plans of volleys": {"action": "shoot", "weapon": "short bow"},
}


async def _ready(table, order):
    """One player's 150 figures are in melee with as many of the GM's, and all are hurt."""
    await table.say(table.gm, "init start")
    await table.say(table.gm, "gm add", name="Levy", hd="1", hp=HP, count=HALF, weapon="long sword", side="party")
    await table.say(table.gm, "gm add", name="Raider", hd="1", hp=HP, count=HALF)
    await table.say(table.gm, "gm assign", who="Levy", player=User(table.player))
    await table.say(table.gm, "init tactics", who="Raider", tactic="melee")
    await table.say(table.gm, "init begin", surprised="none")
    await table.say(table.gm, "gm hp", who="Levy, Raider", change="-1")
    await table.say(table.player, "init declare", who="Levy", action="attack", target="Raider")
    for when in WHENS if order else ():
        await table.say(table.player, "init plan", who="Levy", when=when, **order)
    await table.rig.settled(WAIT, table.channel)


async def _run(table):
    seen, call = len(table.channel.messages), f"Round {limits.KEEP_GOING + 2}: orders, please"
    order = {"who": "Levy", "action": "attack", "target": "Raider", "rounds": limits.KEEP_GOING}
    await table.say(table.player, "init declare", **order)

    def calls():
        return [each for each in table.channel.messages[seen:] if "orders, please" in each.content]

    (first, *_) = await table.standin.until(calls, wait=WAIT, every=0.05)
    if call not in first.content:
        raise BenchError(f"The run was cut short: {first.text[:500]}")


async def _longest_hold(ours, others, work):
    """The most processor time that the bot spends between an order at another table and its answer."""
    task, longest, tables = asyncio.create_task(work), 0, itertools.cycle(others)
    while not task.done():
        before = ours.cpu_seconds()
        await next(tables).order()
        longest = max(longest, ours.cpu_seconds() - before)
    await task
    return longest


async def run_of_rounds(folder):
    longest = {}
    async with rig(folder, interaction_limit=WAIT) as ours:
        others = await stock(ours, 5)
        async with ours.running(env=UNLIMITED):
            for name, order in PLANS.items():
                table = Campaign(ours)
                await _ready(table, order)
                longest[name] = await _longest_hold(ours, others, _run(table))
    figures = ", ".join(f"{ms(seconds)} with {name}" for name, seconds in longest.items())
    during = f"rolls {limits.KEEP_GOING} rounds in a row, in processor time"
    yield slowest_order(during, figures, max(longest.values()))
