"""A fight on the pure engine, played at random by a GM and three players."""

import random

from bot.dice.keyed import keyed_dice, seed_hash
from bot.engine import declare, edit, missing, roster, rounds, rulings
from bot.engine.armoury import WEAPONS, Armoury
from bot.engine.fight import Opening, Play
from bot.engine.figure import Condition
from bot.engine.orders import ACTIONS, Order
from bot.engine.sheet import Sheet
from bot.render import posts, replies, tracker
from bot.render.markup import Markup
from bot.rulesets.registry import RULE_SETS, load_fight
from bot.table_state import Table
from bot.text import Refusal, clean
from bot.views.events import view_events
from bot.views.fight import view_fight
from bot.views.log import Log
from bot.views.lookup import Lookup
from bot.views.replies import Bulletin, Receipt, Status
from bot.views.viewer import CHANNEL, Viewer

GM, PLAYERS = Viewer(9, gm=True), [Viewer(1), Viewer(2), Viewer(3)]
INK = Markup(dict.fromkeys(("init", "gm", "fend", "roll", "rules", "help"), 10**18))

# Marks that are easy to find if they leak. A figure or side named with UNSEEN is never revealed.
UNSEEN, HP, AC, DEX = "Qqunseen", 77_777, 47, 23
NAMES = [
    "Orc", "orc", "Orc 1", "Orc 2", "Able", "Able/1", "A, B", "party", "beasts", "@everyone", "**x**`_", "🐉" * 40,
    "_" * 40, "Ærø ǅ", "صقر", "<@1>", "⟦init end⟧", "http://a.bc", "1",
]  # fmt: skip
NOTES = [None, None, "x", "*" * 480, "🐉" * 480, "a\nb ||c|| @here"]
SIDES = [None, None, None, "party", "foes", "beasts", "Beasts", "_" * 40]
FAVOURITES = ["spear", "spear", "halberd", "dagger", "dart", "two-handed sword", "staff"]
CHANCES = {
    "add": 5, "order": 24, "order_all": 10, "standing": 3, "advance": 22, "done": 6, "edit": 7, "hp": 6, "remove": 2,
    "reveal": 1, "condition": 4, "lift": 1, "cover": 3, "jostle": 1, "save": 1, "morale": 1, "settings": 2, "repeat": 2,
}  # fmt: skip


class RandomFight:
    def __init__(self, rules, settings, seed, names=(), *, reloads=False):
        self.fight = RULE_SETS[rules](name="*" * 100, settings=settings)
        self.table = Table(gms=[GM.user])
        self.seed, self.random, self.reloads = str(seed), random.Random(seed), reloads
        self.names = NAMES + list(names)
        self.events, self.keys, self.told_players = [], [], []
        self.orders_given = 0

    def _die(self, key, sides):
        self._rolled.append(key)
        return keyed_dice(self.seed)(key, sides)

    def change(self, move):
        """Apply a move as the service does: whole, or not at all if it is refused. Gives its events."""
        before, self._rolled, self._by = self.fight.model_dump_json(), [], GM
        play = Play(load_fight(before) if self.reloads else self.fight, self._die)
        self.fight = play.fight
        try:
            move(play)
            rounds.tidy(play)
        except Refusal as refusal:
            self._tell(str(refusal))
            self.fight = load_fight(before)
            return []
        self.events += play.events
        self.keys += self._rolled
        return play.events

    def play(self, moves):
        """Yields the events of each change."""
        for side in ("party", "party", "foes", "foes"):
            yield self.change(lambda play, side=side: self.add(play, side))
        for name in self.random.choices(list(CHANCES), list(CHANCES.values()), k=moves):
            yield self.change(getattr(self, name))

    def view(self, viewer, fight=None):
        return view_fight(1, fight or self.fight, self.table, viewer)

    def log(self, viewer):
        return Log(self.view(viewer), 0, seed_hash(self.seed), self.seed), view_events(self.events, viewer)

    def public_messages(self, events):
        view = self.view(CHANNEL)
        bulletin = Bulletin(view, view_events(events, CHANNEL), None, seed_hash(self.seed), self.seed)
        return [*posts.post(INK, bulletin), tracker.tracker(INK, view)]

    def status(self, viewer):
        return replies.status(INK, Status(self.view(viewer), Receipt([], "⟦init roll⟧", done=False)))

    def _tell(self, *lines):
        self.told_players += lines * (not self._by.gm)

    def _pick(self, *choices):
        return self.random.choice(choices)

    def _named(self, viewer=GM):
        return self._pick(*Lookup(self.fight, viewer).entries or ["nobody"])

    def _figures(self):
        return Lookup(self.fight, GM).figures(self._named())

    def _stats(self, monster):
        pick = self._pick
        return {
            "dex": pick(3, 10, 18, DEX if monster else 14),
            "strength": pick(None, 9, 16),
            "hp": pick(None, 1, 4, 9, HP if monster else 30),
            "ac": pick(None, "9", "5", str(AC) if monster else "2"),
            "to_hit": pick(None, 3, 12),
            "armor": pick(None, "light", "heavy"),
            "shield": pick(None, True),
            "weapon": pick(*WEAPONS, *FAVOURITES * 4),
            "damage": pick(None, None, "1d3/1d3/1d6", "1d4-3"),
            "encumbered": pick(None, None, True),
        } | ({"hd": pick(None, "1-1", "½", "6")} if monster else {"level": pick(0, 1, 5)})

    def add(self, play, side=None):
        monster = side == "foes" if side else self._pick(True, True, False)
        self._by = GM if monster else self._pick(*PLAYERS)
        sheet = Sheet(name=self._pick(*self.names), side=side or self._pick(*SIDES), **self._stats(monster))
        if monster:
            sheet.count, sheet.hidden = self._pick(1, 1, 2, 5), not side and self._pick(True, False)
        if sheet.hidden and self._pick(True, True, False):
            sheet.name, sheet.side = f"{UNSEEN}{len(self.fight.figures)}", self._pick(sheet.side, f"{UNSEEN} side")
        roster.add(play, sheet, Armoury(), None if monster else self._by.user)

    def _order(self, figures):
        owner = figures[0].owner
        self._by = Viewer(owner) if owner and all(each.owner == owner for each in figures) else GM
        self._by = self._pick(self._by, self._by, GM)
        action = self._pick(*ACTIONS, "attack", "attack", "attack", "fend", "fend", "shoot")
        targets = [self._named(self._by) for _ in range(self._pick(1, 2) if action == "fend" else 1)]
        self.orders_given += 1
        note = self._pick(*NOTES)
        order = Order(
            action=action,
            named=Lookup(self.fight, self._by).refs(targets),
            note=note and clean(f"Qqorder{self.orders_given} {note}"),
        )
        if weapon := self._pick(None, None, self._pick(*FAVOURITES)):
            order.weapon = roster.take_up(self.fight, Armoury(), weapon)
        if action == "cast":
            order.spell, order.casting_time = "_" * 40, self._pick(0, 2, 12) if self.fight.timed_spells else None
        return order

    def _give(self, figures):
        for figure in declare.give(self.fight, figures, self._order(figures)):
            order = self.fight.orders[figure.id]
            self._tell(declare.describe(self.fight, figure, order), *declare.warnings(self.fight, figure, order))

    def order(self, _):
        self._give(self._figures())

    def order_all(self, _):
        for figure in rounds.owing(self.fight):
            try:
                self._give([figure])
            except Refusal as refusal:
                self._tell(str(refusal))

    def standing(self, _):
        figures = self._figures()
        declare.set_standing(self.fight, figures, self._order(figures))

    def repeat(self, _):
        for figure in declare.ready_to_act(self.fight, self._figures()):
            if order := missing.repeated(self.fight, figure):
                self._by, self.fight.orders[figure.id] = Viewer(figure.owner) if figure.owner else GM, order
                self._tell(declare.describe(self.fight, figure, order), *declare.warnings(self.fight, figure, order))

    def advance(self, play):
        if self.fight.phase == "setup":
            named = self._figures()
            rounds.begin(play, self._pick(Opening(), Opening(surprised=named), Opening(first=named)))
        elif self.fight.stop:
            rounds.go_on(play)
        else:
            rounds.roll(play)

    def done(self, play):
        figures = [each for each in rounds.still_up(self.fight) if self._pick(True, False)]
        ups = self.fight.stop.up if self.fight.stop else []
        fended = dict.fromkeys(foe for up in ups if self.fight.figures[up.figure] in figures for foe in up.fends)
        rounds.done(play, figures, self.fight.by_ids(fended))

    def edit(self, play):
        figures = self._figures()
        stats = self._stats(all(each.owner is None for each in figures))
        stats |= {"side": self._pick(*SIDES), "name": self._pick(*self.names), "max_hp": self._pick(1, 12)}
        fields = self.random.sample(sorted(stats), 2)
        edit.edit(play, figures, Sheet(**{field: stats[field] for field in fields}), Armoury())

    def hp(self, play):
        rulings.change_hp(play, self._figures(), self._pick("-3", "-1d6", "+2d4", "=0", "=5", "=9", "+9"))

    def remove(self, play):
        roster.remove(play, self._figures()[:2])

    def reveal(self, play):
        figures = self.fight.present()
        roster.reveal(play, [each for each in figures if UNSEEN not in each.name + each.group + each.side])

    def condition(self, play):
        effect = self._pick({"stops": True}, {"to_hit": -2}, {"ac": 2}, {"initiative": 3})
        condition = Condition(name=self._pick("held", "*" * 40), **effect)
        rulings.impose(play, self._figures(), condition, self._pick(None, 1, 2))

    def lift(self, play):
        rulings.lift(play, self.fight.present(), "held")

    def cover(self, _):
        self.fight.cover(self._figures()[0], self._figures()[0])

    def jostle(self, play):
        rulings.jostle(play, self._figures())

    def save(self, play):
        rulings.save(play, self._figures(), 12, 1, dodge=True)

    def morale(self, play):
        rulings.morale(play, self._figures(), self._pick(None, 7), 0)

    def settings(self, _):
        changes = [{"attacks": "bot"}, {"attacks": "players"}, {"fend_timing": "interrupt"}, {"ac_base": 20}]
        self.fight.settings = self.fight.settings.changed(self._pick(*changes))
        declare.drop_forbidden(self.fight, self.fight.present())
