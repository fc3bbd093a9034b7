"""A foe as a book prints it: `5 HP, 1 Armour, 7 STR, 13 DEX, 9 WIL, claws (d6)`.

No game is asked what it has. Each part of the text is tried on it, and what it refuses is left as a note.
"""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic

from rules import limits, typed
from rules.errors import Refusal
from rules.goods import stacks
from rules.names import exact, fold, resembles
from rules.play import builds
from rules.ruleset import Ruleset
from rules.scene import S
from rules.sheet import House, Item
from rules.text import clean, normalised

MAX_CHARACTERS = 3_000
_MAX_TRIED = 40
"""Parts that are tried on the game. The rest are left as a note."""

_NUMBER = r"[+-]?\d{1,6}(?![\d/]|\.\d| ?d\d| ?(?:ft|feet|m|lb|gp)\b|['%])"  # 7, but not 7d6, 7 ft or 18/76
# What may follow a number: "(+3)", "/+3" or " +3" for its bonus, "[13]" for the other kind of AC, "(2d6)" for HP.
_ASIDE = r"(?: ?\((?:[+-]? ?\d+|\d*d\d+(?: ?[+-] ?\d+)?)\)| ?\[\d+\]|[ /][+-]\d+\b(?! ?\w))?"
_WORDS = {
    "hp": r"hp|hit ?points?|hit protection",
    "ac": r"ac|armou?r class",
    "armour": r"armou?r",
    "level": r"level|lvl?",
}
_ANY_WORD = re.compile("|".join(f"(?P<{kind}>{words})" for kind, words in _WORDS.items()), re.IGNORECASE)
_HIT_DICE = re.compile(r"\b(?:hd|hit dice):? ?(\d+(?:[+-]\d+)?)\**(?![/d\d])|\b(\d+(?:[+-]\d+)?) ?hd\b", re.IGNORECASE)
_SLASHED = re.compile(r"(?i)(?<=\d)/(?=\+|-\d)|(?:(?<=hp )|(?<=hp: ))(\d+)/\1\b")  # STR 16/+3, HP 5/5
# STR DEX CON 8 (-1) 14 (+2) 10 (+0)
_HEADED = re.compile(r"\b((?:[A-Z]{3}[ |]+){2,12})((?:[+-]?\d+(?: ?\([+-]? ?\d+\))?[ |]*){2,12})")
_DICE = r"\d*d\d+(?: ?[+-] ?\d+(?![\dd]))?"
_NAME = r"[^\W\d][^\d():.,;\[\]]{0,40}?"
_LEAD = r"(?:(?:att(?:acks?)?|atk|weapons?|actions)\b:? )?(?:\d ?[x×]? )?(?:an? |or |and )?"
_WEAPONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # Scimitar. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2)
        rf"{_LEAD}(?P<name>{_NAME})\. (?:melee|ranged)\b[^()]{{0,120}}?hit: \d+ \((?P<dice>{_DICE})\)(?: \w+ damage)?",
        rf"{_LEAD}(?P<name>{_NAME}) ?(?:[+-]\d+ )?\((?P<dice>{_DICE})(?:[ ,] ?(?P<rest>[^()]*))?\)",  # claws (d6)
        rf"(?:^|(?<=[,;] )){_LEAD}(?P<name>{_NAME}):? (?P<dice>{_DICE})(?=[,;.]|$)",  # bite d6
        rf"(?:^|(?<=[,;:] )){_LEAD}(?P<dice>{_DICE}) (?P<name>(?!damage|rounds|turns)\w{{3,20}})(?=[,;.]|$)",  # d6 axe
    )
]
_NO_WEAPON = re.compile(r"(?i)\b(?:hd|hp|hit|na|no|number|appearing|treasure|gold|gp|damage|critical)\b")


@dataclass
class StatBlock(Generic[S]):
    options: dict[str, str] = field(default_factory=dict)
    """As `/gm npc` would be given them."""
    gear: list[Item] = field(default_factory=list)
    taken: list[str] = field(default_factory=list)
    """Each part that the game has a place for, for the reply."""
    note: str = ""

    def finished(self, ruleset: Ruleset[S], sheet: S, *, keep_gear: bool) -> S:
        """The sheet with the block's gear and its note. Unless `keep_gear`, that gear replaces its usual kit."""
        if self.gear:
            armed = any(item.kind == "weapon" for item in self.gear)
            kept = [item for item in sheet.gear if keep_gear or (item.kind == "weapon" and not armed)]
            sheet = ruleset.armoury.equip(sheet, [*self.gear, *(item.but(place="pack") for item in kept)])
        notes = (*sheet.notes, *textwrap.wrap(self.note, limits.NOTE))
        limits.at_most(len(notes), limits.NOTES, "notes on a sheet")
        return sheet.but(notes=notes)


def read(ruleset: Ruleset[S], given: Mapping[str, str], house: House) -> StatBlock[S] | None:
    """The block in the `stats` of a foe's options, or None if that holds only scores. Its other options win."""
    text = given.get("stats", "")
    reader = _Reader(ruleset, given, house)
    if fold(text) in ("", "roll") or reader.accepts(stats=text):
        return None
    return reader.read(clean(normalised("NFKC", text).replace("\n", "; "), MAX_CHARACTERS, "A stat block"))


class _Reader(Generic[S]):
    def __init__(self, ruleset: Ruleset[S], given: Mapping[str, str], house: House) -> None:
        self._ruleset, self._given, self._house = ruleset, given, house
        self._block = StatBlock[S]()
        self._rated: dict[str, list[str]] = {"stats": [], "skills": []}
        self._tried = 0
        self._traits: list[str] = []
        self._known: dict[str, bool] = {}
        """A cache of `_may_be_known`, which is asked about each name up to four times."""

    def accepts(self, **options: str) -> bool:
        self._tried += 1
        try:
            return self._tried <= _MAX_TRIED and bool(builds.sample_foe(self._ruleset, self._house, options))
        except Refusal:
            return False

    def read(self, text: str) -> StatBlock[S] | None:
        block, self._traits = self._block, list(self._ruleset.traits(builds.sample_foe(self._ruleset, self._house)))
        text = _SLASHED.sub(lambda found: found[1] or " ", re.sub("[−–]", "-", text).replace("**", ""))
        text = _HIT_DICE.sub(self._hit_dice, _HEADED.sub(_in_pairs, text))
        parts = typed.items(re.sub(" [|·•] ", ", ", text))
        text = ", ".join(filter(None, map(self._with_numbers, parts[:_MAX_TRIED])))
        for pattern in _WEAPONS:
            text = pattern.sub(self._weapon, text)
        left = [
            part for part in (piece.strip(" .:-") for piece in typed.items(text)) if part and not self._listed(part)
        ]
        left += parts[_MAX_TRIED:]
        scores = len(self._rated["stats"])
        # A slip in a list of scores is no stat block, and is refused as the slip that it is.
        if not block.taken or (left and len(block.taken) == scores < 3):
            return None
        block.options |= {option: ", ".join(rated) for option, rated in self._rated.items() if rated}
        block.note = " ".join(", ".join(left).split())
        return block

    def _hit_dice(self, found: re.Match[str]) -> str:
        return "" if self._option("class", f"{found[1] or found[2]} HD", f"{found[1] or found[2]} HD") else found[0]

    def _option(self, option: str, value: str, told: str) -> bool:
        if option in self._given or option in self._block.options or not self.accepts(**{option: value}):
            return False
        self._block.options[option] = value
        self._block.taken.append(told)
        return True

    def _with_numbers(self, part: str) -> str:
        """Take the names with numbers out of what lies between two commas, and give what is left."""
        phrases = [re.escape(trait) for trait in self._traits if " " in trait]
        name = rf"(?<![^\W\d])(?P<name>{'|'.join([*_WORDS.values(), *phrases])}|[^\s\d():=+\[\].,-]{{1,30}})(?![^\W\d])"
        after = re.compile(rf"{name}[.:=]? ?(?P<number>{_NUMBER}){_ASIDE}", re.IGNORECASE)
        before = re.compile(rf"(?<![\w+-])(?P<number>{_NUMBER}){_ASIDE} ?{name}(?: ?\([+-]\d+\))?", re.IGNORECASE)
        counts = [
            sum(self._may_be_known(found["name"]) for found in pattern.finditer(part)) for pattern in (after, before)
        ]
        first = before if counts[1] > counts[0] or (counts[1] == counts[0] and part[0].isdigit()) else after
        for pattern in (first, after if first is before else before):
            part = pattern.sub(lambda found: ";" if self._takes(found["name"], found["number"]) else found[0], part)
        return ", ".join(filter(None, (piece.strip() for piece in part.replace("(;)", ";").split(";"))))

    def _may_be_known(self, name: str) -> bool:
        """Fewer than three letters of a score are more likely another game's, as the ML and MV of old books are."""
        if name not in self._known:
            begun = fold(name)
            begins_a_trait = len(name) >= 3 and any(fold(trait).startswith(begun) for trait in self._traits)
            self._known[name] = bool(begins_a_trait or _kind_of(name) or exact(name, self._traits))
        return self._known[name]

    def _takes(self, name: str, number: str) -> bool:
        match _kind_of(name):
            case "hp":
                return self._option("hp", number, f"{number} HP")
            case "ac" if "ac" in self._ruleset.options:  # Where AC counts down from 10, a higher one is another game's.
                return int(number) <= 10 and self._option("ac", number, f"AC {number}")
            case "level" if self._option("level", number, f"level {number}"):
                return True
            case "armour" if self._armour(int(number)):
                return True
        if not self._may_be_known(name):
            if len(name) > 4 and resembles(name, self._traits):
                raise Refusal(f"Is “{name}” a score of this game's? Spell it as the sheet does, or leave it out.")
            return False
        for option, rated in self._rated.items():
            is_free = option == "stats" or option not in self._given
            if is_free and self.accepts(**{option: ", ".join([*rated, f"{name} {number}"])}):
                rated.append(f"{name} {number}")
                self._block.taken.append(rated[-1])
                return True
        return False

    def _armour(self, value: int) -> bool:
        armoury, house = self._ruleset.armoury, self._house
        suits = (item for item in armoury.catalogue(house) if item.kind == "armour")
        suit = next((item for item in suits if armoury.armour_value(item, house) == value), None)
        if suit:
            self._block.gear.append(suit)
            self._block.taken.append(f"armour {value} (as {suit.name})")
        return bool(suit)

    def _weapon(self, found: re.Match[str]) -> str:
        name, armoury = found["name"].strip(), self._ruleset.armoury
        if _NO_WEAPON.search(name) or len(self._block.gear) >= limits.TRADED:
            return found[0]
        try:
            weapon = armoury.design(clean(name, limits.NAME, "A name"), found["dice"], (), None, self._house)
        except Refusal:
            return found[0]
        self._block.gear.append(weapon)
        self._block.taken.append(f"{name} ({found['dice']})")
        return f", {name}: {rest}, " if (rest := found.groupdict().get("rest")) else ", "

    def _listed(self, part: str) -> bool:
        """Take an item that is named in full, such as a shield."""
        item = stacks.by_name(re.sub("(?i)^an? ", "", part), self._ruleset.armoury.catalogue(self._house))
        if item and len(self._block.gear) < limits.TRADED:
            self._block.gear.append(item)
            self._block.taken.append(item.name)
            return True
        return False


def _kind_of(name: str) -> str | None:
    """The key in `_WORDS` of a name that many games use, such as "hit points"."""
    found = _ANY_WORD.fullmatch(name)
    return found and found.lastgroup


def _in_pairs(found: re.Match[str]) -> str:
    """Names in one row and their scores in the next, as names with their scores."""
    names, scores = re.findall(r"\w+", found[1]), re.findall(r"[+-]?\d+", re.sub(r"\([^)]*\)", "", found[2]))
    if len(names) != len(scores):
        return found[0]
    return "".join(f", {name} {score}" for name, score in zip(names, scores, strict=True)) + ", "
