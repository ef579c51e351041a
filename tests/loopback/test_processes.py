"""Real bot processes against the stand-in."""

import asyncio
import contextlib
import signal
import sqlite3
import sys
from pathlib import Path

import pytest

from tests.loopback import FLOOR, LaunchError, StandIn, launch

PROBE = (sys.executable, "-P", Path(__file__).with_name("probe.py"))


@pytest.fixture
async def standin():
    # A long limit, so that a busy machine fails nothing.
    async with StandIn(interaction_limit=30) as standin:
        yield standin
        assert not standin.unknown


@pytest.fixture
def channel(standin):
    return standin.add_channel(standin.add_guild())


async def test_the_floor_keeps_an_order_through_a_kill(standin, channel, tmp_path):
    path = tmp_path / "floor.db"
    async with launch(standin, FLOOR, env={"FLOOR_DATABASE": path}) as bot:
        reply = await standin.slash(channel, 7, "init declare", action="attack", target="Goblin")
        assert (reply.text, reply.ephemeral, reply.deferred) == ("Order taken: attack", True, False)
        assert reply.first_seconds == reply.final_seconds > 0
        assert bot.rss() > 10 << 20
        assert await bot.kill() == -signal.SIGKILL
    assert not channel.messages
    with contextlib.closing(sqlite3.connect(path)) as database:
        assert database.execute("SELECT player, target FROM orders").fetchall() == [(7, "Goblin")]


async def test_every_kind_of_answer(standin, channel):
    async with launch(standin, PROBE) as bot:
        thread = standin.add_thread(channel)
        standin.archive(thread)
        reply = await standin.slash(thread, 7, "probe echo", text="hi", number=3, flag=True)
        assert reply.text == f"hi 3 True {bot.pid}"
        # The probe stores its view only once it has read the answer to its callback.
        await standin.slash(channel, 7, "probe slow")
        assert (await standin.click(reply, 7, "Update")).text == "updated"
        form = await standin.click(reply, 7, "Form")
        await standin.slash(channel, 7, "probe slow")
        await standin.submit(form, 7, {"answer": "typed"})
        assert [message.text for message in thread.messages] == ["updated", "typed"]

        for followup in (False, True):
            slow = await standin.slash(channel, 7, "probe slow", followup=followup)
            assert (slow.deferred, slow.ephemeral, slow.text) == (True, True, "Title\nBody")
            assert slow.files == {"log.bin": b"\0\xff"}
            assert slow.final_seconds > slow.first_seconds

        completed = await standin.autocomplete(channel, 7, "probe echo", "text", text="go")
        assert completed.choices == [{"name": "GO", "value": "go"}]
    assert "commands: 1" in bot.output
    assert "Traceback" not in bot.output


async def test_answers_that_are_repeated_late_or_never_given(standin, channel):
    async with launch(standin, PROBE) as bot:
        first = await standin.slash(channel, 7, "probe echo", text="once")
        again = await standin.slash(channel, 7, "probe echo", text="once", interaction_id=first.id)
        assert (again.acknowledged, again.error, len(channel.messages)) == (False, 40060, 1)

        standin.interactions.limit = 0.02
        late = await standin.slash(channel, 7, "probe echo", text="late", delay=0.1)
        assert await standin.until(lambda: late.error) == 10062
        assert not late.acknowledged

        standin.interactions.limit = 600
        callbacks = standin.count("callback")
        waiting = asyncio.gather(
            standin.slash(channel, 7, "probe echo", text="never", delay=600.0, wait=600),
            standin.slash(channel, 7, "probe slow", delay=600.0, wait=600),
        )
        await standin.until(lambda: standin.count("callback") > callbacks)
        await bot.kill()
        silent, deferred = await asyncio.wait_for(waiting, 10)
        assert (silent.delivered, silent.acknowledged) == (True, False)
        assert (deferred.acknowledged, deferred.finished) == (True, False)
        assert not (await standin.slash(channel, 7, "probe slow")).delivered


async def test_each_process_serves_its_own_shard():
    async with StandIn(shard_count=2, interaction_limit=30) as standin:
        channels = [standin.add_channel(standin.add_guild(shard=shard)) for shard in (0, 1)]
        assert [(channel.guild.id >> 22) % 2 for channel in channels] == [0, 1]
        async with (
            launch(standin, PROBE, env={"SHARD_COUNT": 2, "SHARD": 0}, shards=[0], ready=False) as zero,
            launch(standin, PROBE, env={"SHARD_COUNT": 2, "SHARD": 1}, shards=[1]) as one,
        ):
            await zero.ready()
            for channel, bot in zip(channels, (zero, one), strict=True):
                assert (await standin.slash(channel, 7, "probe echo", text="hi")).text.endswith(f" {bot.pid}")
            assert await one.terminate() == -signal.SIGTERM
        assert (standin.rest.command_puts, len(standin.rest.command_ids)) == (2, 1)


async def test_a_bot_that_cannot_log_in_is_reported_with_its_output(standin):
    with pytest.raises(LaunchError, match="Improper token"):
        async with launch(standin, PROBE, env={"DISCORD_TOKEN": "wrong"}):
            pass
