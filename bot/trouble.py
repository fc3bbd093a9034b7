"""What stops the host's commands, as a Refusal stops a player's."""


class Trouble(Exception):
    """Its text is one line for the host that says what to do next, and holds no token or password."""
