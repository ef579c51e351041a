"""Orders, standing orders, cover and absence."""

from dataclasses import dataclass

from bot.rules import declare as declaring
from bot.rules import limits, missing, names, roster, rounds
from bot.rules.armoury import Armoury
from bot.rules.events import Notice
from bot.rules.fight import Fight
from bot.rules.figure import Figure
from bot.rules.orders import Action, Order
from bot.rules.roster import roll_call
from bot.rules.sheet import within
from bot.rules.table import DAY
from bot.service.change import Change, changing
from bot.service.context import Caller, Context
from bot.service.next_step import to_confirm
from bot.storage.encounters import Label
from bot.text import Refusal, limited, listed, person
from bot.views.lookup import Lookup
from bot.views.replies import Receipt

MOST_LINES = 8


@dataclass(frozen=True)
class Request:
    """An order as it was typed or picked."""

    action: Action
    who: str | list[str] | None = None  # A list is of whole names.
    target: str | list[str] | None = None
    weapon: str | None = None
    spell: str | None = None
    casting_time: int | None = None
    note: str | None = None


def _spell(fight: Fight, armoury: Armoury, request: Request) -> tuple[str, int | None]:
    if not request.spell:
        raise Refusal("Name the spell in the spell option, or press Declare and pick one.")
    if request.casting_time is None and fight.timed_spells:
        spell = armoury.spell(request.spell)
        fight.spells.setdefault(spell.name, spell)
        return spell.name, spell.casting_time
    known = names.exactly(request.spell, armoury.spells)
    name = known.name if known else names.valid_name(request.spell, "A spell's name")
    if request.casting_time is None or not fight.timed_spells:
        return name, None
    return name, within("casting_time", request.casting_time, 0, limits.CASTING_TIME)


async def _order(change: Change, lookup: Lookup, request: Request) -> Order:
    order = Order(
        action=request.action,
        named=lookup.refs(request.target),
        note=limited(request.note or "", limits.NOTE, "A note") or None,
    )
    if request.action != "cast" and (request.spell or request.casting_time is not None):
        raise Refusal("A spell goes with the action cast. Choose that, or leave out spell and casting_time.")
    if request.weapon or request.action == "cast":
        armoury = await change.armoury()
        order.weapon = roster.take_up(change.fight, armoury, request.weapon) if request.weapon else None
        if request.action == "cast":
            order.spell, order.casting_time = _spell(change.fight, armoury, request)
    return order


def _described(change: Change, kind: str, orders: list[tuple[Figure, Order]]) -> list[str]:
    """Log each order for its player and the GM, and give the same words for the reply."""
    lines = []
    for figure, order in orders:
        lines.append(f"{figure.name} {declaring.describe(change.fight, figure, order)}")
        notice = Notice(type="order", text=f"{kind}: {lines[-1]}", secret=True, user=figure.owner)
        change.play.tell(notice)
    rest = len(lines) - MOST_LINES
    return [*lines[:MOST_LINES], f"…and {rest} more."] if rest > 0 else lines


def _ask_first(change: Change, figures: list[Figure], had: dict[str, Order]) -> list[str]:
    """A blow at an ally does not roll the round in the same reply that warns of it. Giving it again confirms it."""
    fight, asked = change.fight, False
    for figure in figures if change.would_roll else ():
        order, old = fight.orders[figure.id], had.get(figure.id)
        again = old is not None and (old.action, old.named) == (order.action, order.named)
        if not again and declaring.strikes_ally(fight, figure, order):
            order.unconfirmed = asked = True
    return ["That is the last order, so the round waits until you confirm it."] if asked else []


def _given(change: Change, figures: list[Figure], had: dict[str, Order]) -> list[str]:
    fight, table = change.fight, change.table
    orders = [(figure, fight.orders[figure.id]) for figure in figures]
    lines = _described(change, "Order", orders)
    lines[0] = f"{fight.round_name()}: {lines[0]}"
    lines += dict.fromkeys(note for each in orders[:MOST_LINES] for note in declaring.warnings(fight, *each))
    if any(order.note for _, order in orders):
        lines.append("The note will be public, when the deed is done.")
    lines += _ask_first(change, figures, had)
    if table.lapsed and any(order.by_player for _, order in orders):
        table.set_due(change.caller.now, table.deadline or DAY)
        change.play.notice("deadline", f"An order is in, so the clock runs again. Due ⟦t:{table.due}⟧.")
    change.record_order("the order for", "round", figures)
    change.set_off()
    return lines


async def declare_in(change: Change, request: Request) -> list[str]:
    change.require_seen()
    declaring.require_orders_open(change.fight)
    lookup, had = change.lookup(), dict(change.fight.orders)
    figures, spared = lookup.to_order(request.who)
    for figure in declaring.give(change.fight, figures, await _order(change, lookup, request)):
        change.fight.orders[figure.id].by_player = figure.owner == change.caller.user
    lines = _given(change, figures, had)
    if spared:
        lines.append(f"Left as their players ordered: {roll_call(spared)}. Name a figure itself to replace its order.")
    return lines


async def declare(context: Context, caller: Caller, request: Request) -> Receipt:
    async with changing(context, caller) as change:
        lines = await declare_in(change, request)
    return change.receipt(*lines)


def repeat_in(change: Change, figures: list[Figure]) -> list[str]:
    """Give each figure last round's order again."""
    repeated, had = [], dict(change.fight.orders)
    for figure in figures:
        if order := missing.repeated(change.fight, figure):
            by_player = figure.owner == change.caller.user
            change.fight.orders[figure.id] = order.model_copy(update={"source": "given", "by_player": by_player})
            repeated.append(figure)
    if not repeated:
        raise Refusal("Last round's order cannot be given again. Press Declare and pick another.")
    return _given(change, repeated, had)


async def confirm(context: Context, caller: Caller) -> Receipt:
    async with changing(context, caller) as change:
        fight = change.fight
        mine = to_confirm(fight, change.viewer)
        if not mine:
            raise Refusal("No order of yours is waiting to be confirmed. ⟦init status⟧ shows the fight.")
        for figure in mine:
            fight.orders[figure.id].unconfirmed = False
        change.record_order("confirming the order for", "round", mine)
        change.set_off()
    return change.receipt(f"{names.round_title(caller.round or 0)}: the order for {roll_call(mine)} stands.")


def note_in(change: Change, figures: list[Figure], note: str) -> list[str]:
    fight = change.fight
    ordered = [figure for figure in figures if figure.id in fight.orders]
    if not ordered:
        raise Refusal("There is no order to add a note to. Give one with ⟦init declare⟧.")
    for figure in ordered:
        order = fight.orders[figure.id]
        whole = " — ".join(filter(None, (order.note, note.strip())))
        order.note = limited(whole, limits.NOTE, "A note, with the words that the order has,") or None
    return _given(change, ordered, fight.orders)


async def standing(context: Context, caller: Caller, request: Request) -> Receipt:
    async with changing(context, caller) as change:
        lookup = change.lookup()
        figures = lookup.commanded(request.who)
        declaring.set_standing(change.fight, figures, await _order(change, lookup, request))
        orders = [(figure, figure.standing_order) for figure in figures if figure.standing_order]
        lines = _described(change, "Standing order", orders)
        lines += dict.fromkeys(note for each in orders for note in declaring.allies_named(change.fight, *each))
        lines += ["The note will be public, each time that the deed is done."] if request.note else []
        change.record_order("the standing order for", "standing", figures)
    hint = "It is used in any round with no order of yours. To be not waited for at all: ⟦init away⟧."
    return change.receipt("Standing order:", *lines, hint)


async def clear_standing(context: Context, caller: Caller, who: str | None) -> Receipt:
    async with changing(context, caller) as change:
        figures = change.lookup().commanded(who)
        for figure in figures:
            figure.standing_order = None
        change.record_order("clearing the standing order for", "standing", figures)
    return change.receipt(f"No standing order for {roll_call(figures)}.")


async def cover(context: Context, caller: Caller, who: str | None, ally_name: str | None) -> Receipt:
    async with changing(context, caller) as change:
        lookup = change.lookup()
        figures = lookup.commanded(who)
        stops = not ally_name or (names.fold(ally_name) == "none" and not names.exactly("none", lookup.entries))
        ally = None if stops else lookup.figure(ally_name or "")
        for figure in figures:
            change.fight.cover(figure, ally)
        text = f"{roll_call(figures)}: {f'covering {ally.name} from volleys' if ally else 'covering nobody'}."
        concerned = [*figures, ally] if ally else figures
        change.play.tell(Notice(type="cover", text=text, quiet=True, secret=any(each.hidden for each in concerned)))
        change.record_order("the cover of", "cover", figures)
    return change.receipt(text)


async def away(context: Context, caller: Caller, *, back: bool) -> Receipt:
    async with changing(context, caller) as change:
        fight = change.fight
        own = [figure for figure in fight.present() if change.viewer.runs(figure)]
        if not own and not change.viewer.gm:
            raise Refusal("You have no figure in this fight, so nobody waits for you. ⟦init join⟧ brings one in.")
        fight.away = [user for user in fight.away if user != caller.user] + [caller.user] * (not back)
        change.play.notice("away", f"{person(caller.user)} is {'back' if back else 'away, and is not waited for'}.")
        change.record(Label(text=f"{person(caller.user)} {'coming back' if back else 'going away'}"))
        if not back:
            change.set_off()
    if back:
        return change.receipt("Welcome back. Rounds wait for you again.")
    lines = ["Rounds will not wait for your orders, or ask for them, until ⟦init away⟧ with back:True."]
    if without := listed(dict.fromkeys(figure.group for figure in own if figure.standing_order is None)):
        lines.append(f"With no ⟦init standing⟧ order, {without} will repeat the last attack, or hold.")
    return change.receipt(*lines)


def done_in(change: Change, figures: list[Figure] | None, hits: list[Figure], first: int | None = None) -> str:
    """Mark figures as having rolled. None means all of the caller's own that are up."""
    if figures is None:
        figures = [figure for figure in rounds.still_up(change.fight) if change.viewer.runs(figure)]
    rounds.done(change.play, figures, hits, first)
    change.record_about("the Done of", figures)
    return f"Done: {roll_call(figures)}."


async def done(context: Context, caller: Caller, who: str | None, hits: str | None) -> Receipt:
    async with changing(context, caller) as change:
        change.require_seen()
        lookup = change.lookup()
        foes = lookup.figures(hits) if hits and names.fold(hits) != "none" else []
        line = done_in(change, lookup.commanded(who) if who else None, foes)
    return change.receipt(line)
