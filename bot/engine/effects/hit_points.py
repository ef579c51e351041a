"""An effect can wound or heal."""

import re

from bot.dice.notation import Expression, parse
from bot.engine.combat import harm
from bot.engine.core import AMOUNT, Amount, Application, Effect, Origin, Result, Wound, is_immune, read_amount
from bot.engine.events.deeds import Outcome
from bot.engine.state import Figure
from bot.engine.state.book_numbers import parse_hit_dice
from bot.text import Refusal, listed

KINDS = ("fire", "cold", "lightning", "acid", "poison", "holy", "magic")
_KIND = r"(?: (?!damage|hp)(?P<kind>[a-z]+))?(?: damage| hp)?"


class Damage(Result):
    pattern = rf"{AMOUNT}{_KIND}"
    form = "1d6 per level fire"
    about = f"Damage. Its kind, if any, is {listed(KINDS, last='or')}; or ⟦`missile⟧, for one as small as an arrow."
    slot, vague, harmful, halves = "hit points", True, True, True
    amount: Amount

    def __init__(self, found: re.Match[str]) -> None:
        if found["kind"] not in (None, *KINDS, "missile"):
            raise Refusal(f"The kinds of damage are {listed(KINDS)}.")
        self.amount, self.kind = self.read(found), found["kind"]

    def read(self, found: re.Match[str]) -> Amount:
        return read_amount(found)

    def amount_from(self, origin: Origin) -> Amount:
        return self.amount

    def complete(self, effect: Effect, typed: str) -> None:
        self.effect = effect

    def words(self, level: int) -> str:
        return f"{self.amount.at(level)} {self.kind or 'damage'}"

    def _wound(self, origin: Origin, target: Figure) -> Wound:
        harm.share_of(target, wound := Wound(self.effect.dangers(origin), origin.source))
        return wound

    def touches(self, origin: Origin, target: Figure) -> bool:
        return not target.ruled or self._wound(origin, target).share != "none"

    def apply(self, application: Application, target: Figure, outcome: Outcome) -> None:
        play, origin = application.play, application.origin
        wound, rolled = self._wound(origin, target), application.dice("damage", self.amount_from(origin), outcome)
        outcome.rolled, outcome.damage_kind = max(1, rolled.total), self.kind
        outcome.adjusted = sum(max(1, face + wound.a_die) - face for face in rolled.faces) or None
        outcome.halved = bool(outcome.saved) + (wound.share == "half") or None
        outcome.damage = harm.halved(max(1, outcome.rolled + (outcome.adjusted or 0)), outcome.halved or 0)
        harm.hurt(play, target, outcome.damage, application.effect.kind, origin.source)
        play.fight.harmed(target, "effect")

    def worth(self, origin: Origin, foe: Figure, hp: float) -> float:
        return min(hp, max(1, parse(self.amount_from(origin).at(origin.level)).average))


class ItsHp(Damage):
    pattern, form, needs_source = rf"its hp{_KIND}", "its HP fire", True
    about, vague = "Damage that is as much as its source's HP at that moment.", False

    def read(self, found: re.Match[str]) -> Amount:
        return Amount(parse("1"))

    def amount_from(self, origin: Origin) -> Amount:
        source = origin.source
        if source is None:
            return self.amount
        usual = parse(parse_hit_dice(source.hd or "1").hp).average - source.tally
        return Amount(Expression((), max(1, int(usual) if source.hp is None else source.hp)))

    def words(self, level: int) -> str:
        return f"{self.kind or 'damage'} for as much as its HP"


class Heal(Result):
    pattern, slot, heals = rf"heals? {AMOUNT}(?: hp)?", "hit points", True
    form, about = "heal 1d8", "HP come back, up to the maximum. It may go to the fallen, but not to the dead."
    amount: Amount

    def __init__(self, found: re.Match[str]) -> None:
        self.amount = read_amount(found)

    def words(self, level: int) -> str:
        return f"heals {self.amount.at(level)}"

    def touches(self, origin: Origin, target: Figure) -> bool:
        return not is_immune(target, "healing")

    def apply(self, application: Application, target: Figure, outcome: Outcome) -> None:
        harm.heal_by(outcome, target, application.roll("healing", self.amount, outcome))

    def needed_by(self, friend: Figure) -> bool:
        return friend.wounds in ("badly hurt", "down")
