"""A stand-in for Discord on 127.0.0.1, for running a bot as its own process.

It models the three-second deadline, one first answer to an interaction, who sees a message, and shards. It has no
rate limits, permissions or checks of a message's size: the tests that use simcord cover what a message holds.
"""
