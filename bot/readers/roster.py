"""Reading a spreadsheet with a figure or a group on each row."""

import dataclasses
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from openpyxl.utils import get_column_letter

from bot.content.monsters import standard_monster
from bot.dice.keyed import Dice, keyed_dice, new_seed
from bot.dice.notation import parse
from bot.engine import limits
from bot.engine.armoury import Armoury
from bot.engine.names import fold
from bot.engine.sheet import Sheet, checked, option_name
from bot.readers.book_cells import LABELS, read_book_cells
from bot.readers.cells import Cell, book_text, read_cell
from bot.readers.columns import MAX_COLUMNS, Header, RawRow, find_header
from bot.readers.delimited import read_delimited
from bot.readers.notes import brief
from bot.readers.values import StatValues
from bot.readers.workbook import read_workbook
from bot.text import Refusal, counted, listed, quote

MAX_BYTES = 1024 * 1024
MAX_MESSAGE = 1400
MAX_NOTES = 3000
MAX_LIST = 1000

_OTHER_FORMATS = (".xls", ".xlsb", ".numbers", ".ods", ".pdf", ".doc", ".docx", ".png", ".jpg", ".jpeg")
_TOTALS = ("total", "totals", "subtotal", "grand total", "sum")
_EXAMPLE = "name, count, hd, ac, damage"


@dataclass(frozen=True)
class Row:
    number: int  # As the spreadsheet shows it.
    sheet: Sheet


@dataclass(frozen=True)
class Roster:
    rows: list[Row]
    ignored: list[str]
    notes: list[str] = dataclasses.field(default_factory=list)


def _title(field: str) -> str:
    return {"routine": "attacks", "abilities": "special"}.get(field, option_name(field))


def _letter(place: int) -> str:
    return get_column_letter(place + 1)


def _chosen(tables: dict[str, list[RawRow]]) -> tuple[Header, list[RawRow], list[str]]:
    """The first sheet that holds a roster: its header, the rows below, and a note of the other sheets."""
    if not any(tables.values()):
        raise Refusal(f"That file is empty. Give it a row of headings, such as {_EXAMPLE}, and a row for each figure.")
    headers = {title: header for title, lines in tables.items() if (header := find_header(lines))}
    if not headers:
        raise Refusal(f"That file has no row of headings. Put one above the figures, such as {_EXAMPLE}.")
    title = max(headers, key=lambda each: ("name" in headers[each].places, len(headers[each].places) > 1))
    header = headers[title]
    if "name" not in header.places:
        raise Refusal(f"The headings in row {header.number} have no name column. Add one, headed name.")
    for field, places in header.places.items():
        if len(places) > 1:
            columns = listed(map(_letter, places))
            raise Refusal(f"Row {header.number}: columns {columns} each give {_title(field)}. Keep one of them.")
    below = [line for line in tables[title] if line[0] > header.number]
    return header, below, [f"sheet {quote(other)}" for other, lines in tables.items() if other != title and lines]


def _named(stats: StatValues) -> None:
    if "name" not in stats:
        raise Refusal("The name is missing. Type one, or delete the row.")
    if fold(stats["name"]).rstrip(":") in _TOTALS:
        raise Refusal("This is a row of totals, not a figure. Delete it.")


class _RowReader:
    def __init__(self, line: RawRow, header: Header, armoury: Armoury) -> None:
        (self.number, self.cells), self.header, self.armoury = line, header, armoury
        self.stats: StatValues = {}
        self.texts: dict[str, str] = {}  # For the reader of stat lines.
        self.notes: list[str] = []
        self.faults: list[str] = []

    @contextmanager
    def _at(self, field: str) -> Iterator[None]:
        """A refusal becomes a fault in this field's column, unless it names another of the row's."""
        try:
            yield
        except Refusal as refusal:
            field = refusal.option if refusal.option in self.texts else field
            letter, title = _letter(self.header.places[field][0]), _title(field)
            self.faults.append(f"Row {self.number}, column {letter} ({title}): {refusal}")

    def _heading(self, field: str) -> str:
        return fold(str(self.header.cells[self.header.places[field][0]]))

    def _cell(self, field: str, cell: Cell) -> None:
        text = book_text(field, cell) if field in LABELS else ""
        if field in LABELS and not text:
            return
        if text and field != "saves":
            self.texts[field] = text
        # A spreadsheet drops the plus from a bonus, and then only the heading tells it from a number of blows.
        if field == "routine" and text.isdecimal() and text != "1" and self._heading(field) in ("attack", "atk"):
            self.notes.append(f"assumed {text} is its number of attacks. For a bonus, head the column to_hit")
        if field in LABELS and field not in Sheet.model_fields:
            return
        try:
            self.stats |= read_cell(field, cell, self.armoury, self.stats.get("count"), self.notes)
        except Refusal:
            if field == "klass":  # Many lists use this heading for a kind of creature.
                self.notes.append(f"⚠️ unread class {quote(str(cell))}")
                return
            # Words, as in "1d6 + poison", are for the reader of stat lines.
            if not re.search(r"[a-ce-z(]", text.lower()):
                self.texts.pop(field, None)
                raise
            self.texts[field] = text
        if field == "hd" and "hd" in self.stats and "*" in str(cell):
            self.texts["hd"] = f"{self.stats['hd']}*"
        if field == "name":
            _named(self.stats)

    def _roll_count(self, dice: Dice) -> None:
        if (text := self.stats.pop("count_dice", None)) and "count" not in self.stats:
            rolled = parse(text).roll(lambda die, sides: dice(f"count/{self.number}/{die}", sides))
            self.stats["count"] = checked("count", max(1, rolled.total))
            self.notes.insert(0, f"rolled {self.stats['count']} on {text} for the count")

    def read(self, dice: Dice) -> Row | None:
        stats, places = self.stats, self.header.places
        # The count is read first, because it settles what a list of HP means.
        for field, (place,) in sorted(places.items(), key=lambda column: column[0] != "count"):
            with self._at(field):
                self._cell(field, self.cells[place] if place < len(self.cells) else "")
        with self._at("count"):
            self._roll_count(dice)
        if self.texts and not self.faults:
            with self._at("routine" if "routine" in self.texts else next(iter(self.texts))):
                self.notes += read_book_cells(self.texts, stats, self.armoury)
        if not (self.faults or self.texts) and len(stats) == 1 < len(places) and not standard_monster(stats["name"]):
            with self._at("name"):
                raise Refusal(
                    f"{quote(stats['name'])} has no stats. Give it at least one, or delete the row if it is a note."
                )
        if (hp := stats.pop("hp_beside", None)) and "hp_each" not in stats:
            stats.setdefault("hp", hp)
        if "to_hit" in stats:
            stats.pop("thac0", None)
        return None if self.faults else Row(self.number, Sheet(**stats))


def _unused(header: Header, lines: list[RawRow]) -> list[str]:
    """The columns that hold something and are not read."""
    filled = {place for _, cells in lines for place, cell in enumerate(cells) if cell}
    headings: dict[int, Cell] = dict(enumerate(header.cells))
    return [
        f"column {quote(heading)}"
        if isinstance(heading := headings.get(at), str) and heading
        else f"column {_letter(at)}"
        for at in sorted(filled - {places[0] for places in header.places.values()})
    ]


def _within(lines: list[str], room: int) -> list[str]:
    """As many of the lines as fit."""
    for at, line in enumerate(lines):
        room -= len(line) + 1
        if room < 0:
            return [*lines[:at], f"And {len(lines) - at} more."]
    return lines


def _refusal(faults: list[str]) -> Refusal:
    first = f"Nothing was imported. Mend {counted(len(faults), 'fault')} and send the file again."
    return Refusal("\n".join([first, *_within(faults, MAX_MESSAGE - len(first))]))


def read_roster(
    filename: str, data: bytes, armoury: Armoury, dice: Dice | None = None, *, as_list: bool = False
) -> Roster:
    """The groups of one fight; or `as_list`, separate monsters, which have no count and do not fail together."""
    if len(data) > MAX_BYTES:
        raise Refusal("That file is over 1 MB. Copy the roster's cells into a new file, and send that.")
    suffix = PurePosixPath(filename).suffix.lower()
    if suffix in _OTHER_FORMATS:
        raise Refusal(f"A {suffix} file cannot be read. Save or export it as xlsx or CSV, and send that.")
    is_workbook = suffix == ".xlsx" or data.startswith(b"PK\x03\x04")
    header, lines, sheets = _chosen(read_workbook(data) if is_workbook else {"": read_delimited(data)})
    if not lines:
        raise Refusal(f"There are no figures below the headings in row {header.number}. Add a row for each.")
    if as_list and len(lines) > MAX_LIST:
        raise Refusal(f"That file has {len(lines):,} rows, and a bestiary holds {MAX_LIST:,} entries. Split it.")
    if not as_list and len(lines) > limits.FIGURES:
        raise Refusal(
            f"That file has {len(lines):,} rows, and a fight holds {limits.FIGURES} figures. "
            "Split it, or save it as a list of monsters: ⟦bestiary import⟧ with no name."
        )
    if any(any(cells[MAX_COLUMNS:]) for _, cells in [(header.number, header.cells), *lines]):
        raise Refusal(f"That file has more than {MAX_COLUMNS} columns. Delete those that are not stats.")

    if as_list:
        header = replace(header, places={field: at for field, at in header.places.items() if field != "count"})
    dice = dice or keyed_dice(new_seed())
    rows: list[Row] = []
    faults: list[str] = []
    notes: list[str] = []
    for number, cells in lines:
        reader = _RowReader((number, cells), header, armoury)
        # A stray separator moves every later value into the wrong column.
        if not is_workbook and any(cells[len(header.cells) :]):
            faults.append(
                f"Row {number}, column {_letter(len(header.cells))}: The row has more cells than there are headings. "
                "Put quotation marks round any value with a comma in it."
            )
        elif row := reader.read(dice):
            rows.append(row)
            notes += [f"Row {number}, {row.sheet.name}: {'; '.join(reader.notes)}."] if reader.notes else []
        faults += reader.faults
    if faults and not (as_list and rows):
        raise _refusal(faults)
    if not as_list and (figures := sum(row.sheet.count or 1 for row in rows)) > limits.FIGURES:
        raise Refusal(f"That file has {figures:,} figures, and a fight holds {limits.FIGURES}. Lower the counts.")
    notes = _within(sorted(notes, key=lambda note: "⚠️" not in note), MAX_NOTES)
    if faults:
        notes = [f"⚠️ Left out: {counted(len(lines) - len(rows), 'row')}.", *_within(faults, MAX_MESSAGE), *notes]
    return Roster(rows, brief(_unused(header, lines) + sheets), notes)
