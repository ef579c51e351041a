"""The actions that make hit rolls."""

from functools import lru_cache
from typing import Any, ClassVar

from msgspec.structs import replace

from bot.dice.notation import parse
from bot.engine import blows
from bot.engine.action import Action, Asks, Naming
from bot.engine.armoury import Weapon
from bot.engine.events import Blow, Ruling, Term, Turn, Who
from bot.engine.figure import Figure, ids
from bot.engine.orders import Order, Ref
from bot.engine.play import F, Play
from bot.text import Refusal

OTHER_WEAPON = "Name another in the weapon option."


@lru_cache(maxsize=256)
def dice_in(damage: str) -> int:
    return sum(pool.count for attack in damage.split("/") for pool in parse(attack).pools)


def naming_only(order: Order, foes: list[Figure]) -> Order:
    return replace(order, named=[Ref("figure", foe.id) for foe in foes], targets=ids(foes))


class Strike(Action[F]):
    """Blows at one figure. A group that is ordered against several pairs off with them."""

    strikes = True
    asks: ClassVar[Asks] = "one"
    penalties: ClassVar[list[Term]] = []
    events: ClassVar[tuple[type[Blow], type[Turn]]] = Blow, Turn

    def check_names(self, naming: Naming[F], figures: list[Figure], order: Order) -> None:
        if len(order.named) > 1 and len(figures) == 1:
            raise Refusal(f"{figures[0].name} can {self.name} only one figure in a round. Name just one.")

    def targets(self, naming: Naming[F], figure: Figure, order: Order) -> list[str]:
        foes = [each for each in naming.pool(order) if each is not figure]
        if not foes:
            raise Refusal(f"{figure.name} cannot be its own target. Name someone else.")
        return [foes[order.place % len(foes)].id]

    def unordered(self, naming: Naming[F], figure: Figure, order: Order) -> Order | None:
        """If none that it names is able, it is redirected at once."""
        fight = naming.fight
        named = [each for ref in order.named for each in fight.members(ref) if each is not figure]
        able = [each for each in named if each.able]
        if not able:
            foe = blows.redirected(fight, figure, named[0]) if named else None
            return naming_only(order, [foe]) if foe else None
        if len(named) == 1:
            return naming_only(order, able)
        try:
            targets = fight.by_ids(self.targets(naming, figure, order))
        except Refusal:
            return None
        # Striking a prisoner is a choice that nobody should have made for them.
        return naming_only(
            order, [each for each in targets if each.standing and not each.has("surrendered")] or able[:1]
        )

    def cost(self, fight: F, figure: Figure, order: Order) -> tuple[int, int]:
        weapon = fight.weapon_of(figure, order)
        damage, shots = figure.damage_with(weapon), weapon.rate_of_fire if self.timing == "missile" else 1
        return (shots * len(blows.attacks_in(damage)), shots * dice_in(damage)) if self.armed else (1, 0)

    def scheduled_targets(self, fight: F, figure: Figure, order: Order) -> list[Who]:
        named = fight.figures[order.targets[0]]
        return [(blows.stand_in(fight, figure, named) or named).who]

    def routine(self, fight: F, figure: Figure, order: Order) -> tuple[str | None, ...]:
        """The damage of each blow that it makes at one moment."""
        return blows.attacks_in(figure.damage_with(fight.weapon_of(figure, order)))

    def _met(self, play: Play[F], figure: Figure, order: Order, target: Figure) -> bool:
        answer = play.fight.orders.get(target.id) if self.timing == "melee" else None
        return answer is not None and play.fight.action(answer).meets(play, target, figure, order)

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        named = play.fight.figures[order.targets[0]]
        # One that fell in this tie still meets the foe that was coming for it.
        if not named.standing and self._met(play, figure, order, named):
            return
        found = blows.find_target(play, figure, named)
        if found and not self._met(play, figure, order, found[0]):
            self.strike(play, figure, order, found[0], number, **found[1])

    def strike(self, play: Play[F], figure: Figure, order: Order, target: Figure, shot: int, **more: Any) -> None:
        if play.fight.settings.attacks == "players":
            blows.call_up(play, self.events[1], figure, order, [target], self.penalties, **more)
            return
        routine = self.routine(play.fight, figure, order)
        for number, damage in enumerate(routine, (shot - 1) * len(routine) + 1):
            blows.roll_blow(play, self.events[0], figure, order, target, number, damage, self.penalties, **more)


class Attack(Strike[F]):
    name, verb, icon = "attack", "attacks", "⚔️"
    timing, armed = "melee", True

    def why_not(self, fight: F, figure: Figure, weapon: Weapon) -> str | None:
        if weapon.length is None:
            return f"{figure.name}'s {weapon.name} is no melee weapon. Shoot with it, or name another weapon."
        return None


class Shoot(Strike[F]):
    name, verb, icon = "shoot", "shoots at", "🏹"
    timing, armed = "missile", True

    def why_not(self, fight: F, figure: Figure, weapon: Weapon) -> str | None:
        if not weapon.rate_of_fire:
            return f"{figure.name}'s {weapon.name} cannot be shot or thrown. {OTHER_WEAPON}"
        return None


class Aim(Shoot[F]):
    name, verb, icon = "aim", "aims at", "🎯"
    offered = False


class Grapple(Strike[F]):
    name, verb, icon = "grapple", "grapples", "🤼"
    timing = "melee"

    def routine(self, fight: F, figure: Figure, order: Order) -> tuple[None]:
        return (None,)

    def strike(self, play: Play[F], figure: Figure, order: Order, target: Figure, shot: int, **more: Any) -> None:
        super().strike(play, figure, order, target, shot, **more)
        if play.swings and play.swings[-1].figure is figure and play.swings[-1].event.hit:
            play.stop.rulings.append(Ruling(figure.who, target.who, self.name, [target.who], aside="and has hold"))
