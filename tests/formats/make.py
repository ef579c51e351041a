"""Stores this release's format as a fixture: `python -m tests.formats.make`. A released one is never remade."""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.storage import schema
from tests.formats.places import seat
from tests.support.table import Table

HERE = Path(__file__).parent
PREPARATION = """
mod: /campaign settings naturals:true
mod: /campaign weapon name:Glaive damage:2d4 speed:8 length:7
mod: /campaign spell name:Zap casting_time:2
mod: /campaign item name:Tonic effect:heal 3
ann: /character save name:Able level:3 hp:90 shield:true weapon:Glaive weapons:dagger 1d4+1
gm: /bestiary save name:Orc count:2 hd:2 hp:60 morale:8
"""
SEATING = """
ann: /init join name:Able elsewhere:copy
bob: /init join name:Mora hp:70 weapon:dart
gm: /gm add name:Orc
gm: /gm add name:Lurker hd:9 hidden:true
"""
ROUND = """
gm: /init begin surprised:none
gm: /gm condition who:Orc 1 name:slowed rounds:2 initiative:-1
bob: /init standing action:aim target:Orc
ann: /fend targets:Orc
gm: /init declare who:Orc, Lurker action:attack target:Able
"""
EFFECTS = """
gm: /gm add name:Ghoul count:2 rank:loose
gm: /gm field width:2
gm: /init tactics who:Ghoul tactic:melee
gm: /init caller player:ann
bob: /init edit class:magic-user spells:Sleep x2, Shield
bob: /init declare action:cast spell:Sleep target:Orc
gm: /gm effect who:Orc 2 effect:drain 1, condition burning for 3 rounds, -1 HP a round
"""
CAST = "bob: /init declare action:cast spell:Zap target:Orc"
FIGHTS = {
    "gathering": ("", "gm: /gm hp who:Able change:-1"),
    "free-action": (
        "",
        "gm: /init begin surprised:foes \n ann: /init cover ally:Mora \n ann: /init declare action:hold",
    ),
    "orders": (" deadline:24h", f"{ROUND} gm: /init roll \n gm: /gm save who:Orc against:9 \n ann: /roll dice:4d6kh3"),
    "stopped": ("", f"{ROUND} gm: /gm morale who:Orc \n {CAST}"),
    "speed-tie": (" rules:speed", ROUND + CAST),
    "own-dice": (" attacks:players", f"{ROUND} gm: /init roll"),
    "round-over": ("", f"{ROUND} gm: /gm hp who:Orc change:=0 \n gm: /init roll"),
    "owed": ("", ROUND),
    "ended": ("", f"{ROUND} gm: /init roll \n gm: /gm undo \n gm: /gm hp who:Able change:-4 {EFFECTS} gm: /init roll"),
}


async def play(table):
    channels = seat(table)
    await table.do(PREPARATION, channels["gathering"])
    for phase, (options, lines) in FIGHTS.items():
        await table.do(f"gm: /init start name:{phase}{options}{SEATING}{lines}", channels[phase])
    await table.end(channels["ended"])
    table.env.inject_error("POST", f"/channels/{channels['owed'].id}/messages", status=403, code=50013, times=None)
    await table.do("gm: /init roll", channels["owed"])
    return {phase: await table.log(channel=channel) for phase, channel in channels.items()}


async def main():
    target = HERE / f"format-{schema.latest()}.db"
    if target.exists():
        raise SystemExit(f"{target.name} is there already.")
    with tempfile.TemporaryDirectory() as folder:
        async with Table(Path(folder)).open() as table:
            table.faces |= {"1/attack/Able/1": 15, "1/dex/Orc 1/Able": 15, "1/attack/Orc 2/1": 18}
            logs = await play(table)
        with closing(sqlite3.connect(table.database)) as db:
            db.execute("VACUUM INTO ?", (str(target),))
    target.with_suffix(".json").write_text(json.dumps(logs, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
