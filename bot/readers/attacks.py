"""The words of one attack, or of its damage, as a count, a name, dice and riders."""

import re
from dataclasses import dataclass, field, replace

from bot.dice.notation import MAX_ATTACKS, parse, parse_damage
from bot.engine.names import fold
from bot.engine.state import Armoury, Weapon
from bot.readers.brackets import masked, outermost, split, unwrapped
from bot.readers.notes import Notes
from bot.text import Refusal, counted, quote

# In "save or die" the word gives an outcome, and no other attack.
_OR = re.compile(r"(?<!save )\bor\b(?! (?:die|be|take|suffer|lose|fall|turn to)\b)", re.IGNORECASE)
_SCORE = r"(?:points? (?:of )?)?(?:(?:str|dex|con|int|wis|cha|levels?)\b|stren|dexter|constit|intell|wisdom|charis)"
_PER = r"(?:round|rd|turn|day|touch|hit)\b"
BETWEEN_PARTS = re.compile(rf"[,;&]|/(?! ?{_PER})|\band(?= [0-9]{{1,2}}[d-][0-9]{{1,2}}\b(?! vs))", re.IGNORECASE)
# A plus joins two attacks in "claw (1d4) + bite (1d6)" and "2 claws + 1 bite", not in "bite + poison" or "sword +1".
# A slash does not in "1 × tusk/bite (2d6)", and the end of a bracket is enough before more dice.
BETWEEN_ATTACKS = re.compile(
    rf"[,;&]|/(?! ?{_PER})|\band\b(?! poison| paraly)|(?:(?<=\)) \+|(?<=\))(?= )|\+(?= [0-9]{{1,2}} ?[×x] ))"
    r"(?= (?:[0-9]{1,2} ?[×x]? ?)?[a-z][a-z ]{1,30}\()"
    rf"|(?<=[a-z]) \+(?= [1-9] (?!{_SCORE}|point|damage|attack|melee|hug)[a-z]{{3}})",
    re.IGNORECASE,
)
_EITHER = re.compile(r"((?:×|\bx) ?[a-z]{1,20})(?:/| or )(?=[a-z]{1,20} \()", re.IGNORECASE)
_PLUS = re.compile(r"\+(?! ?[0-9]{1,2}(?: ?$| ?\(| attack| melee| to hit))|\b(?:plus|with|and)\b", re.IGNORECASE)
_FOR_ALL = re.compile(r"(?:all |each )?(?:\+|plus\b)", re.IGNORECASE)
_EACH_ROUND = r" ?(?:/ ?|per |each |a )(?:round|rd|turn)\b"
LASTING = re.compile(rf"[0-9d+-]{{1,10}}{_EACH_ROUND}", re.IGNORECASE)
_AFFLICTS = re.compile(r"\b(?:save|poison|venom|paraly|petrif|drain|disease|stun|curse|rot\b|special)", re.IGNORECASE)
_PLAIN_WORDS = {"each", "damage", "hp", "per", "all", "by", "or", "and", "of", "point", "points"}
_DIE = r"[0-9]{0,3}d[0-9]{1,4}"
_DAMAGE = re.compile(
    rf"(?:(?P<range>[0-9]{{1,3}} ?- ?[0-9]{{1,3}})|(?P<dice>{_DIE}(?:\+{_DIE}){{0,3}}|[0-9]{{1,3}}))"
    rf"(?P<bonus> ?[+-] ?[0-9]{{1,3}}(?![0-9]|d[0-9]|-[0-9]| {_SCORE}|{_EACH_ROUND}))?"
    r"(?![0-9%'’′½]|d[0-9]|\.[0-9]|-[0-9a-z]| to [0-9])",
    re.IGNORECASE,
)
# "1d4 turns" of paralysis and "5 gp" stand where damage might.
_NOT_DAMAGE = re.compile(rf" ?(?:rounds?|turns?|hours?|days?|feet|ft|hull)\b| {_SCORE}|{_EACH_ROUND}", re.IGNORECASE)
_NOT_POINTS = re.compile(r"[0-9]{1,3} (?!hp|hit|point|pt|damage|each|per|plus|[x×]\b)[a-z]", re.IGNORECASE)
_LOOSE_DICE = re.compile(r"(?<![\w+-])(?=[0-9]{0,3}d[0-9]|[0-9]{1,3}-[0-9])", re.IGNORECASE)
_VARIABLE = re.compile(r"[0-9]{1,2}(?: ?- ?|d| to )[0-9]{1,2}(?![0-9]) ?(?:×|x\b)?", re.IGNORECASE)
_COUNT = re.compile(r"([0-9]{1,3})(?: ?[×x] ?| (?!handed)|$|(?=\())", re.IGNORECASE)
_TIMES = re.compile(r"\(?(?:×|(?<![a-z])x) ?([0-9]{1,3})(?![0-9])\)?", re.IGNORECASE)
_TIMES_ALONE = re.compile(r"\([×x] ?([0-9]{1,3})\)", re.IGNORECASE)
_TIMES_FIRST = re.compile(r"([0-9]{1,2}) ?[×x] ?", re.IGNORECASE)
BY_WEAPON = re.compile(r"(?:(?:by|as|per) )?weapons?(?: type)?\b", re.IGNORECASE)
_MAGIC = re.compile(r"[+-][0-9]{1,2}")
_COUNT_AND_NAMES = re.compile(r"([0-9]{1,2}) ?\(((?:[0-9]{1,2} )?[a-z](?:[a-z ,/&]|\b[0-9]{1,2} ){0,100})\)", re.I)


@dataclass(frozen=True)
class PrintedAttack:
    text: str
    name: str = ""
    count: int | None = 1  # None where the book gives a range.
    dice: list[str] = field(default_factory=list)
    weapon: Weapon | None = None
    riders: list[str] = field(default_factory=list)

    @property
    def times(self) -> int:
        return min(self.count or 1, MAX_ATTACKS + 1)

    @property
    def harms(self) -> bool:
        return bool(self.dice or self.weapon or BY_WEAPON.fullmatch(self.name))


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


def stems(text: str) -> set[str]:
    """The stems that names are matched by, so that hooves are a hoof and a stinger stings."""
    words = set(re.findall("[a-z]{2,}", text[:200].lower())) - _PLAIN_WORDS
    return {re.sub("ves$", "f", word).removesuffix("s")[:5] for word in words}


def _riders(text: str) -> tuple[str, list[str]]:
    """The words before the first plus, and each rider after it."""
    first, *riders = split(f"·{text}", _PLUS)
    return first[1:].strip(), riders


def alternatives(text: str, separator: re.Pattern[str]) -> list[list[str]]:
    """The alternatives. One with no number stands for one attack only: the tail of "bite or breath, 1 tail" stays."""
    choices: list[list[str]] = []
    for each in split(_EITHER.sub(r"\1-", text), _OR):
        parts = split(unwrapped(each), separator)
        if choices and parts[1:] and each[0].isalpha() and parts[1][0].isdigit():
            choices[0] += parts[1:]
            parts = parts[:1]
        choices += [parts] if parts else []
    return choices


class AttackReader:
    def __init__(self, armoury: Armoury, notes: Notes) -> None:
        self.notes = notes
        self.weapons = {_squeezed(name): weapon for name, weapon in armoury.weapons.items()}
        self.kinds = {name.split()[-1] for name in armoury.weapons if " " in name}  # "Sword" is a weapon, but which?

    def weapon(self, text: str) -> Weapon | None:
        """Whole names only: the armoury's own matching would take a "spike" for a campaign's spiked club."""
        name = _squeezed(_MAGIC.sub("", unwrapped(text.strip())).strip())
        return self.weapons.get(name) or self.weapons.get(name.removesuffix("s"))

    def attack(self, text: str) -> PrintedAttack:
        """A count, a name, and its damage in brackets or after it."""
        count: int | None = 1
        body = re.sub(r"^[a-zA-Z]{1,12}:? (?=[0-9]{1,2} ?×)", "", text)
        if found := _VARIABLE.match(body):
            count, body = None, body[found.end() :]
        elif found := _COUNT.match(body):
            count, body = int(found[1]), body[found.end() :]
        if count == 1 and (found := _TIMES.search(masked(body)) or _TIMES_ALONE.search(body)):
            count, body = int(found[1]), body[: found.start()] + body[found.end() :]

        if brackets := outermost(body):
            start, end = brackets[0]
            name, inside, after = body[:start], body[start + 1 : end], body[end + 1 :]
        else:
            start = found.start() if (found := _LOOSE_DICE.search(body)) else len(body)
            name, inside, after = body[:start], body[start:], ""
        name, riders = _riders(name)
        if riders and inside:
            riders[-1], inside = f"{riders[-1]} ({inside})", ""
        weapon = self.weapon(name) or self.weapon(inside)
        first, *others = split(inside, _OR) or [""]
        first, *remarks = split(first, re.compile("[,;]")) or [""]
        parts = [self.part(each) for each in split(first, BETWEEN_PARTS)]
        self.notes.kept += [part.text for part in parts if part.dice and stems(part.name) and not part.riders]
        beside, more = _riders(after)
        riders += [rider for part in parts for rider in part.riders] + more
        riders += [each for each in [*remarks, beside] if stems(each) and not self.weapon(each)]
        if _MAGIC.search(name) or any(not BY_WEAPON.match(each) for each in others):
            self.notes.kept.append(text)
        dice = [dice for part in parts for dice in part.dice]
        vague = not (dice or weapon) and name.lower() in self.kinds
        return PrintedAttack(text, "weapon" if vague else name, count, dice, weapon, riders)

    def part(self, text: str) -> PrintedAttack:
        """Damage, the name of its attack, and its riders."""
        times = _TIMES_FIRST.match(text)
        body = text[times.end() :] if times else text
        hit = _damage(body)
        dice, rest = ([hit[0]], hit[1].strip()) if hit else ([], body)
        if hit and not times and (times := _TIMES.match(rest)):
            rest = rest[times.end() :]
        if times and hit and int(times[1]) >= 10:
            self.notes.cannot_read("damage", text, "dice cannot be multiplied")
            return PrintedAttack(text, riders=[text])
        if times:
            self.notes.assumed.append(f"{quote(text)} is {counted(int(times[1]), 'attack')}")
        name, riders = _riders(rest)
        by_weapon = BY_WEAPON.match(name)
        weapon = self.weapon(name[by_weapon.end() :] if by_weapon else name)
        if not hit and (by_weapon or (not weapon and name.lower() in self.kinds)):
            name = "weapon"
        elif not weapon and name and (not hit or _AFFLICTS.search(name)):
            riders = [name, *riders]
        if _MAGIC.search(name) if weapon else re.search(r"[0-9(]", name) and name not in riders:
            self.notes.kept.append(text)
        return PrintedAttack(text, name, int(times[1]) if times else 1, dice, weapon, riders)

    def parts(self, texts: list[str]) -> list[PrintedAttack]:
        """One for each blow of a damage field. Damage each round and a last "plus poison" are riders."""
        parts: list[PrintedAttack] = []
        for text in texts[: 2 * MAX_ATTACKS]:
            if parts and _FOR_ALL.match(text):
                parts = [replace(each, riders=each.riders + _riders(text)[1]) for each in parts]
            elif parts and LASTING.match(text):
                parts[-1] = replace(parts[-1], riders=[*parts[-1].riders, text])
            else:
                named = (
                    self.attack(text)
                    if re.match(r"(?:[0-9]{1,2} )?[a-zA-Z ]{3,30} \(?[0-9]+[dD-][0-9]", text)
                    else None
                )
                part = named if named and named.dice else self.part(text)
                parts += [replace(part, count=1)] * part.times
        return parts[: 2 * MAX_ATTACKS]

    def _listed(self, text: str) -> list[PrintedAttack]:
        """One attack, or those that a count lists in brackets: `3 (2 claws, 1 bite)`."""
        found = _COUNT_AND_NAMES.fullmatch(text)
        if not found or (_AFFLICTS.search(text) and not BETWEEN_ATTACKS.search(found[2])):
            return [self.attack(text)]
        count, (first, *others) = int(found[1]), alternatives(found[2], BETWEEN_ATTACKS) or [[]]
        named = [self.attack(each) for each in first]
        if len(named) == 1:
            named = [replace(named[0], count=count)]
        adds_up = sum(each.times for each in named) == count
        if others or not adds_up:
            self.notes.kept.append(text)
        return named if adds_up else [PrintedAttack(text, count=count)]

    def attacks(self, texts: list[str]) -> list[PrintedAttack]:
        own = [text for text in texts[: 2 * MAX_ATTACKS] if not _FOR_ALL.match(text)]
        attacks = [attack for text in own for attack in self._listed(text)]
        passive = [each for each in attacks if each.name.lower().startswith("defensive")]
        self.notes.kept += [each.text for each in passive]
        riders = [rider for text in texts if _FOR_ALL.match(text) for rider in _riders(text)[1]]
        return [
            replace(each, riders=each.riders + riders) for each in attacks if each.count != 0 and each not in passive
        ]
