"""A stat line's attacks and damage, as one routine with the riders of each blow."""

import re
from dataclasses import dataclass, field, replace

from bot.dice.notation import MAX_ATTACKS, parse, parse_damage
from bot.engine.armoury import Armoury, Weapon
from bot.engine.names import fold
from bot.readers.brackets import masked, outermost, split, unwrapped
from bot.readers.notes import Notes
from bot.readers.values import Stats
from bot.text import Refusal, counted, quote

_OR = re.compile(r"\bor\b", re.IGNORECASE)
_PER = r"(?:round|rd|turn|day|touch|hit)\b"
_PARTS = re.compile(rf"[,;&]|/(?! ?{_PER})|\band(?= [0-9]{{1,2}}[d-][0-9]{{1,2}}\b(?! vs))", re.IGNORECASE)
# A plus joins two attacks in "claw (1d4) + bite (1d6)", but not in "bite + poison" or "sword +1 (1d8+1)".
# A slash does not in "1 × tusk/bite (2d6)", and the end of a bracket is enough before more dice.
_ATTACKS = re.compile(
    rf"[,;&]|/(?! ?{_PER})|\band\b(?! poison| paraly)|(?:(?<=\)) \+|(?<=\))(?= )|\+(?= [0-9]{{1,2}} ?[×x] ))"
    r"(?= (?:[0-9]{1,2} ?[×x]? ?)?[a-z][a-z ]{1,30}\()",
    re.IGNORECASE,
)
_EITHER = re.compile(r"((?:×|\bx) ?[a-z]{1,20})(?:/| or )(?=[a-z]{1,20} \()", re.IGNORECASE)
_SEE = re.compile(r",? ?(?:and |or )?\(?(?:special, )?(?:see|as given) below\)?", re.IGNORECASE)
_PLUS = re.compile(r"\+(?! ?[0-9]{1,2}(?: ?$| ?\(| attack| to hit))|\b(?:plus|with|and)\b", re.IGNORECASE)
_FOR_ALL = re.compile(r"(?:all |each )?(?:\+|plus\b)", re.IGNORECASE)
_SCORE = r"(?:points? (?:of )?)?(?:(?:str|dex|con|int|wis|cha|levels?)\b|stren|dexter|constit|intell|wisdom|charis)"
_EACH_ROUND = r" ?(?:/ ?|per |each |a )(?:round|rd|turn)\b"
_LASTING = re.compile(rf"[0-9d+-]{{1,10}}{_EACH_ROUND}", re.IGNORECASE)
_NO_ATTACK = re.compile(r"(?:-|none|nil|no damage|n/a|0)?", re.IGNORECASE)
_AFFLICTS = re.compile(r"\b(?:save|poison|venom|paraly|petrif|drain|disease|stun|curse|rot\b|special)", re.IGNORECASE)
_REMARK = re.compile(r"[0-9] ?(?:['’′]|ft|feet)|^range|^thrown$|attack bonus|to hit", re.IGNORECASE)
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
_BY_WEAPON = re.compile(r"(?:(?:by|as|per) )?weapons?(?: type)?\b", re.IGNORECASE)
_MAGIC = re.compile(r"[+-][0-9]{1,2}")


@dataclass(frozen=True)
class Attack:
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
        return bool(self.dice or self.weapon or _BY_WEAPON.fullmatch(self.name))


@dataclass
class Routine:
    stats: Stats = field(default_factory=dict)
    riders: list[list[str]] = field(default_factory=list)  # Of each blow.
    powers: list[str] = field(default_factory=list)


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


def _words(text: str) -> set[str]:
    """The stems that names are matched by, so that hooves are a hoof and a stinger stings."""
    words = set(re.findall("[a-z]{2,}", text[:200].lower())) - _PLAIN_WORDS
    return {re.sub("ves$", "f", word).removesuffix("s")[:5] for word in words}


def _riders(text: str) -> tuple[str, list[str]]:
    """The words before the first plus, and each rider after it."""
    first, *riders = split(f"·{text}", _PLUS)
    return first[1:].strip(), riders


def _choices(text: str, separator: re.Pattern[str]) -> list[list[str]]:
    """The alternatives. One with no number stands for one attack only: the tail of "bite or breath, 1 tail" stays."""
    choices: list[list[str]] = []
    for each in split(_EITHER.sub(r"\1-", text), _OR):
        parts = split(unwrapped(each), separator)
        if choices and parts[1:] and each[0].isalpha() and parts[1][0].isdigit():
            choices[0] += parts[1:]
            parts = parts[:1]
        choices += [parts] if parts else []
    return choices


class _Reader:
    def __init__(self, armoury: Armoury, notes: Notes) -> None:
        self.notes = notes
        self.weapons = {_squeezed(name): weapon for name, weapon in armoury.weapons.items()}
        self.kinds = {name.split()[-1] for name in armoury.weapons if " " in name}  # "Sword" is a weapon, but which?

    def weapon(self, text: str) -> Weapon | None:
        """Whole names only: the armoury's own matching would take a "spike" for a campaign's spiked club."""
        name = _squeezed(_MAGIC.sub("", unwrapped(text.strip())).strip())
        return self.weapons.get(name) or self.weapons.get(name.removesuffix("s"))

    def attack(self, text: str) -> Attack:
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
        parts = [self.part(each) for each in split(first, _PARTS)]
        self.notes.kept += [part.text for part in parts if part.dice and _words(part.name) and not part.riders]
        beside, more = _riders(after)
        riders += [rider for part in parts for rider in part.riders] + more
        riders += [each for each in [*remarks, beside] if _words(each) and not self.weapon(each)]
        if _MAGIC.search(name) or any(not _BY_WEAPON.match(each) for each in others):
            self.notes.kept.append(text)
        dice = [dice for part in parts for dice in part.dice]
        vague = not (dice or weapon) and name.lower() in self.kinds
        return Attack(text, "weapon" if vague else name, count, dice, weapon, riders)

    def part(self, text: str) -> Attack:
        """Damage, the name of its attack, and its riders."""
        times = _TIMES_FIRST.match(text)
        body = text[times.end() :] if times else text
        hit = _damage(body)
        dice, rest = ([hit[0]], hit[1].strip()) if hit else ([], body)
        if hit and not times and (times := _TIMES.match(rest)):
            rest = rest[times.end() :]
        if times and hit and int(times[1]) >= 10:
            self.notes.cannot_read("damage", text, "dice cannot be multiplied")
            return Attack(text, riders=[text])
        if times:
            self.notes.assumed.append(f"{quote(text)} is {counted(int(times[1]), 'attack')}")
        name, riders = _riders(rest)
        by_weapon = _BY_WEAPON.match(name)
        weapon = self.weapon(name[by_weapon.end() :] if by_weapon else name)
        if not hit and (by_weapon or (not weapon and name.lower() in self.kinds)):
            name = "weapon"
        elif not weapon and name and (not hit or _AFFLICTS.search(name)):
            riders = [name, *riders]
        if re.search(r"[0-9(]", name) and name not in riders and not weapon:
            self.notes.kept.append(text)
        return Attack(text, name, int(times[1]) if times else 1, dice, weapon, riders)

    def parts(self, texts: list[str]) -> list[Attack]:
        """One for each blow of a damage field. Damage each round and a last "plus poison" are riders."""
        parts: list[Attack] = []
        for text in texts[: 2 * MAX_ATTACKS]:
            if parts and _FOR_ALL.match(text):
                parts = [replace(each, riders=each.riders + _riders(text)[1]) for each in parts]
            elif parts and _LASTING.match(text):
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

    def paired(self, attacks: list[Attack], parts: list[Attack], others: list[Attack]) -> list[Attack]:
        """The attacks with their damage: by name where it has one, and the rest by their order."""
        named: dict[int, list[Attack]] = {}
        for place, attack in enumerate(attacks):
            for pool in (parts, others):
                shared = [len(_words(attack.name) & _words(part.text)) for part in pool]
                best = [part for part, words in zip(pool, shared, strict=True) if words and words == max(shared)]
                if best and place not in named and (pool is parts or best[0].name != "weapon"):
                    named[place] = best[: attack.times]
        used = {id(part) for found in named.values() for part in found}
        left = [part for part in parts if id(part) not in used]
        rest = [place for place in range(len(attacks)) if place not in named]
        total = sum(attacks[place].times for place in rest)
        if rest and left and len(left) not in (total, len(rest)):
            self.notes.assumed.append(f"the line counts {counted(total, 'attack')} and gives damage for {len(left)}")
        one_each, shared_by_all = len(left) >= total or len(rest) == 1, left[:1] if len(left) == 1 else []
        for place in rest:
            take = attacks[place].times if one_each else 1
            named[place], left = left[:take] or shared_by_all, left[take:]
        self.notes.kept += [part.text for part in left]

        blows = []
        for place, attack in enumerate(attacks):
            found = named[place] or [attack]
            if 1 < len(found) < attack.times:
                self.notes.assumed.append(f"the rest of {quote(attack.text)} do {quote(found[0].text)}")
            for part in [found[0]] * (attack.times - len(found)) + found:
                own = _words(attack.name)
                if (
                    part.dice
                    and _words(part.name) - {"weapo"}
                    and not (_words(part.name) & own or part.weapon or part.riders)
                ):
                    self.notes.kept.append(part.text)
                riders = [" ".join(w for w in each.split() if not _words(w) & own) or each for each in part.riders]
                riders += [each for each in attack.riders if not any(_words(each) & _words(it) for it in riders)]
                name = part.name if _BY_WEAPON.fullmatch(part.name) else attack.name or part.name
                weapon = part.weapon or attack.weapon
                blows.append(Attack(f"{attack.name} {part.text}".strip(), name, 1, part.dice, weapon, riders))
        return blows

    def attacks(self, texts: list[str]) -> list[Attack]:
        attacks = [self.attack(text) for text in texts[: 2 * MAX_ATTACKS] if not _FOR_ALL.match(text)]
        passive = [each for each in attacks if each.name.lower().startswith("defensive")]
        self.notes.kept += [each.text for each in passive]
        riders = [rider for text in texts if _FOR_ALL.match(text) for rider in _riders(text)[1]]
        return [
            replace(each, riders=each.riders + riders) for each in attacks if each.count != 0 and each not in passive
        ]

    def choice(self, choices: list[list[Attack]], damage: list[list[Attack]], place: int) -> list[Attack]:
        attacks = choices[place] if choices else []
        if not damage or any(each.dice for each in attacks):
            return attacks
        parts = damage[place if place < len(damage) else 0]
        # Damage that is named for another of the alternatives is not dealt out by order.
        elsewhere = {word for each in choices if each is not attacks for attack in each for word in _words(attack.name)}
        elsewhere -= {word for attack in attacks for word in _words(attack.name)}
        own = [part for part in parts if not (part.dice and _words(part.name) and _words(part.name) <= elsewhere)]
        self.notes.kept += [part.text for part in parts if part not in own]
        others = [part for each in damage if each is not parts for part in each]
        return self.paired(attacks, own or parts, others) if attacks else parts

    def routine(self, blows: list[Attack]) -> Routine:
        routine, dice = Routine(), []
        harmless = not any(blow.harms for blow in blows)
        weapons = {blow.weapon for blow in blows if blow.harms}
        # With a sword and a bite, neither stands for the routine.
        weapon = weapons.pop() if len(weapons) == 1 else None
        for blow in blows:
            own, riders = blow.dice, [each for each in blow.riders if not _REMARK.search(each)]
            self.notes.kept += [each for each in blow.riders if each not in riders]
            if not blow.harms and any(re.fullmatch("[0-9dD+ -]+", each) for each in riders):
                self.notes.cannot_read("damage in", blow.text)
                continue
            if not own and blow.weapon:
                own = [blow.weapon.damage]
                self.notes.assumed.append(f"{blow.weapon.name} does {own[0]}")
            elif not own and blow.harms:
                own = ["1d6"]
                self.notes.assumed.append("1d6 for a weapon that is not named")
            elif not own and harmless:
                own, riders = ["0"], riders or [blow.text]
                self.notes.assumed.append(f"{quote(blow.text)} does no damage, as it has no dice")
            elif not own:
                routine.powers += self.power(blow.name, blow.text)
                self.notes.assumed.append(f"{quote(blow.text)} is no blow, as it has no dice")
            if own[1:] and blow.times == 1 and "×" in blow.text:
                own = own[:1]
                self.notes.assumed.append(f"the damage is the first of {quote(blow.text)}")
            elif 1 < len(own) != blow.times:
                self.notes.assumed.append(f"{quote(blow.text)} is {len(own)} attacks")
            own = own * blow.times if len(own) == 1 else own
            dice += own
            routine.riders += [riders] * len(own)

        if weapon and weapon.length is None and len(dice) > 1:
            self.notes.assumed.append(f"{weapon.name} shoots at its own rate of fire")
            dice = dice[:1]
        if len(dice) > MAX_ATTACKS:
            self.notes.unread.append(f"attacks past the first {MAX_ATTACKS}")
        routine.riders = routine.riders[: min(len(dice), MAX_ATTACKS)]
        routine.stats = {"weapon": weapon.name} if weapon else {}
        if dice and (len(dice) > 1 or not weapon or any(blow.dice for blow in blows)):
            try:
                routine.stats["damage"] = parse_damage("/".join(dice[:MAX_ATTACKS]))
            except Refusal:
                self.notes.cannot_read("damage", "/".join(dice), "too long")
        return routine

    def power(self, name: str, text: str) -> list[str]:
        """An attack outside the routine is there for the GM to use, and to rule on."""
        self.notes.kept.append(text)
        plain = re.fullmatch("[a-zA-Z][a-zA-Z -]{2,30}", name) and not (_BY_WEAPON.search(name) or self.weapon(name))
        return [f"power {name.strip().capitalize()}: ask"] if plain else []


def read_attacks(attack_text: str | None, damage_text: str | None, armoury: Armoury, notes: Notes) -> Routine:
    reader = _Reader(armoury, notes)
    given = [text for text in (attack_text, damage_text) if text is not None]
    attack_text, damage_text = (_SEE.sub("", text or "").strip() for text in (attack_text, damage_text))
    if given and all(text and _NO_ATTACK.fullmatch(text) for text in given):
        notes.assumed.append("it does no damage")
        return Routine({"damage": "0"})
    rate = {}
    if re.fullmatch("[3579]/2", attack_text):
        rate, attack_text = {"attacks": attack_text}, "1"
    attack_texts, damage_texts = (
        [] if _NO_ATTACK.fullmatch(text) else _choices(text, separator)[:MAX_ATTACKS]
        for text, separator in ((attack_text, _ATTACKS), (damage_text, _PARTS))
    )
    attacks, damage = [reader.attacks(each) for each in attack_texts], [reader.parts(each) for each in damage_texts]
    if not damage and not any(each.name or each.dice or each.riders for choice in attacks for each in choice):
        # A bare number says nothing of the damage, so the default stands for each blow.
        attacks = [[replace(each, name="weapon") for each in choice] for choice in attacks]
    if not (attacks or damage):
        if given:
            notes.cannot_read("attacks", ", ".join(given))
        return Routine()

    texts, place = attack_texts or damage_texts, 0
    for place in [*range(len(texts)), 0]:
        trial = _Reader(armoury, Notes()).choice(attacks, damage, place)
        if any(blow.harms for blow in trial):
            break
    chosen = attacks[place] if attacks else []
    routine = reader.routine(reader.choice(attacks, damage, place))
    routine.stats |= rate
    for each in chosen:
        if each.count is None:
            notes.cannot_read("number of attacks", each.text, "counted as one")
    own = {dice for each in attacks for attack in each for dice in attack.dice}
    if damage and any(each.dice for each in chosen) and any(set(part.dice) - own for part in damage[0]):
        notes.cannot_read("damage", damage_text, "the attacks have their own")
    for other in (at for at in range(len(texts)) if at != place):
        if not _BY_WEAPON.match(texts[other][0]):
            name = attacks[other][0].name if attacks and attacks[other] else ""
            routine.powers += reader.power(name, f"or {', '.join(texts[other])}")
    if attacks and damage[1:]:
        notes.kept += [
            f"or {', '.join(each)}"
            for at, each in enumerate(damage_texts)
            if at != place and not _BY_WEAPON.match(each[0])
        ]
    routine.powers = list(dict.fromkeys(routine.powers))
    return routine
