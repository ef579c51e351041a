"""Running the bot until it is told to stop."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.app import create_bot
from bot.config import Config, ConfigError

log = logging.getLogger(__name__)

_TOKEN_STEPS = """To get one:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Run DISCORD_TOKEN=... make run
To try First Swing in a browser with no token, run make demo."""


class _Redacting(logging.Formatter):
    """The token is taken out of every line, whichever library wrote it."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def _start_logging(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(config.token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(config.log.level.upper())
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


@contextmanager
def stop_signal() -> Iterator[asyncio.Event]:
    """An event that Ctrl-C and SIGTERM set."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    numbers = (signal.SIGINT, signal.SIGTERM)
    before = {number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set)) for number in numbers}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


async def serve(config: Config) -> None:
    if not config.token:
        raise ConfigError(f"There is no bot token. {_TOKEN_STEPS}")
    if not (config.token.isascii() and config.token.isprintable()):
        raise ConfigError(f"The bot token has characters that no token has. {_TOKEN_STEPS}")
    _start_logging(config)
    bot = create_bot(config)

    async def run() -> None:
        await bot.login(config.token)
        print(f"Invite {bot.user} to a server: {bot.invite_link}", flush=True)
        await bot.connect()

    with stop_signal() as stop:
        try:
            async with bot:
                running, stopping = asyncio.create_task(run()), asyncio.create_task(stop.wait())
                await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
                stopping.cancel()
                if running.done():
                    running.result()
                log.info("Stopping")
                await bot.close()
                running.cancel()
        except discord.LoginFailure:
            raise ConfigError(f"Discord does not accept that bot token. {_TOKEN_STEPS}") from None
        except discord.ConnectionClosed as error:
            advice = " Raise discord.shard_count." if error.code == 4011 else ""
            raise ConfigError(f"Discord closed the connection for good, with code {error.code}.{advice}") from None
        except (aiohttp.ClientError, discord.HTTPException) as error:
            raise OSError(f"Discord could not be reached: {error}") from None
