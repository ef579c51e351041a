"""The REST routes under /channels."""

import time
from bisect import bisect_left, bisect_right
from operator import attrgetter

from tests.loopback import payloads
from tests.loopback.world import ApiError

_ID = attrgetter("id")


def _as_permitted(channel, call, *, sending):
    """The body as Discord keeps it. Without Embed Links it drops the embeds, unless a send has nothing else."""
    if call.files and channel.guild.uploads_limited:
        raise ApiError(400001)
    if call.files and channel.denied & payloads.ATTACH_FILES:
        raise ApiError(50013)
    if any(len(data) > channel.guild.upload_bytes for _, data in call.files):
        raise ApiError(40005)
    if not (call.body.get("embeds") and channel.denied & payloads.EMBED_LINKS):
        return call.body
    if sending and not (call.body.get("content") or call.files):
        raise ApiError(50013)
    return call.body | {"embeds": []}


class ChannelRoutes:
    def __init__(self, world, gateway, nonce_window):
        self.world = world
        self.gateway = gateway
        self.nonce_window = nonce_window
        self.nonces = {}
        self.nonce_hits = 0

    def send(self, call):
        channel = self.world.channel(call.channel_id)
        if channel.locked:
            raise ApiError(160005)
        nonce = call.body.get("nonce")
        if nonce is not None:
            nonce = str(nonce)
            if len(nonce) > 25:
                raise ApiError(50035, text="Invalid Form Body: nonce is over 25")
        message = self._earlier(nonce) if call.body.get("enforce_nonce") else None
        if message is None:
            message = self.world.create(channel, _as_permitted(channel, call, sending=True), call.files)
            message.nonce = nonce
            if nonce is not None:
                self.nonces[nonce] = (time.perf_counter(), message)
            self.gateway.set_thread(channel, archived=False)
        return payloads.message(message) | ({} if nonce is None else {"nonce": nonce})

    def fetch(self, call):
        return payloads.message(self.world.message(self.world.channel(call.channel_id), int(call.args["message"])))

    def edit(self, call):
        message = self._changeable(call)
        self.world.edit(message, _as_permitted(message.channel, call, sending=False), call.files)
        return payloads.message(message)

    def delete(self, call):
        self.world.delete(self._changeable(call))

    def history(self, call):
        messages = self.world.channel(call.channel_id).messages
        limit = int(call.query.get("limit", 50))
        if not 1 <= limit <= 100 or "around" in call.query:
            raise ApiError(50035)
        if "before" in call.query:
            end = bisect_left(messages, int(call.query["before"]), key=_ID)
            page = messages[max(0, end - limit) : end]
        elif "after" in call.query:
            start = bisect_right(messages, int(call.query["after"]), key=_ID)
            page = messages[start : start + limit]
        else:
            page = messages[-limit:]
        # Newest first, whichever way the page was found.
        return [payloads.message(message) for message in reversed(page)]

    def pin(self, call):
        message = self._changeable(call)
        if not message.pinned and len(message.channel.pins) >= 250:
            raise ApiError(30003)
        message.pinned = True

    def unpin(self, call):
        self._changeable(call).pinned = False

    def get_channel(self, call):
        return payloads.channel(self.world.channel(call.channel_id))

    def edit_channel(self, call):
        channel = self.world.channel(call.channel_id)
        # The bot is invited without Manage Channels or Manage Threads, so all that it may do is unarchive.
        if channel.locked:
            raise ApiError(160005)
        if channel.parent_id is None or call.body != {"archived": False}:
            raise ApiError(50013)
        self.gateway.set_thread(channel, archived=False)
        return payloads.channel(channel)

    def _earlier(self, nonce):
        sent, message = self.nonces.get(nonce, (0, None))
        if message is None or time.perf_counter() - sent >= self.nonce_window:
            return None
        self.nonce_hits += 1
        return self.world.message(message.channel, message.id)

    def _changeable(self, call):
        channel = self.world.channel(call.channel_id)
        message = self.world.message(channel, int(call.args["message"]))
        if channel.archived:
            raise ApiError(50083)
        if channel.locked:
            raise ApiError(160005)
        return message
