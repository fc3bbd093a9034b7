"""What can be wrong in a file that extends a game which is written in Python."""

from collections.abc import Callable
from dataclasses import replace

from rules import typed
from rules.abilities import Ability
from rules.games import thing_checks
from rules.games.extending import Addition
from rules.goods import stacks
from rules.keys.mistakes import Path, quoted, unknown
from rules.names import exact, fold, same
from rules.play import builds, formulas
from rules.rolls import effects, roll_checks, shared, shared_checks, words
from rules.rolls.checking import Checking
from rules.scene import Intent, Scene
from rules.sheet import House


def check(game: Addition, fault: Callable[[Path, str], None], *, stored: bool, is_sound: Callable[[], bool]) -> None:
    """`is_sound` tells whether no mistake has been found so far."""
    ruleset, file, average = game.ruleset, game.file, game.average
    difficulties = dict.fromkeys(ruleset.suggestions("difficulty", average.sheet, House()), 0)
    language, traits = replace(game.language, difficulties=difficulties), ruleset.traits(average.sheet)
    own = frozenset({*formulas.figures(ruleset, average, House()).names, *shared.common_names(file.sheets)})
    checking = Checking(fault, language, own, traits, traits, stored)
    shared_checks.check_kinds(checking, file.sheets)
    shared_checks.check_tables(checking, file.tables)
    _check_things(checking, game)
    for name, condition in file.conditions.items():
        roll_checks.check_condition(checking, ("conditions", name), condition)
    for name, ability in file.abilities.items():
        roll_checks.check_roll(checking, ("abilities", name), ability, game.definitions.conditions)
        _check_names(checking, game, name, ability)
    game.check_events(checking)
    if not is_sound():
        return
    thing_checks.check_read(checking, file)
    thing_checks.check_prices(checking, file, ruleset.armoury)
    for key, listed in (("abilities", file.abilities), ("events", file.events)):
        for name, ability in listed.items():
            roll_checks.check_failures(checking, (key, name), ability)
            _try_test(checking, game, (key, name), ability)
    for name, options in () if stored else game.foes.items():
        with checking.at("foes", name):
            builds.sample_foe(ruleset, House(), options)


def _check_things(checking: Checking, game: Addition) -> None:
    listed = stacks.nouns(game.system.armoury.everything(House()))
    for name in game.file.things:
        if stacks.noun(name) in listed and not checking.stored:
            checking.fault(("things", name), f"{game.title} already has {quoted(name)}. Choose another name.")
    if game.file.money and game.file.money.model_fields_set - {"prices"}:
        checking.fault(("money",), f"{game.title} has its own money. Give only prices, in its smallest coin.")
    for path, held in thing_checks.every_one(game.file):
        for name in held.adds:
            if fold(name) != fold(words.MAX_HP):
                trait = exact(name, checking.stats) or checking.stats[0]
                advice = f"To help rolls, give it lines such as “bonus: 1” and “on: {trait}”."
                checking.fault((*path, "adds", name), f"In {game.title} a thing can add only to max hp. {advice}")
    thing_checks.check_keys(checking, game.file)


def _check_names(checking: Checking, game: Addition, name: str, ability: Ability) -> None:
    counters, what = checking.language.counters, typed.quantity(ability.cost or "")[1]
    if same(name, counters):
        checking.fault(("abilities", name), f"{quoted(name)} is already a counter. Choose another name.")
    payable = [*counters, *(item.name for item in game.ruleset.armoury.everything(House()))]
    # Some characters have counters that a plain one lacks, so only a near miss is a mistake.
    if what and stacks.noun(what) not in map(stacks.noun, payable) and checking.is_slip(what, payable):
        checking.fault(("abilities", name, "cost"), unknown("counter or item", what, payable))


def _try_test(checking: Checking, game: Addition, path: Path, ability: Ability) -> None:
    """Only the system knows whether it can make the roll that an ability asks of it."""
    if words.DIFFICULTY in effects.names_in(ability, checking.language):
        checking.fault(path, f"In {game.title} a difficulty is only for a test. Use a number here.")
    if ability.test and not checking.stored and not any(exact(word, ability.ask) for word in ("trait", "against")):
        keys = {key: getattr(ability, key) for key in ("test", "trait", "against", "difficulty", "area")}
        bare, user = Ability.model_construct(name=str(path[-1]), short=False, **keys), game.average
        with checking.at(*path, "test"):
            game.ruleset.use(Scene(actor=user, other=user.but(id=2), by_gm=True), bare, Intent(kind="use"))
