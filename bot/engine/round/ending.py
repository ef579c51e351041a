"""What happens once a round's steps are played: fleeing, bleeding, regeneration, conditions and morale."""

from msgspec.structs import replace

from bot.engine.combat import harm
from bot.engine.core import Fight, Play, Rule, own_rules, rules_of
from bot.engine.events.notices import ConditionEnded
from bot.engine.round import morale
from bot.engine.state import Figure, whos


def _lose_and_regain(play: Play[Fight], figure: Figure) -> None:
    for condition in [each for each in figure.conditions if each.hp_a_round and each.times_left != 0]:
        if condition.times_left:
            fewer = replace(condition, times_left=condition.times_left - 1)
            figure.conditions = tuple(fewer if each is condition else each for each in figure.conditions)
        harm.change_hp(play, figure, condition.hp_a_round, condition.name)
    if figure.id in play.fight.down_at_roll and figure.owner is not None and figure.down and not figure.bound:
        harm.change_hp(play, figure, -1, "bleeding")
    for rule in own_rules(figure, Rule.round_ends):
        rule.round_ends(play, figure)


def _expire_conditions(play: Play[Fight], figures: list[Figure]) -> None:
    ended: dict[str, list[Figure]] = {}
    for figure in figures:
        for condition in figure.conditions:
            if condition.last_round is not None and condition.last_round <= play.fight.round:
                figure.conditions = tuple(each for each in figure.conditions if each is not condition)
                ended.setdefault(condition.name, []).append(figure)
    for name, bearers in ended.items():
        play.tell(ConditionEnded(whos(bearers), name, "its time is up"))


def end_round(play: Play[Fight]) -> None:
    fight = play.fight
    play.stop.moment, play.stop.segment = "End of the round", None
    for figure in fight.by_ids(fight.orders):
        for rule in rules_of(fight, figure, Rule.after_steps):
            rule.after_steps(play, figure)
    touched = [each for each in fight.present() if each.conditions or each.special or each.id in fight.down_at_roll]
    for figure in touched if fight.settings.applies_effects else ():
        _lose_and_regain(play, figure)
    _expire_conditions(play, touched)
    morale.check_sides(play, rolls=fight.settings.applies_effects)
