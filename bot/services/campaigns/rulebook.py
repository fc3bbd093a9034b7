"""The rules in force in a campaign."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.services.core import features
from bot.services.core.presses import ReadRules, TurnPage
from bot.services.core.table import Table
from bot.services.core.views import Button, Choice, Line, Menu, Notice, menus
from rules import House, Refusal
from rules.games import Game
from rules.names import called, choose, fold, loose
from rules.nouns import plural, singular
from rules.rulebook import MARKS, Chart, Mark, Rule, Switch, Topic
from rules.rulebook.lookup import index, topic_called
from rules.text import fill, has_veil, tag

_MAX_FOUND, _MAX_TOPIC_BUTTONS = 5, 3
_SHORTEST_SEARCH = 3
_WORD = re.compile(r"[^\W_]+")


class _Passage(NamedTuple):
    """One line of the rulebook. In its text, a veil reads as words, and has the formula beneath."""

    place: int
    mark: Mark
    text: str
    chart: str = ""
    """For a row, the heading of its chart."""

    @property
    def subject(self) -> str:
        """What a line such as "Block: it takes…" defines."""
        subject, colon, _ = self.text.partition(": ")
        return subject if colon else ""


def topics(table: Table) -> dict[str, int]:
    """Every name that leads to a topic, with the topic's place."""
    book = _book(table)
    places = {topic.name: place for place, topic in book.items()}
    switches = {part.name: at for at, topic in book.items() for part in topic.parts if isinstance(part, Switch)}
    others = {word: places[topic.name] for word, topic in index(list(book.values())).items()}
    spoken = set(map(str.lower, places | switches))
    return places | switches | {word: at for word, at in others.items() if word not in spoken}


def look_up(table: Table, asked: str | None = None) -> Notice:
    """A topic by its name, or else the lines on what was asked."""
    if asked is None:
        return show(table)
    book, places = _book(table), topics(table)
    if name := called(asked, [topic.name for topic in book.values()]):
        return show(table, places[name])
    passages = [passage for place, topic in book.items() for passage in _passages(place, topic, table.house)]
    topic = topic_called(asked, list(book.values()))
    subject = called(asked, {passage.subject for passage in passages if not (topic and passage.chart)})
    if defining := [passage for passage in passages if subject and fold(passage.subject) == fold(subject)]:
        nearby = _mentioning(asked, [passage for passage in passages if passage.place == defining[0].place])
        return _found(table, list(dict.fromkeys((*defining, *nearby))))
    if topic:
        return show(table, places[topic.name])
    if mentioning := _mentioning(asked, passages):
        uses = Counter(passage.place for passage in mentioning)
        return _found(table, sorted(mentioning, key=lambda passage: -uses[passage.place]))
    try:
        return show(table, choose(asked, places, "topic", "`/rules` alone lists them."))
    except Refusal:
        containing = [passage for passage in passages if loose(asked) in loose(fill(passage.text, tag))]
        if len(loose(asked)) < _SHORTEST_SEARCH or not containing:
            raise
        return _found(table, containing)


def turn_to(table: Table, press: ReadRules, name: str) -> Notice:
    """Show a topic that was chosen from the menu, in private."""
    return replace(look_up(table, name), private=True, in_place=True)


def show(table: Table, place: int = 0, *, formulas: bool = False) -> Notice:
    ruleset, book = table.ruleset, _book(table)
    if (topic := book.get(place)) is None:
        advice = "Choose a topic, or give `/rules` any word to find its line."
        return Notice(ruleset.title, [ruleset.source, advice], menus=_menus(table, book))
    passages = _passages(place, topic, table.house)
    pages = TurnPage(campaign=table.campaign.id, source="formulas" if formulas else "rules", key=place)
    other = Button("In words" if formulas else "Formulas", pages.but(source="rules" if formulas else "formulas"))
    return Notice(
        f"{ruleset.title}: {topic.name}",
        _lines(table, passages, formulas=formulas),
        pages=pages,
        footer=_key(table, passages),
        buttons=[other] if any(has_veil(passage.text) for passage in passages) else [],
        menus=_menus(table, book),
    )


def _book(table: Table) -> dict[int, Topic]:
    """The topics that apply in this game, by their place in its whole rulebook, counted from 1."""
    lacking, book = features.lacking(table.ruleset), {}
    for place, topic in enumerate(table.ruleset.rulebook, 1):
        parts = tuple(part for part in topic.parts if not (isinstance(part, Rule) and part.needs in lacking))
        if parts and topic.needs not in lacking:
            book[place] = replace(topic, parts=parts)
    return book


def _menus(table: Table, book: dict[int, Topic]) -> list[Menu]:
    choices = [Choice(topic.name, topic.name) for topic in book.values()]
    return menus("Choose a topic", ReadRules(campaign=table.campaign.id), choices, later="More topics")


def _mentioning(asked: str, passages: Sequence[_Passage]) -> list[_Passage]:
    """The passages that have these whole words, in the singular or the plural."""
    wanted = {_words(form) for form in (asked, plural(asked), singular(asked))} - {"  "}
    said = ((passage, _words(fill(passage.text, tag))) for passage in passages)
    return [passage for passage, words in said if any(form in words for form in wanted)]


def _words(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.casefold()))} "


def _found(table: Table, passages: Sequence[_Passage]) -> Notice:
    """The first few lines, with a button to each topic that has any."""
    book, shown = table.ruleset.rulebook, passages[:_MAX_FOUND]
    names = {passage.place: book[passage.place - 1].name for passage in passages}
    pages = TurnPage(campaign=table.campaign.id, source="rules")
    buttons = [Button(f"All of {name}", pages.but(key=place)) for place, name in names.items()]
    return Notice(
        f"{table.ruleset.title}: {', '.join(dict.fromkeys(names[passage.place] for passage in shown))}",
        _lines(table, shown),
        footer=_key(table, shown),
        buttons=buttons[:_MAX_TOPIC_BUTTONS],
    )


def _passages(place: int, topic: Topic, house: House) -> list[_Passage]:
    passages = []
    for part in topic.parts:
        if isinstance(part, Rule):
            passages.append(_Passage(place, part.mark, part.text))
        elif isinstance(part, Switch):
            value = part.of(house)
            rule, others = part.values[value], " or ".join(other for other in part.values if other != value)
            text = f"{rule.text} (House rule {part.name} is {value} here; it can be {others}.)"
            passages.append(_Passage(place, rule.mark, text))
        else:
            title = f"{part.title} ({': '.join(part.columns)})" if len(part.columns) == 2 else part.title
            passages += [_Passage(place, part.mark, f"{row[0]}: {_cells(part, row)}", title) for row in part.rows]
    return passages


def _cells(chart: Chart, row: tuple[str, ...]) -> str:
    """A row as a line, since a table doesn't fit a phone."""
    if len(row) == 2:
        return row[1]
    return " · ".join(f"{column} {cell}" for column, cell in zip(chart.columns[1:], row[1:], strict=True) if cell)


def _lines(table: Table, passages: Sequence[_Passage], *, formulas: bool = False) -> list[Line]:
    lines: list[Line] = []
    chart = ""
    for passage in passages:
        text = fill(passage.text, tag, unveiled=formulas)
        if not passage.chart or passage.chart != chart:
            heading = passage.chart or text
            lines.append((passage.mark, heading) if _is_marked(table, passage) else heading)
        lines += [f"• {text}"] if passage.chart else []
        chart = passage.chart
    return lines


def _is_marked(table: Table, passage: _Passage) -> bool:
    """Whether to show a rule's source mark. Our defaults keep theirs, so that none passes for the author's."""
    return passage.mark != "W" or not isinstance(table.ruleset, Game)


def _key(table: Table, passages: Sequence[_Passage]) -> str:
    used = {passage.mark for passage in passages if _is_marked(table, passage)}
    return "; ".join(f"{mark} is {meaning}" for mark, meaning in MARKS.items() if mark in used)
