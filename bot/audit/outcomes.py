"""Checking that what came of an effect, a turning or a blow on a sleeper follows from the log's other numbers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise, takewhile

from bot.audit.claims import Record
from bot.engine.combat.harm import halved
from bot.engine.core import parse_traits
from bot.engine.events.deeds import TIME_UNITS
from bot.engine.limits import LONGEST
from bot.engine.traits.natures import Undead


def _outcome_holds(outcome: Record, amounts: dict[str, int], before: Record) -> bool:
    saved = outcome.get("saved")
    save = (before["type"], before.get("name"), before.get("saved"))
    if saved is not None and save != ("save", outcome["target"], saved):
        return False
    given, halvings = {name: amounts[name] for name in outcome.get("from_rolls", ())}, outcome.get("halved", 0)
    if "rolled" in outcome or "damage" in given:
        adjusted = max(1, outcome["rolled"] + outcome.get("adjusted", 0))
        # It is halved once for a save, and may be again for a resistance, which the log does not show.
        if outcome["damage"] != halved(adjusted, halvings) or halvings - bool(saved) not in (0, 1):
            return False
        if outcome["rolled"] != given.get("damage", outcome["rolled"]):
            return False
    # A length starts in this round or the next.
    if "rounds" in given and given["rounds"] - (outcome["last_round"] - outcome["round"]) not in (0, 1):
        return bool(outcome.get("condition") == "poisoned" or given["rounds"] > LONGEST)
    if any(not outcome["lasts"].startswith(f"{given[unit]} ") for unit in TIME_UNITS[1:] if unit in given):
        return False
    return "healing" not in given or bool(0 <= outcome["healed"] <= given["healing"])


def _effects_astray(events: list[Record]) -> Iterator[str]:
    amounts: dict[str, int] = {}
    for before, event in pairwise([{"type": None}, *events]):
        if event["type"] == "effect_roll":
            amounts[event["amount"]] = max(1, event["total"])
        elif event["type"] == "effect" and not _outcome_holds(event, amounts, before):
            yield f"Round {event['round']}: the effect on {event['target']} does not follow from its dice."


def _named_in(events: Iterable[Record], *kinds: str) -> list[str]:
    return [name for event in events if event["type"] in kinds for name in event.get("names", ())]


def _unchanged(events: list[Record], figures: list[Record]) -> dict[str, Record]:
    """A log has each figure's last stats. These are the figures that had them, and their names, all along."""
    joined, changed = Counter(_named_in(events, "join")), set(_named_in(events, "edit", "leave", "assign"))
    changed |= {event["target"] for event in events if event.get("drained")}
    return {it["name"]: it for it in figures if joined[it["name"]] == 1 and not {it["name"], it["group"]} & changed}


def _over(undead: Record, cleric: Record) -> int | None:
    """Its rank less the cleric's level. None if it is not undead."""
    trait = parse_traits(undead["special"]).first(Undead)
    return trait.rank(max(1, undead["level"])) - max(1, cleric["level"]) if trait else None


def _turning_holds(turning: Record, taken: list[Record], known: dict[str, Record], standing: set[str]) -> bool:
    """`standing` are some who surely stood in sight."""
    roll, levels, cleric = sum(turning["faces"]), sum(turning["levels"]), known.get(turning["name"], {})
    if not bool(levels) <= len(taken) <= levels:
        return False
    names = [each["target"] for each in taken]
    if not (roll and all("special" in known.get(name, ()) for name in (turning["name"], *names))):
        return True  # A player's copy has no monster's stats.
    foes = [each for each in known.values() if each["side"] != cleric["side"] and "special" in each]
    overs = {each["name"]: over for each in foes if (over := _over(each, cleric)) is not None}
    able = {name: max(1, known[name]["level"]) for name, over in overs.items() if over < 0 or roll >= 7 + 2 * over}
    if any(it["target"] not in able or bool(it.get("dies")) != (overs[it["target"]] < -2) for it in taken):
        return False
    took, spared = [able[name] for name in names], [able[name] for name in standing & able.keys() - set(names)]
    left = levels - sum(took)
    return (left >= 0 or len(took) == 1) and all(took and level > left and level >= max(took) for level in spared)


def _turnings_astray(events: list[Record], known: dict[str, Record]) -> Iterator[str]:
    hidden = {name for name, each in known.items() if each.get("hidden")} | set(_named_in(events, "reveal"))
    standing: set[str] = set()
    for place, event in enumerate(events, 1):
        if event["type"] == "turning":
            later = (events[each] for each in range(place, len(events)))
            results = takewhile(lambda it: it.get("cause") in ("turned", "destroyed"), later)
            if not _turning_holds(event, [it for it in results if it["name"] == event["name"]], known, standing):
                yield f"Round {event['round']}: those whom {event['name']} turned do not follow from the dice."
        standing |= set(_named_in([event], "join")) - hidden
        standing -= set(_named_in([event], "hp", "condition"))
        if event["type"] == "down" or event.get("condition") == "fled":
            standing.discard(event.get("target", event["name"]))


def _slayings_astray(events: list[Record], known: dict[str, Record]) -> Iterator[str]:
    """One who is slain was put to sleep, falls, and loses just the HP that it had. A player's copy has 0 for that."""
    fallen = {(event["round"], event["name"]) for event in events if event["type"] == "down"}
    set_by_gm = set(_named_in(events, "hp", "rest"))  # The log does not have by how much, and it may raise the maximum.
    had = {name: each["max_hp"] for name, each in known.items() if each.get("max_hp") and name not in set_by_gm}
    slept: set[str] = set()
    for _, run in groupby(events, key=lambda event: (event["round"], event.get("moment"))):
        # A moment's blows may land together or one by one, so any HP that it had during the moment will do.
        during: dict[str, list[int]] = {}
        for event in run:
            name = event.get("target", "")
            if name in had:
                during.setdefault(name, [0]).append(had[name])
                had[name] += event.get("healed", 0) - (0 if event.get("subdues") else event.get("damage", 0))
            if event.get("slain"):
                right = name not in had or event["damage"] in during[name]
                if not (right and (name in slept or name not in known) and (event["round"], name) in fallen):
                    yield f"Round {event['round']}: the slaying of {name} does not follow from what came before."
            slept.update(_named_in([event], "condition"), [name] if event.get("condition") == "asleep" else [])
            if event.get("slain") or event.get("dies"):
                had.pop(name, None)  # If its HP was not tracked, its maximum is a guess from here on.


def outcomes_astray(events: list[Record], figures: list[Record]) -> list[str]:
    known = _unchanged(events, figures)
    return [*_effects_astray(events), *_turnings_astray(events, known), *_slayings_astray(events, known)]
