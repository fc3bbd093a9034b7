"""Putting a game file into play, from the page's editor or from a file that is being watched.

It is all done by the GM's own commands, so that it shows in the channel and can be undone.
"""

import asyncio
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from bot.designing import contents, even_fights
from bot.practice import welcome
from bot.practice.channel import GM, Answer, Channel
from bot.practice.command_line import Mistake
from bot.practice.option_values import Upload
from bot.services.core import worker
from bot.services.core.table import Table
from bot.services.games import editing, versions
from bot.trouble import Trouble
from rules import Refusal, games
from rules.games import Game, Mistakes, loading, reading
from rules.games.extending import file_of

Json = dict[str, Any]
LOOK_EVERY = 0.25
"""Seconds."""


@dataclass(frozen=True)
class Unplayed:
    """The watched file as it was last saved, when that could not be taken up."""

    text: str | None
    why: str


def starters() -> list[Json]:
    loaded = {name: loading.packaged(name) for name in (*games.STARTERS, *games.READY)}
    return [{"name": name, "about": game.pitch, "text": game.text} for name, game in loaded.items()]


def check(text: str) -> Json:
    try:
        return {"mistakes": [], "tables": [asdict(table) for table in games.survey(loading.load(text))]}
    except Mistakes as found:
        return {"mistakes": [mistake._asdict() for mistake in found.mistakes]}


async def fights(text: str) -> Json:
    """The even fights for a game's foes. It is apart from `check`, and in the worker process, as it takes seconds."""
    try:
        game = await asyncio.to_thread(loading.load, text)
        tables = await worker.run_step(0, partial(even_fights, game)) if game.foes else []
    except Refusal as refusal:
        return {"mistake": str(refusal)}
    return {"tables": [asdict(table) for table in tables]}


class Workshop:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._unplayed: Unplayed | None = None
        self._saved: list[str] = []
        """The watched file's text when it was last in play, and as it has been saved since."""

    async def campaign(self) -> Json:
        def read(table: Table) -> Json:
            ruleset, foe = table.ruleset, table.records.named(welcome.FOE)
            hero = next((listed.name for listed in table.roster() if listed.played), welcome.HERO)
            return {
                "id": str(table.campaign.id),
                "name": table.campaign.name,
                "game": ruleset.title,
                "text": file.text if (file := file_of(ruleset)) else None,
                "welcome": welcome.to_html(welcome.tour(ruleset, foe_is_here=foe is not None, hero=hero)),
                "unplayed": self._unplayed and asdict(self._unplayed),
            }

        return await self._channel.read(read)

    async def start(self, game: Game) -> Answer:
        """Start a new campaign in this game, with the ready foe."""
        name = await self._channel.read(lambda table: table.store.free_campaign_name(table.seat.guild, game.title))
        if await self._channel.read(lambda table: table.fight_here is not None):
            await self._channel.run(GM, "/fight end")
        answer = await self._channel.run(GM, f"/campaign start name:{name}", _upload(game))
        if not answer.private:
            await self._channel.run(GM, welcome.making_the_foe(game.ruleset))
        return answer

    async def change(self, game: Game, base: str | None) -> Answer:
        """Change the campaign's game. `base` is the text that was in play when the edit began.

        The bot's question is left for the GM to answer if the change rests on a guess, drops anything from a sheet, or
        may take back a change that was made meanwhile.
        """
        overtaken = await self._channel.read(versions.text_of) != base
        question = await self._channel.run(GM, "/campaign game", _upload(game))
        confirm = question.button("Confirm")
        if confirm is None or overtaken or await self._channel.read(editing.needs_a_look):
            return question
        answer = await self._channel.press(GM, question.messages[0].id, confirm)
        if not answer.private:
            self._channel.dismiss(GM, question.messages[0].id)
        return answer

    async def watch(self, path: Path, played: bytes) -> None:
        """Take up each saved change to the file that this channel's campaign was started from."""
        campaign = await self._channel.read(lambda table: table.campaign.id)
        taken = seen = played
        self._saved = [reading.text_of(played)]
        while True:
            await asyncio.sleep(LOOK_EVERY)
            try:
                earlier, seen = seen, contents(path)
            except Trouble:  # Many editors save by putting a new file in the old one's place.
                continue
            # Only what is the same twice running, so that half of a save is never played.
            if seen == earlier and seen != taken:
                taken, self._unplayed = seen, await self._take_up(seen, path.name, campaign)
                print(self._unplayed.why if self._unplayed else f"Now playing {path.name} as saved.", flush=True)
                self._channel.announce()

    async def _take_up(self, data: bytes, name: str, campaign: int) -> Unplayed | None:
        text = None
        try:
            text = reading.text_of(data)
            game = loading.load(data)
            if await self._channel.read(lambda table: table.campaign.id) != campaign:
                return Unplayed(text, f"{name} was not taken up, as another campaign is being played.")
            playing = await self._channel.read(versions.text_of)
            base = playing if playing in self._saved else None
            self._saved = [*(self._saved if base is None else [base]), game.text]
            if playing != game.text and (await self.change(game, base)).private:
                return Unplayed(text, f"{name} was not taken up yet. Sit as the GM to see why.")
        except (Mistakes, Mistake) as mistakes:
            return Unplayed(text, f"{name} was not taken up.\n{mistakes}")
        return None


def _upload(game: Game) -> Upload:
    return Upload("game.yaml", game.text.encode())
