"""House rules, and the other choices that a table makes about how its fights run."""

from typing import Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError

from bot.text import Refusal

Attacks = Literal["bot", "players"]
FendTiming = Literal["segment", "interrupt"]
DrawPenalty = Literal["worse", "milder", "flat"]


class Settings(BaseModel):
    """Each field's description is what a refusal lists as allowed."""

    auto_roll: bool = Field(default=True, description="on or off")
    attacks: Attacks = Field(default="bot", description="bot or players")
    surprise_on: int = Field(default=2, ge=0, le=6, description="0 to 6")
    fend_timing: FendTiming = Field(default="segment", description="segment or interrupt")
    shield_stacks: bool = Field(default=False, description="on or off")
    spell_dc_step: int = Field(default=0, ge=0, le=20, description="1 to 20, or 0 for unset")
    draw_penalty: DrawPenalty = Field(default="worse", description="worse, milder or flat")
    naturals: bool = Field(default=False, description="on or off")
    ac_base: Literal[19, 20] = Field(default=19, description="19 or 20")

    def changed(self, changes: dict[str, Any]) -> Self:
        try:
            return self.model_validate(dict(self) | changes)
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            raise Refusal(f"{name} can be {Settings.model_fields[name].description}. Try again.") from None


def spelled(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "unset" if name == "spell_dc_step" and not value else str(value)
