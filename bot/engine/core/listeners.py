"""These find the rules that answer a moment for a figure."""

from functools import lru_cache

from bot.engine.core.condition import kind_of
from bot.engine.core.fight import Fight
from bot.engine.core.moments import Rule
from bot.engine.core.trait import parse_traits
from bot.engine.state import Condition, Figure


@lru_cache(maxsize=4096)
def _answering(special: str, conditions: tuple[Condition, ...], moment: object) -> tuple[Rule, ...]:
    rules = [*(kind_of(each.name) for each in conditions), *parse_traits(special).by_key.values()]
    return tuple(rule for rule in rules if moment in rule.moments)


def own_rules(figure: Figure, moment: object) -> tuple[Rule, ...]:
    """Give those of its conditions and traits that answer a moment, which is a method of `Rule`."""
    return _answering(figure.special, figure.conditions, moment) if figure.special or figure.conditions else ()


def rules_of(fight: Fight, figure: Figure, moment: object) -> tuple[Rule, ...]:
    """Give the same with its action first, once its order is no longer a secret."""
    order = fight.orders.get(figure.id)
    if order and moment in (action := fight.rules.actions[order.action]).moments and fight.phase == "stopped":
        return action, *own_rules(figure, moment)
    return own_rules(figure, moment)


def is_immune(figure: Figure, what: str) -> bool:
    return any(rule.immune_to(what) for rule in own_rules(figure, Rule.immune_to))


def can_rise(figure: Figure) -> bool:
    if not figure.down or figure.dead or figure.removed:
        return False
    return any(rule.may_rise(figure) for rule in own_rules(figure, Rule.may_rise))
