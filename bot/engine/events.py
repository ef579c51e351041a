"""What happened in a fight, as data. The view works out who may know it, and `bot.wording` has the words.

A field is for the GMs alone unless its type says otherwise, and so is any event that then lacks a required field.
"""

from typing import Annotated, ClassVar, Literal, TypeVar

from msgspec import Struct

from bot.engine.orders import Source

T = TypeVar("T")
Public = Annotated[T, "public"]
Felt = Annotated[T, "felt"]  # Public even when a hidden figure does it to someone in sight.
OfPlayers = Annotated[T, "of players"]  # Public if it is about players' figures.
NAMES = "⟦⟧"  # In a text, stands for the figures that its event has.


class Who(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A figure as it then was. With no id, a group or side that is in sight."""

    id: str
    name: str
    group: str
    owner: int | None = None
    hidden: bool = False


class Die(Struct, frozen=True, array_like=True, gc=False):
    key: Public[str]
    sides: Public[int]
    face: Public[int]


class Term(Struct, frozen=True, array_like=True, gc=False):
    """One named part of a modifier."""

    value: Felt[int]
    label: Public[str] = "to hit"


def terms(*parts: tuple[str, int]) -> list[Term]:
    return [Term(value, label) for label, value in parts if value]


def total_of(parts: list[Term]) -> int:
    total = 0
    for part in parts:
        total += part.value
    return total


class Event(Struct, gc=False, kw_only=True, omit_defaults=True, tag=True, tag_field="is"):
    """Its class's name is stored with it."""

    kind: ClassVar[str]  # Its `type` in the JSON log.
    quiet: ClassVar[bool] = False  # Logged, but not posted.
    tracked: ClassVar[bool] = False  # Before the fight begins, the tracker is enough for it.

    round: Felt[int] = 0
    dice: Public[list[Die]] = []

    @property
    def only_for(self) -> int | None:
        """The one person besides the GMs who may know of it, if it is private. 0 for nobody."""
        return None

    @property
    def also_for(self) -> int | None:
        """A second such person."""
        return None


class Remark(Event):
    """A rule set's own words about some figures, for a reply, a call for orders or a stop. It is never logged."""

    text: Public[str]
    figures: Public[list[Who]] = []


class Ruling(Event):
    """Something that the GM must rule on before the round goes on."""

    figure: Public[Who]
    about: Public[Who]  # Whom it makes no sense without.
    action: Public[str]
    targets: Public[list[Who]] = []
    spell: Public[str | None] = None
    note: Public[str | None] = None
    aside: Public[str | None] = None
    effect: OfPlayers[str | None] = None  # In words. It has not been applied.
    waits: Public[bool] = False  # Going on applies it.
    notes: list[str] = []  # From the figure's traits.


class Surprise(Event):
    kind = "surprise"
    side: Public[str]
    among: Public[Who]  # One of the side, in sight if any is.
    surprised: Public[bool]
    die: Public[int | None] = None  # None when the GM named the surprised.
    on: Public[int | None] = None
    figures: Public[list[Who]] = []  # When only some of the side are.


class Initiative(Event, kw_only=True):
    kind = "initiative"
    die: Public[int]
    terms: Public[list[Term]] = []
    modifier: Public[int] = 0
    score: Public[int]


class SideInitiative(Initiative):
    side: Public[str]
    among: Public[Who]
    roller: Public[Who | None] = None


class Slot(Struct, gc=False, kw_only=True, omit_defaults=True):
    """One line of a round's order."""

    figure: Public[Who]
    side: Public[str]
    moment: Public[str]
    segment: Public[int | None] = None  # None under rules that have no segments.
    start: Public[int | None] = None  # The segment that its initiative gave, if it acts in another.
    action: Public[str]
    shot: Public[int] = 1
    targets: Public[list[Who]] = []
    weapon: Public[str | None] = None
    spell: OfPlayers[str | None] = None
    note: str | None = None  # Players are told it with its deed.
    source: Public[Source] = "given"
    die: Public[int | None] = None
    terms: Public[list[Term]] = []


class Schedule(Event, kw_only=True):
    kind = "schedule"
    title: Public[str]
    slots: Public[list[Slot]]


class Deed(Event, kw_only=True):
    """Something that one figure does, or that befalls it, at one moment of a round."""

    figure: Felt[Who]
    moment: Felt[str] = ""
    segment: Felt[int | None] = None


class Aimed(Deed, kw_only=True):
    action: Felt[str]
    weapon: Public[str | None] = None
    note: Public[str | None] = None
    target: Felt[Who]
    turned_from: Felt[Who | None] = None  # The fallen figure that was its target.
    turned_why: Felt[str | None] = None
    terms: Felt[list[Term]] = []


class Blow(Aimed, kw_only=True):
    kind = "attack"
    die: Felt[int | None] = None  # None against the helpless.
    total: Felt[int | None] = None
    ac: OfPlayers[int | None] = None
    descending_ac: OfPlayers[int | None] = None
    hit: Felt[bool]
    natural: Felt[bool] = False  # A natural 1 or 20 overruled the total.
    damage: Felt[int] = 0
    damage_dice: Felt[str | None] = None
    faces: Felt[list[int]] = []
    damage_terms: Felt[list[Term]] = []
    multiplier: Felt[int] = 1
    defence: Felt[Literal["half", "none"] | None] = None  # How much of the damage it took.


class Slaying(Blow, kw_only=True):
    """A blow on one of the GM's sleepers. Its damage is all of the target's HP, which players are not told."""

    slain: Felt[bool] = True
    damage: int = 0


class Turn(Aimed, kw_only=True):
    """A figure is up, at a table that rolls its own attacks."""

    kind = "turn"
    targets: Felt[list[Who]]


class SpellCast(Deed, kw_only=True):
    kind = "spell"
    spell: Public[str | None] = None
    targets: Felt[list[Who]] = []
    note: Public[str | None] = None


class Manoeuvre(Deed, kw_only=True):
    kind = "manoeuvre"
    action: Felt[str]
    targets: Public[list[Who]] = []
    note: Public[str | None] = None


class Improvisation(Manoeuvre, kw_only=True):
    """An `other`, which those whom it names notice."""

    targets: Felt[list[Who]] = []


class Advance(Deed, kw_only=True):
    """A figure takes its side's line forward, or back by so many negative feet."""

    kind = "advance"
    feet: Public[int]
    distance: Public[int]  # What is left.


class Lapse(Deed):
    kind = "lapse"
    reason: Public[str]
    spell: OfPlayers[str | None] = None
    loses_spell: Public[bool] = False
    fallen: Public[Who | None] = None
    fallen_why: Public[str | None] = None


class Down(Deed):
    kind = "down"
    dead: OfPlayers[bool | None] = None


class Save(Deed, kw_only=True):
    kind = "save"
    die: Public[int]
    terms: Public[list[Term]]
    total: Public[int]
    against: OfPlayers[int | None] = None
    saved: Public[bool]
    versus: Public[str | None] = None


class Morale(Event):
    kind = "morale"
    among: Public[Who]
    faces: Public[list[int]]
    terms: Public[list[Term]]
    total: Public[int]
    score: int | None = None
    holds: Public[bool | None] = None
    flees: Public[bool] = False  # The bot has made that its next order.


class Roll(Event):
    kind = "roll"
    user: Public[int]
    expression: Public[str]
    faces: Public[list[int]]
    dropped: Public[list[int]]
    total: Public[int]
    reason: Public[str | None] = None
    private: Public[bool] = False

    @property
    def only_for(self) -> int | None:
        return self.user if self.private else None


class Wait(Event):
    """The fight begins to wait: for orders, or at a stop. It is posted, but not logged."""

    stopped: Public[bool]
