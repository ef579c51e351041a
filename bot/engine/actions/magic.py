"""A figure casts a spell, or uses an item or a power."""

from msgspec.structs import replace

from bot.engine import names
from bot.engine.actions.with_effect import EffectAction, finds_nobody, with_effect
from bot.engine.core import F, Play, Thing, common
from bot.engine.events.base import Who
from bot.engine.events.deeds import ItemUsed, Lapse, SpellCast
from bot.engine.state import Armoury, Figure, Order, Weapon, classes
from bot.engine.state.armoury import Spell
from bot.engine.state.stats import spell_list
from bot.engine.traits.triggers import powers_of
from bot.text import Refusal, listed, quote, times


class Unannounced(EffectAction[F]):
    asks, timing, may_stand, secret = "thing", "spell", False, True

    def scheduled_targets(self, fight: F, figure: Figure, order: Order) -> list[Who]:
        """The GM's are told when it happens."""
        return [] if figure.owner is None else self.shown_targets(fight, order)


def classes_of(figure: Figure) -> tuple[str, str | None]:
    return figure.klass, classes.FAMILY.get(figure.klass)


@common
class Cast(Unannounced[F]):
    name, verb, icon = "cast", "casts on", "✨"
    thing, unnamed, about = "spell", "a spell", "Cast a ⟦`spell⟧."

    def things(self, fight: F, figure: Figure, armoury: Armoury) -> list[Thing]:
        """Its own list, or else every spell in the version for its class."""
        left, things = figure.spells_left, []
        titles = dict.fromkeys(spell.title for spell in armoury.spells.values())
        for name in left if figure.spells else titles:
            versions = armoury.versions(name, *classes_of(figure))
            count = f"{left[name]} left" if figure.spells else ""
            things += [
                Thing(
                    each.name,
                    " · ".join(filter(None, (count, self.spell_hint(each)))),
                    each.effect_at(figure.true_level),
                )
                for each in versions
            ] or [Thing(name, count, None)]
        return things

    def spell_hint(self, spell: Spell) -> str:
        return ""

    def known(self, fight: F, figure: Figure, order: Order, armoury: Armoury) -> Spell | None:
        return next(iter(armoury.versions(order.spell or "", *classes_of(figure))), None)

    def timed(self, fight: F, order: Order, spell: Spell | None) -> Order:
        if order.casting_time is not None:
            raise Refusal(f"The {fight.rules.title} rules have no casting times. Leave it out.")
        return order

    def completed(self, fight: F, figure: Figure, order: Order, armoury: Armoury) -> Order:
        if not order.spell:
            raise Refusal("Name the spell in the spell option, or press Declare and pick one.")
        if spell := self.known(fight, figure, order, armoury):
            fight.spells[spell.name] = spell
            order = with_effect(replace(order, spell=spell.name), spell.effect_at(figure.true_level))
        return self.timed(fight, replace(order, spell=names.valid_name(order.spell or "", "A spell's name")), spell)

    def update(self, fight: F, figure: Figure, order: Order) -> None:
        spell = fight.spells.get(order.spell or "")
        if spell and spell.from_level and not order.typed_by:
            order.effect = spell.effect_at(figure.true_level)

    def why_not(self, fight: F, figure: Figure, weapon: Weapon) -> str | None:
        spent = figure.spells and not figure.spells_left
        return f"{figure.name} has no spell left. A rest restores them." if spent else None

    def why_not_now(self, fight: F, figure: Figure, order: Order) -> str | None:
        if not figure.spells or figure.prepared(order.spell or ""):
            return None
        return f"{figure.name} has no {order.spell} left. Choose from {spell_list(figure.spells_left)}."

    def spend(self, figure: Figure, order: Order) -> None:
        if name := figure.prepared(order.spell or ""):
            figure.spent.append(name)

    def lose(self, play: Play[F], figure: Figure, order: Order, why: str) -> None:
        self.spend(figure, order)
        play.tell_deed(Lapse(figure=figure.who, reason=why, spell=order.spell, loses_spell=True))

    def play(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        in_hand = figure.standing or play.fight.in_time(figure)
        if lost := play.fight.thwarted.get(figure.id) if in_hand else figure.absence:
            self.lose(play, figure, order, lost)
        else:
            super().play(play, figure, order, number)

    def tell(self, play: Play[F], order: Order, event: SpellCast) -> None:
        event.spell, event.targets, event.note = order.spell, self.shown_targets(play.fight, order), order.note
        play.tell_deed(event)

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        self.tell(play, order, SpellCast(figure=figure.who))
        self.take_effect(play, figure, order)


@common
class Use(Unannounced[F]):
    name, verb, icon = "use", "uses on", "🧪"
    thing, unnamed, about = "item", "something", "Use an ⟦`item⟧ or a power."

    def things(self, fight: F, figure: Figure, armoury: Armoury) -> list[Thing]:
        uses = {name: power.uses_left(figure) for name, power in powers_of(figure).items()}
        powers = [
            Thing(name, f"{uses[name]} left" if uses[name] else "at will", power.effect.text if power.effect else None)
            for name, power in powers_of(figure).items()
        ]
        return powers + [Thing(item.name, "", item.effect) for item in armoury.items.values() if item.name not in uses]

    def completed(self, fight: F, figure: Figure, order: Order, armoury: Armoury) -> Order:
        if not order.item:
            raise Refusal("Name what is used in the item option, or press Declare and pick it.")
        things = {thing.name: thing for thing in self.things(fight, figure, armoury)}
        if order.effect and not names.exactly(order.item, things):
            return replace(order, item=names.valid_name(order.item, "An item's name"))
        advice = f"There are {listed(things)}. For anything else, give its effect too."
        thing = names.choose(order.item, things, "item or power", advice)
        return with_effect(replace(order, item=thing.name, power=thing.name in powers_of(figure)), thing.effect)

    def update(self, fight: F, figure: Figure, order: Order) -> None:
        power = powers_of(figure).get(order.item or "")
        if (power or order.power) and not order.typed_by:
            order.effect = power.effect.text if power and power.effect else None

    def why_not_now(self, fight: F, figure: Figure, order: Order) -> str | None:
        power = powers_of(figure).get(order.item or "")
        if order.power and power is None:
            return f"{figure.name} no longer has {quote(order.item or '')}. Choose another."
        if power and power.uses and (power.uses_left(figure) or 0) <= 0:
            return f"{figure.name} has used up {quote(power.name)}, {times(power.uses)}. Choose another."
        return None

    def spend(self, figure: Figure, order: Order) -> None:
        if order.item and order.item in powers_of(figure):
            figure.used[order.item] = figure.used.get(order.item, 0) + 1

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        if figure.owner is None and finds_nobody(play.fight, figure, order):
            # A power that is kept is still a secret.
            play.tell_deed(Lapse(figure=figure.who, reason="has no target", spell=order.item))
            return
        play.tell_deed(ItemUsed(order.item, self.shown_targets(play.fight, order), order.note, figure=figure.who))
        self.take_effect(play, figure, order)
