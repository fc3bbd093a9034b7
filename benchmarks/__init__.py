"""Measurements of the bot. Run `python -m benchmarks` from the top of the checkout."""
