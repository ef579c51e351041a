"""Finding a weapon, and the house rules in /rules."""

import pytest

from bot.content import STANDARD
from bot.rulesets.manual import topics
from bot.rulesets.registry import RULE_SETS

CHANGES = [
    ("surprise_on", 3), ("fend_timing", "interrupt"), ("shield_stacks", True), ("spell_dc_step", 2),
    ("draw_penalty", "milder"), ("draw_penalty", "flat"), ("naturals", True), ("naturals", False),
]  # fmt: skip
HOUSE_RULES = [
    (name, setting, value)
    for name, rules in RULE_SETS.items()
    for setting, value in CHANGES
    if getattr(rules.settings, setting, value) != value
]


def test_a_weapon_is_found_however_a_book_spaces_it():
    assert {STANDARD.weapon(text).name for text in ("Longsword", "long-sword", "LONG SWORD")} == {"long sword"}


@pytest.mark.parametrize(("name", "setting", "value"), HOUSE_RULES)
def test_the_manual_marks_a_house_rule_only_when_it_is_in_force(name, setting, value):
    def marked(choices):
        pages = topics(RULE_SETS[name], RULE_SETS[name].settings.changed(choices)).values()
        return len({line.text for topic in pages for line in topic.lines if line.kind == "house"})

    assert (marked({}), marked({setting: value})) == (0, 1)
