"""The private menus behind the fight card's Attack, Use and Check buttons."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.model.records import Character
from bot.services.characters import sheets
from bot.services.core import presses, repertoire, standings, views
from bot.services.core.table import Table
from bot.services.core.views import MAX_CHOICES, Button, Choice, Menu, Notice
from bot.services.fights import fallen, movers
from bot.services.fights.movers import Mover
from rules import Refusal
from rules.abilities import Ability
from rules.names import fold, same
from rules.play import formulas, offering, planning, uses
from rules.play.fights import Fight
from rules.rolls import asking, shared

BIND = "bind"
"""Among the things to use, binding a wound."""
_SIDES = {"players": "The whole party", "foes": "All the foes"}
_ROWS = 5
_MAX_ASKED = 2
_MAX_SPREAD = 5
"""The most targets that a mob spreads over at once. Each gets a message."""


def key_of(name: str) -> str:
    """A short key for a name, which may itself be too long for a press to carry."""
    return f"{zlib.crc32(fold(name).encode()):x}"


def abilities(table: Table, user: Character, known: Mapping[str, Ability]) -> list[Choice]:
    """A choice for each of these, with how many are left."""
    choices = []
    counters = repertoire.counters_of(table, user.sheet, user.status) if known else {}
    for name, ability in known.items():
        left = table.ruleset.armoury.count(user.sheet, name) if ability.item else counters.get(name)
        label = name if left is None else f"{name} ({left})"
        choices.append(Choice(label, key_of(name), repertoire.summary(table, ability)))
    return choices


def asked_outright(table: Table, user: Character, ability: Ability) -> dict[str, dict[str, str]]:
    """Without dice, the answers are all that an ability goes by, so a tap must not settle for the first of each.

    Gives each menu's title, and its answers by their labels. The title has the question's name, so they do without it.
    """
    asked = {name: question for name, question in ability.ask.items() if question.named or question.amounts[2:]}
    if ability.names or ability.test or not 0 < len(asked) <= _MAX_ASKED:
        return {}
    figures = formulas.figures(table.ruleset, table.party(user), table.house)
    return {
        f"{ability.name}: {name}?": {
            answer.removesuffix(f" {name}").removeprefix(f"{name} "): answer
            for answer in asking.suggestions({name: question}, figures, "")
        }
        for name, question in asked.items()
    }


def sheets_for(table: Table, ability: Ability) -> list[Character] | None:
    """The clocks and shared sheets that an ability can be used on, if it is of no use on a character."""
    if not (needed := offering.read_of_a_sheet(table.ruleset, ability)):
        return None

    def fits(subject: Character) -> bool:
        kind = shared.kind_of(table.ruleset.sheet_kinds, subject.sheet)
        return all(same(name, (*(kind.numbers if kind else ()), *subject.status.counters)) for name in needed)

    every = table.records.characters(listed.number for listed in table.roster(shared=True) if listed.shared)
    if not (found := list(filter(fits, every.values()))):
        raise Refusal(f"{ability.name} is used on a clock or a shared sheet, and none suits it. A GM can start one.")
    return found


@dataclass(frozen=True)
class Asking:
    """One member's move in one fight."""

    table: Table
    fight: Fight
    move: presses.Move

    def movers(self) -> list[Mover]:
        found = movers.open_to(self.table, self.fight, mobs=self.move != "use")
        if not found:
            own = [fighter for fighter in self.fighters() if self.table.controls(fighter)]
            if own:
                raise Refusal(f"{own[0].name} is {own[0].status.health}. {_way_up(self.table, own[0])}")
            raise Refusal("You have nobody in this fight. `/fight join` adds your character.")
        if self.move != "use":
            return found
        if equipped := [mover for mover in found if self._usable(mover.members[0])]:
            return equipped
        nobody = f"{found[0].label} has nothing" if len(found) == 1 else "Nobody here has anything"
        raise Refusal(f"{nobody} to use. A GM teaches abilities and hands out potions with `/gm give`.")

    def first(self, key: str = "", news: Sequence[str] = ()) -> Notice:
        """What to do, for the mover with this key or else the likeliest, and who else could move."""
        able = self.movers()
        mover = next((mover for mover in able if mover.key == key), None) or movers.likeliest(self.table, able)
        others = [Choice(other.label, other.key, _readiness(other)) for other in able if other is not mover]
        switch = presses.ChooseMover(campaign=self.table.campaign.id, fight=self.fight.number, move=self.move)
        if mover is None:
            return Notice("Who acts?", private=True, news=news, menus=views.menus("Choose who", switch, others))
        title, menus = {"attack": self._whom, "use": self._what, "check": self._which_trait}[self.move](mover)
        menus = menus[: _ROWS - bool(others)]
        menus += views.menus("Or act as someone else", switch, others)[: _ROWS - len(menus)]
        return Notice(title, _cautions(mover), private=True, news=news, menus=menus)

    def which(self, mover: Mover, ability: Ability, what: str, title: str, labels: Iterable[str]) -> Notice:
        """One of an ability's questions. Each choice is `what` with the place of one more answer."""
        choices = [Choice(label, f"{what}.{place}") for place, label in enumerate(labels)]
        menus = views.menus("Choose one", presses.ChooseUse(**self._pending(mover)), choices)
        lines = [repertoire.summary(self.table, ability), *_cautions(mover)]
        return Notice(title, lines, private=True, menus=menus, buttons=[self._back(mover)])

    def on_whom(self, mover: Mover, ability: Ability | None, what: str) -> Notice:
        """The last step of Use. An `ability` of None means binding a wound, and `what` is the choice so far."""
        user, most = mover.members[0], (ability.max_targets or MAX_CHOICES) if ability else 1
        targets = self.targets(user, ability)
        choices = [*(self._whole_side(targets, ability) if ability else ()), *self._named(targets)]
        press = presses.UseOn(**self._pending(mover), what=what)
        return Notice(
            f"{user.name} uses {ability.name} on whom?" if ability else f"{user.name} binds whose wound?",
            [*([repertoire.summary(self.table, ability)] if ability else []), *_cautions(mover)],
            private=True,
            menus=views.menus("Choose one or more" if most > 1 else "Choose one", press, choices, most),
            buttons=[self._back(mover)],
        )

    def fighters(self) -> list[Character]:
        return list(self.table.records.characters(self.fight.fighters).values())

    def of_side(self, characters: Sequence[Character], side: str) -> list[Character]:
        return [character for character in characters if self._side(character) == side]

    def opponents(self, actor: Character) -> list[Character]:
        """Those of the other side who still stand. In a fight with only one side, everyone else."""
        others = [fighter for fighter in self.fighters() if fighter is not actor]
        opposed = [other for other in others if other.with_the_party != actor.with_the_party] or others
        return [fighter for fighter in opposed if not fallen.is_beaten(self.table, fighter)]

    def targets(self, user: Character, ability: Ability | None) -> list[Character]:
        """The likeliest first."""
        if ability and (suited := sheets_for(self.table, ability)):
            return suited
        friends = [fighter for fighter in self.fighters() if fighter.with_the_party == user.with_the_party]
        friends = sorted(
            (friend for friend in friends if not friend.status.dead), key=lambda fighter: fighter is not user
        )
        if ability is None:
            return [friend for friend in friends if friend.status.wound]
        opposed = [opponent for opponent in self.opponents(user) if opponent not in friends]
        if uses.is_hostile(self.table.ruleset, ability, user.sheet, self.table.house):
            return [*opposed, *(friend for friend in friends[1:] if not friend.status.down)]
        if ability.is_resisted:  # Its target rolls too, so it takes someone else.
            friends = [friend for friend in friends if friend is not user]
        return [*friends, *opposed]

    def _back(self, mover: Mover) -> Button:
        campaign = self.table.campaign.id
        return Button(
            "Back", presses.ChooseMover(campaign=campaign, fight=self.fight.number, move="use", mover=mover.key)
        )

    def _whom(self, mover: Mover) -> tuple[str, list[Menu]]:
        targets = [opponent for opponent in self.opponents(mover.members[0]) if opponent not in mover.members]
        if not targets:
            raise Refusal("Nobody is left standing on the other side. `/attack` can name anyone else.")
        most = min(len(mover.members), len(targets), _MAX_SPREAD)
        prompt = "Choose one, or several to spread out" if most > 1 else "Choose a target"
        menus = views.menus(prompt, presses.Strike(**self._pending(mover)), self._named(targets), most)
        return f"{mover.label} {'attack' if mover.members[1:] else 'attacks'} whom?", menus

    def _what(self, mover: Mover) -> tuple[str, list[Menu]]:
        press = presses.ChooseUse(**self._pending(mover))
        return f"{mover.label} uses what?", views.menus("Choose one", press, self._usable(mover.members[0]))

    def _which_trait(self, mover: Mover) -> tuple[str, list[Menu]]:
        traits = [Choice(trait, key_of(trait)) for trait in self.table.ruleset.traits(mover.members[0].sheet)]
        return f"Which check for {mover.label}?", views.menus(
            "Choose one", presses.ChooseCheck(**self._pending(mover)), traits
        )

    def _whole_side(self, targets: Sequence[Character], ability: Ability) -> list[Choice]:
        """The likelier side as one choice, if the ability can reach them all."""
        side = self._side(targets[0])
        count = len(self.of_side(targets, side)) if side else 0
        return [Choice(_SIDES[side], side)] if 1 < count <= (ability.max_targets or count) else []

    def _side(self, character: Character) -> str:
        """A clock is on none."""
        return fighter.side if (fighter := self.fight.fighters.get(character.number)) else ""

    def _usable(self, user: Character) -> list[Choice]:
        choices, bleeding = abilities(self.table, user, sheets.at_hand(self.table, user)), self.targets(user, None)
        return [*choices, Choice("Bind a wound", BIND, "It takes the turn")] if bleeding else choices

    def _named(self, characters: Sequence[Character]) -> list[Choice]:
        ruleset, gm = self.table.ruleset, self.table.is_gm
        return [
            Choice(character.name, str(character.number), standings.standing(ruleset, character, numbers=gm))
            for character in characters
        ]

    def _pending(self, mover: Mover) -> dict[str, Any]:
        campaign, fight = self.table.campaign, self.fight
        where = {"campaign": campaign.id, "fight": fight.number, "step": fight.step}
        return {**where, "seen": campaign.last_entry, "mover": mover.key}


def _way_up(table: Table, character: Character) -> str:
    if character.status.dead:
        return "`/newchar` makes another character, and a GM can `/gm undo` a death."
    return planning.way_up(table.ruleset)


def _readiness(mover: Mover) -> str:
    if mover.has_acted:
        return "has acted"
    return "yet to act" if mover.has_turn else "out of turn"


def _cautions(mover: Mover) -> list[str]:
    if mover.has_acted:
        return [f"⚠ {mover.label} already acted in this turn."]
    return [] if mover.has_turn else ["⚠ This would be out of turn."]
