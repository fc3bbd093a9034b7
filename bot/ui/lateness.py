"""Telling how old an interaction is, by a host's clock that may be wrong.

An interaction's id holds the time by Discord's clock, so its apparent age is its real age plus the error of ours. The
error is measured on our own answers. It is never inferred from arrivals, where a slow delivery looks just the same.
"""

from typing import NamedTuple

from discord.utils import snowflake_time

_MARGIN = 1.0
"""Seconds. An interaction that seems older than this, or this far in the future, is in doubt."""


class ClockReading(NamedTuple):
    """Discord made a message, whose id holds its time, between two times by the host's clock."""

    before: float
    message: int
    after: float


class Lateness:
    """Times are seconds by the host's wall clock, which unlike a monotonic one runs on while the host is suspended."""

    def __init__(self) -> None:
        self._error = 0.0

    def age(self, interaction: int, arrived: float) -> float | None:
        """Seconds since it was sent. None if it may be too late, or the clock is in doubt: Discord must be asked."""
        age = arrived - snowflake_time(interaction).timestamp() - self._error
        return max(age, 0) if abs(age) <= _MARGIN else None

    def learn(self, reading: ClockReading) -> None:
        made = snowflake_time(reading.message).timestamp()
        least, most = reading.before - made, reading.after - made
        if not least <= self._error <= most:
            self._error = least  # With the lower bound, an interaction may seem too old, but never too new.
