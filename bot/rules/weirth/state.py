"""What the Weirth rules remember."""

from enum import IntEnum

from pydantic import BaseModel, Field

from bot.rules.fight import Fight


class Step(IntEnum):
    MISSILES = 0
    FENDS = 1
    MELEE = 2
    SPELLS = 3


class Act(BaseModel):
    """Something that is still to come this round."""

    segment: int
    step: Step
    figure: str
    shot: int = 1
    latest: int | None = None  # An early fend's own segment.


class WeirthState(Fight):
    caught: list[str] = Field(default_factory=list)  # The surprised.
    all_caught: bool = False
    plan: list[Act] = Field(default_factory=list)
    covers: dict[str, str] = Field(default_factory=dict)
    disturbed: dict[str, int] = Field(default_factory=dict)
    swung_heavy: list[str] = Field(default_factory=list)
    tired: list[str] = Field(default_factory=list)  # Those who swung a heavy weapon last round.
