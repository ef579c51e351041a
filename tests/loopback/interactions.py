"""Interactions: sending one to the bot, and the REST routes by which it answers."""

import asyncio
import time
from collections import OrderedDict

from tests.loopback import payloads
from tests.loopback.world import EPHEMERAL, LOADING, ApiError

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
MESSAGE, DEFER, DEFER_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
ALLOWED_RESPONSES = {
    COMMAND: {MESSAGE, DEFER, MODAL},
    COMPONENT: {MESSAGE, DEFER, DEFER_UPDATE, UPDATE, MODAL},
    AUTOCOMPLETE: {CHOICES},
    MODAL_SUBMIT: {MESSAGE, DEFER, DEFER_UPDATE, UPDATE},
}
TOKEN_LIFE = 15 * 60
# A dying bot's last callback may still be in the socket when its gateway connection closes.
GRACE = 0.05


class Reply:
    """What came of one delivery of an interaction. It goes on changing if the bot answers further."""

    def __init__(self, interaction_id, token, kind, channel, source, wait):
        self.id = interaction_id
        self.token = token
        self.kind = kind
        self.channel = channel
        self.source = source  # The message whose component was used.
        self.delivered = False  # False if the shard had no connection.
        self.deferred = False
        self.error = None  # The code with which the last callback was refused.
        self.first_seconds = None  # From the gateway event to the first response.
        self.final_seconds = None  # The same, or after a defer, to the edit or follow-up.
        self.message = None
        self.followups = []
        self.modal = None
        self.choices = None
        self.original = None  # What "@original" means for this token.
        self.sent = time.perf_counter()
        self._wait = wait
        self._done = asyncio.Event()
        self._timer = None

    def __repr__(self):
        return f"<Reply acknowledged={self.acknowledged} finished={self.finished} error={self.error} {self.text!r}>"

    @property
    def acknowledged(self):
        """Discord accepted a first response, which may be only a defer."""
        return self.first_seconds is not None

    @property
    def finished(self):
        """The user has an answer, and not only a defer."""
        return self.final_seconds is not None

    @property
    def text(self):
        return self.message.text if self.message else ""

    @property
    def ephemeral(self):
        return self.message is not None and self.message.ephemeral

    @property
    def files(self):
        return self.message.files if self.message else {}

    @property
    def components(self):
        return self.message.components if self.message else ()

    @property
    def buttons(self):
        return self.message.buttons if self.message else {}

    async def settled(self, limit):
        self._give_up_in(min(limit, self._wait))
        try:
            await self._done.wait()
        finally:
            self._timer.cancel()

    def connection_lost(self):
        self._give_up_in(GRACE)

    def refuse(self, code):
        self.error = code
        if not self.acknowledged:
            self._done.set()
        return ApiError(code)

    def defer(self, now):
        self.deferred = True
        self._give_up_in(self.sent + self._wait - now)

    def finish(self, message, now):
        if not self.finished:
            self.message, self.final_seconds = message, now - self.sent
            self._done.set()

    def _give_up_in(self, seconds):
        if self._timer is not None:
            self._timer.cancel()
        if not self._done.is_set():
            self._timer = asyncio.get_running_loop().call_later(seconds, self._done.set)


class Interactions:
    def __init__(self, world, gateway, limit):
        self.world = world
        self.gateway = gateway
        self.limit = limit
        # Each delivery has its own token, so that a repeated id still shows which delivery was answered.
        self.by_token = OrderedDict()
        self._answered = {}

    async def deliver(self, kind, channel, user_id, data, *, source=None, interaction_id=None, wait):
        serial = self.world.ids.next()
        reply = Reply(interaction_id or serial, f"t{serial}", kind, channel, source, wait)
        connection = self.gateway.connection(channel.guild.shard)
        if connection is None:
            # Yield, or a caller that retries would starve the loop.
            await asyncio.sleep(0)
            return reply
        if not channel.locked:
            # Discord's clients unarchive a thread before they use it.
            self.gateway.set_thread(channel, archived=False)
        self._forget_oldest(reply.sent)
        self.by_token[reply.token] = reply
        reply.delivered = True
        connection.waiting.add(reply)
        connection.dispatch("INTERACTION_CREATE", payloads.interaction(reply, user_id, data))
        try:
            await reply.settled(self.limit + GRACE)
        finally:
            connection.waiting.discard(reply)
        return reply

    def forget(self, interaction_id):
        """Let an interaction be answered again, though a bot that has since died deferred it."""
        self._answered.pop(interaction_id, None)

    def callback(self, call):
        reply = self.by_token.get(call.args["token"])
        if reply is None or reply.id != int(call.args["id"]):
            raise ApiError(10062)
        if reply.id in self._answered:
            raise reply.refuse(40060)
        if call.time - reply.sent > self.limit:
            raise reply.refuse(10062)
        if reply.channel.locked:
            raise reply.refuse(160005)
        kind, data = call.body["type"], call.body.get("data") or {}
        try:
            message = self._respond(reply, kind, data, call.files)
        except ApiError as error:
            # The bot may still try again with a better answer.
            reply.error = error.code
            raise
        self._answered[reply.id] = reply
        reply.original = message
        reply.first_seconds = call.time - reply.sent
        if kind in (DEFER, DEFER_UPDATE):
            reply.message = message
            reply.defer(call.time)
        else:
            reply.finish(message, call.time)
        result = {"interaction": {"id": str(reply.id), "type": reply.kind}, "resource": {"type": kind}}
        if message is not None:
            result["interaction"] |= {
                "response_message_id": str(message.id),
                "response_message_loading": kind == DEFER,
                "response_message_ephemeral": message.ephemeral,
            }
        if kind in (MESSAGE, UPDATE):
            result["resource"]["message"] = payloads.message(message)
        return result

    def followup(self, call):
        reply = self._acknowledged(call)
        message = reply.original
        if message is not None and message.flags & LOADING:
            # It takes the place of "thinking", and keeps that message's visibility.
            self.world.edit(message, call.body, call.files)
        else:
            message = self.world.create(reply.channel, call.body, call.files, interaction_id=reply.id)
            reply.followups.append(message)
        reply.finish(message, call.time)
        return payloads.message(message)

    def fetch_response(self, call):
        return payloads.message(self._addressed(call)[1])

    def edit_response(self, call):
        reply, message = self._addressed(call)
        if reply.channel.archived and not message.ephemeral:
            raise ApiError(50083)
        self.world.edit(message, call.body, call.files)
        reply.finish(message, call.time)
        return payloads.message(message)

    def delete_response(self, call):
        reply, message = self._addressed(call)
        self.world.delete(message)
        reply.finish(None, call.time)

    def _respond(self, reply, kind, data, files):
        if kind not in ALLOWED_RESPONSES[reply.kind] or (kind in (UPDATE, DEFER_UPDATE) and reply.source is None):
            raise ApiError(50035, text="Invalid Form Body: wrong type of response")
        if kind == MESSAGE:
            return self.world.create(reply.channel, data, files, interaction_id=reply.id)
        if kind == DEFER:
            flags = (data.get("flags") or 0) & EPHEMERAL | LOADING
            return self.world.create(reply.channel, {"flags": flags}, (), interaction_id=reply.id)
        if kind == MODAL:
            reply.modal = data
            return None
        if kind == CHOICES:
            reply.choices = data["choices"]
            return None
        if kind == UPDATE:
            self.world.edit(reply.source, data, files)
        return reply.source

    def _acknowledged(self, call):
        reply = self.by_token.get(call.args["token"])
        if reply is None or reply.id not in self._answered or call.time - reply.sent > TOKEN_LIFE:
            raise ApiError(10015)
        return self._answered[reply.id]

    def _addressed(self, call):
        reply, wanted = self._acknowledged(call), call.args["message"]
        for message in (reply.original, *reply.followups):
            if message is not None and (
                wanted == str(message.id) or (wanted, message) == ("@original", reply.original)
            ):
                return reply, message
        raise ApiError(10008)

    def _forget_oldest(self, now):
        """Drop one dead token for each new one, so that a long run does not grow without end."""
        oldest = next(iter(self.by_token.values()), None)
        if oldest is not None and now - oldest.sent > TOKEN_LIFE:
            del self.by_token[oldest.token]
            self._answered.pop(oldest.id, None)
