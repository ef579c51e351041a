"""These traits have an effect: one that follows a hit, or one that an order uses."""

import re
from typing import ClassVar

from bot.engine.combat.applying import apply_effect
from bot.engine.core import Effect, Fight, Play, Swing, Trait, needs_consent, parse_effect, traits_of
from bot.engine.effects.conditions import Imposes
from bot.engine.events.base import Ruling
from bot.engine.names import fold, valid_name
from bot.engine.state import Figure, PendingEffect, Ref
from bot.text import Refusal


def read_effect(text: str) -> Effect | None:
    """Give None for `ask`, which leaves it to the GM."""
    return None if fold(text) == "ask" else parse_effect(text)


class Triggered(Trait):
    """Its effect works by itself when something happens."""

    cause: ClassVar[str]  # The post's reason for what comes of it.
    aside: ClassVar[str]  # The same, in a stop's account of the deed.

    def fire(self, play: Play[Fight], figure: Figure, target: Figure, action: str) -> None:
        """Apply the effect, unless the GM must first rule on it or allow it."""
        effect, level = self.effect, figure.true_level
        if effect and play.fight.settings.applies_effects:
            pending = PendingEffect(figure.id, effect.text, [Ref("figure", target.id)], level=level, trait=self.key)
            if not needs_consent(figure, self.key):
                apply_effect(play, pending, self.cause)
                return
            play.stop.waiting.append(pending)
        ruling = Ruling(figure.who, target.who, action, [target.who], aside=self.aside, notes=traits_of(figure).notes)
        if effect:
            ruling.effect, ruling.waits = effect.in_words(level), play.fight.settings.applies_effects
        if ruling not in play.stop.rulings:
            play.stop.rulings.append(ruling)


class OnHit(Triggered):
    pattern, key, repeats = r"on[ -]?hit(?: ([1-9][0-9]?))? ?: ?(.+)", "on hit", True
    form, cause, aside = "on hit: paralysed for 2d4 rounds, save paralysis negates", "on a hit", "and hits"
    about = "It follows each hit of an attack. ⟦`on hit 3:⟧ follows only the third blow, and ⟦`ask⟧ stops for the GM."

    def __init__(self, found: re.Match[str]) -> None:
        self.blow, self.effect = int(found[1] or 0), read_effect(found[2])
        if self.effect and any(clause.several or clause.needs_source for clause in self.effect.clauses):
            others = "hit roll, area, up to, hit dice, self or allies"
            raise Refusal(f"It takes just the one who is hit, so it cannot have {others}.")

    def after_hit(self, play: Play[Fight], swing: Swing) -> None:
        target, blow = swing.target, swing.event
        if self.blow not in (0, swing.place) or not play.fight.rules.actions[blow.action].finishes:
            return
        results = self.effect.results if self.effect else []
        has_it = results and all(isinstance(each, Imposes) and target.has(each.condition.name) for each in results)
        if not (target.down or has_it or blow.defence == "none"):
            self.fire(play, swing.figure, target, blow.action)


class Power(Trait):
    pattern = r"power ([^:]+?)(?: [x×] ?([1-9][0-9]{0,2}))? ?: ?(.+)"
    form = "power Breath x3: 6d6 fire, save breath half, up to 6, area"
    about = "It is an item to ⟦`use⟧, three times in a fight. With no ⟦`x3⟧ there is no limit."

    def __init__(self, found: re.Match[str]) -> None:
        self.name, self.uses = valid_name(found[1], "A power's name"), int(found[2]) if found[2] else None
        self.key, self.effect = f"power {self.name}", read_effect(found[3])

    def uses_left(self, figure: Figure) -> int | None:
        return self.uses and self.uses - figure.used.get(self.name, 0)


def powers_of(figure: Figure) -> dict[str, Power]:
    return {power.name: power for power in traits_of(figure).all(Power)}
