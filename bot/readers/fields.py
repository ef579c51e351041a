"""Cutting a stat line into its heading and its labelled fields.

Commas stand inside values as well as between them, and a line from a PDF may have no separators at all,
so the cuts are made at the labels.
"""

import re
from dataclasses import dataclass

from bot.readers.brackets import masked, pairs
from bot.text import clean, plain_dashes

# Each kind of field, with its abbreviations and then its labels that are also ordinary words.
_LABELS = {
    "ac": ("ac|armou?r class", ""),
    "aac": ("aac", ""),
    "hd": ("hd|hit di(?:ce|e)", ""),
    "hp": ("hps?|hit points?", ""),
    "thac0": ("thac[0oø]", ""),
    "to_hit": ("b?ab|at(?:tack|k) bonus", "to[ -]hit"),
    "attacks": (r"(?:# ?|no\.? of |number of )at(?:tacks?|ks?|t)?|atts?|atks?|at", "attacks?"),
    "damage": ("damage/attacks?|dmg|dam|dg|d", "damage"),
    "morale": ("ml|mor", "morale"),
    "dex": ("dex|dx", "dexterity"),
    "strength": ("str", "strength"),
    "level": ("lvl", "level"),
    "other": (
        r"mv|sv|al|cl/xp|cl|xpv?|exp|na|tt|sz|mr|int|wis|con|cha|init|(?:no\.?|number) appearing|% in lair",
        "move(?:ment)?|speed|saves?(?: as)?|saving throws?|alignment|treasure(?: type)?|size|frequency"
        "|intelligence|wisdom|constitution|charisma|challenge level(?:/xp)?|magic resistance|experience",
    ),
    "prose": ("sa|sd", "special(?: attacks?| defen[cs]es?| abilities)?|spells?|notes?|equipment|gear"),
}
_GROUPS = "|".join(
    f"(?P<{kind}>{short})" + (f"|(?P<{kind}_word>{words})" if words else "") for kind, (short, words) in _LABELS.items()
)
_LABEL = re.compile(rf"(?<![\w'’])(?:{_GROUPS})(?![^\W0-9½¼]|['’])\.?(?P<colon> ?[:=]|;(?= [0-9]))? ?", re.IGNORECASE)
_NUMBER = re.compile(r"\[?[+-]?[0-9½¼]")
_DICE = re.compile(r"[0-9]{1,3} ?[-dD] ?[0-9]")
_DIE = re.compile(r"d(?:4|6|8|10|12|20)-[1-3](?![0-9])", re.IGNORECASE)
_MARKUP = re.compile(r"[*`†‡☐□❑❏▢]|(?<![^\W_])_|_(?![^\W_])")
_SEPARATORS = ",;.|•"


@dataclass(frozen=True)
class Field:
    kind: str
    label: str
    value: str


def _kind(label: re.Match[str]) -> str:
    return next(name for name, text in label.groupdict().items() if text)


def _before(label: re.Match[str]) -> str:
    return label.string[max(label.start() - 2, 0) : label.start()].rstrip()[-1:]


def _opens(label: re.Match[str]) -> bool:
    """Whether the stats begin here, and this is not part of a name such as Attack Dog."""
    kind, text, end = _kind(label), label.string, label.end()
    apart = _before(label) in set(",;:([")
    if kind in ("ac", "hd", "thac0"):
        return True
    if label[kind].lower() in ("d", "at", "level") and not (apart or label["colon"]):
        return False
    if _NUMBER.match(text, end):
        return True
    has_value = text[end : end + 1].isalpha() and not _LABEL.match(text, end)
    return has_value and bool(label["colon"] or (apart and not kind.endswith("_word")))


def _continues(label: re.Match[str], last: re.Match[str], seen: set[str]) -> bool:
    """Whether a new field begins here, and this is not a word in the value that follows `last`."""
    kind, text, end = _kind(label), label.string, label.end()
    inside = _kind(last).removesuffix("_word")
    apart = _before(label) in set(_SEPARATORS)
    number = bool(_NUMBER.match(text, end))
    if label[kind].lower() == "d":
        # D is also a die, a saving throw, a dwarf and dexterity.
        if last.end() == label.start() or _DIE.match(text, label.start()):
            return False
        return bool(_DICE.match(text, end)) or (len(label[0]) > 1 and (inside == "attacks" or (apart and not number)))
    if label["colon"] or _before(label) == ";":
        return True
    if label[kind].lower() == "at":
        return number and inside != "prose" and "attacks" not in seen
    if inside == "prose":
        return not kind.endswith("_word") and (number or apart)
    if apart or number:
        return True
    if kind == "hp" or last.end() == label.start() or text[end : end + 1] in _SEPARATORS:
        return False
    if kind == "prose_word":
        return inside not in ("attacks", "damage")
    return kind == "other_word" or kind.removesuffix("_word") not in seen


def cut(line: str) -> tuple[str, list[Field]]:
    """The text before the first field, and the fields."""
    starless = re.sub(r"(?<=[0-9])\*(?=[0-9])", "×", plain_dashes(line))
    text = clean(_MARKUP.sub("", starless))
    first = next(filter(_opens, _LABEL.finditer(text)), None)
    if first is None:
        return text, []
    heading, body = text[: first.start()], text[first.start() :]
    # Modules put the stats in brackets in the middle of a sentence, and what follows is prose again.
    for start, end in pairs(text):
        if start < first.start() < end:
            heading = f"{text[:start]} {text[start + 1 : first.start()]}"
            body = f"{text[first.start() : end]}; notes: {text[end + 1 :].lstrip(' ,;:.')}"
            break

    labels: list[re.Match[str]] = []
    seen: set[str] = set()
    for label in _LABEL.finditer(masked(body)):
        if not labels or _continues(label, labels[-1], seen):
            labels.append(label)
            seen.add(_kind(label).removesuffix("_word"))
    ends = [label.start() for label in labels[1:]] + [len(body)]
    return clean(heading), [
        Field(
            _kind(label).removesuffix("_word"),
            label[_kind(label)],
            body[label.end() : end].rstrip(f" {_SEPARATORS}").lstrip(),
        )
        for label, end in zip(labels, ends, strict=False)
    ]
