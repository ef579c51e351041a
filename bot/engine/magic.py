"""Spells, items and powers, turning the undead, and binding wounds."""

from msgspec.structs import replace

from bot.engine import classes, harm, names
from bot.engine.action import Action, Naming, Thing, in_time
from bot.engine.armoury import Armoury, Spell, Weapon
from bot.engine.conditions import Condition
from bot.engine.effects.events import ItemUsed, Outcome, Turning
from bot.engine.effects.orders import PASSES, Works, finds_nobody, leave_to_gm, with_effect
from bot.engine.effects.traits import Power
from bot.engine.events import Lapse, Manoeuvre, Remark, SpellCast, Who
from bot.engine.figure import Figure
from bot.engine.orders import Order
from bot.engine.play import F, Play
from bot.engine.stats import spell_list
from bot.text import Refusal, listed, quote, times


class Unannounced(Works[F]):
    asks, timing, may_stand, secret = "thing", "spell", False, True

    def scheduled_targets(self, fight: F, figure: Figure, order: Order) -> list[Who]:
        """The GM's are told when it happens."""
        return [] if figure.owner is None else self.shown_targets(fight, order)


def classes_of(figure: Figure) -> tuple[str, str | None]:
    return figure.klass, classes.FAMILY.get(figure.klass)


class Cast(Unannounced[F]):
    name, verb, icon = "cast", "casts on", "✨"
    thing = "spell"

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
        in_hand = figure.standing or in_time(play.fight, figure)
        if lost := play.fight.thwarted.get(figure.id) if in_hand else figure.absence:
            self.lose(play, figure, order, lost)
        else:
            super().play(play, figure, order, number)

    def tell(self, play: Play[F], order: Order, event: SpellCast) -> None:
        event.spell, event.targets, event.note = order.spell, self.shown_targets(play.fight, order), order.note
        play.tell_deed(event)

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        self.tell(play, order, SpellCast(figure=figure.who))
        self.work(play, figure, order)


def _uses_left(figure: Figure, power: Power) -> int | None:
    return power.uses and power.uses - figure.used.get(power.name, 0)


class Use(Unannounced[F]):
    name, verb, icon = "use", "uses on", "🧪"
    thing = "item"

    def things(self, fight: F, figure: Figure, armoury: Armoury) -> list[Thing]:
        uses = {name: _uses_left(figure, power) for name, power in figure.traits.powers.items()}
        powers = [
            Thing(name, f"{uses[name]} left" if uses[name] else "at will", power.effect.text if power.effect else None)
            for name, power in figure.traits.powers.items()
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
        return with_effect(replace(order, item=thing.name, power=thing.name in figure.traits.powers), thing.effect)

    def update(self, fight: F, figure: Figure, order: Order) -> None:
        power = figure.traits.powers.get(order.item or "")
        if (power or order.power) and not order.typed_by:
            order.effect = power.effect.text if power and power.effect else None

    def why_not_now(self, fight: F, figure: Figure, order: Order) -> str | None:
        power = figure.traits.powers.get(order.item or "")
        if order.power and power is None:
            return f"{figure.name} no longer has {quote(order.item or '')}. Choose another."
        if power and power.uses and (_uses_left(figure, power) or 0) <= 0:
            return f"{figure.name} has used up {quote(power.name)}, {times(power.uses)}. Choose another."
        return None

    def spend(self, figure: Figure, order: Order) -> None:
        if order.item and order.item in figure.traits.powers:
            figure.used[order.item] = figure.used.get(order.item, 0) + 1

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        if figure.owner is None and finds_nobody(play.fight, figure, order):
            # A power that is kept is still a secret.
            play.tell_deed(Lapse(figure=figure.who, reason="has no target", spell=order.item))
            return
        play.tell_deed(ItemUsed(order.item, self.shown_targets(play.fight, order), order.note, figure=figure.who))
        self.work(play, figure, order)


def over_cleric(undead: Figure, cleric: Figure) -> int:
    level = undead.true_level
    return (undead.traits.undead or min(8, level + (level >= 3))) - cleric.true_level


def _needed(undead: Figure, cleric: Figure) -> int:
    """The least roll of 2d6 that turns it."""
    over = over_cleric(undead, cleric)
    return 2 if over < 0 else min(13, 7 + 2 * over)


class TurnUndead(Action[F]):
    name, verb, icon = "turn", "turns", "✝️"
    asks, timing, may_stand, secret = "nothing", "spell", False, True

    def applies(self, fight: F, figure: Figure) -> bool:
        return figure.klass == "cleric"

    def why_not(self, fight: F, figure: Figure, weapon: Weapon) -> str | None:
        if figure.failed_turning:
            return f"{figure.name} has failed to turn once in this fight. Choose another action."
        if fight.settings.applies_effects and figure.klass != "cleric":
            return f"Only a cleric turns the undead. If {figure.name} is one, give it class:cleric with ⟦init edit⟧."
        return None

    def advise(self, fight: F, figure: Figure, order: Order) -> list[Remark]:
        if not fight.settings.applies_effects:
            return [Remark("The round will stop for the GM's ruling.")]
        return [Remark("2d6 against every undead enemy in sight. After one failure it cannot be tried again.")]

    def cost(self, fight: F, figure: Figure, order: Order) -> tuple[int, int]:
        return min(12, len(fight.figures)), 4

    def _affected(self, play: Play[F], figure: Figure, event: Turning, undead: list[Figure]) -> list[Figure]:
        rolled, event.dice = play.roll_on(f"turn/{figure.key}", "2d6")
        event.faces, event.needed = rolled.faces, min(_needed(each, figure) for each in undead)
        able = [each for each in undead if rolled.total >= _needed(each, figure)]
        if not able:
            figure.failed_turning = True
            return []
        rolled, dice = play.roll_on(f"turn/{figure.key}", "2d6")
        event.levels, event.dice, left = rolled.faces, event.dice + dice, rolled.total
        able.sort(key=lambda each: each.true_level)
        affected = [each for each in able if (left := left - each.true_level) >= 0] or able[:1]
        event.too_strong, event.too_many = len(able) < len(undead), len(affected) < len(able)
        return affected

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        fight, event = play.fight, Turning(note=order.note, figure=figure.who)
        play.tell_deed(event)
        if order.ruling == PASSES or not fight.settings.applies_effects:
            if order.ruling != PASSES:
                leave_to_gm(play, figure, order, [])
            return
        foes = [each for each in fight.standing() if each.side != figure.side and not each.hidden]
        if not (undead := [each for each in foes if each.traits.undead is not None]):
            play.tell_deed(Lapse(figure=figure.who, reason="finds no undead to turn"))
            return
        affected = self._affected(play, figure, event, undead)
        for each in affected:
            outcome = Outcome(figure=figure.who, target=each.who)
            if over_cleric(each, figure) < -2:
                harm.kill(each)
                outcome.dies, outcome.cause = True, "destroyed"
            else:
                outcome.condition, outcome.cause = (
                    harm.impose(fight, each, Condition("fled", stops=True), None).name,
                    "turned",
                )
            play.tell_deed(outcome)
        harm.tell_fallen(play, affected)


class Bind(Action[F]):
    name, verb, icon = "bind", "tends", "🩹"
    asks, timing = "one", "spell"
    names_fallen, may_stand = True, False
    question = "Whom? It stops bleeding, or wakes a sleeper."

    def applies(self, fight: F, figure: Figure) -> bool:
        friends = (each for each in fight.present() if each.side == figure.side and not (each.hidden or each.dead))
        return any(each.has("asleep") or (each.down and fight.settings.bleeding and not each.bound) for each in friends)

    def check_names(self, naming: Naming[F], figures: list[Figure], order: Order) -> None:
        if [ref.kind for ref in order.named] != ["figure"]:
            raise Refusal("An order to bind tends one figure. Name it in the target option.")

    def resolve(self, play: Play[F], figure: Figure, order: Order, number: int) -> None:
        (target,) = play.fight.members(order.named[0])
        play.tell_deed(Manoeuvre(figure=figure.who, action=self.name, targets=[target.who], note=order.note))
        outcome = Outcome(figure=figure.who, target=target.who)
        if (
            target.down
            and not (target.dead or target.bound)
            and play.fight.settings.bleeding
            and target.owner is not None
        ):
            outcome.lifted = "bleeding"
        if harm.lift(target, "asleep"):
            outcome.lifted = "asleep"
        target.bound, outcome.unaffected = True, None if outcome.lifted else True
        play.tell_deed(outcome)
