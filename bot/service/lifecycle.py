"""Starting a fight, moving it on, taking a step back, and ending it."""

from collections.abc import Collection
from typing import Any

from bot.dice.keyed import new_seed
from bot.rules import limits, rounds
from bot.rules.events import Notice, Wait
from bot.rules.fight import Opening
from bot.rules.names import fold
from bot.rules.rulesets import RULE_SETS, load_fight
from bot.rules.sheet import within
from bot.rules.table import Table
from bot.service import characters, defaults
from bot.service.change import Change, changing, transaction
from bot.service.context import Caller, Context
from bot.service.sitting import looking
from bot.storage import encounters
from bot.storage.encounters import Label
from bot.text import Refusal, limited, quote
from bot.views.lookup import Lookup
from bot.views.replies import Draft, Offer, Receipt


async def start(
    context: Context, caller: Caller, name: str | None, choices: dict[str, Any], roles: Collection[int]
) -> Receipt:
    title = limited(name or "", limits.TITLE, "A fight's name") or "Encounter"
    async with transaction(context) as (connection, made):
        wanted = (await defaults.in_force(connection, caller)).changed(choices)
        if wanted.gm_role and wanted.gm_role not in roles:
            raise Refusal(f"Only those with the role ⟦@&{wanted.gm_role}⟧ can start a fight here. Ask one of them.")
        fight = RULE_SETS[wanted.rules](name=title, settings=wanted.settings)
        table = Table(gms=[caller.user], deadline=wanted.deadline)
        encounter = await encounters.create(
            connection, caller.guild, caller.channel, new_seed(), table, fight, caller.now
        )
        if encounter is None:
            raise Refusal(
                "This channel has a fight already. Its GM ends it with ⟦init end⟧; or start yours in a thread."
            )
        change = Change(context, connection, encounter, caller)
        made.append(change)
        change.play.notice("start", f"{title} begins, under the {fight.title} rules.")
        change.record()
    return change.receipt(f"{title} is open, under the {fight.title} rules, and you are its GM.")


def _surprise_on(lookup: Lookup, text: str) -> dict[str, int]:
    """`3`, or `party 4, foes 1`."""
    chances: dict[str, int] = {}
    for part in text.replace(":", " ").replace("=", " ").split(","):
        side, _, number = part.strip().rpartition(" ")
        if not (number.isascii() and number.isdecimal() and len(number) < 5):
            raise Refusal(f"{quote(text)} gives no number from 0 to 6. Write it like 3, or party 4 for one side.")
        sides = [lookup.side(side)] if side.strip() else [figure.side for figure in lookup.seen]
        chances |= dict.fromkeys(sides, within("surprise_on", int(number), 0, 6))
    return chances


async def begin(
    context: Context, caller: Caller, surprised: str | None, first: str | None, surprise_on: str | None
) -> Receipt:
    async with changing(context, caller, gm=True) as change:
        change.require_posting()
        lookup = change.lookup()
        if surprised and surprise_on:
            raise Refusal("surprised names who is caught, and surprise_on rolls for it. Give only one.")
        words = {"none": [], "no one": [], "nobody": [], "all": lookup.seen, "everyone": lookup.seen}
        caught = None
        if surprised:
            named = words[fold(surprised)] if fold(surprised) in words else lookup.figures(surprised)
            caught = [figure for figure in named if figure.standing]
        chances = _surprise_on(lookup, surprise_on) if surprise_on else {}
        change.table.held_round = None
        rounds.begin(change.play, Opening(caught, chances, lookup.figures(first) if first else []))
        change.record(Label(text="the beginning of the fight"))
    return change.receipt("The fight has begun.")


async def roll(context: Context, caller: Caller) -> Receipt:
    async with changing(context, caller, gm=True) as change:
        change.require_posting()
        name = change.fight.round_name() if change.fight.round else "The free action"
        change.roll()
    return change.receipt(f"{name} is rolled.", *_waiting_for_ruling(change))


def _waiting_for_ruling(change: Change) -> list[str]:
    stop = change.view().stop if change.fight.stop else None
    return [f"⚖️ {ruling}" for ruling in stop.rulings] if stop else []


async def go_on(context: Context, caller: Caller) -> Receipt:
    async with changing(context, caller, gm=True) as change:
        change.require_posting()
        unreported = change.fight.stop is not None and any(up.fends for up in change.fight.stop.up)
        change.go_on()
    notes = ["A fend that was not reported with ⟦init done⟧ counts as a miss."] * unreported
    return change.receipt("The fight goes on.", *notes, *_waiting_for_ruling(change))


async def undo(context: Context, caller: Caller) -> Receipt:
    async with changing(context, caller, gm=True) as change:
        encounter = change.encounter
        last = await encounters.last_undoable(change.connection, encounter.id)
        if last is None:
            raise Refusal("There is nothing left to undo: this is how the fight started. ⟦init end⟧ closes it.")
        await encounters.mark_undone(change.connection, encounter.id, last.version)
        waited_at = (change.fight.phase, change.fight.round, change.fight.stops)
        fight = encounter.fight = change.play.fight = load_fight(last.before)
        if last.label.rolled or rounds.turns_taken(fight):
            change.table.held_round = fight.round
        told, detail = (f"Undo: the GM took back {what}." for what in ("the last change", last.label.text))
        pings = [user for user in last.label.pings if user != caller.user]
        change.play.tell(Notice(type="undo", text=detail if last.label.public else told, detail=detail, pings=pings))
        if fight.phase != "setup" and waited_at != (fight.phase, fight.round, fight.stops):
            change.play.tell(Wait(type="call" if fight.phase == "orders" else "stop"))
        change.runs_on = False
        change.record()
        following = await encounters.last_undoable(change.connection, encounter.id)
    lines = [f"Took back {last.label.text}."]
    lines += ["Its orders are back, and it waits for you. The same dice will come."] * last.label.rolled
    lines += [f"Another ⟦gm undo⟧ takes back {following.label.text}."] if following else []
    return change.receipt(*lines)


async def ask_to_end(context: Context, caller: Caller) -> Receipt:
    async with looking(context, caller) as sitting:
        sitting.require_gm()
    question = f"End {sitting.fight.name}? That is final. The record stays, and the dice seed is published."
    return Receipt([question], done=False, offers=[Offer("end", Draft(sitting.encounter.id))])


async def end(context: Context, caller: Caller) -> Receipt:
    async with changing(context, caller, gm=True) as change:
        await characters.keep_wounds(change, change.fight.present())
        change.fight.phase, change.fight.stop = "ended", None
        change.play.notice("end", f"{change.fight.name} is over.")
        change.record()
    return change.receipt(f"{change.fight.name} is over.")
