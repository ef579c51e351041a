"""An amount in an effect is dice or a number, and may grow with its source's level."""

import re
from dataclasses import dataclass, replace

from bot.dice.notation import MAX_DICE, Expression, parse, parse_damage
from bot.engine import limits
from bot.text import Refusal

_TERM = r"(?:[0-9]{0,4}d(?:[0-9]{1,5}|%)|[0-9]{1,6})"
AMOUNT = (
    rf"(?P<dice>{_TERM}(?: ?[+-] ?{_TERM}){{0,3}})"
    r"(?:(?P<per> per (?:(?P<levels>[1-9][0-9]?) )?levels?)| plus (?P<plus>[0-9]{1,3}) per level)?"
)
SIGNED, COUNT = r"([+-] ?[0-9]{1,6})", "([1-9][0-9]{0,5})"


@dataclass(frozen=True)
class Amount:
    dice: Expression
    per: int = 0  # It is counted once for every so many levels, rounding up.
    plus: int = 0  # For each level.

    def at(self, level: int) -> str:
        times = -(-level // self.per) if self.per else 1
        wanted = max(MAX_DICE, len(self.dice.sides) * times)
        counts = [pool.count * times * MAX_DICE // wanted for pool in self.dice.pools]
        pools = tuple(
            replace(it, count=count, keep=count) for it, count in zip(self.dice.pools, counts, strict=True) if count
        )
        return str(Expression(pools, max(-limits.HP, min(limits.HP, self.dice.bonus * times + self.plus * level))))


def read_amount(found: re.Match[str]) -> Amount:
    per = int(found["levels"] or 1) if found["per"] else 0
    return Amount(parse(parse_damage(found["dice"])), per, int(found["plus"] or 0))


def read_number(text: str | None, most: int = limits.BONUS) -> int:
    number = int((text or "0").replace(" ", ""))
    if abs(number) > most:
        raise Refusal(f"{number} is past the limit of {most}.")
    return number
