"""Which keys each event of a log must have rolled its dice under, so that no die can be swapped for a better one."""

from collections import Counter
from dataclasses import dataclass

from bot.dice.notation import parse
from bot.rules.events import (
    Blow,
    Event,
    Fend,
    FendReport,
    Initiative,
    Morale,
    Notice,
    Roll,
    Save,
    Schedule,
    Slot,
    Surprise,
)


@dataclass(frozen=True)
class Claim:
    """Some faces that an event shows. Their key is one of `keys`, and for a pool ends in each die's number."""

    keys: list[str]
    faces: list[int]
    sides: list[set[int]]
    pool: bool = False


def _pool(keys: list[str], faces: list[int], notation: str | None) -> Claim:
    pools = parse(notation).pools if notation else ()
    return Claim(keys, faces, [{pool.sides} for pool in pools for _ in range(pool.count)], pool=True)


class RoundKeys:
    """The keys of one round. `kept` has the name that each renamed figure's dice keep, and is added to."""

    def __init__(self, events: list[Event], kept: dict[str, str], rolls: Counter[str]) -> None:
        self.kept, self.rolls = kept, rolls
        self.slots = [slot for event in events if isinstance(event, Schedule) for slot in event.slots]
        self.blows: Counter[object] = Counter(
            (event.name, event.segment, type(event)) for event in events if isinstance(event, Blow)
        )
        # A name may have passed from one figure to another, or out of hiding, and then the log cannot show its count.
        self.renamed = any(event.type in ("edit", "reveal", "leave") for event in events)
        self.counts: Counter[object] = Counter()

    def _names(self, name: str) -> list[str]:
        return list(dict.fromkeys([self.kept.get(name, name), name]))

    def _keys(self, kind: str, name: str, numbers: range) -> list[str]:
        return [f"{kind}/{each}/{number}" for each in self._names(name) for number in numbers]

    def _counted(self, kind: str, name: str) -> list[str]:
        self.counts[kind, self._names(name)[0]] += 1
        count = self.counts[kind, self._names(name)[0]]
        return self._keys(kind, name, range(1, count + 10) if self.renamed else range(count, count + 1))

    def _slot(self, blow: Blow) -> Slot | None:
        own = [slot for slot in self.slots if self._names(slot.name)[0] == self._names(blow.name)[0]]
        return next((slot for slot in own if slot.segment == blow.segment), own[0] if own else None)

    def _numbers(self, blow: Blow) -> range:
        """A fend's is its foe's place among those named. An attack's counts on through its shots and its routine."""
        slot, place = self._slot(blow), (blow.name, blow.segment, type(blow))
        self.counts[place] += 1
        first, at_once = self.counts[place], self.blows[place]
        if isinstance(blow, Fend) and blow.segment is not None:
            if slot and blow.target in slot.targets and not self.renamed:
                first = slot.targets.index(blow.target) + 1
                return range(first, first + 1)
            return range(first, 51)
        if slot is None:
            return range(first, first + 2 * at_once + 1, at_once)
        first += (slot.shot - 1) * at_once
        return range(first, first + 1)

    def claims(self, event: Event) -> list[Claim]:
        claims = []
        match event:
            case Notice(keys=dict(keys)):
                self.kept.update(keys)
            case Surprise(die=int(die)):
                claims.append(Claim([f"surprise/{event.side}"], [die], [{6}]))
            case Initiative(fixed=False):
                claims.append(
                    Claim([f"initiative/{each}" for each in self._names(event.name)], [event.die], [{10, 12}])
                )
            case Blow():
                numbers = self._numbers(event)
                claims.append(Claim(self._keys("attack", event.name, numbers), [event.die], [{20}]))
                claims.append(_pool(self._keys("damage", event.name, numbers), event.faces, event.damage_dice))
            case Save():
                claims.append(Claim(self._counted("save", event.name), [event.die], [{20}]))
            case Morale():
                claims.append(_pool(self._counted("morale", event.name), event.faces, "2d6"))
            case Roll(secret=False):
                self.rolls["public"] += 1
                claims.append(_pool([f"roll/public/{self.rolls['public']}"], event.faces, event.expression))
            case Roll():
                # Other people's private rolls are not in a player's copy, so these cannot be counted.
                own = [
                    die.key.partition("/")[2].rpartition("/")[0] for die in event.dice if "/roll/private/" in die.key
                ]
                claims.append(_pool(own[:1] or ["roll/private"], event.faces, event.expression))
        if isinstance(event, Fend | FendReport) and event.check_die:
            pairs = [f"dex/{foe}/{fender}" for foe in self._names(event.target) for fender in self._names(event.name)]
            claims.append(Claim(pairs, [event.check_die], [{20}]))
        return claims
