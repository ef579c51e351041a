"""The GM's rulings, house rules and seat."""

from typing import Any

from bot.rules import declare, rulings
from bot.rules.figure import Condition
from bot.rules.roster import roll_call
from bot.rules.settings import spelled
from bot.service.change import changing
from bot.service.context import Caller, Context
from bot.service.sitting import looking
from bot.storage.encounters import Label
from bot.text import NOBODY, Refusal, listed, person
from bot.views.replies import Receipt

MOST_GMS = 10


async def hp(context: Context, caller: Caller, who: str, amount: str) -> Receipt:
    async with changing(context, caller, gm=True) as change:
        figures = change.lookup().figures(who)
        lines = rulings.change_hp(change.play, figures, amount)
        change.record_about("the HP change of", figures)
    return change.receipt(*lines)


async def jostle(context: Context, caller: Caller, who: str) -> Receipt:
    async with changing(context, caller, gm=True) as change:
        change.require_seen()
        figures = change.lookup().figures(who)
        rulings.jostle(change.play, figures)
        change.record_about("the jostling of", figures)
    return change.receipt(f"Jostled: {roll_call(figures)}. A spell that has yet to go off this round is disturbed.")


async def condition(
    context: Context,
    caller: Caller,
    who: str,
    name: str,
    rounds: int | None,
    can_act: bool | None,
    modifiers: dict[str, int],
) -> Receipt:
    stops = rulings.disables(name) if can_act is None else not can_act
    async with changing(context, caller, gm=True) as change:
        figures = change.lookup().figures(who)
        line = rulings.impose(change.play, figures, Condition(name=name, stops=stops, **modifiers), rounds)
        change.record_about("the condition on", figures)
    return change.receipt(line)


async def lift(context: Context, caller: Caller, who: str, name: str) -> Receipt:
    async with changing(context, caller, gm=True) as change:
        figures = change.lookup().figures(who)
        line = rulings.lift(change.play, figures, name)
        change.record_about("lifting the condition from", figures)
    return change.receipt(line)


async def save(context: Context, caller: Caller, who: str, against: int, modifier: int, *, dodge: bool) -> Receipt:
    async with changing(context, caller, gm=True) as change:
        figures = change.lookup().figures(who)
        saves = rulings.save(change.play, figures, against, modifier, dodge=dodge)
        change.record_about("the saves of", figures)
    names = {each.name for each in saves if not each.saved}
    if not names:
        return change.receipt("Everyone saved.")
    failed = roll_call((figure for figure in figures if figure.name in names), whole=True)
    return change.receipt("These failed. The line can be pasted into who, for ⟦gm hp⟧ or ⟦gm condition⟧:", failed)


async def morale(context: Context, caller: Caller, who: str, score: int | None, modifier: int) -> Receipt:
    async with changing(context, caller, gm=True) as change:
        figures = change.lookup().figures(who)
        checks = rulings.morale(change.play, figures, score, modifier)
        change.record_about("the morale check of", figures)
    lines = [
        f"{each.name} rolled {each.total} against {each.score}, and {'holds' if each.holds else 'breaks'}."
        if each.score
        else f"{each.name} rolled {each.total}, and has no morale score. It holds if its score is that or more."
        for each in checks
    ]
    return change.receipt(*lines, "If any flee, ⟦gm condition⟧ marks them as fled.")


async def settings(context: Context, caller: Caller, choices: dict[str, Any]) -> Receipt:
    if not choices:
        async with looking(context, caller) as sitting:
            lines = [f"{name}: {spelled(name, value)}" for name, value in sitting.fight.settings]
        return sitting.receipt(f"This fight, under the {sitting.fight.title} rules:", *lines, done=False)
    async with changing(context, caller, gm=True) as change:
        fight, old = change.fight, change.fight.settings
        fight.settings = old.changed(choices)
        changed = [
            f"{name} {spelled(name, value)} (was {spelled(name, getattr(old, name))})"
            for name, value in fight.settings
            if value != getattr(old, name)
        ]
        if changed:
            change.play.notice("settings", f"House rules changed: {listed(changed)}.")
        dropped = declare.drop_forbidden(fight, fight.present())
        change.record(Label(text="the change of house rules") if changed else None)
    lines = [f"Changed: {listed(changed)}." if changed else "Those are the settings already.", *dropped]
    if fight.settings.ac_base != old.ac_base and fight.figures:
        lines.append("Figures already in the fight keep their AC and to hit. ⟦init edit⟧ reads one in again.")
    return change.receipt(*lines)


async def share(context: Context, caller: Caller, user: int, *, remove: bool) -> Receipt:
    async with changing(context, caller, gm=True) as change:
        gms = [each for each in change.table.gms if each != NOBODY]
        if (user in gms) != remove:
            raise Refusal(f"{person(user)} is {'not' if remove else 'already'} a GM here. ⟦init status⟧ lists the GMs.")
        if remove and gms == [user]:
            raise Refusal("A fight needs a GM. Add another with ⟦gm share⟧ first.")
        if not remove and len(gms) >= MOST_GMS:
            raise Refusal(f"A fight can have {MOST_GMS} GMs. Take one off with remove:True first.")
        change.table.gms = [each for each in gms if each != user] + [user] * (not remove)
        change.involve(user)
        text = f"{person(user)} is {'no longer' if remove else 'now'} a GM of this fight."
        change.play.notice("gm", text, pings=[user] * (not remove))
        change.record()
    return change.receipt(text)


async def takeover(context: Context, caller: Caller) -> Receipt:
    if not caller.manager:
        raise Refusal("Taking over needs the Manage Server permission. The GM can add you with ⟦gm share⟧.")
    async with changing(context, caller) as change:
        # The table must be told before the new GM sees any secret.
        change.require_posting()
        if change.table.gms == [caller.user]:
            raise Refusal("You are the GM of this fight already. ⟦init status⟧ shows where it stands.")
        former = [user for user in change.table.gms if user != caller.user]
        change.table.gms = [caller.user]
        text = f"{person(caller.user)} has taken over as GM from {listed(map(person, former))}."
        change.play.notice("gm", text, pings=former)
        change.record()
    return change.receipt("You are now the GM, and the table has been told.")
