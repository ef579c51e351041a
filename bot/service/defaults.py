"""What a new fight starts with: the server's choices, then the channel's, then the thread's."""

import json
from dataclasses import dataclass, field, replace
from typing import Any, Self

from bot.rules.fight import Fight
from bot.rules.rulesets import DEFAULT, RULE_SETS
from bot.rules.settings import Settings, spelled
from bot.rules.table import parse_deadline, spell_deadline
from bot.service.context import Caller
from bot.storage import encounters
from bot.storage.database import Connection
from bot.storage.records import Shelf
from bot.text import Refusal, listed


@dataclass(frozen=True)
class Defaults:
    rules: str = DEFAULT
    deadline: int | None = None
    gm_role: int | None = None
    settings: Settings = field(default_factory=Settings)

    def changed(self, choices: dict[str, Any]) -> Self:
        house = {name: value for name, value in choices.items() if name in Settings.model_fields}
        if choices.get("rules", self.rules) not in RULE_SETS:
            raise Refusal(f"rules can be {listed(RULE_SETS, last='or')}. Try again.")
        return replace(
            self,
            rules=choices.get("rules", self.rules),
            deadline=parse_deadline(choices["deadline"]) if "deadline" in choices else self.deadline,
            gm_role=choices.get("gm_role", self.gm_role),
            settings=self.settings.changed(house),
        )

    def in_words(self) -> dict[str, str]:
        role = f"⟦@&{self.gm_role}⟧" if self.gm_role else "anyone"
        first = {"rules": self.rules, "deadline": spell_deadline(self.deadline), "gm_role": role}
        return first | {name: spelled(name, value) for name, value in self.settings}


async def chosen_for(connection: Connection, guild: int, place: int) -> dict[str, Any]:
    """What was set for a server or a channel itself."""
    chosen: dict[str, Any] = json.loads(await Shelf("defaults", guild).get(connection, str(place)) or "{}")
    return chosen


async def inherited(connection: Connection, guild: int, *places: int | None) -> Defaults:
    choices: dict[str, Any] = {}
    for place in filter(None, (guild, *places)):
        choices |= await chosen_for(connection, guild, place)
    return Defaults().changed(choices)


async def empty_fight(connection: Connection, caller: Caller) -> Fight:
    """A fight with nobody in it, under the rules that this channel plays by now."""
    encounter = await encounters.open_in(connection, caller.channel)
    found = encounter.fight if encounter else await in_force(connection, caller)
    return RULE_SETS[found.rules](name="", settings=found.settings)


async def in_force(connection: Connection, caller: Caller) -> Defaults:
    return await inherited(connection, caller.guild, caller.parent, caller.channel)
