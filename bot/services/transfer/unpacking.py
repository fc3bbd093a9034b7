"""An upload, as the JSON pages that it holds."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

from bot.model.consistency import require
from bot.services.core import files
from bot.services.core.entry_size import MAX_PATCH_BYTES
from bot.services.transfer.old_pages import without_oversized_patches
from bot.services.transfer.packing import MAX_UNPACKED, MAX_UPLOADED
from bot.services.transfer.schema import FORMAT, PART_FILE, VERSION, PartLabel
from rules import Refusal

Page = bytes | Callable[[], bytes]
"""For one that is too large as it stands, the worker's job that cuts it down."""
MAX_PAGES = 2_000
_MAX_LABEL = 4 * 2**10
_WHOLE = PartLabel(export="whole", part=1, parts=1)
_ZIP, _LISTING = b"PK", b"PK\x01\x02"
_AS_EXPORTED = b'{\n"format": '
_ADVICE = "Nothing was saved. Use a file from `/campaign export`."


def unpack(data: bytes) -> tuple[PartLabel, Iterator[Page]]:
    """Which part this is, and its pages, each unpacked only when it is asked for."""
    if not data.startswith(_ZIP):
        return _WHOLE, iter([data])
    if data.count(_LISTING) > MAX_PAGES:
        raise Refusal(f"That zip passes the limit of {MAX_PAGES:,} files. {_ADVICE}")
    with _unzipping():
        archive = zipfile.ZipFile(io.BytesIO(data))
    listed = sorted(archive.infolist(), key=_name)
    files.check_size(sum(file.file_size for file in listed), MAX_UNPACKED, "a campaign, unpacked,")
    # Zipping a folder again by hand adds the folder itself, and on a Mac hidden files.
    pages = [file for file in listed if _name(file).endswith(".json") and not _name(file).startswith(".")]
    label = _WHOLE
    if labelled := next((page for page in pages if _name(page) == PART_FILE), None):
        pages.remove(labelled)
        files.check_size(labelled.file_size, _MAX_LABEL, PART_FILE)
        fields = read_page(_page(archive, labelled))
        with files.within(f"{PART_FILE}, "):
            files.check_values(fields)
            label = PartLabel.model_validate(fields)
            require(label.part <= label.parts, "part", "it is more than parts")
    if not pages:
        raise Refusal(f"That zip has no JSON file in it: a recap or a list of rolls can't be imported. {_ADVICE}")
    return label, (
        _page(archive, page) if page.file_size <= MAX_UPLOADED else partial(_cut_down, data, page) for page in pages
    )


def _name(listed: zipfile.ZipInfo) -> str:
    return PurePosixPath(listed.filename).name.lower()


def _page(archive: zipfile.ZipFile, listed: zipfile.ZipInfo) -> bytes:
    with _opened(archive, listed) as packed:
        return packed.read(listed.file_size + 1)


def _cut_down(data: bytes, listed: zipfile.ZipInfo) -> bytes:
    page = io.BytesIO()
    with _opened(zipfile.ZipFile(io.BytesIO(data)), listed) as packed:
        for piece in without_oversized_patches(packed):
            files.check_size(page.tell() + len(piece), MAX_UPLOADED, "one JSON file in a zip")
            page.write(piece)
    return page.getvalue()


@contextmanager
def _opened(archive: zipfile.ZipFile, listed: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    # With the other methods, zipfile unpacks all that it is given, whatever size the listing claims.
    if listed.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal(f"That zip is compressed by a method other than Deflate. {_ADVICE}")
    with _unzipping(), archive.open(listed) as packed:
        yield packed


def read_page(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_PATCH_BYTES and data.startswith(_AS_EXPORTED):
        data = b"".join(without_oversized_patches(io.BytesIO(data)))
    return files.read_document(data, FORMAT, VERSION, "`/campaign export`")


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError):
        raise Refusal(f"That zip is damaged, cut short or locked with a password. {_ADVICE}") from None
