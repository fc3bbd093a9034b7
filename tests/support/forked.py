"""A bot in a process of its own that starts at once, as it is forked from one that has done the importing.

Importing is most of a start, and the suite has dozens. The story and the bare command still start from nothing.
"""

import multiprocessing
import os
import sys

from tests.support.loopback import confined
from tests.support.loopback.process import Process

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["bot.cli", "bot.hosting.serving", "alembic.command"])


class Forked(Process):
    @property
    def exit_code(self):
        return self._child.exitcode

    def _launch(self, ports):
        _, *script = self._command
        self._child = _FORKS.Process(target=_run, args=(ports, script, self._folder, self._settings, self._log))
        self._child.start()


def _run(ports, script, folder, settings, log):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(settings)
    with log.open("a") as opened:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(opened.fileno(), stream.fileno())
            stream.reconfigure(line_buffering=True)
    confined.run(ports, script)
