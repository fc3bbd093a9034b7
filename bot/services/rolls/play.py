"""Checks, contests and attacks."""

import re
from collections.abc import Sequence
from typing import Any

from bot.model.entries import Entry
from bot.model.facts.rolls import Acted
from bot.model.records import Character, Secret
from bot.services.characters import faults
from bot.services.core import entry_views, groups, ledger, luck, staging
from bot.services.core.table import Table
from bot.services.core.views import Notice, View
from bot.services.fights import movers, turns
from bot.storage.rows import dump
from rules import Intent, Refusal, Scene, resolve
from rules.effects import Does
from rules.text import has_veil, tag

_DICE = re.compile(r"\s*\d*d\d+\s*($|[-+])", re.IGNORECASE)


def check(
    table: Table,
    intent: Intent,
    character: str | None = None,
    fault: str | None = None,
    secret: Secret | None = None,
    note: str | None = None,
) -> Notice:
    if _DICE.match(intent.trait):
        raise Refusal("A check takes the name of something on the sheet. To throw dice, use `/roll` with them.")
    actors = groups.actors(table, character)
    if fault is None:
        return check_by(table, intent, actors, secret, note)
    actor, *others = actors
    if others:
        raise Refusal("A Fault is one character's. Name only them.")
    if secret:
        raise Refusal("Failing for a Fault rolls no die, and the claim is public. Leave out secret.")
    step = table.ruleset.plan(scene_of(table, actor), intent.but(takes_first=True)).steps[0]
    return faults.forfeit(table, actor, fault, step.title, ledger.clean_note(note))


def check_by(
    table: Table, intent: Intent, actors: Sequence[Character], secret: Secret | None = None, note: str | None = None
) -> Notice:
    """`check`, for characters whom this member is known to control."""
    return entry_views.post(table, perform(table, _crowd(table, actors), intent, secret, note))


def oppose(
    table: Table,
    intent: Intent,
    target: str,
    character: str | None = None,
    secret: Secret | None = None,
    note: str | None = None,
) -> Notice:
    actors, other = groups.actors(table, character), table.find(target)
    if not table.may_harm(other) and table.ruleset.contest_harms(other.sheet, table.house):
        raise Refusal(f"A contest can harm {other.name}, another player's character, and the house rule pvp is off.")
    scene = _crowd(table, [actor for actor in actors if actor is not other] or actors, other)
    return entry_views.post(table, perform(table, scene, intent, secret, note))


def attack(
    table: Table,
    intent: Intent,
    target: str,
    character: str | None = None,
    secret: Secret | None = None,
    note: str | None = None,
) -> View:
    victim = table.find(target)
    actors = movers.unnamed(table, victim) if character is None else groups.actors(table, character)
    return attack_by(table, intent, actors, victim, secret, note)


def attack_by(
    table: Table,
    intent: Intent,
    named: Sequence[Character],
    victim: Character,
    secret: Secret | None = None,
    note: str | None = None,
) -> Notice:
    """`attack`, for characters whom this member is known to control."""
    if secret and not table.is_gm:
        raise Refusal("Only a GM's attack can be secret. Leave out secret.")
    if not table.may_harm(victim):
        raise Refusal(f"{victim.name} is another player's character, and the house rule pvp is off. Attack a foe.")
    mob = [attacker for attacker in named if attacker is not victim] or named
    able = _most_able(mob)
    left_out = [
        f"{tag(member.number)} is left out: {member.status.health if member.status.down else member.status.skips}."
        for member in mob
        if member not in able
    ]
    return entry_views.post(table, perform(table, _crowd(table, able, victim), intent, secret, note, remarks=left_out))


def scene_of(
    table: Table, actor: Character, other: Character | None = None, helpers: Sequence[Character] = ()
) -> Scene[Any]:
    fight = table.fight_of(actor.number)
    return Scene(
        actor=table.party(actor),
        other=table.party(other) if other else None,
        helpers=tuple(map(table.party, helpers)),
        house=table.house.but(weapons=()) if table.house.weapons else table.house,
        in_fight=fight is not None,
        round=fight.round if fight else 0,
        by_gm=table.is_gm,
        chosen=table.seat.chosen,
    )


def perform(
    table: Table,
    scene: Scene[Any],
    intent: Intent,
    secret: Secret | None = None,
    note: str | None = None,
    *,
    call: int | None = None,
    remarks: Sequence[str] = (),
) -> Entry:
    """Resolve an action and record it."""
    scene = staging.staged(table, scene, intent, secret)
    note, cast = ledger.clean_note(note), table.records.characters(party.id for party in scene.cast)
    resolution = resolve(table.ruleset, scene, intent, table.dice)
    if not secret:
        table.unhide(*cast.values())
    outcome, actor, targets = resolution.outcome, cast[scene.actor.id], tuple(party.id for party in scene.targets)
    actors, other = [actor, *(cast[party.id] for party in scene.fellows)], cast[targets[0]] if targets else actor
    free = any(effect.does is Does.FREE_STRIKE for effect in outcome.effects)
    takes_a_turn = intent.kind in ("attack", "use") and not (free or actor.sheet.kind)
    flags = [turns.out_of_turn(table, actor, other) for actor in actors] if takes_a_turn else [None]
    fight = table.fight_of(actor.number) or table.fight_of(other.number)
    played = [] if scene.helpers else [actor for actor in actors if not table.owns(actor)]
    fact = Acted(
        actor=actor.number,
        targets=targets,
        outcome=outcome.but(effects=()),
        flag=flags[0] if all(flags) else None,
        remarks=tuple(remarks),
        crowd=len(actors) > 1,
        takes_a_turn=takes_a_turn,
        veiled=any(map(has_veil, outcome.steps)),
    )
    return ledger.record(
        table,
        fact,
        list(cast.values()),
        outcome.effects,
        bystanders={party.id for party in scene.bystanders},
        secret=secret,
        faces=luck.faces_of(resolution.fresh),
        note=note,
        call=call,
        action=dump(resolution.action),
        fight=fight.number if fight else None,
        stand_in=bool(played),
        logged=any(not actor.npc for actor in played),
    )


def _most_able(mob: Sequence[Character]) -> Sequence[Character]:
    """Those who can act. If none can, those who are up attack, or else all of them."""
    ready = [attacker for attacker in mob if not attacker.status.sits_out]
    return ready or [attacker for attacker in mob if not attacker.status.down] or mob


def _crowd(table: Table, actors: Sequence[Character], other: Character | None = None) -> Scene[Any]:
    """A scene in which each of them does the same, with dice of their own."""
    scene = scene_of(table, actors[0], other)
    return scene.but(fellows=tuple(map(table.party, actors[1:]))) if actors[1:] else scene
