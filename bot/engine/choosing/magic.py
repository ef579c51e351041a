"""The orders that figures choose in a simulated fight, beyond their tactics."""

from math import prod

from msgspec.structs import replace

from bot.dice.notation import attacks_in, parse
from bot.engine.actions.turning import over_cleric
from bot.engine.choosing.tactics import by_tactic
from bot.engine.combat.targets import taken_by
from bot.engine.core import Effect, Fight, Naming, parse_effect, traits_of
from bot.engine.effects.area import Area
from bot.engine.effects.conditions import Imposes
from bot.engine.effects.hit_points import Damage
from bot.engine.field.reach import can_reach, reach
from bot.engine.orders.legal import why_forbidden
from bot.engine.state import Figure, Order, PendingEffect, Ref, ids
from bot.engine.traits.natures import Undead
from bot.engine.traits.triggers import powers_of

HARDEST_TURNING = 2  # Ranks above the cleric. The next would need 13 on 2d6.


def _enemies(fight: Fight, figure: Figure) -> list[Figure]:
    return [each for each in fight.able() if each.side != figure.side]


def _aimed(fight: Fight, figure: Figure, order: Order, targets: list[Figure]) -> tuple[Order, list[Figure]]:
    """The order at as many of these as it takes, and all whom it would then catch."""
    effect = parse_effect(order.effect or "")
    targets = targets[: effect.most] if effect.needs_target else []
    named, fallen = [Ref("figure", each.id) for each in targets], [each.id for each in targets if each.down]
    taken = taken_by(fight, PendingEffect(figure.id, effect.text, named, fallen))
    return replace(order, named=named, fallen=fallen), taken


def _friends(fight: Fight, figure: Figure) -> list[Figure]:
    return [each for each in fight.present() if each.side == figure.side and not each.fled]


def _healing(fight: Fight, figure: Figure, order: Order, effect: Effect) -> Order | None:
    """Aim it at the badly hurt, and at those whose condition it would lift."""
    hurt = [each for each in _friends(fight, figure) if any(it.needed_by(each) for it in effect.results_for(each))]
    if not hurt:
        return None
    order, taken = _aimed(fight, figure, order, sorted(hurt, key=lambda each: each.hp or 0))
    return order if set(ids(taken)) & set(ids(hurt)) else None


def average_damage(fight: Fight, figure: Figure) -> float:
    """Give the damage that its routine does on average if every blow hits."""
    return sum(parse(blow).average for blow in attacks_in(figure.damage_with(fight.weapons[figure.weapon])))


def _blows_worth(naming: Naming[Fight], figure: Figure) -> float:
    """Roughly the HP that its tactic would take this round."""
    fight, order = naming.fight, by_tactic(naming, figure)
    if order is None or fight.action(order).idle:
        return 0
    foes = [] if fight.action(order).charges else fight.by_ids(order.targets)
    if not all(can_reach(fight, figure, order, foe, now=True) for foe in foes):
        return 0
    return average_damage(fight, figure) * figure.routines(fight.round) / 2


def _worth(effect: Effect, level: int, foe: Figure) -> float:
    return prod(test.chance(effect) for test in effect.tests) * max(it.worth(level, foe) for it in effect.results)


def _at_will(figure: Figure, order: Order) -> bool:
    power = powers_of(figure).get(order.item or "")
    return power is not None and power.uses is None


def _harming(naming: Naming[Fight], figure: Figure, order: Order, effect: Effect) -> tuple[float, Order]:
    fight = naming.fight
    foes = _enemies(fight, figure)
    if effect.first(Area):
        friends = {each.id for each in fight.standing() if each.side == figure.side and each is not figure}
        foes = [each for each in foes if friends.isdisjoint(fight.engaged.get(each.id, ()))]
    if (imposes := effect.first(Imposes)) and not effect.first(Damage):
        foes = [each for each in foes if not each.has(imposes.condition.name)]
    foes = list(filter(effect.results_for, foes))
    order, taken = _aimed(fight, figure, order, foes)
    if any(each.side == figure.side for each in taken):
        return 0, order
    worth = sum(_worth(effect, figure.true_level, each) for each in taken)
    # One that never runs out would keep a giant throwing stones at arm's length.
    if worth and _at_will(figure, order):
        blow = min(_blows_worth(naming, figure), max(each.hp or 0 for each in taken) / 2)
        return (worth if worth >= blow else 0), order
    return worth, order


def _helping(naming: Naming[Fight], figure: Figure, order: Order, effect: Effect) -> Order | None:
    """A helpful condition is not worth a blow, so it is for a round with none to make."""
    fight, imposes = naming.fight, effect.first(Imposes)
    if imposes is None or effect.heals or _blows_worth(naming, figure):
        return None
    lacking = [each for each in _friends(fight, figure) if each.able and not each.has(imposes.condition.name)]
    order, taken = _aimed(fight, figure, order, sorted(lacking, key=lambda each: each.id not in fight.engaged))
    return order if set(ids(taken)) & set(ids(lacking)) else None


def _turning(fight: Fight, figure: Figure) -> Order | None:
    if figure.klass != "cleric" or figure.failed_turning:
        return None
    undead = (each for each in _enemies(fight, figure) if traits_of(each).first(Undead))
    return Order("turn", source="tactic") if any(over_cleric(it, figure) <= HARDEST_TURNING for it in undead) else None


def by_magic(known: dict[str, list[Order]], naming: Naming[Fight], figure: Figure) -> Order | None:
    """A policy, given each figure's spells and powers: heal, or else turn, or else do the most harm, or else help."""
    fight = naming.fight
    if figure.id not in known:
        return _turning(fight, figure)
    left = [(it, parse_effect(it.effect or "")) for it in known[figure.id] if not why_forbidden(fight, figure, it)]
    for order, effect in left:
        if not effect.harmful and (healing := _healing(fight, figure, order, effect)):
            return healing
    if turning := _turning(fight, figure):
        return turning
    harms = [_harming(naming, figure, order, effect) for order, effect in left if effect.harmful]
    worth, best = max(harms, key=lambda each: each[0], default=(0, None))
    if worth:
        return best
    helps = (_helping(naming, figure, order, effect) for order, effect in left if not effect.harmful)
    return next(filter(None, helps), None)


def by_action(always: dict[str, str], naming: Naming[Fight], figure: Figure) -> Order | None:
    """A policy, given some figures' actions: at as many foes as it may, those that it is engaged with first."""
    if figure.id not in always:
        return None
    fight, order = naming.fight, Order(always[figure.id], source="tactic")
    engaged = fight.engaged.get(figure.id, ())
    foes = sorted(filter(reach(fight, figure, order), _enemies(fight, figure)), key=lambda it: it.id not in engaged)
    targets = ids(foes[: fight.action(order).most_targets(fight, figure)])
    return replace(order, named=[Ref("figure", each) for each in targets], targets=targets) if targets else None
