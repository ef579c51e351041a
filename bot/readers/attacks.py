"""A stat line's attacks and damage, as one weapon and one routine."""

import re
from dataclasses import dataclass

from bot.dice.notation import MAX_ATTACKS, parse, parse_damage
from bot.engine.armoury import Armoury, Weapon
from bot.engine.names import fold
from bot.readers.brackets import masked, outermost, split, unwrapped
from bot.readers.notes import Notes
from bot.readers.values import Stats
from bot.text import Refusal, counted, quote

_OR = re.compile(r"\bor\b", re.IGNORECASE)
_PARTS = re.compile(r"[,;/&]|\band\b", re.IGNORECASE)
# A plus joins two attacks in "claw (1d4) + bite (1d6)", but not in "bite + poison" or "sword +1 (1d8+1)".
_ATTACKS = re.compile(r"[,;/&]|\band\b|\+(?= (?:[0-9]{1,2} ?[a-z×]|[a-z ]{1,30}\())(?! [0-9]{1,2}d[0-9])", re.I)
_DIE = r"[0-9]{0,3}d[0-9]{1,4}"
_DAMAGE = re.compile(
    rf"(?:(?P<range>[0-9]{{1,3}} ?- ?[0-9]{{1,3}})|(?P<dice>{_DIE}(?:\+{_DIE}){{0,3}}|[0-9]{{1,3}}))"
    r"(?P<bonus> ?[+-] ?[0-9]{1,3}(?![0-9]|d[0-9]|-[0-9]))?(?![0-9%'’′½]|d[0-9]|\.[0-9]|-[0-9a-z]| to [0-9])",
    re.IGNORECASE,
)
# "1d4 turns" of paralysis and "5 gp" stand where damage might.
_NOT_DAMAGE = re.compile(r" ?(?:rounds?|turns?|hours?|days?|levels?|feet|ft)\b", re.IGNORECASE)
_NOT_POINTS = re.compile(r"[0-9]{1,3} (?!hp|hit|point|pt|damage|each|per|plus|[x×]\b)[a-z]", re.IGNORECASE)
_LOOSE_DICE = re.compile(r"(?<![\w+-])(?=[0-9]{0,3}d[0-9]|[0-9]{1,3}-[0-9])", re.IGNORECASE)
_VARIABLE = re.compile(r"[0-9]{1,2}(?: ?- ?|d| to )[0-9]{1,2}(?![0-9]) ?(?:×|x\b)?", re.IGNORECASE)
_COUNT = re.compile(r"([0-9]{1,3})(?: ?[×x] ?| (?!handed)|$|(?=\())", re.IGNORECASE)
_TIMES = re.compile(r"\(?(?:×|(?<![a-z])x) ?([0-9]{1,3})(?![0-9])\)?", re.IGNORECASE)
_TIMES_ALONE = re.compile(r"\([×x] ?([0-9]{1,3})\)", re.IGNORECASE)
_TIMES_FIRST = re.compile(r"([0-9]{1,2}) ?[×x] ?", re.IGNORECASE)
_BY_WEAPON = re.compile(r"(?:(?:by|as|per) )?weapons?(?: type)?\b", re.IGNORECASE)
_MAGIC = re.compile(r"[+-][0-9]{1,2}")


@dataclass(frozen=True)
class Attack:
    count: int | None  # None where the book gives a range.
    name: str
    dice: list[str]
    weapon: Weapon | None
    text: str
    rest: list[str]


def _damage(text: str) -> tuple[str, str] | None:
    """The damage that `text` starts with, and what follows it."""
    found = _DAMAGE.match(text)
    if not found or _NOT_DAMAGE.match(text, found.end()) or _NOT_POINTS.match(text):
        return None
    try:
        dice = parse_damage(found["range"] or found["dice"])
        return parse_damage(str(parse(dice + (found["bonus"] or "")))), text[found.end() :]
    except Refusal:
        return None


def _squeezed(name: str) -> str:
    return fold(name[:100]).replace(" ", "").replace("2handed", "twohanded")


class _Reader:
    def __init__(self, armoury: Armoury, notes: Notes) -> None:
        self.notes = notes
        self.weapons = {_squeezed(name): weapon for name, weapon in armoury.weapons.items()}

    def weapon(self, text: str) -> Weapon | None:
        """Whole names only: the armoury's own matching would take a "spike" for a campaign's spiked club."""
        name = _squeezed(_MAGIC.sub("", unwrapped(text.strip())).strip())
        return self.weapons.get(name) or self.weapons.get(name.removesuffix("s"))

    def attack(self, text: str) -> Attack:
        count: int | None = 1
        body = text
        if found := _VARIABLE.match(text):
            count, body = None, text[found.end() :]
        elif found := _COUNT.match(text):
            count, body = int(found[1]), text[found.end() :]
        if count == 1 and (found := _TIMES.search(masked(body)) or _TIMES_ALONE.search(body)):
            count, body = int(found[1]), body[: found.start()] + body[found.end() :]

        if brackets := outermost(body):
            start, end = brackets[0]
            name, inside, rest = body[:start], body[start + 1 : end], [body[end + 1 :]]
        else:
            start = found.start() if (found := _LOOSE_DICE.search(body)) else len(body)
            name, inside, rest = body[:start], body[start:], []
        name, plus, effect = name.strip().partition(" + ")
        weapon = self.weapon(name) or self.weapon(inside)
        rest += [plus + effect, *_MAGIC.findall(name)]

        dice: list[str] = []
        first, *others = split(inside, _OR) or [""]
        for part in split(first, re.compile("[,;]")):
            hits = [_damage(each.strip()) for each in part.split("/")]
            # In brackets, "3d6 × 10" multiplies, and the dice cannot say that.
            if not dice and hits[0] and not _TIMES.match(hits[0][1].strip()):
                routine = [hit for hit in hits if hit]
                dice = [hit[0] for hit in routine] if all(hits) else [hits[0][0]]
                rest += [hit[1] for hit in routine] if all(hits) else [f"{hits[0][1]}/{part.partition('/')[2]}"]
            elif not self.weapon(part):
                rest.append(part)
        return Attack(count, name, dice, weapon, text, rest + [f"(or {other})" for other in others])

    def attacks(self, text: str, has_damage: bool) -> list[Attack]:
        """The first of the alternatives that says what damage it does."""
        texts = split(text, _OR)
        choices = [[self.attack(part) for part in split(unwrapped(each), _ATTACKS)] for each in texts]
        useful = (at for at, choice in enumerate(choices) if any(each.dice or each.weapon for each in choice))
        chosen = 0 if has_damage else next(useful, 0)
        self.notes.ignored += [f"the other attack {quote(each)}" for at, each in enumerate(texts) if at != chosen]
        attacks = choices[chosen] if choices else []
        # "3/2" is three attacks in two rounds.
        if not attacks or (len(attacks) > 1 and any(not each.name and not each.dice for each in attacks)):
            self.notes.cannot_read("attacks", text)
            return []
        for each in attacks:
            if each.count is None:
                self.notes.cannot_read("number of attacks", each.text, "counted as one")
        if any(each.count == 0 for each in attacks):
            self.notes.cannot_read("attacks", text, "every figure has at least one")
        return [each for each in attacks if each.count != 0]

    def damage(self, text: str) -> list[Attack]:
        """The parts of a damage field, each named by the words beside its dice."""
        first, *others = split(text, _OR) or [""]
        self.notes.ignored += [f"the other damage {quote(each)}" for each in others]
        parts = []
        for part in split(unwrapped(first), _PARTS):
            times = _TIMES_FIRST.match(part)
            if hit := _damage(part[times.end() :] if times else part):
                dice, rest = hit[0], hit[1].strip()
                if not times and (times := _TIMES.match(rest)):
                    rest = rest[times.end() :]
                if times:
                    self.notes.assumed.append(f"{quote(part)} is {counted(int(times[1]), 'attack')}")
                weapon = self.weapon(rest)
                repeats = min(int(times[1]), MAX_ATTACKS + 1) if times else 1
                parts += [Attack(1, rest, [dice], weapon, part, _MAGIC.findall(rest) if weapon else [rest])] * repeats
            elif by_weapon := _BY_WEAPON.match(part):
                rest = part[by_weapon.end() :]
                weapon = self.weapon(rest)
                parts.append(Attack(1, "weapon", [], weapon, part, _MAGIC.findall(rest) if weapon else [rest]))
            elif (named := self.attack(part)).dice or named.weapon:
                parts.append(named)
            else:
                parts.append(Attack(1, "", [], None, part, []))
        if not parts:
            self.notes.cannot_read("damage", text)
        return parts

    def paired(self, attacks: list[Attack], parts: list[Attack]) -> list[Attack]:
        """One part of the damage field for each attack that the attack field counts."""
        counts = [min(each.count or 1, MAX_ATTACKS + 1) for each in attacks]
        total = sum(counts)
        if not attacks or not parts:
            return parts
        by_name = {_squeezed(part.name).removesuffix("s"): part for part in parts if part.name}
        named = [by_name.get(_squeezed(each.name).removesuffix("s")) for each in attacks]
        if len(by_name) == len(parts) and all(named):
            used = {id(part) for part in named}
            self.notes.ignored += [f"the other damage {quote(part.text)}" for part in parts if id(part) not in used]
            return [
                Attack(count, part.name, part.dice, part.weapon, part.text, [])
                for part, count in zip(named, counts, strict=True)
                if part
            ]
        if total == len(parts):
            return parts
        if len(attacks) == len(parts):
            self.notes.assumed += [
                f"{quote(part.text)} for each of {each.count} attacks"
                for each, part in zip(attacks, parts, strict=True)
                if (each.count or 1) > 1
            ]
            return [part for part, count in zip(parts, counts, strict=True) for _ in range(count)]
        self.notes.assumed.append(
            f"{counted(min(total, len(parts)), 'attack')}: the line counts {total} and gives damage for {len(parts)}"
        )
        self.notes.ignored += [f"the other damage {quote(part.text)}" for part in parts[total:]]
        return parts[:total]

    def routine(self, blows: list[Attack], weapon: Weapon | None) -> Stats:
        dice: list[str] = []
        printed = False
        for blow in blows:
            own = blow.weapon or weapon
            times = min(blow.count or 1, MAX_ATTACKS + 1)
            if blow.dice:
                dice += blow.dice * times if len(blow.dice) == 1 else blow.dice
                printed = True
            elif own and (blow.weapon or _BY_WEAPON.fullmatch(blow.name)):
                dice += [own.damage] * times
                self.notes.assumed.append(f"{own.name} does {own.damage}")
            elif _BY_WEAPON.fullmatch(blow.name):
                dice += ["1d6"] * times
                printed = True
                self.notes.assumed.append("1d6 for a weapon that is not named")
            else:
                self.notes.cannot_read("damage in", blow.text, "no dice or known weapon")
                continue
            for rest in blow.rest:
                if rest.strip().lower() not in ("each", "damage", "hp"):
                    self.notes.left_over(rest, "damage")

        if weapon and weapon.length is None and len(dice) > 1:
            self.notes.assumed.append(f"{weapon.name} shoots at its own rate of fire")
            dice = dice[:1]
        if len(dice) > MAX_ATTACKS:
            self.notes.unread.append(f"attacks past the first {MAX_ATTACKS}")
        stats: Stats = {"weapon": weapon.name} if weapon else {}
        if dice and (printed or len(dice) > 1 or not weapon):
            try:
                stats["damage"] = parse_damage("/".join(dice[:MAX_ATTACKS]))
            except Refusal:
                self.notes.cannot_read("damage", "/".join(dice), "too long")
        return stats


def _only_weapon(blows: list[Attack]) -> Weapon | None:
    """The weapon that makes all these attacks. With a sword and a bite, neither stands for the routine."""
    weapons = {blow.weapon for blow in blows}
    return weapons.pop() if len(weapons) == 1 else None


def read_attacks(attack_text: str | None, damage_text: str | None, armoury: Armoury, notes: Notes) -> Stats:
    reader = _Reader(armoury, notes)
    attacks = [] if attack_text is None else reader.attacks(attack_text, damage_text is not None)
    if damage_text is None:
        return reader.routine(attacks, _only_weapon(attacks))
    if any(each.dice for each in attacks):
        notes.cannot_read("damage", damage_text, "the attacks have their own")
        return reader.routine(attacks, _only_weapon(attacks))
    for each in attacks:
        for rest in each.rest:
            notes.left_over(rest, "attacks")
    blows = reader.paired(attacks, reader.damage(damage_text))
    return reader.routine(blows, _only_weapon(blows) or _only_weapon(attacks))
