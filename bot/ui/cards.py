"""A message before it is sent: its text, cut into pages that fit, and its buttons."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.services.core.presses import TurnPage
from bot.services.core.views import Button, Menu, Shown
from bot.services.core.views import TextForm as TextForm
from bot.ui import markup

MOST_TEXT = 2000
_FOOTER = 80


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes
    alt: str | None = None


@dataclass(frozen=True)
class Page:
    text: str
    buttons: Sequence[Button]
    files: Sequence[Attachment]


@dataclass
class Card:
    """All its text is Markdown, already escaped. The fields that it shares with a `Notice` mean the same."""

    title: str
    body: Sequence[str] = ()
    lead: Sequence[str] = ()
    """Between the title and the body, on the first page only. So is `tail`, after the body."""
    tail: Sequence[str] = ()
    private: bool = False
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    files: Sequence[Attachment] = ()
    pages: TurnPage | None = None
    start: int = 0
    """The line of the body at which this page begins."""
    pings: Sequence[int] = ()
    pinged_roles: Sequence[int] = ()
    in_place: bool = False
    discreet: bool = False
    shows: Shown | None = None
    replaces: Shown | None = None
    as_of: int = 0
    refreshes: Sequence["Card"] = ()
    repost: bool = False
    keeps_news: bool = False
    then: list["Card"] = field(default_factory=list)

    def page(self) -> Page:
        """What fits in one message. The rest is behind a More button or, failing that, in a file: never lost."""
        head, tail = ([self.title], []) if self.start else ([self.title, *self.lead], list(self.tail))
        whole = "\n".join((*head, *self.body[self.start :], *tail))
        buttons = [] if self.start else list(self.buttons)
        room = MOST_TEXT - _FOOTER - markup.size("\n".join((*head, *tail)))
        if self.pages and self.start:
            back = self.start - fit(self.body[: self.start][::-1], room)
            buttons.append(Button("Back", self.pages.but(start=back)))
        if markup.size(whole) <= MOST_TEXT:
            return Page(whole, buttons, self.files)
        end = self.start + fit(self.body[self.start :], room)
        if self.pages and end > self.start:
            footer = f"-# Press More for the rest ({len(self.body) - end} of {len(self.body)} lines)."
            text = "\n".join((*head, *self.body[self.start : end], *tail, footer))
            return Page(text, [*buttons, Button("More", self.pages.but(start=end))], self.files)
        lines, ping = whole.split("\n"), tail[:1] if self.pings or self.pinged_roles else []
        kept = lines[: fit(lines, MOST_TEXT - _FOOTER - markup.size("".join(ping)))]
        ping = [line for line in ping if line not in kept]  # Discord tells nobody of a mention in a file.
        shown = [*kept, *ping, "-# That is too long for a message. The file has it all."]
        return Page("\n".join(shown), buttons, [*self.files, Attachment("whole.md", whole.encode(errors="replace"))])


def fit(lines: Sequence[str], room: int) -> int:
    """How many of these lines fit."""
    for count, line in enumerate(lines):
        room -= markup.size(line) + 1
        if room < 0:
            return count
    return len(lines)
