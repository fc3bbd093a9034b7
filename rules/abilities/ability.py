"""An ability as a game or a GM defines it."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, ValidationInfo, model_validator

from rules import limits
from rules.abilities import short_form
from rules.abilities.condition import Conditions
from rules.abilities.roll import Consequences, Results, Rolling
from rules.keys.shapes import Flag, Formula, Internal, Line, Name, in_a_file, whole, whole_or_word, word
from rules.values import Note

MAX_CONDITIONS = 100
SELF = "self"
ROLL_OF_TEST = {"check": "check", "save": "check", "contest": "oppose", "attack": "attack"}
"""The game's own roll that each test makes."""


class Ability(Rolling):
    """A spell, a technique or a potion."""

    name: Internal[Note] = ""
    short: Internal[bool] = True
    """True unless it is from a file. Its formulas are then read as `/roll` reads dice, and a list is one name."""
    by_name: Internal[bool] = False
    """True if it says nothing of what it does. Format 2 stored a game file's abilities so."""
    like: Name | None = None
    """check, oppose, attack or an ability above it, whose keys it starts from and adds to."""
    results: Results = Field(default_factory=dict)
    """Names, in order. Without any, and without a test, the ability always works."""
    text: Line | None = None
    """What it is, in a line."""
    uses: Annotated[int, whole(1, limits.SCORE)] | None = None
    """How often it can be used between rests."""
    cost: Line | None = None
    """A counter or an item that each use takes, such as: 2 Mana"""
    needs: Formula | None = None
    """A condition that its user must meet, such as: not has(Hungry)"""
    targets: Annotated[int | Literal["self"], whole_or_word(1, limits.TARGETS, SELF)] | None = None
    """How many it can be used on at once, or self for its user alone. By default, any number."""
    taught: Flag = False
    """Whether only those whom a GM teaches it to can use it. Otherwise everyone can."""
    gm: Flag = False
    """Whether only a GM can use it. It then needs no character, unless it reads or changes its user."""
    together: Flag = False
    """Whether, on several targets, each roll that reads nothing of the target's is thrown once for them all."""
    item: Flag = False
    """Whether it is a thing that is used up, such as a potion."""
    friendly: Flag = False
    """Whether its target takes part willingly, as a helper does, so that it never counts as harming them."""
    test: Annotated[str, word("check", "save", "contest", "attack")] | None = None
    """One of the game's own rolls, in place of roll and results: check, save, contest or attack."""
    difficulty: Name | None = None
    """The difficulty of its check, its save or its own roll."""
    area: Name | None = None
    """The area of expertise of its check or contest, in a game that has those."""
    modifier: Formula | None = None
    """Added to its test, for whoever rolls it."""
    success: Consequences = Consequences()
    """Effects that follow where it works."""
    failure: Consequences = Consequences()
    """Effects that follow where it fails."""
    half: Flag = False
    """Whether a target takes half of the damage under success where it fails."""
    conditions: Conditions = Field(default_factory=dict, max_length=MAX_CONDITIONS)
    """Conditions of its own, which come before the game's."""

    if TYPE_CHECKING:

        def __init__(self, **keys: Any) -> None:  # noqa: ANN401
            """Takes the keys of either form."""

    @model_validator(mode="before")
    @classmethod
    def _expand(cls, given: object, info: ValidationInfo) -> object:
        return short_form.expanded(given) if isinstance(given, dict) and not in_a_file(info) else given

    @property
    def consequences(self) -> list[Consequences]:
        return [*super().consequences, self.success, self.failure]

    @property
    def deciding(self) -> list[str]:
        return [*super().deciding, *filter(None, [self.modifier, self.needs])]

    @property
    def on_self(self) -> bool:
        """Whether it works on its user alone."""
        return self.targets == SELF

    @property
    def max_targets(self) -> int | None:
        return 1 if isinstance(self.targets, str) else self.targets

    @property
    def is_resisted(self) -> bool:
        """Whether it is rolled by or against each target."""
        return bool(self.target_roll) or self.test in ("save", "contest", "attack")
