"""A GM by role, in a server whose roles discord.py has not cached."""

from tests.support.forked import Forked
from tests.support.loopback.member import Member
from tests.support.loopback.payloads import Picked
from tests.support.loopback.server import Discord

REFEREES = 700_000_000_000_000_007


async def test_an_appointed_role_counts_in_a_server_that_took_the_commands_without_the_bot(tmp_path, url):
    async with Discord(servers=0) as discord, Forked(discord, tmp_path, DATABASE_URL=url):
        discord.add_commands_only()
        manager, referee = Member(discord, manager=True), Member(discord, 2, roles=(5, REFEREES))
        await manager("newchar", name="Jack")
        await manager("campaign appoint", who=Picked(9, "roles", {"id": str(REFEREES), "name": "Referees"}))

        assert "HP 31/32" in await referee("gm damage", character="Jack", amount="1")
        assert "Only a GM" in await Member(discord, 3, roles=(5,)).privately("gm damage", character="Jack", amount="1")
