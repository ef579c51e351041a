"""In format 2 the tables stay as they are, and the JSON in them changes."""

from alembic import op

from bot.storage.migrations.format_2.rows import convert

revision = "2"
down_revision = "1"


def upgrade() -> None:
    convert(op.get_bind())
