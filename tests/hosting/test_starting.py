"""What a host sees on starting the bot."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.hosting.serve import login_pause
from tests.hosting.host import GM, WAIT, sql
from tests.loopback import payloads
from tests.loopback.world import ApiError

DAY = 24 * 3600


@pytest.mark.parametrize(
    ("token", "words"),
    [(None, "There is no bot token"), ("wrong.token", "does not accept that bot token"), ("wrøng", "characters")],
)
async def test_a_missing_or_bad_token_is_explained(host, token, words):
    status, output = await host.fails(env={"DISCORD_TOKEN": token})
    assert (status, words in output, "Reset Token" in output) == (78, True, True)
    assert str(token) not in output
    assert not list(host.folder.iterdir())


async def test_a_shard_count_that_discord_refuses_is_not_retried(host, standin):
    status, output = await host.fails(env={"FIRSTSWING_DISCORD__SHARD_COUNT": 2})
    assert (status, "shard_count" in output) == (78, True)


async def test_an_outage_at_login_may_be_retried(host, standin):
    standin.fail("me", status=503)
    status, output = await host.fails()
    assert (status, "could not be reached" in output) == (1, True)


async def test_the_invite_link_is_printed_and_the_token_never(host, standin, channel):
    (host.folder / "config.toml").write_text(f'[discord]\ntoken = "{standin.token}"\n[log]\nlevel = "debug"\n')

    def echo_the_token(call):
        raise ApiError(50013, text=f"Refused for {standin.token}")

    routes = standin.rest._routes["POST"]
    routes[:] = [(pattern, echo_the_token if each == standin.channels.send else each) for pattern, each in routes]
    async with host.start(env={"DISCORD_TOKEN": None}) as bot:
        await host.do(channel, GM, "init start")
        await standin.until(lambda: "Refused for [token]" in bot.output, wait=WAIT)
        assert await bot.terminate(WAIT) == 0
    assert standin.token not in bot.output
    (link,) = [line.split()[-1] for line in bot.output.splitlines() if line.startswith("Invite")]
    assert link.startswith(f"https://discord.com/oauth2/authorize?client_id={payloads.BOT_ID}&")
    assert f"permissions={payloads.BOT_PERMISSIONS}" in link
    assert "applications.commands" in link


async def test_commands_are_synced_only_when_they_have_changed(host, standin):
    async def syncs():
        before = standin.rest.command_puts
        async with host.start():
            return standin.rest.command_puts - before

    assert [await syncs(), await syncs()] == [1, 0]
    await sql(f"sqlite+aiosqlite:///{host.folder}/firstswing.db", "UPDATE records SET body = 'of an older release'")
    assert await syncs() == 1
    standin.rest.commands.pop()
    assert await syncs() == 1


async def test_a_bot_that_is_short_of_logins_waits_and_can_still_be_stopped(host, standin):
    standin.gateway.logins, standin.gateway.logins_reset_in = 950, DAY
    async with host.start(ready=False) as bot:
        await standin.until(lambda: "Only 50 of today's logins are left" in bot.output, wait=WAIT)
        await asyncio.sleep(0.2)
        assert await bot.terminate(WAIT) == 0
    assert standin.gateway.logins == 950


@pytest.mark.parametrize("shards", [1, 16, 200])
def test_no_crash_loop_can_use_up_the_logins(shards):
    clock, remaining = 0, 1000
    for _ in range(2000):
        limits = SimpleNamespace(total=1000, remaining=remaining, reset_after=(DAY - clock) * 1000)
        clock += login_pause(limits, shards)
        if clock >= DAY - 0.001:
            break
        remaining -= shards
    assert 100 <= remaining <= 500
    assert login_pause(SimpleNamespace(total=1000, remaining=900, reset_after=DAY * 1000), shards) == 0
