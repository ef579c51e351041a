"""The rows that time or count one thing at a time."""

import asyncio
import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.bench import whole_fights
from tests.bench.fights import Fight, stock
from tests.bench.report import Row, ratio, times
from tests.bench.rig import UNLIMITED, rig

ORDERS, ROUNDS = 600, 20
BASELINE, ROOT = "dc10d35", Path(__file__).parents[2]
# Long enough for a bot to finish with one order before the next is timed.
PAUSE = 0.004


async def interleaved(first, second, count=ORDERS):
    """The median of each side's seconds. They take turns at going first, after a tenth as many turns to warm up."""
    samples = {first: [], second: []}
    for turn in range(count + count // 10):
        for side in (first, second) if turn % 2 else (second, first):
            samples[side].append(await side())
            await asyncio.sleep(PAUSE)
    return median(samples[first][-count:]), median(samples[second][-count:])


def orders_in(fights):
    turns = itertools.cycle(fights)

    async def timed():
        return (await next(turns).order()).final_seconds

    return timed


async def _order_against_floor(folder, *, on_postgres):
    async with rig(folder, on_postgres=on_postgres) as ours, rig(folder, on_postgres=on_postgres) as floor:
        fights = await stock(ours, 10)
        async with ours.running(), floor.running(floor=True):
            return await interleaved(orders_in(fights), orders_in([Fight(floor) for _ in fights]))


async def order(folder):
    medians = await _order_against_floor(folder, on_postgres=False)
    yield times("An order in a 20-figure fight, against the floor", *medians, most=2.5)


async def postgres_order(folder):
    medians = await _order_against_floor(folder, on_postgres=True)
    yield times("An order on PostgreSQL, against the floor there", *medians, most=3)


async def length(folder):
    def size():
        return old.value("PRAGMA page_count") * old.value("PRAGMA page_size")

    async with rig(folder) as old, rig(folder) as new, old.running(env=UNLIMITED), new.running(env=UNLIMITED):
        long, short = await Fight(old).begin(), await Fight(new).begin()
        await long.play(10)
        await old.settled()
        after_10 = size()
        await long.play(90)
        await old.settled()
        after_100 = size()
        medians = await interleaved(orders_in([long]), orders_in([short]))
    yield times("An order after 100 rounds, against round 1", *medians, most=1.2)
    sizes = f"{after_100 // 1024:,} KiB against {after_10 // 1024:,} KiB"
    yield ratio("Database size after 100 rounds, against 10", sizes, after_100 / after_10, most=11)


def rolls_in(fight):
    async def timed():
        await fight.all_orders()
        await asyncio.sleep(PAUSE)
        reply, requests = await fight.posted(fight.say(fight.gm, "init roll"))
        return max(each.time for each in requests if each.route == "send") - reply.sent

    return timed


async def horde(folder):
    async with rig(folder) as ours, ours.running(env=UNLIMITED):
        large = await Fight(ours, 50).begin(150, auto_roll=False)
        small = await Fight(ours).begin(auto_roll=False)
        await ours.settled()
        medians = await interleaved(rolls_in(large), rolls_in(small), ROUNDS)
    yield times("Rolling and posting a round of 200 figures, against 20", *medians, most=10)


async def requests(folder):
    async with rig(folder) as ours, ours.running():
        fight, counts = await Fight(ours).begin(12), []
        await ours.settled()
        tracker = f"/messages/{fight.channel.pins[0].id}"
        for _ in range(ROUNDS):
            ours.standin.requests.clear()
            await fight.play(1)
            await ours.standin.quiet(0.1)
            made = [each for each in ours.standin.requests if "/channels/" in each.path]
            counts.append(sum(not (each.route == "edit" and each.path.endswith(tracker)) for each in made))
    measure = "Channel requests for a round of 5 players and 12 monsters"
    yield Row(measure, f"the most in {ROUNDS} rounds", str(max(counts)), "at most 3", max(counts) <= 3)


def fights_a_second(tree):
    command = [sys.executable, whole_fights.__file__, "300"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(tree)}, capture_output=True, check=True)
    return float(done.stdout.split()[0])


def unpack_baseline(folder):
    archive = subprocess.run(["git", "archive", BASELINE, "bot"], cwd=ROOT, capture_output=True, check=True)
    subprocess.run(["tar", "x", "-C", folder], input=archive.stdout, check=True)


async def engine(folder):
    with tempfile.TemporaryDirectory(dir=folder) as old:
        unpack_baseline(old)
        ours, theirs = map(median, zip(*((fights_a_second(ROOT), fights_a_second(old)) for _ in range(5)), strict=True))
    measure = f"Whole fights of 5 against 12 a processor second, against commit {BASELINE}"
    yield Row(measure, f"{ours:.0f} against {theirs:.0f}", f"{ours / theirs:.2f} ×", "at least 1 ×", ours >= theirs)
