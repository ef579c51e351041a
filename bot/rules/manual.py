"""The rules in words, for one rule set and one table's settings."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from bot.rules.armoury import SPELLS, WEAPONS
from bot.rules.settings import Settings, spelled
from bot.text import counted

_PAGES = tomllib.loads((files("bot.rules") / "data" / "manual.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Line:
    text: str
    kind: str = "rule"  # The author's `rule`, our `ruling`, or this table's `house` rule.


@dataclass(frozen=True)
class Topic:
    name: str
    words: list[str]  # Other names for it.
    lines: list[Line]


def topics(rules: str, settings: Settings) -> dict[str, Topic]:
    values = {name: spelled(name, value) for name, value in settings}
    found = {}
    for name, page in (_PAGES[rules] | _PAGES["common"]).items():
        lines = [
            Line(line[kind].format(**values), kind)
            for line in page["lines"]
            for kind in ("rule", "ruling", "house")
            if kind in line
            and all(values[setting] == value for setting, value in line.get("if", {}).items())
            and all(values[setting] != value for setting, value in line.get("unless", {}).items())
        ]
        found[name] = Topic(name, page.get("words", []), lines)
    found["weapons"].lines.extend(Line(f"{name}: {weapon.summary()}") for name, weapon in WEAPONS.items())
    found["house rules"].lines.extend(Line(f"{name}: {value}") for name, value in values.items())
    if times := found.get("casting times"):
        for time in sorted({spell.casting_time for spell in SPELLS.values()}):
            spells = ", ".join(spell.name for spell in SPELLS.values() if spell.casting_time == time)
            times.lines.append(Line(f"{counted(time, 'segment')}: {spells}"))
    return found
