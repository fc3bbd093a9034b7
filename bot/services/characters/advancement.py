"""Awarding experience, and the Level up button. What an advance takes and what it brings are the game's to say."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from bot.model.facts.advancement import Advanced, Bonus, ExperienceAwarded
from bot.model.records import Character
from bot.services.core import entry_views, groups, ledger, luck, presses, repertoire, views
from bot.services.core.table import Table
from bot.services.core.views import MAX_CHOICES, Button, Choice, Notice, RefusalWithButton
from rules import Effect, Refusal, counters, limits, typed
from rules.dice import Tray
from rules.effects import Counter, Does
from rules.names import pick
from rules.sheet import Sheet
from rules.text import listed

MAX_AWARDED = 10_000_000
LEVEL_UP = "Level up"
_MAX_MENUS = 5
_MAX_LINES = 12


def award(table: Table, character: str, amount: int, offer: str | None = None, reason: str | None = None) -> Notice:
    table.require_gm("award experience")
    if amount < 0:
        raise Refusal("An award can't be negative. `/gm undo` takes one back, and `/track` lowers Experience.")
    limits.within(amount, 0 if offer else 1, MAX_AWARDED, "An award of experience")
    note, named = ledger.clean_note(reason), groups.find(table, character)
    offered = _offers(table, offer) if offer else ()
    barred = {character.number: why for character in named if (why := _why_not(table, character))}
    if not (earners := [character for character in named if character.number not in barred]):
        raise Refusal(barred[named[0].number])
    sheets = [_with_offers(earner.sheet, offered) for earner in earners]
    bonuses, effects = [], list[Effect]()
    for earner, sheet in zip(earners, sheets, strict=True):
        if offered:
            earner.sheet = sheet
        if (worth := table.ruleset.experience_gained(sheet, amount)) != amount:
            bonuses.append(Bonus(who=earner.number, worth=worth))
        effects += counters.gain(earner.number, table.ruleset.experience, _starting(table, sheet), worth)
    who = tuple(earner.number for earner in earners)
    fact = ExperienceAwarded(who=who, amount=amount, bonuses=tuple(bonuses), offered=offered)
    gm_only = any(character.hidden for character in named)  # The reply also names those who earn nothing.
    entry = ledger.change(table, fact, *earners, effects=effects, note=note, gm_only=gm_only)
    ready = [earner for earner in earners if has_earned(table, earner)]
    lines = [_progress(table, earner) for earner in sorted(earners, key=lambda earner: earner not in ready)]
    lines += barred.values()
    if len(lines) > _MAX_LINES:
        lines[_MAX_LINES - 1 :] = [f"And {len(lines) - _MAX_LINES + 1} more: `/sheet` shows each one's experience."]
    posted = entry_views.view(table, entry, hurt=(), after=lines)
    press = presses.LevelUp(campaign=table.campaign.id, entry=entry.number)
    return replace(posted, buttons=[Button(LEVEL_UP, press, "success")] if ready else [])


def offerable(table: Table) -> list[str]:
    if "offer" not in table.ruleset.options:
        return []
    return list(repertoire.teachable(table))


def has_earned(table: Table, character: Character) -> bool:
    needed = table.ruleset.experience_needed(character.sheet, table.house)
    return needed is not None and not _why_not(table, character) and _experience(table, character) >= needed


def buttons(table: Table, character: Character) -> list[Button]:
    """Level up, for a message about one character, if they have earned it."""
    return [Button(LEVEL_UP, _press(table, character), "success")] if has_earned(table, character) else []


def outlook(table: Table, character: Character) -> str:
    """How far they are from the next advance: "Experience 60 · 40 short of level 2"."""
    needed, level = table.ruleset.experience_needed(character.sheet, table.house), table.ruleset.level(character.sheet)
    name = table.ruleset.experience
    has, goal = _experience(table, character), "the next level" if level is None else f"level {level + 1}"
    if needed is None:
        return f"{name} {has:,}"
    return f"{name} {has:,} · {'enough for' if has >= needed else f'{needed - has:,} short of'} {goal}"


def level_up(table: Table, press: presses.LevelUp) -> Notice:
    """The button under an award serves everyone in it. Each press finds the presser's own character."""
    cast = table.records.characters(table.entry(press.entry).cast).values()
    theirs = [
        character
        for character in cast
        if character.state == "live" and table.knows_of(character) and table.controls(character)
    ]
    if not theirs:
        raise Refusal("That award isn't your character's. Only their player or a GM can level them up.")
    ready = [character for character in theirs if has_earned(table, character)]
    if not ready:
        raise _not_earned(table, theirs[0])
    if len(ready) == 1:
        since = takewhile(
            lambda entry: entry.number > press.entry, table.log.of_character(ready[0].number, table.floor)
        )
        if any(isinstance(entry.fact, Advanced) and not entry.undone for entry in since):
            again = Button(LEVEL_UP, _press(table, ready[0]), "success")
            raise RefusalWithButton(
                f"{ready[0].name} has taken one level since then. This button takes another.", again
            )
        return advance(table, _press(table, ready[0]))
    picks = [Button(character.name, _press(table, character)) for character in ready[:MAX_CHOICES]]
    return Notice("Who levels up?", private=True, buttons=picks)


def advance(table: Table, press: presses.Advance, choice: str | None = None) -> Notice:
    character = table.controlled(table.numbered(press.who))
    ruleset, before = table.ruleset, character.sheet
    if not has_earned(table, character):
        raise _not_earned(table, character)
    if ruleset.experience_needed(before, table.house) != press.needed:
        raise Refusal(f"{character.name} has taken that level already. `/sheet` has the button for the next.")
    choices = ruleset.advances(before, table.house)
    if choices and choice is None:
        return _asking(character, press, choices)
    if choice is not None and choice not in choices:
        raise Refusal(f"{character.name} has changed, and that is no longer a choice. Press {LEVEL_UP} again.")
    tray = Tray(table.dice)
    built = ruleset.advance(before, choice, table.house, tray)
    character.sheet = _with_hp_raised(table, before, built.sheet)
    effects = [*counters.require(character.number, table.ruleset.experience, _starting(table, before), press.needed)]
    effects += _counters_raised(table, character, before)
    if not character.status.acted:  # From here on, a change of build needs a GM.
        effects.append(Effect(who=character.number, does=Does.ACT))
    gained = ruleset.hp(character.sheet, table.house) - character.status.max_hp
    if gained > 0 and not character.status.down:
        effects.append(Effect(who=character.number, does=Does.HEAL, amount=gained))
    working = (*built.steps, *_differences(table, before, built.sheet, choice))
    fact = Advanced(who=character.number, level=ruleset.level(built.sheet), working=working)
    faces = [(character.number, sides, face) for _, sides, face in luck.faces_of(tray.fresh)]
    had = character.status.hp
    entry = ledger.change(table, fact, character, effects=effects, gm_only=character.npc, faces=faces)
    # An event of the game's may have raised their HP too.
    posted = entry_views.view(table, entry, hurt=[character] if gained or character.status.hp != had else [])
    return replace(posted, after=[*posted.after, _progress(table, character)], buttons=buttons(table, character))


def _press(table: Table, character: Character) -> presses.Advance:
    needed = table.ruleset.experience_needed(character.sheet, table.house) or 0
    return presses.Advance(campaign=table.campaign.id, who=character.number, needed=needed)


def _counters_raised(table: Table, character: Character, before: Sheet) -> Iterator[Effect]:
    """Effects that raise each partly spent counter by as much as the advance raises an untouched one."""
    was, now = (repertoire.kept(table, sheet, character.status) for sheet in (before, character.sheet))
    kept = (was.keys() & now.keys()) - {table.ruleset.experience}
    for name in (name for name in character.status.counters if name in kept):
        if (rise := now[name].value - was[name].value) > 0:
            yield from counters.gain(character.number, name, now[name], rise)


def _with_hp_raised(table: Table, before: Sheet, after: Sheet) -> Sheet:
    """A maximum that a GM set rises by as much as the game's formula does."""
    if after.fixed_hp is None:
        return after
    rise = table.ruleset.max_hp(after, table.house) - table.ruleset.max_hp(before, table.house)
    return after.but(fixed_hp=min(limits.HP, after.fixed_hp + max(0, rise)))


def _asking(character: Character, press: presses.Advance, choices: Sequence[str]) -> Notice:
    menus = views.menus("Choose one", press, [Choice(choice, choice) for choice in choices], later="More choices")
    return Notice(f"What does {character.name} gain?", private=True, menus=menus[:_MAX_MENUS])


def _offers(table: Table, text: str) -> tuple[str, ...]:
    if "offer" not in table.ruleset.options:
        raise Refusal(f"In {table.ruleset.title} a level learns nothing. Leave out offer, and teach with `/gm give`.")
    names = typed.items(text) or [text]
    limits.at_most(len(names), limits.OFFERS, "things on offer")
    known = offerable(table)
    return tuple(dict.fromkeys(pick(name, known, "spell or technique", "`/gm ability` makes one.") for name in names))


def _with_offers(sheet: Sheet, names: Sequence[str]) -> Sheet:
    offered = tuple(name for name in dict.fromkeys((*sheet.offered, *names)) if name not in sheet.learned)
    limits.at_most(len(offered), limits.OFFERS, "things on offer to one character")
    return sheet.but(offered=offered)


def _why_not(table: Table, character: Character) -> str | None:
    if character.status.dead:
        return f"{character.name} is dead, and gains no experience."
    if table.ruleset.experience not in table.ruleset.counters(character.sheet, table.house):
        return f"{character.name} earns no experience in {table.ruleset.title}. `/gm set` changes a sheet."
    return None


def _starting(table: Table, sheet: Sheet) -> Counter:
    return table.ruleset.counters(sheet, table.house)[table.ruleset.experience]


def _experience(table: Table, character: Character) -> int:
    return counters.of(table.ruleset, table.party(character), table.house)[table.ruleset.experience].value


def _progress(table: Table, character: Character) -> str:
    if character.npc:  # Their total would tell players their level.
        return f"{character.name}: {'ready' if has_earned(table, character) else 'not ready'} to level up"
    return f"{character.name}: {outlook(table, character)}"


def _not_earned(table: Table, character: Character) -> Refusal:
    why = _why_not(table, character) or f"There is no level to take yet. {_progress(table, character)}."
    return Refusal(why)


def _differences(table: Table, before: Sheet, after: Sheet, choice: str | None) -> Iterator[str]:
    """What an advance changed, in the sheet's own words. The headline has told the new level."""
    ruleset = table.ruleset
    knew, knows = ([*sheet.learned, *(ability.name for ability in ruleset.known(sheet))] for sheet in (before, after))
    if learned := [name for name in dict.fromkeys(knows) if name not in knew]:
        yield f"Learns {listed(learned, 'and')}"
    old = dict(ruleset.describe(before, table.house))
    was, now = (f"level {ruleset.level(sheet)}" for sheet in (before, after))
    for heading, text in ruleset.describe(after, table.house):
        changed = ruleset.advanced(old.get(heading, "").replace(was, now), text, choice)
        if changed and f"{heading} {text}".lower() != now:
            yield f"{heading}: {changed}"
