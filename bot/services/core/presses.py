"""What each button, menu and form carries. It is ids and revisions, never state, so it outlives a restart.

Old messages hold these for ever. A verb keeps its meaning and its fields their order; a new field goes last, with a
default.
"""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, ValidationError

from bot.model.kinds import Kinded
from bot.model.records import Secret

MAX_CUSTOM_ID = 100

Id = Annotated[int, Field(ge=0, lt=2**63)]
Count = Annotated[int, Field(ge=0, lt=2**31)]


def _written(field: str | int | None) -> str:
    """A field as it stands in a custom id, where True is 1."""
    if field is None:
        return ""
    return field if isinstance(field, str) else f"{field:d}"


class Press(Kinded):
    """Its kind is the verb that its custom id begins with."""

    KINDS: ClassVar[dict[str, Any]] = {}

    campaign: Id

    @property
    def custom_id(self) -> str:
        return ":".join((self.KIND, *map(_written, vars(self).values()))).rstrip(":")

    @classmethod
    def read(cls, custom_id: str) -> Self | None:
        verb, *values = custom_id.split(":")
        if (kind := cls.KINDS.get(verb)) is None:
            return None
        try:
            press: Self = kind(
                **{field: value for field, value in zip(kind.model_fields, values, strict=False) if value}
            )
        except ValidationError:
            return None
        return press


class OnEntry(Press):
    entry: Count


class Reroll(OnEntry, kind="reroll"):
    revision: Count
    place: Count | None = None
    """The roll's index among the entry's rolls. Without it, the presser is asked which."""
    payer: Count | None = None
    """The character whose token a GM is spending."""


class TakeOffer(OnEntry, kind="offer"):
    revision: Count
    place: Count = 0
    """Of the offer among the entry's. For a menu, it only tells that menu from the others."""


class ViewOffers(OnEntry, kind="offers"):
    pass


class Block(OnEntry, kind="block"):
    """Only older messages have this. A block is now one more `TakeOffer`."""

    revision: Count
    strike: Count


class ViewSecret(OnEntry, kind="view"):
    """View, under the stub of a secret roll."""


class ViewNumbers(OnEntry, kind="numbers"):
    """Shows a GM the numbers that an entry hides from players."""


class Reveal(OnEntry, kind="reveal"):
    """Makes a secret roll public."""


class Answer(OnEntry, kind="answer"):
    granted: bool


class Undo(OnEntry, kind="undo"):
    """Undoes a whole entry."""


class AnswerCall(OnEntry, kind="call"):
    """Roll, on the card of a GM's call."""


class AnswerCallFor(OnEntry, kind="callfor"):
    """A menu of those who have yet to roll."""


class RollCallNow(OnEntry, kind="callnow"):
    """Rolls a group check without waiting for everyone."""


class RerollCall(OnEntry, kind="callreroll"):
    """Re-roll, on the card of a GM's call."""


class ViewCall(OnEntry, kind="callview"):
    """Shows the secret answers to a call, in private."""


class RevealCall(OnEntry, kind="callreveal"):
    """Makes the secret answers to a call public."""


_Scores = Annotated[str, Field(pattern=r"^(-?[0-9]{1,9}(\.|$))*$")]
_Places = Annotated[str, Field(pattern=r"^([0-9]{1,3}(\.|$)){0,5}$")]


class OpenForm(Press, kind="open"):
    """As a menu, it has the places of the scores to ask for."""

    who: Count
    option: str
    guided: bool = False
    """Whether it is a step of creation, which leads on to the next."""
    given: _Scores = ""
    """The scores from the first of two forms, joined by dots."""
    places: _Places = ""
    """Which scores to ask for, joined by dots."""
    typed: bool = False
    """Whether to ask for scores as one text."""
    part: Count = 0


class SubmitForm(Press, kind="form"):
    who: Count
    option: str
    stamp: Id
    """A checksum of the value shown, so that a form left open can't overwrite a newer one."""
    guided: bool = False
    given: _Scores = ""
    places: _Places = ""
    """These three are as in `OpenForm`."""


class GoToStep(Press, kind="step"):
    who: Count
    option: str = ""
    """The step of creation to show. Without it, creation is finished."""


class DeleteSaved(Press, kind="unsave"):
    who: Count = 0
    """The character whose saved rolls the menu lists, or 0 for the presser's own."""


class RestoreSaved(DeleteSaved, kind="resave"):
    """Puts back the saved rolls that were last deleted."""


class UseAnyway(Press, kind="anyway"):
    who: Count
    stamp: Id
    """A checksum of the ability and its user."""
    targets: Annotated[str, Field(pattern=r"^([0-9]{1,9}(\.[0-9]{1,9})*)?$")] = ""
    """The targets' numbers, joined by dots."""
    modifier: int = 0
    secret: Secret | None = None


class ChooseAnswer(Press, kind="ask"):
    """A menu of the answers to a roll's question. It works only for minutes."""

    ticket: Id
    part: Count = 0


_Ranges = Annotated[str, Field(pattern=r"^([0-9]{1,9}(-[0-9]{1,9})?(\.|$))*$")]


class OnLineUp(Press):
    """A fight that a GM has asked about. `services/rolls/line_ups.py` writes and reads these fields."""

    party: _Ranges = ""
    foes: _Ranges = ""
    new: Annotated[str, Field(pattern=r"^((r[0-9a-f]{1,6}|[0-9]{1,9})x[1-9][0-9]?(\.|$))*$")] = ""
    fight: Count = 0


class TryFight(OnLineUp, kind="tryfight"):
    pass


class StartFight(OnLineUp, kind="startfight"):
    pass


class DeleteTable(Press, kind="droptable"):
    table: Id
    """A hash of the table's name, which may be too long for an id."""


class PassTurn(Press, kind="next"):
    fight: Count
    step: Count
    who: Count = 0
    """Whose turn ends, or 0 for the card's own button."""


class LevelUp(OnEntry, kind="levelup"):
    """The button under an award of experience. It acts for whichever character the presser has in that award."""


class Advance(Press, kind="advance"):
    who: Count
    needed: Count
    """The experience that this advance takes, so that a second tap can't take the next one."""
    part: Count = 0
    """Tells apart the menus of a long list of choices."""


Move = Literal["attack", "use", "check"]


class InFight(Press):
    fight: Count


class BeginMove(InFight, kind="move"):
    move: Move


class ChooseMover(BeginMove, kind="mover"):
    """A menu of those who could move, or a button back to the one whose key it has."""

    part: Count = 0
    """Tells apart the menus that one long list takes."""
    mover: str = ""


class Pending(InFight):
    """A menu that leads to a move. Its fields show whether the fight has moved on since it was offered."""

    step: Count
    seen: Count
    """The newest entry when it was offered."""
    mover: str
    part: Count = 0


class Strike(Pending, kind="strike"):
    """A menu of targets to attack."""


class ChooseCheck(Pending, kind="movecheck"):
    """A menu of traits to check."""


class ChooseUse(Pending, kind="usewhat"):
    """A menu of abilities and items to use."""


class UseOn(Pending, kind="useon"):
    what: str


class ShowFight(InFight, kind="showfight"):
    pass


class EndFight(InFight, kind="endfight"):
    """Ends a fight that is decided."""


class Loot(InFight, kind="loot"):
    """Asks who takes the loot."""


class TakeLoot(InFight, kind="takeloot"):
    """The menu of those who could take the loot."""


class ClearFallen(InFight, kind="clearfallen"):
    """Removes the beaten foes."""


class MoveThings(Press, kind="movethings"):
    """Put in or Take, on a shared sheet."""

    who: Count
    """The shared sheet, or 0 for the stash, which has no number until it is first used."""
    take: bool


class ChooseThings(MoveThings, kind="things"):
    stamp: Id
    """A checksum of what the giver held when the menu was offered."""
    part: Count = 0


class TypeThings(MoveThings, kind="typethings"):
    """Opens the form for typing amounts."""


class SubmitThings(MoveThings, kind="thingsform"):
    """Submits the form of typed amounts."""


class Tick(Press, kind="tick"):
    who: Count
    was: Count
    """Where the clock stood, so that a second tap doesn't tick it again."""
    back: bool = False


class TickOnCard(Press, kind="tickcard"):
    hidden: bool = False
    part: Count = 0
    clock: str = ""
    """For a button, the clock and where it stood. A menu has that in its choices."""


GmStep = Literal["call", "fight", "rest", "experience"]


class BeginGmStep(Press, kind="gmstep"):
    """A button on the GM's home."""

    step: GmStep


class OpenWaiting(Press, kind="waiting"):
    """A menu of the entries that wait for an answer."""


class Once(Press):
    seen: Count
    """The newest entry when it was offered, so that a second tap finds what the first one did."""


class MakeCall(Once, kind="makecall"):
    """A menu of traits, or with the key of a trait, a menu of difficulties."""

    part: Count = 0
    trait: str = ""


class RestParty(Once, kind="restparty"):
    """Confirms a rest."""


class AwardExperience(Once, kind="xpform"):
    """Submits an award of experience to the party."""


GearErrand = Literal["wield", "buy", "sell", "give", "pay", "drop", "stash", "unstash", "block"]
Errand = Literal["check", "use", "attack", "contest", "claim", "bind", "mark", "join", "switch", GearErrand]
HomeStep = Literal["sheet", "gear", "more", "recap", Errand]


class OpenHome(Press, kind="home"):
    """A button on a character's sheet, or on a card that one leads to."""

    who: Count
    step: HomeStep


class RunErrand(Once, kind="errand"):
    """One of the menus that those buttons lead through. See `services/homes/errands.py`."""

    who: Count
    errand: Errand
    options: bool = False
    """Whether to ask for a difficulty, a style and whatever else the roll can do without."""
    part: Count = 0
    start: Count = 0
    """The first choice that is shown, of a list too long for one message."""
    path: Annotated[str, Field(pattern=r"^[0-9a-f.+]*$")] = ""
    """The keys of what has been chosen so far."""


class TurnPage(Press, kind="page"):
    source: str
    """Names the use case that makes the view again."""
    key: Id = 0
    start: Count = 0


class ReadHistory(Press, kind="history"):
    of: Id = 0
    """A character, or for the GM's log a member, or 0 for all."""
    cursor: Count = 0
    newer: bool = False


class ReadGmLog(ReadHistory, kind="gmlog"):
    """A page of the GM's log."""


class ReadHelp(Press, kind="help"):
    """A menu of topics."""


class ReadRules(Press, kind="rules"):
    part: Count = 0
    """Tells apart the menus that one long list takes."""


class MakeCharacter(Press, kind="make"):
    """Opens the form that asks for a new character's name."""


class NameCharacter(Press, kind="newchar"):
    """Submits a new character's name, and then whatever must be chosen before the dice."""

    stamp: Id = 0
    """A checksum of what the form asked for besides the name."""


class ChooseGame(Press, kind="games"):
    """Offers the menu of games."""


class PickGame(Press, kind="pickgame"):
    """The menu of games."""


class NameCampaign(Press, kind="newcampaign"):
    system: str


class Confirmation(Press):
    """See `confirmations`. These work only for minutes, so their fields may change between releases."""

    asked: Id = 0
    """When the question was asked, in nanoseconds."""


class Cancel(Confirmation, kind="cancel"):
    """Its `campaign` field holds the subject of the question that it cancels."""


class EraseCampaign(Confirmation, kind="erasecampaign"):
    """Confirms `/campaign erase`."""


class EraseMember(Confirmation, kind="eraseme"):
    """Its `campaign` field holds the id of the member who asked."""


class EditGame(Press, kind="editgame"):
    draft: bool = False
    """Whether to go on from the presser's unconfirmed change, rather than from the game as it is played."""


class SubmitGame(EditGame, kind="gameform"):
    base: Id = 0
    """A checksum of the version that was in play when the form was opened."""


class EditPart(Press, kind="editpart"):
    """A menu of the parts of a game that is too long for one form, or with `end`, some lines of it."""

    base: Id
    """As in `SubmitGame`."""
    part: Count = 0
    """Tells apart the menus that one long list takes."""
    first: Id = 0
    end: Id = 0


class SubmitPart(EditPart, kind="partform"):
    pass


class CorrectGuess(Press, kind="guess"):
    """A menu of what may have been renamed."""

    text: Id
    """A checksum of the file that was shown."""
    part: Count = 0
    """Tells apart the menus that one long list takes."""


class ChangeGame(Confirmation, kind="changegame"):
    text: Id
    """A checksum of the file that was shown."""
    stakes: Id
    """A checksum of what the change would replace and drop."""


class UndoChange(Confirmation, kind="undochange"):
    """Confirms the undo of a change to the game file, when that would drop something from a sheet."""

    entry: Count
    stakes: Id


class OnPage(Press):
    page: Id = 0
    """A hash of the name of a page of the journal."""


class OpenPage(OnPage, kind="openpage"):
    """As a menu, it has the pages' hashes as its values."""


class EditPage(OnPage, kind="editpage"):
    """Opens the form for editing a page."""


class SubmitPage(OnPage, kind="pageform"):
    paragraphs: Count = 0
    text: Id = 0
    """How many paragraphs the form was opened with, and a digest of them."""


class RevealPage(OnPage, kind="revealpage"):
    """Makes a secret page public."""
