"""A figure that keeps going is woken by all that its player would answer, by nothing hidden, and stops in the end."""

import re
from collections import Counter

import pytest

from bot.dice.keyed import keyed_dice
from bot.engine import limits
from bot.engine.choosing import plans
from bot.engine.core import Naming
from bot.engine.orders import waiting
from bot.engine.state import ids
from bot.rulesets.registry import RULE_SETS
from bot.storage import encounters
from bot.storage.codec import dump, load_fight
from tests.properties.going_fight import KITS, OWNERS, GoingTable, Moves
from tests.properties.waking_oracle import Reader
from tests.support.table import Table, controls

pytestmark = pytest.mark.parametrize("rules", RULE_SETS)

FIGHTS, TWINS, STALEMATES, THROUGH_THE_BOT = 30, 6, 20, 1
MOVES, DAY = 45, 24 * 60


class Asked:
    """This keeps the rounds in which each player's figure was waited for."""

    def __init__(self):
        self.rounds, self.max_hp = {name: set() for name in OWNERS}, {}
        self.round, self.away = 0, set()

    def note(self, fight):
        own = [each for each in fight.present() if each.name in OWNERS]
        away, owing = {each.name for each in own if each.owner in fight.away}, waiting.owing(fight)
        for figure in own:
            rounds = self.rounds[figure.name]
            self.max_hp.setdefault(figure.name, figure.max_hp)
            if fight.phase == "orders":
                rounds -= {each for each in rounds if each >= fight.round}
            rounds |= {fight.round} if figure in owing else set()
            rounds |= set(range(self.round, fight.round + 1)) if figure.name in away | self.away else set()
        self.round, self.away = fight.round, away

    def check(self, name, events):
        return Reader(name, self.max_hp[name], self.rounds[name]).read(events)


def lines_of(moves, table, count=MOVES):
    yield from moves.opening()
    for _ in range(count):
        yield moves.next(table.fight)


def test_no_figure_sleeps_through_what_its_player_would_be_asked_about(rules):
    counts = Counter()
    for seed in range(FIGHTS):
        table, asked = GoingTable(seed), Asked()
        for line in lines_of(Moves(rules, seed), table):
            table.attempt(line)
            asked.note(table.fight)
        for name, user in OWNERS.items():
            counts += asked.check(name, table.events(user=user))
    assert counts["slept"] > 4 * FIGHTS and counts["answered"], counts


def hidden_moves(moves):
    """Give one thing that the GM does, or has done, out of sight."""
    pick = moves.pick
    one, other = moves.random.sample(["Spy", "Lurker 1", "Lurker 2"], 2)
    return pick(
        f"gm: /gm hp who:{one} change:{pick('-6', '=0', '=20', '=20')}",
        f"gm: /gm condition who:{one} name:{pick('asleep', 'poisoned', 'paralysed', 'surrendered')} rounds:1",
        f"gm: /gm effect who:{one} effect:drain 1",
        "gm: /gm morale who:Lurker",
        f"gm: /init declare who:{one} action:attack target:{other}",
        "gm: /init declare who:Spy action:use item:Spit target:Lurker 1",
        f"gm: /gm add name:Latecomer hd:1 hidden:true side:{pick('party', 'foes')}",
    )


LURKERS = [
    "gm: /gm add name:Lurker count:2 hp:9 morale:5 hidden:true special:`on hit: 1 fire, save poison negates`",
    "gm: /gm add name:Spy hp:9 side:party hidden:true special:`on hit: drain 1; power Spit: asleep for 1 round`",
    "gm: /init standing who:Lurker, Spy action:hold",
]


def known_to(table, user):
    """Give what became of a player's keeping going and plan, and what they see of the figures."""
    slots = [
        (each["round"], slot["name"], slot["action"], slot["targets"], slot["source"])
        for each in table.events("schedule", user)
        for slot in each["slots"]
        if slot["name"] in OWNERS
    ]
    return sorted(slots), [each["text"] for each in table.events("wake", user)], table.figures(user)


def test_twin_fights_that_differ_only_in_the_hidden_wake_and_choose_alike(rules):
    woken = planned = 0
    for seed in range(TWINS):
        plain, haunted = GoingTable(seed), GoingTable(seed)
        moves, unseen = Moves(rules, seed, hidden=False), Moves(rules, -seed)
        for line in lines_of(moves, plain):
            if line == "gm: /init begin":
                for each in LURKERS:
                    haunted.do(each)
                line += " surprised:none"
            if line.startswith("gm: /gm settings"):
                # Otherwise the hidden could set a round off or stop it, and everyone would see that.
                line += " auto_roll:false effects:bot"
            assert plain.attempt(line)[1] == haunted.attempt(line)[1], line
            if plain.fight.phase == "orders":
                haunted.attempt(hidden_moves(unseen))
                # With no order, or no target, one would go for those in sight.
                for figure in (each for each in haunted.fight.able() if each.hidden):
                    order = haunted.fight.orders.get(figure.id)
                    if order is None or not all(haunted.fight.figures[ref.key].able for ref in order.named):
                        haunted.attempt(f"gm: /init declare who:{figure.name} action:hold")
        for user in OWNERS.values():
            assert known_to(plain, user) == known_to(haunted, user), seed
        slots, wakings, _ = known_to(plain, "ann")
        woken, planned = woken + len(wakings), planned + sum(each[-1] == "plan" for each in slots)
    assert woken > TWINS and planned > TWINS // 2


def with_other_numbers(fight):
    """Give the same fight, but for the HP and the traits of the GM's figures. Their wounds look the same."""
    other = load_fight(dump(fight))
    for times, figure in enumerate((each for each in other.standing() if each.owner is None and each.hp), 2):
        figure.hp, figure.max_hp = figure.hp * times**3, figure.max_hp * times**3
        figure.own_ac, figure.morale, figure.spells = 3, 3, "Web"
    return other


def test_a_plan_does_not_read_the_numbers_of_the_gms_figures(rules):
    taken = 0
    for seed in range(TWINS):
        table = GoingTable(seed)
        for line in lines_of(Moves(rules, seed), table):
            table.attempt(line)
            fight, other = table.fight, with_other_numbers(table.fight)
            for figure in (each for each in fight.able() if each.plan and fight.phase == "orders"):
                one, another = (plans.choice(Naming(each), each.figures[figure.id]) for each in (fight, other))
                assert (one and one.order) == (another and another.order), seed
                taken += one is not None
    assert taken > TWINS


def test_a_fight_in_which_nothing_can_happen_stops_rolling(rules):
    longest = 0
    for seed in range(STALEMATES):
        table, moves = GoingTable(seed), Moves(rules, seed)
        table.dice, most = lambda key, sides: 1, moves.pick(2, 3, 5)
        table.do(f"gm: /init start rules:{rules} tactics:melee most_rounds:{most}")
        table.do("gm: /gm add name:Post hp:50 count:2")
        for name, user in OWNERS.items():
            table.do(f"{user}: /init join name:{name} hp:50 {KITS[name]}")
            table.do(f"{user}: /init {moves.pick('standing action:hold', 'tactics tactic:melee')}")
        table.do("gm: /init begin surprised:none")
        for _ in range(20):
            line = moves.pick(
                *[moves.order(name, ["Post"]) for name in OWNERS],
                moves.plan(),
                f"{moves.pick(*OWNERS.values())}: /init away",
                f"gm: /init declare who:{moves.pick('Post', *OWNERS)} action:hold rounds:5",
                "gm: /init roll",
            )
            before = table.fight.round
            table.attempt(line)
            assert table.fight.round - before <= most, line
            longest = max(longest, table.fight.round - before)
    assert longest == limits.KEEP_GOING


async def stored(table):
    async with table.bot.context.db.reading() as connection:
        return await encounters.open_in(connection, table.channel.id)


async def press_if_there(table, user, message, label):
    if message and label in [each.get("label") for each in controls(message)]:
        await table.press(user, message, label)


async def send(table, line):
    user, _, command = line.partition(": ")
    if command == "/keep":
        await press_if_there(table, user, table.posts()[-1], "Keep going")
    elif command == "/stop":
        await press_if_there(table, user, (await table.do(f"{user}: /init status")).message, "Stop")
    elif line == "restart":
        await table.restart()
    elif line == "wait":
        await table.wait(DAY + 1)
    else:
        await table.attempt(line)
        # Anything sent sooner would be refused, as having crossed with a new round.
        await table.wait(1)


class SeededTable(Table):
    """Its dice are the same in every run."""

    def _roll(self, key, sides):
        return keyed_dice("going")(key, sides)


@pytest.mark.parametrize("seed", range(THROUGH_THE_BOT))
async def test_the_same_holds_through_the_bot_with_undo_deadlines_pauses_and_restarts(tmp_path, errors, rules, seed):
    moves, asked = Moves(rules, seed), Asked()
    others = ["gm: /gm undo"] * 4 + ["wait", "wait", "restart", "gm: /gm pause", "gm: /gm resume"]

    async def read_logs():
        for name, user in OWNERS.items():
            asked.check(name, (await table.log(user))["events"])

    async with SeededTable(tmp_path).open() as table:
        for line in moves.opening():
            await send(table, line + " deadline:24h" * line.startswith("gm: /init start"))
            asked.note((await stored(table)).fight)
        for _ in range(MOVES):
            was, mark = await stored(table), table.mark()
            line = moves.pick(*others) if moves.random.random() < 0.2 else moves.next(was.fight)
            line = "gm: /gm resume" if was.table.paused and moves.pick(True, False, False) else line
            if "undo" in line:
                await read_logs()
            await send(table, line)
            fight = (await stored(table)).fight
            asked.note(fight)
            rolled = fight.round - was.fight.round
            assert rolled <= (0 if re.search("undo|restart|/gm (?!resume)", line) else limits.KEEP_GOING), line
            for figure in waiting.awaited(fight, was.table.gms):
                user = OWNERS.get(figure.name)
                if user and (rolled > 0 or figure.id not in ids(waiting.owing(was.fight))) and line != "ann: /stop":
                    assert table.pings(user, mark) or line.startswith(user), f"{user} is not pinged after {line}"
        await table.attempt("gm: /gm resume")
        asked.note((await stored(table)).fight)
        await read_logs()
        await table.wait(10 * DAY)
        assert (await stored(table)).fight.round - asked.round <= limits.KEEP_GOING
