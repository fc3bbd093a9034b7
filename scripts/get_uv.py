"""Install the locked version of uv into the checkout's .tools folder, with only the standard library to hand."""

import hashlib
import importlib.util
import os
import subprocess
import sys
import tempfile
import tomllib
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def fetch_pip(wheel: dict[str, str], folder: str) -> Path:
    """Debian's and Ubuntu's Python come without pip or ensurepip. pip can run from inside its own wheel."""
    try:
        with urllib.request.urlopen(wheel["url"], timeout=60) as response:
            data = response.read()
    except OSError as error:
        sys.exit(f"Can't download pip ({error}). Check the network, and try again.")
    if f"sha256:{hashlib.sha256(data).hexdigest()}" != wheel["hash"]:
        sys.exit("The pip that was downloaded is not the one in uv.lock. Check the network, and try again.")
    file = Path(folder, "pip.whl")
    file.write_bytes(data)
    return file / "pip"


def main() -> None:
    locked = {package["name"]: package for package in tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]}
    with tempfile.TemporaryDirectory() as folder:
        pip = ["-m", "pip"] if importlib.util.find_spec("pip") else [str(fetch_pip(locked["pip"]["wheels"][0], folder))]
        hashes = " ".join(f"--hash={wheel['hash']}" for wheel in locked["uv"]["wheels"])
        wanted = Path(folder, "requirements.txt")
        wanted.write_text(f"uv=={locked['uv']['version']} {hashes}\n")
        # With --target, even a Python that refuses `pip install` agrees, as nothing of its own is touched.
        install = ["install", "--upgrade", "--no-user", "--target", str(ROOT / ".tools"), "-r", str(wanted)]
        environment = {**os.environ, "PIP_REQUIRE_VIRTUALENV": "false"}
        done = subprocess.run([sys.executable, *pip, *install], env=environment, capture_output=True, text=True)
    if done.returncode:
        why = done.stderr.strip().rpartition("\n")[2]
        sys.exit(f"Can't install uv ({why}). Check the network, and try again.")


if __name__ == "__main__":
    main()
