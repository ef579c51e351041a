"""The standard monsters, and what a name says about any other."""

from typing import Any

from bot.content import read_toml
from bot.dice.notation import MAX_ATTACKS, attacks_in
from bot.engine import limits
from bot.engine.commands.sheet import Sheet, checked
from bot.engine.core import parse_traits
from bot.engine.names import loosely, stems
from bot.engine.state.book_numbers import book_saves, book_to_hit, parse_hit_dice
from bot.engine.traits.bodies import Heads
from bot.engine.traits.facts import Experience, Stars
from bot.engine.traits.natures import Undead


def _with_hit_dice(model: Sheet, hd: str) -> Sheet:
    """Give the monster at another size. All that comes from hit dice follows them."""
    hit_dice, traits = parse_hit_dice(hd), parse_traits(model.special or "")
    kept = ["undead" if isinstance(it, Undead) else it.text for it in traits.own if not isinstance(it, Experience)]
    saves = book_saves(hit_dice.rank)
    changes: dict[str, Any] = {"hd": hd, "hp": None, "hp_each": None, "saves": saves and " ".join(map(str, saves))}
    changes |= {"to_hit": None if model.klass else book_to_hit(hit_dice.rank), "thac0": None}
    if heads := traits.first(Heads):
        count = max(1, min(MAX_ATTACKS, hit_dice.whole))
        changes |= {"damage": "/".join(attacks_in(model.damage or "1d6")[:1] * count), "hp": heads.hp * count}
    return model.but(special="; ".join(kept) or model.special, **changes)


def _read() -> tuple[dict[str, Sheet], dict[str, str]]:
    """Give the monsters, and the name of each by its other names."""
    monsters = {}
    others: dict[str, str] = {}
    for name, row in read_toml("bot.content", "monsters").items():
        sizes, also = row.pop("sizes", {}), row.pop("also", [])
        model = monsters[name] = Sheet(name=name, **row).checked()
        others |= dict.fromkeys([*also, f"{name} ({model.hd})"] if sizes else also, name)
        for hd, own in sizes.items():
            others |= dict.fromkeys(own.pop("also", []), f"{name} ({hd})")
            monsters[f"{name} ({hd})"] = _with_hit_dice(model, hd).but(name=f"{name} ({hd})", **own)
    return monsters, others


MONSTERS, _OTHER_NAMES = _read()
_BY_KEY = {loosely(name): MONSTERS[_OTHER_NAMES.get(name, name)] for name in (*_OTHER_NAMES, *MONSTERS)}
# A longer name takes its nature from a kind of monster, and never from a leader or a size.
_KINDS = {key: it for key, it in _BY_KEY.items() if "leader" not in (it.special or "").partition(";")[0]}
_BY_LAST_WORD = {stems(it.name or "")[-1]: it for it in reversed(_KINDS.values()) if "(" not in (it.name or "")}


def standard_monster(name: str) -> Sheet | None:
    """Give the sheet of that name, in any usual spelling: `owlbear`, `Wolves`, `Rat, Giant`."""
    found = _BY_KEY.get(loosely(name))
    return found.but() if found else None


def _nature(sheet: Sheet) -> str | None:
    natures = parse_traits(sheet.special or "").natures
    return next((nature for nature in ("undead", "beast") if nature in natures), None)


def _namesake(name: str) -> Sheet | None:
    """The standard monster that a longer name holds. A Zombie Wolf is undead, and an Orc Wolf Rider is a person."""
    words = stems(name)
    runs = ("".join(words[start : start + size]) for size in (3, 2, 1) for start in range(len(words)))
    found = [_KINDS[run] for run in runs if run in _KINDS]
    if words and not found:
        return _BY_LAST_WORD.get(words[-1])
    return min(found, key=lambda each: ("undead", None, "beast").index(_nature(each)), default=None)


def changed(model: Sheet, given: Sheet) -> tuple[Sheet, list[str]]:
    """A monster with the stats that are given in place of its own, and any line to say what follows from them."""
    if given.hd and checked("hd", given.hd) != model.hd:
        model = _with_hit_dice(model, checked("hd", given.hd))
    if given.armor:
        model = model.but(ac=None)
    return with_nature(model.under(given), model)


def _with_trait(sheet: Sheet, trait: str) -> Sheet | None:
    """None if there is no room for it, or the sheet has `special:none`."""
    special = f"{trait}; {sheet.special}" if sheet.special else trait
    fits = special.count(";") < limits.TRAITS and len(special) <= limits.SPECIAL
    return sheet.but(special=special) if fits and sheet.special != "" else None


def with_stars(sheet: Sheet, hd: str | None) -> tuple[Sheet, list[str]]:
    """Count the stars on `hd` as typed. If no trait says what they stand for, mark it `starred`, and say so."""
    if not (stars := min(9, (hd or "").count("*"))) or sheet.special == "":
        return sheet, []
    own = [each for each in parse_traits(sheet.special or "").own if not isinstance(each, Stars)]
    sheet = sheet.but(special="; ".join(each.text for each in own) or None)
    sheet = _with_trait(sheet, f"stars {stars}") or sheet
    if any(trait.moments or trait.effect for trait in own) or not (starred := _with_trait(sheet, "starred")):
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
