"""A hit can take hold of its victim, or swallow it."""

import re
from typing import ClassVar

from bot.engine.conditions.holding import Seized, Swallowed, take_hold
from bot.engine.core import Application, Origin, Result, parse_effect
from bot.engine.events.deeds import Outcome
from bot.engine.state import Condition, Figure
from bot.engine.state.fight import Hold


class HoldsOn(Result):
    pattern = r"holds on(?P<all> with all)? \((?P<effect>.+)\)(?: at (?P<to_hit>-[0-9]) to hit)?"
    form, slot, harmful, needs_source, keeps_case = "holds on (1d3)", "hold", True, True, True
    about = (
        "That limb makes no more blows, and does this in each later round until either figure is down. Also "
        "⟦`holds on with all (2d8)⟧, and ⟦`holds on (1d3) at -1 to hit⟧ for each limb."
    )
    condition: ClassVar[str] = Seized.name

    def __init__(self, found: re.Match[str]) -> None:
        self.found, self.harm = found.groupdict(), parse_effect(found["effect"])

    def words(self, level: int) -> str:
        return f"{self.condition}, for {self.harm.in_full(level)} each round" if self.harm.results else self.condition

    def touches(self, origin: Origin, target: Figure) -> bool:
        return origin.source is not None and origin.source.standing and not target.has(Swallowed.name)

    def hold(self, holder: Figure, target: Figure, limb: int, round_: int) -> Hold:
        """Limb 0 stands for all of them."""
        limbs = [0 if self.found["all"] else limb]
        return Hold(holder.id, target.id, self.condition, self.harm.text, limbs, round_, int(self.found["to_hit"] or 0))

    def apply(self, application: Application, target: Figure, outcome: Outcome) -> None:
        fight, holder = application.play.fight, application.origin.source
        if holder and target.standing:
            take_hold(fight, self.hold(holder, target, application.pending.limb, fight.round))
            application.impose(target, Condition(self.condition), None, outcome)

    def worth(self, origin: Origin, foe: Figure, hp: float) -> float:
        return hp / 2


class Swallows(HoldsOn):
    pattern = r"swallows \((?P<effect>.+)\)(?: with (?:ac (?P<ac>[0-9]{1,2}) inside|(?P<dagger>room for a dagger)))?"
    form, condition = "swallows (3d6)", Swallowed.name
    about = (
        "The victim is swallowed, and takes this in each later round. It may end in ⟦`with AC 12 inside⟧ or "
        "⟦`with room for a dagger⟧."
    )

    def hold(self, holder: Figure, target: Figure, limb: int, round_: int) -> Hold:
        hold = Hold(holder.id, target.id, self.condition, self.harm.text, [], round_)
        hold.ac_inside, hold.small_weapons = int(self.found["ac"] or 0) or None, bool(self.found["dagger"])
        return hold
