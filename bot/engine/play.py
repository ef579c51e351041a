"""The one way to change a fight: a command and the dice go in, and events come out."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from bot.dice.keyed import Dice
from bot.dice.notation import Rolled, parse
from bot.engine.events import Blow, Deed, Die, Event
from bot.engine.fight import Fight, Stop
from bot.engine.figure import Figure

F = TypeVar("F", bound=Fight)


class Swing(Struct, frozen=True, gc=False):
    """A blow that is rolled, and has yet to land."""

    figure: Figure
    target: Figure
    event: Blow
    place: int = 0  # In its figure's routine, if it can bring a trait into play.


class Play(Generic[F]):
    """One command's work on a fight."""

    __slots__ = ("dice", "events", "fight", "later", "stop", "swings")

    def __init__(self, fight: F, dice: Dice) -> None:
        self.fight, self.dice = fight, dice
        self.events: list[Event] = []
        self.stop = Stop()  # The moment that is being played, and what it leaves to people.
        self.swings: list[Swing] = []
        self.later: list[Callable[[], object]] = []  # For once this step's blows have landed.

    def _unused(self, key: str) -> str:
        """A name can pass to another figure within a round, and its dice must not pass with it."""
        repeats, unused, times = self.fight.repeats, key, 1
        while unused in repeats:
            times += 1
            unused = f"{key}/again {times}"
        repeats[unused] = 1
        return f"{self.fight.round}/{unused}"

    def die(self, key: str, sides: int) -> Die:
        key = self._unused(key)
        return Die(key, sides, self.dice(key, sides))

    def roll(self, key: str, notation: str) -> tuple[Rolled, list[Die]]:
        key, expression, dice, faces = self._unused(key), parse(notation), [], []
        for number, sides in enumerate(expression.sides, 1):
            own = f"{key}/{number}"
            faces.append(self.dice(own, sides))
            dice.append(Die(own, sides, faces[-1]))
        return expression.add_up(faces), dice

    def numbered(self, key: str) -> str:
        """`key` with a count, for a roll that can be made more than once in a round."""
        self.fight.repeats[key] = self.fight.repeats.get(key, 0) + 1
        return f"{key}/{self.fight.repeats[key]}"

    def roll_on(self, key: str, notation: str) -> tuple[Rolled, list[Die]]:
        """Dice whose count goes on through the round, from one roll to the next."""
        expression = parse(notation)
        dice = [self.die(self.numbered(key), sides) for sides in expression.sides]
        return expression.add_up([die.face for die in dice]), dice

    def tell(self, event: Event) -> None:
        event.round = self.fight.round
        self.events.append(event)

    def tell_deed(self, deed: Deed) -> None:
        deed.round, deed.moment, deed.segment = self.fight.round, self.stop.moment, self.stop.segment
        self.events.append(deed)


class Command(ABC):
    is_order: ClassVar[bool] = False  # It changes no figure, so nothing else need follow.

    @abstractmethod
    def run(self, play: Play[Any]) -> None: ...


@dataclass
class ForFigures(Command):
    figures: list[str]

    def named(self, play: Play[Fight]) -> list[Figure]:
        return play.fight.by_ids(self.figures)


def engage(fight: Fight, one: Figure, other: Figure) -> None:
    if other.id not in fight.engaged.get(one.id, ()):
        fight.engaged.setdefault(one.id, []).append(other.id)
        fight.engaged.setdefault(other.id, []).append(one.id)


def disengage(fight: Fight, figure: Figure) -> None:
    for foe in fight.engaged.pop(figure.id, ()):
        fight.engaged[foe].remove(figure.id)
        if not fight.engaged[foe]:
            del fight.engaged[foe]


def apply(fight: Fight, command: Command, dice: Dice) -> list[Event]:
    """Change `fight` in place. After a `Refusal` it may be half changed, and must be thrown away."""
    play = Play(fight, dice)
    command.run(play)
    if not command.is_order:
        for figure in fight.by_ids(fight.engaged):
            if not figure.standing:
                disengage(fight, figure)
        if fight.phase == "orders":
            fight.changed(play)
    return play.events
