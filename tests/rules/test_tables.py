"""The weapon and spell tables, in the engine, the docs and /rules."""

from pathlib import Path

import pytest

from bot.engine.armoury import SPELLS, WEAPONS, Armoury
from bot.engine.settings import Settings
from bot.rulesets.manual import topics
from bot.rulesets.registry import RULE_SETS

DOCS = Path(__file__).parents[2] / "docs" / "rules.md"

# Weapon, feet, speed, damage, traits, rate of fire.
WEAPON_TABLE = """
| fist | 0 | 3 | 1d2 | | |
| natural | 0 | 3 | 1d6 | | |
| dagger | 1 | 3 | 1d4 | small | 2 |
| hand axe | 1.5 | 4 | 1d6 | small | 1 |
| short sword | 2 | 3 | 1d6 | small | |
| mace | 2.5 | 7 | 1d6+1 | | |
| club | 3 | 4 | 1d6 | | |
| scimitar | 3 | 5 | 1d8 | | |
| long sword | 3.5 | 5 | 1d8 | | |
| broad sword | 3.5 | 5 | 2d4 | | |
| battle axe | 4 | 7 | 1d8 | | |
| flail | 4 | 7 | 1d6+1 | | |
| morning star | 4 | 7 | 2d4 | | |
| war hammer | 4 | 7 | 1d6+1 | | |
| bastard sword | 4.5 | 6 | 2d4 | | |
| javelin | 5 | 8 | 1d6 | | 1 |
| trident | 5 | 6 | 1d6+1 | | |
| staff | 6 | 4 | 1d6 | two-handed | |
| two-handed sword | 6 | 10 | 1d10 | two-handed, heavy | |
| halberd | 6 | 9 | 1d10 | two-handed, heavy | |
| halberd thrust | 6 | 9 | 1d6 | long | |
| spear | 8 | 7 | 1d6 | long | 1 |
| pole arm | 8 | 9 | 1d6+1 | long | |
| lance | 10 | 8 | 2d4+1 | long | |
| dart | | 3 | 1d3 | small | 3 |
| sling | | 3 | 1d4+1 | | 1 |
| short bow | | 3 | 1d6 | | 2 |
| long bow | | 3 | 1d6 | | 2 |
| light crossbow | | 3 | 1d4+1 | | 1 |
| heavy crossbow | | 3 | 1d6+1 | two-handed, heavy | 1 |
"""
CASTING_TIMES = {
    1: "Burning Hands, Charm Person, Colour Spray, Command, Enlarge, Knock, Magic Missile, Shield, Shocking Grasp, "
    "Sleep, Light (magic-user), Protection from Evil (magic-user)",
    2: "Darkness, Invisibility, Mirror Image, Stinking Cloud, Web",
    3: "Entangle, Faerie Fire, Fireball, Haste, Lightning Bolt, Dispel Magic (magic-user), Hold Person (magic-user)",
    4: "Remove Fear, Sanctuary, Light (cleric), Protection from Evil (cleric), Cure Light Wounds (druid)",
    5: "Silence, Spiritual Weapon, Cure Light Wounds (cleric), Hold Person (cleric)",
    6: "Prayer, Dispel Magic (cleric)",
    10: "Bless",
}


def rows(text):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines() if line.startswith("|")]


def as_row(weapon):
    traits = [each.replace("_", "-") for each in ("small", "long", "two_handed", "heavy") if getattr(weapon, each)]
    feet = "" if weapon.length is None else f"{weapon.length:g}"
    return [weapon.name, feet, str(weapon.speed), weapon.damage, ", ".join(traits), str(weapon.rate_of_fire or "")]


def test_the_weapon_table():
    assert [as_row(weapon) for weapon in WEAPONS.values()] == rows(WEAPON_TABLE)


def test_the_casting_times():
    expected = {name: time for time, names in CASTING_TIMES.items() for name in names.split(", ")}
    assert {name: spell.casting_time for name, spell in SPELLS.items()} == expected


def test_a_weapon_is_found_however_a_book_spaces_it():
    assert {Armoury().weapon(text).name for text in ("Longsword", "long-sword", "LONG SWORD")} == {"long sword"}


def test_the_docs_have_the_same_tables_and_every_house_rule():
    text = DOCS.read_text(encoding="utf-8")
    documented = rows(text)
    for name, feet, speed, damage, traits, shots in rows(WEAPON_TABLE):
        assert [name, damage, feet, speed, shots, traits] in documented
    for time, names in CASTING_TIMES.items():
        assert [str(time), ", ".join(sorted(names.split(", ")))] in documented
    assert all(f"| `{name}` |" in text for name in Settings.model_fields.keys() - {"auto_roll", "attacks"})


@pytest.mark.parametrize(
    "change",
    [{"surprise_on": 3}, {"fend_timing": "interrupt"}, {"shield_stacks": True}, {"spell_dc_step": 2},
     {"draw_penalty": "milder"}, {"draw_penalty": "flat"}, {"naturals": True}],
    ids=str,
)  # fmt: skip
def test_the_manual_marks_a_house_rule_only_when_it_is_in_force(change):
    def marked(settings):
        pages = [topic for rules in RULE_SETS for topic in topics(rules, settings).values()]
        return {line.text for topic in pages for line in topic.lines if line.kind == "house"}

    assert (len(marked(Settings())), len(marked(Settings(**change)))) == (0, 1)


async def test_each_classs_version_of_a_spell_is_suggested(table):
    await table.do("gm: /init start")
    found = await table.suggestions("gm", "init declare", "spell", "hold")
    assert [name[: name.index(")") + 1] for name in found] == ["Hold Person (cleric)", "Hold Person (magic-user)"]
