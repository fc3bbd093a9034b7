"""Files that members bring."""

import aiohttp
import discord

from rules import Refusal


async def download(file: discord.Attachment) -> bytes:
    """Check `file.size` first: this holds all of it in memory."""
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("Discord would not hand over that file, so nothing was saved. Attach it again.") from None
