"""What every file that we export and import has in common."""

import json
import re
from typing import Any

from rules import Refusal
from rules.names import fold


def file_name(name: str, ending: str) -> str:
    return f"{re.sub(r'[^a-z0-9]+', '-', name.lower()).strip('-') or 'export'}.{ending}"


def to_json(document: object) -> bytes:
    return json.dumps(document, ensure_ascii=False, indent=2).encode()


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        most = f"{limit // 2**20} MiB" if limit >= 2**20 else f"{limit // 2**10} KiB"
        raise Refusal(f"That file is too large: the limit for {what} is {most}. Nothing was saved.")


def read_document(data: bytes, kind: str, newest: int, command: str) -> dict[str, Any]:
    """A JSON file's top level, once it is known to be of this `kind` and of a version that we can read."""
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That file is not whole JSON: it goes wrong at line {error.lineno}, column {error.colno}. "
            f"It may have been cut short. Use a file from {command}."
        ) from None
    except (ValueError, RecursionError):
        raise Refusal(f"That file can't be read as JSON in UTF-8 or UTF-16. Use a file from {command}.") from None
    if not isinstance(document, dict) or fold(str(document.get("format"))[:100]) != fold(kind):
        raise Refusal(f"That file's format field is not “{kind}”. Use a file from {command}.")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise Refusal(f"That file's version field is missing or not a number. Use a file from {command}.")
    if version > newest:
        raise Refusal(
            f"That file's version is newer than {newest}, the newest this bot reads. Ask its host to upgrade."
        )
    return document
