"""The commands. Each gathers its options and calls one use case; the docstrings are what Discord shows."""
