"""Keeping earlier messages current, and marking those that a later one replaces.

A message is found by what it `shows`. They are remembered in memory only, which spares every command a second write:
a card that has been forgotten is posted again, and stale buttons refuse by themselves.
"""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import discord
from cachetools import LRUCache

from bot.services.core.views import Notice, Shown, text_size
from bot.ui import components, markup, render, requests
from bot.ui.channels import Channels
from bot.ui.components import Fields
from bot.ui.exchange import Exchange, Sent

TOKEN_LASTS = 14.5 * 60
"""Seconds for which an interaction's token is used. Discord honours it for 15 minutes."""
_REMEMBERED = 2_000
_REPLACED = "\n-# Replaced by a later message."


@dataclass(slots=True)
class _Posted:
    channel: int
    message: int
    text: str
    newest: Notice | None = None
    """For a card that is kept current, the newest state that has been seen of it."""
    token: str | None = field(default=None, repr=False)
    """The token of the interaction that sent it. It can edit the message in any channel, with no permission."""
    token_expires: float = 0
    lost: bool = False
    """True once an edit has failed. No other is tried."""
    reposting: bool = False
    waiting: Callable[[], Fields] | None = None
    """The next edit. A newer one takes its place, so a burst of changes costs two requests."""
    editing: asyncio.Lock = field(default_factory=asyncio.Lock)


class LiveCards:
    def __init__(self, channels: Channels) -> None:
        self._channels = channels
        self._posted: LRUCache[Shown, _Posted] = LRUCache(_REMEMBERED)

    def is_posted(self, shown: Shown) -> bool:
        return shown in self._posted

    async def follow_up(self, exchange: Exchange, notice: Notice, sent: Sent | None, outdates: bool) -> None:
        """After an answer, even one that was lost: send what goes with it, and see to the messages that it outdates.

        With `outdates`, the pressed message is the first of those, which is known even after a restart.
        """
        if outdates:
            self._note_pressed(exchange.interaction, notice)
        replaced = [self._note(exchange, notice, sent)]
        posted, unsent = [notice] if sent else [], [] if sent else [notice]
        for later in notice.then:
            page = render.page(later)
            followed = await self._follow(exchange, page)
            replaced.append(self._note(exchange, later, followed))
            (posted if followed else unsent).append(later)
            for ping in page.notice.then[len(later.then) :]:
                await self._follow(exchange, render.page(ping))
        for old in filter(None, replaced):
            await self._mark_replaced(exchange, old)
        for card in posted:
            await self._catch_up(exchange, card)
        # A new card that could not be sent still brings the old one up to date.
        for card in (*(card for card in unsent if card.as_of and not card.private), *notice.refreshes):
            await self._refresh(exchange, replace(card, ping=None))

    async def _follow(self, exchange: Exchange, page: render.Page) -> Sent | None:
        with requests.logged("a follow-up"):
            return await exchange.follow(page)
        return None

    async def _refresh(self, exchange: Exchange, card: Notice) -> None:
        if not (shown := card.shows) or self._newer_than(card):
            return
        if old := self._posted.get(shown):
            if card.keeps_news and old.newest:
                card = replace(card, news=old.newest.news)
            page, was = exchange.linked(render.page(card)), old.newest
            same = page.text == old.text and (not was or (was.buttons, was.menus) == (card.buttons, card.menus))
            old.text, old.newest = page.text, card if card.as_of else None
            if (same and not old.lost) or await self._edit(exchange, old, lambda: components.replacement(page)):
                return
            if not card.repost or old.reposting or self._posted.get(shown) is not old:
                return
            old.reposting = True
        if card.repost:
            sent = await self._follow(exchange, render.page(card))
            self._note(exchange, card, sent)
            if sent:
                await self._catch_up(exchange, card)
            elif old:
                old.reposting = False

    async def _catch_up(self, exchange: Exchange, card: Notice) -> None:
        """Refresh a card that was just sent, if a newer state overtook it on its way to Discord."""
        if not card.private and (newest := self._newer_than(card)):
            await self._refresh(exchange, replace(newest, repost=False, ping=None))

    async def _mark_replaced(self, exchange: Exchange, old: _Posted) -> None:
        text = old.text
        if card := old.newest:  # It shrinks to its news, or a fight would fill its channel with old cards.
            text = exchange.linked(render.page(Notice(card.title, detail=card.detail, news=card.news))).text.rstrip()
        text += _REPLACED if text_size(text + _REPLACED) <= markup.MAX_TEXT else ""
        await self._edit(
            exchange, old, lambda: {"content": text, "view": None, "allowed_mentions": discord.AllowedMentions.none()}
        )

    def _note_pressed(self, interaction: discord.Interaction, notice: Notice) -> None:
        cards = (card.shows for card in notice.refreshes if _may_be_pressed(card, interaction))
        shown = notice.replaces or next(cards, None)
        pressed, channel = interaction.message, interaction.channel_id
        if shown and pressed and channel and not pressed.flags.ephemeral:
            known = self._posted.get(shown)
            if not known or known.message != pressed.id:
                self._posted[shown] = _Posted(channel, pressed.id, pressed.content)

    def _note(self, exchange: Exchange, notice: Notice, sent: Sent | None) -> _Posted | None:
        """Remember a public message, and give the one that it replaces."""
        interaction = exchange.interaction
        if notice.private or not sent or not interaction.channel_id:
            return None
        newest = self._newer_than(notice) or (notice if notice.as_of else None)
        old = self._posted.pop(notice.replaces, None) if notice.replaces else None
        if notice.shows:
            token = interaction.token if sent.by_token else None
            self._posted[notice.shows] = _Posted(
                interaction.channel_id, sent.message, sent.text, newest, token, exchange.sent + TOKEN_LASTS
            )
        return old if old and old.message != sent.message else None

    def _newer_than(self, card: Notice) -> Notice | None:
        known = self._posted.get(card.shows) if card.shows else None
        return known.newest if known and known.newest and known.newest.as_of > card.as_of else None

    async def _edit(self, exchange: Exchange, old: _Posted, changes: Callable[[], Fields]) -> bool:
        """Whether the message now shows this, or something newer. One edit goes at a time, so none is overtaken."""
        old.waiting = changes
        async with old.editing:
            newest, old.waiting = old.waiting, None
            if newest is not None and not old.lost and not await _edit_by_token(exchange.interaction, old, newest):
                old.lost = not await self._channels.edit(exchange.interaction, old.channel, old.message, newest)
        return not old.lost


def _may_be_pressed(card: Notice, interaction: discord.Interaction) -> bool:
    """A sheet is refreshed by presses on many other messages, so a card of no entry must have the button itself."""
    if card.shows and isinstance(card.shows[1], int):
        return True
    pressed = dict(interaction.data or {}).get("custom_id")
    return any(button.press.custom_id == pressed for button in card.buttons)


async def _edit_by_token(interaction: discord.Interaction, old: _Posted, changes: Callable[[], Fields]) -> bool:
    if old.token and asyncio.get_running_loop().time() < old.token_expires:
        webhook = discord.Webhook.partial(interaction.application_id, old.token, client=interaction.client)
        with contextlib.suppress(*requests.TROUBLE):
            await requests.retried(lambda: webhook.edit_message(old.message, **changes()))
            return True
    old.token = None
    return False
