"""Matching names the way people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from rules.errors import Refusal
from rules.text import listed

T = TypeVar("T")

_PLAIN = str.maketrans(
    {**dict.fromkeys("‘’‛`´ʼ′", "'"), **dict.fromkeys("“”„", '"'), "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"}
)
_ACCENTS = re.compile("[\u0300-\u036f\ufe0f\u200b-\u200f]")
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
_FEW = 12  # No more choices than this are all listed in a refusal.


@lru_cache(maxsize=4096)
def _forms(name: str) -> tuple[str, str]:
    """A name without case, accents or spacing: as it was spelled, and in British spelling."""
    as_typed = british = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN)))
    for american, replacement in _SPELLINGS:
        british = american.sub(replacement, british)
    return _GAPS.sub("", as_typed) or as_typed.strip(), _GAPS.sub("", british) or british.strip()


def fold(name: str) -> str:
    """The form in which two names count as the same."""
    return _forms(name)[1]


def _begins(name: str, typed: str) -> bool:
    return any(whole.startswith(part) for whole in _forms(name) for part in _forms(typed))


def exact(typed: str, names: Iterable[str]) -> str | None:
    """The name that was typed in full, if there is one."""
    key = fold(typed)
    return next((name for name in names if fold(name) == key), None)


def pick(typed: str, names: Iterable[str], what: str, advice: str = "") -> str:
    """The name meant: an exact match, or else the only one that begins so. A typo is refused, never guessed."""
    return choose(typed, {name: name for name in names}, what, advice)


def choose(typed: str, choices: Mapping[str, T], what: str, advice: str = "") -> T:
    """Like `pick`, for names that stand for values. Several names may stand for one."""
    if (name := exact(typed, choices)) is not None:
        return choices[name]
    begun = [name for name in choices if _begins(name, typed)] if fold(typed) else []
    begun = _distinct(begun, choices)
    if len(begun) == 1:
        return choices[begun[0]]
    quoted = f"“{' '.join(typed.split())[:60]}”"
    if begun:
        more = [f"{len(begun) - 5} more"] if len(begun) > 5 else []
        raise Refusal(f"{quoted} could be {listed(begun[:5] + more)}. Type more of the name.")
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
    key = fold(typed)
    begun = [name for name in names if _begins(name, typed)]
    begun.sort(key=lambda name: fold(name) != key)
    inside = [name for name in names if key in fold(name) and not _begins(name, typed)]
    return begun + inside or _nearest(typed, names)


def _distinct(names: list[str], choices: Mapping[str, object]) -> list[str]:
    """One name for each thing that these stand for."""
    values = [choices[name] for name in names]
    return [name for at, name in enumerate(names) if values.index(values[at]) == at]


def _nearest(typed: str, names: Iterable[str]) -> list[str]:
    found = process.extract(typed[:100], list(names), scorer=fuzz.WRatio, processor=fold, limit=3, score_cutoff=62)
    return [name for name, _, _ in found]
