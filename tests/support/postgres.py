"""Databases on the PostgreSQL server that TEST_POSTGRES_URL names."""

import contextlib
import os
import uuid

from sqlalchemy import NullPool, make_url, text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.config import database_url

SERVER = os.environ.get("TEST_POSTGRES_URL")


@contextlib.asynccontextmanager
async def new_database():
    """The URL of an empty database, which is dropped afterwards."""
    url, name = make_url(database_url(SERVER)), f"test_{uuid.uuid4().hex}"
    async with create_async_engine(url, isolation_level="AUTOCOMMIT", poolclass=NullPool).connect() as connection:
        await connection.execute(text(f"CREATE DATABASE {name}"))
        try:
            yield url.set(database=name).render_as_string(hide_password=False)
        finally:
            await connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
