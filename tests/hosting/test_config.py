"""The config file, the environment, and `firstswing check`."""

import re
import tomllib
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.config import Config, ConfigError, load_config
from bot.storage import schema
from bot.storage.database import Database
from tests.hosting.host import upkeep

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"


def test_the_example_shows_every_key_with_its_default(folder):
    assert load_config(EXAMPLE) == load_config()
    # A key whose default cannot be written in TOML is shown as a comment.
    uncommented = re.sub(r"^# (\w+ = )", r"\1", EXAMPLE.read_text(), flags=re.MULTILINE)
    shown = {section: set(keys) for section, keys in tomllib.loads(uncommented).items()}
    assert shown == {name: set(field.annotation.model_fields) for name, field in Config.model_fields.items()}


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ('[discord]\ntokn = "hunter2"', "discord.tokn is not a setting"),
        ('token = "hunter2"', "token is not a setting"),
        ('[databse]\nurl = "hunter2"', "databse is not a setting"),
        ('[discord]\ntoken = ["hunter2"]', "discord.token"),
        ("[discord]\ntoken = hunter2", "line 2"),
        ('discord = "hunter2"', "discord"),
        ("[discord]\nshard_count = 2\nshard_ids = [2]", "from 0 to 1"),
        ('[database]\nurl = "mysql://me:hunter2@127.0.0.1/x"', "database.url"),
        ('[database]\nurl = "sqlite://"', "must name a file"),
        ("[limits]\ntracker_seconds = inf", "limits.tracker_seconds"),
    ],
)
async def test_a_fault_is_named_and_its_value_is_not(folder, written, words):
    (folder / "config.toml").write_text(written)
    result = await upkeep("check")
    assert (result.exit_code, words in result.output, "hunter2" in result.output) == (78, True, False)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("FIRSTSWING_DATABASE_URL", "FIRSTSWING_DATABASE_URL"),
        ("FIRSTSWING_DATABSE__URL", "FIRSTSWING_DATABSE__URL"),
        ("FIRSTSWING_DATABASE__URI", "database.uri"),
    ],
)
def test_a_misspelt_variable_is_named(folder, monkeypatch, name, words):
    monkeypatch.setenv(name, "sqlite:///other.db")
    with pytest.raises(ConfigError, match=f"{words} is not a setting"):
        load_config()


def test_the_environment_wins_key_by_key(folder, monkeypatch):
    (folder / "config.toml").write_text('[discord]\ntoken = "filed"\n[limits]\ntracker_seconds = 5\n')
    monkeypatch.setenv("FIRSTSWING_LIMITS__COMMANDS_PER_MINUTE", "7")
    config = load_config()
    assert (config.limits.commands_per_minute, config.limits.tracker_seconds, config.token) == (7, 5, "filed")
    assert "filed" not in repr(config)
    monkeypatch.setenv("DISCORD_TOKEN", " set\n")
    assert config.token == "set"


async def test_a_named_file_must_be_there(folder):
    result = await upkeep("--config", "absent.toml", "check")
    assert (result.exit_code, "absent.toml" in result.output) == (78, True)


async def test_check_makes_nothing(folder):
    result = await upkeep("check")
    assert (result.exit_code, "Token: not set" in result.output, "will be set up" in result.output) == (0, True, True)
    assert not list(folder.iterdir())


async def test_check_works_beside_a_running_bot(folder, monkeypatch, database_url):
    monkeypatch.setenv("FIRSTSWING_DATABASE__URL", database_url)
    db = Database(database_url)
    await schema.prepare(db)
    result = await upkeep("check")
    await db.close()
    assert (result.exit_code, "Open fights: 0. Posts owed: 0." in result.output) == (0, True)


@pytest.mark.parametrize(("name", "words"), [("absent/x.db", "cannot be written"), ("notes.txt", "not a database")])
async def test_check_explains_a_bad_file(folder, monkeypatch, name, words):
    (folder / "notes.txt").write_text("Not a database at all. " * 100)
    monkeypatch.setenv("FIRSTSWING_DATABASE__URL", f"sqlite:///{name}")
    result = await upkeep("check")
    assert (result.exit_code, words in result.output) == (1, True)


@pytest.mark.parametrize(
    ("change", "status", "words"),
    [
        ({"query": {"sslmode": "prefer"}}, 0, "will be set up"),
        ({"database": "absent"}, 1, "does not exist"),
        ({"username": "nobody_here"}, 1, "nobody_here"),
        ({"query": {"colour": "red"}}, 78, "colour"),
        ({"query": {"sslmode": "banana"}}, 1, "sslmode"),
        ({"query": {"channel_binding": "prefer", "gssencmode": "disable", "keepalives": "1"}}, 0, "will be set up"),
        ({"query": {"connect_timeout": "5", "sslpassword": "hunter2"}}, 0, "will be set up"),
        ({"query": {"connect_timeout": "soon"}}, 78, "connect_timeout"),
        ({"query": {"gssencmode": "require"}}, 78, "gssencmode"),
        ({"query": {"sslmode": "verify-full", "sslrootcert": "absent.pem"}}, 78, "sslrootcert that is not a file"),
    ],
)
async def test_check_explains_a_postgres_url(folder, monkeypatch, postgres_url, change, status, words):
    url = make_url(postgres_url).set(drivername="postgres", **change)
    url = url.set(password=url.password or "hunter2")
    monkeypatch.setenv("FIRSTSWING_DATABASE__URL", url.render_as_string(hide_password=False))
    result = await upkeep("check")
    assert (result.exit_code, words in result.output, f":{url.password}@" in result.output) == (status, True, False)
    assert "hunter2" not in result.output
