"""An effect is a line of clauses. It serves for a spell, an item, a monster's bite and the GM's trap."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import ClassVar, Literal, TypeVar

from bot.dice.notation import parse
from bot.engine import limits
from bot.engine.core.amount import Amount
from bot.engine.core.fight import Fight
from bot.engine.core.play import Play
from bot.engine.events.base import Who
from bot.engine.events.deeds import GM, EffectRoll, Outcome
from bot.engine.state import Figure
from bot.engine.state.figure import one_in_sight
from bot.text import Refusal, limited, listed, plain_dashes, quote

CLAUSES: list[type["Clause"]] = []
C = TypeVar("C", bound="Clause")
_EXAMPLE = (
    "Write clauses with commas between, as in: 3d6 fire, save breath half, up to 4. ⟦rules⟧ effects has them all."
)


class Clause:
    """An effect takes its targets, lets each clause narrow them, tests each target, and then applies its results."""

    pattern: ClassVar[str]
    form: ClassVar[str]  # An example, for the manual.
    about: ClassVar[str]
    vague: ClassVar[bool] = False  # Its pattern fits other clauses too, so it is tried last.
    needs_target: ClassVar[bool] = True
    needs_source: ClassVar[bool] = False
    slot = ""  # Two clauses with the same slot cannot be in one effect. Each class has its own unless it names one.
    harmful = several = False
    most = 1  # How many of those named it lets the effect take.
    amount: Amount | None = None
    kind: str | None = None  # The kind of damage that it makes the effect, such as fire.

    def __init_subclass__(cls) -> None:
        if "pattern" in vars(cls):
            cls.slot = cls.slot or cls.__name__
            CLAUSES.append(cls)

    def __init__(self, found: re.Match[str]) -> None:
        """Read the clause from what its pattern found, or refuse it."""

    def complete(self, effect: "Effect", typed: str) -> None:
        """Take what it needs from the other clauses, or refuse to be without it."""

    def words(self, level: int) -> str | None:
        return None

    def widen(self, fight: Fight, source: Figure | None, taken: list[Figure]) -> list[Figure]:
        return taken

    def admits(self, target: Figure) -> bool:
        return True

    def narrow(self, application: "Application", targets: list[Figure]) -> list[Figure]:
        return targets


class Test(Clause):
    """A target may escape the effect by a roll."""

    def chance(self, effect: "Effect") -> float:
        """Give the share of the effect that a tactic expects to get through."""
        return 0.5

    def saved(self, application: "Application", target: Figure) -> Literal["half", "negates", "fails"] | None:
        return None


class Result(Clause):
    """Something comes of the effect for each target."""

    heals: ClassVar[bool] = False  # It goes to whoever of a group lacks most HP, and with no target to its user.
    halves: ClassVar[bool] = False  # Half of it gets through a save for half.

    def touches(self, target: Figure) -> bool:
        return True

    def apply(self, application: "Application", target: Figure, outcome: Outcome) -> None:
        raise NotImplementedError

    def worth(self, level: int, foe: Figure) -> float:
        """Give roughly the HP that it takes out of the fight."""
        return 1

    def needed_by(self, friend: Figure) -> bool:
        """Say whether a tactic should spend a round on it for this friend."""
        return False


class Effect:
    def __init__(self, text: str, clauses: dict[Clause, str]) -> None:
        self.text = text  # As it could be typed.
        self.clauses = sorted(clauses, key=lambda clause: CLAUSES.index(type(clause)))
        for clause, typed in clauses.items():
            clause.complete(self, typed)
        self.results, self.tests = self.all(Result), self.all(Test)
        self.harmful = any(clause.harmful for clause in clauses)
        self.heals = any(result.heals for result in self.results)
        self.needs_target = all(clause.needs_target for clause in clauses)
        self.most = max((clause.most for clause in clauses), default=1)

    def all(self, kind: type[C]) -> list[C]:
        return [clause for clause in self.clauses if isinstance(clause, kind)]

    def first(self, kind: type[C]) -> C | None:
        return next(iter(self.all(kind)), None)

    def results_for(self, target: Figure) -> list[Result]:
        """Leave out the results that the target is immune to. With none left it is unaffected."""
        if target.dead or not all(clause.admits(target) for clause in self.clauses):
            return []
        return [result for result in self.results if result.touches(target)]

    def dice(self, level: int) -> int:
        return sum(len(parse(clause.amount.at(level)).sides) for clause in self.clauses if clause.amount)

    def in_words(self, level: int) -> str:
        """Say what it would do for a source of this level: `5d6 fire, half on a save against spells`."""
        results = listed(filter(None, (result.words(level) for result in self.results)))
        others = (clause.words(level) for clause in self.clauses if not isinstance(clause, Result))
        return ", ".join(filter(None, (results, *others)))


@dataclass
class Application:
    """An effect is being applied. Each amount is rolled once, and only if someone needs it."""

    play: Play[Fight]
    effect: Effect
    source: Figure | None  # None for the GM.
    level: int
    targets: list[Figure]
    rolls_at: int  # Its amounts are told at this place among the events, so that they come before the saves.
    amounts: dict[str, int] = field(default_factory=dict)

    @property
    def who(self) -> Who:
        return self.source.who if self.source else GM

    @property
    def kind(self) -> str | None:
        return next((clause.kind for clause in self.effect.clauses if clause.kind), None)

    def roll(self, name: str, amount: Amount, outcome: Outcome | None = None) -> int:
        if outcome and amount.dice.pools:
            outcome.from_rolls = [*(outcome.from_rolls or ()), name]
        if name not in self.amounts:
            play, notation, key = self.play, amount.at(self.level), self.source.key if self.source else GM.name
            rolled, dice = play.roll_on(f"{'rounds' if name == 'rounds' else 'effect'}/{key}", notation)
            self.amounts[name] = max(1, rolled.total)
            if dice:
                roll = EffectRoll(
                    one_in_sight(self.targets), name, notation, rolled.faces, rolled.total, figure=self.who
                )
                roll.dice = dice
                play.tell_deed(roll)
                play.events.insert(self.rolls_at, play.events.pop())
                self.rolls_at += 1
        return self.amounts[name]


def _read_clause(text: str) -> Clause:
    for kind in sorted(CLAUSES, key=lambda kind: kind.vague):
        if found := re.fullmatch(kind.pattern, text):
            try:
                return kind(found)
            except Refusal as refusal:
                raise Refusal(f"I cannot read {quote(text)} in that effect. {refusal} {_EXAMPLE}") from None
    raise Refusal(f"I cannot read {quote(text)} in that effect. {_EXAMPLE}")


@lru_cache(maxsize=2048)
def parse_effect(text: str) -> Effect:
    typed = plain_dashes(limited(text, limits.EFFECT, "An effect")).rstrip("., ")
    clauses: dict[Clause, str] = {}
    for part in filter(None, map(str.strip, typed.split(","))):
        clause = _read_clause(part.lower())
        if rival := next((text for other, text in clauses.items() if other.slot == clause.slot), None):
            raise Refusal(f"{quote(rival)} and {quote(part)} cannot be in one effect. Keep one. {_EXAMPLE}")
        clauses[clause] = part
    effect = Effect(limited(", ".join(clauses.values()), limits.EFFECT, "An effect"), clauses)
    if not effect.results:
        raise Refusal(f"That effect does nothing: it needs damage, heal, a condition, lifts, dies or drain. {_EXAMPLE}")
    return effect
