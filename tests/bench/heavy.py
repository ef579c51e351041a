"""The row for the longest work that one table can ask for."""

import asyncio

from tests.bench.fights import HP, Fight, stock
from tests.bench.load import meanwhile
from tests.bench.report import ms, slowest_order
from tests.bench.rig import UNLIMITED, BenchError, checked, rig

FIGURES, ROUNDS, ROUTINE = 300, 20, "13d6/13d6/13d6"
WAIT = 300


async def largest_fight(ours):
    """As many figures, blows and dice as a round may have. The orders are repeated in each round."""
    fight = Fight(ours, 1)
    (player,) = fight.players
    stats = {"hp": 20 * HP, "to_hit": 20, "damage": ROUTINE}
    await fight.say(fight.gm, "init start", auto_roll=False)
    await fight.say(player, "init join", name="Hero", **stats)
    await fight.say(fight.gm, "gm add", name="Elf", side="party", count=FIGURES // 2 - 1, **stats)
    await fight.say(fight.gm, "gm add", name="Orc", count=FIGURES // 2, **stats)
    await fight.say(fight.gm, "init begin", surprised="none")
    await fight.say(player, "init declare", action="attack", target="Orc")
    await fight.say(fight.gm, "init declare", who="Elf", action="attack", target="foes")
    await fight.say(fight.gm, "init declare", who="Orc", action="attack", target="party")
    await ours.settled()
    return fight


async def _roll(fight, rounds):
    for _ in range(rounds):
        await fight.say(fight.gm, "init roll", wait=WAIT)
        await fight.standin.until(lambda: not fight.rig.value("SELECT count(*) FROM outbox"), wait=WAIT, every=0.05)


async def _download(fight, user, command, **options):
    reply = await fight.say(user, command, wait=WAIT, **options)

    def last():
        message = (reply.message, *reply.followups)[-1]
        return "More follows" not in message.text and message

    if not (await fight.standin.until(last, wait=WAIT, every=0.05)).files:
        raise BenchError(f"{command} gave no file")


async def _two_logs(fight):
    await asyncio.gather(*(_download(fight, user, "init log", format="json") for user in (fight.gm, *fight.players)))


async def _delete(fight):
    (player,) = fight.players
    question = await fight.say(player, "privacy", action="delete")
    checked(await fight.standin.click(question, player, "Delete my data", wait=WAIT))
    if fight.rig.value(f"SELECT count(*) FROM people WHERE user_id = {player}"):
        raise BenchError("The deletion was answered before it was done")


async def heavy(folder):
    async with rig(folder) as ours:
        others = await stock(ours, 5)
        async with ours.running(env=UNLIMITED):
            fight = await largest_fight(ours)
            await _roll(fight, ROUNDS - 3)
            works = {
                "the largest round": lambda: _roll(fight, 3),
                "two logs": lambda: _two_logs(fight),
                "an export": lambda: _download(fight, fight.gm, "privacy", action="export"),
                "a deletion": lambda: _delete(fight),
            }
            slowest = {name: max((await meanwhile(others, work()))[0]) for name, work in works.items()}
    figures = ", ".join(f"{ms(seconds)} during {name}" for name, seconds in slowest.items())
    yield slowest_order("does the longest work", figures, max(slowest.values()))
