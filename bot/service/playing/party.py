"""The party returns from one fight to the next, rests, and can have a caller."""

from dataclasses import replace

from msgspec import structs

from bot.engine import names
from bot.engine.commands.absence import KeepMarks
from bot.engine.commands.party import KeepStanding, NameCaller, Rest, Return, party_of
from bot.engine.commands.roster import Add, sheet_of
from bot.engine.commands.sheet import Sheet
from bot.engine.core import traits_of
from bot.engine.events.notices import CallerNamed, HpChanged, Rested
from bot.engine.names import roll_call
from bot.engine.state import Armoury, Figure, ids
from bot.service.core.change import Change, changing
from bot.service.core.context import Caller, Context
from bot.service.playing.figures import added
from bot.service.saved import characters, wounds
from bot.service.saved.wounds import Character, Fighting
from bot.storage import encounters
from bot.storage.database import Connection
from bot.storage.encounters import Encounter, Label
from bot.text import NOBODY, Refusal
from bot.views.replies import Receipt

LOOK_BACK = 10  # Fights that no player joined are passed over, up to so many.

Saved = tuple[int, Character]  # With the user whose it is.


async def last_with_party(connection: Connection, channel: int, *, lock: bool = False) -> Encounter | None:
    for number, _, _ in (await encounters.in_channel(connection, channel))[:LOOK_BACK]:
        last = await encounters.by_id(connection, number, lock=lock)
        if last and any(each.owner for each in last.fight.present()):
            return last
    return None


async def saved_as(
    connection: Connection, last: Encounter, figures: list[Figure], *, lock: bool = False
) -> dict[str, Saved]:
    """Give the saved character that each figure played."""
    found: dict[str, Saved] = {}
    wanted = set(ids(figures))
    for user, character in await wounds.saved_by(connection, last.guild, set(last.table.people) - {NOBODY}, lock=lock):
        played = [link.figure for link in character.links if link.encounter == last.id]
        found |= {key: (user, character) for key in played[-1:] if key in wanted}
    return found


def add_saved(old: Figure, saved: Saved, armoury: Armoury) -> Add:
    """Make the command that adds a saved character as it now is, in the place that its figure had."""
    user, character = saved
    unsaid = {"rank", "tactic"} - character.sheet.given().keys()
    place = Sheet(side=old.side, **{name: it for name, it in sheet_of(old).given().items() if name in unsaid})
    return characters.bring_in(character, place, armoury, old.owner or user)


def _bring_saved(
    change: Change, old: Figure, saved: Saved, fighting: Fighting | None, armoury: Armoury, *, trusted: bool
) -> Figure:
    """Only a GM of its last fight is `trusted` with the character itself. Anyone else gets a copy."""
    user, character = saved
    if fighting:
        raise Refusal(f"It is {fighting.where}. Its player can move or copy it with ⟦init join⟧.")
    if character.lasting.dead:
        raise Refusal("It is dead.")
    (figure,) = added(change, replace(add_saved(old, saved, armoury), allowed=old.allowed if trusted else []))
    change.involve(user)
    if trusted or user == change.caller.user:
        character.link(change.encounter, figure)
    return figure


async def _copies(change: Change) -> list[Figure]:
    """Give the figures that are named after their players' saved characters, and do not play them."""
    figures, here = change.fight.present(), change.encounter
    owned = await wounds.saved_by(change.connection, here.guild, {each.owner for each in figures if each.owner})
    unplayed = {(user, names.fold(character.name)) for user, character in owned if not character.figure_in(here.id)}
    return [each for each in figures if (each.owner, names.fold(each.name)) in unplayed]


async def bring_back(change: Change) -> list[str]:
    """Bring the channel's last party into a fight that has just been opened."""
    last = await last_with_party(change.connection, change.caller.channel, lock=True)
    if last is None:
        raise Refusal(
            "No party has fought in this channel lately. Use ⟦init start⟧ without party; players ⟦init join⟧."
        )
    henchmen = ids([each for each in party_of(last.fight) if each.owner is None])
    figures = [each for each in last.fight.present() if each.owner or each.id in henchmen]
    saved, armoury = await saved_as(change.connection, last, figures, lock=True), await change.armoury()
    with_own = armoury.and_weapons(last.fight.weapons)
    living = [each for each in figures if each.id not in saved and not each.dead]
    trusted = change.caller.user in last.table.gms
    if not trusted:
        # Anyone can start a fight, and so must not learn by it what only the last one's GMs could read.
        living = [
            structs.replace(each, special=traits_of(each).without_notes(), allowed=[]) for each in living if each.owner
        ]
    change.apply(Return(living, with_own, last.fight))
    fights = await wounds.follow_each(change.connection, [character for _, character in saved.values()])
    returned, left, fighting = {}, [], dict(zip(saved, fights, strict=True))
    for old in figures:
        if old.id in saved:
            try:
                returned[old.id] = _bring_saved(
                    change, old, saved[old.id], fighting[old.id], armoury, trusted=trusted
                ).id
            except Refusal as refusal:
                left.append(f"{old.name} stays behind. {refusal}")
        elif old.dead:
            left.append(f"{old.name} stays behind. It is dead.")
        elif old.id in ids(living):
            returned[old.id] = old.id
        else:
            left.append(f"{old.name} stays behind. It is the last GM's.")
    linked = [(user, character) for user, character in saved.values() if character.figure_in(change.encounter.id)]
    await wounds.put_each(change.connection, change.encounter.guild, linked)
    change.apply(KeepStanding(last.fight, returned, with_own))
    party = change.fight.present()
    for figure in party:
        change.involve(figure.owner or NOBODY)
    if last.fight.caller:
        change.apply(NameCaller(last.fight.caller))
        change.involve(last.fight.caller)
    lines = [f"Back from {last.fight.name}: {roll_call(party) or 'nobody'}.", *left]
    if party:
        change.notice("party", f"Back from the last fight, with no need to join: {roll_call(party)}.")
    change.apply(KeepMarks(last.fight, change.table.gms))
    if away := roll_call(each for each in party if each.owner in change.fight.marked_away):
        lines.append(f"Still away, and not waited for until their next order: {away}.")
        change.notice("party", lines[-1])
    if copies := await _copies(change):
        text = (
            f"Playing as copies, so that nothing here is saved: {roll_call(copies)}. "
            "To play your saved character itself, use ⟦init join⟧ with its name."
        )
        change.notice("party", text, (each.owner or NOBODY for each in copies))
        lines.append(text)
    if any(each.wounds != "unhurt" or each.spent or each.conditions for each in party):
        lines.append("Wounds, spent spells and lasting conditions came too. ⟦gm rest⟧ ends them.")
    return lines


async def rest(context: Context, caller: Caller, who: str | None, hp: str | None) -> Receipt:
    async with context.db.reading() as connection:
        if await encounters.open_in(connection, caller.channel) is None:
            raise Refusal("There is no fight here. Open the next with ⟦init start⟧ and party:True, and rest in that.")
    async with changing(context, caller, gm=True) as change:
        figures = change.lookup().figures(who) if who else party_of(change.fight)
        if not figures:
            raise Refusal("The party has nobody in this fight. Players use ⟦init join⟧; or name figures in who.")
        lines = change.said(
            [each for each in change.apply(Rest(ids(figures), hp)) if isinstance(each, Rested | HpChanged)],
            Rested,
            HpChanged,
        )
        change.record_about("the resting of", figures)
    dead = [each for each in figures if each.dead]
    return change.receipt(*lines, *([f"The dead do not rest: {roll_call(dead)}."] if dead else []))


async def name_caller(context: Context, caller: Caller, user: int | None) -> Receipt:
    async with changing(context, caller, gm=True) as change:
        if user in change.table.gms:
            raise Refusal("A GM can order anyone already. Name a player.")
        lines = change.said(change.apply(NameCaller(user)), CallerNamed)
        change.involve(user or NOBODY)
        change.record(Label(text="the change of caller"))
    return change.receipt(*lines)
