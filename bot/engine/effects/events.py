"""What effects, items and turning do."""

from bot.engine.events import Blow, Deed, Felt, OfPlayers, Public, Who

GM = Who("", "GM", "GM")
GMS_HAND = "By the GM's word"


class ItemUsed(Deed):
    kind = "use"
    item: Public[str | None] = None
    targets: Felt[list[Who]] = []
    note: Public[str | None] = None


class HitRoll(Blow):
    """The roll to hit that an effect begins with."""


class EffectRoll(Deed):
    """An amount, rolled once for all whom an effect takes."""

    kind = "effect_roll"
    among: Felt[Who]
    amount: Felt[str]  # "damage", "healing", "hit dice" or "rounds".
    notation: Felt[str]
    faces: Felt[list[int]]
    total: Felt[int]


class Outcome(Deed, kw_only=True):
    """What came of an effect for one target. `figure` is its source."""

    kind = "effect"
    target: Felt[Who]
    cause: Felt[str | None] = None
    saved: Felt[bool | None] = None  # None if there is no save against it.
    damage: Felt[int | None] = None
    damage_kind: Felt[str | None] = None
    rolled: Felt[int | None] = None  # The damage before it was halved, so many times.
    halved: Felt[int | None] = None
    from_rolls: Felt[list[str] | None] = None  # Those of its amounts that an `EffectRoll` gave.
    healed: Felt[int | None] = None
    rises: Felt[bool | None] = None  # It was down, and the healing brings it above 0.
    condition: Felt[str | None] = None
    does: OfPlayers[str | None] = None
    last_round: Felt[int | None] = None
    lifted: Felt[str | None] = None
    drained: Felt[int | None] = None
    drained_hp: OfPlayers[int | None] = None  # From both its HP and its maximum.
    dies: Felt[bool | None] = None
    unaffected: Felt[bool | None] = None


class Turning(Deed):
    kind = "turning"
    faces: Public[list[int]] = []
    levels: Public[list[int]] = []  # The second 2d6, if any can be affected.
    note: Public[str | None] = None
    tried: Public[bool] = True
    needed: Public[int | None] = None  # For the weakest of the undead. 2 is any roll, and 13 none.
    too_strong: Public[bool] = False  # Some needed more than was rolled.
    too_many: Public[bool] = False  # The levels did not go round.
