import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.commands.sheet import FIELDS
from bot.readers.typed_stats import read_stats
from bot.text import Refusal


@pytest.mark.parametrize(
    ("text", "stats"),
    [
        ("dex 14, armor heavy", {"dex": 14, "armor": "heavy"}),
        ("Dexterity: 14\n\n  ARMOUR = Heavy,\r\nstr18", {"dex": 14, "armor": "heavy", "strength": 18}),
        ("to hit +2; init_bonus −1, max hp 9, HP 4", {"to_hit": 2, "init_bonus": -1, "max_hp": 9, "hp": 4}),
        ("shield, encumbered no", {"shield": True, "encumbered": False}),
        ("level 3, hit dice 1-1, thac0 17", {"level": 3, "hd": "1-1", "thac0": 17}),
        ("armour class 5 [14], class magic-user", {"ac": "5 [14]", "klass": "magic-user"}),
        ("saves 12, 13, 14, 15, 16, ac 4", {"saves": "12, 13, 14, 15, 16", "ac": "4"}),
        ("hp 4, spells Sleep x2, Shield\ndex 9", {"hp": 4, "spells": "Sleep x2, Shield", "dex": 9}),
        ("special undead; on hit: held, save spells", {"special": "undead; on hit: held, save spells"}),
    ],
)
def test_stats_are_read_by_name(text, stats):
    assert read_stats(text).given() == stats


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dez 14", "Did you mean dex?"),
        ("wisdom 14", "The stats are dex, str, level"),
        ("kit dagger", "can be given here"),
        ("dex", "dex has no value"),
        ("dex high", "dex is a whole number, and “high” is not"),
        ("hp 1,200", "hp is a whole number"),
        ("shield maybe", "shield is yes or no"),
        ("armor tin", "armor is none, light, medium or heavy"),
        ("dex 14, dexterity 15", "dex is given twice"),
        ("spells Sleep, dex 14", "put “dex 14” on a line of its own"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(Refusal) as refusal:
        read_stats(text)
    assert cause in str(refusal.value)


@given(st.lists(st.sampled_from([*FIELDS, " ", ", ", "\n", ":", "3", "-"]) | st.text(max_size=3)).map("".join))
def test_any_text_gives_stats_or_a_refusal(text):
    try:
        assert read_stats(text).checked().given()
    except Refusal as refusal:
        assert str(refusal)
