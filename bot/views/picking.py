"""The lists of the Declare flow. Each holds only what the viewer sees and their figures may do."""

from collections.abc import Iterable
from dataclasses import replace

from bot.grouping import grouped
from bot.rules import declare, missing, rounds
from bot.rules.armoury import Armoury
from bot.rules.fight import Fight
from bot.rules.figure import Figure
from bot.rules.names import handle
from bot.rules.orders import ARMED, STRIKING, Action, Order
from bot.rules.roster import roll_call, take_up
from bot.text import Refusal, counted, listed
from bot.views.cards import carried
from bot.views.lookup import Lookup
from bot.views.replies import Draft, Option, Panel
from bot.views.viewer import Viewer

NOTHING = "*"  # Picked in place of a target.
HITS_AT_ONCE = 24
MOST_WHO = 10  # As many handles as fit in a button beside the rest of an order.


def untoken(value: str, candidates: Iterable[str]) -> str:
    for name in candidates:
        if handle(name) == value:
            return name
    raise Refusal("That choice is no longer there. Press Declare again, or use ⟦init declare⟧.")


class Picker:
    def __init__(self, fight: Fight, viewer: Viewer, armoury: Armoury, draft: Draft) -> None:
        self.fight, self.viewer, self.armoury, self.draft = fight, viewer, armoury, draft
        self.lookup = Lookup(fight, viewer)

    def name(self, value: str) -> str:
        return untoken(value, self.lookup.entries)

    def names(self, values: str) -> list[str]:
        return [self.name(value) for value in values.split(",")]

    def figures(self) -> list[Figure]:
        return self.lookup.to_order(self.names(self.draft.who))[0]

    def weapon(self) -> str | None:
        return untoken(self.draft.weapon, self.armoury.weapons) if self.draft.weapon else None

    def _grouped(self, figures: list[Figure], hint: dict[str, str]) -> list[Option]:
        """Each group of several, and then each figure."""
        groups = grouped(figures, lambda figure: figure.group)
        options = [Option(handle(group), f"{group} (all {len(each)})") for group, each in groups.items() if each[1:]]
        return options + [Option(handle(each.name), each.name, hint[each.id]) for each in figures]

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
            return handle(ready[0].name)
        ready.sort(key=lambda figure: (not self.viewer.runs(figure), figure.id in self.fight.orders))
        hints = {figure.id: self._order_hint(figure) for figure in ready}
        question = "Whose order? Pick several to give them the same one."
        return Panel(self.draft, self.fight.round_name(), [question], "who", self._grouped(ready, hints), MOST_WHO)

    def _panel(self, figures: list[Figure], question: str) -> Panel:
        title, draft = f"{self.fight.round_name()} · {roll_call(figures)}", replace(self.draft, page=0)
        back = replace(draft, spell="") if draft.spell else replace(draft, action="")
        return Panel(self.draft, title, [question], "target", [], back=back)

    def _may(self, figures: list[Figure], order: Order) -> bool:
        return all(declare.allowed(self.fight, figure, order) for figure in figures)

    def _why_not(self, figures: list[Figure], action: Action, weapon: str | None) -> str | None:
        try:
            for figure in figures:
                declare.check(self.fight, figure, Order(action=action, weapon=weapon))
        except Refusal as refusal:
            return str(refusal).rpartition(". ")[0]  # Without its advice, which is for the command.
        return None if action not in STRIKING or self._targets(figures, action) else "there is nobody to name"

    def _weapons(self, figure: Figure) -> list[Option]:
        own, options = carried(self.fight, figure), []
        for name in dict.fromkeys([*own, *self.armoury.weapons]):
            weapon = self.armoury.weapons[name]
            where = "in hand" if name == figure.weapon else "carried" if name in own else ""
            facts = (where, self.fight.weapon_cost(figure, weapon), weapon.summary(figure.damage_with(weapon)))
            options.append(Option(handle(name), name, " · ".join(filter(None, facts))))
        return options

    def actions(self) -> Panel:
        fight, figures, weapon = self.fight, self.figures(), self.weapon()
        first = figures[0]
        if weapon:
            take_up(fight, self.armoury, weapon)
        reasons = grouped(fight.actions, lambda action: self._why_not(figures, action, weapon))
        actions = reasons.pop(None, [])
        cost = fight.weapon_cost(first, fight.weapons[weapon or first.weapon])
        lines = [
            f"Weapon: {weapon or first.weapon}{f', {cost}' * bool(cost)}. Pick an action, or another weapon first."
        ]
        lines += [f"No {listed(each, last='or')}: {reason}." for reason, each in reasons.items()]
        if given := fight.orders.get(first.id):
            lines.insert(0, f"Now: {first.name} {declare.describe(fight, first, given)}")
        repeat = None if weapon else missing.repeated(fight, first)
        return replace(
            self._panel(figures, ""),
            lines=lines,
            picking="weapon",
            options=self._weapons(first),
            actions=list(actions),
            repeat=f"{first.name} {declare.describe(fight, first, repeat)}" if repeat else None,
            back=Draft(self.draft.encounter, self.draft.round) if isinstance(self.who(), Panel) else None,
        )

    def spells(self) -> Panel:
        figures, timed = self.figures(), self.fight.timed_spells
        options = [
            Option(handle(spell.name), spell.name, counted(spell.casting_time, "segment") if timed else "")
            for spell in self.armoury.spells.values()
            if self._may(figures, Order(action="cast", spell=spell.name, casting_time=spell.casting_time))
        ]
        return replace(self._panel(figures, "Which spell?"), picking="spell", options=options)

    def _targets(self, figures: list[Figure], action: Action) -> list[Figure]:
        fight, first = self.fight, figures[0]
        ordered = {figure.id for figure in figures}
        targets = [
            figure
            for figure in self.lookup.seen
            if ((action == "cast" and not figure.fled) or (figure.standing and figure.id not in ordered))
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
        sides = [Option(handle(side), f"{side} (the whole side)") for side in dict.fromkeys(each.side for each in foes)]
        most, question = 1, "At whom?"
        if fight.is_volley(action):
            groups = {each.group: "ally" if each.side == first.side else "" for each in targets}
            options, question = (
                [Option(handle(name), name, hint) for name, hint in groups.items()] + sides,
                "Into whom?",
            )
        elif action == "cast":
            options = [Option(NOTHING, "No target"), *self._grouped(targets, hints), *sides]
            most, question = len(options), "On whom? Pick any number."
        elif len(figures) > 1:
            options, question = sides + self._grouped(targets, hints), "At whom? Against several, they pair off."
        elif action == "fend":
            limit = fight.fend_limit(first)
            most, question = limit or len(targets), f"Which foes? Pick {f'up to {limit}' if limit else 'any number'}."
            whole = [] if limit else self._grouped(foes, hints)[: -len(foes) or None]
            options = whole + [Option(handle(each.name), each.name, hints[each.id]) for each in targets]
        else:
            options = [Option(handle(each.name), each.name, hints[each.id]) for each in targets]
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
        asked = filter(self.viewer.sees, self.fight.by_ids(fend.fends[:HITS_AT_ONCE]))
        foes, lines = [Option(handle(foe.name), foe.name) for foe in asked], ["Whom did the fend hit?"]
        if rest := sum(map(self.viewer.sees, self.fight.by_ids(fend.fends[HITS_AT_ONCE:]))):
            lines.append(f"The other {rest} come next. ⟦init done⟧ takes them all at once, in hits.")
        draft, options = replace(self.draft, who=handle(fender.name)), [Option(NOTHING, "Nobody"), *foes]
        return Panel(draft, fender.name, lines, "hits", options, len(options), stop=self.fight.stops)
