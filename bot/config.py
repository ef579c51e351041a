"""Settings, from a TOML file and the environment. The environment wins."""

import os
import tomllib
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from bot.storage.postgres import checked_options

DEFAULT_FILE = Path("config.toml")

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}


class ConfigError(Exception):
    """The message names the key at fault, and never repeats a value: it might be the token."""


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def database_url(text: str) -> str:
    """A URL with the driver that the bot uses, whichever was written."""
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise ValueError("is not a URL such as sqlite:///firstswing.db or postgresql://user@host/name") from None
    backend = url.drivername.partition("+")[0]
    if backend not in _DRIVERS:
        raise ValueError("must start with sqlite: or postgresql:")
    if backend == "sqlite" and url.database in (None, "", ":memory:"):
        raise ValueError("must name a file, since a database in memory is lost at each restart")
    if backend != "sqlite":
        url = checked_options(url)
    return url.set(drivername=_DRIVERS[backend]).render_as_string(hide_password=False)


class DatabaseConfig(_Section):
    url: str = Field(default="sqlite+aiosqlite:///firstswing.db", repr=False)

    _driver = field_validator("url")(database_url)


class DiscordConfig(_Section):
    token: SecretStr = SecretStr("")
    shard_count: int = Field(default=1, ge=1, lt=65536)
    shard_ids: tuple[int, ...] | None = None

    @model_validator(mode="after")
    def _ids_in_range(self) -> Self:
        ids = self.shards
        if not ids or len(set(ids)) < len(ids) or not all(0 <= each < self.shard_count for each in ids):
            raise ValueError(f"shard_ids must be different numbers from 0 to {self.shard_count - 1}")
        return self

    @property
    def shards(self) -> tuple[int, ...]:
        return tuple(range(self.shard_count)) if self.shard_ids is None else self.shard_ids


class LimitsConfig(_Section):
    commands_per_minute: int = Field(default=120, ge=1)
    tracker_seconds: float = Field(default=2, ge=0, allow_inf_nan=False)
    crossing_seconds: float = Field(default=1.5, ge=0, le=60)


class LogConfig(_Section):
    level: Literal["debug", "info", "warning", "error"] = "info"


class Config(BaseSettings):
    model_config = SettingsConfigDict(frozen=True, extra="forbid", env_prefix="FIRSTSWING_", env_nested_delimiter="__")

    discord: DiscordConfig = DiscordConfig()
    database: DatabaseConfig = DatabaseConfig()
    limits: LimitsConfig = LimitsConfig()
    log: LogConfig = LogConfig()

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], *_: Any, **sources: PydanticBaseSettingsSource
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return sources["env_settings"], sources["init_settings"]

    @property
    def token(self) -> str:
        return os.environ.get("DISCORD_TOKEN", "").strip() or self.discord.token.get_secret_value().strip()


def _fault(error: Any) -> str:
    key = ".".join(map(str, error["loc"]))
    if error["type"] == "extra_forbidden":
        return f"{key} is not a setting. config.example.toml lists those there are."
    return f"{key}: {error['msg'].removeprefix('Value error, ')}."


def _stray_variables() -> list[str]:
    """pydantic passes over these, and a misspelt database URL would start the bot on an empty file."""
    known = {"config", *Config.model_fields}
    ours = (name for name in os.environ if name.upper().startswith("FIRSTSWING_"))
    return [name for name in ours if name.lower().removeprefix("firstswing_").partition("__")[0] not in known]


def load_config(path: Path | str | None = None) -> Config:
    """With no `path`, `config.toml` is read if it is there."""
    file = Path(path) if path else DEFAULT_FILE
    try:
        written = tomllib.loads(file.read_text(encoding="utf-8-sig")) if path or file.exists() else {}
    except (OSError, ValueError) as error:
        raise ConfigError(f"{file} cannot be read as UTF-8 TOML: {error}") from None
    if unknown := written.keys() - Config.model_fields.keys() or set(_stray_variables()):
        raise ConfigError(_fault({"loc": [min(unknown)], "type": "extra_forbidden"}))
    try:
        return Config(**written)
    except ValidationError as error:
        raise ConfigError("\n".join(map(_fault, error.errors()))) from None
    except SettingsError as error:
        raise ConfigError(f"A FIRSTSWING_ variable cannot be read: {error}") from None
