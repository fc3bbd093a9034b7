"""`/privacy erase`. One short transaction takes a member out of play, and more of them go back through the log."""

import contextlib
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial

from pydantic import BaseModel, Field

from bot.model.definition import ANY_DEFINITION
from bot.model.definitions.games import GameVersion
from bot.model.definitions.journal import JournalPage
from bot.model.entries import Entry, Part
from bot.model.facts.campaigns import MemberErased
from bot.model.marks import NO_MEMBER
from bot.model.mentions import NAMELESS
from bot.model.records import NO_SHEET, StoredSheet
from bot.services.core import confirmations, ledger
from bot.services.core.presses import EraseMember
from bot.services.core.seat import Seat
from bot.services.core.table import Table
from bot.services.core.views import Notice
from bot.services.fights import turns
from bot.services.privacy import game_prose, member_data, sheet_notes
from bot.services.privacy.scrubbing import Scrubber
from bot.services.referee import Referee
from bot.storage import member_queries, sweeping
from bot.storage.database import NO_SERVER, Database
from bot.storage.errors import Busy, Unavailable
from bot.storage.log import Log
from bot.storage.rows import dump
from bot.storage.store import Store
from rules import Refusal, Status, limits
from rules.odds.luck import Tally
from rules.rulebook.common import OPEN_ACTIONS

UNDER_WAY = "erasure:"
"""The prefix of each memo that holds an `Erasure`."""
_LOOK_THROUGH, _AT_ONCE = 2_000, 20
_NO_STATUS = Status.new(1)


class Erasure(BaseModel):
    """What is left to do in one campaign. It is noted, so that the janitor finishes it if the bot is stopped."""

    guild: int
    campaign: int
    member: int
    characters: set[int]
    last_entry: int
    game_file: bool = False
    """Whether the campaign plays a game file."""
    notes: dict[int, set[str]] = Field(default_factory=dict)
    """The notes that they wrote, by character. Other people's entries have copies."""

    @property
    def memo(self) -> str:
        return f"{UNDER_WAY}{self.campaign}:{self.member}:{self.last_entry}"


def ask(seat: Seat) -> Notice:
    lines = [
        "Your characters, your notes and your Discord id go for good. Other people's history keeps the dice, "
        f"with “{NAMELESS}” for your characters. Messages already in a channel stay, and so does a mute.",
        "In a game file, the comments, credit, rules text and descriptions that you wrote go too. Its mechanics "
        "stay, and so does what others wrote. What you made as a GM stays too, such as foes and their notes.",
        "`/privacy export` saves a copy first.",
    ]
    return confirmations.ask(f"Erase your data {member_data.reach(seat)}?", lines, EraseMember(campaign=seat.member))


async def erase(referee: Referee, seat: Seat, press: EraseMember) -> Notice:
    """The Confirm button."""
    if press.campaign != seat.member:
        raise Refusal("That button is someone else's. `/privacy erase` gives you your own.")
    database, begun, finished = referee.database, [], False
    async with referee.long_jobs.turn(seat):
        await confirmations.spend(database, press)
        for guild, campaign in await database.read(lambda store: _campaigns(store, member_data.servers(store, seat))):
            try:
                begun.append(await _start(referee, replace(seat, guild=guild), campaign))
            except Unavailable:
                if not begun:
                    raise
                raise Refusal(
                    "I lost my database partway, so only some of it is erased. Run `/privacy erase` again shortly."
                ) from None
        with contextlib.suppress(Busy, Unavailable):
            for erasure in filter(None, begun):
                await finish(database, erasure)
            finished = True
            await sweeping.shred(database)
    later = [] if finished else ["I could not finish just now, so older entries and game files will be cleared soon."]
    return Notice(f"Your data {member_data.reach(seat)} is erased", [*later, "`/newchar` starts afresh."], private=True)


async def erase_everywhere(database: Database, member: int) -> int:
    """For the host. It reads every campaign, so it also finds those where they had no character. Gives their number."""
    referee, count = Referee(database), 0
    for guild, campaign in await database.read(lambda store: _campaigns(store, sweeping.servers(store))):
        if await database.read(partial(member_queries.is_known_in, campaign=campaign, member=member)):
            seat = Seat(guild=guild, channel=0, member=member, interaction=0)
            if erasure := await _start(referee, seat, campaign):
                await finish(database, erasure)
                count += 1
    await sweeping.shred(database)
    return count


async def finish(database: Database, erasure: Erasure) -> None:
    scrubber, campaign = Scrubber(erasure.member, erasure.characters, erasure.notes), erasure.campaign

    def scrub(numbers: list[int], store: Store) -> None:
        if (records := store.records(campaign)) and records.campaign.guild:
            _scrub(scrubber, records.log, list(map(game_prose.undescribed, records.log.entries(numbers).values())))

    await game_prose.erase(database, erasure.guild, campaign, erasure.member)
    everything = range(1, erasure.last_entry + 1)
    for first in range(0, len(everything), _LOOK_THROUGH):
        among = everything[first : first + _LOOK_THROUGH]
        found = await database.read(partial(_entries_about, erasure, among))
        for at in range(0, len(found), _AT_ONCE):
            await database.write(erasure.guild, partial(scrub, found[at : at + _AT_ONCE]))
    await database.write(NO_SERVER, lambda store: store.forget_memo(erasure.memo))


def _campaigns(store: Store, guilds: Iterable[int]) -> list[tuple[int, int]]:
    return [(guild, campaign) for guild in guilds for campaign in store.campaign_names(guild).values()]


def _entries_about(erasure: Erasure, among: range, store: Store) -> list[int]:
    about = member_queries.entries_about(store, erasure.campaign, erasure.member, erasure.characters, among)
    copies = [game_prose.IN_AN_ACTION] if erasure.game_file else []
    copies += sheet_notes.IN_AN_ENTRY if erasure.notes else ()
    return sorted({*about, *member_queries.entries_holding(store, erasure.campaign, copies, among)})


async def _start(referee: Referee, seat: Seat, campaign: int) -> Erasure | None:
    """It takes the whole log to tell who wrote each note, so that is read before the write, and holds up nobody."""
    writers = sheet_notes.Writers(campaign)
    while await referee.database.read(writers.read_on):
        pass
    return await referee.database.write(seat.guild, partial(_begin, referee, seat, campaign, writers))


def _begin(referee: Referee, seat: Seat, campaign: int, writers: sheet_notes.Writers, store: Store) -> Erasure | None:
    records, member = store.records(campaign), seat.member
    if records is None or records.campaign.guild is None:
        return None
    table = Table(store, records, replace(seat, member=NO_MEMBER), referee.dice)
    table.recorded = True  # One interaction erases in many campaigns, and its id would tell whose it was.
    own = records.characters(member_queries.owned(store, campaign, member))
    writers.read_on(store)  # Play has gone on meanwhile.
    notes = {who: written for who, written in writers.notes_by(member, records).items() if who not in own}
    scrubber = Scrubber(member, set(own), notes)
    # What an undo could reach goes now, or one that came in between could put them back.
    recent = range(records.log.first_after_tick(records.campaign.ticks - OPEN_ACTIONS), records.campaign.last_entry + 1)
    about = member_queries.entries_about(store, campaign, member, own, recent, ticking=True) if recent else []
    about += member_queries.entries_holding(store, campaign, sheet_notes.IN_AN_ENTRY if notes else (), recent)
    _scrub(scrubber, records.log, records.log.entries(about).values())
    _scrub_campaign(scrubber, table)
    effects = turns.drop_out(table, list(own.values()))
    gms = records.campaign.setup.gms
    if own or member in gms:
        table.set_up(gms={who: kind for who, kind in gms.items() if who != member})
        ledger.record(table, MemberErased(), effects=[effect for effect in effects if effect.who not in own])
    for character in own.values():
        character.name, character.owner, character.state = NAMELESS, NO_MEMBER, "erased"
        character.held, character.status = StoredSheet(NO_SHEET, records.campaign), _NO_STATUS
        character.luck, character.chosen = Tally(), 0
    erasure = Erasure(
        guild=seat.guild,
        campaign=campaign,
        member=member,
        characters=set(own),
        last_entry=records.campaign.last_entry,
        game_file=records.campaign.setup.game is not None,
        notes=notes,
    )
    store.put_memo(erasure.memo, erasure.model_dump_json())
    return erasure


def _scrub_campaign(scrubber: Scrubber, table: Table) -> None:
    """Erase a member's definitions, notes and words in the journal, and mentions of them in what belongs to others."""
    store, campaign, member, records = table.store, table.campaign, scrubber.member, table.records
    campaign.name, campaign.setup = scrubber.unmentioned(campaign.name), scrubber.without_mentions(campaign.setup)
    for who, character in records.characters(scrubber.notes).items():
        kept = tuple(note for note in character.sheet.notes if note not in scrubber.notes[who])
        if kept != character.sheet.notes:
            character.sheet = character.sheet.but(notes=kept)
    for character in records.characters(member_queries.characters_mentioning(store, campaign.id, member)).values():
        character.sheet = scrubber.without_mentions(character.sheet)
        character.status = scrubber.without_mentions(character.status)
        if (name := scrubber.unmentioned(character.name)) != character.name:
            character.name = f"{name[: limits.NAME - 12]} #{character.number}"  # The number keeps it unlike any other.
    for definition in member_queries.definitions_about(store, campaign.id, member, scrubber.characters):
        if isinstance(definition, GameVersion):
            continue
        theirs = definition.member == member or definition.who in scrubber.characters
        left = definition.without(member) if isinstance(definition, JournalPage) else None if theirs else definition
        left = left and ANY_DEFINITION.validate_json(scrubber.unmentioned(dump(left)))
        if not left or left.key != definition.key:
            records.definitions.remove(definition)
        if left:
            records.definitions.put(left)


def _scrub(scrubber: Scrubber, log: Log, entries: Collection[Entry]) -> None:
    """Scrub entries and their parts. It writes them all, as one of format 1 may hold words that reading skips."""
    for entry in entries:
        log.put(scrubber.scrub(entry))
    for parts in log.parts_in({entry.number: entry.cast for entry in entries}).values():
        for part in parts:
            if part.who in scrubber.characters:
                log.put_part(Part(part.who, part.entry, _NO_STATUS, ()))
                continue
            effects = tuple(map(scrubber.without_their_share, part.effects))
            if effects != part.effects or f"{scrubber.member}>" in repr(part):
                effects = tuple(map(scrubber.without_mentions, effects))
                log.put_part(Part(part.who, part.entry, scrubber.without_mentions(part.prior), effects))
