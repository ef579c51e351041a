"""These use cases keep a server's defaults, weapons, spells and items."""

import json
from collections.abc import Mapping
from typing import Any

from msgspec import structs

from bot.content import STANDARD, WEAPONS
from bot.dice.notation import parse_damage
from bot.engine import limits, names
from bot.engine.actions.with_effect import PASSES
from bot.engine.core import parse_effect
from bot.engine.state import Armoury, Weapon
from bot.engine.state.armoury import Item, Spell
from bot.engine.state.stats import within
from bot.service.core import armouries, defaults
from bot.service.core.context import Caller, Context
from bot.storage.codec import dump
from bot.storage.database import Connection
from bot.storage.records import Shelf
from bot.text import Refusal, counted, listed, quote
from bot.views.replies import Receipt

MOST_ENTRIES = 500

_RUNNING = "A fight under way keeps the numbers that it has already used."


def _require_manager(caller: Caller) -> None:
    if not caller.manager:
        raise Refusal("That needs the Manage Server permission. Ask a moderator; a GM has ⟦gm settings⟧ for one fight.")


async def settings(
    context: Context, caller: Caller, channel: int | None, choices: dict[str, Any], reset: str | None
) -> Receipt:
    """Show or change the defaults of the server, or of one channel. `reset` makes one, or all, inherited again."""
    _require_manager(caller)
    place = channel or caller.guild
    async with context.db.writing() as connection:
        chosen = await defaults.chosen_for(connection, caller.guild, place)
        if reset is not None:
            chosen = {name: value for name, value in chosen.items() if reset not in (name, "all")}
        chosen |= choices
        defaults.Defaults().changed(chosen)
        await Shelf("defaults", caller.guild).put(connection, str(place), json.dumps(chosen))
        found = await defaults.inherited(connection, caller.guild, channel)
    where = f"⟦#{channel}⟧ and its threads" if channel else "this server"
    lines = [f"{name}: {value}{' (set here)' if name in chosen else ''}" for name, value in found.in_words().items()]
    next_step = "New fights start with these. ⟦gm settings⟧ changes one that is under way."
    return Receipt([f"Defaults for {where}", *lines], next_step, done=bool(choices or reset))


def weapon_from(name: str, old: Weapon | None, stats: dict[str, Any]) -> Weapon:
    values: dict[str, Any] = (structs.asdict(old) if old else {"name": name}) | stats
    usable = values.get("length") is not None or values.get("rate_of_fire")
    if not usable or "speed" not in values or "damage" not in values:
        raise Refusal(
            "A weapon needs damage (such as 1d8), speed (1 to 20), and length (0 to 30 feet) or rate_of_fire (1 to 3). "
            "small, long, two_handed and heavy are optional."
        )
    if not 0 <= (values.get("length") or 0) <= 30:
        raise Refusal("length runs from 0 to 30 feet. Check the number.")
    within("speed", values["speed"], 1, 20)
    within("rate_of_fire", values.get("rate_of_fire", 0), 0, 3)
    values["damage"] = parse_damage(values["damage"])
    return Weapon(**values)


async def _put(
    connection: Connection, shelf: Shelf, name: str, entry: Weapon | Spell | Item, own: Mapping[str, object]
) -> None:
    if name not in own and len(own) >= MOST_ENTRIES:
        raise Refusal(f"A campaign can have at most {MOST_ENTRIES} {shelf.kind}s of its own. Remove one first.")
    await shelf.put(connection, names.fold(name), dump(entry))


async def _remove(
    connection: Connection, shelf: Shelf, text: str, own: Mapping[str, object], standard: Mapping[str, object]
) -> Receipt:
    if names.exactly(text, own) is None:
        have = f"Its own are {listed(own, 20)}." if own else "It has none of its own, and standard ones stay."
        raise Refusal(f"This campaign has no {shelf.kind} of its own called {quote(text)}. {have}")
    await shelf.remove(connection, names.fold(text))
    back = " The standard one is back." if names.exactly(text, standard) else ""
    return Receipt([f"Removed {text}.{back}"], _RUNNING)


async def weapon(context: Context, caller: Caller, text: str, stats: dict[str, Any], *, remove: bool) -> Receipt:
    _require_manager(caller)
    name, shelf = names.valid_name(text), Shelf("weapon", caller.guild)
    async with context.db.writing() as connection:
        own = await armouries.own(connection, shelf, Weapon)
        if remove:
            return await _remove(connection, shelf, name, own, WEAPONS)
        old = names.exactly(name, WEAPONS | own)
        if old and not stats:
            return Receipt(
                [f"{old.name}: {old.summary()}"], "Give ⟦campaign weapon⟧ a number to change it.", done=False
            )
        new = weapon_from(name, old, stats)
        await _put(connection, shelf, new.name, new, own)
    return Receipt([f"{new.name}: {new.summary()}", _RUNNING], "Name it in ⟦init join⟧, ⟦gm add⟧ or ⟦init declare⟧.")


def _describe_spell(spell: Spell, standard: Armoury) -> str:
    effect = armouries.in_force(spell, standard).effect or "no effect, so it stops the round for the GM"
    return f"{spell.name}: {counted(spell.casting_time, 'segment')} · {effect}"


def _versions(name: str, spells: Mapping[str, Spell]) -> list[Spell]:
    """Find the spell of this name, or each class's version of it."""
    return Armoury({}, dict(spells)).versions(name)


def _changed(spell: Spell, casting_time: int | None, effect: str | None) -> Spell:
    if casting_time is not None:
        spell = structs.replace(spell, casting_time=within("casting_time", casting_time, 0, limits.CASTING_TIME))
    if effect is not None:
        spell = structs.replace(spell, effect=PASSES if names.fold(effect) == PASSES else parse_effect(effect).text)
    return spell


async def spell(
    context: Context, caller: Caller, text: str, casting_time: int | None, effect: str | None, *, remove: bool
) -> Receipt:
    _require_manager(caller)
    name, shelf = names.valid_name(text), Shelf("spell", caller.guild)
    async with context.db.writing() as connection:
        own = await armouries.own(connection, shelf, Spell)
        if remove:
            named = [each.name for each in _versions(name, own)] or [name]
            removed = [await _remove(connection, shelf, each, own, STANDARD.spells) for each in named]
            return Receipt([line for each in removed for line in each.lines], _RUNNING)
        standard = (await defaults.empty_fight(connection, caller)).rules.armoury
        # With no effect of its own, a standard spell follows each fight's rules.
        old = _versions(
            name, {each: Spell(name=each, casting_time=it.casting_time) for each, it in STANDARD.spells.items()} | own
        )
        if old and casting_time is None and effect is None:
            step = "Give ⟦campaign spell⟧ a casting_time or an effect to change it."
            return Receipt([_describe_spell(each, standard) for each in old], step, done=False)
        if not old and casting_time is None:
            raise Refusal(
                f"A new spell needs a casting_time of 0 to {limits.CASTING_TIME} segments. "
                "Give one; rules without segments pass it over."
            )
        new = [_changed(each, casting_time, effect) for each in old or [Spell(name=name, casting_time=0)]]
        for each in new:
            await _put(connection, shelf, each.name, each, own)
            own[each.name] = each
    running = "A fight under way keeps a casting time that it has already used."
    return Receipt([*(_describe_spell(each, standard) for each in new), running], "Name it in ⟦init declare⟧.")


async def item(context: Context, caller: Caller, text: str, effect: str | None, *, remove: bool) -> Receipt:
    _require_manager(caller)
    name, shelf = names.valid_name(text), Shelf("item", caller.guild)
    async with context.db.writing() as connection:
        own = await armouries.own(connection, shelf, Item)
        if remove:
            return await _remove(connection, shelf, name, own, STANDARD.items)
        old = names.exactly(name, (await defaults.empty_fight(connection, caller)).rules.armoury.items | own)
        if effect is None:
            if old is None:
                raise Refusal("A new item needs an effect, such as heal 2d4+2. ⟦rules⟧ has the words for one.")
            return Receipt([f"{old.name}: {old.effect}"], "Give ⟦campaign item⟧ an effect to change it.", done=False)
        new = Item(old.name if old else name, parse_effect(effect).text)
        await _put(connection, shelf, new.name, new, own)
    return Receipt([f"{new.name}: {new.effect}"], "Anyone can now pick it under Use, in Declare.")
