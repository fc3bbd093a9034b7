"""Discord's Markdown as HTML. Raw HTML, links and images are never enabled, so text stays text."""

import re
from collections.abc import Mapping, Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

_LINE_STYLES = {"-# ": "subtext", "# ": "heading", "## ": "heading", "### ": "heading", "> ": "quote", "- ": "item"}
_TAG = re.compile(r"<(?:(?:@[!&]?|#)(?P<id>\d+)|t:(?P<time>-?\d{1,12}):R|(?P<command>/[\w -]+):\d+)>")


def to_html(text: str, names: Mapping[int, str]) -> str:
    """`names` has what to show for each id that may be mentioned."""
    return str(_PARSER.render(text, {"names": names}))


def _line(state: StateBlock, line: int, _end: int, _silent: bool) -> bool:
    """Parse one line as a block. Discord styles each by itself, where CommonMark would run them into paragraphs."""
    text = state.src[state.bMarks[line] : state.eMarks[line]]
    mark = next((mark for mark in _LINE_STYLES if text.startswith(mark)), "")
    styles = [_LINE_STYLES[mark]] if mark else []
    if line and state.isEmpty(line - 1):
        styles.append("spaced")
    paragraph = state.push("paragraph_open", "p", 1)
    if styles:
        paragraph.attrSet("class", " ".join(styles))
    inline = state.push("inline", "", 0)
    inline.content, inline.children = text.removeprefix(mark), []
    state.push("paragraph_close", "p", -1)
    state.line = line + 1
    return True


def _tag(state: StateInline, silent: bool) -> bool:
    """A mention, a relative time or a command, in angle brackets."""
    found = _TAG.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("discord_tag", "", 0).meta = found.groupdict()
    state.pos = found.end()
    return True


def _render_tag(_: RendererHTML, tokens: Sequence[Token], index: int, _options: OptionsDict, env: EnvType) -> str:
    tag = tokens[index].meta
    if tag["command"]:
        return f'<button type="button" class="mention command">{escape(tag["command"])}</button>'
    if tag["time"]:
        # The page words it, by the reader's own clock and language.
        return f'<time data-seconds="{tag["time"]}"></time>'
    return f'<span class="mention">{escape(env["names"].get(int(tag["id"]), "@unknown"))}</span>'


_PARSER = MarkdownIt("zero").enable(["fence", "escape", "backticks", "emphasis", "strikethrough"])
_PARSER.block.ruler.before("paragraph", "line", _line)
_PARSER.inline.ruler.push("discord_tag", _tag)
_PARSER.add_render_rule("discord_tag", _render_tag)
