"""Looking up the rules that a channel plays by."""

from bot.engine import names
from bot.rulesets.manual import Topic, topics
from bot.service import defaults
from bot.service.context import Caller, Context


async def manual(context: Context, caller: Caller) -> tuple[str, dict[str, Topic]]:
    """The name and the topics of the rules that this channel plays by."""
    async with context.db.reading() as connection:
        fight = await defaults.empty_fight(connection, caller)
    return fight.rules.title, topics(fight.rules, fight.settings)


async def topic(context: Context, caller: Caller, text: str | None) -> tuple[str, Topic, list[str]]:
    title, found = await manual(context, caller)
    known = found | {word: each for each in found.values() for word in each.words}
    chosen = names.exactly(text or "overview", known)
    advice = f"The topics are {', '.join(found)}."
    return title, chosen or names.choose(text or "", found, f"topic in the {title} rules", advice), list(found)
