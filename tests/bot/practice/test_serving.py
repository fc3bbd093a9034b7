"""Who the practice table answers, and what it shows them."""

import asyncio
from unittest import mock

import aiohttp
from yarl import URL

from bot.practice import practice_table
from bot.storage.database import Database
from bot.storage.errors import Busy


async def test_only_the_page_is_answered_and_only_with_what_its_seat_may_see():
    async with practice_table() as address, aiohttp.ClientSession() as http:
        url = URL(address)
        ours = {"Origin": str(url.origin())}

        async def status(method, address, **more):
            async with http.request(method, address, **more) as response:
                return response.status

        async def run(seat, text):
            async with http.post(url / "run", json={"seat": seat, "text": text}, headers=ours) as response:
                return await response.json()

        async def seen(seat):
            async with http.get(url / "messages", params={"seat": seat}) as response:
                return await response.json()

        assert url.host == "127.0.0.1"
        async with http.get(url) as page:
            assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert await status("GET", url.origin()) == await status("GET", url.origin() / "guess/messages") == 404
        assert await status("GET", url / "static/missing.js") == 404
        assert await status("GET", url, headers={"Host": "elsewhere.example"}) == 403
        roll = {"seat": "GM", "text": "/roll 1d6"}
        assert await status("POST", url / "run", json=roll) == 403
        assert await status("POST", url / "run", json=roll, headers={"Origin": "http://elsewhere.example"}) == 403
        assert await status("POST", url / "run", json={**roll, "seat": "Nobody"}, headers=ours) == 400
        assert await seen("Player One") == []

        # The simulator takes one action at a time, but two windows may send at once.
        answers = await asyncio.gather(run("Player One", "/odds roll 2d6"), run("GM", "/roll 1d6 note:a trap"))
        assert all(each["answer"] for each in answers)
        (public,) = await seen("Player Two")
        assert public["cause"] == {"seat": "GM", "verb": "used", "what": "/roll"}
        (chart,) = [file for message in await seen("Player One") for file in message["files"]]
        async with http.get(url / chart["path"], params={"seat": "Player One"}) as response:
            assert (await response.read()).startswith(b"\x89PNG")
        async with http.get(url / chart["path"], params={"seat": "Player Two"}) as response:
            assert "mistake" in await response.json()

        stale = {"seat": "GM", "message": public["id"], "control": "gone"}
        async with http.post(url / "press", json=stale, headers=ours) as response:
            assert "nothing was done twice" in (await response.json())["mistake"]
        with mock.patch.object(Database, "read_for", side_effect=Busy):
            async with http.get(url / "campaign") as response:
                assert "too busy" in (await response.json())["mistake"]
