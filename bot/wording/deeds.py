"""What figures did, with the arithmetic."""

from collections.abc import Iterator
from functools import singledispatch
from itertools import groupby

from msgspec.structs import replace

from bot.engine.events import Aimed, Blow, Deed, Down, Lapse, Manoeuvre, Ruling, SpellCast, Turn, total_of
from bot.engine.names import group_call
from bot.engine.ruleset import RuleSet
from bot.grouping import grouped
from bot.text import signed
from bot.wording.pieces import GAP, GLUE, UNDER, bold, capital, faces, note, phrase, sentence, summed

HORDE = 4  # From this many, a group's like deeds in one moment share a line.


def actor(deed: Deed) -> str:
    return deed.figure.name if deed.figure.id else capital(deed.figure.name)


@singledispatch
def asides(deed: Aimed) -> list[str]:
    """How a blow came to its target."""
    return [f"{deed.turned_from.name} {deed.turned_why}"] if deed.turned_from else []


def _doing(deed: Aimed, rules: RuleSet) -> str:
    how = ", ".join(asides(deed))
    doing = phrase(rules, deed.action, deed.targets if isinstance(deed, Turn) else [deed.target])
    return f"{rules.actions[deed.action].icon} {actor(deed)} {doing}{f' ({how})' if how else ''}"


@sentence.register
def blow_line(blow: Blow, rules: RuleSet) -> str:
    roll = summed(blow.die, blow.terms, blow.total) + ("" if blow.ac is None else f" vs{GLUE}AC{GLUE}{blow.ac}")
    outcome = (bold("hit") if blow.hit else "miss") + (f" (natural{GLUE}{blow.die})" if blow.natural else "")
    if blow.damage:
        dice = f" ({blow.damage_dice}{GLUE}{faces(blow.faces)})" if blow.faces else ""
        outcome += f",{GLUE}{bold(f'{blow.damage}{GLUE}HP')}{dice}"
    return f"{_doing(blow, rules)}{note(blow.note)}{UNDER}{roll}, {outcome}"


@sentence.register
def _(turn: Turn, rules: RuleSet) -> str:
    why = ", ".join(term.label for term in turn.terms)
    cost = f"{bold(f'{signed(total_of(turn.terms))} to hit')} ({why})" if turn.terms else "no penalty"
    weapon = f" with {turn.weapon}" if turn.weapon and turn.weapon != "natural" else ""
    return f"{_doing(turn, rules)}{weapon}{note(turn.note)}{UNDER}{cost}"


@sentence.register
def spell_line(spell: SpellCast, rules: RuleSet) -> str:
    return f"✨ {actor(spell)} {phrase(rules, 'cast', spell.targets, spell.spell)}{note(spell.note)}"


@sentence.register
def _(deed: Manoeuvre, rules: RuleSet) -> str:
    return (
        f"{rules.actions[deed.action].icon} {actor(deed)} {phrase(rules, deed.action, deed.targets)}{note(deed.note)}"
    )


def lapse_reason(lapse: Lapse) -> str:
    if lapse.loses_spell:
        return f"{lapse.reason}, and loses {lapse.spell or 'its spell'}"
    return f"{lapse.reason}: {lapse.fallen.name} {lapse.fallen_why}" if lapse.fallen else lapse.reason


@sentence.register
def _(lapse: Lapse, rules: RuleSet) -> str:
    return f"✋ {actor(lapse)} {lapse_reason(lapse)}"


@sentence.register
def _(down: Down, rules: RuleSet) -> str:
    return f"💀 {bold(f'{actor(down)} is down')}"


@sentence.register
def _(ruling: Ruling, rules: RuleSet) -> str:
    doing = ", ".join(filter(None, (phrase(rules, ruling.action, ruling.targets, ruling.spell), ruling.aside)))
    return f"{ruling.figure.name} {doing}" + (f": “{ruling.note}”" if ruling.note else "")


def _horde_key(deed: Deed) -> object:
    """Deeds that share this can share a line."""
    group = deed.figure.group
    if isinstance(deed, Blow) and deed.kind == "attack" and not deed.hit and not deed.note:
        return ("miss", group, deed.action)
    if isinstance(deed, Lapse):
        return ("lapse", group, lapse_reason(deed))
    if isinstance(deed, Manoeuvre):
        return (deed.action, group, deed.note, *deed.targets)
    return ("down", group) if isinstance(deed, Down) else None


def _horde_line(deeds: list[Deed], rules: RuleSet) -> str:
    first = deeds[0]
    who = group_call(first.figure.group, list(dict.fromkeys(deed.figure.name for deed in deeds)))
    if isinstance(first, Blow):
        misses = [deed for deed in deeds if isinstance(deed, Blow)]
        misses.sort(key=lambda miss: (len(miss.figure.name), miss.figure.name))
        target = f" {first.target.name}" + ("" if first.ac is None else f" (AC{GLUE}{first.ac})")
        # Several targets would read as pairs, which they may not be.
        target = target if all(miss.target == first.target for miss in misses) else ""
        return f"{rules.actions[first.action].icon} {who} miss{target}{UNDER}d20{GLUE}{faces([m.die for m in misses])}"
    if isinstance(first, Down):
        return f"💀 {bold(f'{who} are down')}"
    return sentence(first, rules).replace(f" {actor(first)} ", f" {who}: each ", 1)


def _noted_once(deeds: list[Deed]) -> Iterator[Deed]:
    """A group that was given one order has one note."""
    told = set()
    for deed in deeds:
        if isinstance(deed, Aimed) and deed.note:
            key = (deed.figure.group, deed.note)
            deed = replace(deed, note=None) if key in told else deed
            told.add(key)
        yield deed


def deed_lines(deeds: list[Deed], rules: RuleSet, *, summarise: bool = True) -> list[str]:
    """Under a heading for each moment. A heading is part of its first line, so that no split parts them."""
    lines: list[str] = []
    for moment, run in groupby(_noted_once(deeds), key=lambda deed: deed.moment):
        own, texts = list(run), []
        alike = grouped(own, _horde_key) if summarise else {}
        hordes = {key: each for key, each in alike.items() if key and len({it.figure for it in each}) >= HORDE}
        for deed in own:
            horde = hordes.get(_horde_key(deed))
            if horde is None:
                texts.append(sentence(deed, rules))
            elif deed is horde[0]:
                texts.append(_horde_line(horde, rules))
        lines += [f"{GAP}{bold(moment)}\n{texts[0]}", *texts[1:]]
    return lines
