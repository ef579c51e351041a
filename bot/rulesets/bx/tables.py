"""The manual's table of weapons, with those that are slow."""

from bot.engine.core.ruleset import RuleSet
from bot.engine.state.settings import Settings
from bot.rulesets import tables
from bot.rulesets.bx.armoury import is_slow


def weapons(rules: RuleSet, settings: Settings) -> tables.Table:
    table = tables.weapons(rules, settings)
    rows = [[*row, "slow" if is_slow(rules.armoury.weapons[row[0]]) else ""] for row in table.rows]
    return tables.Table(table.columns | {"Slow": "{}"}, rows)
