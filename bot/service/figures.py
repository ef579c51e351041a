"""Bringing figures in, correcting them, and taking them out."""

from dataclasses import replace
from typing import Literal

from bot.rules import edit as editing
from bot.rules import names, roster
from bot.rules.figure import Figure
from bot.rules.roster import roll_call
from bot.rules.sheet import Sheet
from bot.service import characters, wounds
from bot.service.change import Change, changing, transaction
from bot.service.context import Caller, Context
from bot.service.sitting import Sitting, find, looking
from bot.service.wounds import Character, Fighting
from bot.text import Refusal, listed, person
from bot.views.cards import view_card
from bot.views.replies import Draft, Offer, Receipt

MOST_CARDS = 8
Elsewhere = Literal["move", "copy"]


def late_notes(change: Change) -> list[str]:
    return ["This round is already rolled, so newcomers act from the next."] * (change.fight.phase == "stopped")


def _with_cards(sitting: Sitting, receipt: Receipt, figures: list[Figure]) -> Receipt:
    cards = [view_card(sitting.fight, sitting.table, sitting.viewer, figure) for figure in figures]
    return replace(receipt, cards=cards)


def _require_own_side(change: Change, side: str | None, *, joining: bool) -> None:
    """A new side would bring a new roll for initiative."""
    if side is None or change.viewer.gm or change.fight.phase == "setup":
        return
    known = {names.fold(each) for each in (roster.PARTY, *(figure.side for figure in change.lookup().seen))}
    if not (joining and names.fold(side) in known):
        raise Refusal("Once a fight has begun, only the GM makes or changes sides. Leave out side, and ask the GM.")


def _saved_as(sheet: Sheet, mine: dict[str, Character]) -> Character | None:
    name = sheet.name or ""
    if (found := names.exactly(name, mine)) or sheet.has_stats:
        return found
    if near := names.starting(name, mine, any_word=True) or names.closest(name, mine, cutoff=0.8):
        raise Refusal(
            f"Did you mean {listed(near, 5, 'or')}? Type a saved character's whole name. "
            "For a new figure, give a stat too, such as level:1."
        )
    return None


def _move_or_copy(change: Change, character: Character, fighting: Fighting, sheet: Sheet) -> Receipt:
    lines = [
        f"{character.name} is {fighting.where}, with {character.health()}.",
        "Move it here, wounds and all, and it leaves that fight. Or play a copy, whose wounds are not saved.",
    ]
    draft, step = (
        Draft(change.encounter.id, who=character.id),
        "⟦init join⟧ again, with elsewhere:move or elsewhere:copy",
    )
    # A button has no room for the other options.
    offers = [Offer("move", draft), Offer("copy", draft)] if sheet.given().keys() == {"name"} else []
    return Receipt(lines, step, done=False, offers=offers)


def _leave(change: Change, figures: list[Figure]) -> None:
    roster.remove(change.play, figures)
    change.record_about("the leaving of", figures)
    if not change.viewer.gm:
        change.set_off()


async def join(context: Context, caller: Caller, sheet: Sheet, elsewhere: Elsewhere | None = None) -> Receipt:
    sheet = sheet.checked()
    async with transaction(context) as (connection, made):
        change = Change(context, connection, await find(connection, caller, lock=True), caller)
        _require_own_side(change, sheet.side, joining=True)
        armoury = await change.armoury()
        character = _saved_as(sheet, await characters.saved(connection, caller, lock=True))
        fighting = await wounds.follow(connection, character, lock=True) if character else None
        if fighting and fighting.encounter.id == change.encounter.id:
            raise Refusal(f"That character is in this fight already, as {fighting.figure.name}. See ⟦init status⟧.")
        if character and fighting and elsewhere is None:
            return _move_or_copy(change, character, fighting, sheet)
        if character:
            figure = characters.bring_in(change.play, character, sheet, armoury, caller.user)
        else:
            (figure,) = roster.add(change.play, sheet, armoury, caller.user)
        change.record_about("the joining of", [figure])
        made.append(change)
        copy = fighting is not None and elsewhere == "copy"
        if fighting and not copy:
            made.append(Change(context, connection, fighting.encounter, replace(caller, interaction=None)))
            _leave(made[-1], [fighting.figure])
        if character and not copy:
            character.link(change.encounter.id, figure)
            await wounds.put(connection, caller.guild, caller.user, character)
    lines = [f"{figure.name} joins the side {figure.side}{', as you saved them' if character else ''}."]
    if character and (lost := characters.unknown_weapons(character.sheet, armoury)):
        lines.append(f"This campaign no longer has {listed(lost)}, so that was left behind.")
    if fighting:
        lines.append("This is a copy, so its wounds are not saved." if copy else f"It is no longer {fighting.where}.")
    elif character and character.wounds and sheet.hp is None:
        lines.append("Wounds carry over. To come in rested: ⟦init leave⟧, ⟦character rest⟧, and join again.")
    return _with_cards(change, change.receipt(*lines, *late_notes(change)), [figure])


async def join_by_id(context: Context, caller: Caller, character: str, elsewhere: Elsewhere) -> Receipt:
    async with context.db.reading() as connection:
        mine = await characters.saved(connection, caller)
    for each in mine.values():
        if each.id == character:
            return await join(context, caller, Sheet(name=each.name), elsewhere)
    raise Refusal("That character has been deleted. ⟦character list⟧ shows yours.")


async def edit(context: Context, caller: Caller, who: str | None, sheet: Sheet) -> Receipt:
    async with changing(context, caller) as change:
        figures = change.lookup().commanded(who)
        _require_own_side(change, sheet.side, joining=False)
        lines = editing.edit(change.play, figures, sheet, await change.armoury())
        change.record_about("the correction of", figures)
    return change.receipt(*lines)


async def remove(context: Context, caller: Caller, who: str | None, *, gm: bool) -> Receipt:
    async with changing(context, caller, gm=gm) as change:
        figures = change.lookup().commanded(who)
        await wounds.write_back(change, figures)
        _leave(change, figures)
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
            figure.owner, figure.joined_as = user, figure.key if user else figure.joined_as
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
