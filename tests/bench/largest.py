"""A server and a fight with as much in them as the stated limits allow."""

import csv
import io

from bot.engine import limits
from bot.service.saved.campaign import MOST_ENTRIES
from tests.bench.fights import Fight

WAIT = 300
MANAGE_SERVER = 1 << 5
EFFECT = "2d6 fire, save spells half"


def title(stem, number):
    """One of many names that begin alike, and that do not end in a number, which would make them a group."""
    return f"{stem} of the {number + 100}th Order"


SPELLS = ", ".join(f"Bolt {number}th" for number in range(MOST_ENTRIES - limits.SPELLS, MOST_ENTRIES))
SPECIAL = "; ".join(
    [
        "on hit: 1d4 poison, save poison half",
        "regenerates 1",
        *(f"power Gaze {number}th x3: 2d6 fire" for number in range(limits.TRAITS - 3)),
        f"note: {'It has a long history. ' * 15}",
    ]
)


def roster(rows):
    """A CSV file of these dictionaries."""
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


class Campaign(Fight):
    """A table in a server of its own, whose GM may manage the server. Commands may take long."""

    def __init__(self, rig, players=1):
        super().__init__(rig, players, rig.standin.add_channel(rig.standin.add_guild()))
        self.player, self.manager = self.players[0], self.gm + 99
        self.channel.guild.members |= {user: {"permissions": str(MANAGE_SERVER)} for user in (self.gm, self.manager)}

    async def say(self, user, command, /, **options):
        return await super().say(user, command, wait=WAIT, **options)

    async def fill_armoury(self):
        for number in range(MOST_ENTRIES):
            await self.say(self.gm, "campaign spell", name=f"Bolt {number}th", casting_time=2, effect=EFFECT)
            await self.say(self.gm, "campaign item", name=title("Flask", number), effect=EFFECT)
            await self.say(self.gm, "campaign weapon", name=title("Pike", number), damage="1d8", speed=5, length=8.0)
