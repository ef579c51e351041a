"""A figure can mend its wounds, come back from 0 HP, or get away at it."""

import re
from functools import partial

from bot.dice.notation import parse
from bot.engine.combat import harm
from bot.engine.core import Fight, Play, Trait
from bot.engine.events.deeds import SecretRoll
from bot.engine.state import Figure
from bot.engine.state.conditions import FLED

_RISES = "rises"  # The round at whose end it does.


class Regenerates(Trait):
    pattern = r"regenerates? ([1-9][0-9]{0,2})(?: after ([1-9][0-9]?) rounds?)?( while up)?"
    form = "regenerates 3"
    about = (
        "It regains that many HP at each round's end, even when down, but none that it lost to fire or acid. "
        "⟦`regenerates 3 after 3 rounds while up⟧ waits so long after its first wound, and stops at 0 HP."
    )

    def __init__(self, found: re.Match[str]) -> None:
        self.hp, self.delay, self.while_up = int(found[1]), int(found[2] or 0), bool(found[3])

    def defies_death(self) -> bool:
        return not self.while_up

    def after_hurt(self, play: Play[Fight], figure: Figure, damage: int, kind: str | None) -> None:
        if self.delay:
            figure.noted.setdefault("first wound", play.fight.round)

    def round_ends(self, play: Play[Fight], figure: Figure) -> None:
        now = play.fight.round
        if not figure.lacks or (self.while_up and (figure.down or figure.noted.get(_RISES) == now)):
            return
        # Only one that has a delay, or comes back from 0, is kept from it by fire.
        burns = figure.burns if self.delay or not self.while_up else 0
        waiting = self.delay and now < figure.noted.setdefault("first wound", now) + self.delay
        if not waiting and (regained := min(self.hp, figure.lacks - burns)) > 0:
            harm.change_hp(play, figure, regained, "its wounds close")

    def may_rise(self, figure: Figure) -> bool:
        return not self.while_up and figure.burns < (figure.max_hp or 0)


class Returns(Trait):
    pattern, form = r"returns after ([0-9d+]{1,12}) rounds", "returns after 2d6 rounds"
    about = (
        "So long after it falls, it rises with 1 HP. Fire or acid that drops it, or touches it while down, kills it."
    )

    def __init__(self, found: re.Match[str]) -> None:
        self.dice = str(parse(found[1]))

    def defies_death(self) -> bool:
        return True

    def after_hurt(self, play: Play[Fight], figure: Figure, damage: int, kind: str | None) -> None:
        if figure.down and not figure.dead and kind in ("fire", "acid"):
            harm.kill(figure)
            play.later.append(partial(self._tell_death, play, figure, kind))

    def _tell_death(self, play: Play[Fight], figure: Figure, kind: str) -> None:
        harm.befalls(play, figure, f"the {kind} keeps it from rising").dies = True

    def round_ends(self, play: Play[Fight], figure: Figure) -> None:
        now, due = play.fight.round, figure.noted.get(_RISES)
        if figure.dead or not figure.down:
            figure.noted.pop(_RISES, None)
        elif due is None or due < now:
            rolled, dice = play.roll_on(f"rounds/{figure.key}", self.dice)
            figure.noted[_RISES] = now + max(1, rolled.total)
            roll = SecretRoll(figure.who, "rounds", self.dice, rolled.faces, rolled.total, figure=figure.who, dice=dice)
            play.tell_deed(roll)
        elif due == now:
            harm.heal_by(harm.befalls(play, figure, "it comes back to life"), figure, 1 - (figure.hp or 0))

    def may_rise(self, figure: Figure) -> bool:
        return True


class FleesAtZero(Trait):
    pattern, form, about = "flees at 0 hp", "flees at 0 HP", "At 0 HP it is not dead, but has fled."

    def defies_death(self) -> bool:
        return True

    def after_hurt(self, play: Play[Fight], figure: Figure, damage: int, kind: str | None) -> None:
        play.later.append(partial(self._flee, play, figure))

    def _flee(self, play: Play[Fight], figure: Figure) -> None:
        if figure.down and not (figure.dead or figure.fled):
            harm.put_out(play, figure, FLED, "it slips away")
