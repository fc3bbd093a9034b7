"""The simulated server's one channel, and all that a seat can do in it."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import discord
import simcord

from bot.app import Heartbreaker
from bot.practice import command_line, option_values
from bot.practice.command_line import Given, Line, Mistake
from bot.practice.option_values import Mentionable, Upload
from bot.practice.posts import posted_by_the_last_action
from bot.services.core.seat import Seat
from bot.services.core.table import Table

T = TypeVar("T")
GM = "GM"
SEATS = ("Player One", "Player Two", GM)


class Cause(NamedTuple):
    """What a message answers. Other seats are not told a command's options, which may be secret."""

    seat: str
    verb: str
    public: str
    full: str


@dataclass(frozen=True)
class Answer:
    messages: list[simcord.ResponseMessage] = field(default_factory=list)
    """New or edited, with the direct reply first."""
    form: dict[str, Any] | None = None

    @property
    def private(self) -> bool:
        return all(message.ephemeral for message in self.messages)

    def button(self, label: str) -> str | None:
        """The custom id of the button with this label."""
        parts = (part for message in self.messages for row in message.components for part in row["components"])
        return next((part["custom_id"] for part in parts if part.get("label") == label), None)


class Channel:
    def __init__(self, env: simcord.Env, bot: Heartbreaker) -> None:
        server = env.create_guild("Practice")
        managers = server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self._channel = server.create_text_channel("practice-table")
        self.seats = {
            name: server.add_member(env.create_user(name), roles=[managers] if name == GM else []) for name in SEATS
        }
        self.present: list[Mentionable] = [*self.seats.values(), managers, self._channel]
        self._env = env
        self._referee = bot.responder.referee
        self._onlooker = Seat(server.id, self._channel.id, self.seats[GM].id, interaction=0, manager=True)
        self.commands = command_line.commands_of(bot.tree)
        self.causes: dict[int, Cause] = {}
        self.changed = asyncio.Event()
        """Set and at once cleared, whenever there may be something new to see."""
        self._dismissed: set[int] = set()
        self._forms: dict[str, simcord.InteractionResult] = {}
        self._turn = asyncio.Lock()  # simcord refuses actions that overlap.

    def history(self, seat: str) -> list[discord.Message]:
        return [
            message for message in self._channel.history(viewer=self.seats[seat]) if message.id not in self._dismissed
        ]

    def message(self, seat: str, number: int) -> discord.Message:
        if message := discord.utils.get(self.history(seat), id=number):
            return message
        raise Mistake("That message is no longer there.")

    async def read(self, look: Callable[[Table], T]) -> T:
        """Look at the campaign as the GM, with no command."""
        return await self._referee.read(self._onlooker, look)

    async def run(self, seat: str, text: str, upload: Upload | None = None) -> Answer:
        line = command_line.read(text, self.commands)
        name, options = line.command.qualified_name, option_values.values(line, self.present, upload)
        cause = Cause(seat, "used", f"/{name}", f"{line.text} {upload.name}" if upload else line.text)
        return await self._act(cause, lambda actor: actor.slash(self._channel, name, **options))

    async def press(self, seat: str, number: int, control: str) -> Answer:
        message, button = self._control(seat, number, control)
        label = button.label if isinstance(button, discord.Button) and button.label else "a button"
        cause = Cause(seat, "pressed", "a button" if message.flags.ephemeral else label, label)
        return await self._act(cause, lambda actor: actor.click(message, custom_id=control))

    async def choose(self, seat: str, number: int, control: str, chosen: Sequence[str]) -> Answer:
        message, _ = self._control(seat, number, control)
        cause = Cause(seat, "chose from a menu", "", "")
        return await self._act(cause, lambda actor: actor.select(message, chosen, custom_id=control))

    async def submit(self, seat: str, filled: Mapping[str, str | list[str]]) -> Answer:
        if seat not in self._forms:
            raise Mistake("That form has closed. Open it again.")
        cause = Cause(seat, "sent a form", "", "")
        return await self._act(cause, lambda actor: actor.submit_modal(self._forms[seat], dict(filled)))

    def dismiss(self, seat: str, number: int) -> None:
        if not self.message(seat, number).flags.ephemeral:
            raise Mistake("Only a private reply can be dismissed.")
        self._dismissed.add(number)
        self.announce()

    async def offered(self, seat: str, line: Line, given: Given) -> list[tuple[str, str]]:
        """Labels and values for the option that is being typed."""
        option, typed = given.option, given.text.strip()
        if not option.autocomplete:
            fixed = option_values.choices(option, self.present)
            return [(label, label) for label in fixed if typed.casefold() in label.casefold()]
        filled = {}
        for other in line.given:
            if other.option.name != option.name and not command_line.takes_file(other.option):
                with contextlib.suppress(Mistake):
                    value = option_values.value(other.option, other.text.strip(), self.present)
                    filled[other.option.display_name] = value
        async with self._turn:
            found = await self.seats[seat].autocomplete(
                self._channel, line.command.qualified_name, option.display_name, typed, **filled
            )
        return [(choice["name"], str(choice["value"])) for choice in found]

    def announce(self) -> None:
        self.changed.set()
        self.changed.clear()

    def _control(self, seat: str, number: int, control: str) -> tuple[discord.Message, discord.Component]:
        message = self.message(seat, number)
        parts = (part for row in message.components if isinstance(row, discord.ActionRow) for part in row.children)
        if (found := discord.utils.get(parts, custom_id=control)) is None:
            raise Mistake("That message had just changed, so nothing was done twice.")
        return message, found

    async def _act(
        self, cause: Cause, action: Callable[[simcord.MemberActor], Awaitable[simcord.InteractionResult]]
    ) -> Answer:
        async with self._turn:
            try:
                result = await action(self.seats[cause.seat])
            except simcord.SetupError as refusal:
                raise Mistake(f"Discord would not send that. {refusal}") from None
            except TimeoutError:
                raise Mistake("The bot is taking too long to answer.") from None
            finally:
                self.announce()
        if not result.acknowledged:
            raise Mistake("The bot did not answer. The terminal may say why.")
        if result.modal:
            self._forms[cause.seat] = result
        following = sorted((*result.followups, *posted_by_the_last_action(self._env)), key=lambda message: message.id)
        messages = [message for message in (result.response, *following) if message]
        if following and messages[0].ephemeral and messages[0].id in self.causes:
            del messages[0]  # A private menu, which may be far above, has only closed. What follows is the answer.
        if messages:
            self.causes.setdefault(messages[0].id, cause)
        return Answer(messages, result.modal)
