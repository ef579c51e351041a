"""Filling in the orders that were not given."""

from bot.rules import declare
from bot.rules.fight import Fight
from bot.rules.figure import Figure
from bot.rules.orders import ARMED, STRIKING, Order, Ref
from bot.text import Refusal


def _naming(order: Order, foes: list[Figure]) -> Order:
    named = [Ref(kind="figure", key=foe.id) for foe in foes]
    return order.model_copy(update={"named": named, "targets": [foe.id for foe in foes]})


def _volley(fight: Fight, figure: Figure, order: Order) -> Order | None:
    group = [each for each in declare.volley_group(fight, order) if each is not figure]
    if any(each.able for each in group):
        return order
    if not group or group[0].side == figure.side or group[0].side not in fight.able_sides():
        return None
    return order.model_copy(update={"named": [Ref(kind="side", key=group[0].side)]})


def _aimed(aim: declare.Aim, figure: Figure, order: Order) -> Order | None:
    """The order with its targets as the fight stands. If none that it names is able, it is redirected at once."""
    fight = aim.fight
    if fight.is_volley(order.action):
        return _volley(fight, figure, order)
    named = [each for ref in order.named for each in fight.members(ref) if each is not figure]
    if not any(each.able for each in named):
        foe = fight.redirected(figure, named[0]) if named else None
        return _naming(order, [foe]) if foe else None
    try:
        targets = fight.by_ids(aim.targets(figure, order))
    except Refusal:
        return None
    # Striking a prisoner is a choice that nobody should have made for them.
    targets = [each for each in targets if each.standing and not each.has("surrendered")]
    return _naming(order, targets or [next(each for each in named if each.able)])


def _usable(aim: declare.Aim, figure: Figure, order: Order) -> Order | None:
    aimed = _aimed(aim, figure, order) if order.action in STRIKING else order
    return aimed if aimed and declare.still_allowed(aim.fight, figure, aimed) else None


def repeated(fight: Fight, figure: Figure) -> Order | None:
    """Last round's order, if it is of a kind that repeats and is still allowed."""
    last = fight.last_orders.get(figure.id)
    if last is None or last.action not in ARMED:
        return None
    # Last round's weapon is the one in hand by now.
    order = Order(action=last.action, named=last.named, source="repeated")
    return _usable(declare.Aim(fight), figure, _naming(order, fight.by_ids(last.targets)) if last.targets else order)


def fill_in(fight: Fight) -> None:
    """Leave exactly one order for each figure that can act, in joining order."""
    aim, given, fight.orders = declare.Aim(fight), fight.orders, {}
    for figure in fight.figures.values():
        if declare.why_not(fight, figure):
            continue
        order = given.get(figure.id)
        if order is None and figure.standing_order:
            order = _usable(aim, figure, figure.standing_order.model_copy(update={"source": "standing"}))
        fight.orders[figure.id] = order or repeated(fight, figure) or Order(action="hold", source="missing")
