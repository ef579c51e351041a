"""The state of a fight, and the protocol that a rule set fills in."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from pydantic import BaseModel, Field

from bot.dice.keyed import Dice
from bot.dice.notation import Rolled, parse
from bot.rules.armoury import Spell, Weapon
from bot.rules.card import CardLine
from bot.rules.events import Die, Event, Initiative, Notice, NoticeType, Term
from bot.rules.figure import Figure
from bot.rules.names import round_title
from bot.rules.orders import Action, Order, Ref
from bot.rules.settings import Settings
from bot.text import Refusal

Phase = Literal["setup", "orders", "stopped", "ended"]


class Ruling(BaseModel):
    """Something that the GM must rule on before the round goes on."""

    figure: str
    text: str
    secret: bool = False


class Up(BaseModel):
    """A figure whose player is to roll, at a table that rolls its own attacks."""

    figure: str
    fends: list[str] = Field(default_factory=list)
    in_tie: bool = False  # It has fallen in a tie, and acts all the same.


class Stop(BaseModel):
    moment: str = ""
    segment: int | None = None
    rulings: list[Ruling] = Field(default_factory=list)
    up: list[Up] = Field(default_factory=list)
    round_over: bool = False


@dataclass(frozen=True)
class Opening:
    """What the GM says in beginning a fight."""

    surprised: list[Figure] | None = None  # None: roll for it.
    surprise_on: dict[str, int] = field(default_factory=dict)
    first: list[Figure] = field(default_factory=list)


class Fight(BaseModel, ABC):
    """What every rule set shares. A rule set is a subclass, with its own state and the methods below."""

    title: ClassVar[str]
    timed_spells: ClassVar[bool]
    actions: ClassVar[tuple[Action, ...]]  # Those that differ from each other, to offer as buttons.

    rules: str
    name: str
    settings: Settings = Field(default_factory=Settings)
    phase: Phase = "setup"
    round: int = 0
    figures: dict[str, Figure] = Field(default_factory=dict)  # By id, in joining order.
    # Each weapon and spell that has been used, so that its numbers hold whatever the tables become.
    weapons: dict[str, Weapon] = Field(default_factory=dict)
    spells: dict[str, Spell] = Field(default_factory=dict)
    orders: dict[str, Order] = Field(default_factory=dict)
    last_orders: dict[str, Order] = Field(default_factory=dict)
    engaged: dict[str, list[str]] = Field(default_factory=dict)
    blocked: list[str] = Field(default_factory=list)
    stop: Stop | None = None
    stops: int = 0  # How many this round has had.
    sides_at_call: int = 2  # How many could be seen to fight when this round's orders were called for.
    away: list[int] = Field(default_factory=list)
    repeats: dict[str, int] = Field(default_factory=dict)  # How often each key has been rolled this round.
    morale_marks: dict[str, int] = Field(default_factory=dict)

    def present(self) -> list[Figure]:
        return [figure for figure in self.figures.values() if not figure.removed]

    def standing(self) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.standing]

    def by_ids(self, ids: Iterable[str]) -> list[Figure]:
        return [self.figures[each] for each in ids]

    def members(self, ref: Ref) -> list[Figure]:
        """The figures that a name stands for. A hidden one is only ever named by itself."""
        if ref.kind == "figure":
            return [self.figures[ref.key]]
        kind, key = ref.kind, ref.key
        return [each for each in self.figures.values() if getattr(each, kind) == key and not each.hidden]

    def able_sides(self) -> list[str]:
        return list(dict.fromkeys(each.side for each in self.figures.values() if each.able and not each.hidden))

    def stand_in(self, figure: Figure, target: Figure) -> Figure | None:
        return target if target.standing else self.redirected(figure, target)

    def redirected(self, figure: Figure, target: Figure) -> Figure | None:
        """The first able one of the target's group, of the enemies engaged with `figure`, or of an enemy's side."""
        able = [each for each in self.figures.values() if each.able and not each.hidden and each is not figure]
        engaged, side = self.engaged.get(figure.id, ()), [each for each in able if each.side == target.side]
        found = (
            [each for each in side if each.group == target.group]
            or [each for each in able if each.id in engaged and each.side != figure.side]
            or (side if target.side != figure.side else [])
        )
        return found[0] if found else None

    def weapon_of(self, figure: Figure, order: Order) -> Weapon:
        """The weapon, and the grip, that an order would use."""
        return self.weapons[order.weapon or figure.weapon]

    def round_name(self) -> str:
        return round_title(self.round)

    @abstractmethod
    def begin(self, play: "Play", opening: Opening) -> int:
        """Settle how the fight opens, and give the number of its first round."""

    @abstractmethod
    def open_round(self, play: "Play") -> None:
        """Get ready for orders."""

    @abstractmethod
    def check(self, figure: Figure, order: Order) -> None:
        """Refuse an order that these rules forbid this round."""

    @abstractmethod
    def advise(self, figure: Figure, order: Order) -> list[str]:
        """What its player should know about an order just given."""

    @abstractmethod
    def close_orders(self, play: "Play") -> None:
        """Fix the order of the round. Every figure that may act has an order, and holds last round's weapon."""

    @abstractmethod
    def advance(self, play: "Play") -> bool:
        """Play the next step. False when none is left."""

    @abstractmethod
    def still_to_act(self, figure: Figure) -> bool:
        """Whether some of its order is still to come, in a round that is rolled."""

    @abstractmethod
    def weapon_cost(self, figure: Figure, weapon: Weapon) -> str:
        """What using a weapon would cost the figure this round."""

    @abstractmethod
    def fend_hit(self, play: "Play", fender: Figure, foes: list[Figure], stop: Stop) -> None:
        """Apply fends that the table rolled itself."""

    @abstractmethod
    def briefing(self) -> list[str]:
        """What everyone should know in giving orders."""

    @abstractmethod
    def card(self, figure: Figure, weapons: list[Weapon]) -> list[CardLine]:
        """The figure's numbers with each weapon, tallied before play."""

    def roster_changed(self, play: "Play") -> None:
        """Someone has come, gone, risen or changed sides while orders are open."""

    def surprised(self, figure: Figure) -> bool:
        """Whether surprise keeps it from acting this round."""
        return False

    def is_volley(self, action: Action) -> bool:
        return False

    def keeps_grip(self, order: Order) -> bool:
        """Whether an order leaves the weapon in hand held as it was."""
        return False

    def fend_limit(self, figure: Figure) -> int | None:
        return None

    def may_fend(self, figure: Figure, foe: Figure) -> bool:
        return True

    def side_scores(self) -> list[Initiative]:
        """Initiative that is known before orders are given."""
        return []

    def dodge_terms(self, figure: Figure) -> list[Term]:
        """What applies to a save that needs a jump or a wriggle."""
        return []

    def covered_by(self, figure: Figure) -> Figure | None:
        """The ally that `figure` covers with its shield."""
        return None

    def cover(self, figure: Figure, ally: Figure | None) -> None:
        raise Refusal(f"The {self.title} rules have no volleys, so there is no cover. See ⟦rules⟧.")

    def jostle(self, figure: Figure) -> None:
        raise Refusal(f"The {self.title} rules do not count disturbance. Rule on the spell when it goes off.")


@dataclass
class Play:
    """One change to a fight: the dice go in, and the events come out."""

    fight: Fight
    dice: Dice
    events: list[Event] = field(default_factory=list)
    stop: Stop = field(default_factory=Stop)  # What the step being played leaves to people.

    def _unused(self, key: str) -> str:
        """A name can pass to another figure within a round, and its dice must not pass with it."""
        unused, times = key, 1
        while unused in self.fight.repeats:
            times += 1
            unused = f"{key}/again {times}"
        self.fight.repeats[unused] = 1
        return unused

    def _die(self, key: str, sides: int) -> Die:
        key = f"{self.fight.round}/{key}"
        return Die(key=key, sides=sides, face=self.dice(key, sides))

    def die(self, key: str, sides: int) -> Die:
        return self._die(self._unused(key), sides)

    def roll(self, key: str, notation: str) -> tuple[Rolled, list[Die]]:
        key = self._unused(key)
        dice: list[Die] = []

        def face(number: int, sides: int) -> int:
            dice.append(self._die(f"{key}/{number}", sides))
            return dice[-1].face

        return parse(notation).roll(face), dice

    def numbered(self, key: str) -> str:
        """`key` with a count, for a roll that can be made more than once in a round."""
        self.fight.repeats[key] = self.fight.repeats.get(key, 0) + 1
        return f"{key}/{self.fight.repeats[key]}"

    def tell(self, event: Event) -> None:
        event.round = self.fight.round
        self.events.append(event)

    def notice(
        self, kind: NoticeType, text: str, *, detail: str | None = None, secret: bool = False, pings: Iterable[int] = ()
    ) -> None:
        """Announce something. Before the fight begins, the tracker is enough for changes to the roster."""
        quiet = self.fight.phase == "setup" and kind in ("join", "leave", "hp", "condition")
        self.tell(Notice(type=kind, text=text, detail=detail, secret=secret, quiet=quiet, pings=list(pings)))
