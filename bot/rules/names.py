"""Matching what people type to the names that they mean."""

import difflib
import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from typing import TypeVar

from bot.rules import limits
from bot.text import Refusal, clean, limited, listed, plain_dashes, quote

T = TypeVar("T")

# Phones turn quotes curly as one types.
_SPELLINGS = str.maketrans("‘’“”-", "''\"\" ")


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without what people vary: letter case, spacing, hyphens and the shape of quotes."""
    plain = plain_dashes(unicodedata.normalize("NFKC", clean(name)))
    return " ".join(plain.translate(_SPELLINGS).casefold().split())


def token(name: str) -> str:
    """A short handle that says nothing of any other name."""
    return hashlib.blake2s(name.encode(), digest_size=4).hexdigest()


def valid_name(text: str, what: str = "A name") -> str:
    name = limited(text, limits.NAME, what)
    if not fold(name).strip(", "):
        raise Refusal(f"{what} cannot be empty. Type one.")
    return name


def numbers(group: str, names: Iterable[str]) -> list[str]:
    """What tells members of a group apart: `1–4` and `7` for five Goblins."""
    tails = [name.removeprefix(f"{group} ") for name in names]
    plain = sorted(int(tail) for tail in tails if re.fullmatch("[1-9][0-9]*", tail))
    parts = []
    for _, run in groupby(enumerate(plain), key=lambda each: each[1] - each[0]):
        span = [str(value) for _, value in run]
        parts += [f"{span[0]}–{span[-1]}"] if len(span) > 2 else span
    known = set(map(str, plain))
    return parts + [tail for tail in tails if tail not in known]


def group_call(group: str, names: list[str], most: int = 8) -> str:
    """`Goblin 1–4, 7`, which a `who` option takes back; or a count, where the numbers would be a blur."""
    if len(names) == 1:
        return names[0]
    parts = numbers(group, names)
    return f"{len(names)} × {group}" if len(parts) > most else f"{group} {', '.join(parts)}"


def starting(text: str, names: Iterable[str]) -> list[str]:
    """The names that start with `text`; failing that, those with a word that does."""
    # "Goblin 1" must never stand for "Goblin 12".
    start = re.escape(fold(text)) + (r"(?![0-9])" if text.strip()[-1:].isdigit() else "")
    folded = {name: fold(name) for name in names}
    for pattern in (re.compile(f"^{start}"), re.compile(rf"(?<!\w){start}")):
        if found := [name for name, plain in folded.items() if pattern.search(plain)]:
            return found
    return []


def closest(text: str, names: Iterable[str]) -> list[str]:
    folded = {fold(name): name for name in names}
    return [folded[each] for each in difflib.get_close_matches(fold(text[:100]), folded, n=3)]


def exactly(text: str, choices: Mapping[str, T]) -> T | None:
    wanted = fold(text)
    return next((value for name, value in choices.items() if fold(name) == wanted), None)


def choose(
    text: str,
    choices: Mapping[str, T],
    what: str,
    advice: str,
    narrow: Callable[[list[str]], list[str]] = list,
) -> T:
    """The one choice that `text` names. `narrow` may settle a tie among partial matches."""
    if (found := exactly(text, choices)) is not None:
        return found
    candidates = narrow(starting(text, choices)) if fold(text) else []
    if len(candidates) == 1:
        return choices[candidates[0]]
    if candidates:
        raise Refusal(f"{quote(text)} could be {listed(candidates, 8, 'or')}. Type the whole name.")
    near = closest(text, choices)
    guess = f" Did you mean {listed(near, last='or')}?" if near else ""
    raise Refusal(f"There is no {what} called {quote(text)}.{guess} {advice}")


def suggest(text: str, names: Iterable[str]) -> list[str]:
    """Names for autocomplete, best first."""
    wanted = fold(text)
    pool = list(names)
    found = sorted((name for name in pool if wanted in fold(name)), key=lambda name: not fold(name).startswith(wanted))
    return found or closest(text, pool)


def round_title(number: int) -> str:
    return f"Round {number}" if number else "Free action"


def round_in_words(number: int) -> str:
    return f"round {number}" if number else "the free action"
