"""The guard that keeps a process under test away from the real Discord."""

import socket
import sys

import pytest

from tests.support.forked import Forked
from tests.support.loopback.process import Process

ATTEMPTS = {
    "connecting to": "socket.create_connection(('127.0.0.1', {port}))",
    "looking up": "socket.getaddrinfo('127.0.0.2', 0, flags=socket.AI_NUMERICHOST)",  # It never asks a name server.
}


@pytest.mark.parametrize("kind", [Process, Forked])
@pytest.mark.parametrize("attempt", ATTEMPTS)
async def test_a_confined_process_reaches_only_what_it_was_given(discord, tmp_path, attempt, kind):
    with socket.create_server(("127.0.0.1", 0)) as bystander:
        script = tmp_path / "stray.py"
        script.write_text("import socket\n" + ATTEMPTS[attempt].format(port=bystander.getsockname()[1]))
        process = kind(discord, tmp_path, [sys.executable, str(script)])
        process.spawn()

        assert await process.finished() == 1

    assert f"confined to loopback, so not {attempt}" in process.output
