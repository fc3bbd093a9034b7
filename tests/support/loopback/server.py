"""The gateway and the REST routes."""

import asyncio
import itertools
import json
import struct
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from socket import SO_LINGER, SOL_SOCKET
from typing import Any, Literal, Self

from aiohttp import web
from discord import InteractionResponseType as Answer

from tests.support.loopback import payloads
from tests.support.loopback.payloads import APPLICATION, Json
from tests.support.loopback.reply import DEADLINE, Reply

_DISPATCH, _HEARTBEAT, _IDENTIFY, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 10, 11


@dataclass(frozen=True)
class Trouble:
    """What befalls one first answer: a wait before Discord takes it, or an HTTP error in its place."""

    delay: float = 0
    status: int = 0
    reset: Literal["before", "after"] | None = None
    """Whether the connection is reset, before Discord has taken the answer or after."""


@dataclass
class Shard:
    socket: web.WebSocketResponse
    guilds: set[int]
    sequence: Iterator[int] = field(default_factory=lambda: itertools.count(1))

    async def dispatch(self, event: str, data: Json) -> None:
        await self.socket.send_json({"op": _DISPATCH, "t": event, "s": next(self.sequence), "d": data})


class Discord:
    def __init__(self, servers: int = 1) -> None:
        self.guilds = [payloads.guild_id(number) for number in range(servers)]
        self.shards: dict[int, Shard] = {}
        self.clock_behind = 0.0
        """Seconds by which Discord's clock is behind the host's."""
        self.syncs = 0
        self.commands: list[Json] = []
        self.troubles: deque[Trouble] = deque()
        self.replies: dict[str, Reply] = {}
        self._messages: dict[str, Json] = {}
        self._uploads: dict[str, bytes] = {}

    async def __aenter__(self) -> Self:
        app, webhook = web.Application(client_max_size=2**25), "/api/webhooks/{application}/{token}"
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/api/gateway/bot", self._find_gateway)
        app.router.add_get("/api/users/@me", self._me)
        app.router.add_get("/api/oauth2/applications/@me", self._application)
        app.router.add_put("/api/applications/{application}/commands", self._sync)
        app.router.add_get("/api/applications/{application}/commands", self._list_commands)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._answer)
        app.router.add_post(webhook, self._follow_up)
        app.router.add_patch(webhook + "/messages/@original", self._edit_original)
        app.router.add_get(webhook + "/messages/@original", self._original)
        app.router.add_patch(webhook + "/messages/{id}", self._edit)
        app.router.add_delete(webhook + "/messages/@original", self._delete_original)
        app.router.add_patch("/api/channels/{channel}/messages/{id}", self._edit)
        app.router.add_get("/uploads/{id}", self._download)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.port: int = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    async def deliver(self, interaction: Json, late: float = 0) -> Reply:
        """Send an interaction, perhaps not for the first time, to its server's shard."""
        reply = self.replies.setdefault(interaction["token"], Reply(interaction, late))
        (shard,) = (shard for shard in self.shards.values() if int(interaction["guild_id"]) in shard.guilds)
        await shard.dispatch("INTERACTION_CREATE", interaction)
        return reply

    def add_commands_only(self) -> None:
        """One more server, whose interactions reach the first shard although the gateway never announced it."""
        self.guilds.append(payloads.guild_id(len(self.guilds)))
        self.shards[0].guilds.add(self.guilds[-1])

    def upload(self, name: str, data: bytes) -> payloads.Picked:
        key = str(payloads.snowflake())
        self._uploads[key], url = data, f"http://127.0.0.1:{self.port}/uploads/{key}"
        told = {"id": key, "filename": name, "size": len(data), "url": url, "proxy_url": url}
        return payloads.Picked(11, "attachments", told)

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self._uploads[request.match_info["id"]])

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        try:
            async for frame in socket:
                event = json.loads(frame.data)
                if event["op"] == _HEARTBEAT:
                    await socket.send_json({"op": _HEARTBEAT_ACK})
                elif event["op"] == _IDENTIFY:
                    await self._welcome(socket, *event["d"].get("shard", (0, 1)))
        finally:
            self.shards = {number: shard for number, shard in self.shards.items() if shard.socket is not socket}
        return socket

    async def _welcome(self, socket: web.WebSocketResponse, number: int, count: int) -> None:
        shard = Shard(socket, {guild for guild in self.guilds if (guild >> 22) % count == number})
        ready = {
            "user": payloads.user(APPLICATION),
            "session_id": str(payloads.snowflake()),
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "shard": [number, count],
            "guilds": [{"id": str(guild), "unavailable": True} for guild in shard.guilds],
        }
        await shard.dispatch("READY", ready)
        for guild in shard.guilds:
            await shard.dispatch("GUILD_CREATE", payloads.server(guild))
        self.shards[number] = shard

    async def _find_gateway(self, request: web.Request) -> web.Response:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": f"ws://127.0.0.1:{self.port}/gateway", "shards": 1, "session_start_limit": limit})

    async def _me(self, request: web.Request) -> web.Response:
        return _json(payloads.user(APPLICATION))

    async def _application(self, request: web.Request) -> web.Response:
        return _json(payloads.application())

    async def _sync(self, request: web.Request) -> web.Response:
        self.syncs += 1
        commands = await request.json()
        self.commands = [{**each, "id": str(payloads.snowflake()), "application_id": APPLICATION} for each in commands]
        return _json(self.commands)

    async def _list_commands(self, request: web.Request) -> web.Response:
        return _json(self.commands)

    async def _answer(self, request: web.Request) -> web.Response:
        reply, body = self.replies[request.match_info["token"]], await _body(request)
        if self.troubles:
            trouble = self.troubles.popleft()
            if trouble.reset:
                taken = self._take(reply, body) if trouble.reset == "after" else web.Response()
                _reset(request)
                return taken
            await asyncio.sleep(trouble.delay)
            if trouble.status:
                return _json({"code": 0, "message": "Trouble"}, trouble.status)
        return self._take(reply, body)

    def _take(self, reply: Reply, body: Json) -> web.Response:
        if reply.latency is not None:
            return _json({"code": 40060, "message": "Already acknowledged"}, 400)
        if reply.age > DEADLINE:
            return _json({"code": 10062, "message": "Unknown interaction"}, 404)
        reply.latency, kind, data = reply.age, Answer(body["type"]), body.get("data") or {}
        reply.deferred = kind is Answer.deferred_channel_message
        reply.changed.set()
        if kind in (Answer.autocomplete_result, Answer.modal):
            reply.choices, reply.form = data.get("choices", []), data if kind is Answer.modal else None
            return _json({"interaction": {"id": reply.interaction["id"]}})
        if kind is Answer.message_update:
            reply.messages.append(payloads.edited(reply.interaction["message"], data))
        else:
            self._post(reply, data)
        message = reply.messages[0]
        receipt = {"id": reply.interaction["id"], "response_message_id": message["id"]}
        return _json({"interaction": receipt, "resource": {"type": kind.value, "message": message}})

    async def _follow_up(self, request: web.Request) -> web.Response:
        body = await _body(request)
        return _json({**self._post(self._touch(request), body), "channel_id": "1"})

    async def _original(self, request: web.Request) -> web.Response:
        return _json({**self._touch(request).messages[0], "channel_id": "1"})

    async def _edit_original(self, request: web.Request) -> web.Response:
        body = await _body(request)
        body.pop("flags", None)  # The first answer fixed who sees it.
        files = (each for each in (await request.post()).values() if isinstance(each, web.FileField))
        self._touch(request).files |= {each.filename: each.file.read() for each in files}
        return _json(payloads.edited(self._touch(request).messages[0], body))

    async def _delete_original(self, request: web.Request) -> web.Response:
        del self._touch(request).messages[0]
        return web.Response(status=204)

    async def _edit(self, request: web.Request) -> web.Response:
        edited = payloads.edited(self._messages[request.match_info["id"]], await _body(request))
        return _json({**edited, "channel_id": "1"})

    def _touch(self, request: web.Request) -> Reply:
        reply = self.replies[request.match_info["token"]]
        reply.changed.set()
        return reply

    def _post(self, reply: Reply, body: Json) -> Json:
        message = payloads.message(body, self.clock_behind)
        self._messages[message["id"]] = message
        reply.messages.append(message)
        return message


def _reset(request: web.Request) -> None:
    """A socket that is closed with no time to linger sends a reset."""
    assert request.transport
    request.transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_LINGER, struct.pack("ii", 1, 0))
    request.transport.abort()


async def _body(request: web.Request) -> Json:
    """A body that has files comes as a form."""
    as_json = request.content_type == "application/json"
    body: Json = await request.json() if as_json else json.loads(str((await request.post())["payload_json"]))
    return body


def _json(value: Any, status: int = 200) -> web.Response:
    """With no charset, as discord.py compares the whole content type."""
    return web.Response(body=json.dumps(value).encode(), status=status, content_type="application/json")
