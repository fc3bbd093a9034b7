"""Frayed Knights: every rating is the size of a die."""

from rules.frayed.game import Frayed

RULESET = Frayed()
