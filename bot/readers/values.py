"""The values of a stat line's fields, other than its attacks.

Each reader returns the stats that it found, or raises `Refusal` to have the whole field named as unread.
"""

import re
from contextlib import suppress
from typing import Any

from bot.dice.notation import parse_damage
from bot.engine.commands.sheet import checked
from bot.engine.state.classes import FAMILY, TABLES, read_class
from bot.readers.notes import Notes
from bot.readers.thousands import GROUP, plain_hit_points
from bot.text import Refusal, quote

StatValues = dict[str, Any]

# A number ends here, and is not the start of a range, a fraction, a sum or dice.
_END = r"(?![0-9½¼%]|[.⁄][0-9]|d[0-9]| ?[+-] ?[0-9]| to [0-9])"
_SMALL = r"[+-]?[0-9]{1,3}"
_POINTS = r"(?:hps?|hit points?)\b"

_AC = re.compile(rf"(?:({_SMALL}) ?)?\[ ?({_SMALL}) ?\]|({_SMALL}){_END}(?: ?\( ?({_SMALL}) ?\))?")
_HIT_DICE = re.compile(
    rf"(?P<points>[0-9]{{1,3}}(?:[d-][0-9]{{1,2}})?) ?{_POINTS}"
    r"|(?P<fraction>[½¼]|1 ?[/⁄] ?[248]|0?\.5)(?![0-9])"
    r"|(?P<dice>[0-9]{1,3}(?:d[0-9]{1,2})?|d[0-9])"
    rf"(?:(?P<modifier> ?[+-] ?[0-9]{{1,3}}){_END}(?: ?{_POINTS})?|(?= ?\+)|{_END}(?! ?/))",
    re.IGNORECASE,
)
_SIZES = re.compile(r"([0-9]{1,2})(?: ?/ ?[0-9]{1,2}){2}")  # One entry for three sizes: 8 / 12 / 16.
_HP_BESIDE = re.compile(
    rf"[ ,;]{{0,3}}[(\[]?(?:{_POINTS}:? ?(?P<after>[0-9][^()\[\]]*)"
    rf"|(?P<before>[0-9][0-9 ,/x×]{{0,1500}}){_POINTS}(?: each)?)[)\]]?",
    re.IGNORECASE,
)
_IN_BRACKETS = re.compile(r" ?[(\[](?:ab )?([+-]?[0-9]{1,6})[)\]]", re.IGNORECASE)
_HP = re.compile(rf"([0-9]{{1,6}}){_END}(?: ?[x×] ?([0-9]{{1,3}})(?![0-9]))?", re.IGNORECASE)
_HP_GAP = re.compile(r",? (?:and|&) | ?[,/] ?| ", re.IGNORECASE)
_HP_WORD = re.compile(rf" ?(?:{_POINTS} ?)?(?:\(?(?:each|ea)\b\)?)?", re.IGNORECASE)
_HP_AVERAGE = re.compile(r"[0-9]{1,3}d[0-9]{1,2}(?:[+-][0-9]{1,3})? ?\(([0-9]{1,6})\)", re.IGNORECASE)
_THAC0 = re.compile(rf"(?:{_SMALL} ?)?(?:\[ ?({_SMALL}) ?\]|\(([+-][0-9]{{1,3}})\))|({_SMALL}){_END}")
_PLAIN = re.compile(rf"{_SMALL}{_END}")
_MORALE = re.compile(
    rf"([0-9]{{1,3}})(?: ?(%)|(/20)|{_END})|[a-z ]{{3,20}}\(([0-9]{{1,2}})(?: ?- ?[0-9]{{1,2}})?\)", re.I
)
_WAYS_ON_2D6 = dict(zip(range(2, 13), (1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36), strict=True))
_FEET = r"['’′]| ?(?:ft|feet)\b\.?"
_MOVE = re.compile(
    rf"(?P<mode>[a-z -]{{0,12}})(?P<rate>[0-9]{{1,3}})(?![0-9d])(?:(?P<inches>[\"”″]|'')|(?P<feet>{_FEET}))?"
    rf"(?: ?\((?P<round>[0-9]{{1,3}})(?:{_FEET})?\))?",
    re.IGNORECASE,
)
_SAVE_NAMES = re.compile(
    "^"
    + "[,;]? ".join(
        rf"{name}[a-z /]{{0,24}}:? ([0-9]{{1,2}})" for name in ("death", "wand", "paraly", "breath", "spell")
    ),
    re.IGNORECASE,
)
_XP = re.compile(r"[0-9]{1,6}(?![0-9])")
CLASS_NAMES = "|".join([*FAMILY, *(short for table in TABLES.values() for short in table["short"])])
_ALTERNATIVE = re.compile(r" ?/| or ", re.IGNORECASE)


def _start(pattern: re.Pattern[str], text: str) -> re.Match[str]:
    found = pattern.match(text)
    if not found:
        raise Refusal(f"{quote(text)} cannot be read.")
    return found


def _rest(found: re.Match[str], what: str, notes: Notes) -> None:
    if _ALTERNATIVE.match(found.string, found.end()):
        notes.assumed.append(f"{what} is the first of {quote(found.string)}")
    else:
        notes.left_over(found.string[found.end() :], what)


def armour_class(text: str, notes: Notes) -> StatValues:
    found = _start(_AC, text)
    descending, ascending, bare, unarmoured = found.groups()
    ac = checked("ac", bare or f"{descending or ''} [{ascending}]")
    if mark := re.match(r" ?\(([ms])\)", text[found.end() :], re.IGNORECASE):
        # Basic Fantasy's marks.
        notes.special.append("needs magic" if mark[1].lower() == "m" else "needs silver")
        return {"ac": ac}
    if unarmoured:
        notes.ignored.append(f"unarmoured AC {unarmoured}")
    _rest(found, "AC", notes)
    return {"ac": ac}


def hit_dice(text: str, notes: Notes) -> StatValues:
    if sizes := _SIZES.match(text):
        notes.assumed.append(f"HD is the first of {quote(text)}")
        return hit_dice(sizes[1], notes)
    found = _start(_HIT_DICE, text)
    if re.match(GROUP, text[found.end() :]) and found[0][-1].isdigit():
        raise Refusal("That is the start of a number in the thousands.")
    if found["points"]:
        hd = f"{parse_damage(found['points'])} hp"
    elif found["fraction"]:
        hd = {"4": "1d2 hp", "¼": "1d2 hp", "8": "1 hp"}.get(found["fraction"][-1], "½")
        if hd != "½":
            notes.assumed.append(f"HD {found['fraction']} is {hd}")
    else:
        modifier = (found["modifier"] or "").replace(" ", "")
        if found["dice"].isdigit() and -int(modifier or 0) > int(found["dice"]):
            raise Refusal("That is a range of hit dice, such as 3-7.")
        hd = found["dice"] + modifier
    stats: StatValues = {"hd": checked("hd", hd)}

    rest = plain_hit_points(text[found.end() :])
    if hd_of_half := stats["hd"] == "½" and re.match(rf" ?\(1d4 {_POINTS}\)", rest, re.IGNORECASE):
        rest = rest[hd_of_half.end() :]
    try:
        if beside := _IN_BRACKETS.match(rest):
            # Basic Fantasy prints a large monster's attack bonus here.
            field = "to_hit" if beside[1][0] in "+-" else "hp"
            stats[field] = checked(field, int(beside[1]))
            notes.assumed.append(f"the {beside[1]} beside HD is {'HP' if field == 'hp' else 'the bonus to hit'}")
        elif beside := _HP_BESIDE.match(rest):
            stats |= hit_points(beside["after"] or beside["before"], notes)
    except Refusal:
        notes.cannot_read("HP", rest)
        return stats
    notes.left_over(rest[beside.end() :] if beside else rest, "HD")
    return stats


def hit_points(text: str, notes: Notes) -> StatValues:
    text = plain_hit_points(text)
    if average := _HP_AVERAGE.match(text):
        hp = checked("hp", int(average[1]))
        notes.left_over(text[average.end() :], "HP")
        return {"hp": hp}
    items = [_start(_HP, text)]
    while (gap := _HP_GAP.match(text, items[-1].end())) and (item := _HP.match(text, gap.end())):
        items.append(item)
    end = _start(_HP_WORD, text[items[-1].end() :]).end() + items[-1].end()
    # In "hp 9, 2 claws" the last number belongs to the words after it.
    if len(items) > 1 and not text[items[-1].end() : end].strip() and text[end : end + 1].isalpha():
        items.pop()
        end = items[-1].end()
    checked("count", sum(int(item[2] or 1) for item in items))
    each = checked("hp_each", [int(item[1]) for item in items for _ in range(int(item[2] or 1))])
    if repeated := next((item for item in items if item[2]), None):
        notes.assumed.append(f"HP {repeated[0]} is {repeated[2]} figures with {repeated[1]} each")
    if "/" in text[:end]:
        notes.assumed.append(f"HP {quote(text[:end])} is one for each figure")
    notes.left_over(text[end:], "HP")
    return {"hp_each": each} if len(each) > 1 else {"hp": each[0]}


def thac0(text: str, notes: Notes) -> StatValues:
    found = _start(_THAC0, text)
    field = "thac0" if found[3] else "to_hit"
    value = checked(field, int(found[1] or found[2] or found[3]))
    _rest(found, "THAC0", notes)
    return {field: value}


def morale(text: str, notes: Notes) -> StatValues:
    """A score on a d20 or d100 becomes the one on 2d6 that holds as often."""
    found = _start(_MORALE, text)
    score = int(found[1] or found[4])
    sides = 100 if found[2] or score > 20 else 20 if found[3] or found[4] or score > 12 else None
    if sides and 0 < score <= sides:
        chance = score / sides
        score = min(_WAYS_ON_2D6, key=lambda each: abs(_WAYS_ON_2D6[each] / 36 - chance))
        notes.assumed.append(f"morale {quote(found[0])} on a d{sides} is {score} on 2d6")
    stats = {"morale": checked("morale", score)}
    if rest := text[found.end() :].strip(" ,"):
        notes.kept.append(f"morale {found[0]} {rest}")
    return stats


def saves(text: str, notes: Notes) -> StatValues:
    """The longest start of the text that is saves."""
    if re.match(r"[+-]|[0-9]+[d%-]", text):
        raise Refusal("That is a modifier or a range.")
    text = _SAVE_NAMES.sub(r"\1 \2 \3 \4 \5", text[:200]) + text[200:]
    for word in reversed(list(re.finditer(r"[^\W_]+\]?", text[:60]))):
        with suppress(Refusal):
            if found := checked("saves", text[: word.end()]):
                # After five numbers, the brackets only say where they came from.
                rest, five = text[word.end() :], len(re.findall("[0-9]+", text[: word.end()])) == 5
                notes.left_over(re.sub(r"^ ?\([^()]*\)", "", rest) if five else rest, "saves")
                return {"saves": found}
    raise Refusal("Those are not saves.")


def movement(text: str, notes: Notes) -> StatValues:
    """Feet a round."""
    if alone := re.fullmatch(rf"\(([0-9]{{1,3}})(?:{_FEET})\)", text):
        return {"move": int(alone[1])}
    found = _start(_MOVE, text)
    rate, bracketed = int(found["rate"]), int(found["round"] or 0)
    if bracketed and abs(rate - 3 * bracketed) < 3:
        feet = bracketed
        if bracketed <= 20:
            notes.assumed.append(f"it moves {feet} feet a round, as the brackets are not a turning distance")
    elif 0 < bracketed <= 20 and found["feet"]:
        feet = rate  # Basic Fantasy's brackets hold a turning distance.
    elif not (found["inches"] or found["feet"]) and rate in (20, 30, 40):
        feet = rate
        notes.assumed.append(f"movement {rate} is in feet")
    elif found["inches"] or (not found["feet"] and rate < 50):
        feet = round(rate * 10 / 3)
    else:
        feet = round(rate / 3) if rate > 60 else rate
    if any(each.isalnum() for each in found["mode"] + text[found.end() :]):
        notes.kept.append(f"moves {text}")
    return {"move": feet}


def experience(text: str, notes: Notes) -> StatValues:
    found = _start(_XP, text)
    rest = text[found.end() :]
    if each_hp := re.match(r" ?\+ ?[0-9]{1,3} ?(?:/|per) ?hp", rest, re.IGNORECASE):
        notes.ignored.append("the XP for each HP")
        rest = rest[each_hp.end() :]
    if re.match(" ?[,/+]", rest):
        notes.assumed.append(f"XP is the first number of {quote(text)}")
    elif re.match(r" [^\W0-9]", rest):
        notes.special.append(rest)
    else:
        notes.left_over(rest, "XP")
    return {"xp": int(found[0])}


def class_and_level(text: str, notes: Notes) -> StatValues:
    found = _start(re.compile(rf"({CLASS_NAMES})(?![a-z])[ :]{{0,2}}([0-9]{{1,2}}(?![0-9]))?", re.IGNORECASE), text)
    notes.left_over(text[found.end() :], "class")
    return {"klass": read_class(found[1])} | ({"level": int(found[2])} if found[2] else {})


def number(field: str, what: str, text: str, notes: Notes) -> StatValues:
    found = _start(_PLAIN, text)
    value = checked(field, int(found[0]))
    _rest(found, what, notes)
    return {field: value}
