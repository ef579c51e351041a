"""Morale is checked at a side's first loss, and when it falls to half."""

from bot.engine.core import Fight, Play
from bot.engine.events.base import Term, total_of
from bot.engine.events.deeds import Morale
from bot.engine.events.notices import MoraleDue
from bot.engine.state import Figure, ids
from bot.engine.state.figure import PARTY, one_in_sight
from bot.grouping import grouped

FEARLESS = 12


def check_morale(play: Play[Fight], members: list[Figure], score: int | None, parts: list[Term]) -> Morale:
    """2d6 for a group, which holds on its score or less."""
    rolled, dice = play.roll(play.numbered(f"morale/{members[0].group}"), "2d6")
    total = rolled.total + total_of(parts)
    check = Morale(one_in_sight(members), rolled.faces, parts, total, score, None if score is None else total <= score)
    check.dice = dice
    play.tell(check)
    return check


def check_sides(play: Play[Fight], *, rolls: bool) -> None:
    """At a side's first loss, and at its falling to half. Only those in sight count, so that it tells of no others."""
    fight = play.fight
    done = [side for side, mark in fight.morale_marks.items() if mark == 2] + ([PARTY] if rolls else [])
    seen = [each for each in fight.figures.values() if each.side not in done and not each.hidden]
    for side, figures in grouped([each for each in seen if not each.removed or each.down], lambda it: it.side).items():
        marked = fight.morale_marks.get(side, 0)
        left = [figure for figure in figures if (figure.able if rolls else figure.standing)]
        lost = len(figures) - len(left)
        mark = 2 if lost * 2 >= len(figures) else min(lost, 1)
        if mark <= marked or not any(figure.owner is None for figure in left):
            continue
        fight.morale_marks[side] = mark
        monsters = [each for each in fight.able() if each.side == side and each.owner is None] if rolls else []
        for members in grouped(monsters, lambda figure: figure.group).values():
            if (members[0].morale or FEARLESS) < FEARLESS:
                check = check_morale(play, members, members[0].morale, [])
                check.flees = not check.holds
                fight.broken += ids(members) if check.flees else []
        if not rolls or any(each.morale is None and not each.hidden for each in monsters):
            play.tell(MoraleDue(side, figures[0].who, lost, len(figures)))


def suggest_morale(play: Play[Fight]) -> None:
    """At a table whose GM rolls it."""
    if not play.fight.settings.applies_effects:
        check_sides(play, rolls=False)
