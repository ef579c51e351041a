"""The standard monsters, and what a name says about any other."""

import re
from unicodedata import combining, normalize

from bot.content import read_toml
from bot.engine import limits
from bot.engine.commands.sheet import Sheet
from bot.engine.core import parse_traits
from bot.engine.names import fold

MONSTERS = {name: Sheet(name=name, **row).checked() for name, row in read_toml("bot.content", "monsters").items()}

_SPELLINGS = {"gray": "grey", "specter": "spectre", "mold": "mould", "saber": "sabre", "color": "colour"}
_TWINS = {"carrioncrawler": "Carcass Crawler", "displacerbeast": "Warp Beast"}
_PLURALS = {"ves": "f", "men": "man", "ies": "y", "ie": "y", "ches": "ch", "s": ""}


def _words(name: str) -> list[str]:
    """Its words, spelled so that singular and plural agree. `Rats, Giant` is `giant rat`."""
    unaccented = "".join(each for each in normalize("NFD", fold(name)) if not combining(each))
    words = re.findall(r"\w+", " ".join(reversed(unaccented.split(",", 1))))
    stems = [re.sub(f"(?:{'|'.join(_PLURALS)})$", lambda end: _PLURALS[end[0]], word) for word in words]
    return [_SPELLINGS.get(stem, stem) for stem in stems]


_BY_KEY = {"".join(_words(name)): sheet for name, sheet in MONSTERS.items()}
_BY_KEY |= {key: MONSTERS[name] for key, name in _TWINS.items()}
_BY_LAST_WORD = {_words(name)[-1]: sheet for name, sheet in reversed(MONSTERS.items())}


def standard_monster(name: str) -> Sheet | None:
    """The sheet of that name, in any usual spelling: `owlbear`, `Wolves`, `Rat, Giant`."""
    found = _BY_KEY.get("".join(_words(name)))
    return found.but() if found else None


def _nature(sheet: Sheet) -> str | None:
    natures = parse_traits(sheet.special or "").natures
    return next((nature for nature in ("undead", "beast") if nature in natures), None)


def _namesake(name: str) -> Sheet | None:
    """The standard monster that a longer name holds. A Zombie Wolf is undead, and an Orc Wolf Rider is a person."""
    words = _words(name)
    runs = ("".join(words[start : start + size]) for size in (3, 2, 1) for start in range(len(words)))
    found = [_BY_KEY[run] for run in runs if run in _BY_KEY]
    if words and not found:
        return _BY_LAST_WORD.get(words[-1])
    return min(found, key=lambda each: ("undead", None, "beast").index(_nature(each)), default=None)


def changed(model: Sheet, given: Sheet) -> tuple[Sheet, list[str]]:
    """A monster with the stats that are given in place of its own, and any line to say what follows from them."""
    if given.hd and given.hd != model.hd:
        model = model.but(saves=None)
    if given.armor:
        model = model.but(ac=None)
    return with_nature(model.under(given), model)


def _with_trait(sheet: Sheet, trait: str) -> Sheet | None:
    """None if there is no room for it, or the sheet has `special:none`."""
    special = f"{trait}; {sheet.special}" if sheet.special else trait
    fits = special.count(";") < limits.TRAITS and len(special) <= limits.SPECIAL
    return sheet.but(special=special) if fits and sheet.special != "" else None


def with_stars(sheet: Sheet, hd: str | None) -> tuple[Sheet, list[str]]:
    """The sheet, `starred` if `hd` as typed has stars and no trait says what they stand for, and a line to say so."""
    told = any(trait.moments for trait in parse_traits(sheet.special or "").typed)
    if "*" not in (hd or "") or told or not (starred := _with_trait(sheet, "starred")):
        return sheet, []
    return starred, [f"{sheet.name} has starred hit dice, so a condition such as sleep waits for you."]


def with_nature(sheet: Sheet, like: Sheet | None = None) -> tuple[Sheet, list[str]]:
    """The sheet, undead or a beast if `like` or its namesake is, and a line to say so. `special:none` prevents it."""
    model = like or _namesake(sheet.name or "")
    nature = _nature(model) if model else None
    if not (model and nature) or _nature(sheet) or (nature == "beast" and sheet.klass):
        return sheet, []
    if not (marked := _with_trait(sheet, nature)):
        return sheet, []
    told = f"{sheet.name} is {'undead' if nature == 'undead' else 'a beast'}, like the {model.name}."
    return marked, [f"{told} If not, change its special."]
