"""Matching names the way people type them."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from rapidfuzz import fuzz, process

from rules.errors import Refusal
from rules.nouns import plural, singular
from rules.text import listed, normalised

T = TypeVar("T")

_QUOTES = str.maketrans({**dict.fromkeys("‘’‛`´ʼ′", "'"), **dict.fromkeys("“”„", '"')})
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
_ACCENTS = re.compile("[\u0300-\u036f]")
_INVISIBLE = re.compile("[\ufe0f\u200b-\u200f]")
_GAPS = re.compile(r"[\s_\-‐‑–—]+")
_SPELLINGS = [
    (re.compile(american), british)
    for american, british in (
        (r"(arm|fav|col|hon|vig|rum|harb|neighb|behavi)or", r"\1our"),
        (r"(sab|spect|scept)er", r"\1re"),
        (r"(def|off)ense", r"\1ence"),
        (r"ax\b", "axe"),
        (r"\bgray", "grey"),
    )
]
_FEW = 12  # A refusal lists all the choices if there are no more than this.
_MAX_LAST_WORDS = 3
_SHORT = 64
_MAX_LENGTH = (
    256  # More than any name or note. The rest is ignored, or whoever typed it would set the size of the caches.
)


class _Forms(NamedTuple):
    spelled: str
    """Without case, accents or spacing."""
    british: str
    """The same, in British spelling."""
    key: str


def _forms(name: str) -> _Forms:
    if len(name) > _MAX_LENGTH:
        name = normalised("NFC", " ".join(name.split())[: 3 * _MAX_LENGTH])[:_MAX_LENGTH]
    return _remembered(name) if len(name) <= _SHORT else _work_out(name)


def _work_out(name: str) -> _Forms:
    marked = plain = name.casefold().translate(_QUOTES)
    if not name.isascii():
        plain = _ACCENTS.sub("", _INVISIBLE.sub("", normalised("NFKD", marked.translate(_LETTERS))))
        marked = _INVISIBLE.sub("", normalised("NFKD", marked))
    british = _closed_up(_in_british(plain))
    # A key begins with the loose form, so that names which differ in that can never share one.
    key = british if marked == plain else f"{british} {_GAPS.sub('', _in_british(marked))}"
    return _Forms(_closed_up(plain), british, key)


_remembered = lru_cache(maxsize=4096)(_work_out)


def _in_british(text: str) -> str:
    for american, british in _SPELLINGS:
        text = american.sub(british, text)
    return text


def _closed_up(text: str) -> str:
    return _GAPS.sub("", text) or text.strip()


def fold(name: str) -> str:
    """The form in which two names count as the same. Case and spacing make no difference, and an accent does."""
    return _forms(name).key


def loose(text: str) -> str:
    """The form to search in: like `fold`, and without accents, which not every keyboard has."""
    return (_forms(text) if len(text) <= _MAX_LENGTH else _work_out(text)).british


def same(name: str, names: Iterable[str]) -> str | None:
    """The name among these that a new one would clash with, if there is one."""
    key = fold(name)
    return next((other for other in names if fold(other) == key), None)


def under(name: str, named: Mapping[str, T]) -> T | None:
    """What is listed under the `same` name, if anything is."""
    return named.get(same(name, named) or "")


def exact(typed: str, names: Iterable[str]) -> str | None:
    """The name that was typed in full: with its own accents, or else the only one that differs in nothing else."""
    wanted = _forms(typed)
    alike: dict[str, str] = {}
    for name in names:
        forms = _forms(name)
        if forms.key == wanted.key:
            return name
        if forms.british == wanted.british:
            alike.setdefault(forms.key, name)
    return alike.popitem()[1] if len(alike) == 1 else None


def called(typed: str, names: Collection[str]) -> str | None:
    """Like `exact`, in the singular or the plural."""
    typed = typed.strip()[: 2 * _MAX_LENGTH]
    if not typed:
        return None
    if name := exact(typed, names) or exact(plural(typed), names):
        return name
    plurals = {plural(name): name for name in names}
    return plurals.get(exact(typed, plurals) or "") or exact(singular(typed), names)


def _begins(name: str, typed: _Forms, *, whole_number: bool = False) -> bool:
    forms = _forms(name)
    return any(
        whole.startswith(part) and not (whole_number and part[-1:].isdigit() and whole[len(part) :][:1].isdigit())
        for whole in {forms.spelled, forms.british}
        for part in {typed.spelled, typed.british}
    )


def ends_in(name: str, typed: str) -> bool:
    """Whether these are the last words of a longer name, as spider is of Giant spider. A number is not a word."""
    words, wanted = _GAPS.split(name[:_MAX_LENGTH]), _forms(typed).british
    lasts = (" ".join(words[-count:]) for count in range(1, min(len(words), _MAX_LAST_WORDS + 1)))
    return not wanted.isdigit() and loose(name).endswith(wanted) and any(loose(last) == wanted for last in lasts)


def pick(typed: str, names: Iterable[str], what: str, advice: str = "") -> str:
    """The name meant: an exact match, or else the only one that begins so, or else the only one that ends so.

    A typo is refused, never guessed. A number is never the beginning of another: "Rat 1" does not find Rat 10.
    """
    return choose(typed, {name: name for name in names}, what, advice)


def choose(typed: str, choices: Mapping[str, T], what: str, advice: str = "") -> T:
    """Like `pick`, for names that stand for values. Several names may stand for one."""
    if (name := exact(typed, choices)) is not None:
        return choices[name]
    wanted = _forms(typed)
    begun = [name for name in choices if loose(name) == wanted.british]
    if not begun and wanted.british:
        begun = [name for name in choices if _begins(name, wanted, whole_number=True)]
    begun = _distinct(begun, choices)
    if len(begun) == 1:
        return choices[begun[0]]
    if not begun and wanted.british:
        # "sword" could mean longsword as well as double sword, so any name with that ending makes it ambiguous.
        ending = [name for name in choices if _forms(name).british.endswith(wanted.british)]
        if len(_distinct(ending, choices)) == 1 and any(ends_in(name, typed) for name in ending):
            return choices[ending[0]]
    quoted = f"“{' '.join(typed.split())[:60]}”"
    if begun:
        more = [f"{len(begun) - 5} more"] if len(begun) > 5 else []
        remedy = "Type it with its accents." if loose(begun[0]) == wanted.british else "Type more of the name."
        raise Refusal(f"{quoted} could be {listed(begun[:5] + more)}. {remedy}")
    if near := _distinct(_nearest(typed, choices), choices):
        hint = f"Did you mean {listed(near)}?"
    elif 0 < len(choices) <= _FEW:
        hint = f"Choose {listed(_distinct(list(choices), choices))}."
    else:
        hint = "" if advice or not choices else "Pick one from the suggestions."
    raise Refusal(" ".join(filter(None, [f"There is no {what} called {quoted}.", hint, advice])))


def suggest(typed: str, names: Iterable[str]) -> list[str]:
    """Names for someone still typing: those that begin so, then those that contain it, or else near misses."""
    names = list(dict.fromkeys(names))
    wanted = _forms(typed)
    begun = [name for name in names if _begins(name, wanted)]
    begun.sort(key=lambda name: (fold(name) != wanted.key, loose(name) != wanted.british))
    inside = [name for name in names if wanted.british in loose(name) and not _begins(name, wanted)]
    return begun + inside or _nearest(typed, names)


def resembles(typed: str, names: Iterable[str], *, within: bool = False) -> bool:
    """Whether this looks like a typo for one of these names. With `within`, any run of up to three words may."""
    words, forms = typed[:_SHORT].split(), _loosened(tuple(names))
    runs = [words[at : at + length] for length in (1, 2, 3) for at in range(len(words))] if within else [words]
    texts = [loose("".join(run)) for run in runs]
    # Most short words are one letter from some other word, as bowl is from bow.
    return any(
        process.extractOne(text, forms, scorer=fuzz.ratio, score_cutoff=80 if text[4:] else 100) for text in texts
    )


@lru_cache(maxsize=4)
def _loosened(names: tuple[str, ...]) -> list[str]:
    """Cached, because checking a game file compares thousands of names with one list."""
    return [loose(name) for name in names]


def _distinct(names: list[str], choices: Mapping[str, object]) -> list[str]:
    """One name for each thing that these stand for."""
    first: dict[Hashable, str] = {}
    for name in names:
        try:
            first.setdefault(choices[name], name)
        except TypeError:  # Not every value has a hash. Those without are alike if they read alike.
            first.setdefault(repr(choices[name]), name)
    return list(first.values())


def _nearest(typed: str, names: Iterable[str]) -> list[str]:
    forms = {name: loose(name) for name in names}
    found = process.extract(loose(typed[:100])[:_SHORT], forms, scorer=fuzz.WRatio, limit=3, score_cutoff=62)
    return [name for _, _, name in found]
