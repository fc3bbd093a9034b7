"""Bounds on what play may store, so that whatever the bot exports, it can import."""

from collections.abc import Sequence

from pydantic import TypeAdapter

from bot.model.entries import Part, Patch
from bot.model.records import Campaign
from rules import Refusal

MAX_PATCH_BYTES, MAX_PART_BYTES = 2 * 2**20, 4 * 2**20
"""The limits on one entry's JSON. Together they fit in one page of an export."""
MAX_CHARACTERS = 100_000
"""The limit on all the characters that a campaign has ever had."""
_SURELY_FEW = 3
_PATCHES, _PARTS = TypeAdapter(list[Patch]), TypeAdapter(list[Part])


def check(campaign: Campaign, patches: Sequence[Patch], parts: Sequence[Part]) -> None:
    if campaign.last_character > MAX_CHARACTERS and any(part.who == campaign.last_character for part in parts):
        raise Refusal(f"A campaign can have {MAX_CHARACTERS:,} characters in all. `/campaign start` begins a new one.")
    if len(patches) + len(parts) > _SURELY_FEW and (
        len(_PATCHES.dump_json([*patches], exclude_defaults=True)) > MAX_PATCH_BYTES
        or len(_PARTS.dump_json([*parts], exclude_defaults=True)) > MAX_PART_BYTES
    ):
        raise Refusal("That is too much for one entry, so nothing was changed. Do it for fewer characters at a time.")
