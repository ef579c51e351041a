"""Finding a roster's header, and what each of its columns holds."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from bot.engine.commands.sheet import STATS
from bot.engine.names import fold
from bot.readers.cells import Cell

RawRow = tuple[int, list[Cell]]  # A row that is not empty, with its number as the spreadsheet shows it.

HEADER_WITHIN = 30
MAX_COLUMNS = 200

# Where two columns give the same stat, the heading that comes first here wins.
_HEADINGS = {
    "name": "name, names, monster name, creature name, character name, monster, creature, figure, character, npc, "
    "enemy, foe, combatant, monsters, creatures",
    "count": "count, quantity, qty, number, how many, amount, num, no, #, number appearing, no appearing",
    "hidden": "hidden, hide, secret, unseen, concealed",
    "side": "side, team, faction",
    "hp": "hp, hit points, hit point, hps, current hp, hp each, max hp, hits, health",
    "ac": "ac, armor class, armour class, aac, ascending ac, dac, descending ac",
    "thac0": "thac0, thaco",
    "weapon": "weapon, weapons, weapon in hand",
    "damage": "damage, dmg, dam, damage dice, damage/attack",
    "routine": "attacks, no of attacks, number of attacks, # attacks, #at, #att, att, atts, at, atks, attack, atk",
    "move": "move, movement, mv, movement rate",
    "xp": "xp, xp value, xpv, experience, exp, xp each",
    "special_attacks": "special attacks, special attack, sa",
    "special_defences": "special defences, special defenses, special defence, special defense, sd",
    "abilities": "special, specials, special abilities, abilities",
    "tactic": "tactic, tactics",
} | {name: stat.columns for name, stat in STATS.items() if stat.columns}


def _key(heading: str) -> str:
    """`Hit Points (max)`, `hit_points` and `HitPoints:` are one heading."""
    return re.sub(r"[^\w#]|_", "", re.split(r"[(\[]", fold(heading[:60]))[0])


_KNOWN = {
    _key(heading): (field, rank)
    for field, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}


@dataclass(frozen=True)
class Header:
    number: int
    cells: list[Cell]
    places: dict[str, list[int]]  # For each stat, its column; more than one if the heading is repeated.
    score: tuple[int, bool]

    def without(self, field: str) -> Self:
        return replace(self, places={each: at for each, at in self.places.items() if each != field})


def _header(line: RawRow) -> Header:
    number, cells = line
    ranks: dict[str, int] = {}
    places: dict[str, list[int]] = {}
    for place, cell in enumerate(cells[:MAX_COLUMNS]):
        if isinstance(cell, str) and cell and (known := _KNOWN.get(_key(cell))):
            field, rank = known
            if field not in ranks or rank < ranks[field]:
                ranks[field], places[field] = rank, []
            if rank == ranks[field]:
                places[field].append(place)
    return Header(number, cells, places, (len(places), ranks.get("name") == 0))


def find_header(lines: Iterable[RawRow]) -> Header | None:
    """The row near the top that names the most stats, since a title such as "Monsters" may name one."""
    headers = (_header(line) for line in islice(lines, HEADER_WITHIN))
    return max((header for header in headers if header.places), key=lambda header: header.score, default=None)
