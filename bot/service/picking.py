"""Giving an order by buttons and lists. It ends in the same functions as the slash commands."""

from dataclasses import replace

from bot.rules.orders import ACTIONS, Action
from bot.service import orders
from bot.service.change import Change, changing
from bot.service.context import Caller, Context
from bot.service.orders import Request
from bot.service.sitting import Sitting, for_draft, looking
from bot.text import Refusal
from bot.views.picking import HITS_AT_ONCE, NOTHING, Picker, untoken
from bot.views.replies import Draft, Offer, Panel, Receipt


async def _picker(sitting: Sitting, draft: Draft) -> Picker:
    return Picker(sitting.fight, sitting.viewer, await sitting.armoury(), replace(draft, round=sitting.fight.round))


def _action(draft: Draft) -> Action:
    if draft.action not in ACTIONS:
        raise Refusal("That choice is no longer there. Press Declare again, or use ⟦init declare⟧.")
    return draft.action


async def panel(context: Context, caller: Caller, draft: Draft) -> Panel:
    """The next thing to pick."""
    async with looking(context, for_draft(caller, draft)) as sitting:
        picker = await _picker(sitting, draft)
    if not draft.who:
        who = picker.who()
        if isinstance(who, Panel):
            return who
        picker.draft = replace(picker.draft, who=who)
    if not draft.action:
        return picker.actions()
    return picker.spells() if draft.action == "cast" and not draft.spell else picker.targets(_action(draft))


def _receipt(change: Change, lines: list[str], draft: Draft) -> Receipt:
    receipt = change.receipt(*lines)
    rolled = len(change.steps) > 1
    note = Offer("note", Draft(draft.encounter, draft.round, draft.who))
    return receipt if rolled else replace(receipt, offers=[*receipt.offers, note])


async def give(
    context: Context,
    caller: Caller,
    draft: Draft,
    targets: list[str],
    *,
    note: str | None = None,
    spell: str | None = None,
    casting_time: int | None = None,
) -> Receipt:
    async with changing(context, for_draft(caller, draft)) as change:
        picker = await _picker(change, draft)
        request = Request(
            action=_action(draft),
            who=picker.names(draft.who),
            target=[picker.name(value) for value in targets if value != NOTHING],
            weapon=picker.weapon(),
            spell=spell or (untoken(draft.spell, picker.armoury.spells) if draft.spell else None),
            casting_time=casting_time,
            note=note,
        )
        lines = await orders.declare_in(change, request)
    return _receipt(change, lines, draft)


async def repeat(context: Context, caller: Caller, draft: Draft) -> Receipt:
    async with changing(context, for_draft(caller, draft)) as change:
        lines = orders.repeat_in(change, (await _picker(change, draft)).figures())
    return _receipt(change, lines, draft)


async def add_note(context: Context, caller: Caller, draft: Draft, note: str) -> Receipt:
    async with changing(context, for_draft(caller, draft)) as change:
        lines = orders.note_in(change, (await _picker(change, draft)).figures(), note)
    return change.receipt(*lines)


async def done(context: Context, caller: Caller, draft: Draft, stop: int) -> Panel | Receipt:
    """The Done button. A fender is first asked whom it hit."""
    caller = for_draft(caller, draft, stop)
    async with looking(context, caller) as sitting:
        if question := (await _picker(sitting, draft)).fends_up():
            return question
    return await orders.done(context, caller, None, None)


async def fend_hits(context: Context, caller: Caller, draft: Draft, stop: int, values: list[str]) -> Panel | Receipt:
    """A fend of more foes than one list holds is asked about again, for the rest."""
    async with changing(context, for_draft(caller, draft, stop)) as change:
        picker = await _picker(change, draft)
        foes = [picker.lookup.figure(picker.name(value)) for value in values if value != NOTHING]
        line = orders.done_in(change, picker.lookup.commanded(picker.name(draft.who)), foes, HITS_AT_ONCE)
        rest = picker.fends_up()
    return rest or change.receipt(line)
