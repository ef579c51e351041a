"""The server, channels and people of the stored databases, with ids that are the same in every run."""

from itertools import count
from unittest.mock import patch

PHASES = ("gathering", "free-action", "orders", "stopped", "speed-tie", "own-dice", "round-over", "owed", "ended")
FIRST_ID = 1_400_000_000_000_000_000


def seat(table, channels=PHASES):
    with patch.object(table.env.backend, "snowflake", count(FIRST_ID).__next__):
        people = {name: table.env.create_user(name) for name in ("gm", "ann", "bob")}
    table.guild = table.env.create_guild(id=FIRST_ID + 1000)
    table.members = {name: table.guild.add_member(user) for name, user in people.items()}
    with patch.object(table.env.backend, "snowflake", count(FIRST_ID + 2000).__next__):
        return {name: table.guild.create_text_channel(name) for name in channels}
