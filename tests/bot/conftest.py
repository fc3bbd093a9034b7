import json
from pathlib import Path

import pytest

from bot.services.referee import Referee
from rules import limits
from tests.support.campaigns import LIKE_D6
from tests.support.databases import quick_database
from tests.support.dice import Script
from tests.support.seats import Player


@pytest.fixture(autouse=True)
def few_simulated_fights(monkeypatch):
    """Many tests run every command, and `/odds fight` would take seconds each time."""
    monkeypatch.setattr(limits, "SIMULATED_FIGHTS", 40)


@pytest.fixture
async def party(ana, ben):
    """Ana's Jack and Ben's Mira: all 3s, 32 HP, a hand spear, a shield and leather armour."""
    await ana("newchar", name="Jack")
    await ben("newchar", name="Mira")


@pytest.fixture
async def tokens(party, gm):
    """The party, and two tokens for Jack."""
    await gm("gm award", character="Jack", count=2)


@pytest.fixture(params=["d6", "file"])
async def either_game(request, gm):
    """The d6 game, and then a game file like it. Ask for this before `party`."""
    if request.param == "file":
        await gm("campaign start", name="Shadow", file=("shadow.yaml", LIKE_D6.encode()))
    else:
        await gm("campaign start", name="Bronze", system="d6")
    return request.param


@pytest.fixture
def format1():
    return Path(__file__).parent.parent / "fixtures" / "format1"


@pytest.fixture
def saga(format1):
    """A d6 campaign's file, parsed. Its characters begin Jack, Mira, Ogre."""
    return json.loads((format1 / "d6-campaign.json").read_bytes())


@pytest.fixture
async def player(url):
    """A manager with no Discord, for calls that overlap and for long campaigns."""
    database = quick_database(url)
    yield Player(Referee(database, Script(seed=1)), guild=7 << 22, member=123456789012345678)
    await database.close()
