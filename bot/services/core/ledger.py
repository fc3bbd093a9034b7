"""The ledger: it writes the log, and keeps every status equal to its effects applied in order.

Each entry has a part for every character in it, which holds their status just before and the entry's effects on them.
Effects are relative, such as "damage 10". So the past is changed by swapping one entry's effects and applying the later
ones again, and no later action has to be run again.

`record` and `change` add an entry. `rewrite` changes earlier ones, for a re-roll, a block or an undo. Nothing reaches
the database until the use case returns, so any of them may refuse after changing records.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby

from bot.model.entries import Entry, Part
from bot.model.fact import Fact, shortened
from bot.model.records import Character, Secret, by_sheet
from bot.services.core import entry_size, events, luck, sheet_effects
from bot.services.core.table import Table
from rules import Effect, Refusal, Status, apply, limits
from rules.effects import Does, overdraft
from rules.play import aftermath
from rules.text import clean, listed

_MAX_NAMED = 8
MAX_TO_MEND = 400_000
"""How many characters of stored text a rewrite may read, since every server's writes wait for it.

That is about 2,500 later parts, or fewer if they hold many conditions and counters.
"""
_FEW_PARTS = 50
MAX_LINKED = 2_000
"""The later entries that are read to find who is in them, where events link one character's past to another's."""


def clean_note(note: str | None) -> str | None:
    return clean(note, limits.ACTION_NOTE, "A note") if note and note.strip() else None


def record(
    table: Table,
    fact: Fact,
    cast: Sequence[Character] = (),
    effects: Sequence[Effect] = (),
    *,
    bystanders: Collection[int] = (),
    secret: Secret | None = None,
    faces: Sequence[luck.Face] = (),
    note: str | None = None,
    stand_in: bool = False,
    logged: bool = False,
    parent: int | None = None,
    call: int | None = None,
    fight: int | None = None,
    action: str | None = None,
) -> Entry:
    """Add an entry to the log, and apply its effects.

    Any sheet, setup or definition that the use case has changed since its last entry is noted as this entry's patches,
    so make those changes first. If they alter a maximum HP, an effect for that comes before `effects`.

    Args:
        fact: What happened. Its class decides whether the entry ticks, and whether it can be undone.
        cast: The characters in it, the actor first. Anyone whom an effect or a patch touches is added.
        effects: The changes to statuses, in order.
        bystanders: Those of the cast who took no part. Anyone whom only an event reaches is added.
        secret: Who may see the entry, or None for everyone. The asking member becomes the secret's holder.
        faces: The dice thrown, for the luck tallies. A secret entry holds them back until it is revealed.
        note: The member's own words, from `clean_note`.
        stand_in: True if a GM acted for a character who is not theirs.
        logged: True to show the entry in the GM's log, even if its kind is usually left out.
        parent: The entry that this one amends.
        call: The GM's call that this roll answers.
        fight: The number of the fight that it is part of. The entry closes when that fight ends.
        action: The JSON of the `rules.Action` that a re-roll or a block will replay.

    Returns:
        The new entry, with its number.

    Raises:
        Refusal: A sheet would hold too many tokens, or the entry would be too large to export.
    """
    campaign, changed = table.campaign, _with_new_sheets(table)
    if fact.undoable and events.are_in_play(table):
        followed, thrown = events.set_off(table, fact, [*cast, *changed.values()], effects, secret)
        present = {*changed, *(character.number for character in cast), *(effect.who for effect in effects)}
        bystanders = {*bystanders, *(effect.who for effect in followed if effect.who not in present)}
        effects, faces = (*effects, *followed), (*faces, *thrown)
    patches = (*table.baseline.advance(), *sheet_effects.apply(table, effects))
    changed |= {patch.who: table.records.loaded[patch.who] for patch in patches if patch.by_effect and patch.who}
    effects = (*_new_maximums(table, changed.values(), strictly=fact.undoable), *effects)
    involved = [
        *(character.number for character in cast),
        *(effect.who for effect in effects),
        *(patch.who for patch in patches if patch.who),
    ]
    campaign.last_entry += 1
    campaign.ticks += fact.ticks
    characters = table.records.characters(dict.fromkeys(involved))
    by_character, parts = _by_character(effects), []
    for who, character in characters.items():
        part = Part(who, campaign.last_entry, character.status, _judged(table, character, by_character[who]))
        character.status = apply(part.prior, part.effects)
        limits.at_most(character.status.tokens, limits.TOKENS, "tokens on a sheet")
        table.log.put_part(part)
        parts.append(part)
    entry_size.check(campaign, patches if fact.undoable else (), parts)
    entry = Entry(
        fact=fact,
        number=campaign.last_entry,
        tick=campaign.ticks,
        at=int(time.time()),
        member=table.seat.member,
        interaction=None if table.recorded else table.seat.interaction,
        cast=tuple(characters),
        bystanders=tuple(sorted(bystanders)),
        aftermath=tuple(dict.fromkeys(effect.who for effect in effects if effect.does in aftermath.CAUSES)),
        note=note,
        stand_in=stand_in,
        logged=logged or fact.logged or secret in ("gm", "blind"),
        secret=secret,
        holder=table.seat.member if secret else None,
        parent=parent,
        call=call,
        fight=fight,
        edition=campaign.setup.edition,
        patches=patches if fact.undoable else (),
        action=action,
    )
    table.recorded = True
    return table.log.put(luck.count(table, entry, faces))


def change(
    table: Table,
    fact: Fact,
    *cast: Character,
    effects: Sequence[Effect] = (),
    gm_only: bool = False,
    note: str | None = None,
    faces: Sequence[luck.Face] = (),
) -> Entry:
    """`record` for anything but an action. It works out `secret` and `stand_in` from the cast.

    The entry is for GMs only if `gm_only` is set or anyone in the cast is hidden.
    """
    secret: Secret | None = "blind" if gm_only or any(character.hidden for character in cast) else None
    stand_in = any(not table.owns(character) for character in cast[:1])
    return record(table, fact, cast, effects, secret=secret, faces=faces, note=note, stand_in=stand_in)


def rewrite(table: Table, cast: Collection[int], effects: Mapping[int, Sequence[Effect]]) -> list[str]:
    """Replace the effects of some entries, and apply all later effects again on top.

    No later action is run again, so later rolls stand even if they counted a bonus that is now gone. If a sheet has
    been put back as well, later changes of maximum HP take the figure that the sheet gives now.

    It reads the stored parts, so call it at most once in a use case, and before any `record`.

    Args:
        cast: Every character who is in any of those entries. Nobody else changes, but through events.
        effects: The new effects, by entry number, for at least one entry. An empty sequence undoes an entry.

    Returns:
        Lines for the reply. They name the conditions that are now gone, and the later public rolls that counted them.

    Raises:
        Refusal: A later entry would spend what is no longer there, or pass the limit on tokens. Or there are too
            many later parts to apply again.
    """
    cast = require_mendable(table, cast, min(effects))
    table.rewritten = True
    characters, counted = table.records.characters(cast), set[int]()
    gone: dict[str, list[str]] = {}
    replaced, redone = {entry: _by_character(new) for entry, new in effects.items()}, sheet_effects.Redone()
    stored = {
        who: table.records.editions.parts(list(group), characters[who])
        for who, group in groupby(table.log.parts(cast, min(effects)), key=lambda part: part.who)
    }
    ruleset = table.campaign.ruleset_if_any
    reads_sheets = ruleset and (ruleset.judges or ruleset.events)
    mending = events.Mending(table, characters.values(), stored, effects) if reads_sheets else None
    for who, character in sorted(characters.items()):
        past = mending.pasts[who] if mending else None
        if not (parts := [part for _, part in sorted(past.parts.items())] if past else stored.get(who)):
            continue
        status, put_back = parts[0].prior, table.baseline.has_new_sheet(character) or table.baseline.has_new_rules
        own_new: Mapping[int, Sequence[Effect]] = (
            past.mended if past else {entry: new[who] for entry, new in replaced.items()}
        )
        put_back = sheet_effects.mend(table, character, parts, own_new, redone) or put_back
        maximum = character.status.max_hp
        if put_back:  # Earlier rules stand as they were, even if they can't be worked out.
            maximum = table.ruleset.hp_after(
                character.sheet, table.house, 1 if table.baseline.has_new_rules else maximum
            )
        for part in parts:
            own = tuple(own_new.get(part.entry, part.effects))
            if part.entry in own_new and maximum != status.max_hp and sheet_effects.among(own):
                own = (Effect(who=who, does=Does.SET_MAX_HP, amount=maximum), *own)
            if maximum != character.status.max_hp:
                own = tuple(effect.but(amount=maximum) if effect.does is Does.SET_MAX_HP else effect for effect in own)
            changed = part.entry in effects or (status, own) != (part.prior, part.effects)
            if (changed or put_back) and past and character.state != "erased" and (sheet := past.judged_by(part.entry)):
                own = table.ruleset.judged(who, sheet, status, own)
                changed = (status, own) != (part.prior, part.effects)
            if changed:
                table.log.put_part(Part(who, part.entry, status, own))
                _check_counters(table, character, status, own, part.entry)
                if part.entry not in effects and _lost_bonus(part, status):
                    counted.add(part.entry)
            status = apply(status, own)
            _check_tokens(table, character, status, part.entry)
        if status == character.status:  # The same object needs no validating when it is saved.
            continue
        for condition in character.status.conditions:
            if not (status.condition(condition.name) or character.hidden):
                gone.setdefault(condition.name, []).append(character.name)
        character.status = status
    sheet_effects.store(table, redone)
    lines = [f"{name} is gone from {_few(bearers)}." for name, bearers in list(gone.items())[:_MAX_NAMED]]
    lines += mending.news if mending else []
    public = [f"#{number}" for number, entry in sorted(table.log.entries(counted).items()) if not entry.secret]
    return [*lines, f"Rolls that counted a bonus which is now gone still stand: {_few(public)}."] if public else lines


def require_mendable(table: Table, cast: Collection[int], entry: int) -> Collection[int]:
    """Everyone whom a change to an entry can reach. It refuses if they have more later parts than `MAX_TO_MEND`."""
    later = table.campaign.last_entry - entry
    if (linked := events.are_linked(table)) and later <= MAX_LINKED:
        since = table.log.entries(range(entry, entry + later + 1)).values()
        around = (*table.players(), *table.the_ones())
        cast = {*cast, *(who for each in since for who in each.cast), *(character.number for character in around)}
    if (linked and later > MAX_LINKED) or (
        len(cast) * later > _FEW_PARTS and table.log.size_of_parts(cast, entry + 1) > MAX_TO_MEND
    ):
        raise Refusal(
            f"Too much has happened since entry #{entry} to those who were in it, so it stands. "
            "A GM can still put things right with `/gm set`, `/gm heal` and `/gm damage`."
        )
    return cast


def require_unspent(table: Table, entry: Entry) -> None:
    """Refuse if what an entry added to a counter has been spent since.

    A re-roll asks before its dice are thrown, or a player could throw until the new result was enough.
    """
    raising = (Does.GAIN, Does.SET_COUNT)
    own = table.log.parts_in({entry.number: entry.cast})[entry.number]
    sheet_effects.require_unspent(table, own)
    gained = [part.who for part in own if any(effect.does in raising for effect in part.effects)]
    for who, group in groupby(table.log.parts(gained, entry.number) if gained else (), key=lambda part: part.who):
        character = table.records.characters([who])[who]
        first, *later = table.records.editions.parts(list(group), character)
        status = apply(
            first.prior, [effect.but(amount=0) if effect.does in raising else effect for effect in first.effects]
        )
        for part in later:
            _check_counters(table, character, status, part.effects, part.entry)
            status = apply(status, part.effects)


def _judged(table: Table, character: Character, effects: Sequence[Effect]) -> tuple[Effect, ...]:
    """The effects, with the game's own verdict on whether they leave the character down or dead."""
    ruleset = table.campaign.ruleset_if_any
    if not (ruleset and ruleset.judges) or character.state == "erased":
        return tuple(effects)
    return ruleset.judged(character.number, character.sheet, character.status, effects)


def _few(names: list[str]) -> str:
    return listed(shortened(names, _MAX_NAMED), "and")


def _lost_bonus(part: Part, status: Status) -> bool:
    """Whether a roll counted a condition that `status`, which now comes before it, doesn't have."""
    drawn = (effect.name or "" for effect in part.effects if effect.does is Does.DRAW_ON)
    return any(not status.condition(name) and part.prior.condition(name) for name in drawn)


def _check_counters(table: Table, character: Character, status: Status, effects: Sequence[Effect], entry: int) -> None:
    if not any(effect.does is Does.PAY for effect in effects):
        return
    short = overdraft(status, effects)
    if short is None or not short.name:  # One with no name is for tokens, which `_check_tokens` explains.
        return
    if (spending := table.log.entry(entry)) and not (table.can_see(spending) and table.knows_of(character)):
        raise Refusal("What that gave has been spent since, so it stands. `/track` changes a counter.")
    advice = _undo_first(table, entry, "`/track` changes a counter.")
    raise Refusal(f"{character.name} would be short of {short.name}: entry #{entry} spent it. {advice}")


def _check_tokens(table: Table, character: Character, status: Status, entry: int) -> None:
    if status.tokens < 0:
        if (spending := table.log.entry(entry)) and not table.can_see(spending):
            raise Refusal(
                f"{character.name} has spent that token, so the award stands. `/gm revoke` takes back a later one."
            )
        advice = _undo_first(table, entry, "`/gm revoke` takes back a later token.")
        raise Refusal(f"{character.name} would be a token short: entry #{entry} spent it. {advice}")
    if status.tokens > limits.TOKENS:
        advice = _undo_first(table, entry, "`/gm set` changes their tokens.")
        raise Refusal(f"{character.name} would pass {limits.TOKENS} tokens at entry #{entry}. {advice}")


def _undo_first(table: Table, number: int, instead: str) -> str:
    entry = table.log.entry(number)
    return (
        "Undo that entry first." if entry and table.can_undo(entry) else f"That one is closed, so both stand. {instead}"
    )


def _with_new_sheets(table: Table) -> dict[int, Character]:
    """Those whose maximum HP may be out of date."""
    records = table.records
    if table.baseline.has_new_rules:
        return dict(records.characters(listed.number for listed in records.roster()))
    return {who: character for who, character in records.loaded.items() if table.baseline.has_new_sheet(character)}


def _new_maximums(table: Table, changed: Iterable[Character], *, strictly: bool) -> list[Effect]:
    """Effects that bring maximum HP into line with a changed sheet or house rule.

    `strictly` refuses a change, such as new armour or a thing that an effect gives, that leaves it unworkable.
    """
    effects: list[Effect] = []
    for sheet, alike in by_sheet(changed):
        characters = list(alike)
        maximum = table.ruleset.hp_after(sheet, table.house, characters[0].status.max_hp if strictly else 1)
        stale = (character for character in characters if character.status.max_hp != maximum)
        effects += (Effect(who=character.number, does=Does.SET_MAX_HP, amount=maximum) for character in stale)
    return effects


def _by_character(effects: Iterable[Effect]) -> defaultdict[int, list[Effect]]:
    found = defaultdict(list)
    for effect in effects:
        found[effect.who].append(effect)
    return found
