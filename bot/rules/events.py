"""What happened in a fight. Events are stored, posted and written to the JSON log."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot.rules.orders import Action, Source


class Die(BaseModel):
    key: str
    sides: int
    face: int


class Term(BaseModel):
    """One named part of a modifier."""

    label: str
    value: int


def terms(*parts: tuple[str, int]) -> list[Term]:
    return [Term(label=label, value=value) for label, value in parts if value]


def total_of(parts: list[Term]) -> int:
    return sum(part.value for part in parts)


class BaseEvent(BaseModel):
    round: int = 0
    dice: list[Die] = Field(default_factory=list)
    secret: bool = False  # For the GMs, and for `user`.
    user: int | None = None


class Surprise(BaseEvent):
    type: Literal["surprise"] = "surprise"
    side: str
    die: int | None = None  # None when the GM named the surprised.
    on: int | None = None
    surprised: bool
    figures: list[str] = Field(default_factory=list)  # When only some of the side are.


class Initiative(BaseEvent):
    type: Literal["initiative"] = "initiative"
    name: str
    roller: str | None = None
    die: int
    terms: list[Term]
    modifier: int
    score: int
    fixed: bool = False  # Everyone was surprised, so no die was rolled.


class Slot(BaseModel):
    """One line of a round's order."""

    name: str
    group: str
    side: str
    moment: str
    segment: int | None = None  # None under rules that have no segments.
    start: int | None = None  # The segment in which a spell is begun, or in which an early fend was due.
    action: Action
    shot: int = 1
    targets: list[str] = Field(default_factory=list)
    weapon: str | None = None
    spell: str | None = None
    note: str | None = None  # Players are told it with its deed.
    veiled: bool = False  # The GM's spell: what it is, and on whom, is told when it goes off.
    source: Source = "given"
    die: int | None = None
    terms: list[Term] = Field(default_factory=list)
    secret: bool = False


class Schedule(BaseEvent):
    type: Literal["schedule"] = "schedule"
    title: str
    slots: list[Slot]


class Deed(BaseEvent):
    """Something that one figure does at one moment of a round."""

    name: str
    group: str
    moment: str
    segment: int | None = None
    unseen: bool = False


class Blow(Deed):
    action: Action
    weapon: str | None = None
    target: str
    note: str | None = None
    turned_from: str | None = None  # The fallen figure that was its target.
    turned_why: str | None = None
    covering: str | None = None  # The ally whose volley shot the target took.
    arc: int | None = None  # How many figures a volley chose among.
    die: int
    terms: list[Term]
    total: int
    ac: int | None = None
    against: int | None = None  # The same, where it is no secret.
    hit: bool
    natural: bool = False  # A natural 1 or 20 overruled the total.
    damage: int = 0
    damage_dice: str | None = None
    faces: list[int] = Field(default_factory=list)


class Attack(Blow):
    type: Literal["attack"] = "attack"


class Fend(Blow):
    type: Literal["fend"] = "fend"
    check_die: int | None = None
    check_against: int | None = None  # The foe's DEX, where it is no secret.
    no_check: str | None = None  # Why a hit forced none.
    blocked: bool = False


class FendReport(Deed):
    """A fend that the table rolled itself, and says has hit."""

    type: Literal["fend_report"] = "fend_report"
    target: str
    damage: int = 0
    check_die: int | None = None
    check_against: int | None = None  # The foe's DEX, where it is no secret.
    no_check: str | None = None  # Why a hit forced none.
    blocked: bool = False


class Turn(Deed):
    """A figure is up, at a table that rolls its own attacks."""

    type: Literal["turn"] = "turn"
    action: Action
    weapon: str | None = None
    targets: list[str]
    note: str | None = None
    turned_from: str | None = None
    turned_why: str | None = None
    covering: str | None = None
    arc: int | None = None
    terms: list[Term]


class SpellCast(Deed):
    type: Literal["spell"] = "spell"
    spell: str | None = None
    targets: list[str]
    note: str | None = None
    disturbed: int | None = None
    dc: int | None = None


class Manoeuvre(Deed):
    type: Literal["manoeuvre"] = "manoeuvre"
    action: Action
    targets: list[str]
    note: str | None = None


class Lapse(Deed):
    type: Literal["lapse"] = "lapse"
    reason: str


class Down(Deed):
    type: Literal["down"] = "down"


class Save(BaseEvent):
    type: Literal["save"] = "save"
    name: str
    group: str
    die: int
    terms: list[Term]
    total: int
    against: int
    saved: bool


class Morale(BaseEvent):
    type: Literal["morale"] = "morale"
    name: str
    faces: list[int]
    terms: list[Term]
    total: int
    score: int | None = None
    holds: bool | None = None


class Roll(BaseEvent):
    type: Literal["roll"] = "roll"
    expression: str
    faces: list[int]
    dropped: list[int]
    total: int
    reason: str | None = None


class Wait(BaseEvent):
    """The fight begins to wait: for orders, or at a stop."""

    type: Literal["call", "stop"]


NoticeType = Literal[
    "start", "join", "leave", "edit", "order", "cover", "away", "assign", "hp", "jostle", "reveal",
    "condition", "morale_due", "settings", "deadline", "reminder", "pause", "gm", "undo", "end",
]  # fmt: skip


class Notice(BaseEvent):
    """Anything else, in a sentence."""

    type: NoticeType
    text: str
    detail: str | None = None  # The sentence as the GMs may read it.
    pings: list[int] = Field(default_factory=list)
    quiet: bool = False  # Logged, but not posted.
    keys: dict[str, str] | None = None  # For a figure's new name, the one that its dice keep.


Event = Annotated[
    Surprise | Initiative | Schedule | Attack | Fend | FendReport | Turn | SpellCast | Manoeuvre | Lapse | Down
    | Save | Morale | Roll | Wait | Notice,
    Field(discriminator="type"),
]  # fmt: skip
