"""Taking back the last change that is not a player's order."""

from contextlib import suppress

from bot.rules import declare, rounds
from bot.rules.events import Notice, Wait
from bot.rules.fight import Fight
from bot.rules.figure import Figure
from bot.rules.roster import roll_call
from bot.rules.rulesets import load_fight
from bot.service import wounds
from bot.service.change import Change, changing
from bot.service.context import Caller, Context
from bot.storage import encounters
from bot.text import Refusal
from bot.views.replies import Receipt


def _keep(kind: str | None, was: Fight, fight: Fight, figure: Figure) -> bool:
    """Give a figure the order that it had before the undo. False if that is no longer allowed."""
    old = was.figures[figure.id]
    if kind == "cover":
        ally = was.covered_by(old)
        with suppress(Refusal, KeyError):
            fight.cover(figure, ally and fight.figures[ally.id])
            return True
    elif kind == "standing":
        if old.standing_order and not declare.carried_over(fight, figure, old.standing_order):
            return False
        figure.standing_order = old.standing_order
        return True
    elif fight.phase == "orders" and fight.round == was.round and (given := was.orders.get(figure.id)):
        order = declare.carried_over(fight, figure, given)
        if order and not declare.why_not(fight, figure) and declare.allowed(fight, figure, order):
            fight.orders[figure.id] = order
            return True
    return False


async def _keep_orders(change: Change, was: Fight, since: int) -> list[Figure]:
    """Carry players' later orders into the fight as it now is. Gives the figures that lose one."""
    fight, undone = change.fight, [since]
    lost: dict[str, Figure] = {}
    fight.weapons, fight.spells = was.weapons | fight.weapons, was.spells | fight.spells
    for version, label in (await encounters.orders_since(change.connection, change.encounter.id, since)).items():
        figures = [fight.figures[each] for each in label.figures if each in fight.figures]
        kept = {figure.id for figure in figures if _keep(label.order, was, fight, figure)}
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
        fight = encounter.fight = change.play.fight = load_fight(last.before)
        lost = await _keep_orders(change, was, last.version)
        copies = await wounds.after_undo(change, was)
        if last.label.rolled or rounds.turns_taken(fight):
            change.table.held_round = fight.round
        gone = f" The later order for {roll_call(lost)} no longer stands." if lost else ""
        told, detail = (f"Undo: the GM took back {what}.{gone}" for what in ("the last change", last.label.text))
        owners = [*last.label.pings, *(figure.owner for figure in lost)]
        pings = [user for user in dict.fromkeys(owners) if user and user != caller.user]
        change.play.tell(Notice(type="undo", text=detail if last.label.public else told, detail=detail, pings=pings))
        if fight.phase != "setup" and waited_at != change.wait:
            change.play.tell(Wait(type="call" if fight.phase == "orders" else "stop"))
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
