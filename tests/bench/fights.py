"""Fights to measure: played through commands, and copied in the database when thousands are needed."""

import itertools

from tests.bench.rig import checked

# Nobody falls, so that every round is as large as the first and has no stop.
HP = 5000
SPECIAL = "on hit: 1d4 poison, save poison half; regenerates 1"

_numbers = itertools.count(10**15)


class Fight:
    def __init__(self, rig, players=5, channel=None):
        self.rig, self.standin, self.channel = rig, rig.standin, channel or rig.new_channel()
        # Its people's ids differ only in their last two digits.
        self.prefix = next(_numbers)
        self.gm, *self.players = (self.prefix * 100 + seat for seat in range(players + 1))
        self._turns = itertools.cycle(itertools.product(range(1, 4), self.players))

    async def say(self, user, command, /, **options):
        return checked(await self.standin.slash(self.channel, user, command, **options))

    async def begin(self, monsters=15, **options):
        await self.say(self.gm, "init start", name="The Crypt", deadline="24h", **options)
        for seat, player in enumerate(self.players, 1):
            stats = {"hp": HP, "dex": 8 + seat % 10, "armor": "medium", "weapon": "long sword", "class": "fighter"}
            await self.say(player, "init join", name=f"Hero {seat}", **stats)
        await self.say(self.gm, "gm add", name="Goblin", count=monsters, hd="1", hp=HP, ac="13", special=SPECIAL)
        await self.say(self.gm, "init begin", surprised="none")
        return self

    async def try_order(self, user=None, **options):
        """The next player attacks another Goblin than before. The round stays open, since the GM's order is owed."""
        target, player = next(self._turns)
        options |= {"action": "attack", "target": f"Goblin {target}"}
        return await self.standin.slash(self.channel, user or player, "init declare", **options)

    async def order(self):
        return checked(await self.try_order(wait=120))

    async def all_orders(self):
        for _ in self.players:
            await self.order()
        await self.say(self.players[0], "init declare", action="use", item="flaming oil", target="Goblin 1")
        await self.say(self.gm, "init declare", who="Goblin", action="attack", target="party")

    async def posted(self, action, wait=10):
        """Run what rolls the round, and wait for the call for the next. Gives the requests that the channel got."""
        requests, messages = len(self.standin.requests), len(self.channel.messages)
        result = await action
        await self.standin.until(
            lambda: any("Declare" in each.buttons for each in self.channel.messages[messages:]), wait=wait
        )
        return result, [each for each in self.standin.requests[requests:] if each.channel_id == self.channel.id]

    async def play(self, rounds):
        for _ in range(rounds):
            await self.posted(self.all_orders())


def _copy_rows(database, table, link, source, changes):
    """`changes` gives SQL for some columns, and `:name` values for it."""
    sql, values = changes
    names = [column[1] for column in database.execute(f"PRAGMA table_info({table})")]
    picked = ", ".join(sql.get(name, f'"{name}"') for name in names)
    database.executemany(f"INSERT INTO {table} SELECT {picked} FROM {table} WHERE {link} = {source}", values)


def copies(fight, count):
    """Copy a fight with its history and its timer, each to a channel, a tracker and people of its own."""
    rig = fight.rig
    source = rig.value(f"SELECT id FROM encounters WHERE open_in = {fight.channel.id}")
    made, values = [Fight(rig, len(fight.players)) for _ in range(count)], []
    for number, copy in enumerate(made, rig.value("SELECT max(id) FROM encounters") + 1):
        tracker = rig.standin.world.create(copy.channel, {"content": "Tracker"}, ())
        place = {"guild": copy.channel.guild.id, "channel": copy.channel.id, "tracker": tracker.id}
        values.append({"id": number, "prefix": str(copy.prefix), **place})
    sql = dict.fromkeys(("id", "encounter_id", "subject"), ":id")
    sql |= {"guild_id": ":guild", "channel_id": ":channel", "open_in": ":channel", "tracker_id": ":tracker"}
    sql |= {"interaction_id": "interaction_id - :id * 10000000000000"}
    sql |= {name: f"replace({name}, '{fight.prefix}', :prefix)" for name in ("table_state", "fight", "user_id")}
    links = {"encounters": "id", "changes": "encounter_id", "people": "encounter_id", "timers": "subject"}
    with rig.connect() as database, database:
        for table, link in links.items():
            _copy_rows(database, table, link, source, (sql, values))
    return made


async def stock(rig, count):
    """So many fights of 20 figures, in round 1. The bot is not running afterwards."""
    async with rig.running():
        first = await Fight(rig).begin()
        await rig.settled()
    fights = [first, *copies(first, count - 1)]
    if rig.postgres_url:
        await rig.copy_to_postgres()
    return fights
