"""Asking before a potion, a use or a cost is spent on something that can change nothing."""

import zlib
from typing import Any

from bot.model.records import Character, Secret
from bot.services.core import presses
from bot.services.core.table import Table
from bot.services.core.views import Button, RefusalWithButton
from rules import Intent, Refusal, Scene
from rules.play import shortfalls


def check(table: Table, scene: Scene[Any], intent: Intent, secret: Secret | None, note: str | None) -> None:
    """Refuse such a use, with a button that goes ahead if a button can hold all that was asked."""
    ability, cast = intent.ability, table.records.characters(party.id for party in scene.cast)
    if ability is None or not (ability.item or ability.uses or ability.cost):
        return
    unseen = [] if table.is_gm else [who for who, character in cast.items() if character.npc]
    # One user on one target settles nearly every case, and spares planning a crowd twice.
    scenes = (scene.between(scene.actor, scene.other), scene)
    if not all(shortfalls.is_futile(table.ruleset.plan(part, intent), unseen) for part in scenes):
        return
    press = presses.UseAnyway(
        campaign=table.campaign.id,
        who=scene.actor.id,
        stamp=stamp(cast[scene.actor.id], ability.name),
        targets=".".join(str(party.id) for party in scene.targets),
        modifier=intent.modifier,
        secret=secret,
    )
    why = f"{ability.name} would change nothing just now, so it was not used."
    if note or intent.answers or scene.fellows or len(press.custom_id) > presses.MAX_CUSTOM_ID:
        raise Refusal(f"{why} To use it all the same, set anyway to True.")
    raise RefusalWithButton(f"{why} Use it all the same?", Button("Use it anyway", press))


def stamp(user: Character, name: str) -> int:
    """A checksum of an ability and its user. Using the ability changes it, so a second tap finds nothing."""
    return zlib.crc32(f"{name}{user.sheet.model_dump_json()}{user.status.model_dump_json()}".encode())
