"""What spells, items and `other` orders share: an effect that is applied, waits for the GM, or is left to the GM."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.engine.combat.applying import apply_effect
from bot.engine.combat.targets import taken_by
from bot.engine.core import (
    Action,
    Effect,
    F,
    Fight,
    Naming,
    Play,
    Rule,
    needs_consent,
    own_rules,
    parse_effect,
    traits_of,
)
from bot.engine.effects.area import Area
from bot.engine.effects.conditions import Imposes
from bot.engine.effects.reach import Allies
from bot.engine.events.base import NAMES, Remark, Ruling, Who
from bot.engine.events.deeds import Lapse
from bot.engine.state import Figure, Order, PendingEffect, Ref, whos
from bot.engine.traits.triggers import powers_of
from bot.grouping import grouped
from bot.text import Refusal, capital, counted

PASSES = "none"  # The ruling that lets an order pass as told.


def pending_effect(figure: Figure, order: Order) -> PendingEffect | None:
    """None if the order has no effect, or no target for one that needs it."""
    text = order.ruling or order.effect
    if text is None or text == PASSES:
        return None
    effect, named = parse_effect(text), order.ruling_on or order.named
    if not named and effect.heals and order.item:
        named = [Ref("figure", figure.id)]
    if effect.needs_target and not named:
        return None
    power = powers_of(figure).get(order.item or "") if not (order.ruling or order.typed_by) else None
    return PendingEffect(figure.id, text, named, order.fallen, figure.true_level, power.key if power else None)


def _written_by_player(figure: Figure, order: Order, pending: PendingEffect) -> bool:
    return order.typed_by == "player" or bool(pending.trait and needs_consent(figure, pending.trait))


def require_few_enough(effect: Effect, named: list[Ref], what: str) -> None:
    singles = sum(ref.kind == "figure" for ref in named)
    if effect.needs_target and singles > effect.most:
        raise Refusal(f"{what} takes {counted(effect.most, 'figure')}, and that names {singles}. Name fewer.")


def leave_to_gm(play: Play[Any], figure: Figure, order: Order, targets: list[Who], aside: str | None = None) -> Ruling:
    ruling = Ruling(figure.who, figure.who, order.action, targets, order.spell or order.item, order.note, aside)
    ruling.effect = order.effect and parse_effect(order.effect).in_words(figure.true_level)
    ruling.notes = traits_of(figure).notes
    play.stop.rulings.append(ruling)
    return ruling


def _applied(fight: Fight, order: Order) -> bool:
    """What the GM has typed or ruled is applied at any table."""
    return bool(fight.settings.applies_effects or order.ruling or order.typed_by == "gm")


def finds_nobody(fight: Fight, figure: Figure, order: Order) -> bool:
    pending = pending_effect(figure, order)
    return bool(pending and _applied(fight, order) and not taken_by(fight, pending))


def _may_be_immune(fight: Fight, pending: PendingEffect) -> bool:
    """Whether it would put a condition on a monster whose abilities only the GM knows."""
    effect = parse_effect(pending.effect)
    taken = taken_by(fight, pending) if effect.first(Imposes) and effect.harmful else []
    touched = filter(effect.results_for, taken)
    return any(rule.may_be_immune(each) for each in touched for rule in own_rules(each, Rule.may_be_immune))


def friends_caught(fight: Fight, figure: Figure, order: Order) -> list[Figure]:
    """Those whom a harmful effect's area would take, though the order does not name them."""
    pending = pending_effect(figure, order)
    effect = parse_effect(pending.effect) if pending and _applied(fight, order) else None
    if not (pending and effect and effect.first(Area) and effect.harmful):
        return []
    named = {each.id for ref in pending.named for each in fight.members(ref)}
    caught = {each.id for each in taken_by(fight, pending)} - named
    return [each for each in fight.standing() if each.id in caught and each.side == figure.side]


class EffectAction(Action[F]):
    """An action that can have an effect."""

    names_fallen, takes_effect = True, True
    question = "On whom?"

    def most_targets(self, fight: F, figure: Figure, weapon: str | None = None) -> int | None:
        return None

    def shown_targets(self, fight: F, order: Order) -> list[Who]:
        """`self` and `allies` pay no heed to names."""
        if order.effect and not order.ruling and _applied(fight, order) and not parse_effect(order.effect).needs_target:
            return []
        return super().shown_targets(fight, order)

    def check_names(self, naming: Naming[F], figures: list[Figure], order: Order) -> None:
        if order.effect:
            require_few_enough(parse_effect(order.effect), order.named, order.spell or order.item or "That effect")

    def cost(self, fight: F, figure: Figure, order: Order) -> tuple[int, int]:
        if not (pending := pending_effect(figure, order)):
            return 0, 0
        effect = parse_effect(pending.effect)
        reached = (
            len(fight.figures) if effect.first(Area) or effect.first(Allies) else min(len(fight.figures), effect.most)
        )
        return reached, effect.dice(pending.level)

    def advise(self, fight: F, figure: Figure, order: Order) -> list[Remark]:
        pending = pending_effect(figure, order)
        if pending is None:
            why = "It has no target" if order.effect else "I have no effect for it"
            return [Remark(f"{why}, so the round will stop for the GM's ruling.")]
        effect = parse_effect(pending.effect)
        remarks = [Remark(f"{capital(effect.in_words(pending.level))}.")]
        if not _applied(fight, order):
            return [*remarks, Remark("The round will stop, for the GM to apply it.")]
        # The hidden are told of apart, so that not even the verb counts them.
        for friends in grouped(friends_caught(fight, figure, order), lambda friend: friend.hidden).values():
            text = f"⚠️ {NAMES} {'are' if len(friends) > 1 else 'is'} in the melee, and will be caught."
            remarks.append(Remark(text, whos(friends)))
        if _written_by_player(figure, order, pending):
            remarks.append(Remark("A player wrote that effect, so it waits for the GM's word."))
        return remarks

    def spend(self, figure: Figure, order: Order) -> None:
        """Use up whatever the order uses."""

    def take_effect(self, play: Play[F], figure: Figure, order: Order, doubt: str | None = None) -> None:
        """Once the deed is told. A `doubt` makes its effect wait for the GM."""
        fight, pending, targets = play.fight, pending_effect(figure, order), self.shown_targets(play.fight, order)
        applied = pending is not None and _applied(fight, order)
        if finds_nobody(fight, figure, order):
            play.tell_deed(Lapse(figure=figure.who, reason="finds nobody for it, and keeps it"))
            return
        self.spend(figure, order)
        if not (pending and applied):
            if order.ruling != PASSES and not (fight.passing and self.timing == "other"):
                leave_to_gm(play, figure, order, targets, doubt)
        elif not order.ruling and (
            doubt or _written_by_player(figure, order, pending) or _may_be_immune(fight, pending)
        ):
            leave_to_gm(play, figure, order, targets, doubt).waits = True
            play.stop.waiting.append(pending)
        elif self.timing == "spell":
            apply_effect(play, pending)
        else:
            play.later.append(partial(apply_effect, play, pending))


def with_effect(order: Order, effect: str | None) -> Order:
    """One that was typed replaces it."""
    return order if order.effect else replace(order, effect=effect)
