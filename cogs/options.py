"""Options that several commands share: their descriptions, their autocomplete, and their way into a sheet."""

import inspect
import logging
from collections.abc import Callable
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.rules.sheet import Sheet
from bot.service import suggestions
from cogs.responder import Answering, caller_of

log = logging.getLogger(__name__)

F = TypeVar("F", bound=Callable[..., Any])

DESCRIPTIONS = {
    "who": "A figure, a group, or several with commas",
    "side": "Default: party for players, foes for the GM",
    "count": "How many",
    "dex": "Dexterity score (default 10)",
    "strength": "Strength score",
    "level": "Level (default 1)",
    "hd": "Hit dice: 3, 1+1, 1-1, 1/2",
    "hp": "Hit points",
    "max_hp": "Hit points when unhurt",
    "ac": "Armour class: 5, 14 or 5 [14]",
    "to_hit": "Attack bonus",
    "thac0": "THAC0, in place of to_hit",
    "armor": "Armour worn",
    "shield": "Carries a shield",
    "weapon": "The weapon in hand",
    "weapons": "Other weapons, with commas: dagger 1d4+1, sling",
    "damage": "Its own damage: 1d8+1, 2-7, 1d3/1d3/1d6",
    "init_bonus": "Any other initiative bonus. Positive is faster",
    "encumbered": "Is encumbered",
    "morale": "Morale score, 2 to 12",
    "hidden": "Keep it from the players until you reveal it",
    "action": "What to do",
    "target": "A figure, group or side",
    "spell": "The spell to cast",
    "casting_time": "Segments, for a spell that is not in the list",
    "note": "Words that everyone will see when it is done",
    "modifier": "Added to the roll",
    "rules": "Weirth d10 segments, or d12 sides with weapon speed",
    "auto_roll": "Roll the round as soon as all orders are in",
    "attacks": "Who rolls the attacks",
    "deadline": "Time for each round's orders: 24h, 1d 12h, none",
    "surprise_on": "A side is surprised on this or less, 0 to 6",
    "fend_timing": "Weirth: on the fender's segment, or as a foe comes",
    "shield_stacks": "Weirth: light armour and a shield are +2",
    "spell_dc_step": "Weirth: DC added for each disturbance; 0 unsets",
    "draw_penalty": "Speed: of −4 and −speed, the worse or milder; or a flat −4",
    "naturals": "20 always hits, and 1 always misses",
    "ac_base": "19, or 20 for first-edition AC and THAC0",
}
_SUGGESTED: dict[str, suggestions.Kind] = {
    "who": "who",
    "target": "target",
    "targets": "target",
    "side": "side",
    "weapon": "weapon",
    "weapons": "weapons",
    "spell": "spell",
}


def _suggester(kind: suggestions.Kind) -> Any:
    async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        cog = getattr(interaction.command, "binding", None)
        caller = caller_of(interaction)
        if not isinstance(cog, Answering) or not cog.answer.flood.admits(caller.user, caller.now, typing=True):
            return []
        try:
            found = await suggestions.suggest(cog.answer.context, caller, kind, typed[:200])
        except Exception:
            log.exception("Autocomplete of %s failed", kind)
            return []
        return [app_commands.Choice(name=name, value=name) for name in found]

    return suggest


def options(suggest: dict[str, suggestions.Kind] | None = None, **descriptions: str) -> Callable[[F], F]:
    """Describe a command's options and give them autocomplete, by their names unless told otherwise."""

    def decorate(function: F) -> F:
        names = list(inspect.signature(function).parameters)[2:]
        kinds = {name: kind for name, kind in (_SUGGESTED | (suggest or {})).items() if name in names}
        app_commands.describe(**{name: (DESCRIPTIONS | descriptions)[name] for name in names})(function)
        app_commands.autocomplete(**{name: _suggester(kind) for name, kind in kinds.items()})(function)
        if "strength" in names:
            app_commands.rename(strength="str")(function)
        return function

    return decorate


def given(arguments: dict[str, Any], names: Any) -> dict[str, Any]:
    """Those of a command's `locals()` that are among `names` and were filled in."""
    return {name: value for name, value in arguments.items() if name in names and value is not None}


def sheet_of(arguments: dict[str, Any]) -> Sheet:
    return Sheet(**given(arguments, Sheet.model_fields))
