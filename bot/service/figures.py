"""Bringing figures in, correcting them, and taking them out."""

from dataclasses import replace

from bot.rules import edit as editing
from bot.rules import names, roster
from bot.rules.figure import Figure
from bot.rules.roster import roll_call
from bot.rules.sheet import Sheet
from bot.service import characters
from bot.service.change import Change, changing
from bot.service.context import Caller, Context
from bot.service.sitting import Sitting, looking
from bot.text import Refusal, listed, person
from bot.views.cards import view_card
from bot.views.replies import Receipt

MOST_CARDS = 8


def late_notes(change: Change) -> list[str]:
    return ["This round is already rolled, so newcomers act from the next."] * (change.fight.phase == "stopped")


def _with_cards(sitting: Sitting, receipt: Receipt, figures: list[Figure]) -> Receipt:
    cards = [view_card(sitting.fight, sitting.table, sitting.viewer, figure) for figure in figures]
    return replace(receipt, cards=cards)


async def join(context: Context, caller: Caller, sheet: Sheet) -> Receipt:
    sheet = sheet.checked()
    async with changing(context, caller) as change:
        armoury = await change.armoury()
        character = names.exactly(sheet.name or "", await characters.saved(change.connection, caller))
        if character:
            figure = characters.bring_in(change.play, character, sheet, armoury, caller.user)
        else:
            (figure,) = roster.add(change.play, sheet, armoury, caller.user)
        change.record_about("the joining of", [figure])
    lines = [f"{figure.name} joins the side {figure.side}{', as you saved them' if character else ''}."]
    if character and (lost := characters.unknown_weapons(character.sheet, armoury)):
        lines.append(f"This campaign no longer has {listed(lost)}, so that was left behind.")
    if character and character.wounds and sheet.hp is None:
        lines.append("Wounds carry over. To come in rested: ⟦init leave⟧, ⟦character rest⟧, and join again.")
    return _with_cards(change, change.receipt(*lines, *late_notes(change)), [figure])


async def edit(context: Context, caller: Caller, who: str | None, sheet: Sheet) -> Receipt:
    async with changing(context, caller) as change:
        figures = change.lookup().commanded(who)
        lines = editing.edit(change.play, figures, sheet, await change.armoury())
        change.record_about("the correction of", figures)
    return change.receipt(*lines)


async def remove(context: Context, caller: Caller, who: str | None, *, gm: bool) -> Receipt:
    async with changing(context, caller, gm=gm) as change:
        figures = change.lookup().commanded(who)
        await characters.keep_wounds(change, figures)
        roster.remove(change.play, figures)
        change.record_about("the leaving of", figures)
    return change.receipt(f"Out of the fight: {roll_call(figures)}.")


async def reveal(context: Context, caller: Caller, who: str) -> Receipt:
    async with changing(context, caller, gm=True) as change:
        figures = roster.reveal(change.play, change.lookup().figures(who))
        # Once this is undone they are hidden again, so the undo does not name them.
        change.record_about("the revealing of", [figure.model_copy(update={"hidden": True}) for figure in figures])
    return change.receipt(f"Revealed: {roll_call(figures)}.")


async def assign(context: Context, caller: Caller, who: str, user: int | None) -> Receipt:
    """Hand figures to a player, or with None to the GM."""
    async with changing(context, caller, gm=True) as change:
        figures = change.lookup().figures(who)
        if hidden := [figure for figure in figures if figure.hidden]:
            raise Refusal(f"A hidden figure stays the GM's. Bring out {roll_call(hidden)} with ⟦gm reveal⟧ first.")
        for figure in figures:
            if figure.owner is None and user is not None:
                # The GM's notes may tell of what players cannot see.
                for order in filter(None, (figure.standing_order, change.fight.orders.get(figure.id))):
                    order.note = None
            figure.owner = user
        if user is not None:
            change.involve(user)
        text = f"{person(user) if user else 'The GM'} now runs {roll_call(figures)}."
        change.play.notice("assign", text, pings=[user] if user else [])
        change.record_about("the handing over of", figures)
    return change.receipt(text)


async def card(context: Context, caller: Caller, who: str | None) -> Receipt:
    async with looking(context, caller) as sitting:
        lookup = sitting.lookup()
        own = [figure for figure in lookup.seen if sitting.viewer.runs(figure)]
        figures = own if own and who is None else lookup.commanded(who)
    one_of_each = list({figure.group: figure for figure in reversed(figures)}.values())[::-1]
    more = [f"These are the first {MOST_CARDS}. Name another in the who option."] * (len(one_of_each) > MOST_CARDS)
    return _with_cards(sitting, sitting.receipt(*more, done=False), one_of_each[:MOST_CARDS])
