"""What use cases hand back to be shown. All text is plain, with characters' names filled in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from bot.model.entries import Entry
from bot.model.fact import Telling
from bot.services.core.presses import Press, ReadHistory, TurnPage
from rules import Refusal

T = TypeVar("T")

Line = str | tuple[str, str]
"""Plain text, or a heading and its text. Text may hold the placeholders of `bot.model.mentions`."""
Shown = tuple[int, int | str]
"""A campaign and an entry, by which a later reply finds the message that showed it. A fight is its first entry.

A card that shows no entry has a text in its place, such as "sheet 3".
"""
Style = Literal["secondary", "primary", "success", "danger"]
"""Only the likely next step is primary."""


def text_size(text: str) -> int:
    """The length in UTF-16 units, which is never less than Discord's own count."""
    return len(text.encode("utf-16-le", "replace")) // 2


class Button(NamedTuple):
    label: str
    press: Press
    style: Style = "secondary"


class RefusalWithButton(Refusal):
    """A refusal with a button that does what it advises."""

    def __init__(self, text: str, button: Button) -> None:
        super().__init__(text)
        self.button = button


MAX_CHOICES = 25
"""Discord's limit on the choices in one menu."""


class Choice(NamedTuple):
    label: str
    value: str
    description: str = ""


class Menu(NamedTuple):
    placeholder: str
    press: Press
    choices: Sequence[Choice]
    most: int = 1
    """How many can be chosen together."""


def per_menu(choices: Sequence[T]) -> list[Sequence[T]]:
    """The choices in order, cut into runs that each fit one menu."""
    return [choices[at : at + MAX_CHOICES] for at in range(0, len(choices), MAX_CHOICES)]


def menus(prompt: str, press: Press, choices: Sequence[Choice], most: int = 1, *, later: str = "") -> list[Menu]:
    """As many menus as these choices need. The press must have a field `part`, which tells them apart.

    Those after the first have the prompt `later`, or else the names of their first and last choices.
    """
    return [
        Menu((later or _first_to_last(part)) if at else prompt, press.but(part=at), part, most)
        for at, part in enumerate(per_menu(choices))
    ]


def _first_to_last(choices: Sequence[Choice]) -> str:
    return f"{choices[0].label} to {choices[-1].label}" if choices[1:] else choices[0].label


class Ping(NamedTuple):
    """A line that notifies those whom it mentions."""

    text: str
    members: Sequence[int]
    roles: Sequence[int] = ()


@dataclass(frozen=True)
class Notice:
    """One message. From the top: title, news, lines, after, footer."""

    title: str
    lines: Sequence[Line] = ()
    private: bool = False
    pages: TurnPage | None = None
    """Where more of its lines come from, if they don't fit. Without it, they go in a file."""
    start: int = 0
    """The line at which a turned page begins."""
    files: Sequence[tuple[str, bytes]] = ()
    alt: str = ""
    """What a picture among its files shows, for those who can't see it."""
    mark: str = ""
    """An emoji before the title. It is decoration: the title still says the result in words."""
    detail: str = ""
    """In brackets after the title."""
    news: Sequence[str] = ()
    """What has just happened, set apart from how things stand."""
    after: Sequence[str] = ()
    """What has come of it, such as how those in it stand now. It is never paged, so keep it short."""
    footer: str = ""
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    ping: Ping | None = None
    in_place: bool = False
    """Whether to take the place of the message whose button was pressed."""
    discreet: bool = False
    """Whether to keep its command's options from view. Discord shows them to anyone who can see the first answer."""
    shows: Shown | None = None
    replaces: Shown | None = None
    """An earlier message to mark as out of date."""
    as_of: int = 0
    """For a card that is kept current, the newest entry that it knows of. An older state never covers a newer one."""
    refreshes: Sequence["Notice"] = ()
    """The new states of earlier messages, each found by what it `shows`."""
    repost: bool = False
    """For one of `refreshes`: whether to post it anew if its message is unknown or can't be edited."""
    keeps_news: bool = False
    """For one of `refreshes`: whether the news that its message told is still true, and stays."""
    then: Sequence["Notice"] = ()
    """Messages to send after it."""


def from_a_menu(*results: Notice) -> Notice:
    """Public results of a private menu. The menu gives way, so that it can't be chosen from again."""
    return Notice("Done. The result is below", private=True, in_place=True, then=results)


class TextBox(NamedTuple):
    label: str
    value: str = ""
    hint: str = ""
    short: bool = False
    """Whether it is one line, which must be filled in."""
    choices: Sequence[Choice] = ()
    """If there are any, it is a menu, and `value` is the one chosen. Only a `short` one must be answered."""


@dataclass(frozen=True)
class TextForm:
    """A pop-up. What is typed in its boxes comes back with `press`, in order."""

    title: str
    press: Press
    boxes: Sequence[TextBox]
    """At most `MAX_BOXES`."""


MAX_BOXES = 5
MAX_BOX_LENGTH = 4_000


@dataclass(frozen=True)
class LogPage:
    """A stretch of the history or the GM's log."""

    title: str
    asked: ReadHistory
    entries: Sequence[tuple[Entry, Telling]]
    """The nearest to the cursor, nearest first."""
    more: bool
    summary: Sequence[str] = ()


View = Notice | TextForm | LogPage
