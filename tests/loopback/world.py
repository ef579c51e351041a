"""What the stand-in remembers: guilds, channels and messages."""

import re
import time
from dataclasses import dataclass, field
from itertools import accumulate

from tests.support.limits import nodes

EPOCH_MS = 1_420_070_400_000
EPHEMERAL = 1 << 6
LOADING = 1 << 7
SILENT = 1 << 12

ERRORS = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30003: (400, "Maximum number of pins reached (250)"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40004: (400, "Send messages has been temporarily disabled"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    160005: (403, "Thread is locked"),
    160007: (400, "Sending is refused for now"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class ApiError(Exception):
    """A refusal. A known code brings its own status and text."""

    def __init__(self, code=0, *, status=None, text=None, retry_after=0.05):
        usual_status, usual_text = ERRORS.get(code, (400 if code else 500, "Error"))
        super().__init__(text or usual_text)
        self.code = code
        self.status = status or usual_status
        self.retry_after = retry_after


class Snowflakes:
    """Rising ids that carry the real time, since bots read a message's age from its id."""

    def __init__(self):
        self._last = 0

    def next(self):
        self._last = max(self._last + 1, (time.time_ns() // 1_000_000 - EPOCH_MS) << 22)
        return self._last


@dataclass(frozen=True)
class User:
    """The value of an option that names a person."""

    id: int


@dataclass(frozen=True)
class Attachment:
    """The value of an option that takes a file."""

    id: int
    name: str
    size: int
    url: str


@dataclass(slots=True, eq=False)
class Guild:
    id: int
    shard: int
    name: str
    channels: list = field(default_factory=list, repr=False)
    # User id to fields of the member payload, such as "roles" or "permissions".
    members: dict = field(default_factory=dict, repr=False)
    has_bot: bool = True
    uploads_limited: bool = False
    upload_bytes: int = 10 << 20  # The largest file that it takes.


@dataclass(slots=True, eq=False)
class Channel:
    id: int
    guild: Guild
    name: str
    parent_id: int | None = None  # Set for a thread.
    archived: bool = False
    locked: bool = False
    private: bool = False  # A thread that only its members can reach.
    has_bot: bool = True
    denied: int = 0  # The permission bits that the bot lacks here.
    # All that everyone can see, oldest first, public replies to interactions included.
    messages: list = field(default_factory=list, repr=False)

    @property
    def posts(self):
        """The messages that the bot sent on its own, oldest first."""
        return [message for message in self.messages if message.interaction_id is None]

    @property
    def pins(self):
        return [message for message in self.messages if message.pinned]


@dataclass(slots=True, eq=False)
class Message:
    id: int
    channel: Channel = field(repr=False)
    content: str = ""
    embeds: tuple = ()
    components: tuple = ()
    attachments: tuple = field(default=(), repr=False)  # Each is (id, filename, bytes).
    flags: int = 0
    nonce: str | None = None
    interaction_id: int | None = None
    pinned: bool = False
    edits: int = 0
    mentions: tuple = ()  # Whom clients are told of: those in the content whom the last request allowed.
    notified: tuple = ()

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def files(self):
        return {name: data for _, name, data in self.attachments}

    @property
    def text(self):
        """The content, the embeds and any text components, a line each."""
        parts = [self.content]
        parts += [holder[key] for embed in self.embeds for holder, key, _ in embed_texts(embed)]
        parts += [item.get("content") for item in flatten(self.components)]
        return "\n".join(part for part in parts if part)

    @property
    def dropped_lines(self):
        """The lines that clients cut short or leave out: those from each description's 200th formatted node."""
        dropped = []
        for embed in self.embeds:
            lines = embed.get("description", "").split("\n")
            dropped += [line for line, total in zip(lines, accumulate(map(nodes, lines)), strict=True) if total >= 200]
        return dropped

    @property
    def unknown_users(self):
        """The mentions that a client with nobody cached shows as @unknown-user."""
        return set(mentioned(self.text)) - set(self.mentions)

    @property
    def buttons(self):
        """Each button's custom id by its label."""
        return {item.get("label"): item.get("custom_id") for item in flatten(self.components) if item["type"] == 2}


def mentioned(text):
    return [int(user) for user in re.findall(r"<@(\d+)>", text)]


def embed_texts(embed):
    """Each piece of text in an embed as (the dict that holds it, its key, its limit), in reading order."""
    places = [(embed.get("author") or {}, "name", 256), (embed, "title", 256), (embed, "description", 4096)]
    for entry in embed.get("fields") or ():
        places += [(entry, "name", 256), (entry, "value", 1024)]
    places.append((embed.get("footer") or {}, "text", 2048))
    return [(holder, key, limit) for holder, key, limit in places if holder.get(key) is not None]


def flatten(components):
    for item in components:
        yield item
        yield from flatten(item.get("components", ()))
        if "accessory" in item:
            yield item["accessory"]


def _length(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _check(holds, problem):
    if not holds:
        raise ApiError(50035, text=f"Invalid Form Body: {problem}")


def _trim_embeds(embeds):
    _check(len(embeds) <= 10, "more than 10 embeds")
    total = 0
    for embed in embeds:
        _check(len(embed.get("fields") or ()) <= 25, "more than 25 embed fields")
        for holder, key, limit in embed_texts(embed):
            holder[key] = holder[key].strip()
            length = _length(holder[key])
            _check(length <= limit, f"embed {key} is over {limit}")
            total += length
    _check(total <= 6000, "embeds are over 6000 in all")


class World:
    def __init__(self):
        self.ids = Snowflakes()
        self.guilds = {}
        self.guilds_made = 0
        self.channels = {}
        self.messages = {}

    def channel(self, channel_id):
        if channel_id not in self.channels:
            raise ApiError(10003)
        channel = self.channels[channel_id]
        if not (channel.has_bot and channel.guild.has_bot):
            raise ApiError(50001)
        return channel

    def message(self, channel, message_id):
        message = self.messages.get(message_id)
        if message is None or message.channel is not channel:
            raise ApiError(10008)
        return message

    def create(self, channel, body, files, *, interaction_id=None):
        message = Message(self.ids.next(), channel, flags=body.get("flags") or 0, interaction_id=interaction_id)
        self._write(message, body, files)
        message.notified = () if message.flags & SILENT else message.mentions
        if not message.ephemeral:
            self.messages[message.id] = message
            channel.messages.append(message)
        return message

    def edit(self, message, body, files):
        self._write(message, body, files)
        message.flags &= ~LOADING
        message.edits += 1

    def delete(self, message):
        if self.messages.pop(message.id, None):
            message.channel.messages.remove(message)

    def _write(self, message, body, files):
        """Apply the fields given, all or none."""
        content = (body.get("content", message.content) or "").strip()
        _check(_length(content) <= 2000, "content is over 2000")
        embeds = body.get("embeds", message.embeds) or ()
        _trim_embeds(embeds)
        components = body.get("components", message.components) or ()
        attachments = message.attachments
        if "attachments" in body:
            kept = {int(entry["id"]) for entry in body["attachments"] or ()}
            attachments = tuple(entry for entry in attachments if entry[0] in kept)
        attachments += tuple((self.ids.next(), name, data) for name, data in files)
        if not (content or embeds or components or attachments or message.flags & LOADING):
            raise ApiError(50006)
        message.content, message.embeds = content, tuple(embeds)
        allowed = body.get("allowed_mentions") or {"parse": ["users"]}
        named = set(map(int, allowed.get("users", ())))
        message.mentions = tuple(
            user for user in mentioned(content) if user in named or "users" in allowed.get("parse", ())
        )
        message.components, message.attachments = tuple(components), attachments
