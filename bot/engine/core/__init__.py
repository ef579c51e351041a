"""Every rule is built from these: a play, its moments, and the base class of each kind of rule."""

from bot.engine.core.action import Action, Asks, Naming, Thing, Timing, common
from bot.engine.core.amount import AMOUNT, COUNT, SIGNED, Amount, read_amount, read_number
from bot.engine.core.condition import (
    ConditionKind,
    after_rest,
    is_helpless,
    is_spared,
    kind_of,
    known_conditions,
    lasting_of,
    sleep_of,
)
from bot.engine.core.effect import Application, Clause, Effect, Result, Test, parse_effect
from bot.engine.core.fight import F, Fight, Harm
from bot.engine.core.listeners import can_rise, is_immune, own_rules, rules_of
from bot.engine.core.moments import Attempt, Rule, Wound
from bot.engine.core.play import Play, Swing
from bot.engine.core.trait import TRAITS, Trait, allow, needs_consent, parse_traits, read_special, traits_of

__all__ = [
    "AMOUNT", "COUNT", "SIGNED", "TRAITS", "Action", "Amount", "Application", "Asks", "Attempt", "Clause",
    "ConditionKind", "Effect", "F", "Fight", "Harm", "Naming", "Play", "Result", "Rule", "Swing", "Test", "Thing",
    "Timing", "Trait", "Wound", "after_rest", "allow", "can_rise", "common", "is_helpless", "is_immune", "is_spared",
    "kind_of", "known_conditions", "lasting_of", "needs_consent", "own_rules", "parse_effect", "parse_traits",
    "read_amount", "read_number", "read_special", "rules_of", "sleep_of", "traits_of",
]  # fmt: skip
