"""The one way that the rules say no."""


class Refusal(Exception):
    """A request that cannot be granted. Its text is plain, meant for the player, and says what to do next."""
