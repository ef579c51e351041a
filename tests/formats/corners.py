"""The format 1 fights in `corners-1.db`, each of which leaves the migration something hard to do.

Only release 0.1.0 (a5bb256) can make that file: copy this folder there, and run `python -m tests.formats.corners`.
"""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.formats.places import seat
from tests.support.table import Table

STORED = Path(__file__).parent / "corners-1.db"
SEATING = """
ann: /init join name:Able hp:40 level:3 weapon:spear shield:true
bob: /init join name:Mora hp:40 weapon:dart
gm: /gm add name:Orc count:2 hd:2 hp:30 weapon:dagger
"""
BEGIN = "gm: /init begin surprised:none"
EARLY = f"gm: /gm settings fend_timing:interrupt \n {BEGIN}"
FEND = "ann: /fend targets:Orc \n gm: /init declare who:Orc action:attack target:Able"
CAST = "bob: /init declare action:cast spell:Web casting_time:0 target:Orc note:over the door"
FIGHTS = {
    "early-fend": ("", f"{EARLY} \n {FEND} \n {CAST}"),
    "own-fend": ("attacks:players", f"{EARLY} \n {FEND} \n bob: /init declare action:hold"),
    "held-in-a-tie": ("rules:speed", f"{BEGIN} \n {FEND} \n {CAST}"),
    "hidden": (
        "",
        f"""gm: /gm add name:Shade hd:3 hidden:true
        {BEGIN}
        gm: /init declare who:Shade action:attack target:Able note:from the rafters
        gm: /init declare who:Orc 1 action:cast spell:Curse casting_time:1 note:in a whisper
        gm: /init roll
        gm: /init next
        bob: /init edit name:Shade
        ann: /roll dice:1d6 private:true
        gm: /init declare who:Shade 1 action:grapple target:Able
        gm: /init declare who:Orc 2 action:cast spell:Curse casting_time:3
        gm: /init roll""",
    ),
    "orders": (
        "",
        f"""{BEGIN}
        gm: /init declare who:Orc 1 action:hold
        bob: /init standing action:aim target:Orc
        gm: /gm hp who:Orc 2 change:-5
        bob: /init standing action:clear
        ann: /init standing action:attack target:Orc 2
        ann: /init cover ally:Mora
        ann: /init declare action:attack target:Orc 1""",
    ),
    "paused": ("", f"{BEGIN} \n gm: /gm pause \n {FEND} \n bob: /init declare action:hold"),
    "lapsed": ("deadline:1h", BEGIN),
    "scratched": ("", "ann: /init join name:Hero \n gm: /gm hp who:Hero change:-2"),
    "mauled": ("", "ann: /init join name:Hero \n gm: /gm hp who:Hero change:-9"),
    "grazed": ("", "ann: /init join name:Hero \n gm: /gm hp who:Hero change:-1"),
    "half-sent": ("", f"{BEGIN} \n {FEND}"),
}
# What takes each stop to the end of its round.
ONWARD = {
    "early-fend": "gm: /init next",
    "own-fend": "ann: /init done hits:Orc 1",
    "held-in-a-tie": "gm: /init next",
    "hidden": "gm: /init next \n gm: /init next",
}
FACES = {"1/initiative/Mora": 2, "1/initiative/Orc 1": 4, "1/initiative/Orc 2": 4, "1/initiative/Able": 5}
FACES |= {"1/attack/Able/1": 19, "1/dex/Orc 1/Able": 18, "1/attack/Shade/1": 19, "2/attack/Shade 1/1": 19}
SEEDED = f"""
gm: /init start name:seeded {SEATING} gm: /gm add name:Shade hd:3 hidden:true
{BEGIN} \n {FEND} \n bob: /init declare action:shoot target:Orc \n gm: /init roll
ann: /init edit name:Baker \n gm: /gm save who:Orc against:9 \n gm: /init roll
"""
CHANNELS = (*FIGHTS, "seeded")


async def logs(table, channels):
    return {name: {user: await table.log(user, channels[name]) for user in ("gm", "ann", "bob")} for name in channels}


async def play(table, channels):
    table.faces |= FACES
    await table.do("ann: /character save name:Hero hp:20", channels["orders"])
    for name, (options, lines) in FIGHTS.items():
        await table.do(f"gm: /init start name:{name} {options}{SEATING}{lines}", channels[name])
    await table.wait(46)
    await table.wait(15)
    table.env.inject_error("POST", f"/channels/{channels['half-sent'].id}/messages", status=403, code=50013, times=None)
    await table.do("gm: /init roll", channels["half-sent"])
    faces, table.faces = table.faces, None
    await table.restart()
    await table.do(SEEDED, channels["seeded"])
    table.faces = faces
    await table.restart()


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with Table(Path(folder)).open() as table:
            channels = seat(table, CHANNELS)
            await play(table, channels)
            with closing(sqlite3.connect(table.database)) as db:
                db.execute("VACUUM INTO ?", (str(STORED),))
            told = {"logs": await logs(table, channels), "onward": {}}
            for name, lines in ONWARD.items():
                await table.do(lines, channels[name])
                told["onward"][name] = [
                    die for it in (await table.log("gm", channels[name]))["events"] for die in it["dice"]
                ]
            await table.end(channels["seeded"])
            told["ended"] = (await logs(table, {"seeded": channels["seeded"]}))["seeded"]
    with closing(sqlite3.connect(STORED)) as db, db:
        db.execute("UPDATE outbox SET parts_sent = 1")
        db.execute("UPDATE changes SET interaction_id = NULL")  # The simulator gives the same ids in every run.
    STORED.with_suffix(".json").write_text(json.dumps(told, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
