"""The manual: its links, the pages that come from the code, and the code that comes from its pages."""

import pkgutil
import re

import pytest
from discord.app_commands import Command

from rules import SYSTEMS
from rules.rulebook import Rule
from scripts.make_docs import DOCS, pages
from tests.support.systems import ROOT, code_blocks


@pytest.fixture(scope="module")
def written():
    return pages()


def test_no_generated_page_is_stale_or_left_over(written):
    paths = {*written, *(f"rulebooks/{page.name}" for page in (DOCS / "rulebooks").glob("*.md"))}
    saved = {path: (DOCS / path).read_text("utf-8") for path in paths if (DOCS / path).exists()}
    stale = sorted(path for path in paths if saved.get(path) != written.get(path))
    assert stale == [], "run: uv run python scripts/make_docs.py"


def test_the_readme_links_to_every_page_and_no_link_is_broken():
    def linked(page):
        paths = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
        return {(page.parent / path).resolve() for path in paths}

    readme, manual = ROOT / "README.md", set(DOCS.rglob("*.md"))
    assert manual <= linked(readme)
    assert [path for page in (readme, *manual) for path in linked(page) if not path.exists()] == []


def test_every_link_to_a_heading_finds_it():
    def anchors(page):
        headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    for page in (*ROOT.glob("*.md"), *DOCS.rglob("*.md")):
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text("utf-8")):
            assert anchor in anchors(page.parent / path if path else page), (page.name, path, anchor)


async def test_the_reference_has_every_command_that_the_bot_has(written, game):
    for command in (each for each in game.bot.tree.walk_commands() if isinstance(each, Command)):
        options = (each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters)
        assert f"`/{' '.join((command.qualified_name, *options))}`" in written["commands.md"]


@pytest.mark.parametrize("key", SYSTEMS)
def test_every_rule_is_in_its_rulebook_or_the_common_one_with_its_mark(written, key):
    text = (written[f"rulebooks/{key}.md"] + written["rulebooks/common.md"]).replace("\\", "")
    rules = [part for topic in SYSTEMS[key].topics for part in topic.parts if isinstance(part, Rule)]
    assert [rule for rule in rules if f"**{rule.mark}** {rule.text}" not in text] == []


async def test_the_weapons_page_is_what_its_command_says_and_bears_out_its_verdict(written, ana):
    rows = re.findall(r"^\| (.+?) \| ([\d.]+) \| .* \| ([\d.]*) \|$", written["weapons.md"], re.MULTILINE)
    said = re.findall(r"^\d+\) (.+?): ([\d.]+)", (await ana.privately("odds weapons")).text, re.MULTILINE)
    *best, default = (row[:2] for row in rows)
    assert best == said[: len(best)]
    assert default in said
    alone, paired = ({row[0]: float(row[column] or "inf") for row in rows} for column in (1, 2))
    assert alone["bronze spear"] > max(alone["bronze sabre"], paired["bronze hand spear"])


def test_the_library_example_is_five_lines_that_print_what_the_page_shows(capsys):
    (code,), (printed,) = code_blocks("library.md", "python"), code_blocks("library.md", "text")
    exec(code, {})
    assert capsys.readouterr().out == printed
    assert len([line for line in code.splitlines() if line]) == 5


def test_every_source_file_and_folder_that_a_page_names_is_there():
    sources = [
        f"/{each.relative_to(ROOT).as_posix()}/"
        for folder in ("bot", "rules", "tests", "scripts", "benchmarks")
        for each in (ROOT / folder).rglob("*.*")
        if "__pycache__" not in each.parts
    ]
    paths = r"`([\w/]+\.py|(?:bot|rules|services|tests)/[\w/.]*\w)`"
    for page in (*ROOT.glob("*.md"), *DOCS.glob("*.md")):
        for named in set(re.findall(paths, page.read_text("utf-8"))) - {"pluck.py"}:
            assert any(f"/{named}/" in source for source in sources), (page.name, named)


def test_every_python_name_that_the_library_promises_is_there():
    for page in ("library.md", "adding-a-system.md"):
        for name in re.findall(r"`(rules(?:\.\w+)+)", (DOCS / page).read_text("utf-8")):
            pkgutil.resolve_name(name)


async def test_the_character_that_the_players_page_types_is_made(ana):
    (typed,) = re.findall(r"^/newchar( .+)", (DOCS / "playing.md").read_text("utf-8"), re.MULTILINE)
    _, *options = re.split(r" (\w+):", typed)
    assert "Stealth 5" in await ana("newchar", **dict(zip(options[::2], options[1::2], strict=True)))
