"""Cutting a stat line into its heading and its labelled fields.

Commas stand inside values as well as between them, and a line from a PDF may have no separators at all,
so the cuts are made at the labels.
"""

import re
from bisect import bisect_left
from dataclasses import dataclass

from bot.readers.brackets import masked, pairs
from bot.readers.layout import flattened, is_starred, rows_as_lines
from bot.text import clean

# Each kind of field, with its abbreviations and then its labels that are also ordinary words.
_LABELS = {
    "ac": ("ac|armou?r[ _]class", ""),
    "aac": ("aac", ""),
    "hd": ("hd|hit[ _]di(?:ce|e)", ""),
    "hp": ("hps?|hit[ _]points?", ""),
    "thac0": ("thac[0oø]", ""),
    "to_hit": ("b?ab|at(?:tack|k) bonus", "to[ -]hit"),
    "attacks": (r"(?:# ?|no\.? of |number of )at(?:tacks?|ks?|t)?|atts?|atks?|at", "(?:melee )?attacks?"),
    "damage": ("damage/attacks?|dmg|dam|dg|d", "damage"),
    "morale": ("ml|mor", "morale?"),
    "dex": ("dex|dx", "dexterity"),
    "strength": ("str", "strength"),
    "level": ("lvl", "level(?! drain)"),
    "klass": ("class(?=:)", ""),
    "name": ("(?:name|title)(?=:)", ""),
    "saves": ("sv|jds", r"(?:saves?(?:[ _]as)?|saving[ _]throws?)(?! (?:vs|or|v|versus|against|for)\b)"),
    "move": ("mv", "move(?:ment)?|speed"),
    "xp": (r"(?:cl|(?:challenge )?level)/x\.?p(?: value)?|xp value|xpv?|exp", "experience(?: points)?"),
    "other": (
        r"al|cl|na|tt|sz|int|wis|con|cha|init|(?:no\.?|number) (?:appearing|enc(?:ountered)?)|% in lair|hoard class"
        "|climate/terrain",
        "alignment|treasure(?: type)?|size|frequency|organi[sz]ation|activity cycle|diet|lair probability"
        "|intelligence|wisdom|constitution|charisma|challenge level",
    ),
    "prose": (
        "sa|sd",
        "special(?: attacks?| defen[cs]es?| abilities| qualities)?|spells?|notes?|equipment|gear|traits|description",
    ),
    # These mean nothing without their label.
    "aside": ("mr", "magic resistance|(?:missile|ranged) attacks?"),
    # Only front matter, which has a name label, is trusted to mark every key with a colon.
    "unknown": ("[a-z_]{2,20}(?=:)", ""),
}
# "Level/XP" must be tried before "Level".
_GROUPS = "|".join(
    f"(?P<{kind}>{short})" + (f"|(?P<{kind}_word>{words})" if words else "")
    for kind, (short, words) in ({"xp": _LABELS["xp"]} | _LABELS).items()
)
_LABEL = re.compile(rf"(?<![\w'’])(?:{_GROUPS})(?![^\W0-9½¼]|['’])\.?(?P<colon> ?[:=]|;(?= [0-9]))? ?", re.IGNORECASE)
_NUMBER = re.compile(r"\[?[+-]?[0-9½¼]")
_DICE = re.compile(r"[0-9]{1,3} ?[-dD] ?[0-9]")
_DIE = re.compile(r"d(?:4|6|8|10|12|20)-[1-3](?![0-9])", re.IGNORECASE)
_SENTENCE = re.compile(
    r"(?:;|(?<!vs)(?<!ft)(?<!no)\.) (?=[^\W0-9]|[0-9]{1,3} ?(?!hp|hit)[a-z]{2})"
    r"|, (?=immun|regenerat|undead\b|only (?:hit|harmed|hurt)|hit only)",
    re.IGNORECASE,
)
_ATTACK = re.compile(r"[0-9]|[^;.]{0,40}[0-9][d-][0-9]", re.IGNORECASE)
_SCORE = re.compile("str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma", re.I)
_FIRST_WORDS = re.compile("frequency |climate/terrain|alignment |size (?:small|medium|large|huge)", re.IGNORECASE)
_SEPARATORS = ",;.|•"


@dataclass(frozen=True)
class Labelled:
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
    if kind == "unknown":
        return False
    if kind in ("ac", "hd", "thac0", "name") or _FIRST_WORDS.match(text, label.start()):
        return True
    if label[kind].lower() in ("d", "at", "level") and not (apart or label["colon"]):
        return False
    if _NUMBER.match(text, end):
        return True
    has_value = text[end : end + 1].isalpha() and not _LABEL.match(text, end)
    return has_value and bool(label["colon"] or (apart and not kind.endswith("_word")))


def _continues(label: re.Match[str], last: re.Match[str], seen: set[str], in_prose: bool) -> bool:
    """Whether a new field begins here, and this is not a word in the value that follows `last`."""
    kind, text, end = _kind(label), label.string, label.end()
    inside = "prose" if in_prose else _kind(last).removesuffix("_word")
    apart = _before(label) in set(_SEPARATORS)
    number = bool(_NUMBER.match(text, end))
    if kind == "unknown":
        return "name" in seen and not (inside == "saves" and last.end() == label.start())
    before = text[max(label.start() - 4, 0) : label.start()].lower()
    if not (number or label["colon"]):
        # As in "no damage", "+4 to hit" and "1 point of Wisdom".
        score = _SCORE.fullmatch(label[kind]) and inside in ("ac", "attacks", "damage") and not apart
        after_dice = before[:1].isdigit() and label[kind].istitle()
        if score or (re.search(r"(?:\bno|[+-][0-9]) $", before) and not after_dice):
            return False
    if before.endswith(("vs. ", " vs ")):
        return False
    if label[kind].lower() == "d":
        # D is also a die, a saving throw, a dwarf and dexterity.
        if last.end() == label.start() or _DIE.match(text, label.start()):
            return False
        return bool(_DICE.match(text, end)) or (
            len(label[0]) > 1 and (inside == "attacks" or (apart and not number and inside not in ("other", "unknown")))
        )
    if inside == "saves" and number and label[kind].lower().startswith("spell"):
        return False
    if label["colon"] or _before(label) == ";" or (_before(label) == "." and number):
        return True
    if label[kind].lower() == "at":
        return number and inside != "prose" and "attacks" not in seen
    # A web page's table is copied with no colons, but its labels keep their capitals.
    if label[kind].istitle() or label[kind].isupper():
        if kind in ("prose_word", "aside_word") and " " in label[kind]:
            return True
        if number and kind.removesuffix("_word") in {"morale", "move", "saves", "xp"} - seen:
            return True
    if inside == "prose":
        return not kind.endswith("_word") and (number or apart)
    if apart or number:
        return True
    if kind == "hp" or last.end() == label.start() or text[end : end + 1] in _SEPARATORS:
        return False
    if kind == "prose_word":
        return inside not in ("attacks", "damage")
    return kind in ("other_word", "aside_word") or kind.removesuffix("_word") not in seen


def _fields(label: re.Match[str], value: str) -> list[Labelled]:
    """The field, and any sentences that follow its value."""
    kind, value = _kind(label).removesuffix("_word"), value.rstrip(f" {_SEPARATORS}").lstrip(" |")
    for mark in _SENTENCE.finditer(masked(value)) if kind != "prose" else ():
        if not (kind in ("attacks", "damage") and mark[0][0] == ";" and _ATTACK.match(value, mark.end())):
            return [
                Labelled(kind, label[_kind(label)], value[: mark.start()]),
                Labelled("prose", "", value[mark.end() :]),
            ]
    return [Labelled(kind, label[_kind(label)], value)]


def cut(line: str) -> tuple[str, list[Labelled]]:
    """The text before the first field, and the fields."""
    text = flattened(line, _LABEL.fullmatch)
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
    outside = masked(body)
    sentences = [mark.end() for mark in _SENTENCE.finditer(outside)]
    for label in _LABEL.finditer(outside):
        in_prose = bool(labels) and bisect_left(sentences, label.start()) > bisect_left(sentences, labels[-1].end() + 1)
        if not labels or _continues(label, labels[-1], seen, in_prose):
            labels.append(label)
            seen.add(_kind(label).removesuffix("_word"))
    ends = [label.start() for label in labels[1:]] + [len(body)]
    fields = [
        each for label, end in zip(labels, ends, strict=False) for each in _fields(label, body[label.end() : end])
    ]
    return clean(heading), [*fields, Labelled("starred", "", "")] if is_starred(line) else fields


def _numbered(text: str) -> set[str]:
    return {field.kind for field in cut(text)[1] if _NUMBER.match(field.value)}


def _is_heading(line: str) -> bool:
    plain = flattened(line, _LABEL.fullmatch)
    if plain.lower().startswith(("name:", "title:")) or line.lstrip().startswith("# "):
        return True
    labelled = re.search(r": \S|\|", plain) or (_LABEL.match(plain) and re.search("[0-9]", plain))
    first = _LABEL.match(plain)
    return any(each.isalpha() for each in plain) and not labelled and not (first and _kind(first) == "other_word")


def blocks(text: str) -> list[str]:
    """Each monster's lines. One begins at the last heading before its armour class."""
    lines, starts, heading = rows_as_lines(text, _LABEL.fullmatch).splitlines(), [], None
    for number, line in enumerate(lines):
        first = _LABEL.match(flattened(line, _LABEL.fullmatch).lstrip("| "))
        if (first and _kind(first) == "ac") or _numbered(line) & {"ac", "aac"}:
            named = any(each.isalpha() for each in cut(line)[0])
            starts.append(number if named or heading is None else heading)
            heading = None
        elif _is_heading(line):
            heading = number
    found: list[list[str]] = []
    for start, end in zip([0, *starts[1:]], [*starts[1:], len(lines)], strict=True):
        # An armour class alone is a remark in the description of the monster before.
        if not found or _numbered("\n".join(lines[start:end])) & {"hd", "hp", "level"}:
            found.append([])
        found[-1] += lines[start:end]
    return ["\n".join(each) for each in found]
