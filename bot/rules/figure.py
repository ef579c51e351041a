"""Anyone in the fight."""

from typing import Literal

from pydantic import BaseModel, Field

from bot.rules.armoury import Weapon
from bot.rules.events import Term, terms
from bot.rules.orders import Order
from bot.rules.sheet import Armor
from bot.rules.stats import parse_hit_dice

Wounds = Literal["unhurt", "hurt", "badly hurt", "down"]

ARMOR_CLASS: dict[Armor, int] = {"none": 10, "light": 12, "medium": 14, "heavy": 16}


class Condition(BaseModel):
    name: str
    last_round: int | None = None
    stops: bool = False
    to_hit: int = 0
    ac: int = 0
    initiative: int = 0  # Positive is faster, as with `init_bonus`.


class Figure(BaseModel):
    id: str
    name: str
    group: str  # Its own name, for a figure that came alone.
    side: str
    owner: int | None = None  # None for the GM's.
    joined_as: str | None = None  # A player's figure keeps its first name in its dice keys.
    hidden: bool = False
    removed: bool = False
    dex: int = 10
    strength: int | None = None
    level: int = 1
    hd: str | None = None
    hp: int | None = None  # None while HP is not tracked.
    max_hp: int | None = None
    max_guessed: bool = False  # It fell with its HP not tracked, so nobody has given a maximum.
    hp_rolled: bool = False
    tally: int = 0  # Damage taken while HP is not tracked.
    own_ac: int | None = None
    to_hit: int = 0
    armor: Armor = "none"
    shield: bool = False
    weapon: str
    kit: dict[str, str | None] = Field(default_factory=dict)  # Weapons that it carries, each with its own damage.
    init_bonus: int = 0
    encumbered: bool = False
    morale: int | None = None
    conditions: list[Condition] = Field(default_factory=list)
    standing_order: Order | None = None

    @property
    def key(self) -> str:
        return self.joined_as or self.name

    def has(self, condition: str) -> bool:
        return any(each.name.casefold() == condition for each in self.conditions)

    @property
    def down(self) -> bool:
        return self.hp is not None and self.hp <= 0

    @property
    def fled(self) -> bool:
        return bool(self.conditions) and self.has("fled")

    @property
    def standing(self) -> bool:
        return not (self.removed or self.down or self.fled)

    @property
    def absence(self) -> str | None:
        """Why it takes no part, in words that follow its name."""
        if self.removed:
            return "has left"
        if self.down:
            return "is down"
        if self.fled:
            return "has fled"
        return self.stopped_by and f"is {self.stopped_by}"

    @property
    def stopped_by(self) -> str | None:
        """The condition that keeps it from acting, if any."""
        for condition in self.conditions:
            if condition.stops:
                return condition.name
        return None

    @property
    def able(self) -> bool:
        return self.standing and self.stopped_by is None

    @property
    def base_ac(self) -> int:
        return ARMOR_CLASS[self.armor] + self.shield if self.own_ac is None else self.own_ac

    @property
    def ac(self) -> int:
        return self.base_ac + sum(condition.ac for condition in self.conditions)

    @property
    def dice_or_levels(self) -> int:
        return parse_hit_dice(self.hd).whole if self.hd else self.level

    @property
    def wounds(self) -> Wounds:
        if self.down:
            return "down"
        if self.hp is None or self.max_hp is None:
            return "hurt" if self.tally else "unhurt"
        if self.hp >= self.max_hp:
            return "unhurt"
        return "badly hurt" if self.hp * 2 <= self.max_hp else "hurt"

    def damage_with(self, weapon: Weapon) -> str:
        return self.kit.get(weapon.name) or weapon.damage

    def hit_terms(self) -> list[Term]:
        return terms(("to hit", self.to_hit), *((each.name, each.to_hit) for each in self.conditions))

    def quickness(self) -> list[tuple[str, int]]:
        """What helps its initiative under any rules. Positive is faster."""
        return [
            ("bonus" if self.init_bonus > 0 else "penalty", self.init_bonus),
            *((each.name, each.initiative) for each in self.conditions),
        ]

    def wound(self, damage: int) -> None:
        if self.hp is None:
            self.tally += damage
        else:
            self.hp -= damage
