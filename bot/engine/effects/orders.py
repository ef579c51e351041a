"""What spells, items and `other` orders share: an effect that is applied, waits for the GM, or is left to the GM."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.engine.action import Action, Naming
from bot.engine.effects.applying import apply_effect
from bot.engine.effects.language import Effect, parse_effect
from bot.engine.effects.targets import taken_by, touching
from bot.engine.events import NAMES, Lapse, Remark, Ruling, Who
from bot.engine.fight import Fight, Working
from bot.engine.figure import Figure, whos
from bot.engine.orders import Order, Ref
from bot.engine.play import F, Play
from bot.grouping import grouped
from bot.text import Refusal, counted

PASSES = "none"  # The ruling that lets an order pass as told.


def working_of(figure: Figure, order: Order) -> Working | None:
    """None if the order has no effect, or no target for one that needs it."""
    text = order.ruling or order.effect
    if text is None or text == PASSES:
        return None
    effect, named = parse_effect(text), order.ruling_on or order.named
    if not named and effect.heal and order.item:
        named = [Ref("figure", figure.id)]
    if effect.needs_target and not named:
        return None
    power = figure.traits.powers.get(order.item or "") if not (order.ruling or order.typed_by) else None
    return Working(figure.id, text, named, order.fallen, figure.true_level, power.key if power else None)


def _written_by_player(figure: Figure, order: Order, working: Working) -> bool:
    return order.typed_by == "player" or bool(working.trait and figure.needs_consent(working.trait))


def require_few_enough(effect: Effect, named: list[Ref], what: str) -> None:
    singles = sum(ref.kind == "figure" for ref in named)
    if effect.needs_target and singles > effect.most:
        raise Refusal(f"{what} takes {counted(effect.most, 'figure')}, and that names {singles}. Name fewer.")


def leave_to_gm(play: Play[Any], figure: Figure, order: Order, targets: list[Who], aside: str | None = None) -> Ruling:
    ruling = Ruling(figure.who, figure.who, order.action, targets, order.spell or order.item, order.note, aside)
    ruling.effect = order.effect and parse_effect(order.effect).in_words(figure.true_level)
    ruling.notes = figure.traits.notes
    play.stop.rulings.append(ruling)
    return ruling


def _applied(fight: Fight, order: Order) -> bool:
    """What the GM has typed or ruled is applied at any table."""
    return bool(fight.settings.applies_effects or order.ruling or order.typed_by == "gm")


def finds_nobody(fight: Fight, figure: Figure, order: Order) -> bool:
    working = working_of(figure, order)
    return bool(working and _applied(fight, order) and not taken_by(fight, parse_effect(working.effect), working))


def _may_be_immune(fight: Fight, working: Working) -> bool:
    """Whether it would put a condition on a monster whose abilities only the GM knows."""
    effect = parse_effect(working.effect)
    if not (effect.condition and effect.harmful):
        return False
    unknown = (each for each in taken_by(fight, effect, working) if each.traits.starred and each.traits.undead is None)
    return any(touching(effect, each) for each in unknown)


def friends_caught(fight: Fight, figure: Figure, order: Order) -> list[Figure]:
    """Those whom a harmful effect's area would take, though the order does not name them."""
    working = working_of(figure, order)
    if not (working and _applied(fight, order) and (effect := parse_effect(working.effect)).area and effect.harmful):
        return []
    named = {each.id for ref in working.named for each in fight.members(ref)}
    caught = {each.id for each in taken_by(fight, effect, working)} - named
    return [each for each in fight.standing() if each.id in caught and each.side == figure.side]


class Works(Action[F]):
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
        if not (working := working_of(figure, order)):
            return 0, 0
        effect = parse_effect(working.effect)
        reached = len(fight.figures) if effect.area or effect.allies else min(len(fight.figures), effect.most)
        return reached, effect.dice(working.level)

    def advise(self, fight: F, figure: Figure, order: Order) -> list[Remark]:
        working = working_of(figure, order)
        if working is None:
            why = "It has no target" if order.effect else "I have no effect for it"
            return [Remark(f"{why}, so the round will stop for the GM's ruling.")]
        effect = parse_effect(working.effect)
        words = effect.in_words(working.level)
        remarks = [Remark(f"{words[0].upper()}{words[1:]}.")]
        if not _applied(fight, order):
            return [*remarks, Remark("The round will stop, for the GM to apply it.")]
        # The hidden are told of apart, so that not even the verb counts them.
        for friends in grouped(friends_caught(fight, figure, order), lambda friend: friend.hidden).values():
            text = f"⚠️ {NAMES} {'are' if friends[1:] else 'is'} in the melee, and will be caught."
            remarks.append(Remark(text, whos(friends)))
        if _written_by_player(figure, order, working):
            remarks.append(Remark("A player wrote that effect, so it waits for the GM's word."))
        return remarks

    def spend(self, figure: Figure, order: Order) -> None:
        """Use up whatever the order uses."""

    def work(self, play: Play[F], figure: Figure, order: Order, doubt: str | None = None) -> None:
        """Once the deed is told. A `doubt` makes its effect wait for the GM."""
        fight, working, targets = play.fight, working_of(figure, order), self.shown_targets(play.fight, order)
        applied = working is not None and _applied(fight, order)
        if finds_nobody(fight, figure, order):
            play.tell_deed(Lapse(figure=figure.who, reason="finds nobody for it, and keeps it"))
            return
        self.spend(figure, order)
        if not (working and applied):
            if order.ruling != PASSES and not (fight.passing and self.timing == "other"):
                leave_to_gm(play, figure, order, targets, doubt)
        elif not order.ruling and (
            doubt or _written_by_player(figure, order, working) or _may_be_immune(fight, working)
        ):
            leave_to_gm(play, figure, order, targets, doubt).waits = True
            play.stop.waiting.append(working)
        elif self.timing == "spell":
            apply_effect(play, working)
        else:
            play.later.append(partial(apply_effect, play, working))


def with_effect(order: Order, effect: str | None) -> Order:
    """One that was typed replaces it."""
    return order if order.effect else replace(order, effect=effect)
