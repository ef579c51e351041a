"""Playing one fight to its end, with nobody to ask."""

from collections.abc import Iterator
from functools import partial
from hashlib import blake2b
from typing import Literal

from msgspec import Struct, json

from bot.dice.keyed import Dice
from bot.engine.choosing.missing import Policy, by_action, by_tactic
from bot.engine.commands.command import apply
from bot.engine.commands.rounds import Begin, GoOn, RollRound
from bot.engine.commands.unattended import RerollHp
from bot.engine.core import Fight, can_rise
from bot.engine.events.base import Event
from bot.engine.events.deeds import Down
from bot.engine.state import Figure
from bot.rulesets.registry import FIGHTS

LONGEST = 50  # Rounds.

Ending = Literal["wins", "loses", "neither"]


class Scenario(Struct):
    """All that a worker needs. Figures are given by id."""

    rules: str
    fight: bytes  # As JSON, since decoding is the quickest way to a copy.
    sides: list[str]  # The party's.
    characters: dict[str, str]  # With their names.
    unrolled: list[str]  # Their HP is rolled anew for each fight.
    always: dict[str, str]  # Actions that come before their tactics.
    warning: str | None = None  # Of abilities that are not played.


class Result(Struct, array_like=True):
    ending: Ending
    rounds: int
    down: list[str]  # Characters, at any time.
    dead: list[str]
    work: int  # A measure of its cost that is the same on any machine.


def dice_of(seed: int, number: int) -> Dice:
    """Keyed, so that two scenarios meet the same dice. They guard no secret, so need no HMAC."""
    prefix = f"{seed}/{number}/"

    def face(key: str, sides: int) -> int:
        return int.from_bytes(blake2b((prefix + key).encode(), digest_size=8).digest()) % sides + 1

    return face


def new_copy(scenario: Scenario, dice: Dice) -> Fight:
    fight = json.decode(scenario.fight, type=FIGHTS[scenario.rules])
    apply(fight, RerollHp(scenario.unrolled), dice)
    return fight


def _may_fight_again(figure: Figure) -> bool:
    """A stun will pass, and a troll will rise."""
    if figure.able or not figure.ruled:
        return figure.able
    if figure.down:
        return can_rise(figure)
    return figure.standing and all(each.last_round is not None for each in figure.conditions if each.stops)


def ending_of(scenario: Scenario, fight: Fight) -> Ending:
    ours = {each.side in scenario.sides for each in fight.figures.values() if _may_fight_again(each)}
    if True not in ours:
        return "loses"
    return "neither" if False in ours else "wins"


def rounds_of(scenario: Scenario, fight: Fight, dice: Dice) -> Iterator[list[Event]]:
    """Play it, and give the events of each round. Whatever would wait for the GM goes on."""
    policies: list[Policy] = [by_tactic]
    if scenario.always:
        policies.insert(0, partial(by_action, scenario.always))
    for _ in range(LONGEST):
        if ending_of(scenario, fight) != "neither":
            return
        events = [] if fight.phase == "orders" else apply(fight, GoOn() if fight.stop else Begin(), dice)
        events += apply(fight, RollRound(policies), dice)
        while fight.stop and not fight.stop.round_over:
            events += apply(fight, GoOn(), dice)
        yield events


def play_out(scenario: Scenario, dice: Dice) -> Result:
    fight = new_copy(scenario, dice)
    characters, size = fight.by_ids(scenario.characters), len(fight.figures)
    fallen, rounds, work = {each.id for each in characters if each.down}, 0, 0
    for events in rounds_of(scenario, fight, dice):
        fallen.update(each.figure.id for each in events if isinstance(each, Down))
        # Each figure looks at every other to choose its order.
        rounds, work = rounds + 1, work + len(events) + size + size * size // 30
    if (ending := ending_of(scenario, fight)) == "loses":
        # The fight stops there, but the paralysed or sleeping are left to the winners.
        fallen.update(each.id for each in characters if not each.fled)
    down = [each.id for each in characters if each.down or each.id in fallen]
    return Result(ending, rounds, down, [each.id for each in characters if each.dead], work)
