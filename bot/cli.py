"""The `firstswing` command. Each subcommand imports only what it needs."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from bot.config import ConfigError, database_url, load_config
from bot.rulesets.registry import DEFAULT, RULE_SETS
from bot.storage.database import StorageError
from bot.text import Refusal

FILE = click.Path(dir_okay=False, path_type=Path)


class NeedsHost(click.ClickException):
    """Something that starting again will not mend. The status lets a service manager know not to."""

    exit_code = 78


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except ConfigError as error:
        raise NeedsHost(str(error)) from None
    except (StorageError, Refusal, OSError) as error:
        from bot.storage.schema import NewerFormat

        raise (NeedsHost if isinstance(error, NewerFormat) else click.ClickException)(str(error)) from None


@click.group(invoke_without_command=True)
@click.option("--config", "path", type=FILE, envvar="FIRSTSWING_CONFIG", help="Default: config.toml, if it is there.")
@click.version_option(package_name="firstswing")
@click.pass_context
def main(context: click.Context, path: Path | None) -> None:
    """Run the bot. Its token comes from DISCORD_TOKEN or the config file."""
    context.obj = path
    if context.invoked_subcommand is None:
        from bot.hosting.serve import serve

        with _explained():
            asyncio.run(serve(load_config(path)))


@main.command()
@click.option("--rules", type=click.Choice(list(RULE_SETS), case_sensitive=False), default=DEFAULT, show_default=True)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: any free one.")
def demo(rules: str, port: int) -> None:
    """Play a fight in your browser, with no token."""
    try:
        from bot.hosting.demo import run_demo
    except ImportError:
        raise click.ClickException('The demo needs its extra. Run `make demo`, or pip install ".[demo]".') from None
    with _explained():
        asyncio.run(run_demo(rules, port))


@main.command()
@click.argument("log", type=click.File("rb"), nargs=-1, required=True)
def verify(log: tuple[BinaryIO, ...]) -> None:
    """Derive every die of an ended fight's JSON log again. Name every part of one that is split."""
    from bot.hosting.log_parts import joined
    from bot.hosting.verify import verify_log

    with _explained():
        verdict = verify_log(joined([each.read() for each in log]))
    click.echo("\n".join(verdict.lines()))
    if verdict.faults:
        raise SystemExit(1)


@main.command()
@click.pass_obj
def check(path: Path | None) -> None:
    """Test the config and the database, without connecting to Discord."""
    from bot.hosting import upkeep

    with _explained():
        click.echo("\n".join(asyncio.run(upkeep.check(load_config(path)))))


@main.command()
@click.argument("target", type=FILE, required=False)
@click.pass_obj
def backup(path: Path | None, target: Path | None) -> None:
    """Copy the SQLite database to TARGET, even while the bot runs."""
    from bot.hosting import upkeep

    with _explained():
        click.echo(f"Backed up to {upkeep.backup(load_config(path), target)}")


@main.command("copy-db")
@click.argument("url")
@click.pass_obj
def copy_db(path: Path | None, url: str) -> None:
    """Copy the database into the empty PostgreSQL database at URL."""
    from bot.hosting import upkeep

    try:
        target = database_url(url)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="URL") from None
    with _explained():
        counts = asyncio.run(upkeep.copy_database(load_config(path), target))
    click.echo(f"Copied {', '.join(f'{count} {table}' for table, count in counts.items())}.")
    click.echo("Now set database.url to the new database, and start the bot.")
