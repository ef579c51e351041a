"""The rules in words, for one rule set and one table's settings."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from bot.content import read_toml
from bot.engine.ruleset import RuleSet
from bot.engine.settings import Settings
from bot.grouping import grouped
from bot.text import counted


@dataclass(frozen=True)
class Line:
    text: str
    kind: str = "rule"  # The author's `rule`, our `ruling`, or this table's `house` rule.


@dataclass(frozen=True)
class Topic:
    name: str
    words: list[str]  # Other names for it.
    lines: list[Line]


@cache
def _pages(rules: str) -> dict[str, Any]:
    return read_toml(f"bot.rulesets.{rules}", "manual") | read_toml("bot.rulesets", "manual")


def topics(rules: RuleSet, settings: Settings) -> dict[str, Topic]:
    values, found = settings.in_words(), {}
    for name, page in _pages(rules.name).items():
        lines = [
            Line(line[kind].format(**values), kind)
            for line in page["lines"]
            for kind in ("rule", "ruling", "house")
            if kind in line
            and all(values[setting] == value for setting, value in line.get("if", {}).items())
            and all(values[setting] != value for setting, value in line.get("unless", {}).items())
        ]
        found[name] = Topic(name, page.get("words", []), lines)
    found["weapons"].lines.extend(Line(f"{name}: {each.summary()}") for name, each in rules.armoury.weapons.items())
    found["house rules"].lines.extend(Line(f"{name}: {value}") for name, value in values.items())
    if times := found.get("casting times"):
        for time, spells in sorted(grouped(rules.armoury.spells.values(), lambda spell: spell.casting_time).items()):
            times.lines.append(Line(f"{counted(time, 'segment')}: {', '.join(spell.name for spell in spells)}"))
    return found
