import asyncio
import logging
import shutil

import pytest
from hypothesis import settings

from bot.storage.migrate import migrate
from tests.support.game import playing

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "empty.db"
    asyncio.run(migrate(f"sqlite:///{path}"))
    return path


@pytest.fixture
def url(empty_database, tmp_path):
    """A migrated, empty database."""
    return f"sqlite:///{shutil.copy(empty_database, tmp_path / 'test.db')}"


@pytest.fixture
async def game(url, caplog):
    """The bot in a server. A logged error fails the test, unless the test has cleared `caplog`."""
    async with playing(url) as game:
        yield game
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
def gm(game):
    return game.gm


@pytest.fixture
def ana(game):
    return game.ana


@pytest.fixture
def ben(game):
    return game.ben
