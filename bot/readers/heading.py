"""The name and the count that stand before a line's stats."""

import re

from bot.engine import limits
from bot.engine.names import valid_name
from bot.readers.notes import Notes
from bot.readers.thousands import GROUP
from bot.text import Refusal, quote

_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNT = rf"[0-9]{{1,6}}(?:[-d][0-9]{{1,3}}(?:\+[0-9]{{1,3}})?)?(?:{GROUP}| [0-9]{{3}}(?![0-9])){{0,2}}"
_ROOM = re.compile(r"[0-9]{1,3}[a-z]?[.)] ")
_LEADING = re.compile(rf"\(?({_COUNT})\)?(?: ?× ?| ?[xX] | |$)")
_TRAILING = re.compile(rf"(?:\([x×]?({_COUNT})\)|(?: x| X|×) ?({_COUNT}))$")
_IN_SENTENCE = re.compile(
    rf"\b(?:are|by|of|holds?|contains?|lurk|live|stand|wait) (?=(?:{_COUNT}|{'|'.join(_WORDS)}) )", re.IGNORECASE
)
_EDGES = " ,;:.-=|•#>([~"

# By ending, first match first. None marks an ending whose singular cannot be told from the plural.
_SINGULARS = {
    **{f"{stem}ies": f"{stem}ie" for stem in ("zomb", "pix", "nix", "brown", "faer", "kelp", "gen", "valkyr")},
    **{f"{stem}ies": f"{stem}y" for stem in ("harp", "mumm", "fl", "sp", "sentr", "mercenar", "jell", "pon", "fair")},
    **{f"{stem}ves": f"{stem}f" for stem in ("wol", "el", "dwar", "thie")},
    **{f"{stem}es": stem for stem in ("ss", "sh", "ch", "nx", "ox", "hero")},
    **{f"{stem}es": f"{stem}e" for stem in ("rs", "ps", "lav", "nav")},
    **dict.fromkeys(("ies", "ves", "oes", "ses", "xes", "ss", "us", "is", "os", "ops", "'s", "’s", "imen", "amen")),
    "men": "man",
    "s": "",
}


def _singular(name: str) -> str | None:
    """`Reaver` for `Reavers`, and `Hound of Ash` for `Hounds of Ash`. None where English is not regular."""
    tail = re.search(r",| \(|[ -](?:of|at|in|with)[ -]", name, re.IGNORECASE)
    noun, rest = (name[: tail.start()], name[tail.start() :]) if tail else (name, "")
    for plural, single in _SINGULARS.items():
        if noun[-len(plural) :].lower() == plural and noun[-2:].isalpha() and len(noun) > 2:
            if single is None:
                return None
            ending = noun[-len(plural) :]
            spelt = single.upper() if noun.isupper() else single.capitalize() if ending[0].isupper() else single
            return noun[: -len(plural)] + spelt + rest
    return None


def _counted(text: str) -> tuple[str, str | None]:
    """The name, and the count as it is printed."""
    if found := _LEADING.match(text):
        return text[found.end() :], found[1]
    if found := _TRAILING.search(text):
        return text[: found.start()], found[1] or found[2]
    word, _, rest = text.partition(" ")
    # "Two Fingers" may be two figures, but "Two Blade Jack" is one.
    if word.lower() in _WORDS and _singular(rest):
        return rest, str(_WORDS.index(word.lower()) + 2)
    return text, None


def read_heading(heading: str, listed_hp: int, notes: Notes) -> tuple[str | None, int | None]:
    """The name and the count, given how many figures the line lists hit points for."""
    text = heading.rstrip(_EDGES).lstrip(" #>•-~")
    if before := _ROOM.match(text) or _IN_SENTENCE.search(text):
        notes.ignored.append(f"{quote(text[: before.end()])} before the name")
        text = text[before.end() :]
    text, printed = _counted(text)

    count = None
    if printed and printed.isdigit() and 1 <= int(printed) <= limits.FIGURES:
        count = int(printed)
    elif printed:
        notes.cannot_read("count", printed, f"give count as one number, up to {limits.FIGURES}")
    if listed_hp:
        if count and count != listed_hp:
            notes.assumed.append(f"{listed_hp} figures, one for each HP listed, though the line counts {count}")
        count = listed_hp

    text = text.rstrip(_EDGES).strip()
    if not text:
        return None, count
    try:
        name = valid_name(text)
    except Refusal:
        notes.cannot_read("name", text, f"give a name of up to {limits.NAME} characters")
        return None, count
    if (printed or count) and count != 1 and (single := _singular(name)):
        notes.assumed.append(f"each of the {quote(name)} is called {quote(single)}")
        return single, count
    return name, count
