"""The stand-in as a test sees it."""

import asyncio
import time

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.channels import ChannelRoutes
from tests.loopback.faults import Fault, Faults
from tests.loopback.gateway import Gateway
from tests.loopback.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, Interactions, Reply
from tests.loopback.rest import API, GATEWAY, Rest
from tests.loopback.world import Attachment, Channel, Guild, World

# The longest wait, in seconds, for the answer that follows a defer.
WAIT = 15.0


class StandIn:
    """Discord on a loopback port. Use it with `async with`."""

    def __init__(self, *, shard_count=1, token="standin.not-a-real.token", interaction_limit=3.0, nonce_window=300.0):
        self.token = token
        self.shard_count = shard_count
        self.port = None
        self.world = World()
        self.gateway = Gateway(self.world, token, shard_count)
        self.channels = ChannelRoutes(self.world, self.gateway, nonce_window)
        self.interactions = Interactions(self.world, self.gateway, interaction_limit)
        self.faults = Faults()
        self.rest = Rest(self.gateway, self.channels, self.interactions, self.faults)
        # In order of arrival. Clear them in place to start a new count.
        self.requests = self.rest.requests
        self.unknown = self.rest.unknown

    async def __aenter__(self):
        # The bare server, since an application's router and middleware would cost every request.
        self._runner = web.ServerRunner(
            web.Server(self.rest.handle, request_factory=self._request, access_log=None), shutdown_timeout=1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{self.port}{API}"
        self.gateway.url = f"ws://127.0.0.1:{self.port}{GATEWAY}"
        return self

    async def __aexit__(self, *exc_info):
        self.gateway.abort()
        await self._runner.cleanup()
        if self.rest.crashes:
            raise ExceptionGroup("The stand-in failed on a request", self.rest.crashes[:10])

    @staticmethod
    def _request(*parts):
        return web.BaseRequest(*parts, asyncio.get_running_loop(), client_max_size=25 << 20)

    # The world

    def add_guild(self, *, shard=0, name="Guild"):
        if not 0 <= shard < self.shard_count:
            raise ValueError(f"There is no shard {shard} among {self.shard_count}")
        # Discord picks the shard by the id's timestamp, so move that back to one that fits and is free.
        stamp = self.world.ids.next() >> 22
        stamp -= (stamp - shard) % self.shard_count + self.shard_count
        guild = Guild(stamp << 22 | self.world.guilds_made, shard, name)
        self.world.guilds_made += 1
        self.world.guilds[guild.id] = guild
        self.gateway.dispatch(guild, "GUILD_CREATE", payloads.guild(guild))
        return guild

    def add_channel(self, guild, name="table"):
        return self._add(Channel(self.world.ids.next(), guild, name), "CHANNEL_CREATE")

    def add_thread(self, parent, name="thread"):
        return self._add(Channel(self.world.ids.next(), parent.guild, name, parent.id), "THREAD_CREATE")

    def add_private_thread(self, parent, name="secret"):
        """The bot is not in it, and is not told of it."""
        thread = Channel(self.world.ids.next(), parent.guild, name, parent.id, private=True, has_bot=False)
        return self._add(thread, None)

    def mention_bot(self, thread):
        """Which adds it to a private thread."""
        thread.has_bot = True
        self.gateway.dispatch(thread.guild, "THREAD_CREATE", payloads.channel(thread))

    def remove_bot(self, guild):
        guild.has_bot = False
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})

    def add_bot(self, guild):
        guild.has_bot = True
        self.gateway.dispatch(guild, "GUILD_CREATE", payloads.guild(guild))

    def deny(self, channel, permissions):
        """Take these permission bits from the bot, and give back any others."""
        channel.denied = permissions
        self.gateway.dispatch(channel.guild, "CHANNEL_UPDATE", payloads.channel(channel))

    def archive(self, thread, *, archived=True, locked=False):
        if thread.parent_id is None:
            raise ValueError("Only a thread can be archived")
        self.gateway.set_thread(thread, archived=archived, locked=locked)

    def delete_message(self, message):
        self.world.delete(message)

    def _add(self, channel, event):
        self.world.channels[channel.id] = channel
        channel.guild.channels.append(channel)
        if event:
            self.gateway.dispatch(channel.guild, event, payloads.channel(channel))
        return channel

    # What users do. Each gives a Reply, and none raises because the bot is slow or dead.

    async def slash(self, channel, user_id, command, /, *, interaction_id=None, wait=WAIT, **options):
        data = payloads.command(command, self.rest.command_ids, options)
        return await self.interactions.deliver(
            COMMAND, channel, user_id, data, interaction_id=interaction_id, wait=wait
        )

    async def autocomplete(self, channel, user_id, command, focused, /, **options):
        data = payloads.command(command, self.rest.command_ids, {focused: ""} | options, focused)
        return await self.interactions.deliver(AUTOCOMPLETE, channel, user_id, data, wait=WAIT)

    async def click(self, message, user_id, button, *, values=None, interaction_id=None, wait=WAIT):
        """Press a button, by label or custom id, on a Message or a Reply. With `values`, use a select menu."""
        if isinstance(message, Reply):
            message = message.message
        data = {"custom_id": message.buttons.get(button, button), "component_type": 2}
        if values is not None:
            data |= {"component_type": 3, "values": list(values)}
        return await self.interactions.deliver(
            COMPONENT, message.channel, user_id, data, source=message, interaction_id=interaction_id, wait=wait
        )

    async def submit(self, reply, user_id, fields, *, interaction_id=None, wait=WAIT):
        """Fill in the modal that `reply` opened. `fields` maps a custom id to text, or to a list for a select."""
        answers = [
            {"type": 4, "custom_id": key, "value": value}
            if isinstance(value, str)
            else {"type": 3, "custom_id": key, "values": list(value)}
            for key, value in fields.items()
        ]
        data = {
            "custom_id": reply.modal["custom_id"],
            "components": [{"type": 18, "component": answer} for answer in answers],
        }
        return await self.interactions.deliver(
            MODAL_SUBMIT, reply.channel, user_id, data, source=reply.source, interaction_id=interaction_id, wait=wait
        )

    def attach(self, name, data):
        """A file for a command's option, which the bot can download."""
        number = self.world.ids.next()
        path = f"/attachments/{number}"
        self.rest.attachments[path] = data
        return Attachment(number, name, len(data), f"http://127.0.0.1:{self.port}{path}")

    def new_id(self):
        """An interaction id, for delivering one interaction twice."""
        return self.world.ids.next()

    # Trouble

    def fail(self, route, *, code=0, status=None, channel=None, times=1, after=False, drop=False, retry_after=0.05):
        """Fail the next requests on a route, such as "send" or "edit": by default with a 500 and no effect.

        With `after`, the request takes effect first. With `drop`, the connection is cut in place of an answer.
        """
        if route not in self.rest.route_names:
            raise ValueError(f"No route {route!r}; there are {sorted(self.rest.route_names)}")
        fault = Fault(route, channel and channel.id, code, status, retry_after, after, drop, times)
        self.faults.pending.append(fault)
        return fault

    def clear_faults(self):
        self.faults.pending.clear()

    def set_latency(self, *, before=0, after=0):
        """Delay each channel send before and after it is stored, by seconds or by a function that gives them."""
        self.faults.latency_before, self.faults.latency_after = before, after

    def set_channel_rate(self, limit, seconds=5.0):
        """Allow so many requests on each route of each channel in each window. None lifts the limit."""
        self.faults.rate = None if limit is None else (limit, seconds)

    def forget_nonces(self):
        """As after an outage longer than Discord's memory."""
        self.channels.nonces.clear()

    # Watching

    def count(self, route, channel=None):
        """How many requests came on a route, refused ones included."""
        return sum(r.route == route and (channel is None or r.channel_id == channel.id) for r in self.requests)

    async def until(self, condition, *, wait=10.0, every=0.005):
        """Wait for `condition()` to give something true, and give it back."""
        deadline = time.perf_counter() + wait
        while not (result := condition()):
            if time.perf_counter() > deadline:
                raise TimeoutError(f"Still false after {wait} s")
            await asyncio.sleep(every)
        return result

    async def quiet(self, seconds=0.2, *, wait=10.0):
        """Wait until no request has come for so many seconds."""
        start = time.perf_counter()

        def is_quiet():
            return time.perf_counter() - max(start, self.requests[-1].time if self.requests else 0) >= seconds

        await self.until(is_quiet, wait=wait + seconds)
