"""Keeping a round's work within the limits."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bot.dice.notation import parse
from bot.rules import limits
from bot.rules.fight import Fight
from bot.rules.figure import Figure
from bot.rules.orders import ARMED, MISSILE, Order
from bot.text import Refusal

# Watching a foe costs far less than a blow.
_WATCHED_A_BLOW = 10


def dice_in(notation: str) -> int:
    return sum(pool.count for pool in parse(notation).pools)


def require_few_dice(dice: int, advice: str) -> None:
    if dice > limits.DICE:
        raise Refusal(f"That would roll {dice:,} dice at once, and the most is {limits.DICE:,}. {advice}")


def _of_order(fight: Fight, figure: Figure, order: Order | None) -> tuple[int, int]:
    if order is None or order.action not in ARMED:
        return 0, 0
    weapon = fight.weapon_of(figure, order)
    routine = figure.damage_with(weapon).split("/")
    shots = weapon.rate_of_fire if order.action in MISSILE else 1
    blows, dice = shots * len(routine), shots * sum(map(dice_in, routine))
    if order.action != "fend":
        return blows, dice
    foes, limit = len(order.targets or fight.figures), fight.fend_limit(figure)
    return (blows + foes // _WATCHED_A_BLOW, dice) if limit is None else (min(foes, limit), 0)


def _of(fight: Fight, figures: Iterable[Figure]) -> tuple[int, int]:
    """The most blows and damage dice that these figures could make this round, or with no orders in the next."""
    blows = dice = 0
    for figure in figures:
        order = fight.orders.get(figure.id) or fight.last_orders.get(figure.id)
        costs = (_of_order(fight, figure, order), _of_order(fight, figure, figure.standing_order))
        blows, dice = blows + max(costs[0][0], costs[1][0]), dice + max(costs[0][1], costs[1][1])
    return blows, dice


@contextmanager
def limited(fight: Fight, figures: list[Figure]) -> Iterator[None]:
    """Refuse a change to `figures` that adds to a round that is then past the limits."""
    before = _of(fight, figures)
    yield
    after = _of(fight, figures)
    if after[0] > before[0] or after[1] > before[1]:
        blows, dice = _of(fight, fight.present())
        if blows > limits.BLOWS or dice > limits.DICE:
            raise Refusal(
                f"A round can have at most {limits.BLOWS:,} blows and {limits.DICE:,} damage dice, and that would "
                "make more. Have some figures hold, or give them fewer attacks."
            )
