"""Which of a file's sheets hold figures."""

from dataclasses import dataclass

from openpyxl.utils import get_column_letter

from bot.engine.commands.sheet import option_name
from bot.readers.columns import Header, RawRow, find_header
from bot.text import Refusal, listed, quote

_EXAMPLE = "name, count, hd, ac, damage"
# A list of treasure has names and counts too.
_OF_FIGURES = {"hd", "hp", "ac", "routine"}


@dataclass(frozen=True)
class Tab:
    title: str  # Empty if no other sheet is read.
    header: Header
    lines: list[RawRow]  # Below the header.


def place(tab: str, row: int) -> str:
    return f"Sheet {quote(tab)}, row {row}" if tab else f"Row {row}"


def column_title(field: str) -> str:
    return {"routine": "attacks", "abilities": "special"}.get(field, option_name(field))


def column_letter(at: int) -> str:
    return get_column_letter(at + 1)


def _tab(title: str, header: Header, lines: list[RawRow]) -> Tab:
    if "name" not in header.places:
        raise Refusal(f"The headings in row {header.number} have no name column. Add one, headed name.")
    for field, places in header.places.items():
        if len(places) > 1:
            columns, where = listed(map(column_letter, places)), place(title, header.number)
            raise Refusal(f"{where}: columns {columns} each give {column_title(field)}. Keep one of them.")
    return Tab(title, header, [line for line in lines if line[0] > header.number])


def find_tabs(tables: dict[str, list[RawRow]]) -> tuple[list[Tab], list[str]]:
    """Every sheet of figures, or else the one that is most like a roster; and the other titles that hold anything."""
    if not any(tables.values()):
        raise Refusal(f"That file is empty. Give it a row of headings, such as {_EXAMPLE}, and a row for each figure.")
    headers = {title: header for title, lines in tables.items() if (header := find_header(lines))}
    if not headers:
        raise Refusal(f"That file has no row of headings. Put one above the figures, such as {_EXAMPLE}.")
    titles = [title for title, each in headers.items() if "name" in each.places and each.places.keys() & _OF_FIGURES]
    titles = titles or [max(headers, key=lambda each: ("name" in headers[each].places, len(headers[each].places) > 1))]
    tabs = [_tab(title if titles[1:] else "", headers[title], tables[title]) for title in titles]
    if not any(tab.lines for tab in tabs):
        raise Refusal(f"There are no figures below the headings in row {tabs[0].header.number}. Add a row for each.")
    return tabs, [title for title, lines in tables.items() if lines and title not in titles]
