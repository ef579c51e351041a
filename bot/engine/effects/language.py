"""Reading an effect from the line that people type, and saying it back."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from bot.dice.notation import MAX_DICE, Expression, parse, parse_damage
from bot.engine import limits
from bot.engine.classes import SAVE_WORDS
from bot.engine.conditions import DISABLING, Condition, disables, standard
from bot.engine.names import closest, valid_name
from bot.text import Refusal, counted, limited, listed, plain_dashes, quote, signed

KINDS = ("fire", "cold", "lightning", "acid", "poison", "holy", "magic")
_EXAMPLE = (
    "Write clauses with commas between, as in: 3d6 fire, save breath half, up to 4. ⟦rules⟧ effects has them all."
)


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


@dataclass(frozen=True)
class Effect:
    text: str  # As it could be typed.
    damage: Amount | None = None
    kind: str | None = None
    heal: Amount | None = None
    condition: Condition | None = None
    rounds: Amount | None = None
    lifts: str | None = None
    dies: bool = False
    drain: int = 0
    save: str | None = None
    save_bonus: int = 0
    half: bool = False
    alone: int = 0
    up_to: int = 1
    hit_dice: Amount | None = None
    most_hd: int | None = None
    persons: bool = False
    undead_only: bool = False
    area: bool = False
    on_self: bool = False
    allies: bool = False
    hit_roll: bool = False

    @property
    def harmful(self) -> bool:
        return bool(self.damage or self.dies or self.drain or self.save or (self.condition and self.condition.harmful))

    @property
    def needs_target(self) -> bool:
        return not (self.on_self or self.allies)

    @property
    def most(self) -> int:
        """How many of those named it can take."""
        return limits.FIGURES if self.hit_dice else self.up_to

    def dice(self, level: int) -> int:
        """How many it rolls for its amounts."""
        amounts = filter(None, (self.damage, self.heal, self.rounds, self.hit_dice))
        return sum(len(parse(amount.at(level)).sides) for amount in amounts)

    def _does(self, level: int) -> list[str]:
        parts = [f"{self.damage.at(level)} {self.kind or 'damage'}"] if self.damage else []
        parts += [f"heals {self.heal.at(level)}"] if self.heal else []
        if self.condition:
            length = f" for {self.rounds.at(level)} rounds".replace(" 1 rounds", " 1 round") if self.rounds else ""
            does = "" if self.condition.name in DISABLING else ", ".join(self.condition.does())
            parts.append(f"{self.condition.name}{length}{f' ({does})' if does else ''}")
        parts += [f"ends {self.lifts}"] if self.lifts else []
        parts += [f"drains {counted(self.drain, 'level')}"] if self.drain else []
        return [*parts, "death"] if self.dies else parts

    def in_words(self, level: int) -> str:
        """What it would do for a source of this level: `5d6 fire, half on a save against spells`."""
        bonuses = f" at {signed(self.save_bonus)}" if self.save_bonus else ""
        bonuses += f" ({signed(self.alone)} if alone)" if self.alone else ""
        parts = (
            listed(self._does(level)),
            self.hit_roll and "on a hit",
            self.save and f"{'half on' if self.half else 'negated by'} a save against {self.save}{bonuses}",
            self.hit_dice and f"for {self.hit_dice.at(level)} hit dice of figures",
            self.up_to > 1 and f"for up to {self.up_to}",
            self.most_hd is not None and f"none over {self.most_hd} HD",
            self.persons and "persons only",
            self.undead_only and "undead only",
            self.area and "and for anyone in melee with them",
            self.on_self and "on itself",
            self.allies and "on its whole side",
        )
        return ", ".join(part for part in parts if isinstance(part, str))


def _amount(found: re.Match[str]) -> Amount:
    per = int(found["levels"] or 1) if found["per"] else 0
    return Amount(parse(parse_damage(found["dice"])), per, int(found["plus"] or 0))


def _signed(text: str | None, most: int = limits.BONUS) -> int:
    number = int((text or "0").replace(" ", ""))
    if abs(number) > most:
        raise Refusal(f"{number} is past the limit of {most}.")
    return number


def _condition_name(found: re.Match[str]) -> str:
    name = standard(valid_name(found["name"], "A condition"))
    if not (found["own"] or name in DISABLING):
        near = closest(name, DISABLING, cutoff=0.75)
        raise Refusal(f"Did you mean {near[0]}?" if near else "A condition of your own needs the word condition first.")
    return name


def _save(found: re.Match[str]) -> dict[str, Any]:
    if found["kind"] not in SAVE_WORDS or not found["result"]:
        raise Refusal(
            "A save is against death, poison, wands, paralysis, breath or spells, and ends in half or negates."
        )
    return {"save": found["kind"], "save_bonus": _signed(found["bonus"]), "half": found["result"].startswith("hal")}


def _damage(found: re.Match[str]) -> dict[str, Any]:
    if found["kind"] not in (None, *KINDS):
        raise Refusal(f"The kinds of damage are {listed(KINDS)}.")
    return {"damage": _amount(found), "kind": found["kind"]}


_TERM = r"(?:[0-9]{0,4}d(?:[0-9]{1,5}|%)|[0-9]{1,6})"
_AMOUNT = (
    rf"(?P<dice>{_TERM}(?: ?[+-] ?{_TERM}){{0,3}})"
    r"(?:(?P<per> per (?:(?P<levels>[1-9][0-9]?) )?levels?)| plus (?P<plus>[0-9]{1,3}) per level)?"
)
_SIGNED, _COUNT = r"([+-] ?[0-9]{1,6})", "([1-9][0-9]{0,5})"
_DOES = {"to hit": "to_hit", "damage": "damage", "ac": "ac", "saves": "saves", "initiative": "initiative"}
_FLAGS = {
    "dies": "dies", "persons": "persons", "undead only": "undead_only", "area": "area", "self": "on_self",
    "allies": "allies", "hit roll": "hit_roll", "cannot act": "does.stops",
}  # fmt: skip

# The first that fits a clause reads it. A field under `does.` is the condition's.
_CLAUSES: dict[str, Callable[[re.Match[str]], dict[str, Any]]] = {
    "|".join(_FLAGS): lambda found: {_FLAGS[found[0]]: True},
    rf"{_SIGNED} (?:to (?=ac|damage|saves))?({'|'.join(_DOES)})": lambda it: {f"does.{_DOES[it[2]]}": _signed(it[1])},
    rf"{_SIGNED} hp (?:a|per|each) round": lambda found: {"does.hp_a_round": _signed(found[1], 1000)},
    rf"ac {_COUNT}": lambda found: {"does.least_ac": _signed(found[1])},
    rf"{_SIGNED} alone": lambda found: {"alone": _signed(found[1])},
    rf"up to {_COUNT}": lambda found: {"up_to": _signed(found[1], limits.FIGURES)},
    rf"at most {_COUNT} ?(?:hd|hit dice)": lambda found: {"most_hd": _signed(found[1], 100)},
    rf"drains? {_COUNT}(?: levels?)?": lambda found: {"drain": _signed(found[1], 100)},
    r"lifts? (?:condition )?(.+)": lambda found: {"lifts": standard(valid_name(found[1], "A condition"))},
    rf"heals? {_AMOUNT}(?: hp)?": lambda found: {"heal": _amount(found)},
    rf"{_AMOUNT} (?:hit dice|hd)": lambda found: {"hit_dice": _amount(found)},
    rf"{_AMOUNT}(?: (?!damage|hp)(?P<kind>[a-z]+))?(?: damage| hp)?": _damage,
    r"save (?:vs\.? |versus |against )?(?P<kind>[a-z]+)(?: (?:at )?(?P<bonus>[+-] ?[0-9]{1,6}))?"
    r"(?: (?:for )?(?P<result>half|halves|negates))?": _save,
    rf"(?P<own>condition )?(?P<name>[^\W\d]\D*?)(?: for {_AMOUNT} rounds?)?": lambda found: {
        "condition": _condition_name(found),
        "rounds": _amount(found) if found["dice"] else None,
    },
}


def _clause(text: str) -> dict[str, Any]:
    for pattern, read in _CLAUSES.items():
        if found := re.fullmatch(pattern, text):
            try:
                return read(found)
            except Refusal as refusal:
                raise Refusal(f"I cannot read {quote(text)} in that effect. {refusal} {_EXAMPLE}") from None
    raise Refusal(f"I cannot read {quote(text)} in that effect. {_EXAMPLE}")


def _mismatch(fields: dict[str, Any], clauses: dict[str, str]) -> str | None:
    does = [field for field in fields if field.startswith("does.")]
    if does and "condition" not in fields:
        return f"{quote(clauses[does[0]])} needs a condition to belong to, as in: condition blessed, +1 to hit."
    if "alone" in fields and "save" not in fields:
        return f"{quote(clauses['alone'])} needs a save to apply to, as in: held, save spells negates, -2 alone."
    for rivals in (("up_to", "hit_dice", "on_self", "allies"), ("damage", "heal")):
        if len(both := [quote(clauses[each]) for each in rivals if each in fields]) > 1:
            return f"{listed(both)} cannot be in one effect. Keep one. {_EXAMPLE}"
    if not fields.keys() & {"damage", "heal", "condition", "lifts", "dies", "drain"}:
        return f"That effect does nothing: it needs damage, heal, a condition, lifts, dies or drain. {_EXAMPLE}"
    return None


@lru_cache(maxsize=512)
def parse_effect(text: str) -> Effect:
    typed = plain_dashes(limited(text, limits.EFFECT, "An effect")).rstrip("., ")
    parts = [part.strip() for part in typed.split(",") if part.strip()]
    fields: dict[str, Any] = {}
    clauses: dict[str, str] = {}  # Where each field came from.
    for part in parts:
        read = _clause(part.lower())
        if twice := read.keys() & fields.keys():
            raise Refusal(
                f"{quote(clauses[min(twice)])} and {quote(part)} cannot be in one effect. Keep one. {_EXAMPLE}"
            )
        fields, clauses = fields | read, clauses | dict.fromkeys(read, part)
    if mismatch := _mismatch(fields, clauses):
        raise Refusal(mismatch)
    does = {field.removeprefix("does."): fields.pop(field) for field in list(fields) if field.startswith("does.")}
    if name := fields.get("condition"):
        does.setdefault("stops", disables(name))
        fields["condition"] = Condition(name, **does)
    return Effect(limited(", ".join(parts), limits.EFFECT, "An effect"), **fields)
