"""An effect can make the dead fight for its source."""

from bot.engine import limits
from bot.engine.core import Application, Origin, Result, figure_names, traits_of
from bot.engine.events.deeds import Outcome
from bot.engine.events.notices import HitDiceRolled
from bot.engine.names import fold
from bot.engine.state import Figure
from bot.engine.state.book_numbers import book_to_hit

ANIMATED, RISEN = "animated", "Risen"
AC, DAMAGE, SPECIAL = 11, "1d8", "undead; immune charmed; mindless; conjured; acts last; move 20; xp 0"


def _risen_dice(corpse: Figure) -> int:
    """A character's levels do not count as hit dice."""
    return (corpse.true_level if corpse.is_monster else 1) + 1


class Animates(Result):
    pattern, form, for_dead, needs_source, several = "animates", "animates", True, True, True
    about = (
        f"Each corpse gives its source's side one of the undead, with 1 HD more than it had, AC {AC} and a blow of "
        f"{DAMAGE}. Together they have no more hit dice than the source has levels."
    )

    def words(self, level: int) -> str:
        return f"corpses rise and fight for it, up to {level} HD in all"

    def most(self, level: int) -> int:
        return limits.FIGURES

    def touches(self, origin: Origin, target: Figure) -> bool:
        unfit = ("undead", "enchanted", "slime", "plant")
        return ANIMATED not in target.noted and traits_of(target).natures.isdisjoint(unfit)

    def narrow(self, application: Application, targets: list[Figure]) -> list[Figure]:
        fight, left = application.play.fight, application.origin.level
        room = min(limits.FIGURES - len(fight.present()), limits.FIGURES_EVER - len(fight.figures))
        return [each for each in sorted(targets, key=_risen_dice) if (left := left - _risen_dice(each)) >= 0][:room]

    def apply(self, application: Application, target: Figure, outcome: Outcome) -> None:
        play, fight, dice = application.play, application.play.fight, _risen_dice(target)
        master = application.origin.source or target
        fight.weapons.setdefault("natural", fight.rules.armoury.weapons["natural"])
        risen = Figure(
            id="", name="", group=f"{RISEN} ({master.side})"[: limits.NAME - 5], side=master.side, hd=str(dice),
            own_ac=AC, weapon="natural", kit={"natural": DAMAGE}, to_hit=book_to_hit((dice, 0)), morale=12,
            tactic="melee", hidden=master.hidden, special=SPECIAL,
        )  # fmt: skip
        figure_names.make_way(play, [first := f"{risen.group} 1"])
        is_first = all(fold(each.name) != fold(first) for each in fight.figures.values())
        risen.name = first if is_first else figure_names.more_of(play, risen, 1)[0]
        rolled, faces = play.roll(f"hp/{risen.name}", f"{dice}d8")
        risen.id, risen.hp, risen.max_hp = figure_names.new_id(fight, risen.name), rolled.total, rolled.total
        fight.figures[risen.id], target.noted[ANIMATED] = risen, fight.round
        play.tell(HitDiceRolled([risen.who], f"{dice}d8", [rolled.total], dice=faces))
        outcome.also = "walks again"
