"""What a system must supply. Everything else, from re-rolls to odds, is built on this once for all of them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from rules import common, limits
from rules.dice import Tray
from rules.errors import Refusal
from rules.gear import Armoury
from rules.plans import Assault, Trial
from rules.rulebook import Switch, Topic
from rules.scene import Intent, S, Scene
from rules.sheet import House


@dataclass(frozen=True)
class Request:
    """A character to make, or changes to one, as typed."""

    options: Mapping[str, str] = field(default_factory=dict)
    """By the option's name, such as "stats" or "class". Only those in `Ruleset.options` reach a system."""
    house: House = field(default_factory=House)
    by_gm: bool = False
    foe: bool = False
    """A foe is free of the limits of creation, pays for nothing, and takes average scores rather than rolling."""
    played: bool = False
    """Whether the character being edited has made a roll."""


@dataclass(frozen=True)
class Built(Generic[S]):
    sheet: S
    steps: tuple[str, ...] = ()
    """Lines that show every die thrown in the making, and anything else that the player should be told."""


@dataclass(frozen=True)
class Form:
    """One part of a build that a player can change from its card."""

    option: str
    label: str
    value: str = ""
    """What it is now, written as the option takes it."""
    hint: str = ""
    """At most 100 characters."""
    choices: tuple[str, ...] = ()
    """If there are any, up to 25, they are offered in place of a text box."""


class Ruleset(ABC, Generic[S]):
    """One game. The abstract methods are required; the others have defaults that suit a game without the idea."""

    key: str
    title: str
    source: str
    """Credit to the author, in a sentence or two."""
    version: int = 1
    """Raise it when the same scene and dice would resolve differently. Older rolls then close."""
    sheet_type: type[S]
    armoury: Armoury[S]
    topics: tuple[Topic, ...]
    options: frozenset[str]
    """The options that this game uses, out of: stats, skills, gear, race, class, favoured, alignment, swap, level,
    ac and size for building; difficulty, area, weapon and style for actions; block, for the standing order; and
    group, for group checks."""
    foes: Mapping[str, Mapping[str, str]] = {}
    """Ready foes, as the options that make each."""

    @abstractmethod
    def create(self, request: Request, tray: Tray) -> Built[S]:
        """A new sheet. With no options it is legal and armed. Any refusal comes before the first die."""

    @abstractmethod
    def max_hp(self, sheet: S, house: House) -> int:
        """By the game's formula."""

    @abstractmethod
    def describe(self, sheet: S, house: House) -> Sequence[tuple[str, str]]:
        """Headings with their text, for what is particular to this game. HP, Faults and gear are shown for it."""

    @abstractmethod
    def traits(self, sheet: S) -> Sequence[str]:
        """What this character can make a check on."""

    @abstractmethod
    def check(self, scene: Scene[S], intent: Intent) -> Trial: ...

    @abstractmethod
    def oppose(self, scene: Scene[S], intent: Intent) -> Trial: ...

    @abstractmethod
    def attack(self, scene: Scene[S], intent: Intent) -> Assault: ...

    def group_check(self, scene: Scene[S], intent: Intent) -> Trial:
        """One check by the actor and their helpers. A game that has it also lists "group" in `options`."""
        raise Refusal(f"{self.title} has no group checks. Leave out group, and each will roll alone.")

    def edit(self, sheet: S, request: Request, tray: Tray) -> Built[S]:
        """Change a build, and check it again. Dice may be thrown only to finish a draft. Gear is done for it."""
        raise Refusal(f"In {self.title} only a GM changes that, with /gm set.")

    def forms(self, sheet: S, request: Request) -> Sequence[Form]:
        """What `edit` would accept now. Faults and gear have forms already."""
        return ()

    def unfinished(self, sheet: S) -> str | None:
        """For a draft, the choice still open: "choose a class"."""
        return None

    def fields(self, sheet: S) -> Sequence[str]:
        """What `set_field` accepts. HP, tokens, money and notes are done for it."""
        return ()

    def set_field(self, sheet: S, name: str, value: str, house: House) -> S:
        """A GM's change, free of the limits of creation. `name` is as typed."""
        raise Refusal(f"There is no field called “{name[:60]}”. Pick one from the suggestions.")

    def quickness(self, sheet: S) -> int:
        """The agility-like score that individual initiative adds."""
        return 0

    def suggestions(self, option: str, sheet: S | None, house: House, weapon: str | None = None) -> Sequence[str]:
        """Values worth offering for one of its `options`, or for "weapon skill" in a GM's design. It never refuses."""
        return ()

    @property
    def rulebook(self) -> tuple[Topic, ...]:
        return (*self.topics, *common.TOPICS)

    @property
    def switches(self) -> dict[str, Switch]:
        return {part.name: part for topic in self.rulebook for part in topic.parts if isinstance(part, Switch)}

    def hp(self, sheet: S, house: House) -> int:
        """The maximum in force: the GM's figure if there is one, or else the formula's."""
        return sheet.fixed_hp or max(1, min(limits.HP, self.max_hp(sheet, house)))

    def require(self, *options: str) -> None:
        """Refuse options that mean nothing in this game."""
        for option in options:
            if option not in self.options:
                instead = " Use modifier to make it harder or easier." if option == "difficulty" else ""
                raise Refusal(f"{self.title} doesn't use {option}, so leave that option out.{instead}")

    def plan(self, scene: Scene[S], intent: Intent) -> Trial | Assault:
        """The plan for any action, after the refusals that every game shares."""
        return self.assault(scene, intent) if intent.kind == "attack" else self.trial(scene, intent)

    def trial(self, scene: Scene[S], intent: Intent) -> Trial:
        """`plan`, for a check, a group check or a contest."""
        self._admit(scene, intent)
        return {"check": self.check, "group": self.group_check, "oppose": self.oppose}[intent.kind](scene, intent)

    def assault(self, scene: Scene[S], intent: Intent) -> Assault:
        """`plan`, for an attack."""
        self._admit(scene, intent)
        if scene.actor.status.down:
            raise Refusal(f"{scene.actor.name} is down and can't attack. A /reroll or some healing may get them up.")
        return self.attack(scene, intent)

    def _admit(self, scene: Scene[S], intent: Intent) -> None:
        self.require(*(name for name in ("difficulty", "area", "weapon", "style") if getattr(intent, name) is not None))
        limits.within(intent.modifier, -limits.MODIFIER, limits.MODIFIER, "A modifier")
        for party in scene.cast:
            if choice := self.unfinished(party.sheet):
                raise Refusal(f"{party.name} is still a draft. Use /char edit to {choice}.")
        if scene.other and scene.other.id == scene.actor.id:
            raise Refusal(f"{scene.actor.name} can't be their own target. Name someone else.")
