"""The `heartbreaker` command. Each subcommand imports what it needs, so `run` carries nothing of the others."""

import importlib.util
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot import config
from bot.hosting.stopping import run_until_stopped
from bot.trouble import Trouble

# Typer's own tracebacks can print local variables, and the token is one.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    env_file: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Read settings from this file instead of .env.")
    ] = None,
) -> None:
    """A Discord bot that referees small homebrew tabletop RPGs.

    With no command, it runs if DISCORD_TOKEN is set, and otherwise opens the practice table.
    """
    context.obj = env_file or Path(".env")
    if context.invoked_subcommand:
        return
    if config.load(context.obj).discord_token:
        run(context)
    else:
        typer.echo(f"DISCORD_TOKEN is not set, so this is practice. To play on Discord: {config.HOW_TO_GET_A_TOKEN}")
        practice()


@app.command()
def run(context: typer.Context) -> None:
    """Migrate the database, connect to Discord, and log the invite link."""
    from bot.hosting import logs, serving

    settings = config.load(context.obj)
    logs.start(settings.log_level)
    run_until_stopped(serving.serve(settings))


@app.command()
def practice(
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the table's address.")] = False,
) -> None:
    """Play with the real bot in a browser, on a throwaway database. Needs no token."""
    if not importlib.util.find_spec("simcord"):
        raise Trouble("Practice needs the practice extra. In Heartbreaker's folder: pip install '.[practice]'")
    from bot.hosting import logs
    from bot.practice import practise

    logs.start("WARNING")
    run_until_stopped(practise(browser=not no_browser))


def main() -> None:
    try:
        app()
    except Trouble as trouble:
        sys.exit(str(trouble))
