"""A bot in a process of its own, which can reach only the stand-in and its database."""

import asyncio
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from sqlalchemy import make_url

from tests.support.loopback.reply import PATIENCE
from tests.support.loopback.server import Discord

_CONFINED = Path(__file__).with_name("confined.py")


def heartbreaker() -> list[str]:
    """The Python and the script of `heartbreaker run`: HEARTBREAKER_EXECUTABLE, or else this environment's."""
    script = Path(os.environ.get("HEARTBREAKER_EXECUTABLE") or Path(sys.executable).with_name("heartbreaker")).resolve()
    return [str(script.with_name("python")), str(script), "run"]


class Process:
    """`command` is a Python, a script and its arguments. `settings` are its whole environment, with a made-up token."""

    def __init__(self, discord: Discord, folder: Path, command: Sequence[str] = (), **settings: str) -> None:
        self._discord, self._folder, self._command = discord, folder, command or heartbreaker()
        self._settings = {"HOME": str(folder), "DISCORD_TOKEN": "made.up.token", "RATE_LIMIT": "0", **settings}
        self._shard = int(settings.get("SHARD_IDS", 0))
        self._log = folder / f"{discord.port}-{self._shard}.log"

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        await self.kill()
        if error:
            error.add_note(f"The bot said:\n{self.output}")

    @property
    def output(self) -> str:
        return self._log.read_text()

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def exit_code(self) -> int | None:
        return self._child.poll()

    def spawn(self) -> None:
        ports = [self._discord.port]
        if (database := make_url(self._settings.get("DATABASE_URL", "sqlite://"))).host:
            ports.append(database.port or 5432)
        self._log.touch()
        self._launch(ports)

    def _launch(self, ports: list[int]) -> None:
        python, *script = self._command
        command = (python, "-I", "-u", str(_CONFINED), ",".join(map(str, ports)), *script)
        with self._log.open("a") as log:
            self._child = subprocess.Popen(command, cwd=self._folder, env=self._settings, stdout=log, stderr=log)

    async def start(self) -> None:
        """Spawn it, and wait until its shard has connected."""
        self.spawn()
        await self.until(lambda: self._shard in self._discord.shards or self.exit_code is not None)
        assert self.exit_code is None, self.output

    async def finished(self) -> int:
        """Wait for the exit code."""
        await self.until(lambda: self.exit_code is not None and self._shard not in self._discord.shards)
        assert self.exit_code is not None
        return self.exit_code

    def signal(self, number: signal.Signals) -> None:
        if self.exit_code is None:
            os.kill(self.pid, number)

    async def kill(self) -> None:
        self.signal(signal.SIGKILL)
        await self.finished()

    async def until(self, condition: Callable[[], object]) -> None:
        for _ in range(int(PATIENCE * 200)):
            if condition():
                return
            await asyncio.sleep(0.01)
        raise AssertionError(f"gave up waiting for the bot, which has said:\n{self.output}")
