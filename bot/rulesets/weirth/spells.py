"""Spells that take time to cast, and can be disturbed meanwhile."""

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.armoury import Armoury, Spell
from bot.engine.figure import Figure, whos
from bot.engine.orders import Order
from bot.engine.other_actions import Cast
from bot.engine.play import Play
from bot.engine.stats import within
from bot.rulesets.weirth.state import Jostled, TimedSpell, WeirthState
from bot.text import Refusal, counted, times

FREE_SPELL = 3


def disturb(fight: WeirthState, figure: Figure) -> None:
    fight.disturbed[figure.id] = fight.disturbed.get(figure.id, 0) + 1


def jostle(play: Play[WeirthState], figures: list[Figure], _: Figure | None) -> None:
    if play.fight.phase == "setup":
        raise Refusal("Nobody is casting before the fight begins. Open it with ⟦init begin⟧.")
    for figure in figures:
        disturb(play.fight, figure)
    play.tell(Jostled(whos(figures)))


class TimedCast(Cast[WeirthState]):
    def completed(self, fight: WeirthState, order: Order, armoury: Armoury) -> Order:
        if not order.spell or order.casting_time is not None:
            return super().completed(fight, order, armoury)
        spell = armoury.spell(order.spell)
        fight.spells.setdefault(spell.name, spell)
        return replace(order, spell=spell.name, casting_time=spell.casting_time)

    def timed(self, fight: WeirthState, order: Order) -> Order:
        within("casting_time", order.casting_time or 0, 0, limits.CASTING_TIME)
        return order

    def spell_hint(self, spell: Spell) -> str:
        return counted(spell.casting_time, "segment")

    def why_not_now(self, fight: WeirthState, figure: Figure, order: Order) -> str | None:
        if fight.round or (order.casting_time or 0) <= FREE_SPELL:
            return None
        takes = f"{order.spell} takes {order.casting_time}"
        return f"The free action allows a spell of at most {FREE_SPELL} segments, and {takes}. Choose a shorter one."

    def resolve(self, play: Play[WeirthState], figure: Figure, order: Order, number: int) -> None:
        disturbed = play.fight.disturbed.get(figure.id, 0)
        event = TimedSpell(disturbed, disturbed * play.fight.settings.spell_dc_step or None, figure=figure.who)
        self.go_off(play, figure, order, event, f"disturbed {times(disturbed)}" if disturbed else None)
