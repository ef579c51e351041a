"""The rows for how often a fight waits for its players, with keeping going and without."""

import asyncio
from collections import Counter

from bot.engine import limits
from bot.engine.commands.sheet import option_name
from bot.engine.orders import waiting
from bot.storage.codec import load_fight
from tests.bench.fights import Fight
from tests.bench.report import Row
from tests.bench.rig import UNLIMITED, BenchError, rig
from tests.bench.unattended import FOES, PARTY, order_for

FIGHTS, AT_ONCE, LONGEST, WAIT = 100, 10, 50, 120
MOST_WAITS, MOST_ORDERS = 0.6, 2
# The target is for a fight of about nine rounds, which these are if the goblins never run.
STUBBORN, TIMID = FOES[0] | {"count": 14, "morale": 12}, FOES[0] | {"count": 16}
FIGHTERS = [
    {"name": name, "klass": "fighter", "level": 4, "hp": hp, "armor": "heavy", "shield": True, "weapon": "long sword"}
    for name, hp in {"Brand": 26, "Rook": 24, "Hild": 22, "Tam": 20, "Wren": 18}.items()
]
MATCHES = {
    "five fighters": (FIGHTERS, STUBBORN),
    "a party with casters": ([each | {"level": 4} for each in PARTY], STUBBORN),
    "five fighters whose foes may run": (FIGHTERS, TIMID),
}


class Table(Fight):
    """Its players answer each ping and do nothing else. Its GM only lets a stopped round go on."""

    def __init__(self, rig, rounds):
        super().__init__(rig)
        self.rounds, self.counts, self._read = rounds, Counter(fights=1), 0
        self._row = f"FROM encounters WHERE open_in = {self.channel.id}"

    async def say(self, user, command, /, **options):
        return await super().say(user, command, wait=WAIT, **options)

    async def gather(self, party, goblins, seed):
        await self.say(self.gm, "init start")
        with self.rig.connect() as database, database:
            database.execute("UPDATE encounters SET seed = ? WHERE open_in = ?", (str(seed), self.channel.id))
        for player, stats in zip(self.players, party, strict=True):
            await self.say(player, "init join", **{option_name(name): it for name, it in stats.items()})
        await self.say(self.gm, "gm add", **goblins)
        await self.say(self.gm, "init tactics", who="Goblin", tactic="melee")
        await self.say(self.gm, "init begin", surprised="none")

    async def at_rest(self):
        """Gives the fight once nothing more will roll or be posted, and the players who have been pinged."""
        busy = (
            "SELECT json_extract(table_state, '$.rolls_at') IS NOT NULL"
            f" OR EXISTS (SELECT 1 FROM outbox WHERE channel_id = {self.channel.id}) {self._row}"
        )
        await self.standin.until(lambda: not self.rig.value(busy), wait=WAIT, every=0.05)
        posts, self._read = self.channel.posts[self._read :], len(self.channel.posts)
        pinged = {user for each in posts for user in each.notified}
        return load_fight(self.rig.value(f"SELECT fight {self._row}")), pinged

    async def answer(self, fight, figure):
        """A spell is for one round, since a caster who kept going would not be asked for the next."""
        order = order_for(fight, figure)
        names = [fight.figures[ref.key].name if ref.kind == "figure" else ref.key for ref in order.named]
        options = {"spell": order.spell} if order.spell else {"rounds": self.rounds}
        options |= {"target": ", ".join(names)} if names else {}
        reply = await self.say(figure.owner, "init declare", action=order.action, **options)
        if "Confirm" in reply.message.buttons:
            await self.say(figure.owner, "init declare", action=order.action, **options)
        self.counts["orders"] += 1

    async def play_out(self):
        while True:
            fight, pinged = await self.at_rest()
            if fight.round > LONGEST:
                raise BenchError(f"A fight went past round {LONGEST}")
            if fight.stop and fight.stop.round_over:
                won = any(each.owner and each.able for each in fight.standing())
                return self.counts + Counter(rounds=fight.round, won=won)
            asked = waiting.owing(fight)
            if any(each.owner not in pinged for each in asked):
                raise BenchError(f"Round {fight.round} waits for someone who was not pinged")
            self.counts["waits"] += bool(asked)
            for figure in asked:
                await self.answer(fight, figure)
            if not asked:
                self.counts["by the GM"] += 1
                await self.say(self.gm, "init next" if fight.stop else "init roll")


async def play(ours, party, goblins, rounds):
    turns = asyncio.Semaphore(AT_ONCE)

    async def one(seed):
        async with turns:
            table = Table(ours, rounds)
            await table.gather(party, goblins, seed)
            return await table.play_out()

    return sum(await asyncio.gather(*map(one, range(FIGHTS))), Counter())


def _rates(counts):
    return counts["waits"] / counts["rounds"], counts["orders"] / counts["rounds"]


async def waits(folder):
    async with rig(folder, interaction_limit=WAIT) as ours, ours.running(env=UNLIMITED):
        for name, match in MATCHES.items():
            plain, going = await play(ours, *match, 1), await play(ours, *match, limits.KEEP_GOING)
            (waited, ordered), words = _rates(going), "{:.2f} and {:.2f}".format
            figures = (
                f"{going['rounds']:,} rounds of {FIGHTS} fights, {going['won']} won; without keeping going, "
                f"{words(*_rates(plain))} in {plain['rounds']:,} rounds, {plain['won']} won"
            )
            target, met = "none", True
            if match == (FIGHTERS, STUBBORN):
                target = f"at most {MOST_WAITS} and {MOST_ORDERS}"
                met = waited <= MOST_WAITS and ordered <= MOST_ORDERS
            yield Row(f"Waits and orders a round, for {name}", figures, words(waited, ordered), target, met)
