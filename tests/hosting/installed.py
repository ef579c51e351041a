"""python -m tests.hosting.installed PROGRAM: play a fight under each rule set with a `firstswing` from elsewhere."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

from tests.hosting.host import GM, WAIT, Host
from tests.loopback import StandIn


async def play(program, folder):
    # Nothing may lead it back to the checkout, or to the caller's database.
    env = dict.fromkeys(name for name in os.environ if name.upper().startswith(("FIRSTSWING_", "PYTHONPATH")))
    async with StandIn(interaction_limit=WAIT) as standin:
        host = Host(standin, folder, program)
        async with host.start(env=env) as bot:
            for rules in ("weirth", "speed"):
                channel = standin.add_channel(standin.add_guild())
                await host.open_fight(channel, rules=rules)
                (post,) = await host.play_round(channel, 1)
                assert rules == "speed" or post.files["timeline.png"].startswith(b"\x89PNG"), bot.output
                await host.do(channel, GM, "help")
                await standin.click(await host.do(channel, GM, "init end"), GM, "End the fight")
                await host.posted(channel, "The dice seed was")
                (closing,) = await host.posted(channel, "The log of the fight")
                assert "log.json" in closing.files
            # Each of these two starts a process of its own, which must find the package.
            await host.open_fight(channel)
            await host.do(channel, GM, "gm import", file=standin.attach("foes.csv", b"name,hd\nImp,1\n"))
            await host.do(channel, GM, "gm odds", fights=1)
            assert await bot.terminate(WAIT) == 0
    assert "ERROR" not in bot.output and "Traceback" not in bot.output, bot.output


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(play(sys.argv[1], Path(scratch)))
    print(f"{sys.argv[1]} played a fight under each rule set.")
