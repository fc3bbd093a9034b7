"""Discord's Markdown at the practice table."""

import html
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.practice.markdown import to_html
from bot.ui import markup


def test_what_the_bot_writes_is_drawn_as_discord_draws_it():
    for text, expected in [
        ("**Jack** hits\n-# Entry 3", '<p><strong>Jack</strong> hits</p>\n<p class="subtext">Entry 3</p>'),
        ("[4] ~~[1]~~ *so* `▰▰▱`", "<p>[4] <s>[1]</s> <em>so</em> <code>▰▰▱</code></p>"),
        ("> said\nnot\n\n- one", '<p class="quote">said</p>\n<p>not</p>\n<p class="item spaced">one</p>'),
        ("<@7> <@8>", '<p><span class="mention">@A&lt;b&gt;</span> <span class="mention">@unknown</span></p>'),
        ("<t:60:R>", '<p><time data-seconds="60"></time></p>'),
        ("</gm award:123>", '<p><button type="button" class="mention command">/gm award</button></p>'),
        ("```\n<@7> **a**\n```", "<pre><code>&lt;@7&gt; **a**\n</code></pre>"),
        ("<b>a</b> ![b](c) &amp;", "<p>&lt;b&gt;a&lt;/b&gt; ![b](c) &amp;amp;</p>"),
    ]:
        assert to_html(text, {7: "@A<b>"}).strip() == expected


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*'*_~`\\<>&#-[]()|"a ', "<@7>", "</roll:1>", "<t:1:R>", "-# ", "```"]), min_size=1))
def test_what_a_user_typed_stays_text(pieces):
    typed = "".join(pieces).strip()
    drawn = re.sub(r"\A<p>|</p>\n\Z", "", to_html(markup.escape(typed), {7: "@Ana"}))
    assert "<" not in drawn
    assert html.unescape(drawn).replace("\u200b", "") == typed
