"""The values of a stat line's fields, other than its attacks.

Each reader returns the stats that it found, or raises `Refusal` to have the whole field named as unread.
"""

import re
from typing import Any

from bot.dice.notation import parse_damage
from bot.engine.sheet import checked
from bot.readers.notes import Notes
from bot.readers.thousands import GROUP, plain_hit_points
from bot.text import Refusal, quote

Stats = dict[str, Any]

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
_HP_BESIDE = re.compile(
    rf"[ ,;]{{0,3}}[(\[]?(?:{_POINTS}:? ?(?P<after>[0-9][^()\[\]]*)"
    rf"|(?P<before>[0-9][0-9 ,/x×]{{0,1500}}){_POINTS}(?: each)?)[)\]]?",
    re.IGNORECASE,
)
_IN_BRACKETS = re.compile(r" ?[(\[]([+-]?[0-9]{1,6})[)\]]")
_HP = re.compile(rf"([0-9]{{1,6}}){_END}(?: ?[x×] ?([0-9]{{1,3}})(?![0-9]))?", re.IGNORECASE)
_HP_GAP = re.compile(r",? (?:and|&) | ?[,/] ?| ", re.IGNORECASE)
_HP_WORD = re.compile(rf" ?(?:{_POINTS} ?)?(?:\(?(?:each|ea)\b\)?)?", re.IGNORECASE)
_HP_AVERAGE = re.compile(r"[0-9]{1,3}d[0-9]{1,2}(?:[+-][0-9]{1,3})? ?\(([0-9]{1,6})\)", re.IGNORECASE)
_THAC0 = re.compile(rf"(?:{_SMALL} ?)?(?:\[ ?({_SMALL}) ?\]|\(([+-][0-9]{{1,3}})\))|({_SMALL}){_END}")
_PLAIN = re.compile(rf"{_SMALL}{_END}")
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


def armour_class(text: str, notes: Notes) -> Stats:
    found = _start(_AC, text)
    descending, ascending, bare, unarmoured = found.groups()
    ac = checked("ac", bare or f"{descending or ''} [{ascending}]")
    if unarmoured:
        notes.ignored.append(f"unarmoured AC {unarmoured}")
    _rest(found, "AC", notes)
    return {"ac": ac}


def hit_dice(text: str, notes: Notes) -> Stats:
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
    stats: Stats = {"hd": checked("hd", hd)}

    rest = plain_hit_points(text[found.end() :])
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


def hit_points(text: str, notes: Notes) -> Stats:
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


def thac0(text: str, notes: Notes) -> Stats:
    found = _start(_THAC0, text)
    field = "thac0" if found[3] else "to_hit"
    value = checked(field, int(found[1] or found[2] or found[3]))
    _rest(found, "THAC0", notes)
    return {field: value}


def number(field: str, what: str, text: str, notes: Notes) -> Stats:
    found = _start(_PLAIN, text)
    value = checked(field, int(found[0]))
    _rest(found, what, notes)
    return {field: value}
