"""Serving the page on loopback, behind a secret address."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import discord
from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import AfterValidator, Base64Bytes, BaseModel, ValidationError

from bot.practice import page_data, workshop
from bot.practice.channel import GM, SEATS, Answer, Channel
from bot.practice.command_line import Mistake
from bot.practice.completion import complete
from bot.practice.option_values import Upload
from bot.practice.workshop import Workshop
from bot.storage.errors import Busy, Unavailable
from rules import games
from rules.games import loading

MAX_UPLOAD = 25 * 2**20
_STATIC = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
"""Not `mimetypes`, which on Windows may call a script plain text."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _known(seat: str) -> str:
    if seat not in SEATS:
        raise ValueError("no such seat")
    return seat


class Seated(BaseModel):
    seat: Annotated[str, AfterValidator(_known)]


class File(BaseModel):
    name: str
    data: Base64Bytes


class Typed(Seated):
    text: str
    file: File | None = None


class OnMessage(Seated):
    message: int


class Pressed(OnMessage):
    control: str


class Chosen(Pressed):
    values: list[str]


class Filled(Seated):
    values: dict[str, str | list[str]]


class Draft(BaseModel):
    text: str
    fresh: bool = False
    """Whether it is for a new campaign."""
    base: str | None = None
    """The campaign's text when the edit began."""


def _answered(answer: Answer) -> web.StreamResponse:
    return web.json_response(page_data.answer(answer))


class Routes:
    def __init__(self, channel: Channel, shop: Workshop) -> None:
        self._channel, self._workshop = channel, shop

    def all(self) -> list[web.RouteDef]:
        return [
            web.get("/", self.static),
            web.get("/static/{name}", self.static),
            web.get("/table", self.table),
            web.get("/campaign", self.campaign),
            web.get("/changes", self.changes),
            web.get("/messages", self.messages),
            web.get(r"/files/{message:\d+}/{file:\d+}", self.file),
            web.post("/complete", self.complete),
            web.post("/run", self.run),
            web.post("/press", self.press),
            web.post("/choose", self.choose),
            web.post("/submit", self.submit),
            web.post("/dismiss", self.dismiss),
            web.get("/game/starters", self.starters),
            web.post("/game/check", self.check),
            web.post("/game/fights", self.fights),
            web.post("/game/play", self.play),
        ]

    async def static(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info.get("name", "index.html")
        path = next((path for path in _STATIC.iterdir() if path.name == name), None)
        if path is None:
            raise web.HTTPNotFound
        return web.Response(body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8")

    async def table(self, _: web.Request) -> web.StreamResponse:
        return web.json_response({"seats": SEATS, "mostUpload": MAX_UPLOAD})

    async def campaign(self, _: web.Request) -> web.StreamResponse:
        return web.json_response(await self._workshop.campaign())

    async def changes(self, request: web.Request) -> web.StreamResponse:
        """Server-sent events, so that a second window keeps up."""
        stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await stream.prepare(request)
        with contextlib.suppress(ConnectionError):
            while await self._channel.changed.wait():
                await stream.write(b"data: changed\n\n")
        return stream

    async def messages(self, request: web.Request) -> web.StreamResponse:
        return web.json_response(page_data.messages(self._channel, Seated(**request.query).seat))

    async def file(self, request: web.Request) -> web.StreamResponse:
        message = self._channel.message(Seated(**request.query).seat, int(request.match_info["message"]))
        file = discord.utils.get(message.attachments, id=int(request.match_info["file"]))
        if file is None:
            raise web.HTTPNotFound
        kind = file.content_type if page_data.is_picture(file) else "application/octet-stream"
        return web.Response(body=await file.read(), content_type=kind)

    async def complete(self, request: web.Request) -> web.StreamResponse:
        typed = Typed.model_validate_json(await request.read())
        return web.json_response(asdict(await complete(self._channel, typed.seat, typed.text)))

    async def run(self, request: web.Request) -> web.StreamResponse:
        typed = Typed.model_validate_json(await request.read())
        upload = Upload(typed.file.name, typed.file.data) if typed.file else None
        return _answered(await self._channel.run(typed.seat, typed.text, upload))

    async def press(self, request: web.Request) -> web.StreamResponse:
        pressed = Pressed.model_validate_json(await request.read())
        return _answered(await self._channel.press(pressed.seat, pressed.message, pressed.control))

    async def choose(self, request: web.Request) -> web.StreamResponse:
        chosen = Chosen.model_validate_json(await request.read())
        return _answered(await self._channel.choose(chosen.seat, chosen.message, chosen.control, chosen.values))

    async def submit(self, request: web.Request) -> web.StreamResponse:
        filled = Filled.model_validate_json(await request.read())
        return _answered(await self._channel.submit(filled.seat, filled.values))

    async def dismiss(self, request: web.Request) -> web.StreamResponse:
        on = OnMessage.model_validate_json(await request.read())
        self._channel.dismiss(on.seat, on.message)
        return _answered(Answer())

    async def starters(self, _: web.Request) -> web.StreamResponse:
        return web.json_response(workshop.starters())

    async def check(self, request: web.Request) -> web.StreamResponse:
        draft = Draft.model_validate_json(await request.read())
        return web.json_response(await asyncio.to_thread(workshop.check, draft.text))

    async def fights(self, request: web.Request) -> web.StreamResponse:
        return web.json_response(await workshop.fights(Draft.model_validate_json(await request.read()).text))

    async def play(self, request: web.Request) -> web.StreamResponse:
        draft = Draft.model_validate_json(await request.read())
        game = loading.load(draft.text)
        answer = await (self._workshop.start(game) if draft.fresh else self._workshop.change(game, draft.base))
        return web.json_response({**page_data.answer(answer), "seat": GM if answer.private else None})


@web.middleware
async def _only_our_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse other sites. They can reach loopback through a visitor's browser, but not with our Host and Origin."""
    ours = f"http://{request.host}"
    origin = request.headers.get("Origin", ours if request.method == "GET" else None)
    if request.host.partition(":")[0] not in ("127.0.0.1", "localhost") or origin != ours:
        raise web.HTTPForbidden
    return await handler(request)


@web.middleware
async def _explain_mistakes(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Mistake as mistake:
        return web.json_response({"mistake": str(mistake), "amended": mistake.amended})
    except games.Mistakes as mistakes:
        return web.json_response({"mistake": str(mistakes)})
    except (Busy, Unavailable):
        return web.json_response({"mistake": "The bot is too busy just now. Try again in a moment."})
    except ValidationError:
        raise web.HTTPBadRequest from None


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


@contextlib.asynccontextmanager
async def serving(channel: Channel, shop: Workshop) -> AsyncIterator[str]:
    """Serve the page, and yield its address."""
    secret = secrets.token_urlsafe(18)
    table = web.Application(middlewares=[_explain_mistakes])
    table.add_routes(Routes(channel, shop).all())
    # An upload comes as Base64, which is a third larger.
    site = web.Application(middlewares=[_only_our_page], client_max_size=MAX_UPLOAD * 3 // 2)
    site.on_response_prepare.append(_add_headers)
    site.add_subapp(f"/{secret}", table)
    # An open page never ends its stream of changes, so there is no use in waiting for it.
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=0.05)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/{secret}/"
    finally:
        await runner.cleanup()
