"""Write the pages of the manual that come from the code. Run it after changing a rule, a command or a limit."""

import json
import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Any

from discord import AppCommandOptionType
from discord.app_commands import Command, Group, Parameter
from discord.ext.commands import Cog

from bot.app import COGS
from rules import SYSTEMS, House, Scene, games, odds, recruit
from rules.rulebook import MARKS, Chart, Rule, Switch, Topic, common
from rules.ruleset import Ruleset
from rules.text import listed
from scripts.stated_limits import SHARES, SIZES

DOCS = Path(__file__).resolve().parents[1] / "docs"
NOTICE = "<!-- Written by scripts/make_docs.py. Don't edit. -->"

_Command = Command[Any, ..., Any]
_USUAL_FROM = 4
"""An option that this many commands share is described at the top of the page."""
_FEW_WORDS = 5
"""A description this short is not worth a reference to another command, and for a required option only repeats it."""
_PLAIN = re.compile(
    r"[\w ]+, if not your active (one|character)|In games that have \w+|How many, if not one|What( \w+){3}"
)
"""Descriptions that the option's name or the top of the page covers."""
_LONG_RULE = 20
"""A rule of this many words that several rulebooks have stands once, with the common rules."""
_KINDS = {
    AppCommandOptionType.integer: "number",
    AppCommandOptionType.boolean: "True or False",
}


def pages() -> dict[str, str]:
    """The text of every page, by its path under docs/."""
    written = {f"rulebooks/{key}.md": _rulebook(ruleset) for key, ruleset in SYSTEMS.items()}
    written |= {"rulebooks/common.md": _common(), "commands.md": _commands(), "weapons.md": _weapons()}
    written["limits.md"] = _limits()
    schema = {"game-file.schema.json": json.dumps(games.schema(), indent=2, ensure_ascii=False) + "\n"}
    return {path: "\n\n".join((NOTICE, *blocks)) + "\n" for path, blocks in written.items()} | schema


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (columns, ["---"] * len(columns), *rows)
    return "\n".join(f"| {' | '.join(_plain(cell) for cell in line)} |" for line in lines)


def _plain(text: str) -> str:
    return text.replace("|", r"\|").replace("*", r"\*")


def _rulebook(ruleset: Ruleset[Any]) -> list[str]:
    return [
        f"# {ruleset.title}",
        ruleset.source,
        f"Play it with `/campaign start name:Saga system:{ruleset.key}`. [The common rules](common.md) also apply.",
        _legend(ruleset.topics),
        *_topics(ruleset.topics, _shared()),
    ]


def _common() -> list[str]:
    games = listed([f"[{ruleset.title}]({key}.md)" for key, ruleset in SYSTEMS.items()], "and")
    return [
        "# Rules common to every system",
        f"These hold in every built-in game: {games}. "
        "`/rules` shows the same text, and `/campaign rule` sets a house rule.",
        f"{_legend(common.AS_WRITTEN)} The marks are the d6 game's. In any other, every rule here is H.",
        *_topics(common.AS_WRITTEN),
        *_shared_topics(),
    ]


def _shared() -> dict[Rule | Chart, list[str]]:
    """The long rules and the lists that several games have word for word, each with the keys of those games."""
    found: dict[Rule | Chart, list[str]] = {}
    for key, ruleset in SYSTEMS.items():
        for topic in ruleset.topics:
            for part in topic.parts:
                if not isinstance(part, Switch) and _stands_alone(part):
                    found.setdefault(part, []).append(key)
    return {part: keys for part, keys in found.items() if len(set(keys)) > 1}


def _stands_alone(part: Rule | Chart) -> bool:
    """A ready spell, potion or venom is left with its game's others."""
    if isinstance(part, Chart):
        return _is_a_list(part)
    return len(part.text.split()) >= _LONG_RULE and "`/use`" not in part.text


def _shared_topics() -> list[str]:
    by_games: dict[tuple[str, ...], list[str]] = {}
    for part, keys in _shared().items():
        by_games.setdefault(tuple(keys), []).append(_bullet(_as_a_line(part) if isinstance(part, Chart) else part))
    blocks = ["## In some games"]
    for keys, bullets in by_games.items():
        blocks += [f"In {listed([f'[`{key}`]({key}.md)' for key in keys], 'and')}:", "\n".join(bullets)]
    return blocks


def _legend(topics: Sequence[Topic]) -> str:
    parts = [part for topic in topics for part in topic.parts]
    used = {each.mark for part in parts for each in (part.values.values() if isinstance(part, Switch) else [part])}
    return f"Marks: {'; '.join(f'**{mark}** {meaning}' for mark, meaning in MARKS.items() if mark in used)}."


def _topics(topics: Sequence[Topic], shared: Container[Rule | Switch | Chart] = ()) -> list[str]:
    blocks = []
    for topic in topics:
        blocks.append(f"## {topic.name}")
        own = [part for part in topic.parts if isinstance(part, Switch) or part not in shared]
        for part in (_as_a_line(part) if isinstance(part, Chart) and _is_a_list(part) else part for part in own):
            if isinstance(part, Chart):
                blocks += [f"**{part.mark}** {part.title}:", _table(part.columns, _rows(part))]
            elif blocks[-1].startswith("- "):
                blocks[-1] += f"\n{_bullet(part)}"
            else:
                blocks.append(_bullet(part))
        if len(own) < len(topic.parts):
            blocks.append("See also [the shared rules](common.md#in-some-games).")
    return blocks


def _is_a_list(chart: Chart) -> bool:
    """Whether it only gives each of some names a short value, as a price list does."""
    return len(chart.columns) == 2 and not _is_a_scale(chart) and all(len(row[1].split()) <= 2 for row in chart.rows)


def _is_a_scale(chart: Chart) -> bool:
    """Whether most of its rows are found by a number, such as a score or a level."""
    return 2 * sum(bool(re.search(r"\d", row[0])) for row in chart.rows) > len(chart.rows)


def _as_a_line(chart: Chart) -> Rule:
    entries = ", ".join(f"{name} ({value})" for name, value in chart.rows)
    return Rule(chart.mark, f"{chart.title} ({chart.columns[1].lower()}): {entries}.")


def _rows(chart: Chart) -> list[tuple[str, ...]]:
    """Things that are alike share a row. Under the heading Level, "Level 2" is just 2."""
    if _is_a_scale(chart):
        return [(row[0].removeprefix(f"{chart.columns[0]} "), *row[1:]) for row in chart.rows]
    alike: dict[tuple[str, ...], list[str]] = {}
    for row in chart.rows:
        alike.setdefault(row[1:], []).append(row[0])
    return [(", ".join(names), *cells) for cells, names in alike.items()]


def _bullet(part: Rule | Switch) -> str:
    if isinstance(part, Rule):
        return f"- **{part.mark}** {_plain(part.text)}"
    values = (
        f"  {_bullet(rule)} (`{value}`{', the default' if value == part.of(House()) else ''})"
        for value, rule in part.values.items()
    )
    return "\n".join((f"- House rule `{part.name}`:", *values))


def _commands() -> list[str]:
    tops = [top for cog in COGS for top in _top_commands(cog())]
    usual = _usual_options(tops)
    blocks = [
        "# Commands",
        "An option in [brackets] may be left out. Case, accents and spacing in a name don't matter, and its first "
        "letters will do if nothing else begins so. [Limits](limits.md) has the largest values.",
        "Options such as `race`, `class` and `level` are only for games that have those. Unless a command says "
        "otherwise, `[character]` is your active character by default, and these mean the same everywhere:",
        "\n".join(usual),
    ]
    described: dict[str, str] = {}
    sections = {"Single commands": [top for top in tops if isinstance(top, Command)]}
    sections |= {f"/{top.name}": _commands_under(top) for top in tops if isinstance(top, Group)}
    for heading, commands in sections.items():
        blocks += [f"## {heading}", "\n".join(_command(each, usual, described) for each in commands)]
    return blocks


def _commands_under(top: _Command | Group) -> list[_Command]:
    return [each for each in top.walk_commands() if isinstance(each, Command)] if isinstance(top, Group) else [top]


def _usual_options(tops: Iterable[_Command | Group]) -> list[str]:
    """The commonest meaning of each option that several commands share."""
    options = (option for top in tops for command in _commands_under(top) for option in _explained(command))
    usual: dict[str, str] = {}
    for (name, line), count in Counter((option.display_name, _option(option)) for option in options).most_common():
        if count >= _USUAL_FROM:
            usual.setdefault(name, line)
    return sorted(usual.values())


def _limits() -> list[str]:
    blocks = ["# Limits", "Each figure is a maximum. A request past one is refused in private, and changes nothing."]
    for topic, sizes in SIZES.items():
        blocks += [f"## {topic}", "\n".join(f"- {size}" for size in sizes)]
    return [
        *blocks,
        "## Sharing the bot",
        "These keep one busy server from slowing the others. Each process counts for itself, from its start.",
        "\n".join(f"- **{what}:** {limit}" for what, limit in SHARES.items()),
    ]


def _command(command: _Command, usual: Sequence[str], described: dict[str, str]) -> str:
    """`described` has the command under which each option's line first stood, and gains this one's."""
    name = f"/{command.qualified_name}"
    usage = (each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters)
    own: list[str] = []
    borrowed: dict[str, list[str]] = {}
    for option in _explained(command):
        if (line := _option(option)) in usual:
            continue
        first = described.setdefault(line, name)
        if first == name or _is_short(option):
            own.append(line)
        else:
            borrowed.setdefault(first, []).append(f"`{option.display_name}`")
    own += [f"- {', '.join(options)}: As for `{first}`" for first, options in borrowed.items()]
    return "\n  ".join((f"- **`{' '.join((name, *usage))}`** {command.description}", *own))


def _explained(command: _Command) -> list[Parameter]:
    """The options whose descriptions add something to the command's own line."""
    return [
        option
        for option in command.parameters
        if not _PLAIN.fullmatch(option.description) and not (option.required and _is_short(option))
    ]


def _is_short(option: Parameter) -> bool:
    return len(option.description.split()) <= _FEW_WORDS and not option.description.startswith(("Like ", "A file"))


def _option(option: Parameter) -> str:
    kind = listed([f"`{choice.name}`" for choice in option.choices]) if option.choices else _KINDS.get(option.type)
    if option.type is AppCommandOptionType.boolean and "True" in option.description:
        kind = None
    return f"- `{option.display_name}`{f' ({kind})' if kind else ''}: {_plain(option.description)}"


_WHOLE_FIGHTS = (
    "## In whole fights",
    "The spear pays too much only while its reach counts for nothing. With the house rule `reach_strike`, it is "
    "about level with a sabre and a shield. The shortsword pays nothing for having two damage types. The weakest "
    "choice is the default hand spear.",
    "Each row is the chance that four characters with those weapons beat four others, all with 3 in everything and "
    "leather armour. Both sides use [the tactics of `/odds fight`](fight-odds.md#how-it-plays), so shields "
    "block.",
    """\
| Weapons | Style | Against hand spears and shields | Against sabres and shields |
| --- | --- | --- | --- |
| spear | stab | 68% | 12% |
| spear | both ends | 70% | 12% |
| spear | both ends, with `reach_strike` | 92% | 47% |
| hand spear, shield | stab | 50% | 3% |
| hand spear, hand spear | stab | 90% | 40% |
| shortsword, shield | stab | 50% | 3% |
| shortsword, shield | slash | 97% | 50% |
| sabre, shield | slash | 97% | 50% |
| sabre, sabre | slash | 99% | 76% |
| longsword | slash | 99% | 70% |
| barbarian axe | hack | 98% | 75% |""",
    "These are estimates, each within 3 points at 95%. Nobody throws a weapon or binds a wound in them. "
    "`python scripts/weapons_in_fights.py` prints the rows.",
)


def _weapons() -> list[str]:
    game = SYSTEMS["d6"]
    actor, target = (recruit(game, who, "", Random()) for who in (1, 2))  # An average character is not rolled.
    ranks = odds.rank_weapons(game, Scene(actor=actor, other=target), House())
    spear, hand_spear, sabre = (
        next(each for each in ranks if each.weapon == f"bronze {name}") for name in ("spear", "hand spear", "sabre")
    )
    shown = (*ranks[: ranks.index(spear) + 1], hand_spear)
    rows = (
        (each.weapon, f"{each.turns:.2f}", each.style, f"{each.paired:.2f}" if each.paired else "") for each in shown
    )
    return [
        "# Which weapon is best in the d6 game?",
        "The author of [the d6 game](rulebooks/d6.md) asked whether versatile weapons, such as the spear, lose too "
        "much.",
        f"In a plain exchange of blows the spear does. It needs both hands to drop its target in {spear.turns:.2f} "
        f"turns. One sabre, at the same price, takes {sabre.turns:.2f} and leaves a hand for a shield, and two hand "
        f"spears take {hand_spear.paired:.2f}. The spear's throw and reach are not counted.",
        f"The table has the best of {len(ranks)} weapons, down to the spear, and then the default hand spear. For the "
        "rest, run `/odds weapons` in a new d6 campaign, before you have a character. Both sides have 3 "
        f"in everything, {target.status.max_hp} HP and {target.sheet.armour.name}, and the target never blocks.",
        _table(("Weapon", "Expected turns to drop the target", "Best style", "With one in each hand"), rows),
        "The figures count misses and wounds. They are calculated, not playtested, and rest on our house defaults for "
        "hitting, HP and wounds as well as on the author's damage.",
        *_WHOLE_FIGHTS,
    ]


def _top_commands(cog: Cog) -> Sequence[_Command | Group]:
    return [cog.app_command] if cog.app_command else cog.get_app_commands()


def main() -> None:
    for path, text in pages().items():
        (DOCS / path).parent.mkdir(parents=True, exist_ok=True)
        (DOCS / path).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
