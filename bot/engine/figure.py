"""Anyone in the fight."""

from typing import Literal

from msgspec import Struct

from bot.engine.armoury import Weapon
from bot.engine.book_numbers import parse_hit_dice
from bot.engine.events import Term, Who, terms
from bot.engine.notices import Health
from bot.engine.orders import Order
from bot.engine.stats import Armor, Stats

Wounds = Literal["unhurt", "hurt", "badly hurt", "down"]
ARMOR_CLASS: dict[Armor, int] = {"none": 10, "light": 12, "medium": 14, "heavy": 16}


class Condition(Struct, frozen=True, omit_defaults=True):
    name: str
    last_round: int | None = None
    stops: bool = False
    to_hit: int = 0
    ac: int = 0
    initiative: int = 0  # Positive is faster, as with `init_bonus`.


class Figure(Stats, kw_only=True):
    id: str
    name: str
    group: str  # Its own name, for a figure that came alone.
    side: str
    owner: int | None = None  # None for the GM's.
    joined_as: str | None = None  # A player's figure keeps its first name in its dice keys.
    hidden: bool = False
    removed: bool = False
    hp: int | None = None  # None while HP is not tracked.
    max_hp: int | None = None
    max_guessed: bool = False  # It fell with its HP not tracked, so nobody has given a maximum.
    hp_rolled: bool = False
    tally: int = 0  # Damage taken while HP is not tracked.
    own_ac: int | None = None
    weapon: str
    kit: dict[str, str | None] = {}  # Weapons that it carries, each with its own damage.
    conditions: list[Condition] = []
    standing_order: Order | None = None

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.group, self.owner, self.hidden)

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
        return self.has("fled")

    @property
    def standing(self) -> bool:
        return not self.removed and (self.hp is None or self.hp > 0) and not (self.conditions and self.fled)

    @property
    def stopped_by(self) -> str | None:
        """The condition that keeps it from acting, if any."""
        return next((condition.name for condition in self.conditions if condition.stops), None)

    @property
    def able(self) -> bool:
        if self.removed or (self.hp is not None and self.hp <= 0):
            return False
        return not (self.conditions and (self.stopped_by or self.fled))

    @property
    def absence(self) -> str | None:
        """Why it takes no part, in words that follow its name."""
        if self.able:
            return None
        if self.removed:
            return "has left"
        if self.down:
            return "is down"
        return "has fled" if self.fled else f"is {self.stopped_by}"

    @property
    def base_ac(self) -> int:
        return ARMOR_CLASS[self.armor] + self.shield if self.own_ac is None else self.own_ac

    @property
    def ac(self) -> int:
        return self.base_ac + sum(condition.ac for condition in self.conditions) if self.conditions else self.base_ac

    @property
    def dice_or_levels(self) -> int:
        return parse_hit_dice(self.hd).whole if self.hd else self.level

    @property
    def health(self) -> Health:
        return Health(self.hp, None if self.max_guessed and self.down else self.max_hp, self.tally)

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
        own = [Term(self.to_hit)] if self.to_hit else []
        return own + terms(*[(each.name, each.to_hit) for each in self.conditions]) if self.conditions else own

    def quickness(self) -> list[tuple[str, int]]:
        """What helps its initiative under any rules. Positive is faster."""
        own = [("bonus" if self.init_bonus > 0 else "penalty", self.init_bonus)] if self.init_bonus else []
        return own + [(each.name, each.initiative) for each in self.conditions]

    def wound(self, damage: int) -> None:
        if self.hp is None:
            self.tally += damage
        else:
            self.hp -= damage


def whos(figures: list[Figure]) -> list[Who]:
    return [figure.who for figure in figures]


def ids(figures: list[Figure]) -> list[str]:
    return [figure.id for figure in figures]


def one_in_sight(figures: list[Figure]) -> Who:
    """What makes an event about a side or a group secret only while all of it is hidden."""
    return min(figures, key=lambda figure: figure.hidden).who
