"""The field and tactics, in words."""

from bot.engine.core.ruleset import RuleSet
from bot.engine.events.deeds import Advance
from bot.engine.events.notices import FieldSet, TacticSet
from bot.engine.names import roll_call
from bot.wording.pieces import GLUE, bold, sentence
from bot.wording.results import actor


def feet(distance: int) -> str:
    return f"{distance}{GLUE}ft"


@sentence.register
def _(event: FieldSet, rules: RuleSet) -> str:
    if event.off:
        return "The field is off: everyone can reach everyone."
    lines = f"are {feet(event.distance)} apart" if event.distance else "have met"
    return f"The lines {lines}, with room for {event.width or 'any number'} abreast."


@sentence.register
def _(deed: Advance, rules: RuleSet) -> str:
    left = f"{feet(deed.distance)} to go" if deed.distance else "the lines meet"
    if deed.feet < 0:
        return f"👣 {actor(deed)} leads the line {feet(-deed.feet)} back: {bold(f'{feet(deed.distance)} apart')}"
    return f"👣 {actor(deed)} leads the line {feet(deed.feet)} forward: {bold(left)}"


@sentence.register
def _(event: TacticSet, rules: RuleSet) -> str:
    return f"Tactic for {roll_call(event.figures)}: {event.tactic}."
