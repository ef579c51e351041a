"""A figure casts a spell, or uses an item or a power."""

from msgspec.structs import replace

from bot.engine import names
from bot.engine.actions.with_effect import EffectAction, finds_nobody, with_effect
from bot.engine.core import F, Fight, Play, Thing, common
from bot.engine.events.base import Who
from bot.engine.events.deeds import ItemUsed, Lapse, SpellCast
from bot.engine.state import Armoury, Figure, Order, Weapon, classes
from bot.engine.state.armoury import Item, Spell
from bot.engine.state.stats import prepared_spells, spell_list
from bot.engine.traits.powers import powers_of
from bot.text import Refusal, listed, quote, times


class Unannounced(EffectAction[F]):
    asks, timing, may_stand, secret = "thing", "spell", False, True

    def scheduled_targets(self, fight: F, figure: Figure, order: Order) -> list[Who]:
        """The GM's are told when it happens."""
        return [] if figure.owner is None else self.shown_targets(fight, order)


def classes_of(figure: Figure) -> tuple[str, str | None]:
    return figure.klass, classes.spell_list_of(figure.klass) or classes.FAMILY.get(figure.klass)


def _spell_list(figure: Figure) -> str | None:
    """Only a player's figure is held to its class's list."""
    return None if figure.owner is None else classes.spell_list_of(figure.klass)


def _on_list(figure: Figure, spell: Spell) -> bool:
    own = _spell_list(figure)
    return own is None or not spell.levels or own in spell.levels


def _prepared(fight: Fight, figure: Figure, order: Order) -> str | None:
    """A cleric chooses between a spell and its reverse when casting it."""
    spell = fight.spells.get(order.spell or "")
    reverse_of = [spell.reverse_of] if spell and spell.reverse_of and figure.klass == "cleric" else []
    return figure.prepared(order.spell or "", *(spell.also if spell else ()), *reverse_of)


def learn_spells(fight: Fight, figure: Figure, armoury: Armoury) -> None:
    """Keep the spells on its list in the fight, where a tactic can find them."""
    for name in prepared_spells(figure.spells):
        fight.spells |= {each.name: each for each in armoury.versions(name, *classes_of(figure))[:1]}


@common
class Cast(Unannounced[F]):
    name, verb, icon = "cast", "casts on", "✨"
    thing, unnamed, about = "spell", "a spell", "Cast a ⟦`spell⟧."

    def applies(self, fight: F, figure: Figure) -> bool:
        return _spell_list(figure) != "" and figure.spells != "none"

    def things(self, fight: F, figure: Figure, armoury: Armoury) -> list[Thing]:
        """Its own list, or else every spell in the version for its class."""
        left, things = figure.spells_left, []
        titles = dict.fromkeys(spell.title for spell in armoury.spells.values() if _on_list(figure, spell))
        reverses = [it.title for it in armoury.spells.values() if it.reverse_of and figure.prepared(it.reverse_of)]
        for name in dict.fromkeys(
            [*left, *(reverses if figure.klass == "cleric" else ())] if figure.spells else titles
        ):
            versions = armoury.versions(name, *classes_of(figure))
            count = "" if not figure.spells else f"{left[name]} left" if left[name] else "reversed"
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
            return self.with_spell(fight, figure, order, spell)
        return self.timed(fight, replace(order, spell=names.valid_name(order.spell, "A spell's name")), None)

    def with_spell(self, fight: F, figure: Figure, order: Order, spell: Spell) -> Order:
        return self.timed(
            fight, with_effect(replace(order, spell=spell.name), spell.effect_at(figure.true_level)), spell
        )

    def update(self, fight: F, figure: Figure, order: Order) -> None:
        spell = fight.spells.get(order.spell or "")
        if spell and spell.from_level and not order.typed_by:
            order.effect = spell.effect_at(figure.true_level)

    def why_not(self, fight: F, figure: Figure, weapon: Weapon) -> str | None:
        if figure.spells == "none":
            return f"{figure.name} has no spells. ⟦init edit⟧ gives it some, or with spells:any lets it cast any."
        spent = figure.spells and not figure.spells_left
        return f"{figure.name} has no spell left. A rest restores them." if spent else None

    def why_not_now(self, fight: F, figure: Figure, order: Order) -> str | None:
        spell = fight.spells.get(order.spell or "")
        if spell and not _on_list(figure, spell):
            whose = (
                f"{spell.title} is for a {listed(spell.levels, last='or')}, and {figure.name}'s class is {figure.klass}"
            )
            return f"{whose}. For a scroll or an item, order use and give its effect."
        if not figure.spells or _prepared(fight, figure, order):
            return super().why_not_now(fight, figure, order)
        return f"{figure.name} has no {order.spell} left. Choose from {spell_list(figure.spells_left)}."

    def spend(self, fight: F, figure: Figure, order: Order) -> None:
        if name := _prepared(fight, figure, order):
            figure.spent.append(name)

    def lose(self, play: Play[F], figure: Figure, order: Order, why: str) -> None:
        self.spend(play.fight, figure, order)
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


def _may_use(figure: Figure, item: Item) -> bool:
    own = _spell_list(figure)
    return own is None or not item.users or own in item.users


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
        items = (each for each in armoury.items.values() if each.name not in uses and _may_use(figure, each))
        return powers + [Thing(item.name, "", item.effect) for item in items]

    def completed(self, fight: F, figure: Figure, order: Order, armoury: Armoury) -> Order:
        if not order.item:
            raise Refusal("Name what is used in the item option, or press Declare and pick it.")
        things = {thing.name: thing for thing in self.things(fight, figure, armoury)}
        keys, wanted = (
            {names.loosely(name): name for name in reversed([*things, *armoury.items])},
            names.loosely(order.item),
        )
        if wanted in keys and keys[wanted] not in things and not order.effect:
            users = listed(armoury.items[keys[wanted]].users, last="or")
            raise Refusal(f"Only one who casts a {users}'s spells can use a {keys[wanted]}. Choose another.")
        if order.effect and keys.get(wanted) not in things:
            return replace(order, item=names.valid_name(order.item, "An item's name"))
        advice = f"There are {listed(things, 8)}. For anything else, give its effect too."
        thing = names.choose(keys.get(wanted, order.item), things, "item or power", advice)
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
        if power and power.ready_in(figure) > fight.round:
            return f"{figure.name} cannot use {quote(power.name)} until round {power.ready_in(figure)}. Wait for it."
        return super().why_not_now(fight, figure, order)

    def spend(self, fight: F, figure: Figure, order: Order) -> None:
        if power := powers_of(figure).get(order.item or ""):
            power.spend(fight, figure)

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        if figure.owner is None and finds_nobody(play.fight, figure, order):
            # A power that is kept is still a secret.
            play.tell_deed(Lapse(figure=figure.who, reason="has no target", spell=order.item))
            return
        play.tell_deed(ItemUsed(order.item, self.shown_targets(play.fight, order), order.note, figure=figure.who))
        self.take_effect(play, figure, order)
