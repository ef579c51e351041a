"""Taking back the last change that is not a player's order."""

from bot.engine import waiting
from bot.engine.declare import CarryOver
from bot.engine.events import Wait
from bot.engine.fight import Fight
from bot.engine.figure import Figure
from bot.engine.names import roll_call
from bot.engine.notices import Notice
from bot.engine.play import apply
from bot.engine.ruleset import OwnCommand
from bot.service import wounds
from bot.service.change import Change, changing
from bot.service.context import Caller, Context
from bot.storage import encounters
from bot.storage.codec import load_fight
from bot.storage.encounters import Label
from bot.text import Refusal
from bot.views.replies import Receipt


def _keep(change: Change, was: Fight, label: Label, figure: str) -> bool:
    """Give a figure the order that it had before the undo. False if that is no longer allowed."""
    fight, kind = change.fight, label.order or ""
    if label.other and label.other not in fight.figures:
        return False
    command = OwnCommand([figure], kind, label.other) if kind in fight.rules.commands else CarryOver(was, figure, kind)
    try:
        # Its events are in the log already.
        apply(fight, command, change.dice)
    except Refusal:
        return False
    return True


async def _keep_orders(change: Change, was: Fight, since: int) -> list[Figure]:
    """Carry players' later orders into the fight as it now is. Gives the figures that lose one."""
    fight, undone = change.fight, [since]
    lost: dict[str, Figure] = {}

    for version, label in (await encounters.orders_since(change.connection, change.encounter.id, since)).items():
        figures = [fight.figures[each] for each in label.figures if each in fight.figures]
        kept = {figure.id for figure in figures if _keep(change, was, label, figure.id)}
        lost |= {figure.id: figure for figure in figures if figure.id not in kept}
        if not kept:
            undone.append(version)
    await encounters.mark_undone(change.connection, change.encounter.id, undone)
    return list(lost.values())


async def undo(context: Context, caller: Caller) -> Receipt:
    async with changing(context, caller, gm=True) as change:
        change.require_seen()
        encounter, was, waited_at = change.encounter, change.fight, change.wait
        last = await encounters.last_undoable(change.connection, encounter.id)
        if last is None:
            raise Refusal("There is nothing left to undo: this is how the fight started. ⟦init end⟧ closes it.")
        fight = encounter.fight = load_fight(last.before)
        lost = await _keep_orders(change, was, last.version)
        copies = await wounds.after_undo(change, was)
        if last.label.rolled or waiting.turns_taken(fight):
            change.table.held_round = fight.round
        gone = f" The later order for {roll_call(lost)} no longer stands." if lost else ""
        told, detail = (f"Undo: the GM took back {what}.{gone}" for what in ("the last change", last.label.text))
        owners = [*last.label.pings, *(figure.owner for figure in lost)]
        pings = [user for user in dict.fromkeys(owners) if user and user != caller.user]
        change.tell(Notice("undo", detail if last.label.public else told, detail, pings))
        if fight.phase != "setup" and waited_at != change.wait:
            change.tell(Wait(stopped=fight.phase != "orders"))
        change.runs_on = change.table.set_off = False
        change.record()
        following = await encounters.last_undoable(change.connection, encounter.id)
    lines = [f"Took back {last.label.text}.{gone}"]
    if last.label.rolled:
        lines.append("Its orders are back, and it waits for you. The same dice will come.")
    if copies:
        lines.append(f"{roll_call(copies)} has since joined another fight, so here it is a copy: no wounds are saved.")
    if following:
        lines.append(f"Another ⟦gm undo⟧ takes back {following.label.text}.")
    return change.receipt(*lines)
