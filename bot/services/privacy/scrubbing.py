"""Taking one member, and what they wrote, out of an entry. The types of its fields say what goes."""

import json
import re
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from typing import TypeVar

from pydantic import BaseModel, JsonValue

from bot.model.entries import Entry, Patch
from bot.model.facts.amendments import Amendment
from bot.model.facts.characters import EditAsked
from bot.model.facts.rolls import Called, Throwing
from bot.model.marks import NO_MEMBER, Reader
from bot.model.mentions import NAMELESS
from bot.services.privacy.sheet_notes import NOTES, notes_in
from bot.storage.rows import dump
from rules import Effect
from rules.text import tagged

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)


class _Forgetting(Reader):
    def __init__(self, member: int, *, words: bool) -> None:
        self._member, self._words = member, words

    def member(self, member: int) -> int:
        return NO_MEMBER if member == self._member else member

    def words(self, value: T, erase: Callable[[T], T]) -> T:
        return erase(value) if self._words else value


@dataclass(frozen=True)
class Scrubber:
    """Removes one member from records. Scrubbing twice changes nothing more."""

    member: int
    characters: Set[int]
    notes: Mapping[int, Set[str]]
    """The notes that they wrote, by character."""

    def unmentioned(self, text: str) -> str:
        """The text without any mention of the member, whether ours or typed into a note or a name."""
        return re.sub(rf"⟦@{self.member}⟧|<@!?{self.member}>", NAMELESS, text)

    def without_mentions(self, value: M) -> M:
        return type(value).model_validate_json(self.unmentioned(dump(value)))

    def without_their_share(self, effect: Effect) -> Effect:
        """Someone else's event that reached their characters keeps only its headline and dice, as an action does."""
        if not effect.event or self.characters.isdisjoint(tagged(" ".join(effect.event.lines))):
            return effect
        return effect.but(event=effect.event.but(lines=effect.event.lines[:1]))

    def scrub(self, entry: Entry) -> Entry:
        if entry.secret == "me" and entry.holder == self.member:
            return entry.withheld()
        theirs, in_it = entry.member == self.member, not self.characters.isdisjoint(entry.cast)
        about_them = bool(entry.cast) and entry.cast[0] in self.characters
        unnoted = tuple(map(self._without_notes, entry.patches))
        quotes_them = unnoted != entry.patches or self._asks_about_notes(entry)
        patches = tuple(patch for patch in unnoted if patch and not self._restores(patch))
        replayed = entry.action is not None or isinstance(entry.fact, Throwing | Called | Amendment)
        kept = entry.but(
            patches=patches,
            interaction=None if theirs else entry.interaction,
            note=None if theirs or about_them else entry.note,
            sealed=entry.sealed or len(patches) < len(entry.patches) or (replayed and (theirs or in_it)),
        )
        reader = _Forgetting(self.member, words=theirs or in_it or quotes_them)
        scrubbed = Entry.model_validate_json(self.unmentioned(dump(kept)), context=reader)
        # An action holds the sheets of its cast, and its maker's options as they were typed.
        return scrubbed.but(action=None if theirs or in_it or not entry.action else self.unmentioned(entry.action))

    def _without_notes(self, patch: Patch) -> Patch | None:
        """None if their notes were all that it changed. The rest stays, for an undo and to tell who wrote that."""
        if patch.path != NOTES or not (theirs := self.notes.get(patch.who or 0)):
            return patch
        before, after = (
            [note for note in notes_in(side) if note not in theirs] for side in (patch.before, patch.after)
        )
        return patch.but(before=before, after=after) if before != after else None

    def _asks_about_notes(self, entry: Entry) -> bool:
        """Whether it is a request to change notes that theirs were among. Approving it could put them back."""
        fact = entry.fact
        return isinstance(fact, EditAsked) and fact.who in self.notes and "notes" in (fact.result or fact.options)

    def _wrote_on(self, definition: JsonValue) -> bool:
        """Whether a definition in a patch is a page of the journal that has words of theirs."""
        return f'"writer": "{self.member}"' in json.dumps(definition)

    def _restores(self, patch: Patch) -> bool:
        """Whether it holds something of theirs, which an undo would bring back."""
        if patch.who is not None:
            owner = patch.path == ("owner",) and self.member in (patch.before, patch.after)
            return owner or patch.who in self.characters
        characters = [str(who) for who in self.characters]
        match patch.path:
            case ("definitions", _, who, member, folded):
                wrote_on_it = any(map(self._wrote_on, (patch.before, patch.after)))
                return wrote_on_it or who in characters or member == str(self.member) or f"{self.member}>" in folded
            case ("fights", _, "turn"):
                return patch.before in characters
        return patch.path == ("gms", str(self.member))
