"""The rule sets there are. This is the only module that names them."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from bot.rules.fight import Fight
from bot.rules.speed.fight import SpeedFight
from bot.rules.weirth.fight import WeirthFight

Rules = Literal["weirth", "speed"]
RULE_SETS: dict[str, type[WeirthFight | SpeedFight]] = {"weirth": WeirthFight, "speed": SpeedFight}
DEFAULT = "weirth"

_STORED: TypeAdapter[Fight] = TypeAdapter(Annotated[WeirthFight | SpeedFight, Field(discriminator="rules")])


def dump_fight(fight: Fight) -> str:
    return fight.model_dump_json(exclude_none=True)


def load_fight(stored: str | bytes) -> Fight:
    return _STORED.validate_json(stored)
