"""A new fight starts with the server's choices, then the channel's, then the thread's."""

import json
from dataclasses import dataclass, field, replace
from typing import Any, Self

from bot.engine.core import Fight
from bot.engine.state.settings import Settings, described
from bot.rulesets.registry import DEFAULT, FIGHTS, RULE_SETS, SETTINGS
from bot.service.core.context import Caller
from bot.storage import encounters
from bot.storage.database import Connection
from bot.storage.records import Shelf
from bot.table_state import parse_deadline, spell_deadline
from bot.text import Refusal, listed


@dataclass(frozen=True)
class Defaults:
    rules: str = DEFAULT
    deadline: int | None = None
    gm_role: int | None = None
    house: dict[str, Any] = field(default_factory=dict)  # Settings, of any rule set.

    def settings(self, rules: str) -> Settings:
        usual = RULE_SETS[rules].settings
        return usual.changed({name: value for name, value in self.house.items() if name in described(type(usual))})

    def new_fight(self, name: str = "") -> Fight:
        return FIGHTS[self.rules](name=name, settings=self.settings(self.rules))

    def changed(self, choices: dict[str, Any]) -> Self:

        if choices.get("rules", self.rules) not in RULE_SETS:
            raise Refusal(f"rules can be {listed(RULE_SETS, last='or')}. Try again.")
        changed = replace(
            self,
            rules=choices.get("rules", self.rules),
            deadline=parse_deadline(choices["deadline"]) if "deadline" in choices else self.deadline,
            gm_role=choices.get("gm_role", self.gm_role),
            house=self.house | {name: value for name, value in choices.items() if name in SETTINGS},
        )
        for rules in RULE_SETS:
            changed.settings(rules)
        return changed

    def in_words(self) -> dict[str, str]:
        role = f"⟦@&{self.gm_role}⟧" if self.gm_role else "anyone"
        first = {"rules": self.rules, "deadline": spell_deadline(self.deadline), "gm_role": role}
        own = self.settings(self.rules).in_words()
        others = {name: text for rules in RULE_SETS for name, text in self.settings(rules).in_words().items()}
        return first | own | {name: text for name, text in others.items() if name not in own}


async def chosen_for(connection: Connection, guild: int, place: int) -> dict[str, Any]:
    """Give what was set for a server or a channel itself."""
    chosen: dict[str, Any] = json.loads(await Shelf("defaults", guild).get(connection, str(place)) or "{}")
    return chosen


async def inherited(connection: Connection, guild: int, *places: int | None) -> Defaults:
    choices: dict[str, Any] = {}
    for place in filter(None, (guild, *places)):
        choices |= await chosen_for(connection, guild, place)
    return Defaults().changed(choices)


async def empty_fight(connection: Connection, caller: Caller) -> Fight:
    """Make a fight with nobody in it, under the rules that this channel plays by now."""
    encounter = await encounters.open_in(connection, caller.channel)
    if encounter is None:
        return (await in_force(connection, caller)).new_fight()
    return type(encounter.fight)(name="", settings=encounter.fight.settings)


async def in_force(connection: Connection, caller: Caller) -> Defaults:
    return await inherited(connection, caller.guild, caller.parent, caller.channel)
