"""This creates the tables of format 1."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _encounter_id(*, primary_key: bool) -> sa.Column[int]:
    kind, parent = (
        sa.BigInteger().with_variant(sa.Integer, "sqlite"),
        sa.ForeignKey("encounters.id", ondelete="CASCADE"),
    )
    return sa.Column("encounter_id", kind, parent, primary_key=primary_key, nullable=False, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "encounters",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("open_in", sa.BigInteger, unique=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("tracker_stale", sa.Boolean, nullable=False),
        sa.Column("tracker_id", sa.BigInteger),
        sa.Column("tracker_digest", sa.Text),
        sa.Column("last_post_id", sa.BigInteger),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("table_state", sa.Text, nullable=False),
        sa.Column("fight", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "changes",
        _encounter_id(primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("interaction_id", sa.BigInteger, unique=True),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("events", sa.Text, nullable=False),
        sa.Column("before", sa.LargeBinary),
    )
    op.create_table(
        "outbox",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        _encounter_id(primary_key=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("parts_sent", sa.Integer, nullable=False),
        sa.Column("events", sa.Text, nullable=False),
        sa.Column("table_state", sa.Text, nullable=False),
        sa.Column("fight", sa.Text, nullable=False),
        sa.Index("ix_outbox_channel_id", "channel_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "timers",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("subject", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("due", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "people",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        _encounter_id(primary_key=True),
        sa.Index("ix_people_encounter_id", "encounter_id"),
    )
    op.create_table(
        "records",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
    )
