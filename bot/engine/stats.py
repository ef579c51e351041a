"""The one model of a figure's stats. Sheets, edits, saved monsters, roster columns and the log follow from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args, get_type_hints

from msgspec import Struct

from bot.engine import limits
from bot.engine.book_numbers import parse_hit_dice
from bot.text import Refusal, signed

Armor = Literal["none", "light", "medium", "heavy"]


def within(what: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} runs from {low:,} to {high:,}, and {value:,} is outside that. Check the number.")
    return value


def spelled(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


@dataclass(frozen=True)
class Stat:
    """How a stat is named, checked and shown."""

    label: str
    span: tuple[int, int] | None = None
    read: Callable[[Any], Any] | None = None  # Gives its standard spelling, or refuses.
    show: Callable[[Any], str] = spelled
    columns: str | None = ""  # Its headings in a roster, the best first, if not just its name. None for no column.


_BONUS = (-limits.BONUS, limits.BONUS)


class Stats(Struct, kw_only=True, omit_defaults=True):
    dex: Annotated[int, Stat("DEX", (1, 25), columns="dex, dexterity, dx")] = 10
    strength: Annotated[int | None, Stat("STR", (1, 25), columns="str, strength")] = None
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


_HINTS = {name: get_args(hint) for name, hint in get_type_hints(Stats, include_extras=True).items()}
STATS: dict[str, Stat] = {name: _HINTS[name][1] for name in Stats.__struct_fields__}
TYPES: dict[str, Any] = {name: _HINTS[name][0] for name in STATS}
