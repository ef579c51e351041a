"""An effect can give a condition, say what that does, or lift one."""

import re
from typing import Any

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.combat import harm
from bot.engine.core import (
    AMOUNT,
    COUNT,
    SIGNED,
    Application,
    Clause,
    Effect,
    Result,
    is_immune,
    kind_of,
    known_conditions,
    read_amount,
    read_number,
)
from bot.engine.events.deeds import Outcome
from bot.engine.names import closest, valid_name
from bot.engine.state import Condition, Figure
from bot.engine.state.conditions import standard
from bot.text import Refusal, quote


class Lifts(Result):
    pattern, form, about = r"lifts? (?:condition )?(.+)", "lifts paralysed", "That condition ends."

    def __init__(self, found: re.Match[str]) -> None:
        self.name = standard(valid_name(found[1], "A condition"))

    def words(self, level: int) -> str:
        return f"ends {self.name}"

    def touches(self, target: Figure) -> bool:
        return target.has(self.name)

    def apply(self, application: Application, target: Figure, outcome: Outcome) -> None:
        harm.lift(target, self.name)
        outcome.lifted = self.name

    def needed_by(self, friend: Figure) -> bool:
        return True


class Imposes(Result):
    pattern, vague = rf"(?P<own>condition )?(?P<name>[^\W\d]\D*?)(?: for {AMOUNT} rounds?)?", True
    form = "held for 2d4 rounds"
    about = "A condition, with no end or for so long. One of your own needs the word first: ⟦`condition cursed⟧."

    def __init__(self, found: re.Match[str]) -> None:
        name = standard(valid_name(found["name"], "A condition"))
        if not (found["own"] or name in known_conditions()):
            near = closest(name, known_conditions(), cutoff=0.75)
            raise Refusal(
                f"Did you mean {near[0]}?" if near else "A condition of your own needs the word condition first."
            )
        self.condition = Condition(name, stops=kind_of(name).stops)
        self.amount = read_amount(found) if found["dice"] else None

    def complete(self, effect: Effect, typed: str) -> None:
        self.condition = replace(self.condition, **{detail.slot: detail.value for detail in effect.all(Detail)})
        self.harmful = self.condition.harmful

    def words(self, level: int) -> str:
        length = f" for {self.amount.at(level)} rounds".replace(" 1 rounds", " 1 round") if self.amount else ""
        does = "" if self.condition.name in known_conditions() else ", ".join(self.condition.does())
        return f"{self.condition.name}{length}{f' ({does})' if does else ''}"

    def touches(self, target: Figure) -> bool:
        return not is_immune(target, self.condition.name)

    def apply(self, application: Application, target: Figure, outcome: Outcome) -> None:
        rounds = min(limits.ROUNDS, application.roll("rounds", self.amount, outcome)) if self.amount else None
        own = harm.impose(application.play.fight, target, self.condition, rounds)
        outcome.condition, outcome.last_round = own.name, own.last_round
        outcome.does = ", ".join(replace(own, stops=False).does()) or None

    def worth(self, level: int, foe: Figure) -> float:
        return foe.hp or 0 if self.condition.stops else 1


class Detail(Clause):
    """This says something that the effect's condition does. Its slot is that field of the condition."""

    value: Any = True

    def complete(self, effect: Effect, typed: str) -> None:
        if not effect.first(Imposes):
            raise Refusal(f"{quote(typed)} needs a condition to belong to, as in: condition blessed, +1 to hit.")


class Modifier(Detail):
    pattern = rf"{SIGNED} (?:to (?=ac|damage|saves))?(to hit|damage|ac|saves|initiative)"
    form, about = "+1 to hit", "The condition adds that to hit, or to its ⟦`damage⟧, ⟦`AC⟧, ⟦`saves⟧ or ⟦`initiative⟧."

    def __init__(self, found: re.Match[str]) -> None:
        self.slot, self.value = found[2].replace(" ", "_"), read_number(found[1])


class HpEachRound(Detail):
    pattern, slot = rf"{SIGNED} hp (?:a|per|each) round", "hp_a_round"
    form, about = "-1 HP a round", "The condition takes or gives that at each round's end."

    def __init__(self, found: re.Match[str]) -> None:
        self.value = read_number(found[1], 1000)


class LeastAc(Detail):
    pattern, slot, form, about = rf"ac {COUNT}", "least_ac", "AC 16", "The condition makes ascending AC at least that."

    def __init__(self, found: re.Match[str]) -> None:
        self.value = read_number(found[1])


class CannotAct(Detail):
    pattern, slot, form, about = "cannot act", "stops", "cannot act", "The condition stops its figure."
