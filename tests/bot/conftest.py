import pytest


@pytest.fixture
async def party(ana, ben):
    """Ana's Jack and Ben's Mira: all 3s, 32 HP, a hand spear, a shield and leather armour."""
    await ana("newchar", name="Jack")
    await ben("newchar", name="Mira")


@pytest.fixture
async def tokens(party, gm):
    """The party, and two tokens for Jack."""
    await gm("gm award", character="Jack", count=2)
