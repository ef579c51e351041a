"""A trait, a condition or an action takes part in a fight by answering some of these moments.

They are listed in the order in which they come. At each, a figure's action answers first, then its conditions, and
then its traits.
"""

from inspect import isfunction
from typing import Any, ClassVar, Literal

from msgspec import Struct

from bot.engine.core.play import Play, Swing
from bot.engine.events.base import Term
from bot.engine.state import FightState, Figure, Weapon


class Attempt(Struct, gc=False):
    """A roll to hit is being made ready. A rule may add terms, or change the AC."""

    fight: FightState
    figure: Figure
    target: Figure
    melee: bool
    terms: list[Term]
    ac: int


class Wound(Struct, gc=False):
    """Damage is on its way to a figure. A rule may cut the share of it that is taken."""

    kind: str | None
    weapon: Weapon | None = None
    share: Literal["half", "none"] | None = None


class Rule:
    """Only the moments that a subclass overrides are ever called, so the rest cost nothing."""

    moments: ClassVar[frozenset[object]] = frozenset()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        hooks = {name: hook for name, hook in vars(Rule).items() if isfunction(hook)}
        cls.moments = frozenset(hook for name, hook in hooks.items() if getattr(cls, name) is not hook)

    def struck_at(self, attempt: Attempt) -> None:
        """Someone is about to roll to hit its figure."""

    def immune_to(self, what: str) -> bool:
        """Say whether its figure ignores a kind of damage, a condition, or `healing`."""
        return False

    def may_be_immune(self, figure: Figure) -> bool:
        """Say whether only the GM knows if a harmful condition would work on its figure."""
        return False

    def defending(self, wound: Wound) -> None:
        """Damage to its figure is being worked out."""

    def absorbing(self, play: Play[Any], figure: Figure, damage: int) -> int:
        """Damage lands on its figure. Give how much of it reaches the HP."""
        return damage

    def after_hurt(self, play: Play[Any], figure: Figure, damage: int, kind: str | None) -> None:
        """Its figure has lost HP."""

    def defies_death(self) -> bool:
        """Say whether its figure is alive at 0 HP under rules that would have it dead."""
        return False

    def after_hit(self, play: Play[Any], swing: Swing) -> None:
        """Its figure has hit, and all the blows of the step have landed."""

    def after_being_hit(self, play: Play[Any], swing: Swing) -> None:
        """Its figure has been hit, and all the blows of the step have landed."""

    def after_steps(self, play: Play[Any], figure: Figure) -> None:
        """Every step of the round is played, and nothing has yet happened at its end."""

    def round_ends(self, play: Play[Any], figure: Figure) -> None:
        """The round is ending, and conditions have yet to run out."""

    def may_rise(self, figure: Figure) -> bool:
        """Say whether it can bring its fallen figure back."""
        return False
