"""Telling the dice from the words after them.

The line falls only between words, so no letter of "dodge" or "khan's" can be taken for notation.
"""

import re
import string

_WIDE = {code + 0xFEE0: chr(code).lower() for code in range(ord("!"), ord("~") + 1)}
_PLAIN = _WIDE | str.maketrans(string.ascii_uppercase + "−–—‐‑×✕·÷", string.ascii_lowercase + "-----***/")

_WORD = r"(?:[-+*/()%!\d]|(?<=\d),(?=\d)|(?:[kd][hl]|xd(?=[\d%])|[xd])(?![a-z]))+(?=[,;:]?(?: |$)|#)"
_NOTATION = re.compile(rf"(?:{_WORD} ?)*")
# A number that no sign joins to the dice belongs to the words after it: "1d20 2 goblins".
_LOOSE = re.compile(r"(?<=[\d%!)]) (?:\(?\d+%?|x) $")
# These are slips in the dice, and to pass them off as a note would roll something that wasn't meant.
_SLIP = re.compile(r"[-+]|[*/!][(d<>=]*\d|[,;:] [-+(\d ]*(?:d[\d%]+\b|$)")


def plain(typed: str) -> str:
    """Lower case, with a keyboard's signs for a phone's. Every character keeps its place."""
    return typed.translate(_PLAIN)


def dice_end(typed: str) -> int:
    """Where the dice stop and the note begins. A slip stays with the dice, for the parser to point at."""
    text = plain(typed)
    end = found.end() if (found := _NOTATION.match(text)) else 0
    if end in (0, len(text)) or _SLIP.match(text, end):
        return len(text)
    return loose.start() if (loose := _LOOSE.search(text, 0, end)) else end


def note_of(rest: str) -> str:
    """The note, without the comma, colon or # that may set it off from the dice."""
    return re.sub(r"^(?:[,;:](?: |$)|#)", "", rest.strip()).strip()
