"""Counters: the numbers that go up and down in play."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from rules import counters, limits
from rules.abilities.counter import CounterRule, CounterRules
from rules.effects import Effect
from rules.effects.status import Counter
from rules.errors import Refusal
from rules.games import health
from rules.games.feature import GameFigures, SheetFormula, Told, maximum
from rules.games.health import Health
from rules.games.sheet import GameSheet
from rules.games.sheet_checks import check_name
from rules.keys.shapes import up_to
from rules.names import fold, same
from rules.notation.terms import printed
from rules.rolls import effects
from rules.rolls.checking import Checking
from rules.scene import Party
from rules.sheet import House

MAX_COUNTERS = 20


class Keys(health.Keys):
    counters: CounterRules = up_to(MAX_COUNTERS)
    """Numbers that go up and down in play, each with any of max, min, start, rest and free."""


class Counting(Health):
    file: Keys

    @cached_property
    def counter_rules(self) -> dict[str, CounterRule]:
        """The counter for experience is always among them, since a GM can award it in any game."""
        spelled = {fold(counters.EXPERIENCE): counters.EXPERIENCE}
        own = {spelled.get(fold(name), name): rule for name, rule in self.file.counters.items()}
        return own if self.experience in own else own | {self.experience: CounterRule()}

    def number_names(self) -> Iterator[str]:
        yield from (*super().number_names(), *self.counter_rules)

    def changing_names(self) -> Iterator[str]:
        yield from (*super().changing_names(), *self.counter_rules)

    def bounded_names(self) -> Iterator[str]:
        yield from (*super().bounded_names(), *(name for name, rule in self.counter_rules.items() if rule.most))

    def _of_maximum(self, name: str) -> str:
        """The name of a counter's maximum. If the file has a number of that name, it gives one that no formula has."""
        return maximum(name) if maximum(name) in self.maxima else f"{maximum(name)}."

    def sheet_formulas(self) -> Iterator[SheetFormula]:
        yield from super().sheet_formulas()
        by_ability = "For a rolled change, write an ability."
        for name, rule in self.counter_rules.items():
            yield SheetFormula(
                self._of_maximum(name), ("counters", name, "max"), rule.most, shares=True, no_dice="", once=True
            )
            yield SheetFormula(name, ("counters", name, "min"), rule.least)
            yield SheetFormula(name, ("counters", name, "start"), rule.start, no_dice="", once=True)
            yield SheetFormula("", ("counters", name, "rest"), rule.rest, steady=False, no_dice=by_ability)

    def work_out(self, figures: GameFigures, name: str) -> int:
        if (bounded := self.maxima.get(name, "")) in self.counter_rules:
            return self._most(figures, bounded) or 0
        if name in self.counter_rules and (counter := figures.counter(name)):
            return counter.resumed(figures.stored(name)).value
        return super().work_out(figures, name)

    def _most(self, figures: GameFigures, name: str) -> int | None:
        if not (text := self.counter_rules[name].most):
            return None
        most = figures.started(self._of_maximum(name), text) + self.added(figures, maximum(name))
        return max(0, min(most, limits.COUNT))

    def counter(self, figures: GameFigures, name: str) -> Counter | None:
        if (rule := self.counter_rules.get(name)) is None:
            return super().counter(figures, name)
        try:
            most, least = self._most(figures, name), figures.unhurt.value(rule.least) if rule.least else 0
            start = figures.started(name, rule.start) if rule.start else most or 0
        except Refusal:
            raise Refusal(f"{name} can't be worked out with those scores. Change them, or its formulas.") from None
        least = least if most is None else min(least, most)
        return Counter(most=most, least=least, rests=rule.rest is None, free=rule.free).at(start)

    def counters(self, sheet: GameSheet, house: House) -> Mapping[str, Counter]:
        return self._workable(GameFigures(self, sheet))

    def counters_of(self, party: Party[GameSheet], house: House) -> Mapping[str, Counter]:
        return self._workable(self.figures(party))

    def _workable(self, figures: GameFigures) -> dict[str, Counter]:
        """One that can't be worked out is left out, and any roll that would change it is refused."""
        workable = (name for name in self.counter_rules if figures.get(name) is not None)
        return {name: counter for name in workable if (counter := figures.counter(name))}

    def require_workable(self, sheet: GameSheet) -> None:
        super().require_workable(sheet)
        figures = GameFigures(self, sheet)
        for name in self.counter_rules:
            figures.counter(name)

    def rest(self, party: Party[GameSheet], house: House) -> Sequence[Effect]:
        figures, found = self.figures(party), [*super().rest(party, house)]
        for name, counter in self._workable(figures).items():
            text = self.counter_rules[name].rest
            if text and not party.status.dead and (change := figures.value(text)):
                found += (counters.gain if change > 0 else counters.lose)(party.id, name, counter, abs(change))
        return found

    def check_keys(self, checking: Checking) -> None:
        super().check_keys(checking)
        file = self.file
        kinds = {"a stat": file.stats, "a skill": file.skills, "a value": file.values, "an effect": effects.RESERVED}
        for name in file.counters:
            check_name(checking, "counters", name, next((kind for kind in kinds if same(name, kinds[kind])), None))

    def check_play(self, checking: Checking) -> None:
        super().check_play(checking)
        for name, rule in self.file.counters.items():
            most, least, start = map(self._plain_number, (rule.most, rule.least, rule.start))
            if least is not None and most is not None and least >= most:
                checking.fault(("counters", name, "min"), f"This must be less than its max, which is {most}.")
            elif least is not None and start is not None and start < least:
                checking.fault(("counters", name, "start"), f"This is less than its min, which is {printed(least)}.")
            elif most == 0 and not rule.least:
                advice = "To begin at 0, put “start: 0” on a line under it."
                checking.fault(("counters", name, "max"), f"This is its maximum. {advice}")
            elif most and start and start > most:
                checking.fault(("counters", name, "start"), f"This is more than its max, which is {most}.")

    def _plain_number(self, text: str | None) -> int | None:
        return int(text) if text and text.removeprefix("-").isdecimal() else None

    def told(self) -> Iterator[Told]:
        yield from super().told()
        yield "Counters", (" ".join(self._counter_told(name, rule)) for name, rule in self.file.counters.items())

    def _counter_told(self, name: str, rule: CounterRule) -> Iterator[str]:
        least, start = self.say(rule.least or "0"), self.say(rule.start or rule.most or "0")
        yield f"{name}: from {least} {f'to {self.say(rule.most)}' if rule.most else 'upwards'}."
        yield "It starts full." if rule.most and rule.start in (None, rule.most) else f"It starts at {start}."
        if rule.rest and rule.rest != "0":
            yield f"A rest changes it by {self.say(rule.rest)}."
        else:
            yield "A rest puts it back." if rule.most and not rule.rest else "A rest leaves it alone."
        if rule.free:
            yield "A player may move it either way with `/track`."
