import pytest

from tests.support.forked import Forked
from tests.support.loopback.member import Member
from tests.support.loopback.server import Discord


@pytest.fixture
async def discord():
    async with Discord(servers=4) as discord:
        yield discord


@pytest.fixture
async def bot(discord, url, tmp_path):
    """`heartbreaker run`, connected. A traceback in its output fails the test."""
    async with Forked(discord, tmp_path, DATABASE_URL=url) as bot:
        yield bot
    assert "Traceback" not in bot.output


@pytest.fixture
async def gm(discord, bot):
    """The GM of the first server, who plays Jack."""
    gm = Member(discord, manager=True)
    await gm("newchar", name="Jack")
    return gm
