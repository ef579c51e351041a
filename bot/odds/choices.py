"""The orders that figures choose in a simulated fight, beyond their tactics."""

from msgspec.structs import replace

from bot.dice.notation import parse
from bot.engine.action import Naming
from bot.engine.blows import attacks_in
from bot.engine.effects.language import Effect, parse_effect
from bot.engine.effects.targets import taken_by, touching
from bot.engine.field import can_reach, reach
from bot.engine.fight import Fight, Working
from bot.engine.figure import Figure, ids
from bot.engine.legal import why_forbidden
from bot.engine.magic import over_cleric
from bot.engine.orders import Order, Ref
from bot.engine.tactics import by_tactic

HARDEST_TURNING = 2  # Ranks above the cleric. The next would need 13 on 2d6.


def _enemies(fight: Fight, figure: Figure) -> list[Figure]:
    return [each for each in fight.able() if each.side != figure.side]


def _aimed(fight: Fight, figure: Figure, order: Order, targets: list[Figure]) -> tuple[Order, list[Figure]]:
    """The order at as many of these as it takes, and all whom it would then catch."""
    effect = parse_effect(order.effect or "")
    targets = targets[: effect.most] if effect.needs_target else []
    named, fallen = [Ref("figure", each.id) for each in targets], [each.id for each in targets if each.down]
    taken = taken_by(fight, effect, Working(figure.id, effect.text, named, fallen))
    return replace(order, named=named, fallen=fallen), taken


def _friends(fight: Fight, figure: Figure) -> list[Figure]:
    return [each for each in fight.present() if each.side == figure.side and not each.fled]


def _needs(effect: Effect, friend: Figure) -> bool:
    left = touching(effect, friend)
    return bool(left and (left.lifts or (left.heal and friend.wounds in ("badly hurt", "down"))))


def _healing(fight: Fight, figure: Figure, order: Order, effect: Effect) -> Order | None:
    """For the badly hurt, and those whose condition it would lift."""
    hurt = [each for each in _friends(fight, figure) if _needs(effect, each)] if effect.heal or effect.lifts else []
    if not hurt:
        return None
    order, taken = _aimed(fight, figure, order, sorted(hurt, key=lambda each: each.hp or 0))
    return order if set(ids(taken)) & set(ids(hurt)) else None


def _average(dice: str) -> float:
    expression = parse(dice)
    return sum(sides + 1 for sides in expression.sides) / 2 + expression.bonus


def average_damage(fight: Fight, figure: Figure) -> float:
    """Of its whole routine, if every blow hits."""
    return sum(map(_average, attacks_in(figure.damage_with(fight.weapons[figure.weapon]))))


def _blows_worth(naming: Naming[Fight], figure: Figure) -> float:
    """Roughly the HP that its tactic would take this round."""
    fight, order = naming.fight, by_tactic(naming, figure)
    if order is None or order.action == "hold":
        return 0
    if order.action == "attack" and not can_reach(fight, figure, order, fight.figures[order.targets[0]], now=True):
        return 0
    return average_damage(fight, figure) * figure.routines(fight.round) / 2


def _worth(effect: Effect, level: int, foe: Figure) -> float:
    """Roughly the HP that it takes out of the fight. Half of all hit rolls and saves go against it."""
    hp, chance = foe.hp or 0, 0.5 if effect.hit_roll else 1
    if effect.save:
        chance *= 0.75 if effect.half and effect.damage else 0.5
    if effect.dies or (effect.condition and effect.condition.stops):
        return hp * chance
    return chance * (min(hp, max(1, _average(effect.damage.at(level)))) if effect.damage else 1)


def _at_will(figure: Figure, order: Order) -> bool:
    power = figure.traits.powers.get(order.item or "")
    return power is not None and power.uses is None


def _harming(naming: Naming[Fight], figure: Figure, order: Order, effect: Effect) -> tuple[float, Order]:
    fight = naming.fight
    foes = _enemies(fight, figure)
    if effect.area:
        friends = {each.id for each in fight.standing() if each.side == figure.side and each is not figure}
        foes = [each for each in foes if friends.isdisjoint(fight.engaged.get(each.id, ()))]
    if effect.condition and not effect.damage:
        foes = [each for each in foes if not each.has(effect.condition.name)]
    foes = [each for each in foes if touching(effect, each)]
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
    fight, condition = naming.fight, effect.condition
    if condition is None or effect.heal or _blows_worth(naming, figure):
        return None
    lacking = [each for each in _friends(fight, figure) if each.able and not each.has(condition.name)]
    order, taken = _aimed(fight, figure, order, sorted(lacking, key=lambda each: each.id not in fight.engaged))
    return order if set(ids(taken)) & set(ids(lacking)) else None


def _turning(fight: Fight, figure: Figure) -> Order | None:
    if figure.klass != "cleric" or figure.failed_turning:
        return None
    undead = (each for each in _enemies(fight, figure) if each.traits.undead is not None)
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
