"""The lists of the Declare flow. Each holds only what the viewer sees and their figures may do."""

from collections.abc import Iterable
from dataclasses import replace

from bot.grouping import grouped
from bot.rules import declare, rounds
from bot.rules.armoury import Armoury
from bot.rules.fight import Fight
from bot.rules.figure import Figure
from bot.rules.names import token
from bot.rules.orders import ARMED, STRIKING, Action, Order
from bot.rules.roster import roll_call, take_up
from bot.text import Refusal, counted
from bot.views.cards import carried
from bot.views.lookup import Lookup
from bot.views.replies import Draft, Option, Panel
from bot.views.viewer import Viewer

NOTHING = "-"  # Picked in place of a target, or of a listed spell.


def untoken(value: str, candidates: Iterable[str]) -> str:
    for name in candidates:
        if token(name) == value:
            return name
    raise Refusal("That choice is no longer there. Press Declare again, or use ⟦init declare⟧.")


class Picker:
    def __init__(self, fight: Fight, viewer: Viewer, armoury: Armoury, draft: Draft) -> None:
        self.fight, self.viewer, self.armoury, self.draft = fight, viewer, armoury, draft
        self.lookup = Lookup(fight, viewer)

    def name(self, value: str) -> str:
        return untoken(value, self.lookup.entries)

    def figures(self) -> list[Figure]:
        return self.lookup.to_order(self.name(self.draft.who))[0]

    def weapon(self) -> str | None:
        return untoken(self.draft.weapon, self.armoury.weapons) if self.draft.weapon else None

    def _grouped(self, figures: list[Figure], hint: dict[str, str]) -> list[Option]:
        """Each group of several, and then each figure."""
        groups = grouped(figures, lambda figure: figure.group)
        options = [Option(token(group), f"{group} (all {len(each)})") for group, each in groups.items() if each[1:]]
        return options + [Option(token(each.name), each.name, hint[each.id]) for each in figures]

    def _order_hint(self, figure: Figure) -> str:
        """A GM may read players' orders, but is not shown them while choosing the monsters'."""
        order = self.fight.orders.get(figure.id)
        if order is None:
            return "no order yet"
        return declare.describe(self.fight, figure, order) if self.viewer.runs(figure) else "has an order"

    def who(self) -> Panel | str:
        """Which figure to order, or its token if there is no choice to make."""
        declare.require_orders_open(self.fight)
        mine = [figure for figure in self.lookup.seen if self.viewer.commands(figure)]
        if not mine:
            raise Refusal("You have no figure in this fight. Bring one in with ⟦init join⟧.")
        ready = declare.ready_to_act(self.fight, mine)
        if len(ready) == 1:
            return token(ready[0].name)
        ready.sort(key=lambda figure: (not self.viewer.runs(figure), figure.id in self.fight.orders))
        hints = {figure.id: self._order_hint(figure) for figure in ready}
        return Panel(self.draft, self.fight.round_name(), ["Whose order?"], "who", self._grouped(ready, hints))

    def _panel(self, figures: list[Figure], question: str) -> Panel:
        return Panel(self.draft, f"{self.fight.round_name()} · {roll_call(figures)}", [question], "target", [])

    def _may(self, figures: list[Figure], order: Order) -> bool:
        return all(declare.allowed(self.fight, figure, order) for figure in figures)

    def actions(self) -> Panel:
        fight, figures, weapon = self.fight, self.figures(), self.weapon()
        first = figures[0]
        if weapon:
            take_up(fight, self.armoury, weapon)
        actions = [
            action
            for action in fight.actions
            if self._may(figures, Order(action=action, weapon=weapon))
            and (action not in STRIKING or self._targets(figures, action))
        ]
        own = carried(fight, first)
        weapons = [
            Option(token(name), name, "in hand" if name == first.weapon else self.armoury.weapons[name].summary())
            for name in dict.fromkeys([*own, *self.armoury.weapons])
        ]
        lines = [f"Weapon: {weapon or first.weapon}. Pick an action, or another weapon first."]
        if given := fight.orders.get(first.id):
            lines.insert(0, f"Now: {first.name} {declare.describe(fight, first, given)}")
        repeat = None if weapon else declare.worth_repeating(fight, first)
        again = f"{first.name} {declare.describe(fight, first, repeat)}" if repeat else None
        panel = self._panel(figures, "")
        return replace(panel, lines=lines, picking="weapon", options=weapons, actions=list(actions), repeat=again)

    def spells(self) -> Panel:
        figures, timed = self.figures(), self.fight.timed_spells
        options = [
            Option(token(spell.name), spell.name, counted(spell.casting_time, "segment") if timed else "")
            for spell in self.armoury.spells.values()
            if self._may(figures, Order(action="cast", spell=spell.name, casting_time=spell.casting_time))
        ]
        other = Option(NOTHING, "Another spell…", "one that is not in the list")
        return replace(self._panel(figures, "Which spell?"), picking="spell", options=[other, *options])

    def _targets(self, figures: list[Figure], action: Action) -> list[Figure]:
        fight, first = self.fight, figures[0]
        ordered = {figure.id for figure in figures}
        targets = [
            figure
            for figure in self.lookup.seen
            if (action == "cast" or (figure.standing and figure.id not in ordered))
            and not (fight.is_volley(action) and figure.hidden)
            and (action != "fend" or all(fight.may_fend(fender, figure) for fender in figures))
        ]
        engaged = fight.engaged.get(first.id, ())
        return sorted(targets, key=lambda each: (each.side == first.side, not each.standing, each.id not in engaged))

    def targets(self, action: Action) -> Panel:
        fight, figures = self.fight, self.figures()
        first, targets = figures[0], self._targets(figures, action)
        engaged = fight.engaged.get(first.id, ())
        hints = {
            each.id: ", ".join(
                [each.wounds, *["ally"] * (each.side == first.side), *["engaged"] * (each.id in engaged)]
            )
            for each in targets
        }
        foes = [each for each in targets if each.side != first.side]
        sides = [Option(token(side), f"{side} (the whole side)") for side in dict.fromkeys(each.side for each in foes)]
        most, question = 1, "At whom?"
        if fight.is_volley(action):
            groups = {each.group: "ally" if each.side == first.side else "" for each in targets}
            options, question = [Option(token(name), name, hint) for name, hint in groups.items()] + sides, "Into whom?"
        elif action == "cast":
            options = [Option(NOTHING, "No target"), *self._grouped(targets, hints), *sides]
            most, question = len(options), "On whom? Pick any number."
        elif len(figures) > 1:
            options, question = sides + self._grouped(targets, hints), "At whom? Against several, they pair off."
        elif action == "fend":
            limit = fight.fend_limit(first)
            most, question = limit or len(targets), f"Which foes? Pick {f'up to {limit}' if limit else 'any number'}."
            whole = [] if limit else self._grouped(foes, hints)[: -len(foes) or None]
            options = whole + [Option(token(each.name), each.name, hints[each.id]) for each in targets]
        else:
            options = [Option(token(each.name), each.name, hints[each.id]) for each in targets]
        weapon = f" with {fight.weapon_of(first, self._sample(action)).name}" if action in ARMED else ""
        unique = list({option.value: option for option in options}.values())
        return replace(self._panel(figures, f"{action.capitalize()}{weapon}. {question}"), options=unique, most=most)

    def _sample(self, action: Action) -> Order:
        weapon = self.weapon()
        return Order(action=action, weapon=weapon and take_up(self.fight, self.armoury, weapon))

    def fends_up(self) -> Panel | None:
        """Which foes a fend hit, if one of the viewer's figures is up to fend."""
        stop, up = self.fight.stop, {figure.id for figure in rounds.still_up(self.fight) if self.viewer.runs(figure)}
        fend = next((each for each in stop.up if each.fends and each.figure in up), None) if stop else None
        if fend is None:
            return None
        fender = self.fight.figures[fend.figure]
        foes = [Option(token(foe.name), foe.name) for foe in self.fight.by_ids(fend.fends) if self.viewer.sees(foe)]
        draft, options = replace(self.draft, who=token(fender.name)), [Option(NOTHING, "Nobody"), *foes]
        return Panel(
            draft, fender.name, ["Whom did the fend hit?"], "hits", options, len(options), stop=self.fight.stops
        )
