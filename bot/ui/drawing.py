"""A calculation and its chart, as one job for the worker process. It imports nothing of Discord, to start quickly."""

from dataclasses import replace

from bot.services.core.views import Notice
from bot.services.rolls.odds_views import Calculation, LuckView


def drawn(calculate: Calculation) -> Notice:
    """The card for odds or luck. The chances stay in the worker: they can be thousands of very long fractions."""
    from bot.ui import charts  # Here, so that only the worker loads Pillow.

    view = calculate()
    if isinstance(view, LuckView):
        card = Notice(view.title, [view.tally.verdict], private=view.private)
        name, picture = "luck.png", charts.luck(panels) if (panels := view.tally.panels) else None
    else:
        card = Notice(view.title, view.lines, private=True, buttons=view.buttons, footer=view.footer)
        name, picture = "odds.png", charts.distribution(*view.chart) if view.chart else None
    return replace(card, files=[(name, picture.png)], alt=picture.alt) if picture else card
