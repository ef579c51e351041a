"""The weapon speed rules, as the rest of the bot meets them."""

from fractions import Fraction
from typing import Literal

from bot.grouping import grouped
from bot.rules.armoury import Weapon
from bot.rules.card import CardLine, percent
from bot.rules.combat import Moment
from bot.rules.events import Initiative, Term, terms, total_of
from bot.rules.fight import Opening, Play, Stop
from bot.rules.figure import Figure
from bot.rules.orders import ACTIONS, STRIKING, Action, Order
from bot.rules.roster import roll_call
from bot.rules.speed import initiative, turns
from bot.rules.speed.state import SpeedState
from bot.text import Refusal, listed, signed


def _cost(parts: list[Term]) -> str:
    if not parts:
        return "no penalty to hit"
    return f"{signed(total_of(parts))} to hit ({', '.join(part.label for part in parts)})"


class SpeedFight(SpeedState):
    title = "weapon speed"
    timed_spells = False
    actions = tuple(action for action in ACTIONS if action != "aim")

    rules: Literal["speed"] = "speed"

    def begin(self, play: Play, opening: Opening) -> int:
        if opening.surprised or opening.surprise_on:
            raise Refusal("The weapon speed rules have no surprise. Leave it out, or use ⟦gm condition⟧ for a round.")
        for figure in opening.first:
            if figure.hidden:
                raise Refusal(f"{figure.name} is hidden, so it cannot roll for its side. Name another in first.")
            self.point_men.setdefault(figure.side, figure.id)
        return 1

    def open_round(self, play: Play) -> None:
        self.scores, self.penalties, self.holding, self.tie_score, self.stood = {}, {}, [], None, []
        initiative.roll_sides(play, self)

    def roster_changed(self, play: Play) -> None:
        initiative.roll_sides(play, self)

    def may_fend(self, figure: Figure, foe: Figure) -> bool:
        return foe.id not in self.bars.get(figure.id, ())

    def check(self, figure: Figure, order: Order) -> None:
        foes = [foe for foe in self.by_ids(order.targets) if foe.standing] if order.action == "fend" else []
        if foes and not any(self.may_fend(figure, foe) for foe in foes):
            raise Refusal(
                f"{figure.name} has been hit by {roll_call(foes)}, and cannot fend there until it withdraws. "
                "Withdraw, attack, or name another foe."
            )

    def advise(self, figure: Figure, order: Order) -> list[str]:
        if order.action not in STRIKING:
            return []
        parts, score = initiative.penalties(self, figure, order), self.scores[figure.side].roll.score
        speed = initiative.GRAPPLE_SPEED if order.action == "grapple" else self.weapon_of(figure, order).speed
        notes = [f"Score {score}, speed {speed}: {_cost(parts)}."]
        barred = [foe for foe in self.by_ids(order.targets) if not self.may_fend(figure, foe)]
        if order.action == "fend" and barred:
            notes.append(f"Already inside the guard, so not fended: {roll_call(barred)}.")
        return notes

    def close_orders(self, play: Play) -> None:
        initiative.plan_round(play, self)

    def advance(self, play: Play) -> bool:
        return turns.advance(play, self)

    def still_to_act(self, figure: Figure) -> bool:
        if not any(go.figure == figure.id for go in self.plan):
            return False
        action = self.orders[figure.id].action
        return figure.id in self.holding if action == "fend" else action != "hold"

    def weapon_cost(self, figure: Figure, weapon: Weapon) -> str:
        self.weapons.setdefault(weapon.name, weapon)
        return _cost(initiative.penalties(self, figure, Order(action="attack", weapon=weapon.name)))

    def fend_hit(self, play: Play, fender: Figure, foes: list[Figure], stop: Stop) -> None:
        turns.fends_reported(play, self, fender, foes, Moment(stop.moment))

    def side_scores(self) -> list[Initiative]:
        seen = {figure.side for figure in self.standing() if not figure.hidden}
        rolls = []
        for side, score in self.scores.items():
            # A side that rolled while wholly hidden shows its score once any of it is seen.
            roller = self.figures[score.roller]
            name = None if roller.hidden and side in seen else roller.name
            change = {"secret": score.roll.secret and side not in seen, "roller": name}
            rolls.append(score.roll.model_copy(update=change))
        return sorted(rolls, key=lambda roll: -roll.score)

    def briefing(self) -> list[str]:
        slowed: dict[str, list[Figure]] = {}
        for figure in self.standing():
            if figure.able and not figure.hidden and figure.side in self.scores:
                weapon = self.weapons[figure.weapon]
                if parts := initiative.penalties(self, figure, Order(action="attack")):
                    slowed.setdefault(f"{_cost(parts)} with {weapon.name}, speed {weapon.speed}", []).append(figure)
        lines = [f"{roll_call(figures)}: {cost}." for cost, figures in slowed.items()]
        return self._sequence() + (lines or ["Nobody is at a penalty with the weapon in hand."])

    def _sequence(self) -> list[str]:
        scores = grouped(self.able_sides(), lambda side: self.scores[side].roll.score)
        turns = [listed(sides) + " together" * (len(sides) > 1) for _, sides in sorted(scores.items(), reverse=True)]
        return [f"First to act: {', then '.join(turns)}."] if turns else []

    def dodge_terms(self, figure: Figure) -> list[Term]:
        return terms(("encumbered", initiative.PENALTY * figure.encumbered))

    def _card_line(self, figure: Figure, action: Action, weapon: Weapon | None) -> CardLine:
        speed, own = weapon.speed if weapon else initiative.GRAPPLE_SPEED, total_of(initiative.modifiers(figure))
        chance, plain = (Fraction(sum(die + bonus < speed for die in range(1, 13)), 12) for bonus in (own, 0))
        facts = [f"speed {speed}"]
        facts += [f"damage {figure.damage_with(weapon)}"] if weapon else []
        facts += ["fends"] if weapon and weapon.fends else []
        facts += [f"{signed(initiative.PENALTY)} encumbered"] if figure.encumbered else []
        others = f" ({percent(plain)} on an unmodified roll)" if plain != chance else ""
        chance_of = f"to be at {signed(initiative.PENALTY)} to hit when {figure.name} rolls d12 {signed(own)}{others}"
        name = weapon.name if weapon else None
        return CardLine(name or "grapple", action, name, None, chance, chance_of, facts)

    def card(self, figure: Figure, weapons: list[Weapon]) -> list[CardLine]:
        lines = [self._card_line(figure, "shoot" if each.length is None else "attack", each) for each in weapons]
        return [*lines, self._card_line(figure, "grapple", None)]
