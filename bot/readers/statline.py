"""Reading a one-line stat block, as the common books and modules print it."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.engine.armoury import Armoury
from bot.engine.sheet import RANGES, Sheet
from bot.readers import thousands, values
from bot.readers.attacks import read_attacks
from bot.readers.fields import Field, cut
from bot.readers.heading import read_heading
from bot.readers.notes import Notes, brief
from bot.readers.values import Stats
from bot.text import Refusal, listed, quote, signed

_EXAMPLE = "Mire Imp: AC 6 [13], HD 1-1 (3hp), Att 1 × bite (1d6), ML 7"

# In the order of the reply.
_TITLES = {
    "name": "name",
    "count": "count",
    "ac": "AC",
    "hd": "HD",
    "hp": "HP",
    "hp_each": "HP",
    "to_hit": "to hit",
    "thac0": "THAC0",
    "weapon": "weapon",
    "damage": "damage",
    "dex": "DEX",
    "strength": "STR",
    "morale": "morale",
}
# A later reader wins, so HP under its own label beats the average beside the hit dice.
_READERS: dict[str, Callable[[str, Notes], Stats]] = {
    "ac": values.armour_class,
    "hd": values.hit_dice,
    "hp": values.hit_points,
    "thac0": values.thac0,
    **{field: partial(values.number, field, _TITLES[field]) for field in ("to_hit", "dex", "strength", "morale")},
}


@dataclass(frozen=True)
class Reading:
    sheet: Sheet
    read: list[str]
    assumed: list[str]
    ignored: list[str]
    unread: list[str]


def _sorted(fields: list[Field], notes: Notes) -> dict[str, str]:
    """The value of each kind of field that the bot uses. The others are noted."""
    kinds = Counter(field.kind for field in fields)
    if sum(kinds[kind] > 1 for kind in ("ac", "hd", "hp")) > 1:
        raise Refusal("That has the stats of more than one monster. Paste them one at a time.")
    texts: dict[str, str] = {}
    for field in fields:
        kind, value = field.kind, field.value
        if kind == "aac" and not kinds["ac"]:
            kind, value = "ac", f"[{value}]"
        elif kind == "attacks" and re.fullmatch(r"[+-][0-9]{1,2}", value):
            kind = "to_hit"
            notes.assumed.append(f"{field.label} {value} is the bonus to hit")
        elif kind == "level" and not kinds["hd"] and value.isdigit():
            kind = "hd"
            notes.assumed.append(f"level {quote(value)} is its hit dice")
        if kind in texts:
            notes.cannot_read(f"a second {field.label}", value)
        elif kind in _READERS or kind in ("attacks", "damage"):
            texts[kind] = value
        elif value or field.label != "notes":
            notes.ignored.append(quote(value if field.label == "notes" else f"{field.label} {value}"))
    return texts


def _stats(texts: dict[str, str], notes: Notes) -> Stats:
    stats: Stats = {}
    for kind, reader in _READERS.items():
        if kind not in texts:
            continue
        try:
            found = reader(texts[kind] if kind in ("hd", "hp") else thousands.plain(texts[kind]), notes)
        except thousands.Ambiguous:
            raise
        except Refusal:
            span = "one number from {} to {} is needed".format(*RANGES[kind]) if kind == "morale" else ""
            notes.cannot_read(_TITLES[kind], texts[kind], span)
            continue
        if kind == "hp" and (stats.pop("hp", None) or stats.pop("hp_each", None)):
            notes.ignored.append("the HP beside HD")
        stats |= found
    if "to_hit" in stats and "thac0" in stats:
        notes.ignored.append(f"THAC0 {stats.pop('thac0')}, as the bonus to hit is given")
    return stats


def _shown(field: str, value: object) -> str:
    if isinstance(value, list):
        value = listed(map(str, value), 20)
    elif field == "to_hit" and isinstance(value, int):
        value = signed(value)
    return f"{_TITLES[field]} {value}"


def read_stat_line(line: str, armoury: Armoury) -> Reading:
    notes = Notes()
    heading, fields = cut(line)
    texts = _sorted(fields, notes)
    stats = _stats(texts, notes)
    if not stats.keys() & {"ac", "hd", "hp", "hp_each"}:
        if texts.keys() & {"ac", "hd", "hp"}:
            faults = listed(brief(notes.unread), 4)
            raise Refusal(f"That line could not be read: {faults}. Write it like this: {_EXAMPLE}")
        raise Refusal(f"{quote(line)} is not a stat line: it has no AC, HD or HP. Paste one like this: {_EXAMPLE}")
    blows = {kind: thousands.plain(texts[kind]) for kind in texts.keys() & {"attacks", "damage"}}
    stats |= read_attacks(blows.get("attacks"), blows.get("damage"), armoury, notes)
    stats["name"], stats["count"] = read_heading(heading, len(stats.get("hp_each", ())), notes)
    read = [_shown(field, stats[field]) for field in _TITLES if stats.get(field) is not None]
    return Reading(Sheet(**stats), read, brief(notes.assumed), brief(notes.ignored), brief(notes.unread))
