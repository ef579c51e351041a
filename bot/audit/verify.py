"""Checking a JSON log's dice against its published seed."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from pydantic import BaseModel, ConfigDict, ValidationError

from bot.audit.claims import Claim, Record, RoundKeys
from bot.audit.outcomes import outcomes_astray
from bot.audit.weirth import WeirthKeys
from bot.dice.keyed import keyed_dice, seed_hash
from bot.dice.notation import MAX_SIDES, parse
from bot.engine.combat.harm import defended
from bot.engine.core.ruleset import RuleSet
from bot.grouping import grouped
from bot.rulesets.registry import RULE_SETS
from bot.text import Refusal, clean, counted
from bot.views.events import UNSEEN
from bot.views.log import FORMAT

OWN_KEYS = {"weirth": WeirthKeys}  # For the rule sets that roll dice of their own.


class _Die(BaseModel):
    key: str
    sides: int
    face: int


class _Event(BaseModel):
    model_config = ConfigDict(extra="allow")
    type: str
    round: int
    dice: list[_Die]


class _Log(BaseModel):
    format: int
    rules: str
    seed_hash: str
    seed: str | None = None
    figures: list[Record] = []
    events: list[_Event]


@dataclass
class Verdict:
    seed_hash: str
    checked: int = 0
    unseen: int = 0
    faults: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        if self.faults:
            return [*map(clean, self.faults), f"FAILED: {counted(len(self.faults), 'fault')}."]
        unseen = f"{counted(self.unseen, 'roll')} by someone unseen can be checked only in the GM's copy."
        return [
            f"OK: all {self.checked} dice follow from the seed.",
            f"Compare this hash with the one in the opening post: {self.seed_hash}",
            *([unseen] if self.unseen else []),
        ]


def _unfounded(event: Record, claim: Claim, *, renamed: bool) -> str | None:
    """What is wrong with the dice behind some faces that an event shows."""
    again, number = "(?:/again [2-9])?" if renamed else "", "/[0-9]+" if claim.pool else ""
    pattern = re.compile(f"{event['round']}/(?:{'|'.join(map(re.escape, claim.keys))}){again}{number}")
    dice = [die for die in event["dice"] if pattern.fullmatch(die["key"])]
    key, rolled = dice[0]["key"] if dice else f"{event['round']}/{claim.keys[0]}", [die["face"] for die in dice]
    if claim.faces != rolled:
        return f"{key}: the event shows {claim.faces}, and its dice under that key were {rolled}."
    numbered = enumerate(dice, claim.first)
    if claim.pool and any(die["key"] != f"{key.rpartition('/')[0]}/{place}" for place, die in numbered):
        return f"{key}: the dice of this roll are not numbered from {claim.first}."
    return None if [die["sides"] for die in dice] == claim.sides else f"{key}: rolled on the wrong dice."


def _keys_astray(events: list[Record], rules: RuleSet, verdict: Verdict) -> Iterator[str]:
    kept: dict[str, str] = {}
    rolls: Counter[str] = Counter()
    whole = any(event.get("secret") and "user" not in event for event in events)
    by_round = grouped(events, lambda it: it["round"])
    rounds = {
        number: OWN_KEYS.get(rules.name, RoundKeys)(rules, each, kept, rolls, whole=whole)
        for number, each in by_round.items()
    }
    for event in events:
        keys = rounds[event["round"]]
        yield from filter(None, (_unfounded(event, each, renamed=keys.renamed) for each in keys.claims(event)))
        if not (_sums_hold(event) and keys.adds_up(event)):
            key = event["dice"][0]["key"] if event["dice"] else f"Round {event['round']}"
            yield f"{key}: the {event['type']}'s numbers do not add up from its dice."
    verdict.unseen += sum(keys.passed_over for keys in rounds.values())


def _slots_astray(events: list[Record]) -> Iterator[str]:
    rolled = {(event["round"], event["name"]): event["die"] for event in events if event["type"] == "initiative"}
    for number, slot in ((event["round"], slot) for event in events for slot in event.get("slots", ())):
        if slot.get("die") not in (None, rolled.get((number, slot["name"]))):
            yield f"{number}/initiative/{slot['name']}: the round's order shows {slot['die']}, which was not rolled."


def _total(notation: str, faces: list[int]) -> int:
    return parse(notation).roll(lambda number, _: faces[number - 1] if number <= len(faces) else 0).total


def _added(event: Record, terms: str) -> int:
    return sum(term["value"] for term in event.get(terms, ()))


def _damage_of(blow: Record) -> int:
    total = _total(blow["damage_dice"], blow["faces"]) + _added(blow, "damage_terms")
    return defended(max(1, total * blow.get("multiplier", 1)), blow.get("defence"))


def _sums_hold(event: Record) -> bool:
    bonus = _added(event, "terms")
    match event:
        case {"damage_dice": _, "damage": damage} if damage != _damage_of(event):
            return False
        case {"type": "attack", "damage": damage} if damage and not ("damage_dice" in event or event.get("slain")):
            return False
        case {"hit": hit} if "die" not in event:
            return bool(hit)
        case {"type": "chance", "die": die, "on": on, "happens": happens}:
            return bool(happens == (die <= on))
        case {"intercepted": _, "hit": hit, "die": die, "total": total}:
            return not hit and bool(total == die + bonus)
        case {"certain": True, "saved": saved, "die": die, "total": total}:
            return bool(saved and total == die + bonus)
        case {"type": "save", "total": total, "against": against, "saved": saved} if saved != (total >= against):
            return False
        case {"type": "morale", "total": total, "score": score, "holds": holds} if holds != (total <= score):
            return False
        case {"hit": hit, "ac": ac, "total": total, "natural": natural} if hit != ((total >= ac) != natural):
            return False
        case {"type": "initiative", "die": die, "score": score}:
            return score in (die + bonus, max(1, die + bonus)) and (die == 1 or not event.get("fixed"))
        case {"die": die, "total": total}:
            return bool(total == die + bonus)
        case {"type": "morale", "faces": faces, "total": total}:
            return bool(total == sum(faces) + bonus)
        case {"expression": dice, "faces": faces, "total": total} | {"notation": dice, "faces": faces, "total": total}:
            return bool(total == _total(dice, faces))
    return True


def _read(data: bytes) -> tuple[_Log, str]:
    try:
        log = _Log.model_validate_json(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. Use the log.json from the closing post, unzipped.") from None
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "the file"
        raise Refusal(
            f"That is not a First Swing JSON log ({where}: {fault['msg']}). Use the closing post's log.json."
        ) from None
    if log.format != FORMAT:
        raise Refusal(f"That log is in format {log.format}, and this release reads {FORMAT}. Upgrade First Swing.")
    if log.rules not in RULE_SETS:
        raise Refusal(f"That log is of rules that this release does not have: {clean(log.rules)}. Upgrade First Swing.")
    if log.seed is None:
        raise Refusal("That log has no seed, which is published when the fight ends. Get the log again then.")
    return log, log.seed


def verify_log(data: bytes) -> Verdict:
    log, seed = _read(data)
    verdict, derive = Verdict(log.seed_hash), keyed_dice(seed)
    if seed_hash(seed) != log.seed_hash:
        verdict.faults.append("The seed is not the one whose hash was published.")
    dice = [die for event in log.events for die in event.dice]
    verdict.checked = len(dice)
    verdict.faults += [
        f"{key}: used more than once." for key, uses in Counter(die.key for die in dice).items() if uses > 1
    ]
    for die in dice:
        face = derive(die.key, die.sides) if 1 <= die.sides <= MAX_SIDES else None
        if face != die.face:
            verdict.faults.append(f"{die.key}: the log has {die.face} on a d{die.sides}, and the seed gives {face}.")
    events = [event.model_dump() for event in log.events]
    seen = [event for event in events if event["dice"] or event.get("name") != UNSEEN.name or not event.get("unseen")]
    verdict.unseen = sum("faces" in event for event in events) - sum("faces" in event for event in seen)
    try:
        verdict.faults += [*_slots_astray(seen), *_keys_astray(seen, RULE_SETS[log.rules], verdict)]
        verdict.faults += outcomes_astray(events, log.figures)
    except (LookupError, TypeError, AttributeError) as error:
        raise Refusal(f"That is not a First Swing JSON log: an event is not whole ({error!r}).") from None
    return verdict
