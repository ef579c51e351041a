"""Numbers that are printed in groups of three digits, as 1,200, 1.200, 1'200 or 1 200."""

import re

from bot.engine import limits
from bot.text import Refusal, quote

MARK = "[,.'’]"
GROUP = rf"{MARK}[0-9]{{3}}(?![0-9])"

# In "1d6,120 ft" the comma parts two things.
_GROUPED = re.compile(rf"(?<![0-9])(?<![0-9]{MARK})(?:(?<!d)|(?=1{MARK}000))[1-9][0-9]{{0,2}}(?:{GROUP})+")
# Commas and spaces also part a list of HP, so only a whole run of numbers with one separator is looked at.
_RUN = re.compile(rf"(?<![0-9d])[0-9]+({MARK})[0-9]+(?:\1[0-9]+)*|(?<![0-9d])[0-9]+(?: [0-9]+(?!{GROUP}|[0-9]))+")
_ANOTHER_STAT = re.compile(r"['’′\"]| ?(?!hp|hit|ea|and\b|x ?[0-9])[a-z]", re.IGNORECASE)


class Ambiguous(Refusal):
    """Either reading would add the wrong monsters, so the whole line is refused."""


def _digits(text: str) -> str:
    return re.sub("[^0-9]", "", text)


def plain(text: str) -> str:
    """`text` without separators in its numbers, where it holds no list of them."""
    return _GROUPED.sub(lambda number: _digits(number[0]), text)


def _hit_points(run: re.Match[str]) -> str:
    text = run[0]
    first, *groups = re.split("[^0-9]", text)
    if not _GROUPED.fullmatch(text.replace(" ", ",")) or (" " in text and _ANOTHER_STAT.match(run.string, run.end())):
        return text
    if run[1] not in (",", None) or any(group.startswith("0") for group in groups):
        return _digits(text)
    # No group of one monster has 1 HP and 200, and no monster has 120,130.
    if len(first) == 1:
        return _digits(text)
    if len(_digits(text)) > 9 or int(_digits(text)) > limits.HP:
        return text
    raise Ambiguous(
        f"HP {quote(text)} could be one number with a thousands separator, or a list. "
        f"Write {_digits(text)} for one, or {', '.join([first, *groups])} for the other."
    )


def plain_hit_points(text: str) -> str:
    """`text` without separators in its numbers, and with those of its lists."""
    return _RUN.sub(_hit_points, text)
