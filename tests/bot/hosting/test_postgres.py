"""URLs as providers hand them out, on a server with TLS and through PgBouncer."""

import asyncio
import os
import socket
from asyncio import to_thread

import psycopg
import pytest
from sqlalchemy import exc

from bot.config import parse_url
from bot.services.referee import Referee
from bot.storage import postgres
from bot.storage.database import Database
from bot.storage.engines import create_engine
from bot.storage.errors import Unavailable
from bot.storage.maintenance import connected
from bot.storage.migrate import migrate
from bot.trouble import Trouble
from tests.support import pg_servers
from tests.support.databases import execute, locked
from tests.support.dice import Script
from tests.support.forked import Forked
from tests.support.loopback.member import Member
from tests.support.loopback.server import Discord
from tests.support.proxy import Proxy
from tests.support.seats import Player

ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
SETTINGS = "SELECT current_setting('lock_timeout'), current_setting('enable_sort'), current_setting('work_mem')"
TRUSTING = "sslmode=verify-full&sslrootcert={}/server.crt"


@pytest.fixture(scope="session")
def started():
    with pg_servers.running() as servers:
        yield servers


@pytest.fixture
async def servers(started, home, monkeypatch):
    """With an empty database, and none of the developer's own PostgreSQL settings."""
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    for statement in ("DROP SCHEMA public CASCADE", "CREATE SCHEMA public"):
        await execute(started.url(), statement)
    return started


async def ask(url, query=ENCRYPTED):
    """On a connection like those that commands use."""
    async with connected(parse_url(url), create_engine) as connection:
        return tuple((await connection.exec_driver_sql(query)).one())


async def test_each_form_of_url_connects_as_it_says(servers):
    encrypted = {
        "": True,
        "sslmode=disable": False,
        "sslmode=require": True,
        "ssl=require": True,
        "sslmode=require&channel_binding=require": True,
        "sslmode=disable&channel_binding=prefer": False,
        "sslmode=verify-ca&sslrootcert={}/server.crt": True,
        f"{TRUSTING}&connect_timeout=10&target_session_attrs=read-write&keepalives=1&gssencmode=disable": True,
        "connect_timeout=0&prepared_statement_cache_size=0&pgbouncer=true&client_encoding=latin1": True,
    }
    assert {query: (await ask(servers.url(query=query)))[0] for query in encrypted} == encrypted


async def test_verify_full_trusts_the_systems_certificates_or_the_users_own(servers, home, monkeypatch):
    forms = ["sslmode=verify-full", "sslrootcert=system", "sslmode=verify-full&sslrootcert=system"]
    for query in forms:
        with pytest.raises(Trouble, match=r"certificate verify failed.*sslrootcert="):
            await ask(servers.url(query=query))

    monkeypatch.setenv("SSL_CERT_FILE", str(servers.folder / "server.crt"))
    for query in forms:
        assert await ask(servers.url(query=query)) == (True,)
        with pytest.raises(Trouble, match="does not match"):
            await ask(servers.url(query=query, host="127.0.0.1"))

    (home / ".postgresql").mkdir()
    (home / ".postgresql/root.crt").write_bytes((servers.folder / "stranger.crt").read_bytes())
    assert await ask(servers.url(query="sslrootcert=system")) == (True,)
    with pytest.raises(Trouble, match="verify failed"):
        await ask(servers.url(query="sslmode=verify-full"))


async def test_a_client_certificate_logs_in(servers, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(servers.folder / "server.crt"))
    for trust in (TRUSTING, "sslrootcert=system&ssl_min_protocol_version=TLSv1.3"):
        url = servers.url(query=trust + "&sslcert={}/holder.crt&sslkey={}/holder.key", user="holder")
        assert await ask(url, "SELECT current_user") == ("holder",)


async def test_a_mistake_in_the_url_is_named(servers):
    mistakes = {
        "sslmode=verify-full&sslrootcert={}/stranger.crt": "verify failed",
        "sslmode=verify-full&sslrootcert={}/missing.crt": "certificate files",
        "sslmode=disable&channel_binding=require": "channel binding",
        "sslmode=always": "sslmode",
        "connect_timeout=soon": "connect_timeout",
        "pasword=secret": 'option "pasword"',
        "options=-c%20nonsense%3D1": "nonsense",
    }
    for query, why in mistakes.items():
        with pytest.raises(Trouble, match=why) as refused:
            await ask(servers.url(query=query))
        assert "secret" not in str(refused.value)
        assert pg_servers.PASSWORD not in str(refused.value)


async def test_connect_timeout_ends_the_wait_for_a_silent_server(home, monkeypatch):
    monkeypatch.setitem(postgres.DEFAULTS, "connect_timeout", "600")
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(Trouble, match="timeout"):
        await asyncio.wait_for(ask(f"postgresql://me@127.0.0.1:{silent.getsockname()[1]}/a?connect_timeout=1"), 60)


def test_options_that_route_the_connection_are_sent_while_connecting(home):
    engine = create_engine("postgres://127.0.0.1/a?options=endpoint%3Dep-1+--search-path%3Da,%5C+b")
    assert engine.url.query["options"] == "endpoint=ep-1"


async def test_a_home_folder_that_is_closed_to_the_bot_is_no_obstacle(servers, home):
    await ask(servers.url())  # Imports whatever connecting needs, while this user may still read it.
    user = os.geteuid()
    home.chmod(0)
    os.seteuid(user or 65534)  # Nothing is closed to root.
    try:
        answers = []
        for query in ("", "sslmode=require"):
            os.environ["HOME"] = str(home)
            answers += await ask(servers.url(query=query))
    finally:
        os.seteuid(user)
        home.chmod(0o700)
    assert answers == [True, True]


@pytest.mark.parametrize("way", ["direct", "session", "transaction"])
async def test_every_statement_has_the_bots_settings_and_the_urls(servers, way):
    url = servers.url(way, "application_name=Our%20table&options=-c%20work_mem%3D7MB")
    assert await ask(url, "SHOW application_name") == ("Our table",)
    async with connected(parse_url(url), create_engine) as connection:
        with pytest.raises(exc.DBAPIError):
            await connection.exec_driver_sql("SELECT 1 / 0")
        for statement in ("SELECT 1", "BEGIN", "COMMIT", "BEGIN ISOLATION LEVEL REPEATABLE READ", "ROLLBACK"):
            await connection.exec_driver_sql(statement)
            assert (await connection.exec_driver_sql(SETTINGS)).one() == ("1500ms", "off", "7MB")


async def test_nothing_is_left_in_a_session_that_other_programs_share(servers):
    url = servers.url("single", "options=-c%20work_mem%3D7MB")
    await migrate(url)
    player = Player(Referee(Database(url), Script(seed=1)))
    try:
        await player.newchar("Jack")
        await player.status("Jack")
        for _ in range(8):  # psycopg would prepare a statement that is run this often.
            await player.check()
        async with await psycopg.AsyncConnection.connect(servers.url("single").replace(" ", "%20")) as other:
            assert await (await other.execute(SETTINGS)).fetchone() == ("0", "on", "4MB")
            assert await (await other.execute("SELECT name FROM pg_prepared_statements")).fetchall() == []
    finally:
        await player.referee.database.close()


@pytest.mark.parametrize("way", ["session", "transaction"])
async def test_two_processes_play_at_once_through_a_pooler_and_outlast_a_lock_and_a_restart(servers, way):
    network = Proxy(servers.url(way, host="127.0.0.1"))
    await network.mend()
    await asyncio.gather(migrate(network.url), migrate(network.url))
    one, other = (Player(Referee(Database(network.url), Script(seed=seed))) for seed in (1, 2))
    try:
        await one.newchar("Jack")
        calls = [call for player in (one, other) * 5 for call in (player.check(), player.status("Jack"))]
        assert {each.footer for each in (await asyncio.gather(*calls))[::2]} == {f"Entry {at}" for at in range(2, 12)}

        async with locked(servers.url()):
            with pytest.raises(Unavailable, match="lock timeout"):
                await one.check()

        network.cut()
        await network.mend()
        assert (await other.status("Jack")).hp == 32
        assert (await other.check()).footer == "Entry 12"
    finally:
        await asyncio.gather(one.referee.database.close(), other.referee.database.close())
        network.cut()


async def test_doctor_and_run_agree_through_a_pooler_with_tls(servers, heartbreaker, home):
    url = servers.url("transaction", "sslmode=require&connect_timeout=20")
    said = await to_thread(heartbreaker, "doctor", database=url)
    assert all(words in said for words in ("through a pooler", "will set it up"))
    async with Discord() as discord, Forked(discord, home, DATABASE_URL=url):
        assert "Jack" in await Member(discord)("newchar", name="Jack")

    said = await to_thread(heartbreaker, "doctor", database=servers.url(query=TRUSTING))
    assert all(words in said for words in ("Connection: direct", "has 1 campaign"))
    assert "Warning" not in said
    await to_thread(heartbreaker, "copy", "sqlite:///back.db", database=url)
    assert "has 1 campaign" in await to_thread(heartbreaker, "doctor", database="sqlite:///back.db")


async def test_doctor_finds_that_the_bot_may_not_make_its_tables(servers, heartbreaker):
    await execute(servers.url(), "GRANT USAGE ON SCHEMA public TO guest")
    url = servers.url(user="guest")
    assert "permission denied" in await to_thread(heartbreaker, "doctor", database=url, fails=True)
    with pytest.raises(Trouble, match="permission denied"):
        await migrate(url)
