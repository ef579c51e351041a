"""What happens once a round's steps are played."""

from bot.engine.fight import Fight
from bot.engine.figure import Figure, whos
from bot.engine.notices import ConditionEnded, MoraleDue
from bot.engine.play import Play
from bot.grouping import grouped


def expire_conditions(play: Play[Fight]) -> None:
    ended: dict[str, list[Figure]] = {}
    for figure in play.fight.present():
        for condition in figure.conditions[:]:
            if condition.last_round is not None and condition.last_round <= play.fight.round:
                figure.conditions.remove(condition)
                ended.setdefault(condition.name, []).append(figure)
    for name, figures in ended.items():
        play.tell(ConditionEnded(whos(figures), name))


def suggest_morale(play: Play[Fight]) -> None:
    """Point out a side's first loss, and its falling to half. Players' morale is their own affair."""
    fight = play.fight
    for side, figures in grouped([each for each in fight.present() if not each.hidden], lambda it: it.side).items():
        standing = [figure for figure in figures if figure.standing]
        lost = len(figures) - len(standing)
        mark = 2 if lost * 2 >= len(figures) else min(lost, 1)
        if mark > fight.morale_marks.get(side, 0) and any(figure.owner is None for figure in standing):
            fight.morale_marks[side] = mark
            play.tell(MoraleDue(side, figures[0].who, lost, len(figures)))
