"""Anyone can look up the rules that a channel plays by."""

from dataclasses import replace

from bot.content.monsters import standard_monster
from bot.engine import names
from bot.engine.state.conditions import standard
from bot.rulesets.manual import Line, Topic, topics
from bot.service.core import defaults
from bot.service.core.context import Caller, Context
from bot.text import quote
from bot.wording.abilities import ability_lines

MOST_LINES = 15


async def manual(context: Context, caller: Caller) -> tuple[str, dict[str, Topic]]:
    """Give the name and the topics of the rules that this channel plays by."""
    async with context.db.reading() as connection:
        fight = await defaults.empty_fight(connection, caller)
    return fight.rules.title, topics(fight.rules, fight.settings)


def _mentions(text: str, found: list[Topic]) -> Topic | None:
    """Gather every line that has these words, as a topic of its own. `sleep` finds Sleep and asleep too."""
    typed = names.fold(text[:100]).removesuffix("s")
    wanted = {typed, standard(text[:100])} if len(typed) > 2 else set()
    lines = [
        replace(line, text=f"⟦*{each.name}⟧ · {line.text}")
        for each in found
        for line in each.lines
        if any(word in names.fold(line.text) for word in wanted)
    ]
    return Topic(f"Where {quote(text)} comes up", [], lines[:MOST_LINES], found[0].by) if lines else None


async def topic(context: Context, caller: Caller, text: str | None) -> tuple[str, Topic, list[str]]:
    title, found = await manual(context, caller)
    known = found | {word: each for each in found.values() for word in each.words}
    chosen = names.exactly(text or "overview", known)
    if chosen is None and (monster := standard_monster(text or "")):
        lines = ability_lines(monster.special or "") or ["It has only its blows."]
        chosen = Topic(monster.name or "", [], [Line(each, "row") for each in lines], "book")
    if chosen is None and not names.starting(text or "", found):
        chosen = _mentions(text or "", list(found.values()))
    advice = f"The topics are {', '.join(found)}."
    return title, chosen or names.choose(text or "", found, f"topic in the {title} rules", advice), list(found)
