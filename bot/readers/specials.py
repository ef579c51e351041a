"""A stat block's riders and special text, as traits. What cannot be applied asks the GM, or is kept as a note."""

import re
from contextlib import suppress

from bot.engine import limits
from bot.engine.core import read_special
from bot.engine.effects.hit_points import KINDS
from bot.readers.attacks import PrintedAttack, stems
from bot.readers.brackets import split
from bot.readers.notes import Notes
from bot.text import Refusal, quote

ASK = "ask"
_POISON, _DRAIN = "dies, save poison negates", "drain 1"
# How books name the classic riders, and what each does if the book says no more.
_CLASSICS = {
    r"(?:lethal |deadly )?(?:poison(?:ous)?|venom(?:ous)?)": _POISON,
    r"paraly[sz](?:is|ation|es?|ing)": "paralysed for 2d4 rounds, save paralysis negates",
    r"petrif(?:y|ies|ying|ication|action)|turns? to stone": "petrified, save petrification negates",
    r"(?:energy|level) drain|^drain$": _DRAIN,
}
_LEVELS = re.compile(r"(?:(?:energy|level) )?drains?:? \(?([1-9]) levels?\b\)?(?:(?:/| per )(?:touch|hit))?")
_FILLER = re.compile(r"\b(?:bites?|stings?|touch|claws?|attacks?|on|a|hit|each|all|save (?:vs\.? +)?or die)\b|\W")
_EXTRA = re.compile(rf"([0-9]{{1,2}}d[0-9]{{1,2}})(?: ({'|'.join(KINDS)}))?(?: damage)?")
_AT_RANGE = re.compile(r"\b(?:gaze|breath|gas|cloud|aura|air|spit|spray|sees?|immun|resist)")
_ON_HIT = re.compile(r"\bwhen (?:hit|bit|stung|both)|\bon (?:a |their first )?hit\b")
_AFFLICTION = re.compile(r"\b(?:(?<!cure )disease|drains?|constrict|swallow|rot\b)")
_EACH_ROUND = re.compile(
    r"(?<![0-9d-])([1-9][0-9]?) ?(?:hps?|hit points?|points?)? ?(?:/ ?|per |a |each )(?:round|rd)\b"
)
_CLAUSES = re.compile(
    r";|(?<!vs)(?<!ft)(?<!e\.g)\. |, (?=immun|regenerat|undead|only |hit only|half dam|poison$|paraly|energy drain)",
    re.I,
)
_HEDGED = re.compile(r"\b(?:half|except|unless|if|when|while|not|non)\b")
_NEEDS = re.compile(
    r"only (?:be )?(?:hit|harmed|hurt|damaged|struck)|(?:hit|harmed|hurt|damaged|struck) only"
    r"|weapons? (?:\w+ ){0,3}to hit|^(?:needs|requires) "
)
_MUNDANE = re.compile(r"immun\w+ to (?:normal|mundane|non-?magical) (?:weapons|damage|attacks)|mundane damage immunity")
_DAMAGE_KINDS = {kind: kind for kind in KINDS if kind != "magic"} | {"electricity": "lightning"}
_RESISTANCES = _DAMAGE_KINDS | {"edged": "edged", "sharp": "edged", "blunt": "blunt"}
_IMMUNITIES = _DAMAGE_KINDS | {
    "sleep": "asleep",
    "charm": "charmed",
    "hold": "held",
    "paralysis": "paralysed",
    "petrification": "petrified",
}
_NOTHING = ("none", "nil", "n/a", "no", "see below", "standard", "-", "")


def rider_effect(rider: str) -> str:
    """The effect of a rider that says nothing more than the effect does."""
    text = rider.lower()
    if found := _LEVELS.fullmatch(text):
        return f"drain {found[1]}"
    if found := _EXTRA.fullmatch(text):
        with suppress(Refusal):
            return read_special(f"on hit: {found[1]} {found[2] or ''}").removeprefix("on hit: ")
    for pattern, effect in _CLASSICS.items():
        rest, named = re.subn(pattern, "", text)
        if named and not _FILLER.sub("", rest):
            return effect
    return ASK


def _regeneration(text: str) -> tuple[str | None, bool]:
    if found := re.fullmatch(r"regenerat\w+:? \(?([1-9][0-9]?)(?: ?(?:hp|hit points?|points?))?\)?", text):
        return f"regenerates {found[1]}", True
    if (found := _EACH_ROUND.search(text)) and not re.search(
        r"\b(?:not|cannot|if|while|only)\b", text[: found.start()]
    ):
        return f"regenerates {found[1]}", not re.sub(r"regenerat\w+|\W", "", text.replace(found[0], ""))
    return None, False


def _listed(trait: str, text: str, known: dict[str, str]) -> tuple[str | None, bool]:
    items = [re.sub(r" (?:person|spells?|weapons|attacks)$", "", each) for each in re.split(r",? (?:and|or) |, ", text)]
    found = dict.fromkeys(known[each] for each in items if each in known)
    return f"{trait} {', '.join(found)}" if found else None, all(each in known for each in items)


def _defence(text: str) -> tuple[str | None, bool]:
    """The trait that a clause gives, and whether that is all it says."""
    if found := re.match(r"(?:(?:\w+ ){0,2}(?:is|are) )?undead(?: immunities)?(?:$|(:))", text):
        return "undead", not found[1]
    if "regenerat" in text:
        return _regeneration(text)
    if found := re.match(r"(?:takes? )?half damage from ", text):
        return _listed("resists", text[found.end() :], _RESISTANCES)
    if found := re.match(r"not (?:affected|harmed) by ", text):
        text = f"immune to {text[found.end() :]}"
    if _MUNDANE.match(text):
        return "needs silver" if "silver" in text else "needs magic", False
    if _HEDGED.search(text):
        return None, False
    if _NEEDS.search(text):
        plus = re.search(r"\+([1-9])", text)
        need = "silver" if "silver" in text else plus[0] if plus else "magic" if "magic" in text else None
        return need and f"needs {need}", not re.search("fire|cold|acid|iron|holy", text)
    if found := re.match(r"(?:immun\w+(?: to|:)|unaffected by) ", text):
        return _listed("immune", text[found.end() :], _IMMUNITIES)
    return None, False


def _on_hit(blows: list[list[str]]) -> list[str]:
    traits = []
    for effect in dict.fromkeys(effect for blow in blows for effect in blow):
        places = [place for place, blow in enumerate(blows, 1) if effect in blow]
        traits += [f"on hit: {effect}"] if len(places) == len(blows) else [f"on hit {at}: {effect}" for at in places]
    return traits


def read_traits(routine: list[PrintedAttack], notes: Notes) -> list[str]:
    """From each blow's riders and from `notes.special`. Text that is not used up goes to `notes.kept`."""
    riders = [blow.riders for blow in routine]
    blows: list[list[str]] = []
    for blow in riders or [[]]:
        # A save of the book's own replaces the usual one.
        own_save = any("save" in rider.lower() and rider_effect(rider) == ASK for rider in blow)
        blows.append([ASK if own_save else rider_effect(rider) for rider in blow])
        notes.kept += [rider for rider, effect in zip(blow, blows[-1], strict=True) if effect == ASK]
    printed = " ".join(rider for blow in riders for rider in blow).lower()
    traits, regeneration = [], []
    for clause in (each.strip(" .") for text in notes.special for each in split(text, _CLAUSES)):
        text = clause.lower()
        trait, whole = _defence(text)
        if trait:
            traits.append(trait)
        elif (effect := rider_effect(text)) != ASK and not text[0].isdigit():
            whole = True
            told = any(re.search(pattern, printed) for pattern, each in _CLASSICS.items() if each == effect)
            if not told and not any(effect in blow for blow in blows):
                # A "poison sting" is the sting's alone.
                own = [at for at, blow in enumerate(routine) if stems(blow.name) & stems(text)]
                if blows[1:] and not own:
                    notes.assumed.append(f"{quote(clause)} comes with every blow")
                blows = [blow if own and at not in own else [*blow, effect] for at, blow in enumerate(blows)]
        elif not _AT_RANGE.search(text):
            named = [effect for pattern, effect in _CLASSICS.items() if re.search(pattern, text)]
            if any(effect in blow for effect in named for blow in blows):
                # The book has its own version, such as a poison that only weakens.
                if not text.endswith("poison or die"):
                    blows = [[ASK if effect in named else effect for effect in blow] for blow in blows]
            elif not any(blows) and (named or _ON_HIT.search(text) or _AFFLICTION.search(text)):
                blows = [[ASK] for _ in blows]
        regeneration += [clause] if text.startswith("regenerat") else []
        if not whole and text not in _NOTHING:
            notes.kept.append(clause)
    if regeneration and not any(trait.startswith("regenerates") for trait in traits):
        notes.cannot_read("regeneration", regeneration[0], "it needs HP a round, as in regenerates 3")
    if any(effect in _CLASSICS.values() for blow in blows for effect in blow):
        notes.assumed.append("the usual figures for what its hits bring")
    return list(dict.fromkeys([*_on_hit(blows), *traits]))


def as_special(traits: list[str], notes: Notes) -> str:
    """As many traits as a figure can have, and one note with the rest of the text."""
    kept: list[str] = []
    for trait in traits:
        if len(kept) < limits.TRAITS - 1 and len("; ".join([*kept, trait])) < limits.SPECIAL - limits.NOTE - 10:
            kept.append(trait)
        else:
            notes.cannot_read("trait", trait, "there are too many")
    note = ", ".join(dict.fromkeys(notes.kept)).replace(";", ",")
    if len(note) > limits.NOTE:
        notes.ignored.append(f"the notes from {quote(note[limits.NOTE :])} on")
    return read_special("; ".join([*kept, f"note: {note[: limits.NOTE]}"] if note else kept))
