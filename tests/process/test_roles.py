"""A GM by role, where discord.py has not cached that role."""

from tests.support.loopback.member import Member
from tests.support.loopback.payloads import Picked

REFEREES = 700_000_000_000_000_007


async def test_an_appointed_role_counts_although_the_server_never_listed_it(discord, gm):
    await gm("campaign appoint", who=Picked(9, "roles", {"id": str(REFEREES), "name": "Referees"}))

    assert "HP 31/32" in await Member(discord, 2, roles=(5, REFEREES))("gm damage", character="Jack", amount="1")
    assert "Only a GM" in await Member(discord, 3, roles=(5,)).privately("gm damage", character="Jack", amount="1")
