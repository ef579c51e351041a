"""The odds of the fight in a channel, or of a prepared encounter. Nothing is changed."""

from dataclasses import dataclass

from bot.engine import limits, names
from bot.engine.edit import SetField
from bot.engine.figure import ids
from bot.engine.party import Rest, Return, party_of
from bot.engine.roster import Add
from bot.odds import questions
from bot.odds.prepare import Setup, change, rolled_hp, with_weapons_of
from bot.odds.questions import Question
from bot.odds.summary import Report
from bot.service import armouries, bestiary, defaults
from bot.service.context import Caller, Context
from bot.service.open_fight import looking
from bot.service.party import LOOK_BACK
from bot.storage import encounters
from bot.storage.database import Connection
from bot.storage.encounters import Encounter
from bot.text import Refusal


@dataclass(frozen=True)
class Subject:
    setup: Setup
    deadline: int | None


async def this_fight(context: Context, caller: Caller) -> Subject:
    async with looking(context, caller) as opened:
        opened.require_gm()
        return Subject(Setup(opened.fight, await opened.armoury()), opened.table.deadline)


async def _with_party(connection: Connection, caller: Caller) -> Encounter:
    for number, _, _ in (await encounters.in_channel(connection, caller.channel))[:LOOK_BACK]:
        found = await encounters.by_id(connection, number)
        if found and any(each.owner and not each.dead for each in party_of(found.fight)):
            if caller.user not in found.table.gms:
                raise Refusal("Only the GM of this channel's party can try it against an encounter. Ask them.")
            return found
    raise Refusal("No party has fought in this channel lately. Use ⟦init start⟧, and have the players ⟦init join⟧.")


async def prepared(context: Context, caller: Caller, name: str) -> Subject:
    """One of the caller's encounters, against the channel's newest party once it has rested."""
    async with context.db.reading() as connection:
        saved = await bestiary.saved(connection, caller)
        entry = names.choose(name, saved, "entry of yours", "⟦bestiary list⟧ shows them.")
        last, fight = await _with_party(connection, caller), await defaults.empty_fight(connection, caller)
        armoury = await armouries.of_guild(connection, caller.guild, fight.rules.armoury)
        table = await defaults.in_force(connection, caller) if last.fight.phase == "ended" else last.table
    party = [each for each in party_of(last.fight) if not each.dead]
    change(fight, Return(party, with_weapons_of(last.fight, armoury)))
    change(fight, Rest(ids(party)))
    for sheet in entry.sheets:
        change(fight, Add(sheet, armoury))
    if entry.field:
        change(fight, SetField(entry.field[0], entry.field[1] or limits.FIGURES))
    unrolled = rolled_hp(each for each in fight.present() if each.id not in ids(party))
    assumed = [f"{entry.name} meets the party of {last.fight.name}, rested and unhurt."]
    return Subject(Setup(fight, armoury, unrolled, assumed=assumed), table.deadline)


async def work_out(context: Context, caller: Caller, subject: Subject, question: Question) -> Report:
    async with context.odds.turn(caller.guild):
        return await questions.answer(context.odds, subject.setup, question)
