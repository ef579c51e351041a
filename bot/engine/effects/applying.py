"""Making an effect happen: its hit roll, its amounts, each save, and what comes of it."""

from typing import Any

from bot.engine import harm, limits
from bot.engine.classes import SAVE_WORDS
from bot.engine.effects.events import GM, EffectRoll, HitRoll, Outcome
from bot.engine.effects.language import Amount, Effect, parse_effect
from bot.engine.effects.targets import taken_by, touching
from bot.engine.events import Save, Term, Who, terms, total_of
from bot.engine.fight import Working
from bot.engine.figure import Figure, one_in_sight
from bot.engine.play import Play


def roll_save(play: Play[Any], figure: Figure, against: int | str, parts: list[Term]) -> bool:
    """Against a number, or one of the figure's five saves."""
    die = play.die(play.numbered(f"save/{figure.key}"), 20)
    parts = parts + terms(*[(each.name, each.saves) for each in figure.conditions])
    versus, number = (
        (against, figure.save_numbers[SAVE_WORDS[against]]) if isinstance(against, str) else (None, against)
    )
    total = die.face + total_of(parts)
    save = Save(figure=figure.who, dice=[die], die=die.face, terms=parts, total=total, saved=total >= number)
    save.against, save.versus = number, versus
    play.tell_deed(save)
    if not save.saved:
        play.fight.harmed(figure, "failed save")
    return save.saved


def lands(play: Play[Any], die: int, total: int, ac: int) -> bool:
    return die == 20 if play.fight.settings.naturals and die in (1, 20) else total >= ac


class _Application:
    """One effect's work. Each amount is rolled once, and only if someone needs it."""

    def __init__(self, play: Play[Any], working: Working, cause: str | None) -> None:
        self.play, self.working, self.cause = play, working, cause
        self.source: Figure | None = play.fight.figures.get(working.source)
        self.who: Who = self.source.who if self.source else GM
        self.key: str = self.source.key if self.source else GM.name
        self.effect = parse_effect(working.effect)
        self.targets = taken_by(play.fight, self.effect, working)
        self.amounts: dict[str, int] = {}
        self.place = len(play.events)  # Its dice are told before the saves.

    def amount(self, name: str, amount: Amount) -> int:
        if name not in self.amounts:
            play, notation = self.play, amount.at(self.working.level)
            rolled, dice = play.roll_on(f"{'rounds' if name == 'rounds' else 'effect'}/{self.key}", notation)
            self.amounts[name] = max(1, rolled.total)
            if dice:
                among = one_in_sight(self.targets)
                play.tell_deed(
                    EffectRoll(among, name, notation, rolled.faces, rolled.total, figure=self.who, dice=dice)
                )
                play.events.insert(self.place, play.events.pop())
                self.place += 1
        return self.amounts[name]

    def _given(self, outcome: Outcome, name: str, amount: Amount) -> int:
        if amount.dice.pools:
            outcome.from_rolls = [*(outcome.from_rolls or ()), name]
        return self.amount(name, amount)

    def _within_hit_dice(self, targets: list[Figure], hit_dice: Amount) -> list[Figure]:
        places = {key: place for place, key in enumerate(self.play.fight.figures)}
        left, taken = self.amount("hit dice", hit_dice), []
        for figure in sorted(targets, key=lambda each: (each.true_level, places[each.id])):
            if (left := left - figure.true_level) < 0:
                break
            taken.append(figure)
        return taken

    def _hits(self, source: Figure, target: Figure, number: int) -> bool:
        play, parts = self.play, source.hit_terms()
        die = play.die(f"attack/{source.key}/{number}", 20)
        total, ac = die.face + total_of(parts), play.fight.ac_of(target)
        hit = lands(play, die.face, total, ac)
        blow = HitRoll(figure=self.who, action=play.fight.orders[source.id].action, target=target.who, hit=hit)
        blow.dice, blow.die, blow.terms, blow.total, blow.ac = [die], die.face, parts, total, ac
        blow.natural, blow.descending_ac = hit != (total >= ac), play.fight.descending(ac)
        play.tell_deed(blow)
        self.place = len(play.events)
        if hit:
            play.fight.harmed(target, "hit")
        return hit

    def _damage(self, outcome: Outcome, effect: Effect, damage: Amount, target: Figure, *, saved: bool) -> None:
        kind = effect.kind or ("poison" if effect.save == "poison" else None)
        rolled, halvings = self._given(outcome, "damage", damage), saved + (kind in target.traits.resists)
        outcome.damage, outcome.damage_kind = harm.halved(rolled, halvings), effect.kind
        outcome.rolled, outcome.halved = rolled, halvings or None
        harm.hurt(self.play, target, outcome.damage, kind, self.source)
        self.play.fight.harmed(target, "effect")

    def _touch(self, effect: Effect, target: Figure) -> None:
        play, fight = self.play, self.play.fight
        parts = terms(("modifier", effect.save_bonus), ("alone", 0 if self.targets[1:] else effect.alone))
        saved = effect.save is not None and roll_save(play, target, effect.save, parts)
        if saved and not (effect.half and effect.damage):
            return
        outcome = Outcome(figure=self.who, target=target.who, cause=self.cause, saved=saved if effect.save else None)
        play.tell_deed(outcome)
        if effect.damage:
            self._damage(outcome, effect, effect.damage, target, saved=saved)
        if saved:
            return
        if effect.heal:
            harm.heal_by(outcome, target, self._given(outcome, "healing", effect.heal))
        if effect.lifts and harm.lift(target, effect.lifts):
            outcome.lifted = effect.lifts
        if effect.condition:
            rounds = min(limits.ROUNDS, self._given(outcome, "rounds", effect.rounds)) if effect.rounds else None
            own = harm.impose(fight, target, effect.condition, rounds)
            outcome.condition, outcome.last_round = own.name, own.last_round
            outcome.does = ", ".join(part for part in own.does() if part != "cannot act") or None
        if effect.drain:
            lethal, had = effect.drain >= target.true_level, target.drained_hp
            outcome.drained, outcome.dies = harm.drain(fight, target, effect.drain), lethal or None
            outcome.drained_hp = None if lethal else target.drained_hp - had or None
            fight.harmed(target, "effect")
        if effect.dies:
            harm.kill(target)
            outcome.dies = True

    def run(self) -> None:
        effect, stood = self.effect, [each for each in self.targets if each.standing]
        touched = {each.id: left for each in self.targets if (left := touching(effect, each))}
        taken = [each for each in self.targets if each.id in touched]
        if effect.hit_dice and taken:
            taken = self._within_hit_dice(taken, effect.hit_dice)
        if effect.hit_roll and self.source:
            taken.sort(key=lambda each: each.hidden)  # So that the others' dice keys do not count the hidden.
            taken = [each for number, each in enumerate(taken, 1) if self._hits(self.source, each, number)]
        for target in taken:
            self._touch(touched[target.id], target)
        for target in self.targets:
            if target.id not in touched:
                self.play.tell_deed(Outcome(figure=self.who, target=target.who, cause=self.cause, unaffected=True))
        harm.tell_fallen(self.play, stood)


def apply_effect(play: Play[Any], working: Working, cause: str | None = None) -> None:
    _Application(play, working, cause).run()
