"""The gateway: a websocket for each shard."""

import asyncio
import contextlib
import json

from aiohttp import WSMsgType, web

from tests.loopback import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
# A bot that falls this many events behind is cut off.
BACKLOG = 200_000


class Connection:
    def __init__(self, request, socket):
        self.socket = socket
        self.shard = None
        self.serial = 0  # Which login this is, over all shards.
        self.sequence = 0
        self.ready_at = None  # The sequence number of the last event of the login.
        self.ready = False
        self.waiting = set()  # The replies that someone still waits for.
        self._transport = request.transport
        self._frames = asyncio.Queue(BACKLOG)

    def send(self, op, data=None, **more):
        try:
            self._frames.put_nowait(json.dumps({"op": op, "d": data, **more}))
        except asyncio.QueueFull:
            self.abort()

    def dispatch(self, event, data):
        self.sequence += 1
        self.send(DISPATCH, data, t=event, s=self.sequence)

    def abort(self):
        self._transport.abort()

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while not self.socket.closed:
                await self.socket.send_str(await self._frames.get())


class Gateway:
    def __init__(self, world, token, shard_count):
        self.world = world
        self.token = token
        self.shard_count = shard_count
        self.url = None
        self.logins = 0
        self.logins_reset_in = 0  # Seconds.
        self._open = set()
        self._shards = [[] for _ in range(shard_count)]

    def connection(self, shard):
        """The shard's newest connection, or None."""
        return self._shards[shard][-1] if self._shards[shard] else None

    def is_ready(self, shard, *, after_login=0):
        connection = self.connection(shard)
        return connection is not None and connection.ready and connection.serial > after_login

    def dispatch(self, guild, event, data):
        if connection := self.connection(guild.shard):
            connection.dispatch(event, data)

    def set_thread(self, thread, *, archived, locked=False):
        if (archived, locked) != (thread.archived, thread.locked):
            thread.archived, thread.locked = archived, locked
            self.dispatch(thread.guild, "THREAD_UPDATE", payloads.channel(thread))

    def abort(self):
        for connection in self._open:
            connection.abort()

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        connection = Connection(request, socket)
        self._open.add(connection)
        writer = asyncio.create_task(connection.write())
        connection.send(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(connection, json.loads(frame.data))
        finally:
            writer.cancel()
            self._open.discard(connection)
            if connection.shard is not None:
                self._shards[connection.shard].remove(connection)
            for reply in list(connection.waiting):
                reply.connection_lost()
        return socket

    async def _receive(self, connection, frame):
        op, data = frame["op"], frame.get("d")
        if op == HEARTBEAT:
            connection.send(HEARTBEAT_ACK)
            if connection.ready_at is not None and (data or 0) >= connection.ready_at:
                connection.ready = True
        elif op == RESUME:
            connection.send(INVALID_SESSION, False)
        elif op == IDENTIFY:
            shard, count = data.get("shard", (0, 1))
            if data["token"] != self.token:
                await connection.socket.close(code=4004)
            elif count != self.shard_count or not 0 <= shard < count:
                await connection.socket.close(code=4010)
            else:
                self._log_in(connection, shard)

    def _log_in(self, connection, shard):
        self.logins += 1
        connection.shard, connection.serial = shard, self.logins
        self._shards[shard].append(connection)
        guilds = [guild for guild in self.world.guilds.values() if guild.shard == shard and guild.has_bot]
        ready = {
            "v": 10,
            "user": payloads.BOT,
            "application": {"id": payloads.BOT_ID, "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": f"session{self.logins}",
            "resume_gateway_url": self.url,
            "shard": [shard, self.shard_count],
        }
        connection.dispatch("READY", ready)
        for guild in guilds:
            connection.dispatch("GUILD_CREATE", payloads.guild(guild) | {"unavailable": False})
        # The answering heartbeat shows that the bot has read its guilds, two seconds before its on_ready.
        connection.ready_at = connection.sequence
        connection.send(HEARTBEAT)
