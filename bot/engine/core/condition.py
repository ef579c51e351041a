"""A kind of condition says what one does, besides its numbers. Any other name is only a label for those."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from bot.engine.core.moments import Rule
from bot.engine.state import Condition, Figure
from bot.engine.state.conditions import SPELLINGS, standard
from bot.engine.state.figure import Lasting


class ConditionKind(Rule):
    name: ClassVar[str] = ""
    spellings: ClassVar[tuple[str, ...]] = ()
    about: ClassVar[str] = ""  # Its line of the manual. With none, an effect must put `condition` before its name.
    stops: ClassVar[bool] = False
    helpless: ClassVar[bool] = False
    asleep: ClassVar[bool] = False  # Tending ends it, and one blow can slay the GM's figure.
    spared: ClassVar[bool] = False  # Its figure has given up, and only an order that someone gives strikes it.
    outlasts_rest: ClassVar[bool] = False
    outlasts_fight: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" in vars(cls):
            CONDITIONS[cls.name] = cls()
            SPELLINGS.update(dict.fromkeys(cls.spellings, cls.name))


CONDITIONS: dict[str, ConditionKind] = {}
_LABEL = ConditionKind()


def known_conditions() -> list[str]:
    return [name for name, kind in CONDITIONS.items() if kind.about]


def kind_of(name: str) -> ConditionKind:
    return CONDITIONS.get(standard(name), _LABEL)


def is_helpless(figure: Figure) -> bool:
    return any(each.stops and kind_of(each.name).helpless for each in figure.conditions)


def sleep_of(figure: Figure) -> str | None:
    return next((kind.name for each in figure.conditions if (kind := kind_of(each.name)).asleep), None)


def is_spared(figure: Figure) -> bool:
    return any(kind_of(each.name).spared for each in figure.conditions)


def after_rest(conditions: Iterable[Condition]) -> list[Condition]:
    return [each for each in conditions if each.last_round is None and kind_of(each.name).outlasts_rest]


def lasting_of(figure: Figure, rounds_over: int | None) -> Lasting:
    """Give what it would take away after so many rounds. With None the fight has ended, and timed conditions too."""
    kept = []
    for each in (each for each in figure.conditions if kind_of(each.name).outlasts_fight):
        if each.last_round is None:
            kept.append(each)
        elif rounds_over is not None and each.last_round > rounds_over:
            kept.append(replace(each, last_round=each.last_round - rounds_over))
    return Lasting(list(figure.spent), kept, figure.drained, figure.drained_hp, figure.dead)
