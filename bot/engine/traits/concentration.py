"""Some magic lasts only while its source concentrates, and some holds a figure in the air."""

from itertools import takewhile

from bot.engine.core import Fight, Play
from bot.engine.events.base import Event
from bot.engine.events.deeds import Blow, Outcome
from bot.engine.state import Figure, Order
from bot.engine.traits.defences import OutOfReach
from bot.engine.traits.restraints import Ending, Restraint

_BROKEN = "concentration is broken"


def _disturbs(event: Event, figure: Figure) -> bool:
    if not (isinstance(event, Blow | Outcome) and event.target.id == figure.id):
        return False
    return event.hit if isinstance(event, Blow) else bool(event.damage)


class Concentration(Ending):
    pattern, form, needs_source = "needs concentration", "needs concentration", True
    about = "The condition ends when its source does anything but hold, or is hit, hurt or stopped."

    def sees_deed(self, play: Play[Fight], figure: Figure, actor: Figure, order: Order) -> None:
        if any(each is actor for each in self.sources(play.fight, group=False)) and not play.fight.action(order).idle:
            self.end(play, figure, _BROKEN)

    def _began(self, event: Event) -> bool:
        ours = self.condition and (self.condition.name, self.condition.source)
        return isinstance(event, Outcome) and (event.condition, event.figure.id) == ours

    def settles(self, play: Play[Fight], figure: Figure) -> None:
        for source in self.sources(play.fight, group=False):
            since = takewhile(lambda event: not self._began(event), reversed(play.events))
            if not source.able or any(_disturbs(event, source) for event in since):
                self.end(play, figure, _BROKEN)


class OutOfMelee(Restraint, OutOfReach):
    pattern, form, about = "out of melee", "out of melee", "It makes no melee blow, and those at it lapse."

    def forbids(self, fight: Fight, figure: Figure, order: Order) -> str | None:
        return self.because("cannot strike in melee") if fight.action(order).timing == "melee" else None
