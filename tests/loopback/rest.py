"""The REST front: routes, checks the token, applies faults and records each request."""

import json
import re
import time
from dataclasses import dataclass
from typing import NamedTuple

from aiohttp import ClientPayloadError, web

from tests.loopback import payloads
from tests.loopback.faults import pause
from tests.loopback.world import ApiError

API = "/api/v10"
GATEWAY = "/gateway"


@dataclass(slots=True)
class Request:
    method: str
    path: str
    time: float  # Of arrival, by time.perf_counter().
    channel_id: int | None = None
    route: str | None = None  # The name of its handler, such as "send"; None if there is none.
    status: int | None = None  # None while in hand, or if the connection was dropped.


class Call(NamedTuple):
    """What a handler is given."""

    args: dict
    query: dict
    body: dict
    files: list
    channel_id: int | None
    time: float


class Rest:
    def __init__(self, gateway, channels, interactions, faults):
        self.gateway = gateway
        self.interactions = interactions
        self.faults = faults
        self.requests = []
        self.unknown = []
        self.crashes = []
        self.attachments = {}  # The files that users have attached, by their paths.
        self.commands = []
        self.command_ids = {}
        self.command_puts = 0
        channel = r"/channels/(?P<channel>\d+)"
        message = channel + r"/messages/(?P<message>\d+)"
        pin = channel + r"/messages/pins/(?P<message>\d+)"
        webhook = rf"/webhooks/{payloads.BOT_ID}/(?P<token>[^/]+)"
        response = webhook + "/messages/(?P<message>[^/]+)"
        commands = f"/applications/{payloads.BOT_ID}/commands"
        # The busiest come first.
        table = [
            ("POST", r"/interactions/(?P<id>\d+)/(?P<token>[^/]+)/callback", interactions.callback),
            ("POST", channel + "/messages", channels.send),
            ("POST", webhook, interactions.followup),
            ("PATCH", message, channels.edit),
            ("PATCH", response, interactions.edit_response),
            ("PATCH", channel, channels.edit_channel),
            ("GET", channel + "/messages", channels.history),
            ("GET", message, channels.fetch),
            ("GET", channel, channels.get_channel),
            ("GET", response, interactions.fetch_response),
            ("GET", "/users/@me", self.me),
            ("GET", "/oauth2/applications/@me", self.application),
            ("GET", "/gateway/bot", self.gateway_bot),
            ("GET", commands, self.get_commands),
            ("PUT", pin, channels.pin),
            ("PUT", commands, self.put_commands),
            ("DELETE", pin, channels.unpin),
            ("DELETE", message, channels.delete),
            ("DELETE", response, interactions.delete_response),
        ]
        self.route_names = {handler.__name__ for _, _, handler in table}
        self._routes = {}
        for method, pattern, handler in table:
            self._routes.setdefault(method, []).append((re.compile(API + pattern), handler))

    def me(self, call):
        return payloads.BOT

    def application(self, call):
        return payloads.APPLICATION

    def gateway_bot(self, call):
        remaining, reset_after = max(0, 1000 - self.gateway.logins), self.gateway.logins_reset_in * 1000
        limit = {"total": 1000, "remaining": remaining, "reset_after": reset_after, "max_concurrency": 1}
        return {"url": self.gateway.url, "shards": self.gateway.shard_count, "session_start_limit": limit}

    def get_commands(self, call):
        return self.commands

    def put_commands(self, call):
        self.command_puts += 1
        self.commands = []
        for command in call.body:
            key = (command.get("type", 1), command["name"])
            command_id = self.command_ids.setdefault(key, str(self.gateway.world.ids.next()))
            given = {"id": command_id, "application_id": payloads.BOT_ID, "version": str(self.command_puts)}
            self.commands.append({"type": 1, "description": ""} | command | given)
        return self.commands

    async def handle(self, request):
        if request.path == GATEWAY:
            return await self.gateway.serve(request)
        if request.path in self.attachments:
            return web.Response(body=self.attachments[request.path])
        record = Request(request.method, request.path, time.perf_counter())
        self.requests.append(record)
        try:
            response = await self._answer(request, record)
        except ApiError as error:
            response = _refusal(error)
        except (ConnectionError, ClientPayloadError):
            # Either a fault asked for this, or the bot died in the middle of its request.
            if request.transport is not None:
                request.transport.abort()
            return web.Response(status=500)
        except Exception as error:
            # A bug here must not pass for an outage that the bot rode out.
            self.crashes.append(error)
            response = _refusal(ApiError())
        record.status = response.status
        return response

    async def _answer(self, request, record):
        handler, args = self._route(record)
        # An interaction's token stands in for the bot's.
        if "token" not in args and request.headers.get("Authorization") != f"Bot {self.gateway.token}":
            raise ApiError(status=401, text="401: Unauthorized")
        body, files = await _read(request)
        faults, headers = self.faults, None
        if faults.rate and "channel" in args:
            headers = faults.spend(record.route, record.channel_id, record.time)
        fault = faults.take(record.route, record.channel_id)
        if record.route == "send":
            await pause(faults.latency_before)
        if fault is None or fault.after:
            result = handler(Call(args, request.query, body, files, record.channel_id, record.time))
        if record.route == "send":
            await pause(faults.latency_after)
        if fault is not None:
            raise ConnectionAbortedError if fault.drop else fault.error()
        return web.Response(status=204, headers=headers) if result is None else _json(result, 200, headers)

    def _route(self, record):
        for pattern, handler in self._routes.get(record.method, ()):
            if match := pattern.fullmatch(record.path):
                args = match.groupdict()
                record.route = handler.__name__
                if "channel" in args:
                    record.channel_id = int(args["channel"])
                elif reply := self.interactions.by_token.get(args.get("token")):
                    record.channel_id = reply.channel.id
                return handler, args
        self.unknown.append(record)
        raise ApiError(status=404, text="404: Not Found")


async def _read(request):
    if not request.headers.get("Content-Type", "").startswith("multipart/"):
        raw = await request.read()
        return (json.loads(raw) if raw else {}), ()
    body, files = {}, []
    async for part in await request.multipart():
        data = bytes(await part.read())
        if part.name == "payload_json":
            body = json.loads(data)
        else:
            files.append((part.filename, data))
    return body, files


def _json(data, status, headers):
    # discord.py reads the body as text if the content type names a charset.
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers, content_type="application/json")


def _refusal(error):
    body = {"code": error.code, "message": str(error)}
    if error.status != 429:
        return _json(body, error.status, None)
    # Without Via, discord.py takes a 429 for a ban and does not retry.
    headers = {"Via": "1.1 standin", "Retry-After": str(error.retry_after)}
    return _json(body | {"retry_after": error.retry_after, "global": False}, 429, headers)
