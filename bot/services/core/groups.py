"""Several characters by one piece of text: a list, a stem such as Bandit, party, or foes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.model.records import Character, Listed
from bot.services.core.table import Table
from rules import Refusal, limits, typed
from rules.names import called, fold
from rules.text import listed

_SIDES = {"party": True, "theparty": True, "players": True, "foes": False, "thefoes": False, "enemies": False}
"""Whether each word means those who are with the party."""


def find(
    table: Table, text: str, most: int = limits.FIGHTERS, *, dead: bool = False, inanimate: bool = False
) -> list[Character]:
    """Live characters, each once. A character's own name wins over a group's.

    No group includes the hidden or a shared sheet, or the dead unless `dead`. The stash or a clock is refused unless
    `inanimate`.
    """
    found = _find(table, text, most, dead=dead)
    return found if inanimate else list(map(table.animate, found))


def _find(table: Table, text: str, most: int, *, dead: bool) -> list[Character]:
    if (character := table.records.named(text.replace("\0", "")[: limits.NOTE])) and table.knows_of(character):
        return [table.numbered(character.number)]
    parts, roster = typed.items(text) or [text], table.roster(shared=True)
    limits.at_most(len(parts), limits.FIGHTERS, "names in a list")
    by_name = {fold(listed.name): listed.number for listed in roster}
    roster = [listed for listed in roster if not listed.shared]
    numbers: dict[int, None] = {}
    for part in parts:
        found = [by_name[fold(part)]] if fold(part) in by_name else _members(table, part, roster, dead)
        numbers |= dict.fromkeys(found or [table.find(part, inanimate=True).number])
        limits.at_most(len(numbers), most, "characters at once")
    return list(table.records.characters(numbers).values())


def sharers(table: Table, text: str) -> list[Character]:
    """`find`, for a split. As with loot, the party's share leaves out its allies, who get one only by name."""
    found = find(table, text, inanimate=True)
    named = [part for part in typed.items(text) if fold(part) not in _SIDES or table.records.named(part)]
    if len(named) == len(typed.items(text)) or not any(character.played for character in found):
        return found
    by_name = {character.number for part in named for character in find(table, part, inanimate=True)}
    return [
        character for character in found if character.side != "ally" or not character.npc or character.number in by_name
    ]


def actors(table: Table, text: str | None, *, dead: bool = False, inanimate: bool = False) -> list[Character]:
    """The named characters, if this member may play them all, or else the member's active character."""
    if text is None:
        return [table.actor(None)]
    return [table.controlled(character) for character in find(table, text, dead=dead, inanimate=inanimate)]


def unshared(characters: list[Character], what: str) -> list[Character]:
    """The same characters, or a refusal if a shared sheet was named for `what`, such as "fight"."""
    if shared := next((character for character in characters if character.shared), None):
        raise Refusal(f"{shared.name} is shared, and so takes no part in a {what}. `/gm set` can change its Side.")
    return characters


def living(characters: list[Character]) -> list[Character]:
    """The same characters, or a refusal if one who was named is dead."""
    if dead := next((character for character in characters if character.status.dead), None):
        raise Refusal(f"{dead.name} is dead. Leave them out, or a GM can revive them: `/gm set` field:Dead value:no.")
    return characters


def names(roster: Sequence[Listed]) -> list[str]:
    """The groups worth suggesting."""
    visible = [listed for listed in roster if not listed.hidden]
    stems = Counter(filter(None, map(stem, visible)))
    sides = [side for side in ("party", "foes") if len(_side(visible, _SIDES[side])) > 1]
    return [*sides, *(name for name, count in stems.items() if count > 1)]


def stem(character: Character | Listed) -> str:
    """A name without the number that it ends in, if it ends in one."""
    return character.name.rstrip("0123456789").rstrip() if character.name[-1].isdigit() else ""


def kind_of(character: Character | Listed) -> str:
    """The name that a mob shares, or a lone character's own."""
    return stem(character) or character.name


def runs(numbers: Iterable[int], dash: str) -> list[str]:
    """Numbers with those that follow one another joined, such as "1-4" and "7"."""
    found = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return [f"{run[0]}{dash}{run[-1]}" if run[1:] else str(run[0]) for run in found]


def _members(table: Table, word: str, roster: Sequence[Listed], dead: bool) -> list[int]:
    members = set(_group(table, word, roster))
    kept = [listed.number for listed in roster if listed.number in members and (dead or not listed.status.dead)]
    if members and not kept:
        raise Refusal(f"All that “{word.strip()}” stands for are dead. `/char list` shows who there is.")
    return kept


def _group(table: Table, word: str, roster: Sequence[Listed]) -> list[int]:
    stems = {listed.number: stem(listed) for listed in roster if stem(listed)}
    meant = called(word, dict.fromkeys(stems.values()))
    alike = [listed for listed in roster if meant and fold(stems.get(listed.number, "")) == fold(meant)]
    if visible := [listed.number for listed in alike if not listed.hidden]:
        return visible
    if alike:
        examples = listed([character.name for character in alike[:2]], "and")
        raise Refusal(f"A group never includes the hidden, and all of those are. Name each one, like: {examples}")
    if (with_the_party := _SIDES.get(fold(word))) is None:
        return []
    fight = table.fight_here
    present = [listed for listed in roster if not listed.hidden and (fight is None or listed.number in fight.fighters)]
    if found := _side(present, with_the_party):
        return found
    where = "in this fight" if fight else "here"
    raise Refusal(f"There is nobody {where} that “{word.strip()}” stands for. `/char list` shows who there is.")


def _side(roster: Sequence[Listed], with_the_party: bool) -> list[int]:
    return [listed.number for listed in roster if listed.with_the_party == with_the_party and listed.side != "neutral"]
