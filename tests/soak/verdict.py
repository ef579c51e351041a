"""Comparing a channel that lived through the kills with its undisturbed twin. The database is never opened."""

import re
from collections import Counter

from tests.soak.runs import calls
from tests.soak.tables import EXTENDED, FELL

KINDS = LOST, ROLLED, DEADLINES, RUNS, MISSING, DISORDER, DOUBLED, TRACKERS = (
    "acknowledged commands lost or changed",
    "rounds rolled twice",
    "deadlines lost or fallen twice",
    "runs that stopped short or went too far",
    "messages missing",
    "channels out of order",
    "messages sent twice",
    "trackers doubled, stale or left pinned",
)
# How many of these there are depends on when the bot was down, so they are checked against the log, not the replay.
BY_THE_CLOCK = (EXTENDED, "is still waiting for")


def _timeless(value):
    return re.sub(r"\bt:[0-9]+", "t:", str(value))


def _by_the_clock(text):
    return any(words in text for words in BY_THE_CLOCK)


def _record(log):
    return _timeless(log | {"events": [event for event in log.get("events", []) if not _by_the_clock(str(event))]})


def _shown(message):
    # A busy machine may give up on the picture, which the bot allows itself.
    return _timeless(message.text), tuple(message.buttons), tuple(sorted(set(message.files) - {"timeline.png"}))


def _is_log(message):
    return message.content.startswith("The log of the fight")


def _of_commands(fight, twin):
    for command, again in zip(fight.commands, twin.commands, strict=True):
        if command.answer is not None and _timeless(command.answer) != _timeless(again.answer):
            yield LOST, f"{fight.name}: /{command.name} was answered {command.answer!r}, not {again.answer!r}"
    if not fight.log or _record(fight.log) != _record(twin.log):
        yield LOST, f"{fight.name}: its log differs from the replay's"
    events = fight.log.get("events", [])
    rolls = Counter((event["round"], event["name"]) for event in events if event["type"] == "initiative")
    for number in {number for (number, _), times in rolls.items() if times > 1}:
        yield ROLLED, f"{fight.name}: round {number}"


def _of_deadlines(table):
    events = [str(event) for fight in table.fights for event in fight.log.get("events", [])]
    logged = {words: sum(words in event for event in events) for words in (FELL, *BY_THE_CLOCK)}
    if table.deadlines != logged[FELL]:
        yield DEADLINES, f"{table.fights[0].name} and later: {table.deadlines} were set, and {logged[FELL]} fell"
    for words, count in logged.items():
        if (posted := table.saying(words)) != count:
            yield MISSING if posted < count else DOUBLED, f"{words}: {count} logged, {posted} posted"


def _of_runs(table):
    """The replay could go wrong in the same way, so each run is checked against its orders too."""
    for fight in table.fights:
        called = calls(table.posts, fight)
        rolled = {event["round"] for event in fight.log.get("events", []) if event["type"] == "attack"}
        for run in (command.run for command in fight.commands if command.run):
            if not rolled.issuperset(run) or called.intersection(run[1:]) or run.stop not in called:
                yield RUNS, f"{fight.name}: rounds {run.start} to {run[-1]}; orders were called for {sorted(called)}"


def _of_posts(posts, owed):
    got, wanted = ([_shown(each) for each in side if not _by_the_clock(each.text)] for side in (posts, owed))
    for message in (Counter(wanted) - Counter(got)).elements():
        yield MISSING, message[0][:200]
    for message in (Counter(got) - Counter(wanted)).elements():
        yield DOUBLED, message[0][:200]
    if got != wanted and Counter(got) == Counter(wanted):
        yield DISORDER, next(one for one, other in zip(got, wanted, strict=True) if one != other)[0][:200]


def _of_trackers(trackers, final):
    """A fight may have none, since its last one may have been deleted."""
    for message in (Counter(map(_shown, trackers)) - Counter(map(_shown, final))).elements():
        yield TRACKERS, message[0][:200]
    for message in trackers:
        if message.pinned:
            yield TRACKERS, f"Still pinned: {message.text[:200]}"


def shortfalls(table, twin):
    """Each as its kind and a description."""
    for fight, again in zip(table.fights, twin.fights, strict=True):
        yield from _of_commands(fight, again)
    yield from _of_deadlines(table)
    yield from _of_runs(table)
    # A fight's log has its own order, since the next fight's posts do not wait for it.
    for logs in (False, True):
        yield from _of_posts(*([each for each in one.posts if _is_log(each) == logs] for one in (table, twin)))
    yield from _of_trackers(table.trackers, twin.trackers)
