"""A member's own data. None of it goes through the referee's table, so it works for the muted, and across campaigns."""
