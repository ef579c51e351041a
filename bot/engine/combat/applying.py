"""An effect is applied by asking its clauses in turn."""

from typing import Any

from bot.engine.combat import harm
from bot.engine.combat.targets import taken_by
from bot.engine.core import Application, Play, Result, Test, parse_effect
from bot.engine.events.deeds import Outcome
from bot.engine.state import Figure, PendingEffect


def _touch(application: Application, target: Figure, results: list[Result], cause: str | None) -> None:
    save = next(filter(None, (test.saved(application, target) for test in application.effect.tests)), None)
    if save in ("half", "negates"):
        results = [result for result in results if result.halves and save == "half"]
    if results:
        outcome = Outcome(figure=application.who, target=target.who, cause=cause)
        outcome.saved = None if save is None else save != "fails"
        application.play.tell_deed(outcome)
        for result in results:
            result.apply(application, target, outcome)


def apply_effect(play: Play[Any], pending: PendingEffect, cause: str | None = None) -> None:
    effect, source = parse_effect(pending.effect), play.fight.figures.get(pending.source)
    targets = taken_by(play.fight, pending)
    application = Application(play, effect, source, pending.level, targets, len(play.events))
    were_standing = [each for each in targets if each.standing]
    results = {each.id: effect.results_for(each) for each in targets}
    taken = [each for each in targets if results[each.id]]
    # A roll to hit is made only against those whom the effect would take.
    for clause in sorted(effect.clauses, key=lambda clause: isinstance(clause, Test)):
        taken = clause.narrow(application, taken)
    for target in taken:
        _touch(application, target, results[target.id], cause)
    for target in (each for each in targets if not results[each.id]):
        play.tell_deed(Outcome(figure=application.who, target=target.who, cause=cause, unaffected=True))
    harm.tell_fallen(play, were_standing)
