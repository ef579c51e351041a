"""Plain text that users type and read.

Below the renderer all text is plain, and is escaped whole on its way out. The one piece of markup is
⟦init join⟧ for a clickable command or ⟦@123⟧ for a person, and `clean` keeps it out of what users type.
"""

import unicodedata
from collections.abc import Iterable

NOBODY = 0  # Stands for a user who has had their data deleted.

_BRACKETS = str.maketrans("⟦⟧", "[]")
_DASHES = str.maketrans("−–—‒‐‑", "------")
_JOINERS = "\u200c\u200d"  # Emoji and Persian need these two invisible characters.


class Refusal(Exception):
    """A request that is turned down. The message gives the cause and the next step."""

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option  # The option or column at fault, where that is not plain from the message.


def clean(text: str) -> str:
    """One line, without control characters or direction overrides."""
    spaced = " ".join(unicodedata.normalize("NFC", text).translate(_BRACKETS).split())
    if spaced.isprintable():
        return spaced
    kept = (each for each in spaced if each in _JOINERS or unicodedata.category(each) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split()).strip(_JOINERS)


def limited(text: str, most: int, what: str) -> str:
    """`text` cleaned, or a refusal if it is longer than `most`."""
    cleaned = clean(text)
    if len(cleaned) > most:
        raise Refusal(f"{what} can have at most {most} characters, and that has {len(cleaned)}. Shorten it.")
    return cleaned


def quote(text: str) -> str:
    """What a user typed, made fit to repeat in a message."""
    cleaned = clean(text[:200])
    return f"“{cleaned[:60]}…”" if len(cleaned) > 60 else f"“{cleaned}”"


def plain_dashes(text: str) -> str:
    return text.translate(_DASHES)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def person(user: int) -> str:
    return f"⟦@{user}⟧"


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def listed(items: Iterable[str], most: int = 12, last: str = "and") -> str:
    """`a, b and c`, with a count in place of those past `most`."""
    names = list(items)
    if len(names) > most:
        return f"{', '.join(names[:most])} {last} {len(names) - most} more"
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def units(text: str) -> int:
    """Length as Discord may count it."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    """For labels, which Discord shows as they are."""
    return text if units(text) <= most else text.encode("utf-16-le")[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"
