"""From a file to a game, or to all that is wrong with it."""

from dataclasses import replace
from functools import cache

from rules import limits
from rules.definitions import Listing
from rules.games import addition_checks, reading, sheet_checks, templates
from rules.games.extending import Addition
from rules.games.game import Game
from rules.games.model import GameFile
from rules.games.packaged import READY, STARTERS, starter
from rules.games.reading import Document
from rules.games.validating import STAND_INS, validated
from rules.keys.habits import AND
from rules.keys.mistakes import Mistakes, quoted
from rules.names import exact, fold, under
from rules.registry import SYSTEMS
from rules.rolls.checking import Checking
from rules.text import listed

_ADDABLE = {*Listing.spellings(), "extends", "format", "credit", "rules", "money", "events"}


def load(file: str | bytes, *, stored: bool = False) -> Game:
    """The game in a file, or `Mistakes`, which is a `Refusal`.

    A `stored` file, such as one in an export, has been played: it means what it did, and newer checks pass it by.
    """
    text = reading.text_of(file)
    document = reading.read(text)
    lists: dict[str, list[str]] = {}
    if not stored:
        document.check_comments()
    game = _game(text, document, None if stored else lists)
    if lists:
        # Written out as YAML lists, they mean the same when the file is read back from storage.
        text = reading.text_of(document.with_lists(lists))
        document = replace(reading.read(text), mistakes=document.mistakes)
        game = _game(text, document)
    if isinstance(game, Addition):
        addition_checks.check(game, document.fault, stored=stored, is_sound=lambda: not document.mistakes)
    else:
        _check(game, document, stored=stored)
    if document.mistakes:
        raise Mistakes(document.mistakes)
    return game


def _check(game: Game, document: Document, *, stored: bool) -> None:
    keys = game.file
    checking = Checking(document.fault, game.language, frozenset(game.own_names), keys.stats, game.tested, stored)
    _check_stats(keys.stats, document)
    game.check_keys(checking)
    sheet_checks.check_formulas(checking, game)
    if not document.mistakes:
        game.check_play(checking)


def reload(text: str) -> Game:
    """The game in a text that `load` has passed before, at a fraction of the cost."""
    document = reading.read(text)
    game = _game(text, document)
    if document.mistakes:
        raise Mistakes(document.mistakes)
    return game


@cache
def packaged(name: str) -> Game:
    """A starter or a ready game. The tests have checked each, so it is only read."""
    return reload(starter(name))


@cache
def _tree_of(name: str) -> reading.Tree:
    return templates.filled_in(reading.read(starter(name)))


def _game(text: str, document: Document, lists: dict[str, list[str]] | None = None) -> Game:
    keys = {fold(key): value for key, value in document.tree.items()} if isinstance(document.tree, dict) else {}
    if not (written := keys.get("extends")):
        document.tree = templates.filled_in(document)
        return Game(text, validated(document, lists))
    games = list(dict.fromkeys((*SYSTEMS, *READY, *STARTERS)))
    if not (isinstance(written, str) and (name := exact(written, games))):
        document.fault(("extends",), f"This must be a game that this bot has: {listed(games)}.")
        raise Mistakes(document.mistakes)
    if not (system := SYSTEMS.get(name)):
        document.tree = templates.filled_in(document, _tree_of(name))
        return Game(text, validated(document, lists, packaged(name).file), packaged(name).version)
    for key in (key for key in keys.keys() - _ADDABLE if key in GameFile.spellings()):
        can = "abilities, things, conditions, events, foes, sheets, tables, rules and prices"
        document.fault((key,), f"{system.title} is built in, so a file can add only {can} to it. Take this out.")
    if document.mistakes:
        raise Mistakes(document.mistakes)
    document.tree = templates.filled_in(document)
    stand_in = GameFile.model_validate(STAND_INS | {"name": system.title[: limits.NAME]})
    return Addition(text, validated(document, lists, stand_in), system)


def _check_stats(stats: tuple[str, ...], document: Document) -> None:
    """Names may have spaces, so a list that lacks a comma would be read as fewer stats."""
    tree = document.tree
    assert isinstance(tree, dict)
    written = under("stats", tree)
    if not isinstance(written, str) or written.endswith(","):
        return
    if AND.search(stats[-1]) or (len(stats) == 1 and " " in stats[0]):
        advice = "Put commas between stats, with no “and”. If it is one, put a comma after it."
        document.fault(("stats",), f"Is {quoted(stats[-1])} one stat? {advice}")
