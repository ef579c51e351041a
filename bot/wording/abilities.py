"""A monster's abilities are put in words here, each with how the bot handles it."""

from bot.engine.core import Trait, parse_traits
from bot.engine.core.trait import Handling
from bot.engine.traits.switches import Offered
from bot.grouping import grouped
from bot.text import listed
from bot.wording.pieces import bold

HANDLINGS: dict[Handling, str] = {"played": "Played", "asked": "Asked", "offered": "Offered", "colour": "Colour"}


def offer_words(offer: Offered) -> str:
    if offer.monster:
        return f"adds {offer.monster}"
    if offer.applies:
        return offer.applies.in_words(1)
    counts = (f"{count} of level {level}" for level, count in enumerate(offer.spells, 1))
    return f"spells at random, {listed(counts)}"


def abilities(special: str) -> dict[Handling, list[Trait]]:
    found = grouped((each for each in parse_traits(special).own if each.is_ability), lambda each: each.handling)
    return {handling: found[handling] for handling in HANDLINGS if handling in found}


def ability_lines(special: str) -> list[str]:
    return [f"{bold(HANDLINGS[kind])}: {each.text}" for kind, own in abilities(special).items() for each in own]


def without_abilities(special: str) -> str:
    return "; ".join(each.text for each in parse_traits(special).own if not each.is_ability)
