"""The real bot and a real database, in a simulated server. Every reply is checked against Discord's limits."""

import re
from collections import namedtuple
from contextlib import asynccontextmanager
from functools import partial
from unittest import mock

import discord
import simcord
import simcord.interactions

from bot.app import Heartbreaker
from bot.practice.posts import posted_by_the_last_action
from bot.storage import driver
from bot.storage.tables import metadata
from bot.ui.exchange import SEE_BELOW
from tests.support.databases import quick_database
from tests.support.dice import Script
from tests.support.reading import as_read

_EVERY_ROW = {
    table.name: (table.select().order_by(*table.primary_key), namedtuple("Row", table.columns.keys()))
    for table in metadata.sorted_tables
}


def units(text):
    return len(text.encode("utf-16-le")) // 2


def _unbounded():
    """Let an option past its declared bounds, as a client with an old list of commands would, for the bot to refuse."""
    validate = simcord.interactions.validate_option_value

    def without_bounds(command, option, value):
        bounds = ("max_length", "min_value", "max_value")
        return validate(command, {key: told for key, told in option.items() if key not in bounds}, value)

    return mock.patch.object(simcord.interactions, "validate_option_value", without_bounds)


class Reply:
    """What the bot answered. It is live, so later edits show."""

    env = None
    """The simulator that is running."""

    def __init__(self, result):
        assert result.acknowledged, "the application did not respond"
        self.result, self.posted = result, posted_by_the_last_action(self.env)
        for message in self.messages:
            assert 0 < units(message.content) <= 2000
        assert all(units(label) <= 80 for label in self.buttons)
        assert all(len(message.components) <= 5 for message in self.messages)
        ids = [(message.id, item["custom_id"]) for message, item in self.controls]
        assert len(set(ids)) == len(ids)
        for _, item in self.controls:
            values = [option["value"] for option in item.get("options", ())]
            assert len(set(values)) == len(values) <= 25
            assert all(0 < len(text) <= 100 for text in (item["custom_id"], *values))

    @property
    def messages(self):
        """Without the private line that stands in for a public answer, where one does."""
        sent = (self.result.response, *sorted((*self.result.followups, *self.posted), key=lambda message: message.id))
        return [message for message in sent if message and message.content != SEE_BELOW]

    @property
    def raw(self):
        return "\n".join(message.content for message in self.messages)

    @property
    def text(self):
        return as_read(self.raw)

    @property
    def private(self):
        return all(message.ephemeral for message in self.messages)

    @property
    def controls(self):
        return [
            (message, item) for message in self.messages for row in message.components for item in row["components"]
        ]

    @property
    def buttons(self):
        return [item["label"] for _, item in self.controls if item["type"] == 2]

    @property
    def choices(self):
        return [option["label"] for _, item in self.controls if item["type"] == 3 for option in item["options"]]

    @property
    def form_value(self):
        return self.result.modal["components"][0]["component"].get("value", "")

    async def files(self):
        return {file.filename: await file.read() for message in self.messages for file in message.attachments}

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.buttons}>"


class Member:
    """`command` and `press` expect a public answer; `privately` and `refused`, a private one."""

    def __init__(self, game, actor, channel):
        self.game, self.actor, self.channel, self.id = game, actor, channel, actor.id

    def at(self, channel):
        return Member(self.game, self.actor, channel)

    async def slash(self, command, /, *, faces=None, **options):
        """Run a command. With `faces`, exactly those dice must be thrown."""
        options = {name.rstrip("_"): getattr(value, "actor", value) for name, value in options.items()}
        with _unbounded():
            return await self._act(lambda: self.actor.slash(self.channel, command, **options), faces)

    async def __call__(self, command, /, **options):
        reply = await self.slash(command, **options)
        assert not reply.private, reply
        return reply

    async def privately(self, command, /, **options):
        reply = await self.slash(command, **options)
        assert reply.private, reply
        return reply

    async def refused(self, command, /, **options):
        """A private answer that threw no dice and changed nothing."""
        before = await self.game.snapshot()
        reply = await self.privately(command, faces=(), **options)
        assert await self.game.snapshot() == before, reply
        return reply

    async def press(self, reply, label, *, faces=None):
        """Press the one button whose label matches a regular expression."""
        found = [(message, item) for message, item in reply.controls if re.search(label, item.get("label", ""))]
        assert len(found) == 1, (label, reply)
        return await self._act(lambda: self.actor.click(found[0][0], custom_id=found[0][1]["custom_id"]), faces)

    async def press_id(self, custom_id):
        """Press a button that an earlier message, or an earlier release, showed."""
        view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Old", custom_id=custom_id))
        view.stop()
        posted = await self.game.bot.get_channel(self.channel.id).send("From long ago", view=view)
        return Reply(await self.actor.click(posted, custom_id=custom_id))

    async def choose(self, reply, value, *, faces=None):
        return await self._act(lambda: self.actor.select(reply.messages[0], [value]), faces)

    async def pick(self, reply, *labels, faces=None):
        """Choose by label, in the first menu that has them all."""
        for message, item in reply.controls:
            values = {option["label"]: option["value"] for option in item.get("options", ())}
            if values.keys() >= set(labels):
                chosen = [values[label] for label in labels]
                return await self._act(partial(self.actor.select, message, chosen, custom_id=item["custom_id"]), faces)
        raise AssertionError((labels, reply, reply.choices))

    async def submit(self, opened, value):
        return await self._act(lambda: self.actor.submit_modal(opened.result, {"value": value}), None)

    async def suggestions(self, command, option, typed="", **filled):
        """Labels, each with its value."""
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(0 < units(choice[key]) <= 100 for choice in choices for key in ("name", "value"))
        return {choice["name"]: choice["value"] for choice in choices}

    async def full_sheet(self, **options):
        return await self.press(await self.slash("sheet", **options), "^Full sheet$")

    async def read_on(self, reply, button="More"):
        """The text of this page and of every one after it."""
        pages = [reply.text]
        while button in reply.buttons:
            reply = await self.press(reply, f"^{button}$")
            pages.append(reply.text)
        return "\n".join(pages)

    async def _act(self, action, faces):
        dice = self.game.dice
        before = dice.thrown
        dice.show(*faces or ())
        reply = Reply(await action())
        if faces is not None:
            assert dice.thrown - before == len(faces), reply
        return reply


class Game:
    """A server with a GM who has Manage Server, and two players."""

    def __init__(self, url, rate_limit):
        self.url, self.rate_limit, self.dice = url, rate_limit, Script(seed=1)
        self.bot = self._new_bot()

    def seat(self, env):
        self.env, self.guild = env, env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ana, self.ben = self.member("gm", manager=True), self.member("ana"), self.member("ben")

    def member(self, name, *, manager=False, roles=(), guild=None, channel=None):
        guild, roles = guild or self.guild, list(roles)
        if manager:
            roles.append(guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True)))
        return Member(self, guild.add_member(self.env.create_user(name), roles=roles), channel or self.channel)

    def stranger(self):
        """The manager of another server."""
        guild = self.env.create_guild("Elsewhere")
        return self.member("stranger", manager=True, guild=guild, channel=guild.create_text_channel("theirs"))

    async def restart(self):
        await self.bot.database.close()
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)

    async def snapshot(self, with_facts=True):
        """Every row in the database. The facts are the bot's own notes, such as which questions are answered."""

        def read(store):
            return {
                name: [row_type(**row) for row in driver.select(store.connection, query, {})]
                for name, (query, row_type) in _EVERY_ROW.items()
                if name != "facts" or with_facts
            }

        return await self.bot.database.read(read)

    def _new_bot(self):
        return Heartbreaker(quick_database(self.url), rate_limit=self.rate_limit, dice=self.dice, shard_count=1)


@asynccontextmanager
async def playing(url, rate_limit=0):
    game = Game(url, rate_limit)
    # Not `simcord.run`: it must be left in the context that entered it, and a fixture's teardown has another.
    env = Reply.env = simcord.Env(game.bot, settle_timeout=30)
    await env.start()
    try:
        game.seat(env)
        await env.settle(idle=0.002)
        yield game
    finally:
        await env.shutdown()
        await game.bot.database.close()
    env.raise_errors()
