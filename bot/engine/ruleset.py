"""All that the rest of the bot may know of a rule set, without a fight in hand."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from bot.engine.action import Action
from bot.engine.armoury import Armoury
from bot.engine.claims import RoundKeys
from bot.engine.events import Schedule
from bot.engine.figure import Figure
from bot.engine.play import ForFigures, Play
from bot.engine.settings import Settings
from bot.text import Refusal


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str


@dataclass(frozen=True)
class RuleSet:
    name: str
    title: str
    summary: str
    settings: Settings  # With its defaults.
    actions: dict[str, Action[Any]]  # In the order of their buttons.
    armoury: Armoury
    keys: type[RoundKeys]  # What `verify` holds its dice to.
    # Commands that only these rules have, each for some figures and at most one other.
    commands: dict[str, Callable[[Play[Any], list[Figure], Figure | None], None]] = field(default_factory=dict)
    dead_at_zero: bool = False  # Unless the figure regenerates, or the table plays with bleeding.
    descending_ac: bool = False  # Whether a post gives AC both ways.
    draw: Callable[[Schedule], Picture | None] | None = None


def actions(*found: Action[Any]) -> dict[str, Action[Any]]:
    """By name. One takes the place of an earlier one of its name."""
    return {action.name: action for action in found}


@dataclass
class OwnCommand(ForFigures):
    """One of a rule set's own `commands`."""

    name: str
    other: str | None = None

    def run(self, play: Play[Any]) -> None:
        fight = play.fight
        if self.name not in fight.rules.commands:
            raise Refusal(f"The {fight.rules.title} rules have no {self.name}. ⟦rules⟧ explains what they have.")
        fight.rules.commands[self.name](play, self.named(play), self.other and fight.figures[self.other])
