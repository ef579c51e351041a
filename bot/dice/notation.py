"""Dice notation: `2d6+1`, `4d6kh3`, `d%`, and ranges such as `2-7` for damage."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from msgspec import Struct

from bot.text import Refusal, plain_dashes, quote

MAX_DICE = 100
MAX_SIDES = 1000
MAX_BONUS = 100_000
MAX_LENGTH = 200
MAX_ATTACKS = 12

_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+|%)(?:(kh|kl|k)([0-9]*))?|([0-9]+))")
_RANGE = re.compile(r"([0-9]+)-([0-9]+)")
# Of the dice that can span a range, books mean the commonest.
_RANGE_SIDES = (6, 4, 8, 10, 12, 20, 3, 2, 100)


@dataclass(frozen=True)
class Pool:
    """Dice of one kind, of which the `keep` highest or lowest count."""

    sign: int
    count: int
    sides: int
    keep: int
    lowest: bool = False

    def __str__(self) -> str:
        keep = "" if self.keep == self.count else f"{'kl' if self.lowest else 'kh'}{self.keep}"
        return f"{'+' if self.sign > 0 else '-'}{self.count}d{self.sides}{keep}"


class Rolled(Struct, frozen=True, gc=False):
    faces: list[int]
    dropped: list[int]  # Positions in `faces` of the dice that do not count.
    total: int


@dataclass(frozen=True)
class Expression:
    pools: tuple[Pool, ...]
    bonus: int = 0

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus or not self.pools else ""
        return ("".join(map(str, self.pools)) + bonus).removeprefix("+")

    @cached_property
    def sides(self) -> list[int]:
        """Of each die."""
        return [pool.sides for pool in self.pools for _ in range(pool.count)]

    @property
    def average(self) -> float:
        return sum(sides + 1 for sides in self.sides) / 2 + self.bonus

    @cached_property
    def _plain(self) -> bool:
        return all(pool.sign > 0 and pool.keep == pool.count for pool in self.pools)

    def add_up(self, faces: list[int]) -> Rolled:
        if self._plain:
            return Rolled(faces, [], sum(faces) + self.bonus)
        dropped: list[int] = []
        total, start = self.bonus, 0
        for pool in self.pools:
            kept = faces[start : start + pool.count]
            if pool.keep < pool.count:
                ranked = sorted(range(start, start + pool.count), key=faces.__getitem__, reverse=not pool.lowest)
                kept = [faces[place] for place in ranked[: pool.keep]]
                dropped += sorted(ranked[pool.keep :])
            total, start = total + pool.sign * sum(kept), start + pool.count
        return Rolled(faces, dropped, total)

    def roll(self, die: Callable[[int, int], int]) -> Rolled:
        """Roll with `die(number, sides)`, numbering the dice from 1."""
        return self.add_up([die(number, sides) for number, sides in enumerate(self.sides, 1)])


def _squeezed(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"Dice can have at most {MAX_LENGTH} characters. Write them like 2d6+1.")
    if re.search(r"[0-9]\s+[0-9]", text):
        raise Refusal(f"{quote(text)} has two numbers with nothing between them. Write dice like 2d6+1.")
    return "".join(plain_dashes(text).lower().split())


def _pool(term: re.Match[str]) -> Pool:
    sign, count_text, sides_text, keeping, keep_text, _ = term.groups()
    count = int(count_text or 1)
    sides = 100 if sides_text == "%" else int(sides_text)
    keep = int(keep_text or 1) if keeping else count
    if count < 1 or not 1 <= sides <= MAX_SIDES:
        raise Refusal(f"Roll 1 to {MAX_DICE} dice of 1 to {MAX_SIDES:,} sides, such as 2d6+1.")
    if not 1 <= keep <= count:
        raise Refusal(f"{keep} of {count} dice cannot be kept. Write it like 4d6kh3.")
    return Pool(-1 if sign == "-" else 1, count, sides, keep, lowest=keeping == "kl")


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    source = _squeezed(text)
    source = source if source.startswith(("+", "-")) else f"+{source}"
    terms = list(_TERM.finditer(source))
    if "".join(term[0] for term in terms) != source:
        raise Refusal(f"{quote(text)} is not dice. Write it like 1d8, 2d6+1, 4d6kh3 or d%.")
    pools = tuple(_pool(term) for term in terms if term[6] is None)
    bonus = sum(int(term[0]) for term in terms if term[6] is not None)
    if sum(pool.count for pool in pools) > MAX_DICE:
        raise Refusal(f"That is more than {MAX_DICE} dice. Roll fewer at once.")
    if abs(bonus) > MAX_BONUS:
        raise Refusal(f"A number in dice can be at most {MAX_BONUS:,}. Use a smaller one.")
    return Expression(pools, bonus)


@lru_cache(maxsize=256)
def attacks_in(damage: str) -> tuple[str, ...]:
    """Split a routine into the damage of each blow."""
    return tuple(damage.split("/"))


@lru_cache(maxsize=256)
def dice_in(damage: str) -> int:
    return sum(len(parse(attack).sides) for attack in attacks_in(damage))


def _spanning(low: int, high: int) -> Expression:
    """The dice that a book means by a range: `2-7` is 1d6+1, and `2-8` is 2d4."""
    spread = high - low
    if spread <= 0:
        raise Refusal(f"The range {low}-{high} does not rise. Write damage like 2-7 or 1d6+1.")
    if low and high % low == 0 and (low == 1 or high // low in _RANGE_SIDES[:6]):
        return parse(f"{low}d{high // low}")
    fits = [(spread // (sides - 1), sides) for sides in _RANGE_SIDES if spread % (sides - 1) == 0]
    usual = [(count, sides) for count, sides in fits if count <= max(low, 1)]
    count, sides = min(usual, key=lambda fit: fit[0], default=(1, spread + 1))
    return parse(f"{count}d{sides}{low - count:+}")


def parse_damage(text: str) -> str:
    """Damage, or a routine such as `1d3/1d3/2-7`, in its standard spelling."""
    parts = _squeezed(text).split("/")
    if len(parts) > MAX_ATTACKS:
        raise Refusal(f"A routine can have at most {MAX_ATTACKS} attacks. Leave some out.")
    attacks = []
    for part in parts:
        span = _RANGE.fullmatch(part)
        dice = _spanning(int(span[1]), int(span[2])) if span else parse(part or text)
        if not dice.pools and not part.isdecimal():
            raise Refusal(f"{quote(text)} is neither dice nor a range. Write it like 1d8, 2-7 or 1d3/1d3/1d6.")
        if not any(pool.sign > 0 for pool in dice.pools) and dice.bonus < 1 and part != "0":
            raise Refusal(f"{quote(text)} does no damage. Write it like 1d8, 2-7 or 1d3/1d3/1d6.")
        attacks.append(str(dice))
    return "/".join(attacks)
