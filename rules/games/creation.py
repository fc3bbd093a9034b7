"""Making a character or a ready foe, and changing one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from rules import arms, limits, typed
from rules.dice import Tray
from rules.effects import Status
from rules.effects.steps import stepped
from rules.errors import Refusal
from rules.games.choosing import CHOICES, Choosing
from rules.games.feature import GameFigures
from rules.games.sheet import GameSheet, as_score
from rules.games.starting_dice import middling
from rules.names import exact, fold, pick
from rules.play import builds
from rules.rolls import working
from rules.rolls.checking import Checking
from rules.rolls.words import MAX_HP
from rules.ruleset import Built, Form, Request, Score
from rules.sheet import House
from rules.systems.defaults import points
from rules.text import listed

LEVEL = "Level"


class Creation(Choosing):
    @property
    def foes(self) -> Mapping[str, Mapping[str, str]]:  # type: ignore[override]
        return self.definitions.foes

    def create(self, request: Request, tray: Tray) -> Built[GameSheet]:
        options, sheet, rolled = dict(request.options), self.plain, self.rolled
        asked_to_roll = fold(options.get("stats", "")) == "roll"
        if asked_to_roll and not rolled:
            raise Refusal(f"Scores in {self.title} are chosen, not rolled. Give them, or leave out stats.")
        if asked_to_roll:
            del options["stats"]
        rolls = rolled and "stats" not in options and (asked_to_roll or not request.foe)
        if rolls and "skills" in options:
            raise Refusal("Skills follow from scores that are yet to be rolled. Raise them later, with `/char edit`.")
        if "gear" in options:
            sheet = self._outfitted(sheet, options["gear"], request)
        sheet, steps = self._changed(sheet, options, request, new=True), []
        sheet = unrolled = self.first_picks(sheet, options.get(CHOICES, ""), request)
        self._require_within_start_max(sheet, self.plain, request)
        for name, text in rolled.items() if rolls else ():
            roll = tray.throw(name, dice := self.language.formula(text).expression)
            sheet = self.with_score(sheet, name, as_score(roll.total))
            steps.append(f"{name}: {working.told(dice, roll.faces)}")
        for name, text in self._thrown_once.items() if asked_to_roll or not request.foe else ():
            roll = tray.throw(name, dice := GameFigures(self, sheet).dice(text))
            sheet = sheet.but(thrown=sheet.thrown | {name: roll.total - middling(dice)})
            steps.append(f"{'HP' if name == MAX_HP else name.removesuffix('.')}: {working.told(dice, roll.faces)}")
        return Built(self.settled(sheet, unrolled, by_default=not request.foe) if steps else sheet, tuple(steps))

    @cached_property
    def _thrown_once(self) -> dict[str, str]:
        """The formulas whose dice a new character throws, each after those that it needs."""
        texts = {entry.number: entry.text for entry in self.sheet_formulas() if entry.once and entry.text}
        rolled = {name: text for name, text in texts.items() if self.language.formula(text).has_dice}
        return {name: rolled[name] for name in sorted(rolled, key=self._in_order.index)} if rolled else {}

    @cached_property
    def _in_order(self) -> list[str]:
        """The numbers that have formulas, in the file's order, but each after those that it needs."""
        order: dict[str, None] = {}

        def add(name: str) -> None:
            if name not in order:
                for needed in sorted(self.needs.get(name, {self.maxima[name]} if name in self.maxima else ())):
                    add(needed)
                order[name] = None

        for name in self.needs:
            add(name)
        return list(order)

    def edit(self, sheet: GameSheet, request: Request, tray: Tray) -> Built[GameSheet]:
        before = self.fitted(sheet)
        sheet, only_fills = self.repicked(self._changed(before, request.options, request, new=False), request)
        self.require_workable(sheet)
        if not only_fills:
            self._require_within_start_max(sheet, before, request)
        lowers = any(score < before.scores[name] for name, score in sheet.scores.items())
        only_spends = set(request.options) == {"stats"} and bool(self.unspent(before.scores)) and not lowers
        return Built(sheet, owed=only_fills or only_spends)

    def _require_within_start_max(self, sheet: GameSheet, before: GameSheet, request: Request) -> None:
        """A stat that play has taken past it may stay there."""
        if (most := self.file.start_max) is None or request.foe:
            return
        now, was = GameFigures(self, sheet), GameFigures(self, before)
        for name in self.file.stats:
            if (score := now.get(name) or 0) > max(most, was.get(name) or 0):
                raise Refusal(
                    f"That would make {name} {self.shown(score)}, and no stat can start above {self.shown(most)}, "
                    f"counting what choices add. Give {name} less."
                )

    def fields(self, sheet: GameSheet) -> Sequence[str]:
        return [*self.scored, LEVEL]

    def set_field(self, sheet: GameSheet, name: str, value: str, house: House) -> GameSheet:
        if worked_out := exact(name, self.file.values):
            raise Refusal(f"{worked_out} is worked out from the sheet. Set one of the scores that it comes from.")
        name, sheet = pick(name, self.fields(sheet), "field"), self.fitted(sheet)
        if name == LEVEL:
            changed = sheet.but(level=arms.level(value))
        else:
            score = typed.number(self.plainly(value), -limits.SCORE, limits.SCORE, name)
            changed = self.with_score(sheet, name, self.allowed(name, score))
        if not self.flaw_in(sheet):  # A sheet that is unworkable already may take several changes to mend.
            self.require_workable(changed)
        return changed

    def flaw_in(self, sheet: GameSheet) -> str | None:
        """Why `require_workable` refuses the sheet, if it does."""
        try:
            self.require_workable(sheet)
        except Refusal as refusal:
            return str(refusal)
        return None

    def describe(self, sheet: GameSheet, house: House) -> Sequence[tuple[str, str]]:
        flaw = self.flaw_in(sheet)
        return [*super().describe(sheet, house), *([("For a GM to mend", flaw)] if flaw else [])]

    def forms(self, sheet: GameSheet, request: Request) -> Sequence[Form]:
        sheet = self.fitted(sheet)
        found = [*self._stats_form(sheet, request), *self._skills_form(sheet, request)]
        if request.foe:  # A foe's scores are often pasted from a book.
            found = [replace(form, scores=()) for form in found]
        return [*self.pick_forms(sheet, request), *found]

    def _stats_form(self, sheet: GameSheet, request: Request) -> Iterator[Form]:
        file, (low, high) = self.file, self.span
        choices = [size for size in file.steps if low <= size <= high] or range(low, high + 1)
        if request.foe:
            hint = "Any scores will do for a foe."
        elif file.arrange or (self.rolled and file.points is None):
            choices = sorted(sheet.scores.values(), reverse=True)
            hint = f"Give out {listed(list(map(self.shown, choices)), 'and')}, one to each."
        elif low == high:
            return
        else:
            hint = f"Each is {self.span_shown}."
            if unspent := self.unspent(sheet.scores):
                hint = f"Share out {unspent} more." if any(sheet.scores.values()) else f"Share out {unspent}."
            elif file.points is not None:
                hint += f" They total {sum(self.places(sheet.scores).values())}{' steps up' if file.steps else ''}."
            if file.start_max is not None:
                hint += f" With what your choices add, none may pass {self.shown(file.start_max)}."
        text = " ".join(map(str, sheet.scores.values())) if _has_digits(sheet.scores) else self._written(sheet.scores)
        scores = [
            Score(name, score, self._within_start_max(sheet, name, choices)) for name, score in sheet.scores.items()
        ]
        yield Form("stats", "Stats", text, hint, scores=scores, dice=bool(file.steps))

    def _within_start_max(self, sheet: GameSheet, name: str, choices: Sequence[int]) -> Sequence[int]:
        if self.file.start_max is None:
            return choices
        added = self.added(GameFigures(self, sheet), name)
        return [score for score in choices if stepped(self.file.steps, score, added) <= self.file.start_max]

    def _skills_form(self, sheet: GameSheet, request: Request) -> Iterator[Form]:
        file = self.file
        allowed = max(file.skill_points, sum(sheet.raised.values()))
        if not (file.skills and (allowed or request.foe)):
            return
        scores = []
        for name in () if _has_digits(file.skills) else file.skills:
            if (score := self.own_score(sheet, name)) is not None:
                low = stepped(file.steps, score, -max(0, sheet.raised.get(name, 0)))
                high = min(stepped(file.steps, low, allowed), limits.SCORE if self.cap is None else self.cap)
                choices = [size for size in file.steps if low <= size <= high] or range(low, max(low, high) + 1)
                scores.append(Score(name, score, choices, follows=name not in sheet.raised))
        raised = self._written({name: self.own_score(sheet, name) for name in sheet.raised}) or "none"
        limit = "" if request.foe else f" They can go up by {allowed} in all."
        hint = f"Give the skills that you raise their new scores.{limit}"
        yield Form("skills", "Skills", raised, hint, scores=scores, dice=bool(file.steps))

    def _outfitted(self, sheet: GameSheet, gear: str, request: Request) -> GameSheet:
        if request.foe:
            for foe in self.file.foes.values():
                if foe.kit and gear == ", ".join(foe.kit):  # A ready foe may carry things that no shop has.
                    return self.armoury.kitted(sheet, foe.kit)
        return self.armoury.outfit(sheet, gear, request.house, free=request.foe)

    def _changed(self, sheet: GameSheet, options: Mapping[str, str], request: Request, *, new: bool) -> GameSheet:
        if "level" in options:
            if not (request.by_gm or request.foe):
                raise Refusal("Only a GM sets a level. Leave out level.")
            sheet = sheet.but(level=arms.level(options["level"]))
        if "stats" in options:
            scores = self.typed_scores(options["stats"], sheet.scores)
            if not request.foe:
                self._require_legal(scores, sheet.scores, by_gm=request.by_gm, new=new)
            sheet = sheet.but(scores=scores)
        if "skills" in options:
            sheet = self._with_skills(sheet, options["skills"], free=request.foe)
        return sheet

    def _require_legal(self, scores: dict[str, int], before: dict[str, int], *, by_gm: bool, new: bool) -> None:
        file = self.file
        if file.arrange and not by_gm and sorted(scores.values()) != sorted(before.values()):
            given = listed([self.shown(score) for score in sorted(before.values(), reverse=True)], "and")
            raise Refusal(f"The scores must be {given}, in any order. Give each stat one of them.")
        if self.rolled and file.points is None and not by_gm:
            if new and not file.scores:
                advice = "Leave out stats; you can swap them round afterwards."
                raise Refusal(f"Scores in {self.title} are rolled. {advice}")
            if not new and sorted(scores.values()) != sorted(before.values()):
                raise Refusal("Rolled scores can only be swapped round. A GM can change one with `/gm set`.")
        for name, score in scores.items() if file.steps else ():
            if not min(self.span.low, before[name]) <= score <= max(self.span.high, before[name]):
                raise Refusal(f"{name} must be from {self.span_shown}.")
        points.check_range(scores, before, *self.span)
        if file.points is not None:
            what = "The steps above the smallest die" if file.steps else "The scores"
            points.check_total(self.places(scores), self.places(before), file.points, what)

    def _with_skills(self, sheet: GameSheet, text: str, *, free: bool) -> GameSheet:
        """Those that are not named go back to their formulas."""
        file, example = self.file, f"{next(iter(self.file.skills))} {self.shown(stepped(self.file.steps, 0, 3))}"
        rated = [] if fold(text) in ("none", "") else typed.ratings(self.plainly(text), example, bonuses=True)
        wanted = {pick(name, file.skills, "skill"): score for name, score in rated}
        if len(wanted) < len(rated):
            raise Refusal("A skill is given twice. Give each once.")
        changed = sheet.but(raised={})
        for name in self._in_order:
            if name in wanted:
                changed = self.with_score(changed, name, self.allowed(name, wanted[name]))
        if free:
            return changed
        for name, by in changed.raised.items():
            had, now = (self.own_score(version, name) or 0 for version in (sheet, changed))
            if by < min(0, sheet.raised.get(name, 0)):
                raise Refusal(f"{name} starts at {self.shown(stepped(file.steps, now, -by))}, and can't be lowered.")
            if by > 0 and self.cap is not None and now > max(self.cap, had):
                raise Refusal(f"A skill can be raised as far as {self.shown(self.cap)}. Lower {name}.")
        spent, allowed = sum(changed.raised.values()), max(file.skill_points, sum(sheet.raised.values()))
        if spent > allowed:
            raise Refusal(f"Skills can be raised by {allowed} in all, and that is {spent}. Take {spent - allowed} off.")
        return changed

    def _written(self, scores: Mapping[str, int | None]) -> str:
        die = "d" if self.file.steps else ""
        return ", ".join(f"{name} {die}{score}" for name, score in scores.items() if score is not None)

    def check_keys(self, checking: Checking) -> None:
        super().check_keys(checking)
        for name, foe in self.file.foes.items():
            self.check_kit(checking, ("foes", name, "kit"), foe.kit or ())

    def check_play(self, checking: Checking) -> None:
        """Each ready foe must make a character."""
        super().check_play(checking)
        if self.judges and not self.flaw_in(self.plain):
            verdict = self.verdict(self.plain, Status.new(self.hp(self.plain, House())))
            if verdict != "up":
                checking.fault((verdict or "",), f"A new character would be {verdict} already.")
        for name, options in () if checking.stored else self.foes.items():
            with checking.at("foes", name):
                self.require_workable(builds.sample_foe(self, House(), options))


def _has_digits(names: Iterable[str]) -> bool:
    """Beside a name with a number in it, a score could be misread."""
    return any(character.isdigit() for name in names for character in name)
