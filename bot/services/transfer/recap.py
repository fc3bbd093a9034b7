"""A campaign for people to read, in Markdown."""

import re
from datetime import UTC, date, datetime

from bot.model.definitions.journal import JournalPage, SecretPage
from bot.model.entries import Entry
from bot.model.facts.journal import Said
from bot.model.mentions import MENTION, NAMELESS
from bot.model.records import Campaign, Character
from bot.model.telling import Background
from bot.services.core import standings
from bot.services.core.files import File
from bot.services.transfer import story
from bot.services.transfer.packing import Text
from rules.text import fill, unmarked

# Markup, HTML, and the marks that make a link of an address. Brackets alone do nothing, and dice are shown in them.
_LIVE = re.compile(r"[\\`*_~|<>&#$@]|(?<=\])[(\[:]|:(?=//)|(?<=www)\.|^[-+=]|^\[(?=[ x]\])", re.IGNORECASE)
_NUMBERED = re.compile(r"^\d+(?=[.)])")
_ENDS = tuple(".!?…。")


def escape(text: str) -> str:
    return _NUMBERED.sub(r"\g<0>\\", _LIVE.sub(r"\\\g<0>", unmarked(text)))


class Recap:
    def __init__(self, campaign: Campaign, limit: int) -> None:
        self._text = Text(f"{campaign.name} recap", "md", f"# {escape(campaign.name)}\n\n", limit)
        self._ruleset = campaign.ruleset_if_any
        game = self._ruleset.title if self._ruleset else campaign.system
        self._text.add(
            f"{escape(game)}. Days are in UTC. This is a GM's copy: it has hidden foes, "
            "foes' numbers, secret pages and secret rolls.\n\n## Characters\n\n"
        )
        self._day: date | None = None
        self._names: dict[int, str] = {}
        self._has_journal = self._in_a_list = False

    def add_character(self, character: Character) -> None:
        self._names[character.number] = character.name
        if character.state in ("live", "retired") and character.side != "shared":
            tokens = character.status.tokens
            about = [
                "" if character.played else character.side,
                "hidden" if character.hidden else "",
                "retired" if character.state == "retired" else "",
                standings.standing(self._ruleset, character, numbers=True) if self._ruleset else "",
                f"Re-rolls: {tokens}" if tokens else "",
            ]
            faults = "".join(f"  - Fault: {escape(fault)}\n" for fault in character.sheet.faults)
            told = escape(", ".join(filter(None, dict.fromkeys(about))))
            self._text.add(f"- {escape(character.name)}{told and f': {told}'}\n{faults}")

    def add_page(self, page: JournalPage) -> None:
        if not self._has_journal:
            self._has_journal = True
            self._text.add("\n## The journal\n")
        self._text.add(f"\n### {escape(page.name)}{' (secret)' if isinstance(page, SecretPage) else ''}\n")
        for paragraph in page.paragraphs:
            nameless = "The GM" if paragraph.by_gm else "A player"
            writer = self._names.get(paragraph.who, NAMELESS) if paragraph.who else nameless
            self._text.add(f"\n**{escape(writer)}:** {escape(paragraph.text)}\n")

    def add_entry(self, entry: Entry, background: Background) -> None:
        if isinstance(said := entry.fact, Said):
            if said.text and not entry.undone:  # It has none if its writer has erased their data.
                speaker = self._names.get(said.who, NAMELESS) if said.who else said.voice
                text = f"{f'**{escape(speaker)}:** ' if speaker else ''}{escape(self._read(' '.join(said.text)))}"
                self._add(entry, f"> {text}\n", listed=False)
        elif sentences := list(filter(None, map(self._read, story.sentences(entry, background)))):
            text = " ".join(sentence if sentence.endswith(_ENDS) else f"{sentence}." for sentence in sentences)
            note = f"  - Note: {escape(entry.note)}\n" if entry.note else ""
            self._add(entry, f"- {escape(text)}\n{note}", listed=True)

    def _add(self, entry: Entry, text: str, *, listed: bool) -> None:
        if (day := datetime.fromtimestamp(entry.at, UTC).date()) != self._day:
            self._day, self._in_a_list = day, False
            self._text.add(f"\n## {day}\n")
        self._text.add(text if listed and self._in_a_list else f"\n{text}")
        self._in_a_list = listed

    def _read(self, text: str) -> str:
        """The bot keeps no member's name, and an id would mean nothing to a reader."""
        filled = fill(text, lambda who: self._names.get(who, NAMELESS), unveiled=True)
        return " ".join(MENTION.sub(NAMELESS, filled).split())

    def close(self) -> list[File]:
        return self._text.close()
