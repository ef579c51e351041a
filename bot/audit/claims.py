"""Which keys each event of a JSON log must have rolled its dice under, so that no die can be swapped for a better."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from bot.dice.notation import parse
from bot.engine.core.ruleset import RuleSet
from bot.engine.events.deeds import TIME_UNITS

Record = dict[str, Any]  # An event, as the JSON log has it.


@dataclass(frozen=True)
class Claim:
    """Some faces that an event shows. Their key is one of `keys`, and for a pool ends in each die's number."""

    keys: list[str]
    faces: list[int]
    sides: list[int]
    pool: bool = False
    first: int = 1  # The number of a pool's first die.


def pool(keys: list[str], faces: list[int], notation: str | None) -> Claim:
    return Claim(keys, faces, parse(notation).sides if notation else [], pool=True)


class RoundKeys:
    """These are the keys of one round. A subclass adds the claims of a rule set's own events."""

    def __init__(
        self, rules: RuleSet, events: list[Record], kept: dict[str, str], rolls: Counter[str], *, whole: bool
    ) -> None:
        self.side_dice = rules.dice  # The die of each type of event whose key is only its type and a name.
        self.whole = whole  # It is the GM's copy.
        self.passed_over = 0  # Rolls that a player's copy has left out of a count.
        self.kept, self.rolls = kept, rolls  # For the whole fight: renamed figures' keys, and the count of /roll.
        self.slots: list[Record] = [slot for event in events for slot in event.get("slots", ())]
        self.blows = Counter((each["type"], each["name"], each.get("segment")) for each in events if "hit" in each)
        # A name may have passed from one figure to another, or out of hiding, and then the log cannot show its count.
        self.renamed = any(event["type"] in ("edit", "reveal", "leave") for event in events)
        self.rollers = {each.get("name") for each in events if each["dice"] and each["type"] != "morale"}
        self.counts: Counter[object] = Counter()

    def names(self, name: str) -> list[str]:
        return list(dict.fromkeys([self.kept.get(name, name), name]))

    def keys(self, kind: str, name: str, numbers: range) -> list[str]:
        return [f"{kind}/{each}/{number}" for each in self.names(name) for number in numbers]

    def counted(self, kind: str, name: str) -> list[str]:
        self.counts[kind, self.names(name)[0]] += 1
        count = self.counts[kind, self.names(name)[0]]
        return self.keys(kind, name, range(1, count + 10) if self.renamed else range(count, count + 1))

    def counted_on(self, kind: str, event: Record, faces: list[int], notation: str) -> Claim:
        """Dice whose count goes on through the round. A player's copy lacks those that were for the hidden alone."""
        names = self.names(event["name"])
        first = self.counts[kind, names[0]] + 1
        number = event["dice"][0]["key"].rpartition("/")[2] if event["dice"] else ""
        shown = int(number) if number.isdecimal() and len(number) < 9 else first
        if self.renamed or (shown > first and not self.whole):
            self.passed_over += not self.renamed
            first = shown
        self.counts[kind, names[0]] = first + len(faces) - 1
        return Claim([f"{kind}/{name}" for name in names], faces, parse(notation).sides, pool=True, first=first)

    def slot(self, blow: Record) -> Record | None:
        own = [slot for slot in self.slots if self.names(slot["name"])[0] == self.names(blow["name"])[0]]
        return next((slot for slot in own if slot.get("segment") == blow.get("segment")), own[0] if own else None)

    def numbers(self, blow: Record) -> range:
        """A blow's number counts on through its figure's shots and routine."""
        if "number" in blow:
            return range(blow["number"], blow["number"] + 1)
        slot, place = self.slot(blow), (blow["type"], blow["name"], blow.get("segment"))
        self.counts[place] += 1
        first, at_once = self.counts[place], self.blows[place]
        if slot is None:
            return range(first, first + 2 * at_once + 1, at_once)
        first += (slot["shot"] - 1) * at_once
        return range(first, first + 1)

    def adds_up(self, event: Record) -> bool:
        """Whether the sums that only this rule set has are right."""
        return True

    def claims(self, event: Record) -> list[Claim]:
        self.kept.update(event.get("keys", {}))
        # A newcomer may have taken the name that a renamed figure still rolls under.
        self.renamed |= any(new != key and {new, key} <= self.rollers for new, key in self.kept.items())
        match event:
            case {"type": kind, "die": die} if kind in self.side_dice and not event.get("fixed"):
                names = [event["side"]] if "side" in event else self.names(event["name"])
                return [Claim([f"{kind}/{name}" for name in names], [die], [self.side_dice[kind]])]
            case {"hit": _, "name": name}:
                numbers = self.numbers(event)
                damage = pool(self.keys("damage", name, numbers), event["faces"], event.get("damage_dice"))
                die = [event["die"]] if "die" in event else []  # There is none against the helpless.
                return [Claim(self.keys("attack", name, numbers), die, [20] * len(die)), damage]
            case {"type": "effect_roll", "amount": amount, "faces": faces, "notation": dice}:
                return [self.counted_on("rounds" if amount in TIME_UNITS else "effect", event, faces, dice)]
            case {"type": "behaviour", "faces": faces}:
                return [self.counted_on("chance", event, faces, "2d6")]
            case {"type": "chance", "die": die, "dice": [{"sides": sides}]}:
                return [self.counted_on("chance", event, [die], f"1d{sides}")]
            case {"type": "turning", "faces": faces, "levels": levels} if event["dice"] or faces or levels:
                return [self.counted_on("turn", event, faces + levels, "4d6" if levels else "2d6")]
            case {"type": "save", "name": name, "die": die}:
                return [Claim(self.counted("save", name), [die], [20])]
            case {"type": "morale", "name": name, "faces": faces}:
                return [pool(self.counted("morale", name), faces, "2d6")]
            case {"type": "roll", "secret": False, "faces": faces, "expression": dice}:
                self.rolls["public"] += 1
                return [pool([f"roll/public/{self.rolls['public']}"], faces, dice)]
            case {"type": "roll", "faces": faces, "expression": dice}:
                # Other people's private rolls are not in a player's copy, so these cannot be counted.
                number = event["dice"][0]["key"].split("/")[-2] if event["dice"] else 1
                return [pool([f"roll/private/{number}"], faces, dice)]
        return []
