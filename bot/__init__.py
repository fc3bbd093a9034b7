"""The Discord bot: everything that is not a rule of a game."""
