"""The one model of a figure's stats. Sheets, edits, saved monsters, roster columns and the log follow from it."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal, get_args, get_type_hints

from msgspec import Struct

from bot.engine import limits
from bot.engine.book_numbers import parse_hit_dice
from bot.engine.classes import read_class, read_saves
from bot.engine.effects.traits import read_special
from bot.engine.names import fold, valid_name
from bot.text import Refusal, clean, quote, signed

Armor = Literal["none", "light", "medium", "heavy"]
Rank = Literal["front", "rear", "loose"]
Tactic = Literal["none", "melee", "shoot"]


def within(what: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} runs from {low:,} to {high:,}, and {value:,} is outside that. Check the number.")
    return value


def spelled(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value == "" else str(value)


@dataclass(frozen=True)
class Stat:
    """How a stat is named, checked and shown."""

    label: str
    span: tuple[int, int] | None = None
    read: Callable[[Any], Any] | None = None  # Gives its standard spelling, or refuses.
    show: Callable[[Any], str] = spelled
    columns: str | None = ""  # Its headings in a roster, the best first, if not just its name. None for no column.


def _or_none(read: Callable[[str], str]) -> Callable[[str], str]:
    """`none` clears the stat."""
    return lambda text: "" if fold(text) in ("", "none") else read(text)


def _read_attacks(text: str) -> str:
    found = re.fullmatch(r"([1-9][0-9]?)(?:/([12]))?", "".join(text.split()))
    if not found or not 1 <= int(found[1]) / int(found[2] or 1) <= limits.ATTACKS:
        raise Refusal(f"{quote(text)} is not a number of attacks. Write it like 2 or 3/2, from 1 to {limits.ATTACKS}.")
    number, rounds = int(found[1]), int(found[2] or 1)
    return f"{number}/2" if number % rounds else str(number // rounds)


_COUNTED = re.compile(r"(?:([1-9][0-9]?) ?[x×]? )?(.+?)(?: ?[ (][x×]? ?([1-9][0-9]?)\)?)?", re.I | re.S)


def _counted_spell(text: str) -> tuple[str, int]:
    found = _COUNTED.fullmatch(text)
    return (found[2], int(found[1] or found[3] or 1)) if found else (text, 1)


@lru_cache(maxsize=256)
def prepared_spells(text: str) -> Counter[str]:
    """How many of each, from `Sleep x2, Web`."""
    spells: Counter[str] = Counter()
    for part in filter(None, map(clean, re.split("[,;]", text[: limits.SPECIAL]))):
        name, count = _counted_spell(part)
        name = valid_name(name, "A spell's name")
        if _counted_spell(name) != (name, 1) or _counted_spell(f"{name} x2") != (name, 2):
            raise Refusal(f"{quote(part)} has two counts. Write spells like Sleep x2, Web.")
        if fold(name) == "none":
            continue
        name = next((each for each in spells if fold(each) == fold(name)), name)
        spells[name] += count
    if spells.total() > limits.SPELLS or max(len(text), len(spell_list(spells))) > limits.SPECIAL:
        raise Refusal(f"A figure can have at most {limits.SPELLS} spells. Write them like Sleep x2, Web.")
    return spells


def spell_list(spells: Counter[str]) -> str:
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in spells.items())


_BONUS = (-limits.BONUS, limits.BONUS)


class Stats(Struct, kw_only=True, omit_defaults=True):
    dex: Annotated[int, Stat("DEX", (1, 25), columns="dex, dexterity, dx")] = 10
    strength: Annotated[int | None, Stat("STR", (1, 50), columns="str, strength")] = None
    level: Annotated[int, Stat("level", (0, 100), columns=None)] = 1
    hd: Annotated[
        str | None, Stat("HD", read=lambda text: parse_hit_dice(text).text, columns="hd, hit dice, hit die, level, lvl")
    ] = None
    to_hit: Annotated[
        int,
        Stat(
            "to hit", _BONUS, show=signed, columns="to hit, to hit bonus, attack bonus, atk bonus, hit bonus, ab, bab"
        ),
    ] = 0
    armor: Annotated[
        Armor, Stat("armour", columns="armor, armour, armor type, armour type, armor worn, armour worn")
    ] = "none"
    shield: Annotated[bool, Stat("shield", columns="shield, has shield")] = False
    init_bonus: Annotated[
        int,
        Stat(
            "initiative bonus",
            _BONUS,
            columns="init bonus, initiative bonus, init mod, initiative modifier, init modifier, initiative mod",
        ),
    ] = 0
    encumbered: Annotated[bool, Stat("encumbered", columns="encumbered, enc")] = False
    morale: Annotated[int | None, Stat("morale", (2, 12), columns="morale, ml, mor")] = None
    klass: Annotated[str, Stat("class", read=_or_none(read_class), columns="class")] = ""
    saves: Annotated[
        str, Stat("saves", read=_or_none(read_saves), columns="saves, saving throws, save as, sv, save")
    ] = ""
    attacks: Annotated[str, Stat("attacks", read=_read_attacks, columns=None)] = "1"
    special: Annotated[str, Stat("special", read=read_special, columns="traits")] = ""
    spells: Annotated[
        str,
        Stat(
            "spells",
            read=_or_none(lambda text: spell_list(prepared_spells(text))),
            columns="spells, spells prepared, prepared spells, spells memorized, spells memorised",
        ),
    ] = ""
    rank: Annotated[Rank, Stat("rank")] = "front"


_HINTS = {name: get_args(hint) for name, hint in get_type_hints(Stats, include_extras=True).items()}
STATS: dict[str, Stat] = {name: _HINTS[name][1] for name in Stats.__struct_fields__}
TYPES: dict[str, Any] = {name: _HINTS[name][0] for name in STATS}
