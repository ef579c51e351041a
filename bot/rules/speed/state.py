"""What the weapon speed rules remember."""

from pydantic import BaseModel, Field

from bot.rules.events import Initiative, Term
from bot.rules.fight import Fight


class Score(BaseModel):
    roller: str
    roll: Initiative


class Go(BaseModel):
    """One figure's place in the round."""

    figure: str
    moment: str
    score: int
    tied: bool = False
    held: bool = False  # A fender's attack, left to the end of the round.


class SpeedState(Fight):
    point_men: dict[str, str] = Field(default_factory=dict)
    last_rollers: dict[str, str] = Field(default_factory=dict)
    scores: dict[str, Score] = Field(default_factory=dict)
    plan: list[Go] = Field(default_factory=list)
    penalties: dict[str, list[Term]] = Field(default_factory=dict)  # Fixed when the round is rolled.
    holding: list[str] = Field(default_factory=list)  # Fenders that still have their attack.
    bars: dict[str, list[str]] = Field(default_factory=dict)  # For each figure, the foes that it cannot fend.
    tie_score: int | None = None
    stood: list[str] = Field(default_factory=list)  # Who was able when that tie began.
