"""What happens once a round's steps are played: fleeing, bleeding, regeneration, conditions and morale."""

from msgspec.structs import replace

from bot.engine import harm
from bot.engine.conditions import Condition
from bot.engine.effects.events import Outcome
from bot.engine.events import Morale, Term, total_of
from bot.engine.fight import Fight
from bot.engine.figure import Figure, ids, one_in_sight, whos
from bot.engine.figure_names import PARTY
from bot.engine.notices import ConditionEnded, MoraleDue
from bot.engine.play import Play, disengage
from bot.grouping import grouped

FEARLESS = 12


def _befalls(play: Play[Fight], figure: Figure, cause: str) -> Outcome:
    play.tell_deed(outcome := Outcome(figure=figure.who, target=figure.who, cause=cause))
    return outcome


def _change_hp(play: Play[Fight], figure: Figure, change: int, cause: str) -> None:
    if figure.dead or (change > 0 and not harm.lacks(figure)):
        return
    outcome, stood = _befalls(play, figure, cause), [] if figure.down else [figure]
    if change > 0:
        harm.heal_by(outcome, figure, change)
        return
    outcome.damage = -change
    harm.hurt(play, figure, -change)
    outcome.dies = (figure.dead and not stood) or None
    harm.tell_fallen(play, stood)


def _lose_and_regain(play: Play[Fight], figure: Figure) -> None:
    for condition in [each for each in figure.conditions if each.hp_a_round and each.times_left != 0]:
        if condition.times_left:
            fewer = replace(condition, times_left=condition.times_left - 1)
            figure.conditions = tuple(fewer if each is condition else each for each in figure.conditions)
        _change_hp(play, figure, condition.hp_a_round, condition.name)
    if figure.id in play.fight.down_at_roll and figure.owner is not None and figure.down and not figure.bound:
        _change_hp(play, figure, -1, "bleeding")
    if figure.special and (regained := min(figure.traits.regenerates, harm.lacks(figure) - figure.burns)) > 0:
        _change_hp(play, figure, regained, "its wounds close")


def _expire_conditions(play: Play[Fight], figures: list[Figure]) -> None:
    ended: dict[str, list[Figure]] = {}
    for figure in figures:
        for condition in figure.conditions:
            if condition.last_round is not None and condition.last_round <= play.fight.round:
                figure.conditions = tuple(each for each in figure.conditions if each is not condition)
                ended.setdefault(condition.name, []).append(figure)
    for name, bearers in ended.items():
        play.tell(ConditionEnded(whos(bearers), name, "its time is up"))


def check_morale(play: Play[Fight], members: list[Figure], score: int | None, parts: list[Term]) -> Morale:
    """2d6 for a group, which holds on its score or less."""
    rolled, dice = play.roll(play.numbered(f"morale/{members[0].group}"), "2d6")
    total = rolled.total + total_of(parts)
    check = Morale(one_in_sight(members), rolled.faces, parts, total, score, None if score is None else total <= score)
    check.dice = dice
    play.tell(check)
    return check


def _morale(play: Play[Fight], *, rolls: bool) -> None:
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
        _morale(play, rolls=False)


def end_round(play: Play[Fight]) -> None:
    fight = play.fight
    play.stop.moment, play.stop.segment = "End of the round", None
    for key, order in fight.orders.items():
        if order.action == "flee" and (figure := fight.figures[key]).able:
            _befalls(play, figure, "got away").condition = "fled"
            harm.impose(fight, figure, Condition("fled", stops=True), None)
            disengage(fight, figure)
    touched = [each for each in fight.present() if each.conditions or each.special or each.id in fight.down_at_roll]
    for figure in touched if fight.settings.applies_effects else ():
        _lose_and_regain(play, figure)
    _expire_conditions(play, touched)
    _morale(play, rolls=fight.settings.applies_effects)
