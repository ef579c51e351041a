"""A melee attack hits a helpless figure with no roll."""

from bot.engine.combat import harm
from bot.engine.core import ConditionKind, Fight, Play
from bot.engine.state import Figure


class Helpless(ConditionKind):
    stops = helpless = True
    about = "It cannot act, and is helpless."


class Asleep(Helpless):
    name, spellings, asleep = "asleep", ("sleep", "sleeping", "slept"), True
    about = "It is helpless, and wakes if it is hurt or tended. One blow slays the GM's figure."

    def after_hurt(self, play: Play[Fight], figure: Figure, damage: int, kind: str | None) -> None:
        if play.fight.settings.applies_effects and harm.lift(figure, self.name) and not figure.down:
            harm.befalls(play, figure, "woken by the wound").lifted = self.name


class Held(Helpless):
    name, spellings = "held", ("hold", "hold person")


class Paralysed(Helpless):
    name, spellings = "paralysed", ("paralyzed", "paralysis")


class Unconscious(Helpless):
    name = "unconscious"
