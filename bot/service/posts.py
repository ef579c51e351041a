"""What delivery asks of the database. Everything that it is given is the channel's view."""

from dataclasses import dataclass

from bot.dice.keyed import seed_hash
from bot.rules.table import Trouble
from bot.service.change import Change, transaction
from bot.service.context import Caller, Context
from bot.storage import encounters, outbox, timers
from bot.storage.records import Shelf
from bot.text import NOBODY
from bot.views.events import view_events
from bot.views.fight import FightView, view_fight
from bot.views.replies import Bulletin
from bot.views.viewer import CHANNEL


@dataclass(frozen=True)
class Post:
    id: int
    at: int
    parts_sent: int
    last_message: int | None
    bulletin: Bulletin


@dataclass(frozen=True)
class Tracker:
    view: FightView
    version: int
    started_at: int
    message: int | None
    digest: str | None


async def first_owed(context: Context, channel: int) -> Post | None:
    async with context.db.reading() as connection:
        owed = await outbox.first_owed(connection, channel)
        if owed is None:
            return None
    view = view_fight(owed.encounter, owed.fight, owed.table, CHANNEL)
    events = view_events(owed.events, CHANNEL)
    bulletin = Bulletin(view, events, owed.user, seed_hash(owed.seed), owed.seed if view.phase == "ended" else None)
    return Post(owed.id, owed.at, owed.parts_sent, owed.last_post, bulletin)


async def mark_sent(context: Context, post: Post, parts: int | None, message: int | None) -> None:
    async with context.db.writing() as connection:
        await outbox.mark_sent(connection, post.id, post.bulletin.view.encounter, parts, message)


async def stale_trackers(context: Context, channel: int) -> list[Tracker]:
    async with context.db.reading() as connection:
        found = await outbox.stale_trackers(connection, channel)
    views = (view_fight(each.encounter, each.fight, each.table, CHANNEL) for each in found)
    return [
        Tracker(view, each.version, each.started_at, each.message, each.digest)
        for view, each in zip(views, found, strict=True)
    ]


async def mark_shown(context: Context, tracker: Tracker, message: int | None, digest: str) -> None:
    async with context.db.writing() as connection:
        await outbox.mark_shown(connection, tracker.view.encounter, tracker.version, message, digest)


async def channels_with_work(context: Context) -> list[tuple[int, int]]:
    async with context.db.reading() as connection:
        return await outbox.channels_with_work(connection, context.db.shards)


async def set_trouble(context: Context, channel: int, trouble: Trouble | None, now: int) -> None:
    """Stop a channel's fight and its clock, or with None let them go on."""
    async with transaction(context) as (connection, made):
        encounter = await encounters.open_in(connection, channel, lock=True)
        if trouble == "gone":
            await outbox.abandon(connection, channel)
        if encounter and encounter.table.trouble != trouble:
            made.append(Change(context, connection, encounter, Caller(NOBODY, encounter.guild, channel, now)))
            encounter.table.trouble = trouble


async def next_timers(context: Context, most: int) -> list[tuple[timers.Kind, int, int, int]]:
    async with context.db.reading() as connection:
        return await timers.earliest(connection, context.db.shards, most)


async def synced_digest(context: Context, application: int) -> str | None:
    async with context.db.reading() as connection:
        return await Shelf("commands").get(connection, str(application))


async def mark_synced(context: Context, application: int, digest: str) -> None:
    async with context.db.writing() as connection:
        await Shelf("commands").put(connection, str(application), digest)
