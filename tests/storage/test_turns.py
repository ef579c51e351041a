"""One person's commands take turns at the writer."""

import asyncio

from cogs.flood import FloodGate


async def test_another_person_waits_behind_one_of_a_flood_and_not_all_of_it():
    gate, writer, served = FloodGate(120), asyncio.Lock(), []

    async def command(user):
        async with gate.turn(user), writer:
            await asyncio.sleep(0)
            served.append(user)

    await asyncio.gather(*map(command, [1] * 50 + [2]))
    assert served.index(2) == 1
    assert not gate._turns
