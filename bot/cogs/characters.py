"""Making and keeping characters."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.calling import read, upload, write
from bot.cogs.options import described
from bot.services.characters import editing, faults, retirement, sheets
from bot.services.transfer import character_files
from bot.ui import autocomplete as auto
from bot.ui.client import Interaction

_WHICH = "Which character, if not your active one"


class Characters(commands.Cog):
    char = app_commands.Group(name="char", description="Keep your characters", guild_only=True)
    fault = app_commands.Group(name="fault", description="Faults, and the tokens that they earn", guild_only=True)

    @app_commands.command()
    @app_commands.guild_only()
    @described(name="A name alone makes a character who is ready to play")
    async def newchar(
        self,
        interaction: Interaction,
        name: str,
        stats: str | None = None,
        skills: str | None = None,
        faults: str | None = None,
        gear: auto.Kit | None = None,
        race: auto.Race | None = None,
        class_: auto.Class | None = None,
        favoured: auto.Favoured | None = None,
        alignment: auto.Alignment | None = None,
        choices: auto.FirstPicks | None = None,
    ) -> None:
        """Make a character."""
        build = {"stats": stats, "skills": skills, "faults": faults, "gear": gear}
        kind = {"race": race, "class": class_, "favoured": favoured, "alignment": alignment, "choices": choices}
        await write(interaction, editing.create, name, build | kind)

    @app_commands.command()
    @app_commands.guild_only()
    @described(character=_WHICH)
    async def sheet(self, interaction: Interaction, character: auto.SheetName | None = None) -> None:
        """Show a character's sheet."""
        await read(interaction, sheets.sheet, character)

    @char.command(name="list")
    @described(hidden="For GMs: a private list, with hidden foes and every foe's HP")
    async def list_(self, interaction: Interaction, hidden: bool = False) -> None:
        """List everyone in this campaign."""
        await read(interaction, sheets.roster, hidden)

    @char.command()
    @described(name="One of your characters")
    async def use(self, interaction: Interaction, name: auto.Own) -> None:
        """Choose which of your characters you are playing."""
        await write(interaction, retirement.use, name)

    @char.command()
    @described(
        character=_WHICH,
        swap="Two attributes to swap, in games that allow it",
        notes="All the notes, separated by semicolons. They replace those on the sheet",
        add_note="One more note",
        remove_note="The note to take off",
    )
    async def edit(
        self,
        interaction: Interaction,
        character: auto.Playable | None = None,
        stats: str | None = None,
        skills: str | None = None,
        faults: str | None = None,
        gear: auto.Kit | None = None,
        class_: auto.Class | None = None,
        alignment: auto.Alignment | None = None,
        swap: auto.Swap | None = None,
        notes: str | None = None,
        add_note: str | None = None,
        remove_note: auto.Note | None = None,
        choices: auto.Picks | None = None,
    ) -> None:
        """Change a character, or with no options get their card and its forms."""
        build = {"stats": stats, "skills": skills, "gear": gear, "class": class_, "alignment": alignment, "swap": swap}
        words = {"faults": faults, "notes": notes, "add_note": add_note, "remove_note": remove_note}
        await write(interaction, editing.edit, character, build | words | {"choices": choices})

    @char.command()
    @described(name="The new name", character=_WHICH)
    async def rename(self, interaction: Interaction, name: str, character: auto.Playable | None = None) -> None:
        """Give a character a new name."""
        await write(interaction, editing.rename, name, character)

    @char.command()
    @described(character=_WHICH)
    async def retire(self, interaction: Interaction, character: auto.Playable | None = None) -> None:
        """Put a character away. Nothing is lost."""
        await write(interaction, retirement.retire, character)

    @char.command()
    @described(character="Who to bring back", name="A new name, if theirs has been taken")
    async def restore(self, interaction: Interaction, character: auto.Restorable, name: str | None = None) -> None:
        """Bring back a retired character."""
        await write(interaction, retirement.restore, character, name)

    @char.command()
    @described(character=_WHICH)
    async def export(self, interaction: Interaction, character: auto.Playable | None = None) -> None:
        """Get a character as a file."""
        await read(interaction, character_files.export, character)

    @char.command(name="import")
    @described(file="A file from /char export", name="A new name, if theirs is taken here")
    async def import_(self, interaction: Interaction, file: discord.Attachment, name: str | None = None) -> None:
        """Bring in a character from a file. A player's import waits for a GM."""
        await upload(interaction, file, character_files.check_upload, partial(character_files.import_file, name=name))

    @fault.command()
    @described(fault="Something that gets in their way, like a fear of heights", character=_WHICH)
    async def add(self, interaction: Interaction, fault: str, character: auto.Playable | None = None) -> None:
        """Give a character a Fault."""
        await write(interaction, faults.add, fault, character)

    @fault.command()
    @described(fault="The Fault to take away", character=_WHICH)
    async def remove(self, interaction: Interaction, fault: auto.Fault, character: auto.Playable | None = None) -> None:
        """Take a Fault off a character's sheet."""
        await write(interaction, faults.remove, fault, character)

    @fault.command()
    @described(fault="The Fault that caused it", character=_WHICH, note="What the setback was")
    async def claim(
        self,
        interaction: Interaction,
        fault: auto.Fault | None = None,
        character: auto.Playable | None = None,
        note: str | None = None,
    ) -> None:
        """Ask a GM for a token, because a Fault has caused a setback."""
        await write(interaction, faults.claim, fault, character, note)
