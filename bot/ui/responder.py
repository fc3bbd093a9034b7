"""The one path from any command, button or form to its answer, whether that is a result, a refusal or a bug."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Literal, TypeVar
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from bot.services.core.seat import Seat
from bot.services.core.table import Table
from bot.services.core.views import Notice, RefusalWithButton, TextForm, View
from bot.services.help.topics import Directory
from bot.services.referee import AlreadyHandled, Referee
from bot.storage.allowances import Allowances
from bot.storage.errors import Busy, Unavailable, Unconfirmed
from bot.ui import render, requests, roles
from bot.ui.channels import Channels
from bot.ui.exchange import Exchange, Sent
from bot.ui.host_links import HostLinks
from bot.ui.lateness import Lateness
from bot.ui.live_cards import LiveCards
from bot.ui.questions import Questions, Work
from bot.ui.render import Page
from bot.ui.sharing import Sharing
from rules import Refusal
from rules.text import counted

log = logging.getLogger(__name__)

BEGIN_WITHIN = 2.0
"""Seconds from its sending. Work that has not begun by then is refused as busy rather than done late."""
SLOW_BEGIN_WITHIN = 60.0
SUGGEST_WITHIN = 2.4
"""Seconds. Autocomplete can't be deferred, so past this it offers nothing."""
RATE_WINDOW = 10
"""Seconds in which a member's allowance of commands comes back."""
SUGGESTIONS_A_COMMAND = 2
"""A member may have this many lists of suggestions for each command that the rate limit allows."""
_REMEMBERED = 3_000
"""Interactions. That is over three seconds of the heaviest load, after which a repeat can't be answered anyway."""

T = TypeVar("T")
Ending = Literal["ok", "refused", "busy", "unavailable", "bug", "repeat", "late"]


class _TooLate(Exception):
    """Discord would not take a deferral, so the member has been told that the bot did not respond."""


class Responder:
    def __init__(self, referee: Referee, rate_limit: int = 0) -> None:
        self.referee = referee
        self.on_answer: Callable[[str, Ending, float], None] | None = None
        """Told the name of each interaction, how it ended, and the seconds that it took."""
        self.on_play: Callable[[int], Awaitable[None]] | None = None
        """Told the server of each interaction."""
        self.lateness: Lateness | None = None
        """Without it, every interaction counts as sent when it arrived."""
        self.directory = Directory()
        self.command_ids: dict[str, int] = {}
        """Both are set once the commands are known."""
        self.host_links = HostLinks()
        self.questions = Questions()
        self._rate_limit = rate_limit
        self._commands = Allowances(rate_limit, RATE_WINDOW) if rate_limit else None
        self._suggestions = Allowances(SUGGESTIONS_A_COMMAND * rate_limit, RATE_WINDOW) if rate_limit else None
        self._seen: LRUCache[int, bool] = LRUCache(_REMEMBERED)
        """The database also refuses a repeat. This covers those that write nothing, and saves the trip."""
        self._sharing, self._channels = Sharing(), Channels()
        self._cards = LiveCards(self._channels)
        referee.is_posted = self._cards.is_posted
        self._in_flight: set[asyncio.Task[object]] = set()
        self._editing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._closing = False

    async def answer(
        self,
        interaction: discord.Interaction,
        work: Work,
        *,
        name: str = "",
        slow: bool = False,
        outdates: bool = False,
    ) -> None:
        """Do `work` and send what comes of it.

        `slow` work is deferred at once. With `outdates`, a result that replaces an entry replaces the pressed message.
        """
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = True
        age = self.lateness.age(interaction.id, time.time()) if self.lateness else 0
        exchange, task = Exchange(interaction, self.command_ids, self._channels, age or 0), asyncio.current_task()
        name = name or (interaction.command.qualified_name if interaction.command else "unknown")
        assert task
        self._in_flight.add(task)
        try:
            ending, reply = await self._attempt(exchange, work, name, slow, doubtful=age is None)
            if reply:
                await self._deliver(exchange, reply, name, outdates)
            if self.lateness and exchange.clock_reading:
                self.lateness.learn(exchange.clock_reading)
            if self.on_answer:
                self.on_answer(name, ending, asyncio.get_running_loop().time() - exchange.arrived)
            await self._note_play(interaction)
        finally:
            exchange.close()
            self._in_flight.discard(task)

    async def suggest(self, interaction: discord.Interaction, offer: Callable[[Table], Sequence[T]]) -> Sequence[T]:
        """What to suggest, which is nothing if anything stands in the way: there is no way to say why."""
        seat = seat_of(interaction)
        if _take_one(self._suggestions, seat.member) or self._sharing.wait_for(seat.guild or seat.member):
            return ()

        async def read() -> Sequence[T]:
            await self._note_play(interaction)
            return await self._sharing.charged(seat.guild or seat.member, self.referee.read(seat, offer))

        try:
            return await asyncio.wait_for(asyncio.shield(read()), SUGGEST_WITHIN)
        except (Refusal, AlreadyHandled, Busy, Unavailable, TimeoutError):
            return ()

    async def close(self, patience: float = 20) -> None:
        """Take no more work, and wait for what is in flight."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=patience)

    async def _note_play(self, interaction: discord.Interaction) -> None:
        """A member can bring their own copy of the app to a server that has removed it, which is no sign of life."""
        if self.on_play and (server := server_of(interaction)):
            await self.on_play(server)

    async def _attempt(
        self, exchange: Exchange, work: Work, name: str, slow: bool, doubtful: bool
    ) -> tuple[Ending, Page | Notice | TextForm | None]:
        try:
            server = server_of(exchange.interaction) or exchange.interaction.user.id
            self._admit(exchange, server, slow)
            share = self._sharing.paced if slow else self._sharing.charged
            asking = partial(self.questions.asking, work, in_place="values" in (exchange.interaction.data or ()))
            return "ok", await share(server, _answer_from(asking, exchange, slow, doubtful))
        except _TooLate:
            log.warning("%s came too late to answer, so it was not done", name)
            return "late", None
        except AlreadyHandled:
            return "repeat", None
        except Refusal as refusal:
            buttons = [refusal.button] if isinstance(refusal, RefusalWithButton) else []
            return "refused", render.refusal(str(refusal), buttons)
        except Busy:
            return "busy", render.refusal("I am too busy just now, so nothing was changed. Try again in a moment.")
        except Unavailable as error:
            log.warning("The database is unavailable: %s", error)
            stands = (
                "`/history` will show whether it stands" if isinstance(error, Unconfirmed) else "nothing was changed"
            )
            return "unavailable", render.refusal(
                f"I can't use my database just now, and {stands}. Try again shortly, and tell my host if it goes on."
            )
        except Exception:
            return "bug", _report_bug(name)

    def _admit(self, exchange: Exchange, server: int, slow: bool) -> None:
        if self._closing:
            raise Refusal("I am restarting, so nothing was changed. Try again in a moment.")
        if wait := _take_one(self._commands, exchange.interaction.user.id):
            limit = f"{counted(self._rate_limit, 'command')} in {RATE_WINDOW} seconds"
            raise Refusal(f"Slow down: the limit is {limit}. Try again in {counted(math.ceil(wait), 'second')}.")
        if (wait := self._sharing.wait_for(server)) and not slow:
            again = f"Try again in {counted(math.ceil(wait), 'second')}."
            raise Refusal(f"This server has had its share of my time just now, so nothing was changed. {again}")

    async def _deliver(self, exchange: Exchange, reply: Page | Notice | TextForm, name: str, outdates: bool) -> None:
        """Send the reply. The work is committed by now, and stands even if the reply is lost."""
        answer = render.page(reply) if isinstance(reply, Notice) else reply
        sent: Sent | None = None
        try:
            async with self._turn_to_edit(exchange.interaction, answer):
                sent = await exchange.send(answer)
        except Exception as error:
            if isinstance(error, requests.TROUBLE) and not requests.refused_the_body(error):
                log.warning("Discord did not take the answer to %s (%s)", name, requests.described(error))
                if requests.was_already_answered(error):
                    return  # Another process has it.
                if isinstance(answer, Page) and answer.notice.shows:
                    with requests.logged("a result whose answer was lost"):
                        sent = await exchange.follow(answer)
            else:
                with requests.logged("the report of a bug"):
                    await exchange.send(render.page(_report_bug(name)))
        if isinstance(answer, Page):
            await self._cards.follow_up(exchange, answer.notice, sent, outdates)

    def _turn_to_edit(self, interaction: discord.Interaction, answer: Page | TextForm) -> asyncio.Lock:
        """Edits of one message go out in the order that they were made, or an older state could land last."""
        if isinstance(answer, Page) and answer.notice.in_place and interaction.message:
            return self._editing.setdefault(interaction.message.id, asyncio.Lock())
        return asyncio.Lock()


def _take_one(allowances: Allowances | None, member: int) -> float:
    """Seconds until this member may ask again. If none, this request is counted."""
    if allowances is None:
        return 0
    if not (wait := round(allowances.wait_for(member, 1), 3)):
        allowances.spend(member, 1)
    return wait


async def _answer_from(work: Work, exchange: Exchange, slow: bool, doubtful: bool) -> Page | TextForm:
    """Do the work, but change nothing if the answer can't be delivered. If in doubt, defer first to find out."""
    made: View | None = None
    if not slow:
        try:
            # With a deadline that has passed, all goes as usual until the work comes to write.
            made = await work(seat_of(exchange.interaction, -math.inf if doubtful else exchange.sent + BEGIN_WITHIN))
        except Busy:
            if not doubtful:
                raise
    if made is None:
        try:
            await exchange.defer()
        except requests.TROUBLE:
            raise _TooLate from None
        deadline = asyncio.get_running_loop().time() + (SLOW_BEGIN_WITHIN if slow else BEGIN_WITHIN)
        made = await work(seat_of(exchange.interaction, deadline))
    return made if isinstance(made, TextForm) else render.page(made)


def server_of(interaction: discord.Interaction) -> int:
    """0 in a direct message, and in a server where a member has brought the app but nobody has added the bot."""
    visiting = interaction.is_user_integration() and not interaction.is_guild_integration()
    return 0 if visiting else interaction.guild_id or 0


def seat_of(interaction: discord.Interaction, deadline: float | None = None) -> Seat:
    user, channel, guild = interaction.user, interaction.channel, server_of(interaction)
    permissions = interaction.permissions
    return Seat(
        guild=guild,
        channel=interaction.channel_id or 0,
        member=user.id,
        interaction=interaction.id,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        roles=frozenset((*roles.of(interaction), guild)),  # The role of @everyone has the server's id.
        manager=permissions.manage_guild or permissions.administrator,
        deadline=deadline,
        named=str(interaction.namespace.target or interaction.namespace.character or ""),
    )


def _report_bug(name: str) -> Notice:
    reference = secrets.token_hex(4)
    log.exception("Bug %s in %s", reference, name)
    return render.refusal(
        f"Something went wrong, and it is my fault. `/history` shows whether it took effect. "
        f"Give my host the reference {reference}."
    )
