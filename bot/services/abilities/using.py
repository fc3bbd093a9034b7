"""`/use`: a spell, a technique or a potion."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from bot.model.records import Character, Secret
from bot.services.abilities import chances, waste
from bot.services.core import entry_views, groups, presses, repertoire, staging
from bot.services.core.table import Table
from bot.services.core.views import Notice, from_a_menu
from bot.services.rolls import play
from bot.services.rolls.odds_views import Calculation
from rules import Intent, Refusal, Scene, limits
from rules.abilities import Ability
from rules.goods import stacks
from rules.names import choose, exact, fold
from rules.play import formulas, uses
from rules.rolls import effects
from rules.text import tag


def use(
    table: Table,
    name: str,
    target: str | None = None,
    modifier: int = 0,
    character: str | None = None,
    secret: Secret | None = None,
    note: str | None = None,
    anyway: bool = False,
    answers: str | None = None,
) -> Notice:
    user, *fellows = [stand_in] if (stand_in := _stand_in(table, name, character)) else groups.actors(table, character)
    return use_on(
        table, user, name, _targets(table, target), modifier, secret, note, fellows, anyway=anyway, answers=answers
    )


def use_anyway(table: Table, press: presses.UseAnyway) -> Notice:
    user = table.controlled(table.numbered(press.who))
    known = repertoire.known(table, user.sheet, user.status)
    name = next((name for name in known if waste.stamp(user, name) == press.stamp), None)
    if name is None:
        raise Refusal(f"{user.name} has changed since that was asked, so nothing was used. Try `/use` again.")
    targets = [table.numbered(int(number)) for number in press.targets.split(".") if number]
    return from_a_menu(use_on(table, user, name, targets, press.modifier, press.secret, anyway=True))


def use_on(
    table: Table,
    user: Character,
    name: str,
    targets: Sequence[Character] = (),
    modifier: int = 0,
    secret: Secret | None = None,
    note: str | None = None,
    fellows: Sequence[Character] = (),
    *,
    anyway: bool = False,
    answers: str | None = None,
) -> Notice:
    """`use`, for a user whom this member is known to control. Any `fellows` each use it too."""
    ability = ability_of(table, user, name)
    if odd := next((fellow for fellow in fellows if ability_of(table, fellow, ability.name) != ability), None):
        raise Refusal(f"{ability.name} works differently for {odd.name}. Use it for each of them in turn.")
    if user.sheet.kind and not targets and any(section.to_target for section in ability.consequences):
        raise Refusal(f"{ability.name} needs a target. Name one.")
    _check_allowed(table, ability, targets, secret)
    scene, intent = (
        _scene(table, user, targets),
        Intent(kind="use", ability=ability, modifier=modifier, answers=answers),
    )
    scene = scene.but(fellows=tuple(map(table.party, fellows)))
    if not anyway:
        waste.check(table, staging.staged(table, scene, intent, secret), intent, secret, note)
    used_up = [
        (f"{tag(caster.number)}. " if fellows else "") + _use_up(table, caster, ability, *goods)
        for caster, party in zip((user, *fellows), (scene.actor, *scene.fellows), strict=True)
        for goods in uses.goods(table.ruleset, scene.between(party), ability)
    ]
    if price := uses.price(table.ruleset, scene.actor.sheet, ability):
        used_up.append(f"{'Each pays' if fellows else 'Paid'}: {table.ruleset.armoury.money(price)}")
    entry = play.perform(table, scene, intent, secret, note, remarks=used_up)
    heals = any(effects.HEAL in map(fold, section.to_target) for section in ability.consequences)
    return entry_views.post(table, entry, about=(targets or [user]) if heals else ())


def odds(
    table: Table,
    name: str,
    target: str | None = None,
    modifier: int = 0,
    character: str | None = None,
    answers: str | None = None,
) -> Calculation:
    user = _stand_in(table, name, character) or table.actor(character)
    ability, targets = ability_of(table, user, name), _targets(table, target)
    if not table.is_gm and (foe := next((target for target in targets if target.npc), None)):
        raise Refusal(f"Odds on {foe.name} could give away their numbers, so they are for GMs. Ask one.")
    intent = Intent(kind="use", ability=ability, modifier=modifier, answers=answers)
    return partial(chances.of_use, table.ruleset, staging.with_bystanders(table, _scene(table, user, targets)), intent)


def ability_of(table: Table, user: Character, name: str) -> Ability:
    known, gms = repertoire.known(table, user.sheet, user.status), repertoire.for_gms(table)
    if table.is_gm:
        known |= gms
    elif (theirs := exact(name, gms)) and not exact(name, known):
        table.require_gm(f"use {theirs}")
    advice = "A GM can teach or hand one out with `/gm give`."
    if not exact(name, known):  # A pasted command has the label of its suggestion: the name, a colon and a summary.
        name = max((labelled for labelled in known if name.startswith(f"{labelled}: ")), key=len, default=name)
    return repertoire.ready(table, choose(name, known, f"ability or potion of {user.name}'s", advice))


def _stand_in(table: Table, name: str, character: str | None) -> Character | None:
    """The stash, for a GM's ability that needs no character. Every entry of dice is someone's."""
    gms = repertoire.for_gms(table)
    if character is not None or not gms:
        return None
    typed = name.partition(": ")[0]
    begun = [name for name in repertoire.of(table).abilities if fold(name).startswith(fold(typed))]
    if not (ability := gms.get(exact(typed, gms) or (begun[0] if len(begun) == 1 else ""))):
        return None
    table.require_gm(f"use {ability.name}")
    if not (stash := table.stash()):
        return None
    language = formulas.language(table.ruleset, table.party(stash), table.house, typed=False)
    return None if uses.needs_a_user(ability, language) else stash


def _targets(table: Table, target: str | None) -> list[Character]:
    return [] if target is None else groups.find(table, target, limits.TARGETS, inanimate=True)


def _scene(table: Table, user: Character, targets: Sequence[Character]) -> Scene[Any]:
    scene = play.scene_of(table, user, targets[0] if targets else None)
    return scene.but(others=tuple(map(table.party, targets[1:])))


def _use_up(table: Table, user: Character, ability: Ability, count: int, what: str) -> str:
    """Take what a use costs from the sheet, and say so."""
    armoury = table.ruleset.armoury
    if (has := armoury.count(user.sheet, what)) < count:
        raise Refusal(f"{ability.name} costs {count:,} {what}, and {user.name} has {has or 'none'}. Get more first.")
    user.sheet, taken = armoury.take(user.sheet, what, count)
    return f"Used up: {stacks.spoken(taken[0], count)}" + ("" if user.npc else f", leaving {has - count or 'none'}")


def _check_allowed(table: Table, ability: Ability, targets: Sequence[Character], secret: Secret | None) -> None:
    if table.is_gm:
        return
    if not all(map(table.owns, targets)):
        staging.require_seen(table, secret)
    for victim in targets:
        if not table.may_harm(victim) and uses.is_hostile(table.ruleset, ability, victim.sheet, table.house):
            raise Refusal(f"{victim.name} is another player's character, and the house rule pvp is off. Name a foe.")
