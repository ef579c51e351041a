"""docs/rules/monsters.md lists each standard monster's abilities, and counts what is played."""

import re
from collections import Counter

from bot.content.monsters import MONSTERS
from bot.engine.core.trait import handling_of
from bot.engine.traits.powers import Pattern
from bot.rulesets.registry import RULE_SETS
from bot.wording.abilities import HANDLINGS, abilities


def _kinds():
    """Give each monster once: not its other sizes, nor the leaders that it offers."""
    return {
        name: abilities(sheet.special)
        for name, sheet in MONSTERS.items()
        if not re.search(r"\(\d+\)", name) and "leader" not in sheet.special.partition(";")[0]
    }


def monster_counts():
    own = (each for kinds in _kinds().values() for traits in kinds.values() for each in traits)
    return Counter(each.handling for each in own if not isinstance(each, Pattern))


def spell_counts():
    spells = RULE_SETS["bx"].armoury.spells.values()
    return Counter({spell.title: handling_of(spell.effect) for spell in spells if spell.in_book}.values())


def share(counts):
    return counts["played"] / (counts["played"] + counts["asked"])


def summary():
    return [
        f"{what}: {counts['played']} played and {counts['asked']} asked, so {share(counts):.0%} played; "
        + ", ".join(f"{counts[kind]} {kind}" for kind in ("offered", "colour") if counts[kind])
        + "."
        for what, counts in (("Monsters' abilities", monster_counts()), ("The book's spells", spell_counts()))
    ]


def page(notice, grid):
    rows = [
        [name, *("<br>".join(f"`{each.text}`" for each in kinds.get(kind, ())) for kind in HANDLINGS)]
        for name, kinds in _kinds().items()
        if kinds
    ]
    blocks = [
        notice,
        "# The standard monsters' abilities",
        "[Playing by the book](book.md) explains the four kinds, and [the reference](reference.md) each trait. "
        "This page is Open Game Content.",
        "\n".join(f"- {line}" for line in summary()),
        "Each trait counts as one ability, but for a pattern. Each spell and each reverse counts once, in its "
        "Basic/Expert form, and is listed [with those rules](bx.md#spells).",
        grid(["Monster", *HANDLINGS.values()], rows),
    ]
    return "\n\n".join(blocks) + "\n"
