"""Reading a fight: its status, its log, and its rules."""

import asyncio
from datetime import UTC, datetime

from bot.dice.keyed import seed_hash
from bot.rules import names
from bot.rules.events import Event, Wait
from bot.rules.manual import Topic, topics
from bot.service import defaults
from bot.service.context import Caller, Context
from bot.service.sitting import looking
from bot.storage import encounters
from bot.storage.database import Connection
from bot.storage.encounters import EVENTS, Encounter
from bot.text import Refusal
from bot.views.events import view_events
from bot.views.fight import view_fight
from bot.views.log import Log
from bot.views.replies import Status
from bot.views.viewer import CHANNEL, Viewer


async def status(context: Context, caller: Caller) -> Status:
    async with looking(context, caller) as sitting:
        return Status(sitting.view(), sitting.receipt(done=False))


async def log_for(connection: Connection, encounter: Encounter, viewer: Viewer) -> Log:
    stored = await encounters.stored_events(connection, encounter)

    def read() -> Log:
        seen = (event for each in stored for event in view_events(EVENTS.validate_json(each), viewer))
        events: list[Event] = [event for event in seen if not isinstance(event, Wait)]
        seed = encounter.seed if encounter.fight.phase == "ended" else None
        view = view_fight(encounter.id, encounter.fight, encounter.table, viewer)
        return Log(view, events, seed_hash(encounter.seed), seed)

    return await asyncio.to_thread(read)


async def public_log(context: Context, number: int) -> Log:
    async with context.db.reading() as connection:
        encounter = await encounters.by_id(connection, number)
        if encounter is None:
            raise Refusal("That fight has been deleted.")
        return await log_for(connection, encounter, CHANNEL)


async def fights_in(connection: Connection, channel: int) -> dict[str, int]:
    """A channel's fights, newest first, by names that tell them apart."""
    found = await encounters.in_channel(connection, channel)
    return {
        f"{len(found) - place}. {name[:70]} ({datetime.fromtimestamp(started, UTC):%Y-%m-%d})": number
        for place, (number, name, started) in enumerate(found)
    }


async def log(context: Context, caller: Caller, fight: str | None) -> Log:
    """The log of the channel's newest fight, or of the one named."""
    async with context.db.reading() as connection:
        fights = await fights_in(connection, caller.channel)
        number = next(iter(fights.values()), 0)
        if fight and fights:
            (fight,) = found if len(found := names.starting(fight, fights, any_word=True)) == 1 else [fight]
            number = names.choose(fight, fights, "fight in this channel", "Pick one from the list as you type.")
        encounter = await encounters.by_id(connection, number)
        if encounter is None:
            raise Refusal("This channel has had no fight. A GM opens one with ⟦init start⟧.")
        return await log_for(connection, encounter, Viewer.at(encounter.table, caller.user))


async def manual(context: Context, caller: Caller) -> tuple[str, dict[str, Topic]]:
    """The name and the topics of the rules that this channel plays by."""
    async with context.db.reading() as connection:
        fight = await defaults.empty_fight(connection, caller)
    return fight.title, topics(fight.rules, fight.settings)


async def topic(context: Context, caller: Caller, text: str | None) -> tuple[str, Topic, list[str]]:
    title, found = await manual(context, caller)
    known = found | {word: each for each in found.values() for word in each.words}
    chosen = names.exactly(text or "overview", known)
    advice = f"The topics are {', '.join(found)}."
    return title, chosen or names.choose(text or "", found, f"topic in the {title} rules", advice), list(found)
