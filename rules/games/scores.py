"""Stats, skills and values."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from statistics import mode
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, WrapValidator

from rules import limits, typed
from rules.effects.status import MAX_STEPS, Counter, Status
from rules.effects.steps import place_of, score_at, shown, stepped
from rules.errors import Refusal
from rules.games import feature
from rules.games.feature import Feature, GameFigures, SheetFormula, Told, chart
from rules.games.guessing import by_position
from rules.games.sheet import MAX_STATS, GameSheet, as_score
from rules.games.sheet_checks import check_name
from rules.games.starting_dice import middling
from rules.keys.mistakes import unknown
from rules.keys.shapes import AS_NAMES, SPACED, Flag, Formula, Name, Named, Names, Range, Span, up_to, whole
from rules.names import exact, fold
from rules.notation.terms import printed
from rules.rolls.checking import Checking, Scope
from rules.rolls.words import LEVEL
from rules.sheet import House
from rules.text import listed

_MANY_ALIKE = 8
"""Where this many skills are the same die, a sheet names only the others."""
_DIE = re.compile(r"\b1?d(?=\d)", re.IGNORECASE)


def sizes(given: object) -> object:
    """Text with each die as its size: "d8" as "8"."""
    return _DIE.sub("", given) if isinstance(given, str) else given


def _if_stepped(given: object, info: ValidationInfo) -> object:
    return sizes(given) if info.data and info.data.get("steps") else given


def _skill(given: object, info: ValidationInfo) -> object:
    return _if_stepped(given, info) if isinstance(given, str) and given[1:].isdecimal() else given


def _or_dice(given: object, read: Callable[[object], int], info: ValidationInfo) -> int | str:
    given = _if_stepped(given, info)
    return given if isinstance(given, str) and re.fullmatch(r"\d*[dD][\dF%][ -~]{0,40}", given) else read(given)


def _rising(steps: tuple[int, ...]) -> tuple[int, ...]:
    if len(steps) < 2 or list(steps) != sorted(set(steps)):
        raise ValueError("List two dice or more, from the smallest to the largest, like: d4 d6 d8 d10 d12")
    return steps


_Start = Annotated[int | str, whole(-limits.SCORE, limits.SCORE), WrapValidator(_or_dice)]
_Step = Annotated[int, whole(1, limits.SCORE), BeforeValidator(sizes)]


class Keys(feature.Keys):
    stats: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_STATS), *AS_NAMES]
    """The names of the scores that every character has."""
    steps: Annotated[tuple[_Step, ...], Field(max_length=MAX_STEPS), SPACED, AfterValidator(_rising)] = ()
    """The dice that stats and skills can be, if they are dice, such as: d4 d6 d8 d10 d12"""
    scores: Annotated[Range, BeforeValidator(_if_stepped)] | None = None
    """The range that a player may choose from, such as: -1 to 3"""
    start: Annotated[tuple[_Start, ...], SPACED] = ()
    """The scores or dice that a name alone gets, in order, or one for them all."""
    arrange: Flag = False
    """Whether a player must take just the scores in start, in any order."""
    points: Annotated[int, whole(-limits.SCORE, MAX_STATS * limits.SCORE)] | None = None
    """A total that the scores must make."""
    start_max: Annotated[int, whole(-limits.SCORE, limits.SCORE)] | None = None
    """The highest that a player may make a stat, counting what their choices add to it."""
    rolled: Formula | None = None
    """Dice to roll for each stat."""
    skills: Named[Annotated[Formula, BeforeValidator(_skill)]] = up_to(limits.SKILLS)
    """Names with formulas. A skill starts at its formula, can be checked and can be raised."""
    skill_points: Annotated[int, whole(0, limits.SCORE)] = 0
    """How much a player may raise a new character's skills, in all."""
    values: Named[Formula] = up_to(limits.SKILLS)
    """Names with formulas, which are always worked out."""
    traits: Names = ()
    """What /check offers and takes, out of the stats, skills, values and counters."""


class Scores(Feature):
    file: Keys

    @cached_property
    def tested(self) -> tuple[str, ...]:
        """The names that `trait` and `against` can stand for."""
        return (*self.file.stats, *self.file.skills, *self.file.values)

    @cached_property
    def scored(self) -> dict[str, None]:
        """The stats and the skills."""
        return dict.fromkeys((*self.file.stats, *self.file.skills))

    @cached_property
    def dice_scores(self) -> dict[str, None]:  # type: ignore[override]
        return self.scored if self.file.steps else {}

    @cached_property
    def rolled(self) -> dict[str, str]:
        """The stats that a new character rolls, each with its dice."""
        written = {name: dice for name, dice in self._written_start.items() if isinstance(dice, str)}
        return dict.fromkeys(self.file.stats if self.file.rolled else (), self.file.rolled or "") | written

    @property
    def _written_start(self) -> dict[str, int | str]:
        stats, start = self.file.stats, self.file.start
        return dict(zip(stats, start if len(start) == len(stats) else start[:1] * len(stats), strict=False))

    @cached_property
    def span(self) -> Span:
        """The scores that a player may choose from."""
        file = self.file
        if file.scores:
            return file.scores
        ends = [score for score in file.start if isinstance(score, int) and not file.rolled]
        ends += (end for dice in self.rolled.values() for end in self.language.formula(dice).expression.reach()[:2])
        if self.rolled or len(set(ends)) > 1:
            return Span(*(stepped(file.steps, as_score(end), 0) for end in (min(ends), max(ends))))
        return Span(file.steps[0], file.steps[-1]) if file.steps else Span(min((0, *ends)), limits.SCORE)

    @property
    def span_shown(self) -> str:
        return " to ".join(map(self.shown, self.span))

    def shown(self, score: int) -> str:
        return shown(self.file.steps, score) if self.file.steps else printed(score)

    def typed_scores(self, text: str, unnamed: Mapping[str, int]) -> dict[str, int]:
        scores = typed.scores(self.plainly(text), unnamed, lowest=-limits.SCORE)
        return {name: score if score == unnamed[name] else self.allowed(name, score) for name, score in scores.items()}

    def plainly(self, text: str) -> str:
        """What someone typed, with any dice that are scores as their sizes."""
        return str(sizes(text)) if self.file.steps else text

    def allowed(self, name: str, score: int) -> int:
        """A typed score, or a refusal if it is none of the game's dice."""
        if self.file.steps and score not in self.file.steps:
            raise Refusal(f"{name} must be {listed(list(map(self.shown, self.file.steps)))}.")
        return limits.within(score, -limits.SCORE, limits.SCORE, name)

    @cached_property
    def start(self) -> dict[str, int]:
        """The scores that a name alone gets, or a foe. Unless the file says, they share the points or are middling."""
        file, count = self.file, len(self.file.stats)
        if file.start:
            scores = [
                start if isinstance(start, int) else as_score(middling(self.language.formula(start).expression))
                for start in self._written_start.values()
            ]
        elif file.points is not None:
            scores = [score_at(file.steps, (file.points + count - 1 - place) // count) for place in range(count)]
        else:
            scores = [stepped(file.steps, sum(self.span) // 2 if file.scores or file.rolled else 0, 0)] * count
        return dict(zip(file.stats, scores, strict=True))

    def places(self, scores: Mapping[str, int]) -> dict[str, int]:
        """What scores cost in points. A die costs its steps above the smallest."""
        return {name: place_of(self.file.steps, score) for name, score in scores.items()}

    def unspent(self, scores: Mapping[str, int]) -> int:
        """The points that are left to share out, in a game where every stat starts at 0."""
        file = self.file
        return max(0, file.points - sum(scores.values())) if file.points and set(file.start) == {0} else 0

    def number_names(self) -> Iterator[str]:
        yield from (*self.tested, *super().number_names(), LEVEL)

    def bounded_names(self) -> Iterator[str]:
        yield from (*self.scored, *super().bounded_names())

    def sheet_formulas(self) -> Iterator[SheetFormula]:
        yield from super().sheet_formulas()
        yield from (SheetFormula(name, ("skills", name), text) for name, text in self.file.skills.items())
        yield from (SheetFormula(name, ("values", name), text, steady=False) for name, text in self.file.values.items())

    def work_out(self, figures: GameFigures, name: str) -> int:
        if name in self.scored:
            stored = figures.stored(name)
            return self._score(figures, name).resumed(stored).reading if stored else self._whole(figures, name)
        if name in self.file.values:
            return figures.value(self.file.values[name]) + self.added(figures, name)
        if (bounded := self.maxima.get(name, "")) in self.scored:
            return self._whole(figures, bounded)
        return figures.sheet.level if name == LEVEL else super().work_out(figures, name)

    def _whole(self, figures: GameFigures, name: str) -> int:
        """A score before its own hurt. A skill still follows a stat that is hurt."""
        sheet, skills = figures.sheet, self.file.skills
        own = figures.value(skills[name]) if name in skills else sheet.scores[name]
        return stepped(self.file.steps, own, sheet.raised.get(name, 0) + self.added(figures, name))

    def _score(self, figures: GameFigures, name: str) -> Counter:
        """It can be hurt down to 0, or to the smallest die, or to the lowest score if that is negative."""
        steps = self.file.steps
        most = max(-limits.COUNT, min(place_of(steps, self._whole(figures, name)), limits.COUNT))
        least = 0 if steps else min(0, self.span.low, most)
        return Counter(value=most, most=most, least=least, rests=False, score=True, steps=steps)

    def counter(self, figures: GameFigures, name: str) -> Counter | None:
        return self._score(figures, name) if name in self.scored else super().counter(figures, name)

    def scores(self, sheet: GameSheet, status: Status) -> Mapping[str, Counter]:
        figures = GameFigures(self, sheet, status)
        workable = (name for name in self.scored if not sheet.kind and figures.get(name) is not None)
        return {name: self._score(figures, name).resumed(figures.stored(name)) for name in workable}

    def own_score(self, sheet: GameSheet, name: str) -> int | None:
        """A stat or a skill without what things add to it. None if it can't be worked out."""
        if name in sheet.scores:
            return stepped(self.file.steps, sheet.scores[name], 0)
        try:
            base = GameFigures(self, sheet).value(self.file.skills[name])
        except Refusal:
            return None
        return stepped(self.file.steps, base, sheet.raised.get(name, 0))

    def fitted(self, sheet: GameSheet) -> GameSheet:
        """A sheet with just this game's stats and skills, even if format 2 stored it under another version."""
        file = self.file
        if tuple(sheet.scores) == file.stats and sheet.raised.keys() <= file.skills.keys():
            return sheet
        raised = {name: by for name, by in sheet.raised.items() if name in file.skills}
        placed = {now: sheet.scores[was] for was, now in by_position(sheet.scores, file.stats).items()}
        return sheet.but(scores=self.start | placed, raised=raised)

    def with_score(self, sheet: GameSheet, name: str, score: int) -> GameSheet:
        """The sheet with a stat or a skill at this score."""
        if name in sheet.scores:
            return sheet.but(scores=sheet.scores | {name: stepped(self.file.steps, score, 0)})
        base = GameFigures(self, sheet).value(self.file.skills[name])
        by = place_of(self.file.steps, score) - place_of(self.file.steps, base)
        raised = sheet.raised | {name: limits.within(by, -2 * limits.SCORE, 2 * limits.SCORE, f"The change to {name}")}
        return sheet.but(raised={skill: raised[skill] for skill in self.file.skills if raised.get(skill)})

    def traits(self, sheet: GameSheet) -> Sequence[str]:
        return self._traits

    @cached_property
    def _traits(self) -> tuple[str, ...]:
        return tuple(exact(name, self.own_names) or name for name in self.file.traits) or tuple(self.scored)

    def describe(self, sheet: GameSheet, house: House) -> Sequence[tuple[str, str]]:
        level = [("Level", str(sheet.level))] if self.level(sheet) else []
        return [*level, *self._listed(GameFigures(self, sheet)).items()]

    def in_play(self, lines: Sequence[tuple[str, str]], sheet: GameSheet, status: Status) -> Sequence[tuple[str, str]]:
        now = self._listed(GameFigures(self, sheet, status)) if status.counters or status.conditions else {}
        return [(heading, now.get(heading, text)) for heading, text in lines]

    def _listed(self, figures: GameFigures) -> dict[str, str]:
        file = self.file

        def told(name: str) -> str:
            if (number := figures.get(name)) is None:
                return f"{name} ?"
            if name in file.values:
                return f"{name} {printed(number)}"
            whole = self._whole(figures, name)
            return f"{name} {self.shown(number)}" + (f"/{self.shown(whole)}" if whole != number else "")

        steady = [name for name in file.values if name not in self.changing]
        lists = {"Stats": file.stats, "Skills": file.skills, "Values": steady}
        found = {heading: ", ".join(map(told, names)) for heading, names in lists.items() if names}
        dice = {name: told(name).removeprefix(name) for name in file.skills if file.steps}
        if dice and list(dice.values()).count(usual := mode(dice.values())) >= _MANY_ALIKE:
            unusual = [name + die for name, die in dice.items() if die != usual]
            found["Skills"] = ", ".join([*unusual, f"the rest{usual}"]) if unusual else f"all{usual}"
        return found

    def check_keys(self, checking: Checking) -> None:
        super().check_keys(checking)
        file, taken = self.file, {"experience": "the counter that `/gm xp` adds to"}
        for key, kind in {"stats": "a stat", "skills": "a skill", "values": "a value"}.items():
            for name in getattr(file, key):
                check_name(checking, key, name, taken.get(fold(name)))
                taken.setdefault(fold(name), kind)
        if file.rolled:
            checking.formula(("rolled",), file.rolled, Scope(()))
        for start in file.start:
            if isinstance(start, str):
                checking.formula(("start",), start, Scope(()))
        for name in file.traits:
            if not exact(name, known := (*self.tested, *checking.language.counters)):
                checking.fault(("traits",), unknown("stat, skill, value or counter", name, known))
        if file.arrange and not (file.start and all(isinstance(start, int) for start in file.start)):
            checking.fault(("arrange",), "This needs the scores to arrange, on a line such as “start: 2 1 0”.")
        if len(file.start) not in (0, 1, len(file.stats)):
            counts = f"There are {len(file.stats)} stats, and {len(file.start)} scores here."
            checking.fault(("start",), f"{counts} Give one for each.")

    def check_play(self, checking: Checking) -> None:
        super().check_play(checking)
        file, start, span = self.file, self.start, self.span
        for name, score in start.items() if file.steps else ():
            with checking.at("start"):
                self.allowed(name, score)
        if outside := [name for name, score in start.items() if not span.low <= score <= span.high]:
            path = ("start",) if file.start else ("points",)
            checking.fault(path, f"This gives {outside[0]} {start[outside[0]]}, and scores are from {self.span_shown}.")
        elif file.points is not None and not self.rolled and (total := sum(self.places(start).values())) != file.points:
            if self.unspent(start):
                return
            checking.fault(("start",), f"These total {total}, and points is {file.points}. Change one or the other.")

    def told(self) -> Iterator[Told]:
        file = self.file
        start = ", ".join(f"{name} {self.rolled.get(name) or self.shown(score)}" for name, score in self.start.items())
        total = "" if file.points is None else f" that total {printed(file.points)}"
        total += " steps above the smallest die" if total and file.steps else ""
        chosen = (file.scores or file.points is not None or not self.rolled) and not file.arrange
        chosen = chosen and self.span[0] != self.span[1] and file.points != 0
        dice, most = listed(list(map(self.shown, file.steps))) if file.steps else "", file.start_max

        def start_of(skill: str) -> str:
            return self.shown(int(skill)) if skill.isdecimal() else self.say(skill)

        parts = [
            f"Stats: {listed(file.stats, 'and')}.",
            f"A name alone rolls {self.say(file.rolled)} for each." if file.rolled else f"A name alone gets {start}.",
            f"A player may choose scores from {self.span_shown}{total}." if chosen else "",
            f"Counting what their choices add, none may pass {self.shown(most)}." if most is not None else "",
            "A player may put those scores in any order." if file.arrange else "",
            f"Each score is a die: {dice}. A change of 1 is one step." if dice else "",
            f"A check is made on {listed(file.traits)}." if file.traits else "",
            chart("Skills", ("Skill", "Starts at"), ((name, start_of(text)) for name, text in file.skills.items())),
            f"A player may raise a new character's skills by {file.skill_points} in all." if file.skill_points else "",
            *(f"{name} is {self.say(text)}." for name, text in file.values.items()),
        ]
        yield from (("Characters", parts), *super().told())
