"""The channel routes, through discord.py's own REST client."""

import asyncio
import io

import aiohttp
import discord
import pytest

from tests.loopback import StandIn


@pytest.fixture
async def standin(monkeypatch):
    async with StandIn() as standin:
        monkeypatch.setattr(discord.http.Route, "BASE", standin.api_url)
        yield standin


@pytest.fixture
async def client(standin):
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(standin.token)
        yield client


@pytest.fixture
def thread(standin):
    return standin.add_thread(standin.add_channel(standin.add_guild()))


@pytest.fixture
def remote(client, thread):
    return client.get_partial_messageable(thread.id)


async def refusal(request):
    with pytest.raises(discord.HTTPException) as caught:
        await request
    return caught.value.status, caught.value.code


async def test_a_nonce_is_honoured_until_it_is_forgotten(standin, thread, remote):
    first = await remote.send("one", nonce="n")
    assert (await remote.send("two", nonce="n")).id == first.id
    standin.forget_nonces()
    await remote.send("three", nonce="n")
    standin.channels.nonce_window = 0
    await remote.send("four", nonce="n")
    assert [post.text for post in thread.posts] == ["one", "three", "four"]


async def test_the_nonce_of_a_deleted_message_gives_unknown_message(standin, thread, remote):
    await remote.send("one", nonce="n")
    standin.delete_message(thread.posts[0])
    assert await refusal(remote.send("one", nonce="n")) == (404, 10008)


async def test_an_archived_thread_takes_sends_but_not_edits(standin, client, thread, remote):
    message = await remote.send("one")
    standin.archive(thread)
    assert await refusal(message.edit(content="two")) == (400, 50083)
    await remote.send("wake")
    await message.edit(content="two")
    standin.archive(thread)
    await client.http.edit_channel(thread.id, archived=False)
    await message.pin()
    assert [post.text for post in thread.pins] == ["two"]
    await message.unpin()
    assert not thread.pins


async def test_a_locked_thread_takes_nothing(standin, client, thread, remote):
    standin.archive(thread, locked=True)
    assert await refusal(remote.send("one")) == (403, 160005)
    assert await refusal(client.http.edit_channel(thread.id, archived=False)) == (403, 160005)


async def test_discord_py_retries_a_429(standin, thread, remote):
    standin.fail("send", status=429, times=2, retry_after=0.01)
    await remote.send("one")
    assert [request.status for request in standin.requests if request.channel_id == thread.id] == [429, 429, 200]
    assert len(thread.posts) == 1


async def test_a_channel_over_its_rate_gets_a_429(standin, thread):
    standin.set_channel_rate(2, 60)
    other = standin.add_channel(thread.guild)
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {standin.token}"}) as session:
        for channel in (thread, thread, thread, other):
            await session.post(f"{standin.api_url}/channels/{channel.id}/messages", json={"content": "one"})
    assert [request.status for request in standin.requests] == [200, 200, 429, 200]


async def test_discord_py_keeps_to_the_announced_rate(standin, remote):
    standin.set_channel_rate(2, 0.05)
    for number in range(5):
        await remote.send(str(number))
    assert standin.count("send") == 5


async def test_a_send_can_be_stored_and_still_fail(standin, thread, remote):
    standin.fail("send", status=503)
    standin.fail("send", status=503, after=True)
    standin.fail("send", drop=True, after=True)
    assert await refusal(remote.send("lost")) == (503, 0)
    assert await refusal(remote.send("kept")) == (503, 0)
    with pytest.raises(aiohttp.ClientConnectionError):
        await remote.send("dropped")
    assert [post.text for post in thread.posts] == ["kept", "dropped"]


async def test_a_slow_send_is_stored_though_its_sender_has_gone(standin, thread, remote):
    arrived = asyncio.Event()
    standin.set_latency(before=lambda: arrived.set() or 0.05)
    sending = asyncio.create_task(remote.send("one"))
    await asyncio.wait_for(arrived.wait(), 10)
    sending.cancel()
    await standin.until(lambda: thread.posts)


async def test_history_is_paged_and_trimmed_and_has_no_nonces(client, thread, remote):
    embed = discord.Embed(description=" body\n")
    sent = [await remote.send(f" {number}\n", embed=embed, nonce=str(number)) for number in range(5)]

    async def page(**query):
        return [message["content"] for message in await client.http.logs_from(thread.id, 2, **query)]

    assert await page() == ["4", "3"]
    assert await page(after=sent[0].id) == ["2", "1"]
    assert await page(before=sent[3].id) == ["2", "1"]
    found = [(m.nonce, m.embeds[0].description, m.author) async for m in remote.history(after=sent[3])]
    assert found == [(None, "body", client.user)]


async def test_an_edit_keeps_only_the_files_it_names(thread, remote):
    large = bytes(2 << 20)
    message = await remote.send(file=discord.File(io.BytesIO(large), "a.png"))
    await message.edit(content="text")
    assert thread.posts[0].files == {"a.png": large}
    await message.edit(attachments=[discord.File(io.BytesIO(b"b"), "b.png")])
    assert thread.posts[0].files == {"b.png": b"b"}


async def test_bad_requests_are_refused(standin, client, remote):
    assert await refusal(remote.send("x" * 2001)) == (400, 50035)
    assert await refusal(remote.send(" ")) == (400, 50006)
    assert await refusal(client.fetch_user(5)) == (404, 0)
    assert [request.path for request in standin.unknown] == ["/api/v10/users/5"]
    async with discord.Client(intents=discord.Intents.none()) as stranger:
        with pytest.raises(discord.LoginFailure):
            await stranger.login("wrong")
