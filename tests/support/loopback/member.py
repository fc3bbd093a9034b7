"""Someone typing in a server."""

import re
from dataclasses import dataclass

from discord import ComponentType, InteractionType

from bot.ui.exchange import SEE_BELOW
from tests.support.loopback import payloads
from tests.support.loopback.payloads import Json
from tests.support.loopback.reply import Reply
from tests.support.loopback.server import Discord


@dataclass(frozen=True)
class Member:
    discord: Discord
    id: int = 1
    server: int = 0
    """The number of their server, from 0."""
    manager: bool = False
    roles: tuple[int, ...] = ()
    channel: int = 0
    in_thread: bool = False
    late: float = 0
    """Seconds that Discord takes to deliver what they send."""

    async def send(self, command: str, /, **options: object) -> Reply:
        """Run a command, and wait for nothing."""
        return await self._deliver(InteractionType.application_command, payloads.command(command, options))

    async def __call__(self, command: str, /, **options: object) -> Reply:
        """Run a command whose answer must be public."""
        reply = await (await self.send(command, **options)).acknowledged()
        assert reply.public or reply.deferred or SEE_BELOW in reply, reply
        return await reply.until(lambda: reply.public and reply.text)

    async def privately(self, command: str, /, **options: object) -> Reply:
        reply = await (await self.send(command, **options)).acknowledged()
        await reply.until(lambda: reply.text)
        assert not reply.public, reply
        return reply

    async def press(self, reply: Reply, label: str) -> Reply:
        """Press the one button whose label matches a regular expression."""
        (button,) = (item for item in reply.controls if re.search(label, item.get("label", "")))
        return await self.use(reply, button)

    async def use(self, reply: Reply, control: Json) -> Reply:
        """Press a button, or choose as much as a menu allows."""
        holds = (each for each in reply.messages if any(control in row["components"] for row in each["components"]))
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if control["type"] != ComponentType.button.value:
            data["values"] = [option["value"] for option in control.get("options", ())][: control.get("max_values", 1)]
        return await (await self._deliver(InteractionType.component, data, message=next(holds))).acknowledged()

    async def submit(self, form: Json, text: str) -> Reply:
        """Type the same into every box."""
        boxes = [{**label, "component": {**label["component"], "value": text}} for label in form["components"]]
        data = {"custom_id": form["custom_id"], "components": boxes}
        return await (await self._deliver(InteractionType.modal_submit, data)).acknowledged()

    async def suggestions(self, command: str, option: str, typed: str = "", /, **filled: object) -> Reply:
        data = payloads.command(command, {**filled, option: typed}, focused=option)
        return await (await self._deliver(InteractionType.autocomplete, data)).acknowledged()

    async def _deliver(self, kind: InteractionType, data: Json, **extra: Json) -> Reply:
        guild = self.discord.guilds[self.server]
        interaction = payloads.interaction(
            kind, guild, self.id, self.manager, data, self.discord.clock_behind + self.late
        )
        interaction["member"]["roles"] = list(map(str, self.roles))
        interaction["channel"] = (payloads.thread if self.in_thread else payloads.channel)(guild, self.channel)
        return await self.discord.deliver(interaction | extra, self.late)
