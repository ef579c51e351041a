"""The held writer and its put-off statements behave as plain transactions do."""

import asyncio
import contextlib
import random
import sqlite3

import pytest
from sqlalchemy import bindparam, insert, select

from bot.storage import schema
from bot.storage.database import Database, Duplicate, Unavailable, sqlite_path
from bot.storage.statement import Statement
from bot.storage.tables import records

PUT = Statement(insert(records).values(guild_id=1, user_id=2, kind="test"), "key", "body")
GET = Statement(select(records.c.body).where(records.c.key == bindparam("key")).limit(5))


@contextlib.asynccontextmanager
async def opened(url):
    db = Database(url)
    try:
        await schema.prepare(db)
        yield db
    finally:
        await db.close()


@pytest.fixture
async def db(database_url):
    async with opened(database_url) as db:
        yield db


@pytest.fixture
async def lite(tmp_path):
    async with opened(f"sqlite+aiosqlite:///{(tmp_path / 'fight.db').as_posix()}") as db:
        yield db


async def put(db, *keys, body=""):
    async with db.writing() as connection:
        await GET.rows(connection, key="")  # As a change reads its fight, which lets others queue behind it.
        for key in keys:
            await PUT.write(connection, key=key, body=body)


async def keys(db):
    async with db.reading() as connection:
        return sorted(await connection.scalars(select(records.c.key)))


async def test_a_write_is_seen_by_its_transaction_and_by_others_only_once_committed(db):
    async with db.writing() as connection:
        await PUT.write(connection, key="a", body="one")
        assert await connection.scalar(select(records.c.body)) == "one"
        await PUT.write(connection, key="b", body="two")
        assert await GET.rows(connection, key="b") == [("two",)]
        assert await keys(db) == []
    assert await keys(db) == ["a", "b"]


@pytest.mark.parametrize("sent", [False, True])
async def test_a_failed_transaction_leaves_nothing_for_the_next(db, sent):
    with pytest.raises(KeyError):
        async with db.writing() as connection:
            await PUT.write(connection, key="a", body="")
            if sent:
                await GET.rows(connection, key="a")
            raise KeyError
    await put(db, "b")
    assert await keys(db) == ["b"]


@pytest.mark.parametrize("then", [None, "prepared", "plain"])
async def test_a_duplicate_takes_back_the_whole_transaction(db, then):
    await put(db, "a")
    with pytest.raises(Duplicate):
        async with db.writing() as connection:
            for key in "bac":
                await PUT.write(connection, key=key, body="")
            if then:
                await (GET.rows(connection, key="a") if then == "prepared" else connection.execute(select(records)))
    await put(db, "d")
    assert await keys(db) == ["a", "d"]


async def test_the_engines_own_transactions_send_or_drop_what_was_put_off(db):
    async with db.writer.connect() as connection:
        for key, end in (("a", connection.rollback), ("b", connection.commit)):
            await connection.begin()
            await PUT.write(connection, key=key, body="")
            await end()
    assert await keys(db) == ["b"]


async def test_a_transaction_cancelled_at_any_point_is_whole_or_absent(lite):
    async def pair(number):
        async with lite.writing() as connection:
            await PUT.write(connection, key=f"{number}a", body="")
            await GET.rows(connection, key="none")
            await connection.execute(select(records))
            await PUT.write(connection, key=f"{number}b", body="")

    for number in range(60):
        task = asyncio.create_task(pair(number))
        for _ in range(number):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
        assert task.cancelled() or task.exception() is None
        await put(lite, f"{number}c")
    found = await keys(lite)
    assert all(f"{n}c" in found and (f"{n}a" in found) == (f"{n}b" in found) for n in range(60))


async def test_writers_are_served_in_the_order_of_asking(lite):
    served = []

    async def twice(name):
        for _ in range(2):
            async with lite.writing() as connection:
                await GET.rows(connection, key=name)
                served.append(name)

    await asyncio.gather(*map(twice, "abc"))
    assert "".join(served) == "abcabc"


async def test_every_transaction_is_durable_and_locks_before_it_reads(lite):
    for _ in range(2):
        async with lite.writing() as connection:
            await GET.rows(connection, key="a")
            with (
                contextlib.closing(sqlite3.connect(sqlite_path(lite.url), timeout=0)) as other,
                pytest.raises(sqlite3.OperationalError, match="locked"),
            ):
                other.execute("BEGIN IMMEDIATE")
            for pragma, value in {"journal_mode": "wal", "synchronous": 2, "foreign_keys": 1}.items():
                assert (await connection.exec_driver_sql(f"PRAGMA {pragma}")).scalar() == value


async def test_a_full_database_is_unavailable_and_then_goes_on(lite):
    async with lite.writing() as connection:
        await connection.exec_driver_sql("PRAGMA max_page_count=1")
    with pytest.raises(Unavailable, match="full"):
        await put(lite, "a", "b", body="x" * 100_000)
    await put(lite, "c")
    assert await keys(lite) == ["c"]


async def together(*changes):
    """What each raised, if anything."""
    return [error and type(error) for error in await asyncio.gather(*changes, return_exceptions=True)]


async def test_changes_that_wait_together_share_a_commit_and_return_only_after_it(lite):
    await put(lite, "first")
    seen = []

    async def change(key, *, refused=False):
        with contextlib.suppress(KeyError):
            async with lite.writing() as connection:
                await PUT.write(connection, key=key, body="")
                await GET.rows(connection, key=key)
                if refused:
                    raise KeyError
        with contextlib.closing(sqlite3.connect(sqlite_path(lite.url))) as other:
            seen.append(other.execute("SELECT count(*) FROM records").fetchone()[0])

    await asyncio.gather(change("a"), change("b", refused=True), change("c"), change("d"))
    assert seen == [4, 4, 4, 4]


@pytest.mark.parametrize("place", range(3))
async def test_a_change_that_fails_takes_no_other_with_it(db, place):
    await put(db, "old")
    changes = [put(db, "a"), put(db, "b")]
    changes.insert(place, put(db, "new", "old"))
    assert await together(*changes) == [Duplicate if each == place else None for each in range(3)]
    assert await keys(db) == ["a", "b", "old"]


async def test_when_sqlite_drops_a_shared_transaction_nobody_is_told_that_it_was_saved(lite):
    async def dropped():
        async with lite.writing() as connection:
            await connection.exec_driver_sql("INSERT OR ROLLBACK INTO records SELECT * FROM records")

    await put(lite, "old")
    assert await together(put(lite, "a"), dropped(), put(lite, "b"), put(lite, "c")) == [Unavailable] * 2 + [None] * 2
    assert await keys(lite) == ["b", "c", "old"]


@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize(
    ("body", "error"), [(2**70, OverflowError), ("x" * 100_000, Unavailable)], ids=["bad value", "full"]
)
async def test_each_is_told_the_truth_when_one_changes_last_write_fails(lite, place, body, error):
    async with lite.writing() as connection:
        await connection.exec_driver_sql("PRAGMA max_page_count=1")
    told = await together(*(put(lite, key, body=body if at == place else "") for at, key in enumerate("abcd")))
    assert told[place] is error
    assert set(told) <= {None, error}
    assert await keys(lite) == [key for key, fault in zip("abcd", told, strict=True) if fault is None]
    assert error is Unavailable or told.count(None) == 3


async def test_when_a_shared_commit_fails_all_its_changes_fail(lite):
    async def orphan():
        async with lite.writing() as connection:
            await connection.exec_driver_sql("PRAGMA defer_foreign_keys=ON")
            await connection.exec_driver_sql("INSERT INTO people VALUES (1, 999)")

    assert await together(put(lite, "a"), orphan(), put(lite, "b")) == [Unavailable] * 3
    await put(lite, "c")
    assert await keys(lite) == ["c"]


async def test_in_a_crowd_with_failures_and_cancellations_each_outcome_is_true(lite):
    chance, saved, failed = random.Random(1), set(), set()

    async def change(name, fault):
        try:
            async with lite.writing() as connection:
                await PUT.write(connection, key=f"{name}a", body="")
                if fault != "early":
                    await (connection.execute(select(1)) if chance.random() < 0.3 else GET.rows(connection, key=""))
                if fault in ("early", "late"):
                    raise KeyError
                await PUT.write(connection, key=f"{name}{'a' if fault == 'duplicate' else 'b'}", body="")
        except (KeyError, Duplicate, Unavailable):
            failed.add(name)
        else:
            saved.add(name)

    faults = ["early", "late", "duplicate", None, None, None]
    for crowd in range(40):
        tasks = [asyncio.create_task(change(f"{crowd}.{n}", chance.choice(faults))) for n in range(crowd + 2)]
        for task in tasks[:: chance.randint(1, 9)]:
            for _ in range(chance.randrange(30)):
                await asyncio.sleep(0)
            task.cancel()
        assert set(await together(*tasks)) <= {None, asyncio.CancelledError}
    await put(lite, "~")
    found = await keys(lite)
    first, second = ({key[:-1] for key in found if key.endswith(half)} for half in "ab")
    assert first == second
    assert saved and saved <= first and not failed & first
