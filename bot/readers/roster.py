"""Reading a spreadsheet with a figure or a group on each row."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from openpyxl.utils import get_column_letter

from bot.engine import limits
from bot.engine.armoury import Armoury
from bot.engine.names import fold
from bot.engine.sheet import Sheet, option_name
from bot.readers.cells import Cell, read_cell
from bot.readers.columns import MAX_COLUMNS, Header, Line, find_header
from bot.readers.delimited import read_delimited
from bot.readers.notes import brief
from bot.readers.values import Stats
from bot.readers.workbook import read_workbook
from bot.text import Refusal, counted, listed, quote

MAX_BYTES = 1024 * 1024
MAX_MESSAGE = 1400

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


def _letter(place: int) -> str:
    return get_column_letter(place + 1)


def _chosen(tables: dict[str, list[Line]]) -> tuple[Header, list[Line], list[str]]:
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
            raise Refusal(f"Row {header.number}: columns {columns} each give {option_name(field)}. Keep one of them.")
    below = [line for line in tables[title] if line[0] > header.number]
    return header, below, [f"sheet {quote(other)}" for other, lines in tables.items() if other != title and lines]


def _row(line: Line, header: Header, armoury: Armoury, faults: list[str]) -> Row:
    number, cells = line
    stats: Stats = {}
    before = len(faults)
    # The count is read first, because it settles what a list of HP means.
    for field, (place,) in sorted(header.places.items(), key=lambda column: column[0] != "count"):
        try:
            stats |= read_cell(field, cells[place] if place < len(cells) else "", armoury, stats.get("count"))
            if field == "name" and "name" not in stats:
                raise Refusal("The name is missing. Type one, or delete the row.")
            if field == "name" and fold(stats["name"]).rstrip(":") in _TOTALS:
                raise Refusal("This is a row of totals, not a figure. Delete it.")
        except Refusal as refusal:
            faults.append(f"Row {number}, column {_letter(place)} ({option_name(field)}): {refusal}")
    if len(faults) == before and len(stats) == 1 < len(header.places):
        faults.append(
            f"Row {number}, column {_letter(header.places['name'][0])} (name): {quote(stats['name'])} has no stats. "
            "Give it at least one, or delete the row if it is a note."
        )
    if "to_hit" in stats:
        stats.pop("thac0", None)
    return Row(number, Sheet(**stats))


def _unused(header: Header, lines: list[Line]) -> list[str]:
    """The columns that hold something and are not read."""
    filled = {place for _, cells in lines for place, cell in enumerate(cells) if cell}
    headings: dict[int, Cell] = dict(enumerate(header.cells))
    return [
        f"column {quote(heading)}"
        if isinstance(heading := headings.get(at), str) and heading
        else f"column {_letter(at)}"
        for at in sorted(filled - {places[0] for places in header.places.values()})
    ]


def _refusal(faults: list[str]) -> Refusal:
    shown = [f"Nothing was imported. Mend {counted(len(faults), 'fault')} and send the file again."]
    room = MAX_MESSAGE - len(shown[0])
    for at, fault in enumerate(faults):
        room -= len(fault) + 1
        if room < 0:
            shown.append(f"And {len(faults) - at} more.")
            break
        shown.append(fault)
    return Refusal("\n".join(shown))


def read_roster(filename: str, data: bytes, armoury: Armoury) -> Roster:
    if len(data) > MAX_BYTES:
        raise Refusal("That file is over 1 MB. Copy the roster's cells into a new file, and send that.")
    suffix = PurePosixPath(filename).suffix.lower()
    if suffix in _OTHER_FORMATS:
        raise Refusal(f"A {suffix} file cannot be read. Save or export it as xlsx or CSV, and send that.")
    is_workbook = suffix == ".xlsx" or data.startswith(b"PK\x03\x04")
    header, lines, sheets = _chosen(read_workbook(data) if is_workbook else {"": read_delimited(data)})
    if not lines:
        raise Refusal(f"There are no figures below the headings in row {header.number}. Add a row for each.")
    if len(lines) > limits.FIGURES:
        raise Refusal(f"That file has {len(lines):,} rows, and a fight holds {limits.FIGURES} figures. Split it.")
    if any(any(cells[MAX_COLUMNS:]) for _, cells in [(header.number, header.cells), *lines]):
        raise Refusal(f"That file has more than {MAX_COLUMNS} columns. Delete those that are not stats.")

    rows: list[Row] = []
    faults: list[str] = []
    for number, cells in lines:
        # A stray separator moves every later value into the wrong column.
        if not is_workbook and any(cells[len(header.cells) :]):
            faults.append(
                f"Row {number}, column {_letter(len(header.cells))}: The row has more cells than there are headings. "
                "Put quotation marks round any value with a comma in it."
            )
        else:
            rows.append(_row((number, cells), header, armoury, faults))
    if faults:
        raise _refusal(faults)
    if (figures := sum(row.sheet.count or 1 for row in rows)) > limits.FIGURES:
        raise Refusal(f"That file has {figures:,} figures, and a fight holds {limits.FIGURES}. Lower the counts.")
    return Roster(rows, brief(_unused(header, lines) + sheets))
