"""Answers that Discord will not take, on a real socket."""

import json

from tests.hosting.host import GM, WAIT
from tests.loopback import payloads

REJECTIONS = [
    ({"status": 413, "code": 40005}, "too large"),
    ({"status": 413}, "too large"),
    ({"status": 400, "code": 400001}, "limited uploads"),
    ({"status": 403, "code": 400001}, "limited uploads"),
]


def says(message, cause):
    return message.ephemeral and not message.files and message.text.startswith("❌") and cause in message.text


async def test_a_rejected_file_is_answered_with_the_cause(host, standin, channel):
    async with host.start() as bot:
        await host.open_fight(channel)
        for command, options in (("init log", {}), ("privacy", {"action": "export"})):
            for fault, cause in REJECTIONS:
                standin.fail("callback", **fault)
                assert says((await standin.slash(channel, GM, command, wait=WAIT, **options)).message, cause)
        assert (await host.log(channel))["name"] == "Crypt"
    assert "ERROR" not in bot.output


async def test_a_large_log_is_deferred_and_split_by_the_limit_and_may_be_rejected(host, standin, channel, monkeypatch):
    async def ask():
        reply = await standin.slash(channel, GM, "init log", format="json", wait=WAIT)
        assert reply.deferred
        return reply

    limit, interaction = 400_000, payloads.interaction
    monkeypatch.setattr(payloads, "interaction", lambda *each: interaction(*each) | {"attachment_size_limit": limit})
    async with host.start() as bot:
        await host.do(channel, GM, "init start", auto_roll=False)
        for name, side in (("Orc", "foes"), ("Elf", "party")):
            await host.do(channel, GM, "gm add", name=name, side=side, count=25, hp=9000, to_hit=20, damage="20d6")
        await host.do(channel, GM, "init begin", surprised="none")
        for name, target in (("Orc", "party"), ("Elf", "foes")):
            await host.do(channel, GM, "init declare", who=name, action="attack", target=target)
        for _ in range(6):
            await host.do(channel, GM, "init roll")

        reply = await ask()
        (second,) = await standin.until(lambda: reply.followups, wait=WAIT)
        assert len(reply.files["log-1.json"]) <= limit and second.ephemeral
        assert json.loads(second.files["log-2.json"])["last_part"]

        for fault, cause in REJECTIONS[::2]:
            standin.fail("edit_response", **fault)
            assert says((await ask()).message, cause)
            standin.fail("followup", **fault)
            reply = await ask()
            assert says((await standin.until(lambda reply=reply: reply.followups, wait=WAIT))[0], cause)
    assert "ERROR" not in bot.output
