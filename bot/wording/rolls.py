"""Surprise, initiative, saves, morale, and dice that people roll."""

from bot.dice.notation import parse
from bot.engine.core.ruleset import RuleSet
from bot.engine.events.deeds import Initiative, Morale, Roll, Save, SideInitiative, Surprise
from bot.engine.names import roll_call
from bot.text import listed, person, signed
from bot.wording.pieces import GLUE, bold, die, faces, modifiers, note, number, sentence, struck, summed


@sentence.register
def _(event: Surprise, rules: RuleSet) -> str:
    outcome = bold("surprised") if event.surprised else "not surprised"
    if event.figures:
        outcome = f"{listed(each.name for each in event.figures)} {outcome}"
    if event.die is None:
        return f"{bold(event.side)} · {outcome}, by the GM's word"
    chance = "" if event.on is None else " ({})".format({0: "never", 1: "on a 1"}.get(event.on, f"on 1–{event.on}"))
    return f"{bold(event.side)} · d{event.dice[0].sides}{GLUE}{die(event.die)}{chance}: {outcome}"


@sentence.register
def _(event: Initiative, rules: RuleSet) -> str:
    """A figure's own is in the round's order."""
    return ""


@sentence.register
def _(roll: SideInitiative, rules: RuleSet) -> str:
    rolled = f"d{roll.dice[0].sides}{GLUE}{die(roll.die)}{modifiers(roll.terms)}"
    return f"{bold(number(roll.score))} · {roll.side} · {f'{roll.roller.name} rolls ' if roll.roller else ''}{rolled}"


@sentence.register
def _(save: Save, rules: RuleSet) -> str:
    who = f"🎲 {save.figure.name}" if save.moment else save.figure.name
    roll = summed(save.die, save.terms, save.total) + ("" if save.against is None else f" against{GLUE}{save.against}")
    outcome = "but it cannot fail" if save.certain else "saves" if save.saved else bold("fails")
    return f"{who}{f' vs {save.versus}' if save.versus else ''}:{GLUE}{roll}, {outcome}"


def save_summary(saves: list[Save]) -> list[str]:
    lines = [
        f"Against {against}. The log has each die."
        if (against := saves[0].versus or saves[0].against)
        else "The log has each die."
    ]
    for label, saved in (("Saved:", True), ("Failed:", False)):
        names = roll_call((save.figure for save in saves if save.saved == saved), whole=True)
        lines.append(f"{bold(label)} {names or 'nobody'}")
    return lines


@sentence.register
def _(check: Morale, rules: RuleSet) -> str:
    outcome = {None: "", True: ", holds", False: f", {bold('breaks')}"}[check.holds]
    roll = f"2d6{GLUE}{faces(check.faces)}{modifiers(check.terms)} ={GLUE}{number(check.total)}"
    return f"{check.among.group}: {roll}{outcome}{', and will flee' if check.flees else ''}"


def roll_line(roll: Roll) -> str:
    dice = [struck(face) if place in roll.dropped else die(face) for place, face in enumerate(roll.faces)]
    bonus = parse(roll.expression).bonus
    working = " ".join([*dice, signed(bonus), "= "] if bonus else [*dice, "= "])
    working = "" if roll.faces == [roll.total] and not bonus else working
    rolls = f"{person(roll.user)} rolls {roll.expression}{' in private' if roll.private else ''}"
    return f"🎲 {rolls}: {working}{bold(number(roll.total))}{note(roll.reason)}"


sentence.register(Roll, lambda roll, rules: roll_line(roll))
