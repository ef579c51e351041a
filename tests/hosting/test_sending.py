"""Trouble on a real socket, which the simulated Discord cannot give."""

from tests.hosting.host import GM, results, saying

TROUBLES = [
    {"status": 429, "retry_after": 0.2, "times": 2},
    {"status": 429, "retry_after": 0.01, "times": 6},  # More than discord.py retries.
    {"drop": True},
    {"drop": True, "after": True},
    {"status": 502, "after": True},
    {"status": 503, "after": True},
]


async def test_a_round_arrives_once_and_whole_through_each_trouble(host, standin, channel):
    async with host.start() as bot:
        await host.open_fight(channel)
        for number, trouble in enumerate(TROUBLES, 1):
            # discord.py sends again by itself after a 502, and only the nonce can stop that one.
            standin.channels.nonce_window = 300 if trouble.get("status") == 502 else 0
            fault = standin.fail("send", **trouble)
            (post,) = await host.play_round(channel, number)
            assert not fault.times
            assert post.files["timeline.png"].startswith(b"\x89PNG")
            await host.do(channel, GM, "gm nudge")
            await host.posted(channel, f"Round {number + 1} is waiting for")
    rounds = [saying(channel, results(number)) for number in range(1, len(TROUBLES) + 1)]
    assert [len(posts) for posts in rounds] == [1] * len(TROUBLES)
    assert standin.channels.nonce_hits == 1
    assert "ERROR" not in bot.output


async def test_one_rate_limited_channel_does_not_hold_up_another(host, standin, channel):
    other = standin.add_channel(channel.guild)
    async with host.start():
        for each in (channel, other):
            await host.open_fight(each)
        fault = standin.fail("send", channel=channel, status=429, retry_after=600)
        await host.give_orders(channel)
        await standin.until(lambda: not fault.times)
        await host.play_round(other, 1)
        assert not saying(channel, results(1))
    async with host.start():
        assert len(await host.posted(channel, results(1))) == 1
