import logging
import os

import pytest
from hypothesis import HealthCheck, settings

from bot.delivery import dispatcher
from tests.support import postgres
from tests.support.script import Script
from tests.support.table import Table

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch):
    for name in [name for name in os.environ if name.startswith("FIRSTSWING_") or name == "DISCORD_TOKEN"]:
        monkeypatch.delenv(name)
    # The simulator waits out any timer under its settling limit in real time.
    monkeypatch.setattr(dispatcher, "RETRY_SECONDS", (40, 80, 160, 320))


@pytest.fixture
def errors():
    """The errors that the bot logs. A test that expects some takes them out."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not records, "\n".join(map(logging.Formatter().format, records))


@pytest.fixture
async def postgres_url():
    """A new, empty PostgreSQL database."""
    if not postgres.SERVER:
        pytest.skip("set TEST_POSTGRES_URL to run this on PostgreSQL")
    async with postgres.new_database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """A test that takes this runs on each database."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite+aiosqlite:///{(tmp_path / 'fight.db').as_posix()}"


@pytest.fixture
async def table(tmp_path, errors):
    async with Table(tmp_path).open() as opened:
        yield opened


@pytest.fixture
async def seeded_table(tmp_path, errors):
    """A table whose dice come from each encounter's seed."""
    async with Table(tmp_path, scripted=False).open() as opened:
        yield opened


@pytest.fixture
async def any_table(tmp_path, database_url, errors):
    async with Table(tmp_path, database_url).open() as opened:
        yield opened


@pytest.fixture
def play(table):
    return Script(table).play
