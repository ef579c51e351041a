"""A stat line's attacks matched to their damage, as one routine with the riders of each blow."""

import re
from dataclasses import dataclass, field, replace

from bot.dice.notation import MAX_ATTACKS, parse_damage
from bot.engine.state import Armoury
from bot.readers.attacks import (
    BETWEEN_ATTACKS,
    BETWEEN_PARTS,
    BY_WEAPON,
    LASTING,
    AttackReader,
    PrintedAttack,
    alternatives,
    stems,
)
from bot.readers.notes import Notes
from bot.readers.values import StatValues
from bot.text import Refusal, counted, quote

_SEE = re.compile(r",? ?(?:and |or )?\(?(?:special, )?(?:see|as given) below\)?", re.IGNORECASE)
_NO_ATTACK = re.compile(r"(?:-|none|nil|no damage|n/a|0)?", re.IGNORECASE)
_HARMFUL_NAME = re.compile(r"\b(?:poison|venom|paraly|petrif|drain|disease)", re.IGNORECASE)
_COUNTS_AND_NAMES = re.compile(r"[0-9] or [0-9] \(([^()]{1,100} or [^()]{1,100})\)")
_REMARK = re.compile(r"[0-9] ?(?:['’′]|ft|feet)|^range|^thrown$|attack bonus|to hit", re.IGNORECASE)


@dataclass
class Routine:
    stats: StatValues = field(default_factory=dict)
    blows: list[PrintedAttack] = field(default_factory=list)  # One for each roll to hit.
    powers: list[str] = field(default_factory=list)


def _paired(
    attacks: list[PrintedAttack], parts: list[PrintedAttack], others: list[PrintedAttack], notes: Notes
) -> list[PrintedAttack]:
    """The attacks with their damage: by name where it has one, and the rest by their order."""
    named: dict[int, list[PrintedAttack]] = {}
    for place, attack in enumerate(attacks):
        for pool in (parts, others):
            shared = [len(stems(attack.name) & stems(part.text)) for part in pool]
            best = [part for part, words in zip(pool, shared, strict=True) if words and words == max(shared)]
            if best and place not in named and (pool is parts or best[0].name != "weapon"):
                named[place] = best[: attack.times]
    used = {id(part) for found in named.values() for part in found}
    left = [part for part in parts if id(part) not in used]
    rest = [place for place in range(len(attacks)) if place not in named]
    total = sum(attacks[place].times for place in rest)
    if rest and left and not {len(left), sum(part.harms for part in left)} & {total, len(rest)}:
        notes.assumed.append(f"the line counts {counted(total, 'attack')} and gives damage for {len(left)}")
    one_each = len(left) >= total or len(rest) == 1
    # In "bite/squeeze" with "1d4/2d4 per round", the first dice are the bite's alone.
    shared_by_all = left[:1] if len(left) == 1 and not any(map(LASTING.match, left[0].riders)) else []
    for place in rest:
        take = attacks[place].times if one_each else 1
        named[place], left = left[:take] or shared_by_all, left[take:]
    # In "1d3, disease" the last words have no attack of their own.
    for part in left:
        if part.riders and not part.dice and rest and named[rest[-1]]:
            named[rest[-1]] = [replace(each, riders=each.riders + part.riders) for each in named[rest[-1]]]
        else:
            notes.kept.append(part.text)

    blows = []
    for place, attack in enumerate(attacks):
        found = named[place] or [attack]
        if 1 < len(found) < attack.times:
            notes.assumed.append(f"the rest of {quote(attack.text)} do {quote(found[0].text)}")
        for part in [found[0]] * (attack.times - len(found)) + found:
            own = stems(attack.name)
            if (
                part.dice
                and stems(part.name) - {"weapo"}
                and not (stems(part.name) & own or part.weapon or part.riders)
            ):
                notes.kept.append(part.text)
            riders = [" ".join(w for w in each.split() if not stems(w) & own) or each for each in part.riders]
            riders += [each for each in attack.riders if not any(stems(each) & stems(it) for it in riders)]
            name = part.name if BY_WEAPON.fullmatch(part.name) else attack.name or part.name
            weapon = part.weapon or attack.weapon
            text = attack.text if part is attack else f"{attack.name} {part.text}".strip()
            blows.append(PrintedAttack(text, name, 1, part.dice, weapon, riders))
    return blows


def _blows(
    choices: list[list[PrintedAttack]], damage: list[list[PrintedAttack]], place: int, notes: Notes
) -> list[PrintedAttack]:
    attacks = choices[place] if choices else []
    if not damage or any(each.dice for each in attacks):
        return attacks
    parts = damage[place if place < len(damage) else 0]
    # Damage that is named for another of the alternatives is not dealt out by order.
    elsewhere = {word for each in choices if each is not attacks for attack in each for word in stems(attack.name)}
    elsewhere -= {word for attack in attacks for word in stems(attack.name)}
    own = [part for part in parts if not (part.dice and stems(part.name) and stems(part.name) <= elsewhere)]
    notes.kept += [part.text for part in parts if part not in own]
    others = [part for each in damage if each is not parts for part in each]
    return _paired(attacks, own or parts, others, notes) if attacks else parts


def _routine(blows: list[PrintedAttack], reader: AttackReader) -> Routine:
    routine, dice, notes = Routine(), [], reader.notes
    harmless = not any(blow.harms for blow in blows)
    weapons = {blow.weapon for blow in blows if blow.harms}
    # With a sword and a bite, neither stands for the routine.
    weapon = weapons.pop() if len(weapons) == 1 else None
    for blow in blows:
        own, riders = blow.dice, [each for each in blow.riders if not _REMARK.search(each)]
        notes.kept += [each for each in blow.riders if each not in riders]
        if not riders and _HARMFUL_NAME.search(blow.name):
            riders = [blow.name]
        if not blow.harms and any(re.fullmatch("[0-9dD+ -]+", each) for each in riders):
            notes.cannot_read("damage in", blow.text)
            continue
        if not own and blow.weapon:
            own = [blow.weapon.damage]
            notes.assumed.append(f"{blow.weapon.name} does {own[0]}")
        elif not own and blow.harms:
            own = ["1d6"]
            notes.assumed.append("1d6 for a weapon that is not named")
        elif not own and harmless:
            own, riders = ["0"], riders or [blow.text]
            notes.assumed.append(f"{quote(blow.text)} does no damage, as it has no dice")
        elif not own:
            routine.powers += _power(blow.name, blow.text, reader)
            notes.assumed.append(f"{quote(blow.text)} is no blow, as it has no dice")
        if own[1:] and blow.times == 1 and "×" in blow.text:
            own = own[:1]
            notes.assumed.append(f"the damage is the first of {quote(blow.text)}")
        elif 1 < len(own) != blow.times:
            notes.assumed.append(f"{quote(blow.text)} is {len(own)} attacks")
        own = own * blow.times if len(own) == 1 else own
        dice += own
        routine.blows += [replace(blow, riders=riders)] * len(own)

    if weapon and weapon.length is None and len(dice) > 1:
        notes.assumed.append(f"{weapon.name} shoots at its own rate of fire")
        dice = dice[:1]
    if len(dice) > MAX_ATTACKS:
        notes.unread.append(f"attacks past the first {MAX_ATTACKS}")
    routine.blows = routine.blows[: min(len(dice), MAX_ATTACKS)]
    routine.stats = {"weapon": weapon.name} if weapon else {}
    if dice and (len(dice) > 1 or not weapon or any(blow.dice for blow in blows)):
        try:
            routine.stats["damage"] = parse_damage("/".join(dice[:MAX_ATTACKS]))
        except Refusal:
            notes.cannot_read("damage", "/".join(dice), "too long")
    return routine


def _power(name: str, text: str, reader: AttackReader) -> list[str]:
    """An attack outside the routine is there for the GM to use, and to rule on."""
    reader.notes.kept.append(text)
    plain = re.fullmatch("[a-zA-Z][a-zA-Z -]{2,30}", name) and not (BY_WEAPON.search(name) or reader.weapon(name))
    return [f"power {name.strip().capitalize()}: ask"] if plain else []


def read_routine(attack_text: str | None, damage_text: str | None, armoury: Armoury, notes: Notes) -> Routine:
    reader = AttackReader(armoury, notes)
    given = [text for text in (attack_text, damage_text) if text is not None]
    attack_text, damage_text = (_SEE.sub("", text or "").strip() for text in (attack_text, damage_text))
    if given and all(text and _NO_ATTACK.fullmatch(text) for text in given):
        notes.assumed.append("it does no damage")
        return Routine({"damage": "0"})
    if listed := _COUNTS_AND_NAMES.fullmatch(attack_text):
        attack_text = listed[1]
    rate: StatValues = {}
    if re.fullmatch("[3579]/2", attack_text):
        rate, attack_text = {"attacks": attack_text}, "1"
    attack_texts, damage_texts = (
        [] if _NO_ATTACK.fullmatch(text) else alternatives(text, separator)[:MAX_ATTACKS]
        for text, separator in ((attack_text, BETWEEN_ATTACKS), (damage_text, BETWEEN_PARTS))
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
        trial = _blows(attacks, damage, place, Notes())
        if any(blow.harms for blow in trial):
            break
    chosen = attacks[place] if attacks else []
    routine = _routine(_blows(attacks, damage, place, notes), reader)
    routine.stats |= rate
    for each in chosen:
        if each.count is None:
            notes.cannot_read("number of attacks", each.text, "counted as one")
    own = {dice for each in attacks for attack in each for dice in attack.dice}
    if damage and any(each.dice for each in chosen) and any(set(part.dice) - own for part in damage[0]):
        notes.cannot_read("damage", damage_text, "the attacks have their own")
    for other in (at for at in range(len(texts)) if at != place):
        if not BY_WEAPON.match(texts[other][0]):
            name = attacks[other][0].name if attacks and attacks[other] else ""
            routine.powers += _power(name, f"or {', '.join(texts[other])}", reader)
    if attacks and damage[1:]:
        notes.kept += [
            f"or {', '.join(each)}"
            for at, each in enumerate(damage_texts)
            if at != place and not BY_WEAPON.match(each[0])
        ]
    routine.powers = list(dict.fromkeys(routine.powers))
    return routine
