"""The rows for `/gm odds`."""

import time

from bot.engine.commands.roster import Add
from bot.engine.commands.sheet import Sheet, option_name
from bot.odds.prepare import Setup, change
from bot.odds.workers import Workers
from bot.rulesets.registry import DEFAULT, new_fight
from tests.bench.fights import Fight, stock
from tests.bench.load import meanwhile
from tests.bench.report import Row, slowest_order
from tests.bench.rig import UNLIMITED, BenchError, rig
from tests.bench.unattended import FOES, PARTY

FIGHTS, SECONDS, GAIN, WAIT = 1000, 5, 1.7, 60
GOBLINS = FOES[0]


async def _asked(fight):
    start = time.perf_counter()
    reply = await fight.say(fight.gm, "gm odds", fights=FIGHTS, wait=WAIT)
    if f"from {FIGHTS:,} fights" not in reply.text:
        raise BenchError(f"Not every fight was played: {reply.text}")
    return time.perf_counter() - start


async def _with_workers(size):
    fight = new_fight(DEFAULT)
    for owner, stats in enumerate(PARTY, 1):
        change(fight, Add(Sheet(level=4, **stats), owner=owner))
    change(fight, Add(Sheet(**GOBLINS)))
    start = time.perf_counter()
    await Workers(size).play(Setup(fight, fight.rules.armoury), FIGHTS)
    return time.perf_counter() - start


async def odds(folder):
    async with rig(folder) as ours:
        others = await stock(ours, 5)
        async with ours.running(env=UNLIMITED):
            fight = Fight(ours)
            await fight.say(fight.gm, "init start")
            for player, stats in zip(fight.players, PARTY, strict=True):
                await fight.say(player, "init join", level=4, **{option_name(name): it for name, it in stats.items()})
            await fight.say(fight.gm, "gm add", **GOBLINS)
            await ours.settled()
            times = sorted([await _asked(fight) for _ in range(3)])
            waits, _ = await meanwhile(others, _asked(fight))
    measure, figures = f"The odds of {FIGHTS:,} fights of 5 against 12", f"{times[0]:.1f} to {times[2]:.1f} s"
    yield Row(measure, figures, f"{times[1]:.1f} s", f"within {SECONDS} s", times[1] <= SECONDS)
    pairs = [(await _with_workers(1), await _with_workers(2)) for _ in range(3)]
    one, two = sorted(pairs, key=lambda pair: pair[0] / pair[1])[1]
    figures, gain = f"{two:.1f} s against {one:.1f} s", one / two
    yield Row("The odds with two workers against one", figures, f"{gain:.2f} ×", f"at least {GAIN} ×", gain >= GAIN)
    yield slowest_order("asks for the odds", f"{len(waits)} orders", max(waits))
