"""A loopback relay in front of the tests' PostgreSQL. It can go silent as a NAT does, and can add TLS."""

import asyncio
import contextlib

from sqlalchemy import make_url

ASKS_FOR_TLS = bytes.fromhex("0000000804d2162f")


class Relay:
    def __init__(self, url, tls):
        self.url = None
        self.links = []  # Each connection so far, as its two writers.
        self._far, self._tls, self._dropped = make_url(url), tls, set()

    def drop(self, links):
        """Nothing more passes on these, not even a hang-up. New connections work."""
        self._dropped.update(writer for link in links for writer in link)

    async def _pipe(self, reader, writer):
        with contextlib.suppress(OSError):
            while data := await reader.read(65536):
                if writer not in self._dropped:
                    writer.write(data)
        if writer not in self._dropped:
            writer.close()

    async def serve(self, near_reader, near_writer):
        if self._tls:
            try:
                assert await near_reader.readexactly(8) == ASKS_FOR_TLS
                near_writer.write(b"S")
                await near_writer.start_tls(self._tls)
            except OSError:
                near_writer.close()
                return
        far_reader, far_writer = await asyncio.open_connection(self._far.host, self._far.port or 5432)
        self.links.append((near_writer, far_writer))
        await asyncio.gather(self._pipe(near_reader, far_writer), self._pipe(far_reader, near_writer))


@contextlib.asynccontextmanager
async def relay(url, tls=None):
    made = Relay(url, tls)
    async with await asyncio.start_server(made.serve, "127.0.0.1", 0) as server:
        made.url = make_url(url).set(host="127.0.0.1", port=server.sockets[0].getsockname()[1]).render_as_string(False)
        try:
            yield made
        finally:
            for link in made.links:
                for writer in link:
                    writer.transport.abort()
