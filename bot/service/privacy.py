"""Showing, exporting and deleting what is stored of a person."""

import json
from typing import Any

from bot.service.change import Change, transaction
from bot.service.context import Caller, Context
from bot.service.record import log_for
from bot.storage import encounters, erasure
from bot.text import NOBODY, counted
from bot.views.log import event_record, figure_record
from bot.views.replies import Draft, Offer, Receipt
from bot.views.viewer import Viewer


async def _holdings(context: Context, user: int) -> list[str]:
    async with context.db.reading() as connection:
        kinds = [kind for _, kind, _ in await erasure.records_of(connection, user)]
        fights = await erasure.encounters_of(connection, user)
    return [
        counted(kinds.count("character"), "saved character"),
        f"{kinds.count('prepared')} in your bestiary",
        f"your Discord id, with your figures, orders and rolls, in {counted(len(fights), 'fight')}",
    ]


async def show(context: Context, caller: Caller) -> Receipt:
    lines = [f"• {each}" for each in await _holdings(context, caller.user)]
    next_step = "⟦privacy⟧ with action:export or action:delete"
    return Receipt(["Across all servers, I store:", *lines, "I read no messages."], next_step, done=False)


async def export(context: Context, caller: Caller) -> str:
    """Their saved records, and each fight that they took part in as they may see it."""
    fights: list[dict[str, Any]] = []
    async with context.db.reading() as connection:
        saved = await erasure.records_of(connection, caller.user)
        for number in await erasure.encounters_of(connection, caller.user):
            if encounter := await encounters.by_id(connection, number):
                viewer = Viewer.at(encounter.table, caller.user)
                log = await log_for(connection, encounter, viewer)
                own = [event for event in log.events if event.user == caller.user]
                fights.append(
                    {
                        "server": str(encounter.guild),
                        "channel": str(encounter.channel),
                        "name": log.view.name,
                        "gm": viewer.gm,
                        "figures": [figure_record(figure) for figure in log.view.figures if figure.mine],
                        "events": [event_record(event) for event in own],
                    }
                )
    records = [{"server": str(guild), "kind": kind, **json.loads(body)} for guild, kind, body in saved]
    return json.dumps({"user": str(caller.user), "saved": records, "fights": fights}, ensure_ascii=False, indent=1)


async def ask_to_delete(context: Context, caller: Caller) -> Receipt:
    lines = [f"• {each}" for each in await _holdings(context, caller.user)]
    stays = "Fights stay for the others who played, with nothing that links them to you. Your figures pass to nobody."
    return Receipt(
        ["Delete, in every server, for good?", *lines, stays], done=False, offers=[Offer("forget", Draft(0))]
    )


async def delete(context: Context, caller: Caller) -> Receipt:
    async with context.db.writing() as connection:
        await erasure.delete_records_of(connection, caller.user)
        numbers = await erasure.encounters_of(connection, caller.user)
    # A fight at a time, so that a long history does not hold up other tables.
    for number in numbers:
        async with transaction(context) as (connection, made):
            await erasure.unlink(connection, caller.user, number)
            encounter = await encounters.by_id(connection, number, lock=True)
            if encounter and encounter.fight.phase != "ended":
                nobody = Caller(NOBODY, encounter.guild, encounter.channel, caller.now)
                made.append(Change(context, connection, encounter, nobody))
                made[0].runs_on = False
    return Receipt(["Your data is deleted. Messages that are already in Discord are for its moderators to remove."])
