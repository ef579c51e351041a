"""PostgreSQL is reached with a URL that was written for libpq, over a network that may drop idle connections."""

import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, event
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

# asyncpg takes some of libpq's options as arguments, which SQLAlchemy passes on, and others only in a URL.
_AS_ARGUMENTS = {"database", "host", "passfile", "password", "port", "ssl", "target_session_attrs", "user"}
_IN_URL = {
    *("application_name", "dbname", "options", "ssl_max_protocol_version", "ssl_min_protocol_version"),
    *("sslcert", "sslcrl", "sslkey", "sslnegotiation", "sslpassword", "sslrootcert"),
}
# These change nothing that is stored, and make no connection safer.
_PASSED_OVER = {
    *("client_encoding", "fallback_application_name", "sslcompression", "sslsni", "tcp_user_timeout"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval"),
}
_CHOICES = {"channel_binding": ("disable", "prefer", "require"), "gssencmode": ("disable", "prefer")}

# The server's probes keep a NAT's entry alive, and free a vanished machine's locks after a minute, not two hours.
_KEEPALIVES = "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3"
CHECK_SECONDS, CONNECT_SECONDS, STATEMENT_SECONDS = 1, 10, 30


def checked_options(url: URL) -> URL:
    """Give `url` with its options as `postgres_engine` takes them, or raise a ValueError that names a bad one."""
    if "sslmode" in url.query:
        url = url.update_query_dict({"ssl": str(url.query["sslmode"])}).difference_update_query(["sslmode"])
    if unknown := url.query.keys() - {*_AS_ARGUMENTS, *_IN_URL, *_PASSED_OVER, *_CHOICES, "connect_timeout"}:
        raise ValueError(f"has the option {min(unknown)}, which the PostgreSQL driver does not take. Remove it")
    for name, choices in _CHOICES.items():
        if url.query.get(name, "prefer") not in choices:
            raise ValueError(f"has a {name} that the PostgreSQL driver does not take. Use {' or '.join(choices)}")
    for name in ("sslrootcert", "sslcert", "sslkey", "sslcrl"):
        if (file := url.query.get(name, "system")) != "system" and not Path(str(file)).is_file():
            raise ValueError(f"has an {name} that is not a file. Give its whole path")
    if not str(url.query.get("connect_timeout", 0)).isdecimal():
        raise ValueError("has a connect_timeout that is not a whole number of seconds")
    return url


def _system_ssl_context(options: dict[str, str]) -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    if "sslcert" in options:
        context.load_cert_chain(options["sslcert"], options.get("sslkey"), options.get("sslpassword", ""))
    return context


def _arguments(url: URL) -> dict[str, Any]:
    options = {name: values[-1] for name, values in url.normalized_query.items()}
    arguments: dict[str, Any] = {"timeout": int(options.get("connect_timeout", 0)) or CONNECT_SECONDS}
    # asyncpg has no channel binding. Checking the certificate keeps out the same impostor.
    if options.get("channel_binding") == "require" and options.get("ssl") not in ("verify-ca", "verify-full"):
        arguments["ssl"] = "verify-full"
        options.setdefault("sslrootcert", "system")
    if options.get("sslrootcert") == "system":
        arguments["ssl"] = _system_ssl_context(options)
    return arguments | {"dsn": f"postgresql://?{urlencode({name: options[name] for name in options.keys() & _IN_URL})}"}


def postgres_engine(url: URL, *, statement_seconds: float | None = None, **options: Any) -> AsyncEngine:
    engine = create_async_engine(
        url.difference_update_query(url.query.keys() - _AS_ARGUMENTS),
        connect_args=_arguments(url) | {"command_timeout": statement_seconds},
        hide_parameters=True,
        **options,
    )

    @event.listens_for(engine.sync_engine, "checkout")
    def check(connection: Any, entry: ConnectionPoolEntry, _: Any) -> None:
        """`pool_pre_ping` has no time limit, and a connection that a NAT has dropped never answers."""
        if not entry.info.get("used"):
            connection.run_async(lambda driver: driver.execute(_KEEPALIVES))
            entry.info["used"] = True
            return
        try:
            connection.run_async(lambda driver: driver.execute("SELECT 1", timeout=CHECK_SECONDS))
        except Exception as error:
            raise DisconnectionError from error

    @event.listens_for(engine.sync_engine, "close")
    def close(connection: Any, _: Any) -> None:
        """Close without waiting for the server to hang up, which may never be heard."""
        connection.driver_connection.terminate()

    return engine
