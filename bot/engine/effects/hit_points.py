"""An effect can wound or heal."""

import re

from bot.dice.notation import parse
from bot.engine.combat import harm
from bot.engine.core import AMOUNT, Amount, Application, Result, Wound, is_immune, read_amount
from bot.engine.events.deeds import Outcome
from bot.engine.state import Figure
from bot.text import Refusal, listed

KINDS = ("fire", "cold", "lightning", "acid", "poison", "holy", "magic")


class Damage(Result):
    pattern = rf"{AMOUNT}(?: (?!damage|hp)(?P<kind>[a-z]+))?(?: damage| hp)?"
    form, about = "1d6 per level fire", f"Damage. Its kind, if any, is {listed(KINDS, last='or')}."
    slot, vague, harmful, halves = "hit points", True, True, True
    amount: Amount

    def __init__(self, found: re.Match[str]) -> None:
        if found["kind"] not in (None, *KINDS):
            raise Refusal(f"The kinds of damage are {listed(KINDS)}.")
        self.amount, self.kind = read_amount(found), found["kind"]

    def words(self, level: int) -> str:
        return f"{self.amount.at(level)} {self.kind or 'damage'}"

    def touches(self, target: Figure) -> bool:
        return not (self.kind and is_immune(target, self.kind))

    def apply(self, application: Application, target: Figure, outcome: Outcome) -> None:
        play, kind = application.play, application.kind
        outcome.rolled, outcome.damage_kind = application.roll("damage", self.amount, outcome), self.kind
        outcome.halved = bool(outcome.saved) + (harm.share_of(target, Wound(kind)) == "half") or None
        outcome.damage = harm.halved(outcome.rolled, outcome.halved or 0)
        harm.hurt(play, target, outcome.damage, kind, application.source)
        play.fight.harmed(target, "effect")

    def worth(self, level: int, foe: Figure) -> float:
        return min(foe.hp or 0, max(1, parse(self.amount.at(level)).average))


class Heal(Result):
    pattern, slot, heals = rf"heals? {AMOUNT}(?: hp)?", "hit points", True
    form, about = "heal 1d8", "HP come back, up to the maximum. It may go to the fallen, but not to the dead."
    amount: Amount

    def __init__(self, found: re.Match[str]) -> None:
        self.amount = read_amount(found)

    def words(self, level: int) -> str:
        return f"heals {self.amount.at(level)}"

    def touches(self, target: Figure) -> bool:
        return not is_immune(target, "healing")

    def apply(self, application: Application, target: Figure, outcome: Outcome) -> None:
        harm.heal_by(outcome, target, application.roll("healing", self.amount, outcome))

    def needed_by(self, friend: Figure) -> bool:
        return friend.wounds in ("badly hurt", "down")
