"""A GM can ask the odds of the fight in a channel, or of a prepared encounter. Nothing is changed."""

from dataclasses import dataclass

from bot.engine import limits, names
from bot.engine.commands.edit import SetField
from bot.engine.commands.party import KeepStanding, Rest, Return, party_of
from bot.engine.commands.roster import Add
from bot.engine.core import Fight
from bot.engine.state import Armoury, ids
from bot.odds import questions
from bot.odds.prepare import Setup, change, rolled_hp
from bot.odds.questions import Question
from bot.odds.summary import Report
from bot.service.core import armouries
from bot.service.core.context import Caller, Context
from bot.service.core.open_fight import looking
from bot.service.core.pacing import Pace
from bot.service.playing import party
from bot.service.playing.party import Saved
from bot.service.saved import bestiary
from bot.text import Refusal


@dataclass(frozen=True)
class Subject:
    setup: Setup
    deadline: int | None


async def this_fight(context: Context, caller: Caller) -> Subject:
    async with looking(context, caller) as opened:
        opened.require_gm()
        return Subject(Setup(opened.fight, await opened.armoury()), opened.table.deadline)


async def _rested_party(last: Fight, saved: dict[str, Saved], armoury: Armoury, pace: Pace) -> Fight:
    """Make a fight with the party in it, as the Next fight button and a rest would leave it."""
    fight, figures = type(last)(name="", settings=last.settings), party_of(last)
    with_own = armoury.and_weapons(last.weapons)
    change(fight, Return([each for each in figures if each.id not in saved and not each.dead], with_own, last))
    returned = {}
    for old in figures:
        await pace.pause()
        if old.id in saved and not saved[old.id][1].lasting.dead:
            change(fight, party.add_saved(old, saved[old.id], armoury))
            returned[old.id] = fight.present()[-1].id
        elif old.id not in saved and not old.dead:
            returned[old.id] = old.id
    if not returned:
        raise Refusal(f"All of the party of {last.name} are dead. Use ⟦init start⟧, and have new ones ⟦init join⟧.")
    change(fight, KeepStanding(last, returned, with_own))
    change(fight, Rest(list(returned.values())))
    return fight


async def prepared(context: Context, caller: Caller, name: str) -> Subject:
    """Set one of the caller's encounters against the channel's newest party, under that fight's rules."""
    async with context.db.reading() as connection:
        entries = await bestiary.saved(connection, caller)
        entry = names.choose(name, entries, "entry of yours", "⟦bestiary list⟧ shows them.")
        last = await party.last_with_party(connection, caller.channel)
        if last is None:
            raise Refusal("No party has fought in this channel lately. Use ⟦init start⟧; players ⟦init join⟧.")
        if caller.user not in last.table.gms:
            raise Refusal("Only the GM of this channel's party can try it against an encounter. Ask them.")
        armoury = await armouries.of_guild(connection, caller.guild, last.fight.rules.armoury)
        saved = await party.saved_as(connection, last, party_of(last.fight)) if last.fight.phase == "ended" else {}
    pace = Pace(context)
    fight = await _rested_party(last.fight, saved, armoury, pace)
    ours = ids(fight.present())
    for sheet in entry.sheets:
        await pace.pause()
        change(fight, Add(sheet, armoury))
    if entry.field:
        distance, width = entry.field
        change(fight, SetField(distance, width or limits.FIGURES))
    unrolled = rolled_hp(each for each in fight.present() if each.id not in ours)
    rules = fight.rules.title
    assumed = [f"{entry.name} meets the party of {last.fight.name}, rested and unhurt, under the {rules} rules."]
    return Subject(Setup(fight, armoury, unrolled, assumed=assumed), last.table.deadline)


async def work_out(context: Context, caller: Caller, subject: Subject, question: Question) -> Report:
    async with context.odds.turn(caller.guild):
        return await questions.answer(context.odds, subject.setup, question)
