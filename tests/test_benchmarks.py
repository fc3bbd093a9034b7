"""The benchmarks still run, and print the tables that the manual has."""

import os
import re
import subprocess
import sys
from pathlib import Path

TOP = Path(__file__).parent.parent


def headings(markdown):
    return re.findall(r"^### .*", markdown, re.MULTILINE)


def test_the_quick_benchmark_prints_the_manuals_tables_and_leaves_no_files(tmp_path):
    command, env = [sys.executable, "-m", "benchmarks", "--quick"], {**os.environ, "TMPDIR": str(tmp_path)}

    run = subprocess.run(command, cwd=TOP, env=env, capture_output=True, text=True, timeout=600)

    assert run.returncode == 0, run.stderr
    assert headings(run.stdout) == headings((TOP / "docs" / "performance.md").read_text(encoding="utf-8"))
    assert len(re.findall(r"^\| `/check` \| \d", run.stdout, re.MULTILINE)) == 4
    assert not list(tmp_path.iterdir())
