"""A fight's log as files."""

import io
import zipfile
from datetime import UTC, datetime
from typing import Literal

from bot.render import story, tracker, words
from bot.render.ink import Ink, escape
from bot.render.pages import GAP, File
from bot.views.log import Log, as_json

Format = Literal["markdown", "json"]

UPLOAD_LIMIT = 8 * 2**20


class _Paper(Ink):
    """Outside Discord a mention means nothing."""

    def marker(self, marker: str) -> str:
        if marker.startswith("t:"):
            return f"{datetime.fromtimestamp(int(marker[2:]), UTC):%Y-%m-%d %H:%M} UTC"
        return f"user {marker[1:]}" if marker.startswith("@") and marker != "@0" else super().marker(marker)


def _items(lines: list[str]) -> str:
    rows = []
    for line in lines:
        *heading, text = line.removeprefix(GAP).replace(words.UNDER, " · ").split("\n")
        rows += [*(f"\n{each}\n" for each in heading), f"- {text}"]
    return "\n".join(rows)


def as_markdown(log: Log) -> str:
    view = log.view
    parts = [
        f"# {escape(view.name)}",
        f"Played under the {view.rules_title} rules. This is {'the GM' if view.viewer.gm else 'a player'}'s copy.",
        f"- SHA-256 of the dice seed: `{log.seed_hash}`" + (f"\n- Seed: `{log.seed}`" if log.seed else ""),
    ]
    for section in story.sections(_Paper(), log.events, summarise=False):
        parts += [f"## {section.title}" if section.title else "---", _items(section.lines).strip()]
    parts += ["## The figures", _items(tracker.roster_lines(view, marks=False)).strip()]
    return "\n\n".join(parts).replace("\n\n\n", "\n\n") + "\n"


def log_file(log: Log, form: Format) -> File:
    """Zipped only if Discord would refuse it otherwise."""
    name, text = ("log.json", as_json(log)) if form == "json" else ("transcript.md", as_markdown(log))
    return text_file(name, text)


def text_file(name: str, text: str) -> File:
    data = text.encode()
    if len(data) <= UPLOAD_LIMIT:
        return File(name, data)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return File(f"{name}.zip", packed.getvalue())
