"""A figure's numbers, tallied before play."""

from dataclasses import dataclass, field
from fractions import Fraction

from bot.rules.events import Term
from bot.rules.orders import Action


@dataclass(frozen=True)
class CardLine:
    title: str
    action: Action
    weapon: str | None
    modifier: list[Term] | None  # None under rules in which a weapon does not change initiative.
    chance: Fraction
    chance_of: str
    facts: list[str] = field(default_factory=list)


def percent(chance: Fraction) -> str:
    return f"{float(chance * 100):.1f}".removesuffix(".0") + "%"
