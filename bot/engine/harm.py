"""Losing and regaining hit points and levels, falling and dying, and conditions coming and going."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec.structs import replace

from bot.engine import limits, waiting
from bot.engine.armoury import Weapon
from bot.engine.book_numbers import fewer_hit_dice
from bot.engine.conditions import Condition, standard
from bot.engine.effects.events import Outcome
from bot.engine.events import Down
from bot.engine.fight import Fight
from bot.engine.figure import Figure
from bot.engine.play import Play, disengage

DEAD_AT = -10


def halved(damage: int, times: int = 1) -> int:
    return max(1, damage >> times) if damage else 0


def defence(target: Figure, weapon: Weapon) -> Literal["half", "none"] | None:
    """How much of a weapon's damage the target takes, if not all."""
    traits, magic = target.traits, weapon.plus != 0
    enough = traits.needs is None or weapon.plus >= traits.needs > 0 or (magic and traits.needs <= 1)
    if weapon.kind in traits.immune or not (enough or (weapon.silver and traits.needs == 0)):
        return "none"
    return "half" if weapon.kind in traits.resists else None


def defended(damage: int, taken: str | None) -> int:
    return damage if taken is None else halved(damage) if taken == "half" else 0


def kills(fight: Fight, figure: Figure) -> bool:
    """Whether a figure that is down is dead by this fight's rules."""
    if fight.settings.bleeding:
        return figure.owner is not None and (figure.hp or 0) <= DEAD_AT
    return fight.rules.dead_at_zero and not figure.traits.regenerates


def settle_death(fight: Fight, figure: Figure) -> None:
    figure.dead = figure.down and (figure.dead or kills(fight, figure))


def hurt(play: Play[Any], figure: Figure, damage: int, kind: str | None = None, by: Figure | None = None) -> None:
    """`by` is who dealt it, if the post gives the amount."""
    if not damage:
        return
    if not figure.hidden and (by or figure.owner is not None):
        figure.taken += damage
        if by and not by.hidden and by.side != figure.side:
            by.dealt += damage
    figure.wound(damage)
    figure.bound = False
    if kind in ("fire", "acid"):
        figure.burns += damage
    if figure.down:
        settle_death(play.fight, figure)
    if figure.conditions and play.fight.settings.applies_effects and lift(figure, "asleep") and not figure.down:
        play.tell_deed(Outcome(figure=figure.who, target=figure.who, lifted="asleep", cause="woken by the wound"))


def lacks(figure: Figure) -> int:
    return figure.tally if figure.hp is None or figure.max_guessed else (figure.max_hp or 0) - figure.hp


def heal_by(outcome: Outcome, figure: Figure, amount: int) -> None:
    was_down = figure.down
    outcome.healed = heal(figure, amount)
    outcome.rises = (was_down and not figure.down) or None


def heal(figure: Figure, amount: int) -> int:
    """Up to the maximum, if one is known. Gives the HP gained."""
    figure.bound = True
    if figure.hp is None or figure.max_hp is None:
        gained = min(amount, figure.tally)
        figure.tally -= gained
        return gained
    gained = max(0, min(amount, (limits.HP if figure.max_guessed else figure.max_hp) - figure.hp))
    set_hp(figure, figure.hp + gained, guessed=figure.max_guessed)
    return gained


def set_hp(figure: Figure, hp: int, *, guessed: bool | None = None) -> None:
    figure.max_guessed = hp <= 0 and (figure.hp is None or figure.max_guessed) if guessed is None else guessed
    figure.hp, figure.max_hp = hp, max(hp, figure.max_hp or figure.tally, 1)
    figure.burns, figure.dead = min(figure.burns, figure.max_hp - hp), figure.dead and hp <= 0


def kill(figure: Figure) -> None:
    set_hp(figure, min(0, figure.hp or 0))
    figure.dead = True


def lower_level(figure: Figure, levels: int) -> None:
    """To hit follows, unless it was given."""
    follows = figure.fights_by_class or (not figure.klass and figure.to_hit == figure.usual_to_hit)
    if figure.hd:
        figure.undrained_hd = figure.undrained_hd or (figure.hd if levels else None)
        figure.hd = fewer_hit_dice(figure.hd, levels)
    else:
        figure.level = max(0, figure.level - levels)
    figure.drained += levels
    if follows:
        figure.to_hit = figure.usual_to_hit


def drain(fight: Fight, figure: Figure, levels: int) -> int:
    """Gives the levels lost."""
    had = figure.true_level
    for level in range(had, max(0, had - levels), -1):
        if figure.hp is not None and figure.max_hp is not None:
            loss = figure.max_hp // level
            figure.drained_hp += min(loss, figure.max_hp - 1)
            figure.hp, figure.max_hp = figure.hp - loss, max(1, figure.max_hp - loss)
    lower_level(figure, min(levels, had))
    settle_death(fight, figure)
    if levels >= had:
        kill(figure)
    return min(levels, had)


def tell_fallen(play: Play[Any], stood: Iterable[Figure]) -> None:
    """Of some who were standing, tell those who are now down."""
    for figure in stood:
        if not figure.standing:
            if figure.down:
                play.tell_deed(Down(figure.dead or None, figure=figure.who))
            disengage(play.fight, figure)


def first_round_of_condition(fight: Fight, figure: Figure) -> int:
    """The round under way, unless the figure has nothing left to do in it."""
    if fight.phase == "setup":
        return 1
    if fight.phase == "orders":
        return fight.round + (figure.id in fight.surprised)
    to_come = any(part.figure == figure.id for step in fight.plan for part in step.parts)
    acts = to_come and figure.able and figure.id not in fight.thwarted and fight.orders[figure.id].action != "hold"
    return fight.round if acts or any(each is figure for each in waiting.still_up(fight)) else fight.round + 1


def impose(fight: Fight, figure: Figure, condition: Condition, rounds: int | None) -> Condition:
    """A second of the same name replaces the first. With too many, the oldest goes."""
    if rounds is not None:
        last_round = first_round_of_condition(fight, figure) + rounds - 1
        condition = replace(condition, last_round=last_round, times_left=rounds if condition.hp_a_round else None)
    lift(figure, standard(condition.name))
    if len(figure.conditions) >= limits.CONDITIONS:
        lift(figure, standard(min(figure.conditions, key=lambda each: each.harmful).name))
    figure.conditions += (condition,)
    return condition


def lift(figure: Figure, name: str) -> bool:
    had = figure.conditions
    figure.conditions = tuple(each for each in had if standard(each.name) != name)
    return len(had) > len(figure.conditions)
