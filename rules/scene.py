"""What an action starts from: who is there, and what the actor means to do."""

from collections.abc import Mapping
from typing import Generic, Literal, TypeVar

from pydantic import Field, SerializerFunctionWrapHandler, field_serializer

from rules import text
from rules.abilities import Ability
from rules.effects import ActiveCondition, Hand, Status
from rules.sheet import House, Item, Sheet
from rules.tables import RollTable
from rules.values import Frozen

S = TypeVar("S", bound=Sheet)


class Party(Frozen, Generic[S]):
    """A character as an action finds them."""

    id: int
    sheet: S
    status: Status
    name: str = Field(default="", exclude=True)
    """For refusals. Results use `tag`, and a stored action holds no name."""
    veiled: bool = False
    """Whether their numbers are hidden from players."""
    npc: bool = Field(default=False, exclude=True)
    """Whether they are a foe or an ally, and no player's character. Only events read it."""
    played: bool = False
    """True for a player's character, none of whose numbers is hidden. Actions of formats 1 and 2 don't say."""
    aids: tuple[ActiveCondition, ...] = Field(default=(), exclude=True)
    """The bonuses of their things, which count as those of conditions do. `Ruleset.plan` fills this in."""
    modifier_name: str = Field(default="modifier", exclude=True)
    """What a result calls the intent's modifier. An ability that sets one gives it its own name."""
    using: str = Field(default="", exclude=True)
    """The ability that they are using, so that a bonus on it counts. `Ruleset.plan` fills this in too."""
    common: dict[str, int] = Field(default_factory=dict)
    """The numbers of the campaign's shared sheets that any formula can read, by such names as "Crew.Heat"."""

    @property
    def tag(self) -> str:
        return text.tag(self.id)

    def veil(self, numbers: str, instead: object = "") -> str:
        """Text that gives away this character's numbers, and what players read in its place if those are hidden."""
        return text.veil(numbers, str(instead)) if self.veiled else numbers

    def holding(self, hand: Hand) -> Item | None:
        """What is in that hand now: not a weapon that it has thrown."""
        return None if hand in self.status.thrown else self.sheet.held(hand)


class Scene(Frozen, Generic[S]):
    """Everything that an action reads. It is stored with the action, so a replay sees the same."""

    actor: Party[S]
    other: Party[S] | None = None
    """The opponent in a contest, or the target of an attack."""
    helpers: tuple[Party[S], ...] = ()
    """The rest of the group in a group check."""
    house: House = House()
    in_fight: bool = False
    by_gm: bool = False
    others: tuple[Party[S], ...] = ()
    """An ability's targets after the first, which is `other`."""
    fellows: tuple[Party[S], ...] = ()
    """Those who each do as the actor does, with dice of their own."""
    players: tuple[Party[S], ...] = ()
    """The players' characters, if it can have effects on the party."""
    shared: tuple[Party[S], ...] = ()
    """The shared sheets that it can have effects on by name."""
    tables: dict[str, RollTable] = Field(default_factory=dict)
    """A GM's own tables that it can draw on."""
    chosen: tuple[tuple[str, str], ...] = ()
    """Answers from menus, each after its question. A character takes the first that is open to them."""
    round: int = 0
    """The round of the actor's fight, or 0 outside one."""
    legacy: bool = Field(default=False, exclude=True)
    """True in the replay of an action from format 1 or 2, which must need the same dice as it did then. No step then
    saw what the one before left, and a tied contest was thrown again even in a fight."""

    @property
    def target(self) -> Party[S]:
        if self.other is None:
            raise ValueError("this action needs a scene with `other` set")
        return self.other

    @property
    def cast(self) -> tuple[Party[S], ...]:
        """Everyone in it, once each."""
        return self.participants + self.bystanders if self.players or self.shared else self.participants

    @property
    def participants(self) -> tuple[Party[S], ...]:
        """Those who act, help or are a target."""
        if not (self.others or self.helpers or self.fellows):
            return (self.actor, self.other) if self.other and self.other.id != self.actor.id else (self.actor,)
        acting = {party.id for party in (self.actor, *self.fellows)}
        targets = [party for party in self.targets if party.id not in acting]
        return (self.actor, *targets, *self.helpers, *self.fellows)

    @property
    def bystanders(self) -> tuple[Party[S], ...]:
        """Those who are there only because an effect may reach them."""
        taking_part = {party.id for party in self.participants}
        return tuple(party for party in (*self.players, *self.shared) if party.id not in taking_part)

    @property
    def targets(self) -> tuple[Party[S], ...]:
        return (self.other, *self.others) if self.other else ()

    def between(self, actor: Party[S], other: Party[S] | None = None) -> "Scene[S]":
        """One part of an action by several, or on several."""
        return self.but(actor=actor, other=other, others=(), fellows=())

    def with_statuses(self, statuses: Mapping[int, Status]) -> "Scene[S]":
        """With these statuses, by character, in place of the actor's and the first target's."""
        actor, other = (
            party and party.but(status=statuses.get(party.id, party.status)) for party in (self.actor, self.other)
        )
        return self.but(actor=actor, other=other)


class Intent(Frozen):
    """What was asked for, as it was typed."""

    kind: Literal["check", "group", "oppose", "attack", "use"]
    trait: str = ""
    against: str | None = None
    difficulty: str | None = None
    area: str | None = None
    weapon: str | None = None
    style: str | None = None
    modifier: int = 0
    answers: str | None = None
    """The `with` option: answers to what the roll asks, between commas."""
    takes_first: bool = False
    """True where there is nobody to show a menu to. A trait or a thing that was left out is then the first."""
    ability: Ability | None = None
    """What is used, as it was defined at the time."""

    @field_serializer("ability", mode="wrap")
    def _without_text(self, ability: Ability | None, dump: SerializerFunctionWrapHandler) -> object:
        """An ability's text is its author's own words, and no replay needs it."""
        return dump(ability and ability.without_prose().but(text=None))
