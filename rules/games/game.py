"""A game file as a `Ruleset`, gathered from its features."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from rules.definitions import Definitions
from rules.effects.status import Status
from rules.games.events import Events
from rules.games.feature import GameFigures
from rules.games.lasting import Lasting
from rules.games.model import GameFile
from rules.games.sharing import Sharing
from rules.games.sheet import GameSheet
from rules.games.things import GameArmoury
from rules.names import fold
from rules.rolls import words
from rules.rolls.language import Language
from rules.rolls.speech import Speech
from rules.rulebook import Rule, Switch, Topic, common
from rules.ruleset import Ruleset
from rules.scene import Party
from rules.sheet import House, Sheet

_FIRST_TOPICS = ("Characters", "Checks", "Contests", "Attacks", "Gear", "Abilities", "Conditions", "Advancement")
"""The order of `/rules`. Any other topic comes after these."""


def digest(text: str) -> str:
    """What tells one version of a game from every other."""
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def version_of(digest: str) -> int:
    return int(digest[:12], 16) + 1


class Game(Sharing, Events, Lasting):
    """`rules.games.load` makes one. Making it is quick, as most of it is worked out when first needed."""

    file: GameFile
    system: Ruleset[Any] | None = None
    """The game in Python that it extends, if it extends one."""

    def __init__(self, text: str, file: GameFile, beneath: int = 0) -> None:
        """`beneath` is the version of the game that it extends, which a later release may change."""
        self.text, self.file, self.digest = text, file, digest(text)
        self.key = self.title = file.name
        self.source = file.credit or "This campaign's own game."
        # An action holds its rules' version, so this pins it to the very file that it was played under.
        self.version, self.beneath = version_of(self.digest) + beneath, beneath
        self.pitch = text[2 : text.index("\n")][:100] if text.startswith("# ") else ""
        self.shows_hp, self.has_attack = file.hp is not None, file.attack is not None
        self.has_tokens, self.sheet_kinds = file.tokens, file.sheets
        self.judges, self.takes_turns = bool(file.down or file.dead), file.turns
        self.armoury, self.definitions = GameArmoury(file, lambda text: Speech(self.language)(text)), Definitions(file)
        having = {"skills": file.skills, "difficulty": file.difficulties, "weapon": file.attack}
        self.options = frozenset({"stats", "gear", "level", *(option for option, has in having.items() if has)})

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[object, ...]]:
        return Game, (self.text, self.file, self.beneath)

    @property
    def ruleset(self) -> Ruleset[Any]:
        """What a campaign with this file plays."""
        return self

    def read_sheet(self, stored: str) -> GameSheet:
        return GameSheet.model_validate_json(stored)

    def as_game_sheet(self, sheet: Sheet) -> GameSheet:
        """The sheet of an extended system has only the parts that every sheet has, as far as a file can tell."""
        if isinstance(sheet, GameSheet):
            return sheet
        return GameSheet(scores=self.start, **{field: getattr(sheet, field) for field in Sheet.model_fields})

    def carried_hp(self, sheet: GameSheet, status: Status) -> int:
        """The maximum of a character who has come from another version."""
        return self.hp(sheet, House())

    @cached_property
    def language(self) -> Language:  # type: ignore[override]
        # Even a game without HP can read the word, so that a mistake can say why it has no value.
        names = tuple(dict.fromkeys((*self.own_names, *words.OF_A_CHARACTER)))
        file = self.file
        return Language(
            names,
            self.counter_rules.keys(),
            file.difficulties,
            self.largest_gear,
            scores=self.scored,
            maxima=self.raisable,
            coin=self.coin,
            coins=self.armoury.coins,
            things=self.armoury.things,
            sheets=file.sheets,
            tables=self.random_tables,
        )

    def numbers(self, sheet: GameSheet, status: Status, house: House | None = None) -> dict[str, int]:
        return self._numbers(GameFigures(self, sheet, status), status)

    def numbers_of(self, party: Party[GameSheet], house: House) -> dict[str, int]:
        return self._numbers(self.figures(party), party.status)

    def _numbers(self, figures: GameFigures, status: Status) -> dict[str, int]:
        """A number that can't be worked out is left out."""
        tracked = {name: counter.value for name, counter in status.counters.items() if not counter.kept}
        names = (*self.tested, *self.counter_rules, *(name for name in self.maxima if name != words.MAX_HP))
        own = {name: number for name in names if (number := figures.get(name)) is not None}
        health = {"HP": status.hp, "Max HP": status.full_hp} if self.shows_hp else {}
        return tracked | own | {"Level": figures.sheet.level} | health

    @cached_property
    def topics(self) -> tuple[Topic, ...]:  # type: ignore[override]
        """The author's own, and then the mechanics as the keys tell them."""
        told = (*self.file.rules.items(), *((name, ()) for name in _FIRST_TOPICS), *self.told())
        return merged(
            Topic(name, tuple(Rule("W", part) if isinstance(part, str) else part for part in parts if part))
            for name, parts in told
        )

    @cached_property
    def rulebook(self) -> tuple[Topic, ...]:
        """The game's topics and then those of every game, with its own initiative as the default if it has one."""
        initiative = common.INITIATIVE
        if formula := self.file.initiative:
            individual = Rule("W", f"Everyone rolls {self.say(formula)}. The highest goes first, and players win ties.")
            initiative = Switch(initiative.name, {"individual": individual, "sides": initiative.values["sides"]})
        shared = (
            replace(topic, parts=tuple(initiative if part is common.INITIATIVE else part for part in topic.parts))
            for topic in common.TOPICS
        )
        return merged((*self.topics, *shared))


def merged(topics: Iterable[Topic]) -> tuple[Topic, ...]:
    by_name: dict[str, Topic] = {}
    for topic in topics:
        first = by_name.get(fold(topic.name))
        by_name[fold(topic.name)] = replace(topic, parts=(*first.parts, *topic.parts)) if first else topic
    return tuple(topic for topic in by_name.values() if topic.parts)
