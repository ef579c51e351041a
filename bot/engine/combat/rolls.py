"""A d20 is rolled to hit, and to save."""

from typing import Any

from bot.engine.core import Attempt, Fight, Play, Rule, rules_of
from bot.engine.events.base import Term, terms, total_of
from bot.engine.events.deeds import Blow, Save
from bot.engine.state import Figure
from bot.engine.state.classes import SAVE_WORDS


def roll_save(play: Play[Any], figure: Figure, against: int | str, parts: list[Term]) -> bool:
    """Against a number, or one of the figure's five saves."""
    die = play.die(play.numbered(f"save/{figure.key}"), 20)
    parts = parts + terms(*[(each.name, each.saves) for each in figure.conditions])
    versus, number = (
        (against, figure.save_numbers[SAVE_WORDS[against]]) if isinstance(against, str) else (None, against)
    )
    total = die.face + total_of(parts)
    save = Save(figure=figure.who, dice=[die], die=die.face, terms=parts, total=total, saved=total >= number)
    save.against, save.versus = number, versus
    play.tell_deed(save)
    if not save.saved:
        play.fight.harmed(figure, "failed save")
    return save.saved


def weighed(fight: Fight, figure: Figure, target: Figure, parts: list[Term], *, melee: bool) -> Attempt:
    """Let the target's rules have their say on a roll to hit it."""
    attempt = Attempt(fight, figure, target, melee, parts, target.ac)
    for rule in rules_of(fight, target, Rule.struck_at):
        rule.struck_at(attempt)
    return attempt


def roll_to_hit(play: Play[Fight], blow: Blow, attempt: Attempt, number: int) -> None:
    """Fill in the blow's roll. Any terms that it has already come last."""
    fight, die, parts = play.fight, play.die(f"attack/{attempt.figure.key}/{number}", 20), attempt.terms + blow.terms
    face, ac = die.face, attempt.ac
    total = face + total_of(parts)
    hit = face == 20 if fight.settings.naturals and face in (1, 20) else total >= ac
    blow.dice, blow.die, blow.terms, blow.total, blow.ac = [die], face, parts, total, ac
    blow.hit, blow.natural = hit, hit != (total >= ac)
    if fight.rules.descending_ac:
        blow.descending_ac = fight.settings.ac_base - ac
