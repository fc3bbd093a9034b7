"""Campaigns and characters. Their JSON is part of the storage format: add fields, with defaults, only."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from bot.model import rulesets
from bot.model.marks import MAX_NUMBER, Number
from bot.model.parsing import parsed
from rules import House, Refusal, Status
from rules.odds.luck import Tally
from rules.play import builds
from rules.play.fights import Fight
from rules.ruleset import Ruleset
from rules.sheet import Sheet
from rules.values import Frozen

Secret = Literal["me", "gm", "blind"]
State = Literal["live", "retired", "removed", "erased"]
NpcSide = Literal["foe", "ally", "neutral", "shared"]
Side = Literal[NpcSide, "clock"]
SHARED: tuple[Side, ...] = ("shared", "clock")
STASH = "Stash"
_Id = Annotated[int, Field(gt=0, lt=2**63)]

MAX_UNOWNED = 500
"""Live foes, allies and shared sheets in a campaign, leaving out the clocks that players start."""
MAX_GMS = 100
MAX_MUTED = 1_000
MAX_FIGHTS = 50
NO_SHEET = "{}"
"""What is stored for an erased character."""


class Setup(Frozen):
    """All of a campaign that an undo can put back. Every command reads it, so anything large is a `Definition`."""

    house: House = House()
    gms: dict[_Id, Literal["member", "role"]] = Field(default_factory=dict, max_length=MAX_GMS)
    muted: dict[Annotated[str, Field(max_length=64)], bool] = Field(default_factory=dict, max_length=MAX_MUTED)
    """By a digest of the member's id, so that a mute outlasts the erasing of the id."""
    locked: bool = False
    fights: dict[_Id, Fight] = Field(default_factory=dict, max_length=MAX_FIGHTS)
    """By channel."""
    closed: Annotated[int, Field(ge=-1, le=MAX_NUMBER)] = -1
    """The tick at which a rest or a change of rules last closed everything."""
    game: Annotated[str, Field(max_length=64)] | None = None
    """The digest of the game file that it plays, if it plays one."""
    edition: Number = 0
    """The entry that last changed that file, or 0. See `editions`."""


def _no_game_text(digest: str) -> str | None:
    return None


class _Record:
    """A dataclass that a use case changes in place. It is copied as it is loaded, to see afterwards what changed."""

    __slots__ = ()
    __match_args__: ClassVar[tuple[str, ...]]

    def __copy__(self) -> Self:
        return type(self)(*attrgetter(*self.__match_args__)(self))


@dataclass(slots=True)
class Campaign(_Record):
    id: int
    guild: int | None
    name: str
    system: str
    setup: Setup = field(default_factory=Setup)
    luck: Tally = field(default_factory=Tally)
    last_character: int = 0
    last_entry: int = 0
    ticks: int = 0
    """How many entries have counted toward closing older rolls."""
    game_text: Callable[[str], str | None] = field(default=_no_game_text, compare=False, repr=False)
    """Finds one of its game files by digest. Whoever holds its records supplies this."""

    @property
    def ruleset(self) -> Ruleset[Any]:
        return rulesets.of(self.system, self.setup.game, self.game_text)

    @property
    def ruleset_if_any(self) -> Ruleset[Any] | None:
        """The rules, or None if the system is missing. It is for commands that must work even then."""
        try:
            return self.ruleset
        except rulesets.Missing:
            return None

    @property
    def game_key(self) -> str:
        """What a character's file calls its game."""
        return ruleset.key if (ruleset := self.ruleset_if_any) else self.system


@dataclass(eq=False)
class StoredSheet:
    """A sheet as the database has it. Most commands need few of the sheets that they load, so it is parsed on use."""

    json: str
    campaign: Campaign

    @cached_property
    def sheet(self) -> Sheet:
        return parsed(rulesets.sheet_type(self.campaign.system), self.json)

    @cached_property
    def blank(self) -> Sheet:
        """A plain sheet of the campaign's game. An erased character stores none, but old entries may ask for theirs."""
        try:
            sheet: Sheet = builds.sample_foe(self.campaign.ruleset, self.campaign.setup.house)
        except Refusal:
            return Sheet()
        return sheet.but(gear=(), purse=0)


class Allegiance:
    """Whose a character is, and whose side they are on."""

    __slots__ = ()
    owner: int | None
    side: Side

    @property
    def npc(self) -> bool:
        """Whether they are the GM's, which keeps their sheet and their HP from players."""
        return self.owner is None and not self.shared

    @property
    def shared(self) -> bool:
        """Whether the sheet is the whole table's. Its owner, if it has one, only decides whose erasure removes it."""
        return self.side in SHARED

    @property
    def played(self) -> bool:
        """Whether they are a player's character."""
        return self.owner is not None and not self.shared

    @property
    def with_the_party(self) -> bool:
        return self.played or self.side == "ally"


@dataclass(slots=True)
class Character(_Record, Allegiance):
    number: int
    name: str
    owner: int | None
    """None for one of the GM's."""
    held: Sheet | StoredSheet
    status: Status
    state: State = "live"
    hidden: bool = False
    chosen: int = 0
    """A member's active character is their live one with the highest value here."""
    luck: Tally = field(default_factory=Tally)
    side: Side = "foe"
    """A player's character has the default, which means nothing for them."""

    @property
    def sheet(self) -> Sheet:
        if not isinstance(self.held, StoredSheet):
            return self.held
        return self.held.blank if self.state == "erased" else self.held.sheet

    @sheet.setter
    def sheet(self, sheet: Sheet) -> None:
        self.held = sheet

    @property
    def inanimate(self) -> bool:
        """Whether this is a shared sheet with no scores or HP of its own, as the stash and a clock are."""
        return self.shared and self.sheet.kind is not None and self.sheet.fixed_hp is None


def by_sheet(characters: Iterable[Character]) -> Iterator[tuple[Sheet, Iterator[Character]]]:
    """Runs of characters with the same sheet, such as a batch of foes, so that work on it is done once."""
    return groupby(characters, key=lambda character: character.sheet)


@dataclass(frozen=True, slots=True)
class Listed(Allegiance):
    """As much of a character as it takes to find them, and to list them."""

    number: int
    name: str
    owner: int | None
    hidden: bool
    chosen: int
    side: Side
    stored_status: str

    @property
    def status(self) -> Status:
        return Status.model_validate_json(self.stored_status)
