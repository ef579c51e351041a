"""A prepared encounter's field and tactics are kept from a fight, or set beforehand."""

from functools import partial
from itertools import groupby

from bot.engine import limits, names
from bot.engine.commands import roster
from bot.engine.commands.command import apply
from bot.engine.commands.edit import SetField
from bot.engine.commands.sheet import Sheet
from bot.engine.core import Fight
from bot.engine.state import Figure
from bot.engine.state.stats import Tactic
from bot.service.core import defaults
from bot.service.core.context import Caller, Context
from bot.service.core.open_fight import looking
from bot.service.saved import bestiary
from bot.service.saved.bestiary import Prepared
from bot.text import Refusal, listed
from bot.views.replies import Receipt


def _field_of(fight: Fight) -> tuple[int, int | None] | None:
    return (fight.field.opening, fight.field.width) if fight.field else None


def _sheet_of(fight: Fight, figures: list[Figure]) -> Sheet:
    first, tactic = figures[0], fight.tactic_of(figures[0])
    totals = [hp for figure in figures if (hp := figure.undrained_max_hp)]
    name, hp_each = first.group if len(figures) > 1 else first.name, totals if len(totals) == len(figures) else None
    sheet = roster.sheet_of(first).but(hp=None, hp_each=hp_each, tactic=None if tactic == "none" else tactic)
    return sheet.but(name=name, count=len(figures), side=first.side, hidden=first.hidden)


async def keep(context: Context, caller: Caller, name: str) -> Receipt:
    """Save the GM's figures in this fight, unhurt, as a prepared encounter."""
    name = names.valid_name(name)
    async with looking(context, caller) as opened:
        opened.require_gm()
    monsters = [figure for figure in opened.fight.present() if figure.owner is None][: limits.FIGURES]
    if not monsters:
        raise Refusal("You have no figures in this fight to keep. Add some with ⟦gm add⟧.")
    sheet_of = partial(_sheet_of, opened.fight)
    alike = groupby(monsters, key=lambda each: (each.group, sheet_of([each]).model_dump(exclude={"name", "hp_each"})))
    field = _field_of(opened.fight)
    prepared = Prepared(name=name, sheets=[sheet_of(list(run)) for _, run in alike], encounter=True, field=field)
    async with context.db.writing() as connection:
        await bestiary.require_free(connection, caller, name)
        return await bestiary.store(connection, caller, prepared)


async def plan(
    context: Context, caller: Caller, name: str, field: SetField, tactic: Tactic | None, group: str | None
) -> Receipt:
    """What is not given stays as it is. A tactic is for one group, or else for all."""
    if tactic is None and (group is not None or field == SetField()):
        raise Refusal("Give a tactic, for one group or all, or the field's distance, width or off.")
    async with context.db.writing() as connection:
        entry, notes = await bestiary.chosen(connection, caller, name), []
        if not entry.encounter:
            raise Refusal(f"{entry.name} is a monster. Put it in an encounter first, with ⟦bestiary save⟧.")
        if field != SetField():
            fight = await defaults.empty_fight(connection, caller)
            for each in (SetField(*entry.field), field) if entry.field else (field,):
                apply(fight, each, lambda _, sides: sides)
            entry = entry.model_copy(update={"field": _field_of(fight)})
            notes.append(f"{entry.field_words()}.")
        if tactic:
            places = entry.groups()
            labels = list(places) if group is None else [entry.group_named(group)]
            for label in labels:
                sheet = entry.sheets[places[label]]
                entry.sheets[places[label]] = sheet.but(tactic=None if tactic == "none" else tactic)
            notes.append(f"Tactic for {listed(labels, 10)}: {tactic}.")
        return await bestiary.store(connection, caller, entry, *notes)
