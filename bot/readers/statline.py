"""Reading a stat block, as the common books and modules print it."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.engine.commands.sheet import Sheet
from bot.engine.state import Armoury
from bot.engine.state.classes import saves_in_letters
from bot.readers import thousands, values
from bot.readers.fields import Labelled, cut
from bot.readers.heading import read_heading
from bot.readers.notes import Notes, brief
from bot.readers.routine import read_routine
from bot.readers.specials import as_special, read_traits
from bot.readers.values import CLASS_NAMES, StatValues
from bot.text import Refusal, clip, listed, quote, signed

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
    "klass": "class",
    "level": "level",
    "saves": "saves",
    "attacks": "attacks",
    "move": "movement",
    "xp": "XP",
}
# A later reader wins, so HP under its own label beats the average beside the hit dice.
_READERS: dict[str, Callable[[str, Notes], StatValues]] = {
    "ac": values.armour_class,
    "hd": values.hit_dice,
    "hp": values.hit_points,
    "thac0": values.thac0,
    **{field: partial(values.number, field, _TITLES[field]) for field in ("to_hit", "dex", "strength", "level")},
    "morale": values.morale,
    "saves": values.saves,
    "move": values.movement,
    "xp": values.experience,
    "klass": values.class_and_level,
}
_BLANK = ("-", "n/a", "none", "nil")
_CLASS_IN_HEADING = re.compile(rf"(?:\(|[,:] | (?=[a-z]{{2}}))((?:{CLASS_NAMES}) ?[0-9]{{1,2}})\)?[ ,;:.(-]*$", re.I)
_LEVEL_IN_HEADING = re.compile(
    rf"[ ,(]{{1,3}}([0-9]{{1,2}})(?:st|nd|rd|th)[ -]level ({CLASS_NAMES})\)?[ ,;:.(-]*$", re.I
)
_CLASS_ALONE = re.compile(rf"(?:{CLASS_NAMES}) ?[0-9]{{1,2}}", re.IGNORECASE)
_BONUS_FIRST = re.compile(r"([+-][0-9]{1,2})(?:,? (?!to hit)(.+))?")
_HD_IN_HEADING = re.compile(r"[ ,(]{1,3}([0-9]{1,2}(?:[+-][0-9])?)$")
_AFTER_AC = re.compile(r"(-?[0-9]{1,2}(?: ?\[[0-9]{1,2}\])?),? (?![(\[]-?[0-9]|or |to |/)(.+)")
_SAVES_LAST = re.compile(rf"(?:^| )((?:{CLASS_NAMES})[0-9]{{1,2}})$", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    sheet: Sheet
    read: list[str]
    assumed: list[str]
    ignored: list[str]
    unread: list[str]


def _unlabelled(heading: str, fields: list[Labelled], notes: Notes) -> tuple[str, list[Labelled]]:
    """Make fields of the stats that are known by their place or shape."""
    kinds, found = {field.kind for field in fields}, []
    if fields and fields[0].kind == "hd" and not fields[0].value.strip("):") and (hd := _HD_IN_HEADING.search(heading)):
        heading, fields = heading[: hd.start()], fields[1:]
        found += [] if any(field.kind == "hd" for field in fields) else [Labelled("hd", "HD", hd[1])]
    named = next((field for field in fields if field.kind == "name"), None)
    for field in fields:
        if field is named:
            heading = field.value
        elif field.kind == "ac" and not kinds & {"attacks", "damage"} and (terse := _AFTER_AC.fullmatch(field.value)):
            saves = _SAVES_LAST.search(terse[2])
            damage = terse[2][: saves.start() if saves else None].strip(" ,")
            if saves or re.match("[0-9]{0,2}[dD][0-9]|[0-9]{1,2}-[0-9]", damage):
                found += [Labelled("ac", field.label, terse[1]), Labelled("damage", "damage", damage or "-")]
                found += [Labelled("saves", "saves", saves[1])] if saves else []
            else:
                found.append(field)
        elif not field.label and "hd" not in kinds and _CLASS_ALONE.fullmatch(field.value):
            found.append(Labelled("klass", "class", field.value))
        elif field.kind == "attacks" and (bonus := _BONUS_FIRST.fullmatch(field.value)):
            notes.assumed.append(f"{field.label} {bonus[1]} is the bonus to hit")
            found.append(Labelled("to_hit", field.label, bonus[1]))
            found += [Labelled("attacks", field.label, bonus[2])] if bonus[2] else []
        else:
            found.append(field)
    if klass := _LEVEL_IN_HEADING.search(heading[-60:]):
        heading = heading[: -len(klass[0])]
        found.append(Labelled("klass", "class", f"{klass[2]} {klass[1]}"))
    elif klass := _CLASS_IN_HEADING.search(heading[-60:]):
        heading = heading[: -len(klass[0])]
        found.append(Labelled("klass", "class", klass[1]))
    return heading, found


def _sorted(fields: list[Labelled], notes: Notes) -> dict[str, str]:
    """The value of each kind of field that the bot uses. The others are noted."""
    kinds = Counter(field.kind for field in fields)
    if sum(kinds[kind] > 1 for kind in ("ac", "hd", "hp")) > 1:
        raise Refusal("That has the stats of more than one monster. For several, use ⟦gm paste⟧ with no line.")
    # Second edition's modules abbreviate size so, and give morale on a d20 with no word beside it.
    second_edition = kinds["thac0"] and any(field.label == "SZ" for field in fields)
    texts: dict[str, str] = {}
    for field in fields:
        kind, value = field.kind, field.value
        if kind == "aac" and not kinds["ac"]:
            kind, value = "ac", f"[{value}]"
        elif kind == "morale" and second_edition and value.isdigit() and int(value) <= 12:
            value = f"{value}/20"
        elif kind == "level" and not kinds["hd"] and not kinds["klass"] and value.isdigit():
            kind = "hd"
            notes.assumed.append(f"level {quote(value)} is its hit dice")
        elif kind == "xp" and "/" in field.label:
            value = value.partition("/")[2].strip() or value
        if not value and kinds[kind] > 1:
            continue
        if kind == "prose":
            notes.special.append(f"{field.label} {value}" if field.label.lower().startswith("spell") else value)
        elif value.lower() in _BLANK and kind not in ("ac", "hd", "hp", "attacks", "damage"):
            continue
        elif kind == "aside":
            notes.kept += [] if value.lower() == "standard" else [f"{field.label} {value}"]
        elif kind in texts:
            notes.cannot_read(f"a second {field.label}", value)
        elif kind in _READERS or kind in ("attacks", "damage", "starred"):
            texts[kind] = value
        else:
            # A long value may have swallowed something that matters.
            swollen = len(value) > 40 and kind != "unknown"
            notes.ignored.append(quote(f"{field.label} {value}") if swollen else field.label)
    return texts


def _stats(texts: dict[str, str], notes: Notes) -> StatValues:
    stats: StatValues = {}
    for kind, reader in _READERS.items():
        if kind not in texts:
            continue
        try:
            found = reader(texts[kind] if kind in ("hd", "hp", "saves") else thousands.plain(texts[kind]), notes)
        except thousands.Ambiguous:
            raise
        except Refusal:
            notes.cannot_read(_TITLES[kind], texts[kind])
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
    elif field == "saves":
        value = saves_in_letters(tuple(map(int, str(value).split())))
    return f"{_TITLES[field]} {value}"


def read_stat_line(line: str, armoury: Armoury) -> Reading:
    notes = Notes()
    heading, fields = _unlabelled(*cut(line), notes)
    texts = _sorted(fields, notes)
    stats = _stats(texts, notes)
    if not stats.keys() & {"ac", "hd", "hp", "hp_each"}:
        if texts.keys() & {"ac", "hd", "hp"}:
            faults = listed(brief(notes.unread), 4)
            raise Refusal(f"That line could not be read: {faults}. Write it like this: {_EXAMPLE}")
        raise Refusal(f"{quote(line)} is not a stat line: it has no AC, HD or HP. Paste one like this: {_EXAMPLE}")
    blows = {kind: thousands.plain(texts[kind]) for kind in texts.keys() & {"attacks", "damage"}}
    routine = read_routine(blows.get("attacks"), blows.get("damage"), armoury, notes)
    stats |= routine.stats
    traits = read_traits(routine.blows, notes)
    if "starred" in texts and not traits:
        traits.append("starred")
        notes.assumed.append("starred HD, so a condition such as sleep waits for you")
    traits += [f"{kind} {stats.pop(kind)}" for kind in ("move", "xp") if kind in stats]
    stats["special"] = as_special(traits + routine.powers, notes) or None
    stats["name"], stats["count"] = read_heading(heading, len(stats.get("hp_each", ())), notes)
    read = [_shown(field, stats[field]) for field in _TITLES if stats.get(field) is not None]
    read += [clip(trait, 200) for trait in (stats["special"] or "").split("; ") if trait]
    return Reading(Sheet(**stats), read, brief(notes.assumed), brief(notes.ignored), brief(notes.unread))
