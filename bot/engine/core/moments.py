"""A trait, a condition or an action takes part in a fight by answering some of these moments.

They are listed in the order in which they come. At each, a figure's action answers first, then its conditions, and
then its traits.
"""

from inspect import isfunction
from typing import Any, ClassVar

from msgspec import Struct

from bot.engine.core.play import Play, Swing, Wound
from bot.engine.events.base import Term
from bot.engine.state import FightState, Figure, Order, Weapon

Routine = tuple[str | None, ...]  # The damage of each blow: None for one that does none, and "" for one not made.


class Attempt(Struct, gc=False):
    """A blow or a roll to hit is being made ready. A rule may add terms, change the AC, or add to the damage."""

    fight: Any  # A `Fight`, which is defined in terms of these.
    figure: Figure
    target: Figure
    melee: bool
    terms: list[Term]
    ac: int
    weapon: Weapon | None = None
    place: int = 1  # In its figure's routine.
    follows_hit: bool = False  # An earlier blow of the routine has hit the same target.
    spell_dice: bool = False  # A spell adds dice, under rules where only the best spell counts.
    more_dice: str = ""  # Such as +1d6.
    doubled: str | None = None  # Why its damage is.
    magical: bool = False
    times: int = 2  # What `doubled` multiplies it by.
    certain: bool = False  # It hits with no roll.


class Throw(Struct, gc=False):
    """A save is being made ready. A rule may add terms, or make it certain."""

    against: frozenset[str]  # Words for the danger, as in a `Wound`, and the name of the save.
    terms: list[Term]
    certain: bool = False


class Rule:
    """Only the moments that a subclass overrides are ever called, so the rest cost nothing."""

    moments: ClassVar[frozenset[object]] = frozenset()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # From Python 3.14, a class's annotations are a function of it too.
        hooks = {name: hook for name, hook in vars(Rule).items() if isfunction(hook) and not name.startswith("_")}
        cls.moments = frozenset(hook for name, hook in hooks.items() if getattr(cls, name) is not hook)

    def joins(self, fight: Any, figure: Figure) -> None:
        """Its figure has come into the fight."""

    def forbids(self, fight: Any, figure: Figure, order: Order) -> str | None:
        """Say why its figure cannot carry out an order, in words that follow its name."""
        return None

    def keeps_off(self, fight: Any, figure: Figure, foe: Figure, order: Order, *, now: bool) -> str | None:
        """Say why a foe cannot name its figure in an order, or with `now` cannot strike it: "is unseen"."""
        return None

    def may_strike(self, fight: FightState, figure: Figure, foe: Figure) -> bool:
        """Say whether its figure can strike this foe at all."""
        return True

    def round_rolled(self, play: Play[Any], figure: Figure) -> None:
        """The round has its order, and no step is played yet."""

    def morale(self, fight: FightState, figure: Figure, score: int) -> int:
        """Give its figure's morale score as things stand."""
        return score

    def moment_comes(self, play: Play[Any], figure: Figure, order: Order) -> Order | None:
        """Its figure is about to act. Give any order that it must follow instead."""
        return None

    def sees_deed(self, play: Play[Any], figure: Figure, actor: Figure, order: Order) -> None:
        """Anyone is about to act. Only conditions, and the traits that they grant, are asked."""

    def routine(self, fight: Any, figure: Figure, order: Order, blows: Routine) -> Routine:
        """Give the blows that its figure makes."""
        return blows

    def striking(self, attempt: Attempt) -> None:
        """Its figure is about to roll to hit."""

    def struck_at(self, attempt: Attempt) -> None:
        """Someone is about to roll to hit its figure."""

    def intercepts(self, play: Play[Any], figure: Figure) -> str | None:
        """A roll to hit its figure has been made. Name whatever takes the blow in its place."""
        return None

    def immune_to(self, what: str) -> bool:
        """Say whether its figure ignores a kind of damage, a condition, `healing` or `spell`."""
        return False

    def may_be_immune(self, figure: Figure) -> bool:
        """Say whether only the GM knows if a harmful condition would work on its figure."""
        return False

    def saving(self, throw: Throw) -> None:
        """Its figure is about to roll a save."""

    def defending(self, wound: Wound) -> None:
        """Damage to its figure is being worked out."""

    def absorbing(self, play: Play[Any], figure: Figure, damage: int, kind: str | None) -> int:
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

    def after_routine(self, play: Play[Any], figure: Figure, swings: list[Swing]) -> None:
        """Its figure's blows of this step have landed, whether or not they hit."""

    def after_effect(self, play: Play[Any], figure: Figure, wound: Wound) -> None:
        """An effect that does damage has reached its figure, whether or not it was harmed."""

    def tended(self, play: Play[Any], figure: Figure) -> str | None:
        """Someone tends its figure. Name any condition that this ends."""
        return None

    def settles(self, play: Play[Any], figure: Figure) -> None:
        """A step or a command is over. Only conditions, and the traits that they grant, are asked."""

    def last_blows(self, play: Play[Any], figure: Figure) -> None:
        """Every step of the round is played, and nobody has yet got away."""

    def after_steps(self, play: Play[Any], figure: Figure) -> None:
        """The last blows are struck."""

    def round_ends(self, play: Play[Any], figure: Figure) -> None:
        """The round is ending, and conditions have yet to run out."""

    def runs_out(self, play: Play[Any], figure: Figure) -> None:
        """The time is up of the condition that this is, or that grants it."""

    def may_rise(self, figure: Figure) -> bool:
        """Say whether it can bring its fallen figure back."""
        return False
