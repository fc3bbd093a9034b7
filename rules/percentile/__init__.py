"""The percentile game: roll under your own number, and over your opponent's."""

from rules.percentile.game import Percentile

RULESET = Percentile()
