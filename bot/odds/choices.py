"""The orders that figures choose in a simulated fight, beyond their tactics."""

from msgspec.structs import replace

from bot.dice.notation import parse
from bot.engine.action import Naming
from bot.engine.effects.language import Effect, parse_effect
from bot.engine.effects.targets import taken_by, touching
from bot.engine.field import reach
from bot.engine.fight import Fight, Working
from bot.engine.figure import Figure, ids
from bot.engine.legal import why_forbidden
from bot.engine.magic import over_cleric
from bot.engine.orders import Order, Ref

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


def _healing(fight: Fight, figure: Figure, order: Order, effect: Effect) -> Order | None:
    friends = (each for each in fight.present() if each.side == figure.side and not each.fled)
    hurt = [each for each in friends if each.wounds in ("badly hurt", "down") and touching(effect, each)]
    if not hurt:
        return None
    order, taken = _aimed(fight, figure, order, sorted(hurt, key=lambda each: each.hp or 0))
    return order if set(ids(taken)) & set(ids(hurt)) else None


def _worth(effect: Effect, level: int, foe: Figure) -> float:
    """Roughly the HP that it takes out of the fight."""
    hp = foe.hp or 0
    if effect.dies or (effect.condition and effect.condition.stops):
        return hp
    if effect.damage:
        dice = parse(effect.damage.at(level))
        return min(hp, max(1, sum(sides + 1 for sides in dice.sides) / 2 + dice.bonus))
    return 1


def _harming(fight: Fight, figure: Figure, order: Order, effect: Effect) -> tuple[float, Order]:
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
    return sum(_worth(effect, figure.true_level, each) for each in taken), order


def _turning(fight: Fight, figure: Figure) -> Order | None:
    if figure.klass != "cleric" or figure.failed_turning:
        return None
    undead = (each for each in _enemies(fight, figure) if each.traits.undead is not None)
    return Order("turn", source="tactic") if any(over_cleric(it, figure) <= HARDEST_TURNING for it in undead) else None


def by_magic(known: dict[str, list[Order]], naming: Naming[Fight], figure: Figure) -> Order | None:
    """A policy, given each figure's spells and powers: heal, or else turn, or else do the most harm."""
    fight = naming.fight
    if figure.id not in known:
        return _turning(fight, figure)
    left = [(it, parse_effect(it.effect or "")) for it in known[figure.id] if not why_forbidden(fight, figure, it)]
    for order, effect in left:
        if not effect.harmful and (healing := _healing(fight, figure, order, effect)):
            return healing
    if turning := _turning(fight, figure):
        return turning
    harms = [_harming(fight, figure, order, effect) for order, effect in left if effect.harmful]
    worth, best = max(harms, key=lambda each: each[0], default=(0, None))
    return best if worth else None


def by_action(always: dict[str, str], naming: Naming[Fight], figure: Figure) -> Order | None:
    """A policy, given some figures' actions: at as many foes as it may, those that it is engaged with first."""
    if figure.id not in always:
        return None
    fight, order = naming.fight, Order(always[figure.id], source="tactic")
    engaged = fight.engaged.get(figure.id, ())
    foes = sorted(filter(reach(fight, figure, order), _enemies(fight, figure)), key=lambda it: it.id not in engaged)
    targets = ids(foes[: fight.action(order).most_targets(fight, figure)])
    return replace(order, named=[Ref("figure", each) for each in targets], targets=targets) if targets else None
