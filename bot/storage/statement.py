"""The statements that every change runs are compiled only once."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Delete, Insert, Select, Update
from sqlalchemy.dialects import sqlite

from bot.storage.batching import batch_of
from bot.storage.database import Connection

_SQLITE = sqlite.dialect(paramstyle="named")


class Statement:
    """SQLAlchemy compiles this statement once, and on SQLite it goes straight to the driver.

    Values are not converted on that path, so use it only for integers, text and bytes, and for booleans going in.
    `columns` are those that an insert or an update sets.
    """

    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert | Update | Delete, *columns: str) -> None:
        self._statement = statement
        compiled = statement.compile(dialect=_SQLITE, column_keys=list(columns))
        self._sql = str(compiled)
        self._constants = {name: value for name, value in compiled.params.items() if value is not None}

    async def rows(self, connection: Connection, **values: Any) -> Sequence[Sequence[Any]]:
        if batch := batch_of(connection):
            return await batch.run(self._sql, self._constants | values)
        return (await connection.execute(self._statement, values)).all()

    async def write(self, connection: Connection, **values: Any) -> None:
        """An error may be raised here, by the transaction's next statement, or by its commit."""
        if batch := batch_of(connection):
            batch.later(self._sql, self._constants | values)
        else:
            await connection.execute(self._statement, values)
