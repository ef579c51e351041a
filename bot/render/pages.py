"""Fitting sections of text into Discord's messages."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

import discord

from bot.text import units

CONTENT, DESCRIPTION, MESSAGE, EMBEDS = 2000, 4096, 6000, 10
GAP = "\u200b\n"  # An empty line, which no client collapses.
_LONGEST_LINE = 3000
_WORTH_STARTING = 600  # A section is not begun in less room than this, unless all of it fits.
_LONGEST_REMARK = 800
_MOST_PINGS = 50


class Colour(IntEnum):
    PLAIN = 0x8A8F98
    SURPRISE = 0xE0A030
    ORDER = 0x4F86D9
    RESULTS = 0xC9483F
    CALL = 0x3FA66B
    STOP = 0x9B6BD1


@dataclass
class Section:
    title: str | None
    lines: list[str]
    colour: Colour = Colour.PLAIN
    picture: bool = False  # The round's timeline goes under it.


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str | None = None


@dataclass
class Message:
    content: str | None = None
    embeds: list[discord.Embed] = field(default_factory=list)
    buttons: discord.ui.View | None = None
    files: list[File] = field(default_factory=list)
    pings: list[int] = field(default_factory=list)
    public: bool = False
    picture_in: int | None = None  # Which embed has room for the timeline.


def _short_lines(lines: list[str]) -> Iterator[str]:
    for line in lines:
        while units(line) > _LONGEST_LINE:
            cut = line.rfind(" ", 1, _LONGEST_LINE // 2) + 1 or _LONGEST_LINE // 2
            yield line[:cut]
            line = line[cut:]
        yield line


def paginate(sections: list[Section]) -> list[Message]:
    """As few messages as the limits allow, split only between lines."""
    messages, room = [Message()], MESSAGE
    for section in sections:
        title, lines = section.title, list(_short_lines(section.lines))
        sizes, start = [units(line) + 1 for line in lines], 0
        while start < len(lines):
            needed = units(title or "") + max(sizes[start], min(sum(sizes[start:]), _WORTH_STARTING))
            if needed > room or len(messages[-1].embeds) == EMBEDS:
                messages.append(Message())
                room = MESSAGE
            room -= units(title or "")
            space, end = min(room, DESCRIPTION), start
            while end < len(lines) and sizes[end] <= space:
                space, room, end = space - sizes[end], room - sizes[end], end + 1
            text = "\n".join(lines[start:end]).removeprefix(GAP)
            messages[-1].embeds.append(discord.Embed(title=title, description=text, colour=int(section.colour)))
            title, start = section.title and f"{section.title} (continued)", end
        if section.picture and lines:
            messages[-1].picture_in = len(messages[-1].embeds) - 1
    return messages


def brief(sections: list[Section]) -> list[Message]:
    """A remark goes as plain content, which a phone shows in its notification. Anything more needs embeds."""
    text = "\n".join(line for section in sections for line in section.lines)
    remark = not any(section.title for section in sections) and units(text) <= _LONGEST_REMARK
    return [Message(text)] if remark else paginate(sections)


def with_pings(messages: list[Message], users: list[int], lead: str = "") -> list[Message]:
    """Ping from the last message, which is the one that asks for something."""
    for start in range(0, len(users), _MOST_PINGS):
        if start:
            messages.append(Message())
        last = messages[-1]
        last.pings = users[start : start + _MOST_PINGS]
        text = last.content or lead
        last.content = " ".join([text, *(f"<@{user}>" for user in last.pings if f"<@{user}>" not in text)]).strip()
    return messages
