"""What a GM can ask: the odds as things stand, with another number of a group, or how many the party can take."""

import asyncio
from dataclasses import dataclass, replace

from bot.engine.commands.party import party_of
from bot.engine.state import Figure, ids
from bot.engine.state.stats import within
from bot.odds.prepare import Setup, group_named, most_of
from bot.odds.summary import Odds, Report
from bot.odds.workers import Workers
from bot.text import Refusal, times

FIGHTS, MOST_FIGHTS, FEWEST = 1000, 10_000, 20
SECONDS, SEARCH_SECONDS = 30, 90
# A big fight is stopped by its work, so that it gets the same answer each time. The clock is for a slow machine.
WORK = 1_000_000


@dataclass(frozen=True)
class Question:
    fights: int | None = None  # If none is given, up to FIGHTS, or until the margin is close enough.
    who: str | None = None
    count: int | None = None
    target: int | None = None


async def _report(workers: Workers, setup: Setup, asked: int | None, target: float | None = None) -> Report:
    """With a `target`, it stops as soon as the party's chance is plainly above or below it."""

    def enough(odds: Odds) -> bool:
        plain = target is not None and abs(odds.chance("wins") - target) > 2 * odds.margin
        return odds.fights >= FEWEST and (plain or odds.work >= WORK or (not asked and odds.close_enough))

    fights = asked or FIGHTS
    report = await workers.play(setup, fights, seconds=SECONDS, enough=enough)
    if report.odds.fights < (fewest := min(fights, FEWEST)):
        raise Refusal(f"I could not play this fight {times(fewest)} in {SECONDS} seconds. Try fewer figures.")
    return report


async def _search(workers: Workers, setup: Setup, group: list[Figure], fights: int | None, target: int) -> Report:
    """Doubles the group until the party wins too seldom, and then halves the gap."""
    most, name, share = most_of(setup.fight, group), group[0].group, target / 100
    few, many, count = 0, most + 1, len(group)
    while many - few > 1:
        tried = await _report(workers, replace(setup, count=(ids(group), count)), fights, share)
        few, many = (count, many) if tried.odds.chance("wins") >= share else (few, count)
        count = min(most, few * 2) if many > most else (few + many) // 2
    # A trial that stopped early may have flattered the party.
    for count in range(max(few, 1), 0, -1):
        report = await _report(workers, replace(setup, count=(ids(group), count)), fights)
        if report.odds.chance("wins") >= share:
            limit = ", which is all that a fight holds" if count == most else ""
            return replace(report, heading=f"The most for a win {target}% of the time: {count} × {name}{limit}.")
    return replace(report, heading=f"Even against 1 × {name}, a win is less likely than {target}%.")


async def answer(workers: Workers, setup: Setup, question: Question) -> Report:
    fights, count, target = question.fights, question.count, question.target
    if fights is not None:
        within("fights", fights, 1, MOST_FIGHTS)
    if count is not None and target is not None:
        raise Refusal("count tries one number, and target searches for it. Give only one.")
    if count is None and target is None:
        if question.who:
            raise Refusal("who names the group whose number is to change. Give count or target too.")
        return await _report(workers, setup, fights)
    group = group_named(setup.fight, question.who)
    if count is not None:
        other = replace(setup, count=(ids(group), within("count", count, 0, most_of(setup.fight, group))))
        return replace(await _report(workers, other, fights), heading=f"With {count} × {group[0].group}.")
    if group[0].side in {each.side for each in party_of(setup.fight)}:
        raise Refusal(f"{group[0].group} is on the party's side, and target counts foes. Name another, or use count.")
    try:
        async with asyncio.timeout(SEARCH_SECONDS):
            return await _search(workers, setup, group, fights, within("target", target or 0, 1, 100))
    except TimeoutError:
        raise Refusal(f"That search took over {SEARCH_SECONDS} seconds. Give fewer fights, or use count.") from None
