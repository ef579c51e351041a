"""The tally is what a fight came to, as the whole channel may know it."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.commands.party import party_of
from bot.engine.core import Fight, traits_of
from bot.engine.events.base import Who
from bot.engine.state import Figure, whos
from bot.engine.traits.facts import HalfShare, xp_of
from bot.grouping import grouped


@dataclass(frozen=True)
class Most:
    figures: list[Who]
    damage: int


@dataclass(frozen=True)
class Tally:
    beaten: list[Who]
    fled: list[Who]
    xp: int
    shares: list[tuple[int, list[Who]]]
    dealt: Most | None
    took: Most | None


def _most(figures: list[Figure], damage: Callable[[Figure], int]) -> Most | None:
    most = max(map(damage, figures), default=0)
    return Most(whos([each for each in figures if damage(each) == most]), most) if most else None


def _foes(fight: Fight) -> list[Figure]:
    """Give the party's foes, including those that the GM has cleared away."""
    sides = {each.side for each in party_of(fight)}
    return [each for each in fight.figures.values() if each.side not in sides]


def _beaten(figure: Figure) -> bool:
    """One that the GM has cleared away counts only if it was beaten first."""
    return figure.down or figure.stopped_by is not None


def hidden_xp(fight: Fight) -> int:
    """Give the XP that the tally leaves out, for the GM alone."""
    return sum(xp_of(each) for each in _foes(fight) if each.hidden and _beaten(each))


def view_tally(fight: Fight) -> Tally:
    party, foes = party_of(fight), [each for each in _foes(fight) if not each.hidden]
    beaten = list(filter(_beaten, foes))
    xp = sum(map(xp_of, beaten))
    sharing = (each for each in party if not (each.dead or "animal" in traits_of(each).natures))
    by_halves = grouped(sharing, lambda each: 1 if traits_of(each).first(HalfShare) else 2)
    halves = sum(own * len(figures) for own, figures in by_halves.items())
    return Tally(
        beaten=whos([each for each in beaten if each.down or not each.fled]),
        fled=whos([each for each in foes if each.fled and not each.down]),
        xp=xp,
        shares=[(xp * own // halves, whos(by_halves[own])) for own in sorted(by_halves, reverse=True)],
        dealt=_most(party, lambda each: each.dealt),
        took=_most(party, lambda each: each.taken),
    )
