"""What many fights add up to."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt

from bot.odds.simulate import Ending, Result

ENDINGS: tuple[Ending, ...] = ("wins", "loses", "neither")
CLOSE_ENOUGH = 0.02  # The margin at which the odds stop, unless a number of fights was asked for.


def percent(chance: float) -> str:
    """Only what always or never happened is 100% or 0%."""
    rounded = f"{chance:.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(rounded, rounded) if 0 < chance < 1 else rounded


@dataclass
class Odds:
    characters: dict[str, str]  # Their names, by id.
    fights: int = 0
    work: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    down: Counter[str] = field(default_factory=Counter)
    dead: Counter[str] = field(default_factory=Counter)
    number_down: Counter[int] = field(default_factory=Counter)

    def add(self, result: Result) -> None:
        self.fights += 1
        self.work += result.work
        self.endings[result.ending] += 1
        self.rounds[result.rounds] += 1
        self.number_down[len(result.down)] += 1
        self.down.update(result.down)
        self.dead.update(result.dead)

    def chance(self, ending: Ending) -> float:
        return self.endings[ending] / self.fights

    @property
    def margin(self) -> float:
        """The widest 95% margin of the three chances, by Agresti and Coull, which holds near 0 and 1."""
        shares = ((self.endings[each] + 2) / (self.fights + 4) for each in ENDINGS)
        return max(1.96 * sqrt(share * (1 - share) / (self.fights + 4)) for share in shares)

    @property
    def close_enough(self) -> bool:
        return self.margin < CLOSE_ENOUGH

    def rounds_within(self, share: float) -> int:
        """The rounds in which this share of the fights were over."""
        return sorted(self.rounds.elements())[int(share * (self.fights - 1))]

    def risks(self) -> list[tuple[str, float, float]]:
        """Each character's name, and its chances of going down and of dying."""
        return [
            (name, self.down[it] / self.fights, self.dead[it] / self.fights) for it, name in self.characters.items()
        ]

    def chances_of_number_down(self) -> list[float]:
        return [self.number_down[number] / self.fights for number in range(len(self.characters) + 1)]


@dataclass(frozen=True)
class Report:
    odds: Odds
    asked: int  # Fights.
    assumed: list[str]
    unplayed: list[str]
    warning: str | None = None  # Which way the figures err, if anything is unplayed.
    heading: str = ""  # What was tried, if not the fight as it is.
