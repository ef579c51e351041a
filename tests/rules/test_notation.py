"""Dice, damage, armour class and hit dice, as people write them."""

import hashlib
import hmac
from itertools import combinations

import pytest

from bot.dice.keyed import keyed_dice
from bot.dice.notation import parse, parse_damage
from bot.engine.state.book_numbers import parse_ac, parse_hit_dice
from bot.text import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "sides", "total"),
    [
        ("2d6+1", [3, 4], 6, 8), ("3D6", [1, 2, 3], 6, 6), ("d%", [73], 100, 73), ("4d6kh3", [1, 5, 3, 6], 6, 14),
        ("2d20kl1", [17, 4], 20, 4), (" 1d8 − 2 ", [1], 8, -1), ("1d6-1d6", [2, 5], 6, -3), ("7", [], 0, 7),
        ("100d1000", [2] * 100, 1000, 200),
    ],
)  # fmt: skip
def test_dice_notation(text, faces, sides, total):
    asked = []
    rolled = parse(text).roll(lambda number, size: asked.append(size) or faces[number - 1])
    assert (asked, rolled.total) == ([sides] * len(faces), total)


@pytest.mark.parametrize(
    "text", ["", "d", "2d", "0d6", "1d0", "101d6", "60d6+60d4", "1d1001", "2d6kh3", "1d6+", "1d6*2", "1d6 2", "٣d6"]
)
def test_bad_dice_are_refused(text):
    with pytest.raises(Refusal):
        parse(text)


@pytest.mark.parametrize(
    ("text", "dice"),
    [("1-6", "1d6"), ("2-7", "1d6+1"), ("2-8", "2d4"), ("3-18", "3d6"), ("2–5", "1d4+1"), ("d8", "1d8"), ("1", "1"),
     ("1-3 / 1-3 / 2d4", "1d3/1d3/2d4")],
)  # fmt: skip
def test_damage_may_be_a_range_or_a_routine(text, dice):
    assert parse_damage(text) == dice


def test_a_range_becomes_dice_with_that_least_and_most():
    for low, high in combinations(range(1, 41), 2):
        dice = parse(parse_damage(f"{low}-{high}"))
        assert (dice.roll(lambda *_: 1).total, dice.roll(lambda _, sides: sides).total) == (low, high)


@pytest.mark.parametrize("text", ["", "0-0", "7-2", "1d6/", "sharp", "-1d6", "/".join(["1d4"] * 13)])
def test_bad_damage_is_refused(text):
    with pytest.raises(Refusal):
        parse_damage(text)


@pytest.mark.parametrize(
    ("text", "base", "ac"),
    [("6 [13]", 19, 13), ("6[13]", 20, 13), ("[13]", 19, 13), ("5", 19, 14), ("5", 20, 15), ("9", 19, 10),
     ("10", 19, 10), ("17", 20, 17), ("0", 19, 19), ("–1", 19, 20), ("14 (11)", 19, 14), ("AC 7", 19, 12)],
)  # fmt: skip
def test_ac_is_kept_ascending(text, base, ac):
    assert parse_ac(text, base) == ac


@pytest.mark.parametrize("text", ["", "plate", "5 [", "5.5", "99"])
def test_bad_ac_is_refused(text):
    with pytest.raises(Refusal):
        parse_ac(text, 19)


@pytest.mark.parametrize(
    ("text", "whole", "hp"),
    [("3", 3, "3d8"), ("1+1", 1, "1d8+1"), ("1-1", 0, "1d8-1"), ("1–1", 0, "1d8-1"), ("½", 0, "1d4"),
     ("1/2", 0, "1d4"), ("2**", 2, "2d8"), ("1d4 hp", 0, "1d4"), ("HD 4 + 1", 4, "4d8+1")],
)  # fmt: skip
def test_hit_dice(text, whole, hp):
    assert (parse_hit_dice(text).whole, parse_hit_dice(text).hp) == (whole, hp)


@pytest.mark.parametrize("text", ["", "0+1", "101", "many", "3-8"])
def test_bad_hit_dice_are_refused(text):
    with pytest.raises(Refusal):
        parse_hit_dice(text)


def test_a_face_is_the_hmac_of_its_key_and_sides():
    digest = hmac.new(b"seed", b"2/attack/Able/1|20", hashlib.sha256).hexdigest()
    assert keyed_dice("seed")("2/attack/Able/1", 20) == int(digest, 16) % 20 + 1
