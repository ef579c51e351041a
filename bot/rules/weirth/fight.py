"""The Weirth rules, as the rest of the bot meets them."""

from typing import Literal

from bot.rules.armoury import Weapon
from bot.rules.card import CardLine
from bot.rules.combat import Moment
from bot.rules.events import total_of
from bot.rules.fight import Opening, Play, Stop
from bot.rules.figure import Figure
from bot.rules.orders import ACTIONS, ARMED, Action, Order
from bot.rules.roster import roll_call
from bot.rules.weirth import initiative, steps, surprise, volley
from bot.rules.weirth.card import card, tires
from bot.rules.weirth.state import WeirthState
from bot.text import Refusal, counted, signed

FREE_SPELL = 3


class WeirthFight(WeirthState):
    title = "Weirth"
    timed_spells = True
    actions = ACTIONS

    rules: Literal["weirth"] = "weirth"

    def begin(self, play: Play, opening: Opening) -> int:
        if opening.first:
            raise Refusal("Under the Weirth rules each figure rolls its own initiative. Leave out first.")
        self.caught = [figure.id for figure in surprise.settle(play, opening)]
        self.all_caught = len(self.caught) == len(self.standing())
        return 0 if self.caught and not self.all_caught else 1

    def open_round(self, play: Play) -> None:
        self.tired, self.swung_heavy, self.disturbed = self.swung_heavy, [], {}
        if self.round:
            self.caught = []

    def surprised(self, figure: Figure) -> bool:
        return figure.id in self.caught

    def weapon_of(self, figure: Figure, order: Order) -> Weapon:
        weapon = super().weapon_of(figure, order)
        return self.weapons.get(weapon.thrust, weapon) if order.action == "fend" and weapon.thrust else weapon

    def keeps_grip(self, order: Order) -> bool:
        return order.action == "fend"

    def is_volley(self, action: Action) -> bool:
        return action == "shoot"

    def fend_limit(self, figure: Figure) -> int:
        return max(1, (figure.dice_or_levels + 1) // 2)

    def _resting(self, figure: Figure, weapon: Weapon) -> bool:
        return tires(figure, weapon) and figure.id in self.tired

    def check(self, figure: Figure, order: Order) -> None:
        weapon = self.weapon_of(figure, order)
        if order.action in ARMED and self._resting(figure, weapon):
            raise Refusal(
                f"{figure.name} used a heavy weapon last round, and needs STR {initiative.STRONG} to do so again. "
                f"Use {weapon.thrust or 'a lighter weapon'}, or another action."
            )
        if self.round == 0 and (order.casting_time or 0) > FREE_SPELL:
            raise Refusal(
                f"The free action allows a spell of at most {FREE_SPELL} segments, and {order.spell} takes "
                f"{order.casting_time}. Choose a shorter one."
            )

    def advise(self, figure: Figure, order: Order) -> list[str]:
        notes = []
        if order.action == "shoot":
            friends = [each for each in volley.arc(self, figure, order) if each.side == figure.side]
            notes.append(
                f"⚠️ Friends in the arc can be hit: {roll_call(friends)}. Aiming spares them, at −2."
                if friends
                else "Each shot picks its target at random. A friend who closes with them first can be hit."
            )
        if order.action == "aim":
            notes.append(f"To hit {signed(steps.AIM_PENALTY)} for aiming.")
        if self.round and order.action != "hold":
            parts = initiative.modifiers(figure, order.action, self.weapon_of(figure, order), self.settings)
            why = f" ({', '.join(f'{signed(part.value)} {part.label}' for part in parts)})" if parts else ""
            casting = f", then {counted(order.casting_time, 'segment')} to cast" if order.casting_time else ""
            notes.append(f"Initiative d10 {signed(total_of(parts))}{why}{casting}.")
        return notes

    def close_orders(self, play: Play) -> None:
        initiative.plan_round(play, self)

    def advance(self, play: Play) -> bool:
        return steps.advance(play, self)

    def still_to_act(self, figure: Figure) -> bool:
        return any(act.figure == figure.id for act in self.plan) and self.orders[figure.id].action != "hold"

    def weapon_cost(self, figure: Figure, weapon: Weapon) -> str:
        if self._resting(figure, weapon):
            return "too heavy this round"
        parts = initiative.modifiers(figure, "aim" if weapon.length is None else "attack", weapon, self.settings)
        return f"initiative {signed(total_of(parts))}" if self.round else ""

    def fend_hit(self, play: Play, fender: Figure, foes: list[Figure], stop: Stop) -> None:
        steps.fends_reported(play, self, fender, foes, Moment(stop.moment, stop.segment))

    def briefing(self) -> list[str]:
        if self.round == 0:
            return [f"One free action each, with no initiative: one shot, or a spell of up to {FREE_SPELL} segments."]
        if self.round == 1 and self.all_caught:
            return ["Everyone is surprised: every initiative die counts as 1."]
        players = [figure for figure in self.by_ids(self.tired) if figure.standing and figure.owner is not None]
        resting = [figure for figure in players if self._resting(figure, self.weapons[figure.weapon])]
        return [f"No heavy weapon this round for {roll_call(resting)}."] if resting else []

    def card(self, figure: Figure, weapons: list[Weapon]) -> list[CardLine]:
        return card(self, figure, weapons)

    def covered_by(self, figure: Figure) -> Figure | None:
        ally = self.figures[self.covers[figure.id]] if figure.id in self.covers else None
        return ally if ally and figure.shield and ally.side == figure.side and not ally.removed else None

    def cover(self, figure: Figure, ally: Figure | None) -> None:
        if ally is None:
            self.covers.pop(figure.id, None)
        elif not figure.shield:
            raise Refusal(f"{figure.name} has no shield to cover with. If that is wrong, use ⟦init edit⟧.")
        elif ally is figure or ally.side != figure.side:
            raise Refusal(f"{figure.name} can cover only another figure of the side {figure.side}. Name one.")
        elif not ally.standing:
            raise Refusal(f"{ally.name} {ally.absence}, and no volley picks the fallen. Name someone who is standing.")
        else:
            self.covers[figure.id] = ally.id

    def jostle(self, figure: Figure) -> None:
        if self.phase == "setup":
            raise Refusal("Nobody is casting before the fight begins. Open it with ⟦init begin⟧.")
        steps.disturb(self, figure)
