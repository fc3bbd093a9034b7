import asyncio
import csv
import io
import zipfile

import pytest
from markdown_it import MarkdownIt

from bot.services.core.views import Notice
from bot.services.rolls import amounts
from bot.services.transfer import exporting, importing, packing
from bot.storage import snapshot
from bot.ui import render
from rules import Refusal
from tests.support.databases import on_sqlite_and_one_on_postgres
from tests.support.evening import GAMES, assert_imports_the_same, export, play_evening, upload

pytestmark = pytest.mark.both_databases


@on_sqlite_and_one_on_postgres("system", GAMES)
@pytest.mark.sampled
async def test_a_round_trip_changes_nothing(game, gm, system):
    await play_evening(game, system)
    await assert_imports_the_same(game, gm)


@pytest.mark.sampled
async def test_a_copy_plays_on_as_the_original_does(game, gm, ana, ben):
    await play_evening(game, "d6")
    channel = game.guild.create_text_channel("copy")
    await gm.at(channel)("campaign import", file=upload((await export(gm))["json"]))

    async def play_on(gm, ana):
        await gm("gm undo")
        await ana("reroll")
        await gm("gm undo")
        await gm("gm undo")
        return [(await each).text for each in (gm.privately("char list", hidden=True), ana("fight status"))]

    original = await play_on(gm, ana)
    assert [text.replace("d6 2", "d6") for text in await play_on(gm.at(channel), ana.at(channel))] == original
    assert "Lurker" not in await ana.at(channel)("char list")


async def test_only_a_gm_exports_and_only_what_was_played(gm, ana):
    assert "nothing to export" in await gm.refused("campaign export")
    await ana("newchar", name="Jack")
    assert "Only a GM" in await ana.refused("campaign export")


async def test_other_members_own_secrets_are_in_no_file_and_statuses_still_mend(game, gm, ana, ben):
    await ana("newchar", name="Jack")
    await ben("newchar", name="Mira")
    await gm("gm award", character="Jack", count=2)
    await ben("attack", target="Jack", faces=[4, 2, 4])
    await ana.privately("check", trait="Stealth", secret="me", note="pickpocket", faces=[1])
    await ana.privately("reroll", faces=[2])
    await ana.privately("roll", dice="1d977", secret="me", faces=[913])
    await gm.privately("roll", dice="1d20 my own", secret="me")

    files = await export(gm)
    for data in files.values():
        assert not [secret for secret in (b"Stealth", b"pickpocket", b"1d977", b"[913]") if secret in data]
        assert b"my own" in data

    channel = game.guild.create_text_channel("copy")
    await gm.at(channel)("campaign import", file=upload(files["json"]))
    assert "Mira misses Jack" in await ana.at(channel)("reroll", faces=[6])
    assert "HP 32/32 · Re-rolls: 0" in await ana.at(channel)("sheet")
    assert "secret" not in await gm.at(channel).privately("gm log")


async def test_what_people_typed_stays_text(gm, ana):
    typed = [
        "=1+1",
        "+1",
        "-1",
        "@SUM(A1)",
        '"; =1',
        "<b>x</b> &amp; `y`",
        "[a](b) ![c](d) *e* ~~f~~",
        "www.a.b http://c.d",
    ]
    name = "=# [x]: *y*"
    await ana("newchar", name=name)
    for note in typed:
        await ana("check", trait="Agility", note=note, faces=[4])
    for fault in ("# big", "1. one", "- two", "[ref]: url"):
        await ana("fault add", fault=fault)
        await gm("say", text=fault)
    files = await export(gm)

    rows = list(csv.DictReader(io.StringIO(files["csv"].decode("utf-8-sig"))))
    assert [row["note"] for row in rows] == [f"'{note}" for note in typed[:4]] + typed[4:]
    assert {(row["character"], row["faces"], row["result"]) for row in rows} == {
        (f"'{name}", "[4]", f"'{name} succeeds")
    }

    blocks = MarkdownIt("gfm-like").parse(files["md"].decode())
    spans = [span for block in blocks for span in block.children or ()]
    assert all(span.type == "text" for span in spans)
    assert sum(block.type == "heading_open" for block in blocks) <= 4
    read = {span.content for span in spans}
    assert read >= {*(f"Note: {note}" for note in typed), "# big", "1. one", "- two", "[ref]: url"}
    assert "⟦" not in files["md"].decode() + files["csv"].decode()


ORACLE = """
name: Omens
stats: Nerve
hp: 4
counters:
  Dread: {max: 3, start: 0}
check:
  roll: 1d6 + trait
  results:
    Calm: roll > 3
    Shaken: {when: otherwise, self: {Dread: 1d4}, draw: Omen}
events:
  Panic: {when: Dread >= 3, self: {damage: 1d4}}
tables:
  Omen: 1-3 A crow = bad luck [so they say]; 4-6 Silence
"""


async def test_the_recap_is_a_story_without_ids_dice_bookkeeping_or_what_was_undone(gm, ana, ben):
    await gm("campaign start", name="Omens", file=("omens.yaml", ORACLE.encode()))
    await ana("newchar", name="Jo")
    await gm("campaign appoint", who=ben)
    await gm("gm award", character="Jo")
    await gm("gm damage", character="Jo", amount="2")
    await gm("gm undo")
    await ana("roll", dice="1d20")
    await ana("check", trait="Nerve", note="At the door", faces=[6])
    await ana("reroll", faces=[1, 4, 2, 4])
    await ana("check", trait="Nerve", faces=[5])
    told = (await export(gm))["md"].decode()
    assert told.partition("## Characters\n\n")[2].startswith("- Jo: HP 0/4, down\n\n## 2")
    assert told.rpartition("\n\n")[2].splitlines() == [
        "- Jo joins the campaign.",
        "- Jo is awarded 1 token.",
        "- Jo: Shaken (Nerve). Omen: A crow = bad luck [so they say]. "
        "Jo: Dread +3. Jo: Panic. Jo: 4 damage. Jo goes down.",
        "  - Note: At the door",
        "- Jo: Calm (Nerve).",
    ]


async def test_an_export_is_of_one_moment_while_play_goes_on(player, monkeypatch):
    monkeypatch.setattr(snapshot, "AT_ONCE", 2)
    await player.newchar("Jack")
    for _ in range(30):
        await player.write(amounts.damage, "Jack", "1")
    exported = asyncio.create_task(exporting.export_campaign(player.referee, player.seat()))
    writes = 0
    while not exported.done():
        await player.write(amounts.heal if writes % 2 == 0 else amounts.damage, "Jack", "1")
        writes += 1
    assert writes > 2

    other = player.but(guild=9)
    arrival = await importing.import_campaign(other.referee, other.seat(), exported.result().parts[0][1])
    assert not any("edited" in line for line in arrival.after)


@pytest.mark.sampled
async def test_a_large_campaign_comes_in_parts_that_fit_and_import(player):
    await player.newchar("Jack")
    await asyncio.gather(*(player.check() for _ in range(400)))
    limit = 12_000
    made = await exporting.export_campaign(player.referee, player.seat(), limit)
    assert len(made.parts) > 2
    assert all(len(data) <= limit for _, data in (*made.parts, *made.recap, *made.rolls))
    sheets = [zipfile.ZipFile(io.BytesIO(data)) for _, data in made.rolls]
    pieces = [each.read(name).decode("utf-8-sig") for each in sheets for name in each.namelist()]
    assert [int(row["entry"]) for piece in pieces for row in csv.DictReader(io.StringIO(piece))] == list(range(2, 402))

    other, parts = player.but(guild=9), [data for _, data in made.parts]

    async def give(data):
        return await importing.import_campaign(other.referee, other.seat(), data)

    with pytest.raises(Refusal, match="part 1 of that export comes next"):
        await give(parts[1])
    assert "Part 1 of" in (await give(parts[0])).title
    assert await other.read(lambda table: table.store.campaign_names(9)) == {}
    with pytest.raises(Refusal, match="part 2 of that export comes next"):
        await give(parts[2])
    with pytest.raises(Refusal, match="cut short"):
        await give(parts[1][:-100])
    for data in parts[1:]:
        await give(data)
    assert await other.read(lambda table: table.campaign.luck.count) == 400
    assert await other.status("Jack") == await player.status("Jack")
    assert (await other.rows())["facts"] == []


@pytest.mark.parametrize(("sizes", "loads"), [([1] * 21, [10, 10, 1]), ([10 * 2**20] * 3, [2, 1])])
def test_files_are_shared_among_messages_that_discord_takes(sizes, loads):
    card = render.page(packing.attach(Notice("Files"), [("a.zip", bytes(size)) for size in sizes])).notice
    assert [(len(each.files), each.private) for each in (card, *card.then)] == [(load, True) for load in loads]
