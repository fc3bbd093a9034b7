"""Every later version must open what each release stored and exported, and play on from there."""

import json
import time
from dataclasses import replace
from pathlib import Path

import pytest

from bot.services.janitor import Janitor
from bot.storage import sweeping
from bot.storage.database import Database
from bot.storage.engines import async_url
from bot.storage.maintenance import connected
from bot.storage.migrate import migrate
from bot.ui import responder
from tests.support.databases import KINDS, lay_fixture
from tests.support.evening import upload
from tests.support.game import playing
from tests.support.stored import traces_in

FOLDERS = {folder.name: folder for folder in sorted((Path(__file__).parents[3] / "fixtures").glob("format*"))}
IDS = {name: json.loads((folder / "ids.json").read_bytes()) for name, folder in FOLDERS.items()}


def each(*only):
    """Every campaign of every format, or of those named. PostgreSQL holds the same rows, so it takes one a format."""
    cases = [
        (name, system, kind)
        for name in IDS
        for system in IDS[name]["campaigns"]
        for kind in (KINDS if system == "d6" else KINDS[:1])
        if set(only) <= {name, system}
    ]
    return pytest.mark.parametrize(("saved", "system", "blank_url"), cases, indirect=["blank_url"])


@pytest.fixture
async def old_game(saved, system, blank_url, monkeypatch):
    """The old database, with the simulated members and channel standing in for those that it names."""
    ids = IDS[saved]
    await lay_fixture(FOLDERS[saved] / "database.sqlite", blank_url)
    await migrate(blank_url)
    async with playing(blank_url) as game:
        members, seat_of = {getattr(game, name).id: was for name, was in ids["members"].items()}, responder.seat_of

        def old_seat(*arguments):
            seat, channel = seat_of(*arguments), (ids["campaigns"].get(system) or ids[system])["channel"]
            fresh = seat.interaction + 2**61  # The simulator's ids repeat from run to run.
            return replace(seat, guild=ids["server"], channel=channel, member=members[seat.member], interaction=fresh)

        monkeypatch.setattr(responder, "seat_of", old_seat)
        yield game


async def play_on(gm):
    assert "HP 193/200 · Re-rolls: 4" in await gm("sheet", character="Jack")
    assert "Round 1" in await gm("fight status")
    assert "Jack spends a token" in await gm("reroll", character="Jack")
    (damage,) = (await gm.suggestions("gm undo", "entry", "takes 7")).values()
    assert "Undone: Jack takes 7 damage" in await gm("gm undo", entry=damage)
    assert "HP 200/200 · Re-rolls: 3" in await gm("sheet", character="Jack")
    assert "Jack: Re-rolls: 4" in await gm("gm undo")
    assert "Undone: Jack" in await gm("gm undo")
    assert "Moonfang" in await gm.read_on(await gm("gear shop"))
    assert "Lurker" not in await gm("char list")


@each()
@pytest.mark.sampled
async def test_the_database_opens_and_plays_on(old_game):
    await play_on(old_game.gm)


@each()
@pytest.mark.sampled
async def test_old_buttons_still_work(old_game, saved, system):
    def press_old(member, message, label):
        return member.press_id(IDS[saved]["campaigns"][system]["buttons"][message][label])

    gm, ana, ben = old_game.gm, old_game.ana, old_game.ben
    rerolled = await press_old(ana, "attack", "Re-roll")
    if "Re-roll which?" in rerolled:
        rerolled = await ana.press(rerolled, "^Jack's (hit|attack)(?! 2)")
    assert "Jack spends a token" in rerolled
    assert "The GM's secret" not in await press_old(ana, "blind", "View")
    assert "The GM's secret" in await press_old(gm, "blind", "View")
    assert "Mira" in await press_old(ben, "call", "Roll")
    one_at_a_time = system == "d20"
    assert ("Round 1: Ogre's turn" if one_at_a_time else "Round 2") in await press_old(gm, "turn", "Next")
    assert "Re-rolls: 4" in await press_old(gm, "claim", "Award")
    assert "Jack's twin is imported" in await press_old(gm, "request", "Approve")
    await gm("fight end")
    assert "Mira is edited" in await press_old(gm, "edit", "Approve")


@pytest.mark.parametrize(("saved", "system"), [(name, system) for name in IDS for system in IDS[name]["campaigns"]])
@pytest.mark.sampled
async def test_the_exports_import_and_play_on(gm, saved, system):
    await gm("campaign import", file=upload((FOLDERS[saved] / f"{system}-campaign.json").read_bytes()))
    await play_on(gm)
    character = upload((FOLDERS[saved] / f"{system}-character.json").read_bytes())
    assert "Moonfang" in await gm("char import", file=character, name="Mira again")


@pytest.mark.both_databases
@pytest.mark.parametrize("saved", FOLDERS)
@pytest.mark.sampled
async def test_an_export_in_parts_imports_and_plays_on(gm, saved):
    parts = sorted(FOLDERS[saved].glob("*.zip"))
    assert len(parts) > 1
    for path in parts:
        await gm.slash("campaign import", file=upload(path.read_bytes()))
    await play_on(gm)


@each("d6")
async def test_a_member_is_erased_from_old_entries(old_game, saved):
    """From all of the server's campaigns."""
    ana, was = old_game.ana, IDS[saved]["members"]["ana"]
    words = ("Jack", "heights", "The ladder", "for the weather")
    assert len(traces_in(old_game.url, await old_game.snapshot(), was, *words)) > len(words)
    assert "is erased" in await ana.press(await ana.privately("privacy erase"), "Confirm")
    assert traces_in(old_game.url, await old_game.snapshot(), was, *words) == []
    assert "Someone" in await old_game.gm.read_on(await old_game.gm("history"), "Older")


@each("format1", "d6")
async def test_an_old_reroll_is_undone_with_its_roll(old_game):
    gm = old_game.gm
    (reroll,) = (await gm.suggestions("gm undo", "entry", "Jack spends")).values()
    asked = await gm.refused("gm undo", entry=reroll)
    assert "Jack: Re-rolls: 5" in await gm.press(asked, "Undo all of")


@each("format1", "frayed")
async def test_an_old_frayed_character_spends_endurance_rests_and_gains_a_level(old_game):
    gm, ana = old_game.gm, old_game.ana
    await gm("gm give", character="Jack", item="Bless")
    assert "Endurance 198/200" in await ana("use", ability="Bless", character="Jack")
    assert "Endurance 200/200" in await gm("gm rest")
    menu = await ana.press(await gm("gm xp", character="Jack", amount=100), "^Level up$")
    assert "Jack reaches level 2" in await ana.choose(menu, "Melee to rank 5")


@pytest.mark.parametrize(("saved", "system"), [(name, "ready") for name in IDS if "ready" in IDS[name]])
async def test_a_ready_game_keeps_its_offers_renames_shared_sheets_and_journal(old_game, saved):
    gm, ana = old_game.gm, old_game.ana
    assert "On the mend" in await ana.press_id(IDS[saved]["ready"]["buttons"]["Spend a coin"])
    await the_table_is_whole(gm)


@pytest.mark.parametrize("saved", [name for name in IDS if "ready" in IDS[name]])
async def test_a_ready_games_export_imports_whole(gm, saved):
    await gm("campaign import", file=upload((FOLDERS[saved] / "ready-campaign.json").read_bytes()))
    await the_table_is_whole(gm)


async def the_table_is_whole(gm):
    assert "Strain 4/9" in await gm.read_on(await gm.full_sheet(character="Cross"))
    assert "Heat 7" in await gm.slash("sheet", character="Crew")
    assert "Geodes 3" in await gm.slash("sheet", character="Stash")
    home = await gm.privately("campaign show")
    assert ("Alarm ●●○○○○ 2/6" in home, "Flood ○○○○ 0/4 (hidden)" in home) == (True, True)
    assert "Keeps the inn." in await gm.slash("note", name="Marta")
    assert "She is a spy." in await gm.privately("note", name="Plot")
    assert "Rain" in await gm("roll", dice="Sky", faces=[3, 4])


@each("format2")
async def test_what_a_campaign_defined_is_still_there(old_game):
    gm, ana, ben = old_game.gm, old_game.ana, old_game.ben
    assert "Dash" in await ana("roll", dice="Dash")
    assert "Woods" in await gm("roll", dice="Woods")
    assert "pies" in await gm.read_on(await gm("gear shop"))
    assert "Cinders" in await ben("use", ability="Cinders", target="Ogre")
    sheet = await ben("sheet")
    assert all(kept in sheet for kept in ("Wary", "Candles", "Experience"))


@each("format2", "d20")
async def test_an_old_game_file_is_changed_and_every_change_of_it_is_undone(old_game):
    gm = old_game.gm
    (text,) = (await (await gm.privately("campaign game")).files()).values()
    edited = text.replace(b"Strength", b"Might").replace(b"sword", b"sabre")
    await gm.press(await gm.privately("campaign game", file=("game.yaml", edited)), "Confirm")
    assert "Might 4" in await gm("sheet", character="Jack")
    await gm("gm undo")
    await play_on(gm)
    await gm("gm undo", entry="6")  # A house rule closed the old change of rules.
    asked = await gm.refused("gm undo", entry="4")
    assert "The stat Charm becomes Charisma." in asked
    await gm.press(asked, "Confirm")
    for name in ("Jack", "Ogre"):
        assert "Charisma −1" in await gm.slash("sheet", character=name)


@pytest.mark.both_databases
@pytest.mark.parametrize("plays", [False, True])
async def test_a_server_that_had_left_before_the_upgrade_is_erased_unless_it_plays(blank_url, plays):
    server, day = IDS["format2"]["server"], 24 * 60 * 60
    await lay_fixture(FOLDERS["format2"] / "database.sqlite", blank_url)
    async with connected(async_url(blank_url)) as connection:
        await connection.exec_driver_sql(f"INSERT INTO facts VALUES ('left:{server}', '0')")
    await migrate(blank_url)
    database = Database(blank_url)
    try:
        janitor = Janitor(database, time.time, lambda _: True, lambda _: False)
        await janitor.do_rounds(179 * day)
        assert await database.read(sweeping.servers) == {server}
        if plays:
            await janitor.heard_from(server)
        await janitor.do_rounds(2 * day)
        assert await database.read(sweeping.servers) == ({server} if plays else set())
    finally:
        await database.close()


async def test_an_old_table_is_rolled_as_digits_or_says_that_it_looks_misread(gm, ana):
    old = json.loads((FOLDERS["format2"] / "d6-campaign.json").read_bytes())
    for name, spans in {"Omens": ((11, 36), (37, 66)), "Sky": ((2, 6), (7, 10))}.items():
        rows = [{"low": low, "high": high, "text": f"From {low}"} for low, high in spans]
        old["definitions"].append({"kind": "random table", "name": name, "rows": rows})
    await gm("campaign import", file=upload(old))
    omen = await ana("roll", dice="Omens", faces=[4, 1])
    assert ("Omens: From 37" in omen, "misread" in omen) == (True, False)
    for reply in (
        await ana("roll", dice="Sky"),
        await gm.privately("odds roll", dice="Sky"),
        await gm.privately("gm table", name="Sky"),
    ):
        assert "may have misread Sky, as it is rolled on 2d5" in reply
    await gm.privately("gm table", name="Sky", entries="2-6 Sun; 7-9 Fog; 10+ Rain")
    assert "misread" not in await ana("roll", dice="Sky", faces=[6, 6])
