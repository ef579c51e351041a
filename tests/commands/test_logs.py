import json
import re
import tracemalloc

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.delivery import logs, parts
from bot.service.upkeep import privacy

BATTLE = """
gm: /init start auto_roll:false
ann: /init join name:Able hp:9000
gm: /gm add name:Orc count:12 hp:9000
gm: /init begin surprised:none
ann: /init declare action:attack target:Orc
gm: /init declare who:Orc action:attack target:Able
"""
ROLL = "gm: /init roll\n"


async def files_of(reply):
    assert reply.private
    return {file.filename: await file.read() for message in reply.messages for file in message.attachments}


@pytest.mark.parametrize("user", ["gm", "ann"])
async def test_a_split_log_has_whole_rounds_in_each_part_and_verifies(seeded_table, monkeypatch, tmp_path, user):
    table = seeded_table
    await table.do(BATTLE + f"ann: /roll dice:1d6\n{ROLL}" * 6)
    await table.end()
    whole = await table.log(user)
    assert "part" not in whole
    monkeypatch.setattr(parts, "LARGEST_FILE", 25_000)
    reply = await table.do(f"{user}: /init log format:json")
    files = await files_of(reply)
    assert len(files) > 1 and list(files) == [f"log-{number}.json" for number in range(1, len(files) + 1)]
    assert max(map(len, files.values())) <= 25_000
    assert "too large for one file" in reply and f"Part {len(files)}, the last." in reply
    split = [json.loads(data) for data in files.values()]
    assert [each["part"] for each in split if each["last_part"]] == [len(files)]
    assert [event for each in split for event in each["events"]] == whole["events"]
    rounds = [number for each in split for number in {event["round"] for event in each["events"]}]
    assert sorted(rounds) == list(range(8))

    def verify(*contents):
        paths = [tmp_path / f"{number}.json" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_text(json.dumps(content))
        result = CliRunner().invoke(main, ["verify", *map(str, paths)], catch_exceptions=False)
        assert bool(result.exit_code) != result.output.startswith("OK")
        return result.output

    assert f"all {sum(len(event['dice']) for event in whole['events'])} dice" in verify(*reversed(split))
    assert verify(whole) == verify(*split)
    assert "part 1 is missing" in verify(*split[1:])
    assert f"part {len(split)} is missing" in verify(*split[:-1])
    assert "not all of the same log" in verify(*split, split[0])
    assert "not all of the same log" in verify(split[0] | {"name": "Another"}, *split[1:])
    assert "not a part" in verify(whole, *split)
    next(event for event in split[1]["events"] if event["dice"])["dice"][0]["face"] += 1
    assert "FAILED" in verify(*split)


async def test_a_split_transcript_has_every_line(table, monkeypatch):
    await table.do(BATTLE + ROLL * 6)
    whole = await table.log_text(form="markdown")
    monkeypatch.setattr(parts, "LARGEST_FILE", 4000)
    files = await files_of(await table.do("gm: /init log"))
    assert len(files) > 1 and max(map(len, files.values())) <= 4000
    assert files["transcript-1.md"].endswith(b"Continued in part 2.\n")
    joined = b"".join(files.values()).decode()
    told = re.compile(r"^(?:##|- (?!SHA)).*", re.MULTILINE)
    assert told.findall(joined) == told.findall(whole)


async def test_a_round_that_no_file_can_hold_is_split_too(table, monkeypatch):
    monkeypatch.setattr("bot.service.lookup.logs.BATCH", 2)
    monkeypatch.setattr(parts, "LARGEST_FILE", 10_000)
    await table.do("gm: /init start\n" + "ann: /roll dice:20d6\n" * 20)
    files = await files_of(await table.do("gm: /init log format:json"))
    assert len(files) > 1 and max(map(len, files.values())) <= 10_000
    assert sum(event["type"] == "roll" for data in files.values() for event in json.loads(data)["events"]) == 20


async def test_a_split_export_has_every_record_and_event(table, monkeypatch):
    monkeypatch.setattr(privacy, "EVENTS_IN_AN_ENTRY", 2)
    monkeypatch.setattr(parts, "LARGEST_FILE", 6000)
    await table.do("ann: /character save name:Blake hp:20\n" + BATTLE + f"ann: /roll dice:20d6\n{ROLL}" * 8)
    files = await files_of(await table.do("ann: /privacy action:export"))
    assert len(files) > 1 and max(map(len, files.values())) <= 6000
    split = [json.loads(data) for data in files.values()]
    assert [record["name"] for each in split for record in each["saved"]] == ["Blake"]
    events = [event for each in split for fight in each["fights"] for event in fight["events"]]
    assert [event["round"] for event in events if event["type"] == "roll"] == list(range(1, 9))


async def test_the_memory_for_a_log_does_not_grow_with_the_rounds(table, monkeypatch):
    async def peak():
        size = 0
        tracemalloc.start()
        try:
            async for file in logs.closing_files(table.bot.context, 1):
                size += len(file.data)
            return size, tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    monkeypatch.setattr(parts, "LARGEST_FILE", 50_000)
    await table.do(BATTLE + ROLL * 15)
    await peak()  # Fills the caches.
    short_size, short = await peak()
    await table.do(ROLL * 45)
    long_size, long = await peak()
    assert long_size > 3.5 * short_size and long < 1.5 * short


async def test_a_log_that_is_being_sent_holds_no_connection_and_is_as_of_its_start(table, monkeypatch):
    await table.do(BATTLE + ROLL * 12)
    monkeypatch.setattr(parts, "LARGEST_FILE", 20_000)
    unfinished = [logs.closing_files(table.bot.context, 1) for _ in range(3)]
    for files in unfinished:
        while (await anext(files)).name != "log-1.json":
            pass
    assert "Took back the roll of round 12" in await table.do("gm: /init status \n gm: /gm undo")
    for files in unfinished:
        events = [event async for file in files for event in json.loads(file.data)["events"]]
        assert [event["round"] for event in events if event["type"] == "schedule"][-1] == 12
        assert not [event for event in events if event["type"] == "undo"]


async def test_a_log_that_cannot_be_built_is_answered(table, monkeypatch, errors):
    await table.do(BATTLE)
    monkeypatch.setattr("bot.views.log.event_record", lambda event, rules: 1 / 0)
    assert "Something went wrong" in await table.refused("gm: /init log format:json")
    assert errors.pop().exc_info[0] is ZeroDivisionError


async def test_the_transcript_names_people_by_their_place_in_the_fight(table):
    rolls = "".join(f"{user}: /roll dice:1d6\n" for user in ("gm", "ann", "bob", "cat", "bob"))
    await table.do(BATTLE + rolls)
    text = await table.log_text("ann", "markdown")
    assert re.findall("🎲 (.*) rolls", text) == ["the GM", "Able's player", "person 1", "person 2", "person 1"]
    assert not [name for name, member in table.members.items() if str(member.id) in text]
    await table.do("gm: /gm share user:cat")
    assert "GM 2 is now a GM" in await table.log_text("ann", "markdown")
