"""A round's order, with each modified initiative."""

from itertools import groupby

from bot.grouping import grouped
from bot.render import words
from bot.render.ink import escape
from bot.render.pages import GAP
from bot.rules.declare import phrase
from bot.rules.events import Schedule, Slot, total_of
from bot.rules.orders import Source

_SOURCES: dict[Source, str] = {
    "given": "",
    "standing": " *(standing order)*",
    "repeated": " *(no order: repeats)*",
    "missing": " *(no order)*",
}
_SHOTS = {2: "second", 3: "third"}


def _alike(slot: Slot) -> tuple[object, ...]:
    terms = tuple((term.label, term.value) for term in slot.terms)
    doing = (slot.action, slot.shot, slot.spell, *slot.targets)
    return (slot.group, doing, slot.source, slot.start, slot.die, terms)


def _plural(verb_phrase: str) -> str:
    verb, space, rest = verb_phrase.partition(" ")
    return f"{verb.removesuffix('s')}{space}{rest}"


def _initiative(slot: Slot) -> str:
    if slot.die is None or slot.segment is None:
        return ""
    lead = words.UNDER if slot.terms or slot.start is not None else " · "
    text, raw = f"{lead}d10{words.GLUE}`{slot.die}`{words.modifiers(slot.terms)}", slot.die + total_of(slot.terms)
    if raw < 1:
        text += ", counts as 1"
    if slot.start is not None and slot.action == "cast":
        return f"{text}{',' * (raw < 1)} +{slot.segment - slot.start}{words.GLUE}casting"
    return text if slot.start is None else f"{text}, brought forward from{words.GLUE}{slot.start}"


def _line(slots: list[Slot]) -> str:
    first = slots[0]
    who = words.members(first.group, [slot.name for slot in slots])
    if first.shot > 1:
        return f"{words.ICONS[first.action]} {who}, {_SHOTS[first.shot]} shot"
    doing = phrase(first.action, first.targets, first.spell)
    doing = escape(_plural(doing) if slots[1:] else doing)
    return f"{words.ICONS[first.action]} {who} {doing}{_SOURCES[first.source]}{_initiative(first)}"


def schedule_lines(schedule: Schedule) -> list[str]:
    lines = []
    for moment, run in groupby(schedule.slots, key=lambda slot: slot.moment):
        for place, slots in enumerate(grouped(run, _alike).values()):
            heading = f"{GAP}**{escape(moment)}**\n" * (place == 0)
            lines.append((heading if slots[0].segment is None else f"**{slots[0].segment}** · ") + _line(slots))
    return lines
