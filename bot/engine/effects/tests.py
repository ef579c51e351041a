"""A target can escape an effect by being missed, or by saving."""

import re
from typing import Literal

from bot.engine.combat.rolls import roll_save, roll_to_hit, weighed
from bot.engine.core import SIGNED, Application, Clause, Effect, Test, is_immune, read_number
from bot.engine.events.base import terms
from bot.engine.events.deeds import HitRoll
from bot.engine.state import Figure
from bot.engine.state.classes import SAVE_WORDS
from bot.text import Refusal, quote, signed


class RollToHit(Test):
    pattern, form, needs_source = "hit roll", "hit roll", True
    about = "Its source must first hit, with its own bonus and conditions, and no weapon, STR or DEX."

    def words(self, level: int) -> str:
        return "on a hit"

    def narrow(self, application: Application, targets: list[Figure]) -> list[Figure]:
        play, source, hit = application.play, application.source, []
        if source is None:
            return targets
        # The hidden come last, so that the numbers in the others' dice keys do not count them.
        for number, target in enumerate(sorted(targets, key=lambda each: each.hidden), 1):
            blow = HitRoll(figure=source.who, action=play.fight.orders[source.id].action, target=target.who, hit=False)
            roll_to_hit(play, blow, weighed(play.fight, source, target, source.hit_terms(), melee=False), number)
            play.tell_deed(blow)
            application.rolls_at = len(play.events)
            if blow.hit:
                play.fight.harmed(target, "hit")
                hit.append(target)
        return hit


class Alone(Clause):
    pattern, form, about = rf"{SIGNED} alone", "-2 alone", "That is added to the save if the effect has one target."

    def __init__(self, found: re.Match[str]) -> None:
        self.bonus = read_number(found[1])

    def complete(self, effect: Effect, typed: str) -> None:
        if not effect.first(SavingThrow):
            raise Refusal(f"{quote(typed)} needs a save to apply to, as in: held, save spells negates, -2 alone.")


class SavingThrow(Test):
    pattern = (
        r"save (?:vs\.? |versus |against )?(?P<kind>[a-z]+)(?: (?:at )?(?P<bonus>[+-] ?[0-9]{1,6}))?"
        r"(?: (?:for )?(?P<result>half|halves|negates))?"
    )
    form, harmful = "save poison +2 negates", True
    about = (
        "A save ⟦`negates⟧ it, or takes ⟦`half⟧ the damage and none of the rest. One against poison makes it poison."
    )

    def __init__(self, found: re.Match[str]) -> None:
        if found["kind"] not in SAVE_WORDS or not found["result"]:
            kinds = "death, poison, wands, paralysis, breath or spells"
            raise Refusal(f"A save is against {kinds}, and ends in half or negates.")
        self.against, self.bonus, self.half = found["kind"], read_number(found["bonus"]), found["result"] != "negates"
        self.kind = "poison" if self.against == "poison" else None

    def complete(self, effect: Effect, typed: str) -> None:
        self.alone = sum(clause.bonus for clause in effect.all(Alone))

    def words(self, level: int) -> str:
        bonuses = f" at {signed(self.bonus)}" if self.bonus else ""
        bonuses += f" ({signed(self.alone)} if alone)" if self.alone else ""
        return f"{'half on' if self.half else 'negated by'} a save against {self.against}{bonuses}"

    def admits(self, target: Figure) -> bool:
        return not (self.kind and is_immune(target, self.kind))

    def chance(self, effect: Effect) -> float:
        return 0.75 if self.half and any(result.halves for result in effect.results) else 0.5

    def saved(self, application: Application, target: Figure) -> Literal["half", "negates", "fails"]:
        parts = terms(("modifier", self.bonus), ("alone", self.alone if len(application.targets) == 1 else 0))
        if not roll_save(application.play, target, self.against, parts):
            return "fails"
        return "half" if self.half else "negates"
