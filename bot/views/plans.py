"""A plan's `when` is read and completed from what the viewer can see, and some lines come ready-made."""

import re
from contextlib import suppress

from msgspec import structs

from bot.engine import limits, names
from bot.engine.combat import harm
from bot.engine.commands.plans import checked_line
from bot.engine.core import Fight, known_conditions, parse_effect
from bot.engine.core.condition import CONDITIONS
from bot.engine.state import Armoury, Figure, Order
from bot.engine.state.conditions import standard
from bot.engine.state.plans import Line, When
from bot.text import Refusal, quote
from bot.views.lookup import Lookup

FORMS = (
    "Say who: I, a friend, an enemy, or a name. Then say how: hurt, badly hurt, down, engaged, a condition such as "
    "asleep, or under 5 hp."
)
_STATES = ("badly hurt", "hurt", "down", "engaged")
_WHO = {"i": "self", "me": "self", "friend": "friend", "ally": "friend", "enemy": "enemy", "foe": "enemy"}
_UNDER = re.compile(r"(?:under|below) ([0-9]{1,6})(?: ?hp)?")
_SUBJECT = re.compile(r"(?i)(?:(?:when|if) )?(.+?)(?: is| am| are|['’]m)?")
_LONGEST_HOW = 5  # Words.


def _conditions_seen(lookup: Lookup) -> list[str]:
    return [standard(each.name) for figure in lookup.seen if not figure.down for each in figure.conditions]


def _how(lookup: Lookup, text: str) -> tuple[str, int] | None:
    if under := _UNDER.fullmatch(text.lower()):
        return "under", int(under[1])
    name = standard(text)
    return (name, 0) if name in _STATES or name in CONDITIONS or name in _conditions_seen(lookup) else None


def read_when(lookup: Lookup, text: str) -> When:
    words, unread = text.strip(" .,:").split(), Refusal(f"I cannot read {quote(text)}. {FORMS}")
    splits = range(max(1, len(words) - _LONGEST_HOW), len(words)) if len(text) <= limits.TITLE else ()
    found = next(((at, how) for at in splits if (how := _how(lookup, " ".join(words[at:])))), None)
    if not (found and (subject := _SUBJECT.fullmatch(" ".join(words[: found[0]])))):
        raise unread
    who = _WHO.get(re.sub("^(?:an?|any) ", "", subject[1].lower()))
    if who and not names.exactly(subject[1], lookup.entries):
        return When(who, *found[1])  # type: ignore[arg-type]
    try:
        (ref,) = lookup.refs(subject[1])
    except (Refusal, ValueError):
        raise unread from None
    return When(ref, *found[1])


def whens_to_offer(lookup: Lookup, typed: str) -> list[str]:
    """Offer the commonest first, and then every pairing with what has been typed so far."""
    subjects = ["I am", "a friend is", "an enemy is"]
    number = re.search(r"(?i)under ([0-9]{1,6})", typed)
    under = f"under {number[1] if number else 5} hp"
    usual = [f"{who} {how}" for who in subjects for how in _STATES] + [f"{who} {under}" for who in subjects[:2]]
    subjects += [f"{name} is" for name in names.suggest(typed.partition(" is")[0], lookup.offered())[:5]]
    hows = dict.fromkeys([*_STATES, *_conditions_seen(lookup), *known_conditions()])
    return list(dict.fromkeys([*usual, *(f"{who} {how}" for who in subjects for how in hows)]))


def _candidates(fight: Fight, figure: Figure, armoury: Armoury) -> dict[str, Line]:
    in_danger, fallen = When("self", "badly hurt"), When("friend", "down")
    lines = {"drink a potion": Line(in_danger, Order("use", item="healing potion"))}
    spells = fight.rules.actions["cast"].things(fight, figure, armoury) if figure.spells else []
    for cure in [each.name for each in spells if each.effect and parse_effect(each.effect).heals][:1]:
        if not harm.kills(fight, structs.replace(figure, hp=0)):
            lines["cure the fallen"] = Line(fallen, Order("cast", spell=cure))
        lines["cure a friend"] = Line(When("friend", "badly hurt"), Order("cast", spell=cure))
        lines["cure myself"] = Line(in_danger, Order("cast", spell=cure))
    if fight.settings.bleeding:
        lines["tend the fallen"] = Line(fallen, Order("bind"))
    blades = [name for name in figure.kit if fight.weapons[name].length is not None]
    if blades and fight.weapons[figure.weapon].length is None:
        lines["draw a weapon"] = Line(When("self", "engaged"), Order("attack", weapon=blades[0]))
    lines["strike sleepers"] = Line(When("enemy", "asleep"), Order("attack"))
    lines["withdraw"] = Line(in_danger, Order("withdraw"))
    return lines


def ready_lines(fight: Fight, figure: Figure, armoury: Armoury) -> dict[str, Line]:
    """Give those that fit the figure and that it lacks, each by a short name."""
    copy, found = structs.replace(fight, weapons=dict(fight.weapons), spells=dict(fight.spells)), {}
    for name, line in _candidates(copy, figure, armoury).items():
        with suppress(Refusal):
            if (checked := checked_line(copy, figure, line, armoury)) not in figure.plan:
                found[name] = checked
    return found
