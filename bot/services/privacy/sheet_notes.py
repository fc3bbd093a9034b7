"""The notes that a member wrote on sheets that are not theirs. A note has no writer, so the log has to tell."""

from collections import defaultdict

from bot.model.entries import Entry
from bot.model.facts.characters import EditAsked
from bot.model.marks import NO_MEMBER
from bot.storage import member_queries
from bot.storage.campaign_records import CampaignRecords
from bot.storage.store import Store

NOTES, _OWNER = ("sheet", "notes"), ("owner",)
IN_AN_ENTRY = ('["sheet","notes"]', '["owner"]', '"edit request"')
"""An entry that has none of these in its JSON neither holds a sheet's notes, nor says whose they are."""
_AT_ONCE = 500


def notes_in(value: object) -> list[str]:
    """One side of a patch to notes. It may have come from a file, and so be anything."""
    return [note for note in value if isinstance(note, str)] if isinstance(value, list) else []


class Writers:
    """Who wrote each note in a campaign. A note belongs to whoever first put those words on that sheet."""

    def __init__(self, campaign: int) -> None:
        self._campaign, self._read_to = campaign, 0
        self._writers: defaultdict[int, dict[str, int | None]] = defaultdict(dict)
        """By character and then by note. None is for a note that came with its sheet, as from a file."""
        self._first_owners: dict[int, object] = {}
        self._asked: defaultdict[int, dict[str, int]] = defaultdict(dict)
        """By character, who asked for each note in a request. An approval's entry is its GM's, and not theirs."""

    def read_on(self, store: Store) -> bool:
        """Read some more of the log. False once there is none left."""
        if (records := store.records(self._campaign)) is None:
            return False
        among = range(self._read_to + 1, records.campaign.last_entry + 1)[:_AT_ONCE]
        numbers = member_queries.entries_holding(store, self._campaign, IN_AN_ENTRY, among)
        for _, entry in sorted(records.log.entries(numbers).items()):
            self._read(entry)
        self._read_to += len(among)
        return self._read_to < records.campaign.last_entry

    def notes_by(self, member: int, records: CampaignRecords) -> dict[int, set[str]]:
        """By character, with the notes that have since been removed, since the log still holds those."""
        brought = records.characters(who for who, owner in self._first_owners.items() if owner == member)
        for who, character in brought.items():
            self._writers[who] = dict.fromkeys(character.sheet.notes) | self._writers[who]
        found = {
            who: {note for note, writer in writers.items() if writer == member or (writer is None and who in brought)}
            for who, writers in self._writers.items()
        }
        return {who: notes for who, notes in found.items() if notes}

    def _read(self, entry: Entry) -> None:
        if isinstance(fact := entry.fact, EditAsked) and fact.result:
            for note in notes_in(fact.result.get("notes")):
                self._asked[fact.who].setdefault(note, entry.member)
        # Only a GM writes in secret, on a foe or a hidden sheet. Such notes are the campaign's, as those are.
        writer = NO_MEMBER if entry.secret else entry.member
        for patch in entry.patches:
            if patch.who and patch.path == _OWNER:
                self._first_owners.setdefault(patch.who, patch.before)
            elif patch.who and patch.path == NOTES:
                writers = self._writers[patch.who]
                for note in notes_in(patch.before):
                    writers.setdefault(note, None)
                for note in notes_in(patch.after):
                    writers.setdefault(note, self._asked[patch.who].get(note, writer))
