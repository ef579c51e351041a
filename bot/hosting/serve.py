"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.app import FirstSwing, create_bot
from bot.config import Config, ConfigError
from bot.storage.database import StorageError, Unavailable

log = logging.getLogger(__name__)

_TOKEN_STEPS = """To get one:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Run DISCORD_TOKEN=... make run
To try First Swing in a browser with no token, run make demo."""
_ADVICE = {
    4004: f"It does not accept the bot token. {_TOKEN_STEPS}",
    4010: "Check discord.shard_count and discord.shard_ids.",
    4011: "Raise discord.shard_count.",
}
# Discord resets the token of a bot that uses all its logins. These are kept back for reconnections.
SPARE_LOGINS = 100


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


def login_pause(limits: discord.SessionStartLimits, shards: int) -> float:
    """Seconds to wait before logging in. Once half the day's logins are gone, the rest are spread over the day."""
    if limits.remaining - shards >= limits.total / 2:
        return 0
    starts_left = (limits.remaining - SPARE_LOGINS) // shards
    return limits.reset_after / 1000 / max(starts_left, 1)


async def _run(bot: FirstSwing, config: Config, claimed: asyncio.Event) -> None:
    await bot.login(config.token)
    claimed.set()
    # All that is loaded by now lasts as long as the process, so the collector need not walk it again.
    gc.collect()
    gc.freeze()
    # Loading a fight makes hundreds of objects that die with the command. The default would collect at each.
    gc.set_threshold(20_000)
    print(f"Invite {bot.user} to a server: {bot.invite_link}", flush=True)
    limits = await bot.fetch_session_start_limits()
    if pause := login_pause(limits, config.discord.shard_count):
        log.warning("Only %d of today's logins are left, so this one waits %.0f s", limits.remaining, pause)
        await asyncio.sleep(pause)
    await bot.connect()


async def _keep_claim(bot: FirstSwing, claimed: asyncio.Event) -> None:
    await claimed.wait()
    await bot.claim.lost()
    # Another process may be sending the same posts by now, so even the sends in hand are given up.
    await bot.dispatcher.close(0)
    raise StorageError("The database connection that held this process's shards was lost. Start it again.")


async def _until_stopped(bot: FirstSwing, config: Config, stop: asyncio.Event) -> None:
    claimed = asyncio.Event()
    running = asyncio.create_task(_run(bot, config, claimed))
    tasks = [running, asyncio.create_task(_keep_claim(bot, claimed)), asyncio.create_task(stop.wait())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
        log.info("Stopping")
    finally:
        # Or it would go on setting up what is being closed. Shards that are connected have tasks of their own.
        while running.cancel():
            # More than once, since Python 3.11's wait_for can swallow a cancellation.
            await asyncio.wait([running], timeout=1)
        await bot.close()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def serve(config: Config) -> None:
    if not config.token:
        raise ConfigError(f"There is no bot token. {_TOKEN_STEPS}")
    if not (config.token.isascii() and config.token.isprintable()):
        raise ConfigError(f"The bot token has characters that no token has. {_TOKEN_STEPS}")
    _start_logging(config)
    with stop_signal() as stop:
        try:
            async with create_bot(config) as bot:
                await _until_stopped(bot, config, stop)
        except discord.LoginFailure:
            raise ConfigError(f"Discord does not accept that bot token. {_TOKEN_STEPS}") from None
        except discord.ConnectionClosed as error:
            advice = _ADVICE.get(error.code, "")
            raise ConfigError(f"Discord closed the connection for good, with code {error.code}. {advice}") from None
        except (aiohttp.ClientError, discord.HTTPException) as error:
            raise OSError(f"Discord could not be reached: {error}") from None
        except Unavailable as error:
            raise StorageError(f"The database cannot be used: {error}") from None
