"""Conditions, and those that the rules know by name."""

from msgspec import Struct

from bot.engine.names import fold
from bot.text import signed

HELPLESS = ("asleep", "held", "paralysed", "unconscious")
DISABLING = (*HELPLESS, "webbed", "stunned", "charmed", "petrified", "fled", "surrendered")
# The book ends these only by magic or by their own time, so no rest does.
PAST_RESTING = ("petrified", "charmed", "poisoned", "blinded", "cursed", "diseased", "feebleminded", "polymorphed")
_SPELLINGS = {
    "sleep": "asleep", "sleeping": "asleep", "slept": "asleep", "hold": "held", "hold person": "held",
    "paralyzed": "paralysed", "paralysis": "paralysed", "stun": "stunned",
    "stone": "petrified", "turned to stone": "petrified", "petrification": "petrified", "charm": "charmed",
    "blind": "blinded", "curse": "cursed", "disease": "diseased",
}  # fmt: skip


def standard(name: str) -> str:
    """A condition's name, as the rules would spell it."""
    return _SPELLINGS.get(fold(name), fold(name))


def disables(name: str) -> bool:
    return standard(name) in (*DISABLING, "fleeing")


class Condition(Struct, frozen=True, omit_defaults=True):
    name: str
    last_round: int | None = None
    stops: bool = False
    to_hit: int = 0
    ac: int = 0
    initiative: int = 0  # Positive is faster, as with `init_bonus`.
    damage: int = 0
    saves: int = 0
    least_ac: int = 0
    hp_a_round: int = 0
    times_left: int | None = None  # For `hp_a_round`, since a condition can outlast its count of rounds.

    @property
    def harmful(self) -> bool:
        return self.stops or min(self.to_hit, self.ac, self.initiative, self.damage, self.saves, self.hp_a_round) < 0

    @property
    def outlasts_rest(self) -> bool:
        return self.last_round is None and standard(self.name) in PAST_RESTING

    def does(self) -> list[str]:
        numbers = {"to hit": self.to_hit, "AC": self.ac, "initiative": self.initiative}
        numbers |= {"damage": self.damage, "saves": self.saves, "HP a round": self.hp_a_round}
        parts = ["cannot act"] if self.stops else []
        parts += [f"{signed(value)} {label}" for label, value in numbers.items() if value]
        return [*parts, f"AC at least [{self.least_ac}]"] if self.least_ac else parts
