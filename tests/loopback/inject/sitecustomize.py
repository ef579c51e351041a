"""Points discord.py at the stand-in before the program starts, or ends the process."""

import os
import sys

UNPATCHED = 97


def _patch():
    import standin_guard

    standin_guard.install()
    port = int(os.environ["STANDIN_PORT"])

    import discord
    import yarl

    async def identify_at_once(self, shard_id, *, initial=False):
        """In place of a five-second pause between shards."""

    for owner, name, value in (
        (discord.http.Route, "BASE", f"http://127.0.0.1:{port}/api/v10"),
        (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://127.0.0.1:{port}/gateway")),
        (discord.Client, "before_identify_hook", identify_at_once),
    ):
        # The first two are private, and setting one that a new release has renamed would do nothing.
        getattr(owner, name)
        setattr(owner, name, value)
    if not discord.http.Route("GET", "/users/@me").url.startswith(f"http://127.0.0.1:{port}/"):
        raise RuntimeError("discord.py ignores Route.BASE")

    # Handed over last, so that a process in which this file never ran has no token to log in with.
    if "STANDIN_TOKEN" in os.environ:
        os.environ["DISCORD_TOKEN"] = os.environ["STANDIN_TOKEN"]


try:
    _patch()
except BaseException as error:
    # Python would report the error and run the program unpatched.
    try:
        print(f"standin: cannot point discord.py at the stand-in: {error!r}", file=sys.stderr, flush=True)
    finally:
        os._exit(UNPATCHED)
