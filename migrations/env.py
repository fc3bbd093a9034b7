"""Alembic's entry point. The bot hands it a connection that is inside a transaction, and commits that itself.

A revision's id is the number that its file's name begins with.
"""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
