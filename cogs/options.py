"""Several commands share these options, with their types, descriptions, choices and autocomplete."""

import inspect
import logging
from collections.abc import Callable, Iterable
from typing import Any, Literal, get_args, get_origin

import discord
from discord import app_commands

from bot.engine.commands.sheet import Sheet, option_name
from bot.rulesets.registry import ACTIONS, RULE_SETS, SETTINGS
from bot.service.lookup import suggestions
from bot.text import listed
from cogs.responder import Answering, caller_of

log = logging.getLogger(__name__)

Callback = Callable[..., Any]
More = dict[str, tuple[Any, str]]  # Optional options, each with its type and description.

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
    "klass": "Gives saves and to hit: fighter, cleric, magic-user, thief, dwarf, elf…",
    "saves": "Five numbers, one for all, or as a class: F2",
    "attacks": "Melee attacks a round: 2, 3/2",
    "special": "Traits: undead; on hit: paralysed, save paralysis negates",
    "spells": "Prepared spells: Sleep x2, Web",
    "rank": "On a field: in the front line, at the rear, or loose (a flier, a flanker)",
    "effect": "Such as: 3d6 fire, save breath half",
    "action": "What to do",
    "target": "A figure, group or side",
    "rounds": "Keep going for up to 5 rounds, unless something happens",
    "modifier": "Added to the roll",
    "rules": listed((rules.summary for rules in RULE_SETS.values()), last="or"),
    "deadline": "Time for each round's orders: 24h, 1d 12h, none",
}
_BOTH = (
    "hp",
    "ac",
    "weapon",
    "damage",
    "to_hit",
    "thac0",
    "dex",
    "strength",
    "armor",
    "shield",
    "init_bonus",
    "encumbered",
    "attacks",
    "saves",
    "rank",
)
CHARACTER_STATS = (*_BOTH[:4], "level", "klass", "spells", *_BOTH[4:], "special")
MONSTER_STATS = ("count", "hd", *_BOTH[:6], "morale", "special", "hidden", "side", *_BOTH[6:], "klass")
WEAPON_NUMBERS: More = {
    "damage": (str, "Such as 1d8 or 2-7"),
    "speed": (int, "Speed factor, 1 to 20"),
    "length": (float, "In feet. Over 5 can fend. None: it cannot strike in melee"),
    "rate_of_fire": (int, "Shots a round, 1 to 3, or 0"),
    "small": (bool, "Weirth: −1 to initiative"),
    "long": (bool, "Weirth: a long thrusting weapon, −1"),
    "two_handed": (bool, "Weirth: +1 to initiative"),
    "heavy": (bool, "Weirth: every other round without STR 15"),
}
_CHOICES = {"action": list(ACTIONS), "rules": list(RULE_SETS)}
_SUGGESTED: dict[str, suggestions.Kind] = {
    "who": "who",
    "target": "target",
    "targets": "target",
    "otherwise": "target",
    "when": "when",
    "side": "side",
    "weapon": "weapon",
    "weapons": "weapons",
    "spell": "spell",
    "spells": "spells",
    "item": "item",
    "klass": "class",
    "special": "special",
}


def _order_so_far(interaction: discord.Interaction) -> tuple[str, str | None, str | None] | None:
    """Give the action, figures and weapon of an order for this round that is being typed."""
    command, filled = getattr(interaction.command, "name", ""), interaction.namespace
    action = filled.action if command == "declare" else command  # A rule set may give an action its own command.
    return (action, filled.who or None, filled.weapon or None) if action in ACTIONS else None


def _suggester(kind: suggestions.Kind) -> Any:
    async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        cog = getattr(interaction.command, "binding", None)
        caller = caller_of(interaction)
        if not isinstance(cog, Answering) or not cog.answer.flood.admits(caller.user, caller.now, typing=True):
            return []
        try:
            if kind == "target" and (order := _order_so_far(interaction)):
                found = await suggestions.suggest_targets(cog.answer.context, caller, typed[:200], *order)
            else:
                named = str(interaction.namespace.name or "")[:200]
                found = await suggestions.suggest(cog.answer.context, caller, kind, typed[:200], named)
        except Exception:
            log.exception("Autocomplete of %s failed", kind)
            return []
        return [app_commands.Choice(name=name, value=name) for name in found]

    return suggest


def _with_options(function: Callback, more: dict[str, Any]) -> Callback:
    """Declare optional options that arrive in a command's `**` parameter. discord.py reads the signature."""
    *own, _ = inspect.signature(function).parameters.values()
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, kind in more.items()
    ]
    required, last = ([each for each in own if (each.kind is each.KEYWORD_ONLY) == late] for late in (False, True))
    function.__signature__ = inspect.Signature([*required, *added, *last])  # type: ignore[attr-defined]
    return function


def _setting_type(kind: Any) -> Any:
    """A number out of range gets our refusal, which says what is allowed."""
    return int if get_origin(kind) is Literal and isinstance(get_args(kind)[0], int) else kind


def options(
    suggest: dict[str, suggestions.Kind | None] | None = None,
    stats: Iterable[str] = (),
    settings: Iterable[str] = (),
    choices: dict[str, list[str]] | None = None,
    others: More | None = None,
    **descriptions: str,
) -> Callable[[Callback], Callback]:
    """Describe a command's options and give them autocomplete, by their names unless told otherwise."""
    more = {name: Sheet.model_fields[name].annotation for name in stats}
    more |= {name: _setting_type(SETTINGS[name][0]) | None for name in settings}
    more |= {name: kind | None for name, (kind, _) in (others or {}).items()}
    about = DESCRIPTIONS | {name: SETTINGS[name][1].about for name in settings} | descriptions
    about |= {name: text for name, (_, text) in (others or {}).items()}

    def decorate(function: Callback) -> Callback:
        names = list(inspect.signature(_with_options(function, more) if more else function).parameters)[2:]
        kinds = {name: kind for name, kind in (_SUGGESTED | (suggest or {})).items() if kind and name in names}
        app_commands.describe(**{name: about[name] for name in names})(function)
        app_commands.autocomplete(**{name: _suggester(kind) for name, kind in kinds.items()})(function)
        for name, values in (_CHOICES if choices is None else choices).items():
            if name in names:
                app_commands.choices(**{name: [app_commands.Choice(name=each, value=each) for each in values]})(
                    function
                )
        app_commands.rename(**{name: option_name(name) for name in names if option_name(name) != name})(function)
        return function

    return decorate


def given(**values: Any) -> dict[str, Any]:
    """Give the options that were filled in."""
    return {name: value for name, value in values.items() if value is not None}
