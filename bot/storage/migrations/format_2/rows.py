"""The rows are rewritten a few at a time, so that memory does not grow with the database."""

import json
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    MetaData,
    Row,
    Select,
    Table,
    bindparam,
    insert,
    select,
    tuple_,
    update,
)

from bot.storage.migrations.format_2 import Json, events, fights
from bot.storage.migrations.format_2.history import History

AT_ONCE = 16  # A row can hold a megabyte.
_SHARED = 0  # In place of a user, for a record that is a whole server's.
_CUT_SHORT = "The last post was cut short. Here it is whole."


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _wounds(figure: Json, character: Json) -> int:
    full = character["sheet"].get("hp") or figure.get("max_hp") or 0
    wounds: int = figure["tally"] if figure.get("hp") is None else full - figure["hp"]
    return wounds


class _Rows:
    def __init__(self, connection: Connection) -> None:
        # As the database has them, since `bot.storage.tables` will move on.
        found = MetaData()
        found.reflect(connection, only=["encounters", "changes", "outbox", "people", "records"])
        self.connection, self.people, self.records = connection, found.tables["people"], found.tables["records"]
        self.encounters, self.changes, self.outbox = (found.tables[it] for it in ("encounters", "changes", "outbox"))

    def _pages(self, query: Select[*tuple[Any, ...]], *key: ColumnElement[Any]) -> Iterator[list[Row[Any]]]:
        query = page = query.order_by(*key).limit(AT_ONCE)
        while rows := list(self.connection.execute(page)):
            yield rows
            page = query.where(tuple_(*key) > tuple(getattr(rows[-1], str(column.key)) for column in key))

    def _each(self, query: Select[*tuple[Any, ...]], *key: ColumnElement[Any]) -> Iterator[Row[Any]]:
        return chain.from_iterable(self._pages(query, *key))

    def _write(self, table: Table, changed: list[tuple[Row[Any], Json]]) -> None:
        these = (column == bindparam(f"old_{column.name}") for column in table.primary_key)
        keys = [column.name for column in table.primary_key]
        values = [new | {f"old_{name}": getattr(row, name) for name in keys} for row, new in changed]
        self.connection.execute(update(table).where(*these), values)

    def _links(self, character: Json, guild: int, user: int) -> list[Json]:
        """Link a character to the open fight in which it is most hurt, or else to one that an undo may put it in."""
        encounters = self.encounters.c
        query = select(encounters.id, encounters.fight).join(self.people).where(self.people.c.user_id == user)
        query = query.where(encounters.guild_id == guild, encounters.open_in.is_not(None))
        best, links = None, []
        for row in self._each(query.where(encounters.fight.contains(character["id"])), encounters.id):
            figures = json.loads(row.fight)["figures"].values()
            own = [each for each in figures if (each.get("saved_by"), each.get("saved_as")) == (user, character["id"])]
            ranks = {it["id"]: (False, 0) if it["removed"] else (True, _wounds(it, character)) for it in own}
            if ranks and (best is None or max(ranks.values()) >= best):
                best, link = max(ranks.values()), {"encounter": row.id, "came_with": character["wounds"]}
                links = [link | {"figure": figure} for figure in sorted(ranks, key=ranks.__getitem__)]
        return links

    def link_characters(self) -> None:
        records = self.records
        for row in self._each(select(records).where(records.c.kind == "character"), *records.primary_key):
            character = json.loads(row.body)
            if links := self._links(character, row.guild_id, row.user_id):
                self._write(records, [(row, {"body": _dump(character | {"links": links})})])

    def keep_servers_effects(self) -> None:
        records, guilds = self.records, self.encounters.c.guild_id
        for (guild,) in self._each(select(guilds).distinct(), guilds):
            key = {"guild_id": guild, "user_id": _SHARED, "kind": "defaults", "key": str(guild)}
            if row := self.connection.execute(select(records).filter_by(**key)).first():
                self._write(records, [(row, {"body": _dump(json.loads(row.body) | fights.EFFECTS)})])
            else:
                self.connection.execute(insert(records).values(body=_dump(fights.EFFECTS), **key))

    def _states(self, encounter: int, last: Json) -> Iterator[Json]:
        """Yield the fight before each change that stands, and then as it is. Each is also the fight after another."""
        changes = self.changes.c
        query = select(changes.version, changes.before).where(changes.encounter_id == encounter)
        for row in self._each(query.where(changes.before.is_not(None)), changes.version):
            yield json.loads(zlib.decompress(row.before))
        yield last

    def _convert_changes(self, encounter: int, last: Json) -> History:
        changes, history, states = self.changes.c, History(), self._states(encounter, last)
        query = select(*changes["encounter_id", "version", "user_id", "label", "events"])
        query = query.add_columns(changes.before.is_not(None).label("undoable"))
        state = next(states)
        for page in self._pages(query.where(changes.encounter_id == encounter), changes.version):
            changed = []
            for row in page:
                told, label, snapshot = json.loads(row.events), json.loads(row.label), None
                if row.undoable:
                    before, state = state, next(states)
                    if order := history.players_order(label, told, row.user_id, before, state):
                        label |= order
                    else:
                        snapshot = zlib.compress(_dump(history.fight(before)).encode(), 1)
                    history.follow_fight(told, before, state)
                history.follow_table(told, row.user_id)
                new = {"label": _dump(label), "events": _dump(events.convert(told, state)), "before": snapshot}
                changed.append((row, new))
            self._write(self.changes, changed)
        return history

    def convert_encounters(self) -> None:
        encounters = self.encounters
        for row in self._each(select(*encounters.c["id", "table_state", "fight"]), encounters.c.id):
            fight = json.loads(row.fight)
            history = self._convert_changes(row.id, fight)
            table = history.table(json.loads(row.table_state), fight)
            self._write(encounters, [(row, {"fight": _dump(history.fight(fight)), "table_state": _dump(table)})])

    def convert_posts(self) -> None:
        for row in self._each(select(self.outbox), self.outbox.c.id):
            fight = json.loads(row.fight)
            told, new = events.convert(json.loads(row.events), fight), {}
            if row.parts_sent:
                # Posts now divide at other places, so going on from the same part could skip lines.
                # The time is in each part's nonce, and Discord drops a message whose nonce it has just seen.
                told.insert(0, events.notice("note", _CUT_SHORT, fight["round"]))
                new = {"parts_sent": 0, "at": row.at - 1}
            self._write(self.outbox, [(row, new | {"events": _dump(told), "fight": _dump(History().fight(fight))})])


def convert(connection: Connection) -> None:
    rows = _Rows(connection)
    rows.link_characters()  # While the figures still say whose they are.
    rows.keep_servers_effects()
    rows.convert_encounters()
    rows.convert_posts()
