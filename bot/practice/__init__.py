"""The practice table: the real bot in a simulated server, played in a browser."""

from bot.practice.table import practice_table, practise

__all__ = ["practice_table", "practise"]
