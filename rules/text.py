"""Plain text with placeholders: for names, which can change, and for a foe's numbers, which not all may see.

Stored results never hold a character's name, so renaming or erasing one rewrites no history. A command is marked too,
by backticks: "`/gm undo` takes it back". Discord shows it as a link.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import Literal

from rules.errors import Refusal
from rules.nouns import plural

_TAG = re.compile(r"⟦(\d{1,9})⟧")
_VEIL = re.compile(r"⟪([^‖]*)‖([^⟫]*)⟫")
_COMMAND = re.compile(r"(?<!`)`+(/[^`/]*)`+")
_MARKERS = str.maketrans("⟦⟧⟪⟫‖", "[]«»|")
_JOINERS = "\u200c\u200d"  # Invisible, but emoji and several scripts are spelled with them.
_PIECE = re.compile("[^ﷺﷻ]{1,256}")  # Longer than any name or note.
_MAX_COMPOSED = 4  # No letter is composed of more code points.


def tag(who: int) -> str:
    """The placeholder for a character's name."""
    return f"⟦{who}⟧"


def tagged(text: str) -> set[int]:
    """The characters that a text names."""
    return {int(who) for who in _TAG.findall(text)}


def veil(shown: str, instead: str = "") -> str:
    """Text that only a GM reads; players read `instead`. Veils do not nest."""
    return f"⟪{shown}‖{instead}⟫"


def has_veil(text: str) -> bool:
    return _VEIL.search(text) is not None


def fill(text: str, name_of: Callable[[int], str], *, unveiled: bool = False) -> str:
    """Fill in every placeholder."""
    if "⟪" in text:
        text = _VEIL.sub(lambda found: found[1 if unveiled else 2], text)
    return _TAG.sub(lambda found: name_of(int(found[1])), text) if "⟦" in text else text


def unmarked(text: str) -> str:
    """Without the marks on commands: for a user's text, which must never link, and for a place that has no links."""
    return _COMMAND.sub(r"\1", text) if "`" in text else text


def normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Unicode's normal form, a piece at a time, because sorting one long run of accents takes quadratic time.

    The two signs that stand for whole phrases stay as they are: spelled out, they make a text up to 18 times as long.
    """
    return _PIECE.sub(lambda piece: unicodedata.normalize(form, piece[0]), text)


def clean(typed: str, limit: int, what: str) -> str:
    """What someone typed, as one line with no control characters and nothing that could pass for a placeholder.

    Cleaning it again changes nothing.
    """
    text = " ".join(typed.translate(_MARKERS).split())
    if not text.isprintable():
        kept = (c for c in text if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
        text = " ".join("".join(kept).split())
    text = " ".join(unmarked(text).split()) if "`" in text else text
    if len(text) <= limit * _MAX_COMPOSED:
        text = unicodedata.normalize("NFC", text)
    if not text.strip(_JOINERS + " "):
        raise Refusal(f"{what} can't be blank. Type some text for it.")
    if len(text) > limit:
        raise Refusal(too_long(what, limit, text))
    return text


def too_long(what: str, limit: int, text: str) -> str:
    return f"{what} can be at most {limit} characters, and that one has {len(text):,}. Shorten it."


def signed(number: int) -> str:
    """A bonus or penalty standing alone: +2, −1, +0."""
    return f"{number:+}".replace("-", "−")


def term(number: int, label: str = "") -> str:
    """One more term of a sum, such as " + 3 Strength", or nothing if it is zero."""
    return f" {'+' if number > 0 else '−'} {abs(number)} {label}".rstrip() if number else ""


def listed(words: list[str] | tuple[str, ...], last: str = "or") -> str:
    """Words as a sentence lists them: "a, b or c"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str) -> str:
    """A number with its noun: "1 token", "2 tokens"."""
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def stacked(names: list[str]) -> list[str]:
    """Names with repeats gathered: "2 × Miss"."""
    return [f"{count} × {name}" if count > 1 else name for name, count in Counter(names).items()]
