"""The rows that have many fights, or many orders at once."""

import asyncio
import itertools
import time
from statistics import median

from tests.bench.fights import Fight, stock
from tests.bench.report import Row, ms, ratio, times
from tests.bench.rig import UNLIMITED, BenchError, rig
from tests.bench.single import interleaved, orders_in

IN_FLIGHT = 50
WINDOWS, WINDOW_SECONDS, MOST_A_WINDOW = 3, 4, 50_000
LIMIT = 3
BURST_SECONDS = 4.5
FLOODS, VOLLEYS, VOLLEY, VOLLEY_SECONDS = 2, 12, 50, 0.5


async def drive(fights, count, seconds=120):
    """Keep IN_FLIGHT orders unanswered, going round the fights. Gives each one's wait, and the time taken."""
    queue, waits, start = itertools.islice(itertools.cycle(fights), count), [], time.perf_counter()

    async def lane():
        for fight in queue:
            waits.append((await fight.order()).final_seconds)
            if time.perf_counter() > start + seconds:
                return

    await asyncio.gather(*(lane() for _ in range(IN_FLIGHT)))
    return waits, time.perf_counter() - start


async def stored(folder):
    async with rig(folder) as large, rig(folder) as small:
        many, few = await stock(large, 10_000), await stock(small, 10)
        async with large.running(env=UNLIMITED), small.running(env=UNLIMITED):
            # Ten fights that are spread over the file, so that both sides edit as many trackers.
            medians = await interleaved(orders_in(many[::1000]), orders_in(few))
            for side, other, fights in ((small, large, few), (large, small, many)):
                async with side.alone(other):
                    await drive(fights, len(many))
            peaks = [side.process.rss(peak=True) / 2**20 for side in (large, small)]
    yield times("An order with 10,000 open encounters, against 10", *medians, most=1.2)
    figures = "{:.0f} MiB against {:.0f} MiB".format(*peaks)
    yield ratio("Peak memory with 10,000 open encounters, against 10", figures, peaks[0] / peaks[1], most=1.2)


async def _throughput(folder, measure, least, *, on_postgres):
    async with rig(folder, on_postgres=on_postgres) as ours, rig(folder, on_postgres=on_postgres) as floor:
        fights = {ours: await stock(ours, 1000), floor: [Fight(floor) for _ in range(1000)]}
        rates, cpu, slowest = {ours: [], floor: []}, {ours: [], floor: []}, 0
        async with ours.running(), floor.running(floor=True):
            for side, other in [(floor, ours), (ours, floor)] * WINDOWS:
                async with side.alone(other):
                    before = side.cpu_seconds()
                    waits, seconds = await drive(fights[side], MOST_A_WINDOW, WINDOW_SECONDS)
                    cpu[side].append((side.cpu_seconds() - before) / len(waits))
                rates[side].append(len(waits) / seconds)
                slowest = max(slowest, *waits) if side is ours else slowest
    rate, floor_rate = median(rates[ours]), median(rates[floor])
    return Row(
        measure,
        f"{rate:,.0f} against {floor_rate:,.0f}; processor time for each, {ms(median(cpu[ours]))} against "
        f"{ms(median(cpu[floor]))}",
        f"{rate / floor_rate:.2f} ×; slowest {ms(slowest)}",
        f"at least {least} ×; none over {LIMIT} s",
        rate >= least * floor_rate and slowest <= LIMIT,
    )


async def throughput(folder):
    yield await _throughput(
        folder, "Orders a second across 1,000 encounters, against the floor", 0.4, on_postgres=False
    )


async def postgres_throughput(folder):
    yield await _throughput(folder, "Orders a second on PostgreSQL, against the floor there", 0.25, on_postgres=True)


async def burst(folder):
    async with rig(folder) as ours:
        fights = await stock(ours, 1000)
        async with ours.running():
            waits, seconds = await drive(fights, len(fights))
            # Sized by this machine's pace, so that it cannot be answered within the limit on any.
            count = min(round(len(waits) / seconds * BURST_SECONDS), MOST_A_WINDOW)
            chosen = itertools.islice(itertools.cycle(fights), count)
            replies = await asyncio.gather(*(fight.try_order(wait=60) for fight in chosen))
    missed = sum(not reply.text.startswith("✅") for reply in replies)
    deferred = sum(reply.deferred for reply in replies)
    first = max(reply.first_seconds or 0 for reply in replies)
    last = max(reply.final_seconds or 0 for reply in replies)
    figures = f"{count:,} orders, {deferred:,} deferred; first responses within {first:.1f} s, answers {last:.1f} s"
    yield Row(f"A burst of {BURST_SECONDS} seconds' work", figures, f"{missed} missed", "none missed", not missed)


async def _flood(fight):
    """One player's orders, in volleys. Gives how many were refused."""
    tasks = []
    for _ in range(VOLLEYS):
        tasks += [asyncio.create_task(fight.try_order(fight.players[0])) for _ in range(VOLLEY)]
        await asyncio.sleep(VOLLEY_SECONDS)
    return sum(reply.text.startswith("❌") for reply in await asyncio.gather(*tasks))


async def meanwhile(fights, work):
    """The waits for orders that come every 20 ms while `work` runs, whether or not the last has been answered."""
    task, orders = asyncio.ensure_future(work), []
    for fight in itertools.islice(itertools.cycle(fights), MOST_A_WINDOW):
        orders.append(asyncio.create_task(fight.order()))
        if (await asyncio.wait([task], timeout=0.02))[0]:
            break
    return [reply.final_seconds for reply in await asyncio.gather(*orders)], await task


async def flood(folder):
    async with rig(folder) as ours:
        fights = await stock(ours, 5 + FLOODS)
        others, calm, flooded, refused = fights[:5], [], [], 0
        async with ours.running():
            await meanwhile(others, asyncio.sleep(1))
            for flooder in fights[5:]:
                calm += (await meanwhile(others, asyncio.sleep(VOLLEYS * VOLLEY_SECONDS)))[0]
                waits, refusals = await meanwhile(others, _flood(flooder))
                flooded, refused = flooded + waits, refused + refusals
    if not refused:
        raise BenchError("No command of the flood was refused")
    figures = f"{ms(median(flooded))} against {ms(median(calm))}; slowest {ms(max(flooded))} against {ms(max(calm))}"
    measure = "An order while someone at another table floods, against none"
    yield ratio(measure, figures, median(flooded) / median(calm), most=1.2)
