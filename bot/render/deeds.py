"""What figures did, with the arithmetic."""

from collections.abc import Iterator
from itertools import groupby

from bot.render import words
from bot.render.ink import escape
from bot.render.pages import GAP
from bot.render.words import GLUE
from bot.rules.declare import phrase
from bot.rules.events import Attack, Blow, Deed, Down, Fend, FendReport, Lapse, Manoeuvre, SpellCast, Turn, total_of
from bot.text import signed, times
from bot.views.events import UNSEEN

HORDE = 4  # From this many, a group's like deeds in one moment share a line.


def _name(deed: Deed) -> str:
    return escape(deed.name.capitalize() if deed.name == UNSEEN else deed.name)


def _how_it_came(deed: Blow | Turn) -> str:
    asides = [
        f"{deed.turned_from} {deed.turned_why or 'is down'}" if deed.turned_from else "",
        f"at random of {deed.arc}" if deed.arc and deed.arc > 1 else "",
        f"covering {deed.covering}" if deed.covering else "",
    ]
    return escape(f" ({', '.join(filter(None, asides))})") if any(asides) else ""


def _check(fend: Fend | FendReport) -> str:
    if fend.no_check:
        return f"{words.UNDER}no DEX check: {escape(fend.no_check)}"
    if fend.check_die is None:
        return ", and it **cannot close**" if fend.blocked else ""
    against = f" vs{GLUE}{fend.check_against}" if fend.check_against else ""
    outcome = "fails: **held at bay**" if fend.blocked else "passes"
    return f"{words.UNDER}DEX check{GLUE}`{fend.check_die}`{against} {outcome}"


def _blow(blow: Blow) -> str:
    roll = words.summed(f"`{blow.die}`", blow.terms, blow.total)
    roll += "" if blow.against is None else f" vs{GLUE}AC{GLUE}{blow.against}"
    natural = f" (natural{GLUE}{blow.die})" * blow.natural
    outcome = f"**hit**{natural}" if blow.hit else f"miss{natural}"
    if blow.damage:
        dice = f" ({blow.damage_dice}{words.GLUE}{words.faces(blow.faces)})" if blow.faces else ""
        outcome += f",{GLUE}**{blow.damage}{GLUE}HP**{dice}"
    check = _check(blow) if isinstance(blow, Fend) else ""
    doing = escape(phrase(blow.action, [blow.target])) + _how_it_came(blow) + words.note(blow.note)
    return f"{words.ICONS[blow.action]} {_name(blow)} {doing}{words.UNDER}{roll}, {outcome}{check}"


def _turn(turn: Turn) -> str:
    why = ", ".join(escape(term.label) for term in turn.terms)
    cost = f"**{signed(total_of(turn.terms))} to hit** ({why})" if turn.terms else "no penalty"
    weapon = f" with {escape(turn.weapon)}" if turn.weapon and turn.weapon != "natural" else ""
    doing = escape(phrase(turn.action, turn.targets))
    doing += _how_it_came(turn) + weapon + words.note(turn.note)
    return f"{words.ICONS[turn.action]} {_name(turn)} {doing}{words.UNDER}{cost}"


def _spell(spell: SpellCast) -> str:
    text = f"✨ {_name(spell)} {escape(phrase('cast', spell.targets, spell.spell))}"
    if spell.disturbed:
        dc = f"DC +{spell.dc}" if spell.dc else "so the DC rises"
        text += f"{words.UNDER}**disturbed {times(spell.disturbed)}**, {dc}"
    elif spell.disturbed == 0:
        text += ", undisturbed"
    return text + words.note(spell.note)


def deed_line(deed: Deed) -> str:
    match deed:
        case Blow():
            return _blow(deed)
        case Turn():
            return _turn(deed)
        case FendReport():
            damage = f", **{deed.damage} HP**" if deed.damage else ""
            return f"🛡️ {_name(deed)}'s fend **hits** {escape(deed.target)}{damage}{_check(deed)}"
        case SpellCast():
            return _spell(deed)
        case Manoeuvre():
            doing = escape(phrase(deed.action, deed.targets))
            return f"{words.ICONS[deed.action]} {_name(deed)} {doing}{words.note(deed.note)}"
        case Lapse():
            return f"✋ {_name(deed)} {escape(deed.reason)}"
    return f"💀 **{_name(deed)} is down**"


def _horde_key(deed: Deed) -> tuple[str, ...] | None:
    if isinstance(deed, Attack) and not deed.hit and not deed.note:
        return ("miss", deed.group, deed.action)
    if isinstance(deed, Lapse):
        return ("lapse", deed.group, deed.reason)
    if isinstance(deed, Manoeuvre):
        return (deed.action, deed.group, deed.note or "", *deed.targets)
    return ("down", deed.group) if isinstance(deed, Down) else None


def _horde_line(deeds: list[Deed]) -> str:
    first = deeds[0]
    who = words.members(first.group, list(dict.fromkeys(deed.name for deed in deeds)))
    if isinstance(first, Attack):
        misses = sorted((each for each in deeds if isinstance(each, Attack)), key=lambda it: (len(it.name), it.name))
        # Several targets would read as pairs, which they may not be.
        one_target = len({miss.target for miss in misses}) == 1
        against = "" if first.against is None or not one_target else f" (AC{GLUE}{first.against})"
        targets = f" {escape(first.target)}{against}" if one_target else ""
        dice = words.faces([miss.die for miss in misses])
        return f"{words.ICONS[first.action]} {who} miss{targets}{words.UNDER}d20{GLUE}{dice}"
    if isinstance(first, Down):
        return f"💀 **{who} are down**"
    return deed_line(first).replace(f" {_name(first)} ", f" {who}: each ", 1)


def _noted_once(deeds: list[Deed]) -> Iterator[Deed]:
    """A group that was given one order has one note."""
    told = set()
    for deed in deeds:
        if isinstance(deed, Blow | Turn) and deed.note:
            key = (deed.group, deed.note)
            deed = deed.model_copy(update={"note": None}) if key in told else deed
            told.add(key)
        yield deed


def deed_lines(deeds: list[Deed], *, summarise: bool = True) -> list[str]:
    """Under a heading for each moment. A heading is part of its first line, so that no split parts them."""
    lines: list[str] = []
    for moment, run in groupby(_noted_once(deeds), key=lambda deed: deed.moment):
        keyed = [(deed, _horde_key(deed) if summarise else None) for deed in run]
        hordes: dict[tuple[str, ...] | None, list[Deed]] = {}
        for deed, key in keyed:
            hordes.setdefault(key, []).append(deed)
        texts = []
        for deed, key in keyed:
            if key is None or len({each.name for each in hordes[key][: HORDE * 12]}) < HORDE:
                texts.append(deed_line(deed))
            elif deed is hordes[key][0]:
                texts.append(_horde_line(hordes[key]))
        lines += [f"{GAP}**{escape(moment)}**\n{texts[0]}", *texts[1:]]
    return lines
