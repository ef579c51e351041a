"""What the reader of a stat line has to tell the GM."""

import re
from dataclasses import dataclass, field

from bot.readers.brackets import masked, unwrapped
from bot.text import quote

MOST = 12


@dataclass
class Notes:
    assumed: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    special: list[str] = field(default_factory=list)  # Text that may hold traits.
    kept: list[str] = field(default_factory=list)  # For the figure's note.

    def cannot_read(self, what: str, text: str, why: str = "") -> None:
        self.unread.append(f"{what} {quote(text) if text else 'with no value'}{f': {why}' if why else ''}")

    def left_over(self, text: str, what: str) -> None:
        """Account for the text beside a value. A number outside brackets may be a stat, so it is not just ignored."""
        rest = text.strip(" ,;:.")
        if any(each.isalnum() for each in rest):
            notes = self.unread if re.search("[0-9]", masked(rest)) else self.ignored
            notes.append(f"{quote(unwrapped(rest))} beside {what}")


def brief(phrases: list[str]) -> list[str]:
    """`phrases` without repeats, and few enough for a phone."""
    kept = list(dict.fromkeys(phrases))
    return kept if len(kept) <= MOST else [*kept[: MOST - 1], f"{len(kept) - MOST + 1} more"]
