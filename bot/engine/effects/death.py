"""An effect can drain levels, or kill."""

import re

from bot.engine.combat import harm
from bot.engine.core import COUNT, Application, Result, read_number
from bot.engine.events.deeds import Outcome
from bot.engine.state import Figure
from bot.text import counted


class Drain(Result):
    pattern, form, harmful = rf"drains? {COUNT}(?: levels?)?", "drain 1", True
    about = "Each level or hit die lost takes its share of HP and of the maximum. At level 0 the figure dies."

    def __init__(self, found: re.Match[str]) -> None:
        self.levels = read_number(found[1], 100)

    def words(self, level: int) -> str:
        return f"drains {counted(self.levels, 'level')}"

    def apply(self, application: Application, target: Figure, outcome: Outcome) -> None:
        fight, level, had = application.play.fight, target.true_level, target.drained_hp
        outcome.drained = min(self.levels, level)
        for left in range(level, level - outcome.drained, -1):
            if target.hp is not None and target.max_hp is not None:
                loss = target.max_hp // left
                target.drained_hp += min(loss, target.max_hp - 1)
                target.hp, target.max_hp = target.hp - loss, max(1, target.max_hp - loss)
        harm.lower_level(target, outcome.drained)
        harm.settle_death(fight, target)
        if outcome.drained == level:
            harm.kill(target)
            outcome.dies = True
        else:
            outcome.drained_hp = target.drained_hp - had or None
        fight.harmed(target, "effect")


class Dies(Result):
    pattern, form, about, harmful = "dies", "dies", "The figure is dead.", True

    def words(self, level: int) -> str:
        return "death"

    def apply(self, application: Application, target: Figure, outcome: Outcome) -> None:
        harm.kill(target)
        outcome.dies = True

    def worth(self, level: int, foe: Figure) -> float:
        return foe.hp or 0
