"""Experience, levels and what each level raises."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated

from pydantic import BeforeValidator, Field

from rules import counters, limits
from rules.dice import Tray
from rules.effects.steps import stepped
from rules.errors import Refusal
from rules.games import counting
from rules.games.counting import Counting
from rules.games.feature import GameFigures, SheetFormula, Told
from rules.games.scores import sizes
from rules.games.sheet import GameSheet, as_score
from rules.keys.mistakes import unknown
from rules.keys.shapes import Formula, Name, Names, Score, Section, whole
from rules.names import exact, fold, pick, same
from rules.rolls.checking import Checking
from rules.ruleset import Built
from rules.sheet import House


class LevelRules(Section):
    experience: Formula
    """The total that earns the next level, where level is the present one."""
    counter: Name | None = None
    """The counter that earns levels, if it is not called Experience."""
    most: Annotated[int, whole(2, 100)] = Field(default=10, alias="max")
    """The highest level."""
    gains: Names = ()
    """What a player may raise by 1 at each level: stats, skills, or some by name. Or a kind of thing to pick."""
    choose: Names = ()
    """The kinds of thing that a player picks at each level, besides any gain."""
    cap: Annotated[Score, BeforeValidator(sizes)] | None = None
    """The highest that a gain can make a score."""


class Keys(counting.Keys):
    levels: LevelRules | None = None
    """Experience and gains."""


class Levels(Counting):
    file: Keys

    @cached_property
    def experience(self) -> str:  # type: ignore[override]
        levels = self.file.levels
        earning = same(levels.counter, self.file.counters) if levels and levels.counter else None
        return earning if earning and not same(earning, [counters.EXPERIENCE]) else counters.EXPERIENCE

    @property
    def has_advancement(self) -> bool:  # type: ignore[override]
        return bool(self.file.levels or same(self.experience, self.file.counters))

    @property
    def cap(self) -> int | None:
        caps = (self.file.levels.cap if self.file.levels else None, *self.file.steps[-1:])
        return min((cap for cap in caps if cap is not None), default=None)

    def sheet_formulas(self) -> Iterator[SheetFormula]:
        yield from super().sheet_formulas()
        yield SheetFormula("", ("levels", "experience"), self.file.levels.experience if self.file.levels else None)

    def level(self, sheet: GameSheet) -> int | None:
        return sheet.level if self.file.levels or sheet.level > 1 else None

    def experience_needed(self, sheet: GameSheet, house: House) -> int | None:
        levels = self.file.levels
        if levels is None or sheet.level >= levels.most:
            return None
        try:
            return max(1, GameFigures(self, sheet).value(levels.experience))
        except Refusal:  # No level is earned by a total that can't be worked out.
            return None

    def advances(self, sheet: GameSheet, house: House) -> Sequence[str]:
        file, sheet, traits = self.file, self.fitted(sheet), self.scored
        families: dict[str, Sequence[str]] = {"stats": file.stats, "skills": list(file.skills)}
        gains = file.levels.gains if file.levels else ()
        names = dict.fromkeys(
            name for gain in gains for name in families.get(fold(gain), [exact(gain, traits)]) if name
        )
        cap = limits.SCORE if self.cap is None else self.cap
        return [name for name in names if (score := self.own_score(sheet, name)) is not None and score < cap]

    def advance(self, sheet: GameSheet, choice: str | None, house: House, tray: Tray) -> Built[GameSheet]:
        if self.file.levels is None:
            raise Refusal(f"{self.title} has no levels. A GM can add them with `/campaign game`.")
        sheet, choices = self.fitted(sheet), self.advances(sheet, house)
        sheet = sheet.but(level=as_score(sheet.level + 1))
        built = self.gained(sheet, pick(choice or "", choices, "score to raise")) if choices else Built(sheet)
        self.require_workable(built.sheet)
        return built

    def gained(self, sheet: GameSheet, choice: str) -> Built[GameSheet]:
        """With one of `advances`. The sheet has its new level already."""
        raised = self.with_score(sheet, choice, stepped(self.file.steps, self.own_score(sheet, choice) or 0, 1))
        return Built(raised, (f"{choice} rises to {self.shown(GameFigures(self, raised)[choice])}",))

    def advanced(self, was: str, now: str, choice: str | None) -> str:
        """Its numbers share a line, and `gained` has told the chosen score's rise already."""
        changed = (part for part in now.split(", ") if part not in was.split(", "))
        return ", ".join(part for part in changed if part.rpartition(" ")[0] != choice)

    def gainable(self) -> Sequence[str]:
        """What `gains` may name."""
        return ("stats", "skills", *self.scored)

    def check_keys(self, checking: Checking) -> None:
        super().check_keys(checking)
        if not (levels := self.file.levels):
            return
        raisable = self.gainable()
        for name in levels.gains:
            if not exact(name, raisable):
                checking.fault(("levels", "gains"), unknown("stat or skill", name, raisable))
        if levels.counter and not same(levels.counter, self.file.counters):
            checking.fault(("levels", "counter"), unknown("counter", levels.counter, list(self.counter_rules)))

    def check_play(self, checking: Checking) -> None:
        super().check_play(checking)
        if (levels := self.file.levels) and levels.most > 2 and not self.language.formula(levels.experience).names:
            checking.fault(
                ("levels", "experience"), "This is a total, so it must grow with the level, like: 10 * level"
            )

    def told(self) -> Iterator[Told]:
        yield from super().told()
        if levels := self.file.levels:
            cap = "" if levels.cap is None else f", as far as {self.shown(levels.cap)}"
            other = "" if all(exact(gain, Levels.gainable(self)) for gain in levels.gains) else ", or brings a thing"
            parts = [
                f"Levels go up to {levels.most}. Experience in all for the next: {self.say(levels.experience)}.",
                f"Each level raises one score by 1{cap}{other}. Choose from: {', '.join(levels.gains)}."
                if levels.gains
                else "",
            ]
            yield "Advancement", parts
