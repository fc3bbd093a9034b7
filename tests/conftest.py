import gc
import logging
import os
import random
import shutil
from collections import defaultdict
from unittest import mock

import pytest
from hypothesis import settings

from bot.storage import stopwatch
from bot.storage.migrate import migrate
from tests.support.databases import KINDS, postgres_database, run_apart
from tests.support.effort import at_length
from tests.support.game import playing

pytest.register_assert_rewrite("tests.support.evening", "tests.support.random_play")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("long", derandomize=False, deadline=None, database=None, print_blob=True)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--every-case", action="store_true", help="run every case of the tests that are marked `sampled`")


def pytest_configure(config):
    gc.set_threshold(300_000)  # Enough for most of a test's objects to be garbage by the first time they are searched.
    config.addinivalue_line("markers", "sampled(sweep): one case of this test, or of that named sweep, is run")
    config.addinivalue_line("markers", "both_databases: `url`, and so `game`, is SQLite and then PostgreSQL")


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, as a test often waits for a process, a browser or the disk."""
    return (yield) + 1


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """A sweep keeps the same case on every run. It differs between sweeps, so that many games are played.

    A file that is asked for by name runs whole, as whoever adds a system relies on its sweeps.
    """
    if config.getoption("every_case") or at_length() or config.args_source is not config.ArgsSource.TESTPATHS:
        return
    sweeps = defaultdict(list)
    for item in items:
        if marker := item.get_closest_marker("sampled"):
            database = item.callspec.params.get("url") if hasattr(item, "callspec") else None
            sweeps[marker.args[0] if marker.args else item.originalname, database].append(item)
    for (name, _), cases in sweeps.items():
        left_out = random.Random(name).sample(cases, len(cases) - 1)
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if item not in left_out]


def pytest_collection_finish():
    """As the running bot does, and for the same reason: searching all that is loaded for garbage is slow."""
    gc.freeze()


def pytest_generate_tests(metafunc):
    chosen = any(mark.kwargs.get("indirect") == ["url"] for mark in metafunc.definition.iter_markers("parametrize"))
    if "url" in metafunc.fixturenames and metafunc.definition.get_closest_marker("both_databases") and not chosen:
        metafunc.parametrize("url", KINDS, indirect=True)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skips((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skips((yield))


def _forbid_skips(report):
    if report.skipped and os.environ.get("NO_SKIPS") == "1" and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"NO_SKIPS=1 allows no skips. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _untimed():
    """Or a slow machine would put a server past its share of the event loop, and its next command would be refused."""
    with mock.patch.object(stopwatch, "thread_time", float):  # Always 0.0.
        yield


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "empty.db"
    run_apart(migrate(f"sqlite:///{path}"))
    return path


@pytest.fixture(scope="session")
def empty_postgres():
    with postgres_database() as url:
        run_apart(migrate(url))
        yield url


@pytest.fixture
def postgres_url():
    """A PostgreSQL database with no tables."""
    with postgres_database() as url:
        yield url


@pytest.fixture(params=KINDS)
def blank_url(request, tmp_path):
    """A database of each kind, with no tables."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'blank.db'}"
    return request.getfixturevalue("postgres_url")


@pytest.fixture
def url(request, empty_database, tmp_path):
    """A migrated, empty database."""
    if getattr(request, "param", "sqlite") == "sqlite":
        yield f"sqlite:///{shutil.copy(empty_database, tmp_path / 'test.db')}"
        return
    with postgres_database(like=request.getfixturevalue("empty_postgres")) as url:
        yield url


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
