"""PostgreSQL as hosts provide it: behind a NAT, and with a URL that was written for libpq."""

import asyncio
import ssl
import subprocess

import pytest
from sqlalchemy import text

from bot.config import database_url
from bot.storage import database
from bot.storage.database import Database, Unavailable
from tests.hosting.host import WAIT, results, saying, upkeep
from tests.hosting.relay import relay


async def test_a_fight_goes_on_and_the_bot_stops_after_idle_connections_are_dropped(
    host, standin, channel, postgres_url
):
    async with relay(postgres_url) as network, host.start(network.url) as bot:
        await host.open_fight(channel)
        await standin.quiet(0.5)
        # The first holds the shards, and is never idle.
        network.drop(network.links[1:])
        await host.play_round(channel, 1)
        await standin.quiet(0.5)
        network.drop(network.links)
        assert await bot.terminate(WAIT) == 0
    assert len(saying(channel, results(1))) == 1
    assert "WARNING" not in bot.output and "ERROR" not in bot.output, bot.output


async def test_a_connection_that_goes_silent_in_use_fails_one_change(postgres_url, monkeypatch):
    monkeypatch.setattr(database, "STATEMENT_SECONDS", 2)
    async with relay(postgres_url) as network, asyncio.timeout(WAIT):
        db = Database(network.url)
        with pytest.raises(Unavailable, match="did not answer"):
            async with db.writing() as connection:
                network.drop(network.links)
                await connection.execute(text("SELECT 1"))
        async with db.writing() as connection:
            assert await connection.scalar(text("SHOW tcp_keepalives_idle")) == "30"
        await db.close()


async def test_a_urls_settings_reach_the_server(postgres_url):
    db = Database(database_url(f"{postgres_url}?application_name=swing&options=-c%20lock_timeout%3D7s"))
    async with db.reading() as connection:
        shown = [await connection.scalar(text(f"SHOW {name}")) for name in ("application_name", "lock_timeout")]
    await db.close()
    assert shown == ["swing", "7s"]


@pytest.fixture
def tls(folder):
    """A server's context, with `ours.pem` as its certificate. `other.pem` is a stranger's."""
    for name in ("ours", "other"):
        command = (
            f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={name}"
            f" -addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.pem"
        )
        subprocess.run(command.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("ours.pem", "ours.key")
    return context


@pytest.mark.parametrize(
    ("options", "system", "connects"),
    [
        ("sslmode=require", "other.pem", True),
        ("sslmode=verify-full&sslrootcert=ours.pem", "other.pem", True),
        ("sslmode=verify-full&sslrootcert=other.pem", "ours.pem", False),
        ("sslmode=verify-full&sslrootcert=system", "ours.pem", True),
        ("sslmode=verify-full&sslrootcert=system", "other.pem", False),
        ("sslmode=require&channel_binding=require", "ours.pem", True),
        ("sslmode=require&channel_binding=require", "other.pem", False),
        ("sslmode=require&channel_binding=require&sslrootcert=ours.pem", "other.pem", True),
    ],
)
async def test_the_certificate_is_checked_as_the_url_asks(postgres_url, tls, monkeypatch, options, system, connects):
    monkeypatch.setenv("SSL_CERT_FILE", system)
    async with relay(postgres_url, tls) as network:
        monkeypatch.setenv("FIRSTSWING_DATABASE__URL", f"{network.url}?{options}")
        result = await upkeep("check")
    assert ("will be set up" if connects else "certificate verify failed") in result.output
