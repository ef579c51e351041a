"""A figure that regenerates does so even when it is down, and so can rise."""

import re

from bot.engine.combat import harm
from bot.engine.core import Fight, Play, Trait
from bot.engine.state import Figure


class Regenerates(Trait):
    pattern, form = r"regenerates? ([1-9][0-9]{0,2})", "regenerates 3"
    about = "It regains that many HP at each round's end, even when down, but none that it lost to fire or acid."

    def __init__(self, found: re.Match[str]) -> None:
        self.hp = int(found[1])

    def defies_death(self) -> bool:
        return True

    def round_ends(self, play: Play[Fight], figure: Figure) -> None:
        if (regained := min(self.hp, figure.lacks - figure.burns)) > 0:
            harm.change_hp(play, figure, regained, "its wounds close")

    def may_rise(self, figure: Figure) -> bool:
        return figure.burns < (figure.max_hp or 0)
