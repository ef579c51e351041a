"""Finding a weapon, and the house rules in the docs and /rules."""

from pathlib import Path

import pytest

from bot.content import STANDARD
from bot.rulesets.manual import topics
from bot.rulesets.registry import RULE_SETS, SETTINGS

DOCS = Path(__file__).parents[2] / "docs" / "rules.md"


def test_a_weapon_is_found_however_a_book_spaces_it():
    assert {STANDARD.weapon(text).name for text in ("Longsword", "long-sword", "LONG SWORD")} == {"long sword"}


def test_the_docs_have_every_house_rule():
    text = DOCS.read_text(encoding="utf-8")
    assert [name for name in SETTINGS.keys() - {"auto_roll", "attacks"} if f"| `{name}` |" not in text] == []


@pytest.mark.parametrize(
    "change",
    [{"surprise_on": 3}, {"fend_timing": "interrupt"}, {"shield_stacks": True}, {"spell_dc_step": 2},
     {"draw_penalty": "milder"}, {"draw_penalty": "flat"}, {"naturals": True}],
    ids=str,
)  # fmt: skip
def test_the_manual_marks_a_house_rule_only_when_it_is_in_force(change):
    def marked(choices):
        theirs = [rules for rules in RULE_SETS.values() if change.keys() <= rules.settings.in_words().keys()]
        pages = [topics(rules, rules.settings.changed(choices)).values() for rules in theirs]
        return {sum(line.kind == "house" for topic in each for line in topic.lines) for each in pages}

    assert (marked({}), marked(change)) == ({0}, {1})
