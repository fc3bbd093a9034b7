"""`like`: an ability that starts from the keys of one of the game's rolls, or of an ability above it."""

from collections.abc import Mapping

from rules.games.reading import MAX_VALUES, Document, Tree
from rules.keys.mistakes import Mistakes, unknown
from rules.names import fold, same, under

_ROLLS = ("check", "oppose", "attack")
_NOT_TAKEN = ("text", "like")


def filled_in(document: Document, base: Tree = "") -> Tree:
    """The file's tree, with each such ability written out. `base` is the tree of a file that it extends."""
    tree = document.tree
    key = same("abilities", tree) if isinstance(tree, dict) else None
    if not (isinstance(tree, dict) and key and isinstance(abilities := tree[key], dict)):
        return tree
    models: dict[str, Tree] = {
        **_section(base, "abilities"),
        **{roll: _section(tree, roll) or _section(base, roll) for roll in _ROLLS},
    }
    filled: dict[str, Tree] = {}
    values = 0
    for name, written in abilities.items():
        ability = written
        if isinstance(ability, dict) and (like := under("like", ability)) and isinstance(like, str):
            model = under(like, models)
            if not (model and isinstance(model, dict)):
                document.fault(
                    (key, name, "like"), unknown("roll or ability above this", like, [*filter(models.get, models)])
                )
                raise Mistakes(document.mistakes)
            ability = _merged({part: model[part] for part in model if fold(part) not in _NOT_TAKEN}, ability)
            if (values := values + _size(ability)) > MAX_VALUES:
                document.fault((key, name, "like"), f"The limit is {MAX_VALUES:,} names and values in such abilities.")
                raise Mistakes(document.mistakes)
        filled[name] = ability
        if fold(name) not in _ROLLS:
            models[name] = ability
    return tree | {key: filled}


def _section(tree: Tree, key: str) -> dict[str, Tree]:
    found = under(key, tree) if isinstance(tree, dict) else None
    return found if isinstance(found, dict) else {}


def _merged(model: Mapping[str, Tree], own: Mapping[str, Tree], short_for: str = "") -> dict[str, Tree]:
    """Sections are merged, and any other value is replaced. `short_for` is the key that a lone value stands for."""
    merged = dict(model)
    for written, value in own.items():
        key = same(written, merged) or written
        was, now = (
            {short_for: part} if short_for and isinstance(part, str) else part for part in (merged.get(key), value)
        )
        if isinstance(was, dict) and isinstance(now, dict):
            merged[key] = _merged(was, now, "when" if fold(key) == "results" else "")
        else:
            merged[key] = value
    return merged


def _size(tree: Tree) -> int:
    if isinstance(tree, str):
        return 1
    return 1 + sum(map(_size, tree)) if isinstance(tree, list) else 1 + len(tree) + sum(map(_size, tree.values()))
