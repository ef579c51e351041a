"""Comparing a channel that lived through the kills with its undisturbed twin. The database is never opened."""

from collections import Counter

KINDS = LOST, ROLLED, MISSING, DISORDER, DOUBLED, TRACKERS = (
    "acknowledged commands lost or changed",
    "rounds rolled twice",
    "messages missing",
    "channels out of order",
    "messages sent twice",
    "trackers doubled, stale or left pinned",
)


def _shown(message):
    # A busy machine may give up on the picture, which the bot allows itself.
    return message.text, tuple(message.buttons), tuple(sorted(set(message.files) - {"timeline.png"}))


def _is_log(message):
    return message.content.startswith("The log of the fight")


def _of_commands(fight, twin):
    for command, again in zip(fight.commands, twin.commands, strict=True):
        if command.answer not in (None, again.answer):
            yield LOST, f"{fight.name}: /{command.name} was answered {command.answer!r}, not {again.answer!r}"
    if not fight.log or fight.log != twin.log:
        yield LOST, f"{fight.name}: its log differs from the replay's"
    events = fight.log.get("events", [])
    rolls = Counter((event["round"], event["name"]) for event in events if event["type"] == "initiative")
    for number in {number for (number, _), times in rolls.items() if times > 1}:
        yield ROLLED, f"{fight.name}: round {number}"


def _of_posts(posts, owed):
    got, wanted = list(map(_shown, posts)), list(map(_shown, owed))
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
    # A fight's log has its own order, since the next fight's posts do not wait for it.
    for logs in (False, True):
        yield from _of_posts(*([each for each in one.posts if _is_log(each) == logs] for one in (table, twin)))
    yield from _of_trackers(table.trackers, twin.trackers)
