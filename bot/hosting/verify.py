"""Checking a JSON log's dice against its published seed."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from pydantic import BaseModel, ValidationError

from bot.dice.keyed import keyed_dice, seed_hash
from bot.dice.notation import MAX_SIDES, parse
from bot.grouping import grouped
from bot.hosting.keys import Claim, RoundKeys
from bot.rules.events import (
    Attack,
    Blow,
    Deed,
    Event,
    Initiative,
    Morale,
    Roll,
    Save,
    Schedule,
    total_of,
)
from bot.text import Refusal, clean, counted
from bot.views.log import FORMAT


class _Log(BaseModel):
    format: int
    seed_hash: str
    seed: str | None = None
    events: list[Event]


@dataclass
class Verdict:
    seed_hash: str
    checked: int = 0
    unseen: int = 0
    faults: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        if self.faults:
            return [*map(clean, self.faults), f"FAILED: {counted(len(self.faults), 'fault')}."]
        unseen = [f"{counted(self.unseen, 'roll')} by someone unseen can be checked only in the GM's copy."]
        return [
            f"OK: all {self.checked} dice follow from the seed.",
            f"Compare this hash with the one in the opening post: {self.seed_hash}",
            *unseen * bool(self.unseen),
        ]


def _unfounded(event: Event, claim: Claim, *, renamed: bool) -> str | None:
    """What is wrong with the dice behind some faces that an event shows."""
    again, number = "(?:/again [2-9])?" if renamed else "", "/[0-9]+" if claim.pool else ""
    pattern = re.compile(f"{event.round}/((?:{'|'.join(map(re.escape, claim.keys))}){again}){number}")
    dice = [die for die in event.dice if pattern.fullmatch(die.key)]
    key, rolled = dice[0].key if dice else f"{event.round}/{claim.keys[0]}", [die.face for die in dice]
    if claim.faces != rolled:
        return f"{key}: the event shows {claim.faces}, and its dice under that key were {rolled}."
    stem = key.rpartition("/")[0]
    if claim.pool and any(die.key != f"{stem}/{place}" for place, die in enumerate(dice, 1)):
        return f"{key}: the dice of this roll are not numbered from 1."
    if len(dice) != len(claim.sides) or any(
        die.sides not in sides for die, sides in zip(dice, claim.sides, strict=True)
    ):
        return f"{key}: rolled on the wrong dice."
    return None


def _keys_astray(events: list[Event]) -> Iterator[str]:
    kept: dict[str, str] = {}
    rolls: Counter[str] = Counter()
    rounds = grouped(events, lambda event: event.round)
    keys = {number: RoundKeys(each, kept, rolls) for number, each in rounds.items()}
    for event in events:
        if not (isinstance(event, Deed) and event.unseen and not event.dice):
            claims = keys[event.round].claims(event)
            yield from filter(None, (_unfounded(event, each, renamed=keys[event.round].renamed) for each in claims))


def _slots_astray(events: list[Event]) -> Iterator[str]:
    rolled = {(event.round, event.name): event.die for event in events if isinstance(event, Initiative)}
    for event in events:
        for slot in event.slots if isinstance(event, Schedule) else ():
            if slot.die not in (None, rolled.get((event.round, slot.name))):
                yield f"{event.round}/initiative/{slot.name}: the segment order shows {slot.die}, which was not rolled."


def _total(notation: str, faces: list[int]) -> int:
    return parse(notation).roll(lambda number, _: faces[number - 1] if number <= len(faces) else 0).total


def _sums_hold(event: Event) -> bool:
    match event:
        case Blow(damage_dice=str(dice)) if event.damage != max(1, _total(dice, event.faces)):
            return False
        case Attack(damage_dice=None) if event.damage:
            return False
        case Blow(ac=int(ac)) if event.hit != ((event.total >= ac) != event.natural):
            return False
        case Blow() | Save():
            return event.total == event.die + total_of(event.terms)
        case Initiative():
            score = event.die + total_of(event.terms)
            return event.score in (score, max(1, score)) and (event.die == 1 or not event.fixed)
        case Morale():
            return event.total == sum(event.faces) + total_of(event.terms)
        case Roll():
            return event.total == _total(event.expression, event.faces)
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
    if log.seed is None:
        raise Refusal("That log has no seed, which is published when the fight ends. Get the log again then.")
    return log, log.seed


def verify_log(data: bytes) -> Verdict:
    log, seed = _read(data)
    verdict, derive = Verdict(log.seed_hash), keyed_dice(seed)
    if seed_hash(seed) != log.seed_hash:
        verdict.faults.append("The seed is not the one whose hash was published.")
    keys = Counter(die.key for event in log.events for die in event.dice)
    verdict.faults += [f"{key}: used more than once." for key, uses in keys.items() if uses > 1]
    verdict.faults += [*_slots_astray(log.events), *_keys_astray(log.events)]
    for event in log.events:
        for die in event.dice:
            verdict.checked += 1
            face = derive(die.key, die.sides) if 1 <= die.sides <= MAX_SIDES else None
            if face != die.face:
                verdict.faults.append(
                    f"{die.key}: the log has {die.face} on a d{die.sides}, and the seed gives {face}."
                )
        if isinstance(event, Deed) and event.unseen and not event.dice:
            verdict.unseen += isinstance(event, Blow)
            continue
        if not _sums_hold(event):
            key = event.dice[0].key if event.dice else f"Round {event.round}"
            verdict.faults.append(f"{key}: the {event.type}'s numbers do not add up from its dice.")
    return verdict
