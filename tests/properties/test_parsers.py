"""Whatever is typed as an effect, traits, a class, saves or spells is refused, or reads back the same."""

import random
import re

import pytest

from bot.content import STANDARD
from bot.engine import limits
from bot.engine.commands.sheet import checked
from bot.engine.core import Clause, Effect, Natures, Trait, parse_effect, parse_traits
from bot.engine.state.stats import prepared_spells
from bot.engine.traits.dangers import Dangers
from bot.text import Refusal
from tests.properties.random_fight import ABLE_MONSTERS, EFFECTS, TRAITS

SAMPLES = {
    "effect": [*EFFECTS, "1d8 plus 1 per level lightning", "condition shielded for 5 per 2 levels rounds, AC 16"],
    "special": [*TRAITS, "move 40; xp 1,200; note: a, b", "immune condition slow; needs magic; on hit: dies."],
    "standard effect": [each.effect for each in (*STANDARD.spells.values(), *STANDARD.items.values()) if each.effect],
    "standard special": [each.special for each in ABLE_MONSTERS],
    "klass": ["fighter", "Magic-User", "MU", "elf", "none"],
    "saves": ["12 13 14 15 16", "D12 W13 P14 B15 S16", "F2", "14", "normal man", "cleric 9"],
    "attacks": ["2", "3/2"],
    "spells": ["Sleep x2, Web", "2 Sleep; Hold Person (cleric)", "Web (3)", "Silence 15", "none"],
}
ODD = [
    *",;:.+-−–×x()[]/%*@<`⟦\n\t\u00a0\u200b\x00", *"01²٣½İßſK🐉d",
    "00", "99", "100", "101", "999999", "d0", "0d6", "999d6", "1d1",
    "9" * 5000, "", "none", " per level", "condition ", "..", ", ",
]  # fmt: skip


def garbled(rng, samples):
    words = [word for sample in rng.choices(samples, k=5) for word in re.findall(r"\d+|\w+|\W", sample)]
    parts = re.findall(r"\d+|\w+|\W", rng.choice(samples))
    for _ in range(rng.randint(1, 3)):
        place = rng.randint(0, len(parts))
        parts[place : place + rng.randint(0, 2)] = [rng.choice(rng.choice([ODD, ODD, words, samples]))]
    return "".join(parts)


def by_value(thing, within=()):
    """Effects, clauses and traits compare by identity, so give all that they hold. Some hold one another."""
    if any(thing is each for each in within):
        return type(thing)
    if isinstance(thing, Effect | Clause | Trait | Natures | Dangers):
        return type(thing), by_value(list(vars(thing).items()), (*within, thing))
    return [by_value(each, within) for each in thing] if isinstance(thing, list | tuple) else thing


def read(field, text):
    """How it is written back, and what it means."""
    field = field.removeprefix("standard ")
    if field == "effect":
        effect = parse_effect(text)
        return effect.text, by_value(effect), [effect.in_words(level) for level in (1, 7, 100)]
    written = checked(field, text)
    if field == "special":
        return written, by_value(list(parse_traits(written).own)), by_value(list(parse_traits(text).own))
    return written, prepared_spells(written) if field == "spells" else written


@pytest.mark.parametrize("field", SAMPLES)
def test_garbled_text_is_refused_or_reads_back_the_same(field):
    rng, accepted = random.Random(field), 0
    for text in (garbled(rng, SAMPLES[field]) for _ in range(1000 if field.startswith("standard") else 3000)):
        try:
            found = read(field, text)
        except Refusal:
            continue
        accepted += 1
        assert read(field, found[0]) == found, text
    assert accepted > 20


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("special", ";".join(["note:" + "a" * 69] * 20)),
        ("spells", ",".join(f"{first}{second}{'a' * 22}" for first in "abcdef" for second in "abcdefghij")),
    ],
    ids=["special", "spells"],
)
def test_what_would_pass_the_limit_once_it_is_spaced_out_is_refused(field, text):
    assert len(text) <= limits.SPECIAL
    with pytest.raises(Refusal, match="at most"):
        checked(field, text)
