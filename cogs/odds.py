"""`/gm odds` and `/bestiary odds` share their options and their way of answering."""

import asyncio
from collections.abc import Awaitable
from typing import Any

from bot.odds.questions import Question
from bot.render import odds as render
from bot.render.markup import Markup
from bot.render.pages import Message
from bot.service.core.context import Caller, Context
from bot.service.lookup import odds

ABOUT: dict[str, Any] = {
    "fights": "How many to play. Default: 1,000, or fewer once the margin is under 2 points",
    "who": "The group for count or target",
    "count": "Try this many of the group",
    "target": "Find the most of them that the party beats this % of the time",
}


async def ask(
    context: Context, caller: Caller, markup: Markup, question: Question, prepared: str | None = None
) -> Awaitable[list[Message]]:
    """The fights are played once this has returned, so the GM's other commands do not wait for them."""
    subject = await (odds.this_fight(context, caller) if prepared is None else odds.prepared(context, caller, prepared))

    async def answer() -> list[Message]:
        report = await odds.work_out(context, caller, subject, question)
        chart = await asyncio.to_thread(render.picture, report.odds)
        return render.messages(markup, report, subject.deadline, chart)

    return answer()
