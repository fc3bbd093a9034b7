"""The names of things, in the singular and the plural.

This is not inflect, which takes seconds to import, and adds an s to a name that is plural already.
"""

import re
from functools import lru_cache

_AFTER_THE_NOUN = re.compile(r" (?:of|from|for|with|and|to|worth) | [(+−-]|,")
# The first that fits is used. The irregular ones also take "wolfs" and "mouses", which stored stacks may be called.
_PLURALS = [
    (re.compile(ending, re.IGNORECASE), instead)
    for ending, instead in (
        (r"(kni|wi)fes?$|(sta)ffs?$|(loa|lea|wol|el|[ch]al|thie|dwar|scar|hoo|shea)fs?$", r"\1\2\3ves"),
        (r"\b([ml])ouses?$", r"\1ice"),
        (r"\b(t)ooths?$", r"\1eeth"),
        (r"\b(f)oots?$", r"\1eet"),
        (r"\b(g)ooses?$", r"\1eese"),
        (r"\b(o)x(?:es)?$", r"\1xen"),
        (r"(\b|wo|s|bow|spear|lizard|watch|horse)(?<!tali[s])(m)ans?$", r"\1\2en"),
        (r"(?:[^su]s|\b(?:[ml]ice|teeth|feet|geese|oxen)|(?:\b|wo|s|bow|spear|lizard|watch|horse)men)$", r"\g<0>"),
        (r"(?<=[^aeiou])y$", "ies"),
        (r"(?:[sx]|[cs]h)$", r"\g<0>es"),
        (r"[a-z]$", r"\g<0>s"),
    )
]
_MAX_ENDING = 12
_PLAIN_PLURAL = re.compile(r"(?<=ss|[cs]h)es$|(?<=x)es$|(?<![aiosu])(?<!ie)s$")


def noun_of(name: str) -> str:
    """The words that say what a thing is: "old map", of "old map of the pass"."""
    return name[: after.start()] if (after := _AFTER_THE_NOUN.search(name)) else name


@lru_cache(maxsize=1024)
def plural(name: str) -> str:
    """The name of several such things, by English's usual rules: "bowls of stew". A plural stays as it is."""
    end = len(noun_of(name))
    for ending, instead in _PLURALS:
        if found := ending.search(name, max(0, end - _MAX_ENDING), end):
            return name[: found.start()] + found.expand(instead) + name[end:]
    return name


def several(name: str) -> str:
    """The plural of a game's name for a thing. One with a capital is a term, such as Fatigue, and stays as it is."""
    return name if name[:1].isupper() else plural(name)


def after_one(name: str) -> str:
    """A file's name for an amount, as it reads after a 1: "shift". One such as "stress" or "bonus" stays as it is."""
    return _PLAIN_PLURAL.sub("", name)


def singular(name: str) -> str:
    """Without a regular plural's s. To match a name in either number, use `names.called`."""
    return name[:-1] if name[-1:] in "sS" else name
