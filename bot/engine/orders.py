"""What an order is."""

from typing import Literal

from msgspec import Struct

Source = Literal["given", "standing", "repeated", "missing"]


class Ref(Struct, frozen=True, array_like=True, gc=False):
    """What a name stood for: a figure's id, or the name of a group or side."""

    kind: Literal["figure", "group", "side"]
    key: str


class Order(Struct, gc=False, omit_defaults=True):
    action: str
    named: list[Ref] = []
    targets: list[str] = []  # The figures that `named` came to.
    place: int = 0  # Its place among figures that were ordered together, for pairing off.
    weapon: str | None = None  # None for the one in hand, until the round is rolled.
    spell: str | None = None
    casting_time: int | None = None
    note: str | None = None
    source: Source = "given"
    by_player: bool = False
    unconfirmed: bool = False  # A blow at an ally, which the round waits to have confirmed.
