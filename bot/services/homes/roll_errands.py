"""Rolling from the sheet: a check, a contest, an attack or an ability, and what Faults earn."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.records import Character, Listed
from bot.services.abilities import using
from bot.services.characters import faults, sheets
from bot.services.core import presses, repertoire, standings
from bot.services.core.views import Button, Notice
from bot.services.fights import turns
from bot.services.homes.errands import Errand, Option, plain
from bot.services.rolls import play
from bot.services.taps import move_menus
from rules import Intent, Refusal, limits
from rules.abilities import Ability
from rules.abilities.question import Ask
from rules.play import formulas, offering, uses
from rules.rolls import asking

_MAX_OPTIONS = 4
"""As many as a custom id has room for."""
_ANSWERS = "answers"
_Setting = tuple[str, str]
"""A field of an `Intent`, and its value."""


def check(errand: Errand) -> Notice:
    actor, settings = errand.character, _settings(errand, "check", "difficulty", "area")
    trait = errand.one(f"Which check for {actor.name}?", _traits(errand, actor), buttons=_switch(errand, settings))
    return play.check_by(errand.table, _with_options(errand, Intent(kind="check", trait=trait), settings), [actor])


def contest(errand: Errand) -> Notice:
    table, actor, settings = errand.table, errand.character, _settings(errand, "oppose", "area")
    trait = errand.one(f"{actor.name} contests with what?", _traits(errand, actor), buttons=_switch(errand, settings))
    other = table.numbered(errand.one(f"{trait} against whom?", _named(errand, _others(errand))))
    against = None
    if table.ruleset.rolling("oppose") is None:  # A game file's own roll asks, if it needs to.
        theirs = _traits(errand, sheets.average(table) if other.npc and not table.is_gm else other)
        choices: list[Option[str | None]] = [("As usual", "", None), *theirs]
        against = errand.one(f"{other.name} resists with what?", choices)
    intent = _with_options(errand, Intent(kind="oppose", trait=trait, against=against), settings)
    return play.oppose(table, intent, other.name, actor.name)


def attack(errand: Errand) -> Notice:
    table, actor, settings = errand.table, errand.character, _settings(errand, "attack", "weapon", "style")
    if menu := _in_a_fight(errand, "attack", settings):
        return menu
    victims = [other for other in _others(errand) if not other.status.dead]
    who = errand.one(f"{actor.name} attacks whom?", _named(errand, victims), buttons=_switch(errand, settings))
    return play.attack_by(table, _with_options(errand, Intent(kind="attack"), settings), [actor], table.numbered(who))


def use(errand: Errand) -> Notice:
    table, user = errand.table, errand.character
    if not (known := sheets.at_hand(table, user)):
        raise Refusal(f"{user.name} has nothing to use yet. A GM teaches abilities and hands out potions.")
    asks = {name: uses.questions(table.ruleset, ability) for name, ability in known.items()}
    any_settings = next(filter(None, (_answers(errand, ask) for ask in asks.values())), [])
    if menu := _in_a_fight(errand, "use", any_settings):
        return menu
    usable = zip(move_menus.abilities(table, user, known), known, strict=True)
    choices = [(choice.label, choice.description, name) for choice, name in usable]
    name = errand.one(f"{user.name} uses what?", choices, buttons=_switch(errand, any_settings))
    answers = _with_options(errand, Intent(kind="check"), _answers(errand, asks[name])).answers
    answers = answers or _asked_outright(errand, known[name])
    return using.use_on(table, user, name, _targets(errand, repertoire.ready(table, known[name])), answers=answers)


def bind(errand: Errand) -> Notice:
    table = errand.table
    bleeding = [listed for listed in table.roster() if listed.with_the_party and listed.status.wound]
    patient = errand.one(f"{errand.character.name} binds whose wound?", _named(errand, bleeding))
    return turns.bind_wound(table, errand.character, table.numbered(patient))


def claim(errand: Errand) -> Notice:
    table, actor = errand.table, errand.character
    fault = errand.one(f"Which Fault gets in {actor.name}'s way?", plain(actor.sheet.faults))
    ways = [("It caused a setback", "", False), ("Fail a check on purpose", "No die is rolled", True)]
    if not errand.one("How does it earn a token?", ways, [fault]):
        return faults.claim(table, fault, actor.name)
    trait = errand.one(f"Which check does {actor.name} fail?", _traits(errand, actor))
    return play.check(table, Intent(kind="check", trait=trait), actor.name, fault)


def _in_a_fight(errand: Errand, move: presses.Move, settings: Sequence[Option[_Setting]]) -> Notice | None:
    """The fight card's own menu, which knows whose turn it is."""
    actor, press = errand.character, errand.press
    if press.options or errand.begun or actor.status.down or not (fight := errand.table.fight_of(actor.number)):
        return None
    menu = move_menus.Asking(errand.table, fight, move).first(str(actor.number))
    return replace(menu, menus=menu.menus[:4], buttons=_switch(errand, settings))


def _traits(errand: Errand, character: Character) -> list[Option[str]]:
    return plain(errand.table.ruleset.traits(character.sheet))


def _others(errand: Errand) -> list[Listed]:
    """Those in the same fight first, then the other side, and those who are up before the fallen."""
    actor, fight = errand.character, errand.table.fight_of(errand.character.number)
    return sorted(
        (listed for listed in errand.table.roster() if listed.number != actor.number),
        key=lambda other: (not fight or other.number not in fight.fighters, other.with_the_party, other.status.down),
    )


def _named(errand: Errand, characters: Sequence[Character | Listed]) -> list[Option[int]]:
    table = errand.table
    return [
        (character.name, standings.standing(table.ruleset, character, numbers=table.is_gm), character.number)
        for character in characters
    ]


def _targets(errand: Errand, ability: Ability) -> list[Character]:
    table, user = errand.table, errand.character
    if not offering.needs_target(table.ruleset, ability):
        return []
    others = _others(errand)
    shared = [listed for listed in table.roster(shared=True) if listed.shared] if table.ruleset.sheet_kinds else []
    likeliest: list[Character | Listed] = [user, *sorted(others, key=lambda other: not other.with_the_party), *shared]
    if uses.is_hostile(table.ruleset, ability, user.sheet, table.house):
        likeliest = [*others, *shared, user]
    if ability.is_resisted:
        likeliest.remove(user)
    likeliest = [*(move_menus.sheets_for(table, ability) or likeliest)]
    title, most = f"{user.name} uses {ability.name} on whom?", ability.max_targets or limits.TARGETS
    chosen = errand.some(title, _named(errand, likeliest), most, [repertoire.summary(table, ability)])
    return list(map(table.numbered, chosen))


def _settings(errand: Errand, kind: str, *options: str) -> list[Option[_Setting]]:
    """All that a typed command could add to this kind of roll, but for a modifier."""
    table, sheet = errand.table, errand.character.sheet
    rolling = table.ruleset.rolling(kind)
    return [
        (value, option.capitalize(), (option, value))
        for option in options
        if option in table.ruleset.options
        for value in table.ruleset.suggestions(option, sheet, table.house)
    ] + _answers(errand, rolling.ask if rolling else {})


def _answers(errand: Errand, ask: Ask) -> list[Option[_Setting]]:
    """The other answers to each question that has a default. A question without one gets its own menu."""
    table = errand.table
    defaulted = {name: asked for name, asked in ask.items() if asked.named or asked.amounts or asked.optional}
    if not defaulted:
        return []
    figures = formulas.figures(table.ruleset, table.party(errand.character), table.house)
    return [
        (answer, "", (_ANSWERS, answer))
        for name, question in defaulted.items()
        for answer in asking.suggestions({name: question}, figures, "")[1:]
    ]


def _asked_outright(errand: Errand, ability: Ability) -> str | None:
    given = (
        errand.one(
            title, [(label, "", it) for label, it in answers.items()], [repertoire.summary(errand.table, ability)]
        )
        for title, answers in move_menus.asked_outright(errand.table, errand.character, ability).items()
    )
    return ", ".join(given) or None


def _switch(errand: Errand, settings: Sequence[Option[_Setting]]) -> list[Button]:
    if not settings:
        return []
    options = not errand.press.options
    return [Button("With options" if options else "Without options", errand.press.but(path="", options=options))]


def _with_options(errand: Errand, intent: Intent, settings: Sequence[Option[_Setting]]) -> Intent:
    if not (settings and errand.press.options):
        return intent
    chosen = errand.some("With which options?", settings, _MAX_OPTIONS)
    fields = [field for field, _ in chosen if field != _ANSWERS]
    if twice := next((field for field in fields if fields.count(field) > 1), None):
        raise Refusal(f"Choose only one {twice}.")
    answers = ", ".join(value for field, value in chosen if field == _ANSWERS)
    return intent.but(**dict(chosen) | {_ANSWERS: answers or None})
