"""What an order is."""

from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

Action = Literal["attack", "fend", "shoot", "aim", "grapple", "cast", "move", "withdraw", "hold", "other"]
Source = Literal["given", "standing", "repeated", "missing"]

ACTIONS: tuple[Action, ...] = get_args(Action)
MISSILE: tuple[Action, ...] = ("shoot", "aim")
ARMED: tuple[Action, ...] = ("attack", "fend", *MISSILE)
CLOSING: tuple[Action, ...] = ("attack", "grapple")
STRIKING: tuple[Action, ...] = (*ARMED, "grapple")
LEAVING: tuple[Action, ...] = ("move", "withdraw")


class Ref(BaseModel):
    """What a name stood for: a figure's id, or the name of a group or side."""

    model_config = ConfigDict(frozen=True)

    kind: Literal["figure", "group", "side"]
    key: str


class Order(BaseModel):
    action: Action
    named: list[Ref] = Field(default_factory=list)
    targets: list[str] = Field(default_factory=list)  # The figures that `named` came to.
    place: int = 0  # Its place among figures that were ordered together, for pairing off.
    weapon: str | None = None  # None for the one in hand, until the round is rolled.
    spell: str | None = None
    casting_time: int | None = None
    note: str | None = None
    source: Source = "given"
    by_player: bool = False
    unconfirmed: bool = False  # A blow at an ally, which the round waits to have confirmed.
