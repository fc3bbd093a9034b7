"""Events: what a game makes happen to a character because of what an entry did to them.

They follow from the character's sheet and status, the entry's effects, and dice that are kept. So whatever mends the
past works them out again, and never takes them as given. An event's lines and dice stay with the one it happens to.
Anyone else whom it changes gets a bare marker before their share of its effects.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Any

from rules import text
from rules.abilities.event import CREATED, DAMAGE, REST, TURN, Event
from rules.abilities.roll import Consequences
from rules.dice import NOBODY, Roll, Source, Tray
from rules.effects import Does, Effect, apply, share_of
from rules.effects.happening import Happening
from rules.errors import Refusal
from rules.names import fold, same
from rules.plans import Plan
from rules.play import formulas, interpreter, narration, shortfalls, uses
from rules.rolls import shared
from rules.rolls.setting import Answer, Setting
from rules.ruleset import Ruleset
from rules.scene import Intent, Party, Scene
from rules.sheet import House, Sheet
from rules.work import Work

_OCCASIONS = {Does.END_TURN: TURN, Does.REST: REST, Does.REST_FOR: REST}
_BY_AMOUNT = (Does.DAMAGE, Does.HEAL, Does.GAIN, Does.LOSE)
_UNREAD = {"text", "conditions"}
_PER_LOOK, _PER_CONDITION, _PER_PLAN, _PER_CHARACTER, _PER_DIE = 200, 100, 3_000, 30, 100
"""Steps of `Work` to look for a due event, test a condition, make a plan, read one byte of JSON or throw a die."""


@dataclass(frozen=True)
class Chain:
    """One character partway through the events of one entry. Play and odds both go through them this way."""

    ruleset: Ruleset[Any]
    house: House
    party: Party[Any]
    earlier: tuple["Chain", ...] = ()
    """As they stood before the entry, and before each event so far."""
    occasions: frozenset[str] = frozenset()
    amount: int = 0
    excess: int = 0
    tried: frozenset[str] = frozenset()

    def begun(self, effects: Sequence[Effect], sheet: Sheet | None = None, occasions: Iterable[str] = ()) -> "Chain":
        """After an entry's own effects. `sheet` is what it made of theirs by any other means, such as an edit."""
        born = [CREATED] if self.ruleset.unfinished(self.party.sheet) else []
        return self._met(effects, sheet or self.party.sheet, {*occasions, *born})

    def after(self, effects: Sequence[Effect]) -> "Chain":
        """After their share of an event's effects, whoever it happened to."""
        return self._met(effects, self.party.sheet, set())

    def _met(self, effects: Sequence[Effect], sheet: Sheet, caused: set[str]) -> "Chain":
        party, ruleset, amount, excess = self.party, self.ruleset, self.amount, self.excess
        status, sheet = party.status, ruleset.altered(sheet, effects)
        maximum = status.max_hp if sheet is party.sheet else ruleset.hp_after(sheet, self.house, status.max_hp)
        if maximum != status.max_hp:
            status = apply(status, [Effect(who=party.id, does=Does.SET_MAX_HP, amount=maximum)])
        for effect in effects:
            dealt = effect.amount if effect.does is Does.DAMAGE else 0
            dealt += status.lost_each_turn if effect.does is Does.END_TURN else 0
            amount, excess, status = amount + dealt, excess + max(0, dealt - status.hp), apply(status, [effect])
        caused |= {_OCCASIONS[effect.does] for effect in effects if effect.does in _OCCASIONS}
        return replace(
            self,
            party=party.but(sheet=sheet, status=status),
            earlier=(*self.earlier, self),
            occasions=self.occasions | caused | ({DAMAGE} if amount else set()),
            amount=amount,
            excess=excess,
        )

    def next(self, work: Work) -> tuple["Chain", Event] | None:
        """The first event in the file that happens now, if any. One with `on` is looked at only once."""
        party, was, tried = self.party, self.earlier[0].party, set(self.tried)
        if party.status.dead or self.ruleset.unfinished(party.sheet):
            return None
        changed = party.sheet is not was.sheet or party.status.but(acted=False) != was.status.but(acted=False)
        changed = changed or party.common != was.common
        for name, event in self.ruleset.events.items():
            theirs = fold(event.owner) == fold(party.sheet.kind or "") and event.is_for(npc=party.npc)
            if name in tried or not (theirs and (event.on in self.occasions if event.on else changed)):
                continue
            ready = event.after_damage(self._setting.language.numbers, self.amount, self.excess) if event.on else event
            if self.holds(ready, work) and (event.on or not all(past.holds(ready, work) for past in self.earlier)):
                return replace(self, tried=frozenset({*tried, name})), ready
            tried |= {name} if event.on else set()
        return None

    def plan(
        self, event: Event, work: Work, sheets: tuple[Party[Any], ...], players: tuple[Party[Any], ...]
    ) -> Plan | None:
        """None if it can't be worked out for these characters. Nothing can be refused by now."""
        size = len(event.model_dump_json(exclude_defaults=True, exclude=_UNREAD))
        work.spend((1 + len(players)) * (_PER_PLAN + _PER_CHARACTER * size))
        scene = Scene[Any].model_construct(actor=self._seen, house=self.house, shared=sheets, players=players)
        try:
            return self.ruleset.plan(scene, _using(event))
        except Refusal:
            return None

    @cached_property
    def _seen(self) -> Party[Any]:
        """A shared sheet reads its own numbers as anyone does, by such names as Crew.Heat."""
        party = self.party
        return party.but(common=party.common | common_of(self.ruleset, [party])) if party.sheet.kind else party

    @cached_property
    def _setting(self) -> Setting:
        language = formulas.language(self.ruleset, self.party, self.house, typed=False)
        return Setting(language, formulas.figures(self.ruleset, self._seen, self.house))

    def holds(self, event: Event, work: Work) -> bool:
        if not event.when:
            return True
        work.spend(_PER_CONDITION + 2 * len(event.when))
        answers = {name: Answer(name, question.amounts[0], name) for name, question in event.ask.items()}
        setting = replace(self._setting, ask=event.ask, answers=answers, _known={}) if answers else self._setting
        try:
            return bool(setting.number(event.when))
        except Refusal:
            return False


@dataclass(frozen=True)
class Chains:
    """Everyone who is partway through the events of one entry, by number. The lowest who has one due goes next."""

    of: Mapping[int, Chain]
    waiting: frozenset[int]
    """Those who have changed since they last had no event due."""
    players: Callable[[], Iterable[Party[Any]]] | None = None
    """Finds the party as it stood before the entry. It is asked only if it matters, and is None from then on."""
    party: tuple[int, ...] = ()

    @classmethod
    def begun(
        cls,
        chains: Collection[Chain],
        sheets: Iterable[Party[Any]] = (),
        players: Callable[[], Iterable[Party[Any]]] | None = None,
    ) -> "Chains":
        """From those in an entry, each as `Chain.begun` gives it. `sheets` are those that the game has one of."""
        of = {chain.party.id: chain for chain in chains}
        return cls(of, frozenset(of), players).joined(sheets).made_known(of)

    def next(self, work: Work) -> tuple["Chains", int, Event, Plan | None] | None:
        """The next event, if there is one, with whom it happens to and its plan."""
        for who in sorted(self.waiting):
            work.spend(_PER_LOOK)
            if not (due := self.of[who].next(work)):
                continue
            chain, event = due
            sections = sections_of(chain.ruleset, event)
            now = replace(self, of={**self.of, who: chain}, waiting=frozenset(at for at in self.waiting if at >= who))
            now = now.with_the_party() if (on_all := any(section.to_party for section in sections)) else now
            named = [name for section in sections for name in section.to_sheets]
            sheets = tuple(one.party for one in now.of.values() if same(one.party.sheet.kind or "", named))
            players = (now.of[player].party for player in now.party if on_all)
            able = (player for player in players if not (player.status.dead or chain.ruleset.unfinished(player.sheet)))
            return now, who, event, chain.plan(event, work, sheets, tuple(able))
        return None

    def after(self, who: int, effects: Sequence[Effect]) -> "Chains":
        """After the effects of an event that happened to `who`."""
        moved = {at: self.of[at].after(share_of(at, effects)) for at in {who, *(effect.who for effect in effects)}}
        return replace(self, of={**self.of, **moved}, waiting=self.waiting.union(moved)).made_known(moved)

    def joined(self, parties: Iterable[Party[Any]]) -> "Chains":
        if not (one := next(iter(self.of.values()), None)):
            return self
        new = {party.id: Chain(one.ruleset, one.house, party).begun(()) for party in parties if party.id not in self.of}
        return replace(self, of={**self.of, **new}) if new else self

    def with_the_party(self) -> "Chains":
        if not self.players:
            return self
        players = list(self.players())
        return replace(self.joined(players), players=None, party=tuple(sorted(player.id for player in players)))

    def made_known(self, moved: Mapping[int, Chain]) -> "Chains":
        """With any change to a shared sheet made known to all, since it may set off their events."""
        sheets = [chain for chain in moved.values() if chain.party.sheet.kind and chain.ruleset.events_are_linked]
        numbers = common_of(sheets[0].ruleset, [chain.party for chain in sheets]) if sheets else {}
        if not numbers or numbers.items() <= sheets[0].party.common.items():
            return self
        everyone = self.with_the_party()
        stepped = {who: chain if who in moved else chain.after(()) for who, chain in everyone.of.items()}
        of = {who: replace(it, party=it.party.but(common=it.party.common | numbers)) for who, it in stepped.items()}
        return replace(everyone, of=of, waiting=frozenset(of))


def sections_of(ruleset: Ruleset[Any], event: Event) -> list[Consequences]:
    """All the places where it has effects, with those of any check that it makes."""
    return [section for rolling in uses.rollings(ruleset, _using(event)) for section in rolling.consequences]


def common_of(ruleset: Ruleset[Any], parties: Iterable[Party[Any]]) -> dict[str, int]:
    """What goes into `Party.common` for those of these that are the one sheet of a kind."""
    kinds, numbers = ruleset.sheet_kinds, dict[str, int]()
    for party in parties:
        if (kind := same(party.sheet.kind or "", kinds)) and kinds[kind].one:
            numbers |= shared.common(kind, kinds[kind], party.status)
    return numbers


def judged(ruleset: Ruleset[Any], party: Party[Any]) -> Party[Any]:
    """A character with the game's verdict on how their events have left them."""
    verdict = ruleset.judged(party.id, party.sheet, party.status, ())
    return party.but(status=apply(party.status, verdict)) if verdict else party


def is_idle(event: Event, effects: Sequence[Effect]) -> bool:
    """Whether it has nothing to show, as when it takes off an excess of 0. It then doesn't count as happening."""
    silent = not (event.text or event.results or event.test or event.draw)
    return silent and all(effect.does in _BY_AMOUNT and not effect.amount for effect in effects)


@dataclass
class Playing:
    """Plays the events of one entry, or of one mending, within one limit on work."""

    source: Source
    work: Work = field(default_factory=Work)
    fresh: list[Roll] = field(default_factory=list)
    """The dice that it has thrown."""

    def among(
        self, chains: Chains, known: Iterable[Effect] = (), unseen: Collection[int] = ()
    ) -> tuple[tuple[Effect, ...], Chains]:
        """The effects of an entry's events, and how they leave everyone.

        Args:
            chains: As `Chains.begun` gives them.
            known: Effects from when the entry was last worked out. The dice of their events stand.
            unseen: The characters of whom players may know nothing.
        """
        found = list[Effect]()
        kept = {(it.who, it.event.name): it.event.rolls for it in known if it.event and it.event.rolls}
        while due := chains.next(self.work):
            chains, who, event, plan = due
            tray = Tray(self.source, kept.get(key := (who, event.name), ()))
            lines, effects, result = _played(chains.of[who].party, event, plan, tray, unseen=who in unseen)
            self.work.spend(_PER_DIE * sum(len(roll.faces) for roll in tray.used))
            self.fresh += tray.fresh
            kept[key] = tuple(tray.rolls.values())
            if lines:
                others = dict.fromkeys(effect.who for effect in effects if effect.who != who)
                found += [_marker(*key, kept.pop(key), lines, result), *(_marker(at, event.name) for at in others)]
                found += effects
            chains = chains.after(who, effects)
        lapsed = (_marker(*key, rolls) for key, rolls in sorted(kept.items()) if rolls)
        return (*found, *lapsed), chains


def causes(effects: Iterable[Effect]) -> tuple[Effect, ...]:
    """One character's effects from one entry, without those of its events."""
    return tuple(takewhile(lambda effect: effect.does is not Does.EVENT, effects))


def happened(effects: Iterable[Effect]) -> Mapping[str, Happening]:
    return {effect.event.name: effect.event for effect in effects if effect.event and effect.event.lines}


def reach_others(effects: Iterable[Effect]) -> bool:
    """Whether any event among these effects changed someone other than the one it happened to."""
    return any(effect.event and not (effect.event.lines or effect.event.rolls) for effect in effects)


def _using(event: Event) -> Intent:
    return Intent.model_construct(kind="use", ability=event, takes_first=True)


def _played(
    party: Party[Any], event: Event, plan: Plan | None, tray: Tray, *, unseen: bool
) -> tuple[list[str], Sequence[Effect], str]:
    """Its lines, its effects, and the name of its result if that has a text."""
    headline = f"{party.tag}: {event.name}"
    if plan is None:
        lines = [f"{headline} can't be worked out with their numbers, so nothing comes of it"]
        return _veiled(lines) if unseen else lines, (), ""
    played = interpreter.play(plan, tray)
    if is_idle(event, played.effects):
        return [], (), ""
    told, _ = shortfalls.as_they_went(plan, played.taken, ())
    headline += f", {played.taken[0].result.name}" if event.results or event.test else ""
    result = passage[1] if (passage := played.taken[0].result.passage) else ""
    effects = [effect for effect in played.effects if effect.who != NOBODY]
    if not (unseen or party.veiled):
        return [headline, *narration.lines(Intent(kind="check"), plan, told)], effects, result
    own = [replace(went, effects=share_of(party.id, went.effects)) for went in told]
    working = _veiled(narration.lines(Intent(kind="check"), plan, own))
    on_others = narration.by_character([effect for went in told for effect in went.effects if effect.who != party.id])
    return [*(_veiled([headline]) if unseen else [headline]), *working, *on_others], effects, result


def _veiled(lines: Iterable[str]) -> list[str]:
    """The working follows from a foe's HP or counters, which players never see."""
    return [text.veil(text.fill(line, text.tag, unveiled=True)) for line in lines]


def _marker(who: int, name: str, rolls: Sequence[Roll] = (), lines: Sequence[str] = (), result: str = "") -> Effect:
    happening = Happening(name=name, lines=tuple(lines), result=result, rolls=tuple(rolls))
    return Effect(who=who, does=Does.EVENT, event=happening)
