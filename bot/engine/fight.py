"""The state of a fight, and what a rule set must fill in."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from msgspec import Struct

from bot.engine.armoury import Spell, Weapon
from bot.engine.card import CardLine
from bot.engine.events import Event, Remark, Ruling, Term
from bot.engine.figure import Figure
from bot.engine.names import round_title
from bot.engine.orders import Order, Ref
from bot.engine.settings import Settings
from bot.engine.stats import Tactic

if TYPE_CHECKING:
    from bot.engine.action import Action
    from bot.engine.play import Play, Swing
    from bot.engine.ruleset import RuleSet

Harm = Literal["hit", "effect", "ruling", "failed save"]
Phase = Literal["setup", "orders", "stopped", "ended"]


class Part(Struct, frozen=True, array_like=True, gc=False):
    """One figure's share of a step. `number` counts the parts of its order, such as shots."""

    figure: str
    number: int = 1


class Step(Struct, omit_defaults=True):
    """Things that happen at once: all are rolled before any lands."""

    moment: str
    parts: list[Part]
    segment: int | None = None
    phase: int = 0  # For the rule set, to tell the steps of one moment apart.
    tie: int | None = None  # In steps that share this, all who were able at the first still act.
    waits: bool = False  # At a table that rolls its own attacks, it is not called until earlier rolls are in.


class Up(Struct, omit_defaults=True):
    """A figure whose player is to roll, at a table that rolls its own attacks."""

    figure: str
    reports: list[str] = []  # The foes of whom the bot must be told whether they were hit.
    first: bool = False  # Nothing later is called until it is done.
    in_tie: bool = False  # It has fallen in a tie, and acts all the same.


class Working(Struct, omit_defaults=True):
    """An effect on its way to those that were named."""

    source: str | None  # None for the GM.
    effect: str
    named: list[Ref]
    fallen: list[str] = []
    level: int = 1
    trait: str | None = None  # The `key` of the trait that it comes from, which the GM may correct while it waits.


class Stop(Struct, omit_defaults=True):
    moment: str = ""
    segment: int | None = None
    rulings: list[Ruling] = []
    waiting: list[Working] = []  # They work when the GM goes on, unless the GM says that they fail.
    up: list[Up] = []
    round_over: bool = False


class Opening(Struct, frozen=True):
    """What the GM says in beginning a fight."""

    surprised: list[str] | None = None  # None: roll for it.
    surprise_on: dict[str, int] = {}
    first: list[str] = []


class Field(Struct, omit_defaults=True):
    distance: int = 0  # Feet between the lines.
    opening: int = 0  # That distance as the GM last set it.
    width: int | None = None
    line: list[str] = []  # Those in every side's line.
    advanced: list[str] = []  # The sides whose line has moved this round.
    struck: list[str] = []  # Loose figures that have struck in melee, and so can be reached across the distance.


class Fight(Struct, kw_only=True, omit_defaults=True, tag_field="rules"):
    """What every rule set shares. A rule set is a subclass, with its own state and the methods at the end."""

    if TYPE_CHECKING:  # msgspec would try to resolve the name, and `RuleSet` is built on this class.
        rules: ClassVar[RuleSet]

    name: str
    settings: Settings
    phase: Phase = "setup"
    round: int = 0
    figures: dict[str, Figure] = {}  # By id, in joining order.
    # Each weapon and spell that has been used, so that its numbers hold whatever the tables become.
    weapons: dict[str, Weapon] = {}
    spells: dict[str, Spell] = {}
    orders: dict[str, Order] = {}
    last_orders: dict[str, Order] = {}
    engaged: dict[str, list[str]] = {}
    surprised: list[str] = []  # Those who sit out the free action.
    plan: list[Step] = []  # What is left of the round.
    tie: int | None = None
    stood: list[str] = []  # Who was able when that tie began.
    thwarted: dict[str, str] = {}  # Those who lose the rest of their order this round, and why.
    stop: Stop | None = None
    stops: int = 0  # How many this round has had.
    sides_at_call: int = 2  # How many could be seen to fight when this round's orders were called for.
    away: list[int] = []
    caller: int | None = None
    repeats: dict[str, int] = {}  # How often each key has been rolled this round.
    morale_marks: dict[str, int] = {}
    broken: list[str] = []  # Those whose next order is to flee.
    # As they were when the round was rolled, where anything can ask.
    engaged_at_roll: dict[str, list[str]] | None = None
    down_at_roll: list[str] = []
    passing: bool = False  # The GM lets the rest of this round's `other` orders go by.
    field: Field | None = None
    charges: dict[str, bool] = {}  # This round's, and whether each has come.

    def present(self) -> list[Figure]:
        return [figure for figure in self.figures.values() if not figure.removed]

    def standing(self) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.standing]

    def able(self) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.able]

    def able_sides(self) -> list[str]:
        return list({each.side: None for each in self.able() if not each.hidden})

    def by_ids(self, ids: Iterable[str]) -> list[Figure]:
        return [self.figures[each] for each in ids]

    def members(self, ref: Ref) -> list[Figure]:
        """The figures that a name stands for. A hidden one is only ever named by itself."""
        if ref.kind == "figure":
            return [self.figures[ref.key]]
        if ref.kind == "group":
            return [each for each in self.figures.values() if each.group == ref.key and not each.hidden]
        return [each for each in self.figures.values() if each.side == ref.key and not each.hidden]

    def action(self, order: Order) -> "Action[Any]":
        return self.rules.actions[order.action]

    def ac_of(self, figure: Figure) -> int:
        return figure.ac - 1 if self.charges and self.charges.get(figure.id) else figure.ac

    def descending(self, ac: int) -> int | None:
        """The same AC counted down, under rules whose players think of it so."""
        return self.settings.ac_base - ac if self.rules.descending_ac else None

    def tactic_of(self, figure: Figure) -> Tactic:
        return self.settings.tactics if figure.tactic == "none" and figure.owner is None else figure.tactic

    def weapon_of(self, figure: Figure, order: Order) -> Weapon:
        """The weapon, and the grip, that an order would use."""
        weapon = self.weapons[order.weapon or figure.weapon]
        if weapon.thrust and self.action(order).thrusts:
            return self.weapons.get(weapon.thrust, weapon)
        return weapon

    @property
    def rounds_over(self) -> int:
        return self.round if self.stop and self.stop.round_over else max(0, self.round - 1)

    def round_name(self) -> str:
        return round_title(self.round)

    @abstractmethod
    def begin(self, play: "Play[Any]", opening: Opening) -> int:
        """Settle how the fight opens, and give the number of its first round."""

    @abstractmethod
    def open_round(self, play: "Play[Any]") -> None:
        """Get ready for orders."""

    @abstractmethod
    def schedule(self, play: "Play[Any]") -> list[Step]:
        """Order the round, and tell that. Every figure that may act has an order, and holds last round's weapon."""

    @abstractmethod
    def landed(self, play: "Play[Any]", swings: "list[Swing]") -> None:
        """Draw the consequences of blows that have just landed together."""

    @abstractmethod
    def advise(self, figure: Figure, order: Order) -> list[Remark]:
        """What its player should know about an order just given."""

    @abstractmethod
    def briefing(self) -> list[Event]:
        """What everyone should know while the round is under way."""

    @abstractmethod
    def weapon_cost(self, figure: Figure, weapon: Weapon) -> str:
        """What using a weapon would cost the figure this round."""

    @abstractmethod
    def card(self, figure: Figure, weapons: list[Weapon]) -> list[CardLine]:
        """The figure's numbers with each weapon, tallied before play."""

    def changed(self, play: "Play[Any]") -> None:
        """Follow any change that is made while orders are open."""

    def harmed(self, figure: Figure, cause: Harm) -> None:
        """Follow a harm that was no weapon's blow."""

    def why_not_use(self, figure: Figure, weapon: Weapon) -> str | None:
        """Why these rules forbid the figure a weapon this round."""
        return None

    def penalties(self, figure: Figure) -> list[Term]:
        """What these rules add to the figure's hit rolls, in a round that is rolled."""
        return []

    def dodge_terms(self, figure: Figure) -> list[Term]:
        """What these rules add to a save that needs a jump or a wriggle."""
        return []

    def marks(self, figure: Figure) -> list[Remark]:
        """What the tracker should say of the figure."""
        return []
