"""The bot keeps little in memory, and does not keep searching what it does keep."""

import gc
import subprocess
import sys
from unittest import mock

import discord


def test_the_bot_itself_loads_nothing_that_only_charts_upgrades_or_practice_need():
    loaded = subprocess.check_output([sys.executable, "-c", "import sys, bot.hosting.serving; print(*sys.modules)"])
    assert not {b"PIL", b"alembic", b"simcord", b"psycopg"} & set(loaded.split())


async def test_what_was_loaded_at_the_start_is_never_searched_for_garbage(game):
    with (
        mock.patch.object(discord.AutoShardedClient, "connect"),
        mock.patch.object(gc, "set_threshold"),
        mock.patch.object(sys, "setswitchinterval"),
    ):
        try:
            await game.bot.connect()
            assert not any(each is game.bot.tree for each in gc.get_objects())
        finally:
            gc.unfreeze()
