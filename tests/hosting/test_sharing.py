"""Several processes, and one database."""

import asyncio
import time

import pytest

from bot.storage import claim
from bot.storage.database import Database, Shards, StorageError
from tests.hosting.host import GM, WAIT, Host, results, saying, sql
from tests.hosting.relay import relay
from tests.loopback import StandIn

END_THE_CLAIM = (
    "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'"
    " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)


async def test_a_second_process_refuses_to_start_until_the_first_is_dead(host, standin, channel, database_url):
    async with host.start(database_url):
        await host.open_fight(channel)
        status, output = await host.fails(database_url)
        assert (status, "Another First Swing is" in output, standin.gateway.logins) == (1, True, 1)
        await host.play_round(channel, 1)
    async with host.start(database_url):
        await host.play_round(channel, 2)


async def test_a_link_to_the_file_is_the_same_file(tmp_path):
    (tmp_path / "link.db").symlink_to("real.db")
    first, second = (Database(f"sqlite+aiosqlite:///{tmp_path / name}") for name in ("real.db", "link.db"))
    await claim.claim(first)
    with pytest.raises(StorageError, match="Another First Swing"):
        await claim.claim(second)
    await first.close()


@pytest.mark.parametrize(("shards", "words"), [(Shards(4, (2, 1)), "shard 1"), (Shards(2, (0,)), "shard_count 4")])
async def test_shards_that_overlap_are_refused(postgres_url, shards, words):
    first, second, third = (Database(postgres_url, each) for each in (Shards(4, (0, 1)), shards, Shards(4, (3,))))
    await claim.claim(first)
    await claim.claim(third)
    with pytest.raises(StorageError, match=words):
        await claim.claim(second)
    for each in (first, second, third):
        await each.close()


async def test_each_process_serves_only_its_own_posts_and_timers(tmp_path, postgres_url):
    def start(shard, **options):
        env = {"FIRSTSWING_DISCORD__SHARD_COUNT": 2, "FIRSTSWING_DISCORD__SHARD_IDS": f"[{shard}]"}
        return host.start(postgres_url, env=env, shards=[shard], **options)

    async with StandIn(shard_count=2, interaction_limit=WAIT) as standin:
        host = Host(standin, tmp_path)
        channels = [standin.add_channel(standin.add_guild(shard=shard)) for shard in (0, 1)]
        # At once, so that both find the database empty.
        async with start(0, ready=False) as zero, start(1):
            await zero.ready(WAIT)
            await asyncio.gather(*(host.open_fight(channel, deadline="1h") for channel in channels))
            standin.fail("send", status=503, times=1000)
            await asyncio.gather(*map(host.give_orders, channels))
        standin.clear_faults()
        past = int(time.time()) - 60
        due = f"(table_state::jsonb || jsonb_build_object('due', {past}, 'remind_at', null))::text"
        await sql(postgres_url, f"UPDATE encounters SET table_state = {due}")
        await sql(postgres_url, f"UPDATE timers SET due = {past}")

        async def served_by(shard):
            await host.posted(channels[shard], "I was offline at the deadline")
            await host.play_round(channels[shard], 2)

        await standin.quiet()
        standin.requests.clear()
        async with start(1):
            await served_by(1)
            assert not [request for request in standin.requests if request.channel_id == channels[0].id]
            assert await sql(postgres_url, f"SELECT guild_id FROM timers WHERE due = {past}") == [
                (channels[0].guild.id,)
            ]
            async with start(0):
                await served_by(0)
                # Neither may take the other's servers for ones that the bot has left. on_ready is 2 s after login.
                await asyncio.sleep(2.5)
        assert await sql(postgres_url, "SELECT subject FROM timers WHERE kind = 'purge'") == []
    for channel in channels:
        assert [len(saying(channel, words)) for words in (results(1), "I was offline", results(2))] == [1, 1, 1]


async def test_a_process_stops_when_it_loses_its_shards(host, standin, channel, postgres_url):
    async with host.start(postgres_url) as bot:
        await host.open_fight(channel)
        await standin.quiet(0.5)
        # The pool's connections are only replaced.
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        holders = "SELECT pid FROM pg_locks WHERE locktype = 'advisory'"
        kill = f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others} AND pid NOT IN ({holders})"
        assert await sql(postgres_url, kill)
        await host.play_round(channel, 1)
        standin.fail("send", status=429, retry_after=600)
        await host.give_orders(channel)
        await standin.until(lambda: not standin.faults.pending)
        assert await sql(postgres_url, END_THE_CLAIM) == [(True,)]
        assert await bot.exited(WAIT) == 1
    assert "held this process's shards was lost" in bot.output
    assert "Traceback" not in bot.output, bot.output
    assert not (await standin.slash(channel, GM, "init status")).delivered
    async with host.start(postgres_url):
        assert len(await host.posted(channel, results(2))) == 1


async def test_a_claim_is_lost_when_the_network_goes_silent(postgres_url, monkeypatch):
    monkeypatch.setattr(claim, "PING_SECONDS", 0.02)
    async with relay(postgres_url) as network:
        db = Database(network.url)
        lost = asyncio.create_task((await claim.claim(db)).lost())
        await asyncio.sleep(0.2)
        assert not lost.done()
        network.drop(network.links)
        monkeypatch.setattr(claim, "ANSWER_SECONDS", 0.1)
        await asyncio.wait_for(lost, WAIT)
        await asyncio.wait_for(db.close(), WAIT)
