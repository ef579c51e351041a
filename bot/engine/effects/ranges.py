"""On a field, an effect reaches only so far."""

import re

from bot.engine.core import Clause, Fight, Origin
from bot.engine.field.reach import by_rank, feet_between
from bot.engine.state import Figure, Order

TOUCH = 5  # Feet.


class Within(Clause):
    pattern, form = r"within ((?:[0-9]{1,5}/[0-9]{1,5}/)?[0-9]{1,5}) (?:feet|ft)", "within 120 feet"
    about = (
        "On a field it reaches no further. 5 feet needs the reach of a blow. With ⟦`within 10/30/50 feet⟧, a hit roll "
        "has +1 at short range and −1 at long."
    )

    def __init__(self, found: re.Match[str]) -> None:
        self.ranges = tuple(map(int, found[1].split("/")))
        self.feet = self.ranges[-1]

    def words(self, level: int) -> str:
        return "by touch" if self.feet <= TOUCH else f"within {self.feet} ft"

    def reaches(self, fight: Fight, source: Figure, target: Figure) -> bool:
        if self.feet > TOUCH or target.side == source.side:
            return feet_between(fight, source, target) <= self.feet
        near = by_rank(fight, source, Order("attack"), now=True)
        return near is None or near(target)

    def widen(self, origin: Origin, taken: list[Figure]) -> list[Figure]:
        source = origin.source
        if source is None or origin.fight.field is None:
            return taken
        return [each for each in taken if self.reaches(origin.fight, source, each)]
