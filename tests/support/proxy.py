"""A network between the bot and a local PostgreSQL server, for a test to break."""

import asyncio
import contextlib

from sqlalchemy import make_url


class Proxy:
    def __init__(self, url):
        self._target, self._port, self._ends = make_url(url), 0, set()
        self.flowing = asyncio.Event()
        """Clear it for a network that goes silent."""
        self.flowing.set()
        self.cut_at = None
        """Bytes at which to drop the connections, just after the server has been sent them."""

    @property
    def url(self):
        return self._target.set(host="127.0.0.1", port=self._port)

    async def mend(self):
        self._listener = await asyncio.start_server(self._join, "127.0.0.1", self._port)
        self._port = self._listener.sockets[0].getsockname()[1]

    def cut(self):
        self._listener.close()
        self._drop()

    def _drop(self):
        while self._ends:
            self._ends.pop().close()

    async def _join(self, from_bot, to_bot):
        from_server, to_server = await asyncio.open_connection(self._target.host, self._target.port or 5432)
        self._ends |= {to_bot, to_server}
        await asyncio.gather(self._carry(from_bot, to_server), self._carry(from_server, to_bot))

    async def _carry(self, source, sink):
        with contextlib.suppress(ConnectionError), contextlib.closing(sink):
            while data := await source.read(65536):
                await self.flowing.wait()
                sink.write(data)
                if self.cut_at and self.cut_at in data:
                    self.cut_at = None
                    self._drop()
