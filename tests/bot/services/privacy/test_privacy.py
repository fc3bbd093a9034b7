import json

import pytest

from bot.services.characters import editing, faults
from bot.services.janitor import Janitor
from bot.services.privacy import erasure, sheet_notes
from bot.services.rolls import play
from bot.storage.errors import Unavailable
from tests.support.databases import on_sqlite_and_one_on_postgres
from tests.support.evening import GAMES, export, play_evening, upload
from tests.support.game import Reply
from tests.support.seats import AGILITY
from tests.support.stored import traces_in

pytestmark = pytest.mark.both_databases


async def erase(member):
    done = await member.press(await member.refused("privacy erase"), "Confirm")
    assert "is erased" in done
    assert done.private


@pytest.fixture(params=["built in", "game file"])
async def from_a_file(request, gm):
    """Runs a test in the d6 game, and again in a game file that has Agility too."""
    if request.param == "game file":
        text = GAMES["d20"].text.replace("Dexterity", "Agility")
        await gm("campaign start", name="Homebrew", file=("game.yaml", text.encode()))
    return request.param == "game file"


async def own_data(member):
    (data,) = (await (await member.refused("privacy export")).files()).values()
    return data.decode()


async def test_show_counts_what_is_held_in_each_campaign(game, gm, ana, ben):
    assert "Nothing." in await ana.refused("privacy show")
    await ana("newchar", name="Jack")
    await ana("roll", dice="1d6")
    await gm("gm mute", member=ana)
    await gm.at(game.guild.create_text_channel("b"))("campaign start", name="Second", system="d6")
    shown = await ana.refused("privacy show")
    assert "Main: 1 character, 2 rolls or other changes, a mute" in shown
    assert "Second" not in shown
    assert "Nothing." in await ben.refused("privacy show")


async def test_an_export_has_their_own_and_no_secret_that_they_may_not_view(game, gm, ana, ben):
    await gm("campaign rule", name="foe_numbers", value="hidden")
    await ana("newchar", name="Jack")
    await ben("newchar", name="Mira")
    await gm.privately("gm npc", name="Lurker", hidden=True)
    await gm.privately("gm npc", name="Ogre", stats="agi 77")
    await ana.privately("check", trait="Agility", secret="me", note="mine alone")
    await ana("check", trait="Hearing", secret="blind")
    await ben.privately("oppose", trait="Strength", target="Jack", secret="me", note="his alone")
    await ben("roll", dice="1d6 none of hers")
    await gm("attack", character="Lurker", target="Jack", secret="gm")
    await gm("oppose", trait="Agility", character="Ogre", target="Jack")
    await gm("gm mute", member=ana)

    text = await own_data(ana)
    assert "mine alone" in text
    assert "Ogre wins against Jack" in text
    assert not [secret for secret in ("Hearing", "his alone", "none of hers", "Lurker", "77 +") if secret in text]
    data = json.loads(text)
    assert [entry.keys() & {"result"} for entry in data["entries"] if entry["secret"] == "blind"] == [set()]
    assert data["standing"][0]["muted"]
    assert "Jack" in await game.stranger()("char import", file=upload(data["characters"][0]["file"]))


@pytest.mark.sampled
async def test_erasure_leaves_no_byte_of_their_id_names_or_notes(game, gm, ana, ben, from_a_file):
    words = ["Xanthippe", "Quillon", "Zebulon", "fearsgeese", "hatesowls", "mydiary", "gmscribble", "lovelocket"]
    words += ["whisper", "rollnote", "claimnote", "callnote", "awardreason", "tinkering", "Yorick"]
    await ana("newchar", name="Xanthippe", faults="fearsgeese")
    await ben("newchar", name="Mira")
    await ana("char rename", name="Quillon")
    await ana("fault add", fault="hatesowls")
    await ana("char edit", notes="mydiary")
    await gm("gm set", character="Quillon", field="Notes", value="gmscribble")
    await gm("gm give", character="Quillon", item="lovelocket")
    await ana("gear drop", item="lovelocket")
    await gm("gm undo")
    await gm("gm award", character="Quillon", count=3, reason="awardreason")
    await ana.privately("check", trait="Agility", secret="me", note="whisper")
    await ana.privately("reroll")
    await ana("check", trait="Agility", secret="gm", note="whisper")
    await ana("roll", dice="2d6 rollnote")
    await gm.press(await ana("fault claim", fault="hatesowls", note="claimnote"), "Decline")
    await ana("check", trait="Agility", fault="fearsgeese")
    if from_a_file:  # Its skills are only those of the file.
        await ana("track", name="tinkering", change="4")
    else:
        await ana("char edit", skills="tinkering (dex) 4, balance 2")
    await ben("attack", target="Quillon", note=f"take that, <@{ana.id}>")
    await ben("char edit", notes=f"owes <@{ana.id}>")
    (file,) = (await (await ana.privately("char export")).files()).items()
    await ana("char import", file=file, name="Zebulon")
    await gm("campaign appoint", who=ana)
    await gm("gm undo")
    await gm("campaign appoint", who=ana)
    await ana("gm call", trait="Agility", note="callnote")
    await gm.privately("gm npc", name="Pet")
    await gm("gm transfer", character="Pet", member=ana)
    await gm("gm transfer", character="Pet", member=ben)
    elsewhere = game.guild.create_text_channel("b")
    await gm.at(elsewhere)("campaign start", name="Second", system="d6")
    await ana.at(elsewhere)("newchar", name="Yorick")
    await ana.at(elsewhere)("char retire")
    await gm("gm mute", member=ana)
    assert len(traces_in(game.url, await game.snapshot(), ana.id, *words)) >= len(words) + 1

    await erase(ana)

    assert traces_in(game.url, await game.snapshot(), ana.id, *words) == []
    assert "muted you" in await ana.refused("newchar", name="Again")
    assert "Pet" in await ben("sheet", character="Pet")
    assert "Someone is muted" in await gm.privately("gm log")
    await game.stranger()("campaign import", file=upload((await export(gm))["json"]))


async def test_their_notes_leave_every_sheet_that_outlives_them_and_nobody_elses_do(game, gm, ana, ben):
    hers = ["oldsecret", "newsecret", "struckout", "petlore", "askedfor", "fromfile", "asagm"]
    await ben("newchar", name="Mira")
    await ana("newchar", name="Jack")
    await ana("char edit", character="Stash", add_note="oldsecret")
    await ben("char edit", character="Stash", add_note="bensown")
    await ana("char edit", character="Stash", add_note="struckout")
    await ben("char edit", character="Stash", remove_note="struckout")
    await gm("gm set", character="Stash", field="Notes", value="oldsecret; bensown; gmsown")
    await ana("char edit", add_note="petlore")
    await ana("check", trait="Agility")
    await gm.press(await ana("char edit", skills="balance 2", add_note="askedfor"), "Approve")
    (file,) = (await (await ana.privately("char export")).files()).values()
    await gm.press(await ana("char import", file=upload(file.replace(b"petlore", b"fromfile")), name="Twin"), "Approve")
    await gm("gm transfer", character="Jack, Twin", member=ben)
    request = await ben("char edit", character="Jack", skills="balance 3", notes="petlore; more")
    await gm("campaign appoint", who=ana)
    await ana.privately("gm npc", name="Ogre")
    await ana.privately("char edit", character="Ogre", add_note="foelore")
    await ana("char edit", character="Mira", add_note="asagm")
    await gm("campaign dismiss", who=ana)
    await ana("char edit", character="Stash", add_note="newsecret")
    await ben("char edit", character="Stash", notes="benslast")
    await gm("gm undo")
    await ben("char edit", character="Stash", notes="newsecret; benslatest")
    held = await own_data(ana)
    assert [note for note in hers if note not in held] == []

    await gm("campaign import", file=upload((await export(gm))["json"]), name="Copy")
    await erase(ana)

    assert traces_in(game.url, await game.snapshot(), ana.id, *hers) == []
    assert "already been settled" in await gm.press(request, "Approve")
    assert "Note: foelore" in await gm.full_sheet(character="Ogre")
    await gm("gm undo")
    assert (await ben("sheet", character="Stash")).text.endswith("copper\nNote: bensown\nNote: gmsown")
    await erase(ben)
    assert traces_in(game.url, await game.snapshot(), ben.id, "bensown", "benslast", "benslatest") == []
    assert "Note: gmsown" in await gm("sheet", character="Stash")


async def test_other_peoples_history_reads_and_mends_after_an_erasure(game, gm, ana, ben):
    await ana("newchar", name="Jack")
    await ben("newchar", name="Mira")
    await gm.privately("gm npc", name="Ogre")
    await gm("gm award", character="Mira", count=2)
    await gm("attack", character="Ogre", target="Mira", faces=[4, 2, 4])
    hers = await ana("attack", target="Mira", faces=[4, 2, 1])
    await gm("gm damage", character="Mira", amount="2")
    await ana.privately("check", trait="Stealth", secret="me")
    assert "HP 13/32" in await ben("sheet")

    await erase(ana)

    assert "HP 13/32" in await ben("sheet")
    history = await ben.read_on(await ben("history"), "Older")
    assert "Someone hits Mira for 7" in history
    assert "Stealth" not in history + (await gm.privately("gm log")).text
    assert "erased their data" in await ben.press(hers, "Re-roll")
    assert "Mira: HP 23/32" in await ben("reroll", faces=[6])
    assert "Mira: HP 25/32" in await gm("gm undo", entry="7")
    assert "HP 32/32" in await ana("newchar", name="Jack")


@on_sqlite_and_one_on_postgres("system", GAMES)
@pytest.mark.sampled
async def test_no_button_or_undo_brings_an_erased_member_back(game, gm, ana, system):
    replies = await play_evening(game, system)
    await erase(ana)
    assert "Someone" not in await gm("fight status")
    assert "already been settled" in await gm.press(replies["claim"], "Award")
    assert "already been settled" in await gm.press(replies["request"], "Approve")
    for number in (await gm.suggestions("gm undo", "entry")).values():
        await gm.slash("gm undo", entry=number)
    assert traces_in(game.url, await game.snapshot(), ana.id, "Jack", "heights") == []


async def test_a_turn_is_never_handed_back_to_an_erased_character(gm, ana, ben):
    await gm("campaign rule", name="initiative", value="individual")
    await ana("newchar", name="Jack")
    await ben("newchar", name="Mira")
    await gm("fight start", faces=[6, 1])
    await gm("fight next")
    await erase(ana)
    await gm.slash("gm undo")
    assert "Mira's turn" in await gm("fight status")


async def test_an_erased_character_leaves_a_group_that_is_gathering(game, gm, ana, ben):
    await gm("campaign start", name="Knights", system="frayed")
    for member, name in ((ana, "Jack"), (ben, "Mira"), (gm, "Dee")):
        await member("newchar", name=name)
    call = await gm("gm call", trait="Luck", group=True)
    await ana.press(call, "^Roll$")
    await erase(ana)
    await ben.press(call, "^Roll$")
    assert "In the group: Mira" in call


async def test_a_server_reaches_only_itself_and_a_direct_message_every_server(game, ana):
    manager = game.stranger()
    guild = manager.channel.guild
    abroad = type(ana)(game, guild.add_member(ana.actor.user), manager.channel)
    await ana("newchar", name="Jack")
    await abroad("newchar", name="Yorick")
    assert "Yorick" not in await own_data(ana)
    await erase(ana)
    await ana("newchar", name="Jack")

    user = ana.actor.user
    (data,) = (await Reply(await user.slash("privacy export")).files()).values()
    assert [each["file"]["name"] for each in json.loads(data)["characters"]] == ["Jack", "Yorick"]
    (message, button), _ = Reply(await user.slash("privacy erase")).controls
    assert "every server" in Reply(await user.click(message, custom_id=button["custom_id"]))
    assert traces_in(game.url, await game.snapshot(), ana.id, "Jack", "Yorick") == []


async def test_a_long_history_is_cleared_in_short_writes_and_the_janitor_finishes_one_cut_off(url, player, monkeypatch):
    other = player.but(member=5)
    await player.newchar("Xanthippe")
    await other.newchar("Mira")
    await player.write(faults.add, "fearsgeese")
    await player.write(editing.edit, "Stash", {"add_note": "stashnote"})
    await other.write(editing.edit, "Stash", {"add_note": "another"})
    monkeypatch.setattr(erasure, "OPEN_ACTIONS", 10)
    monkeypatch.setattr(sheet_notes, "_AT_ONCE", 3)
    for each, note in [(player, "rollnote"), (other, "kept")] * 50:  # An erasure clears 20 in a write.
        await each.write(play.check, AGILITY, None, None, None, note)

    async def cut_off(*_):
        raise Unavailable

    with monkeypatch.context() as patched:
        patched.setattr(erasure, "finish", cut_off)
        done = await player.erase()
    assert "will be cleared" in done.lines[0]
    assert traces_in(url, await player.rows(), player.member, "rollnote")

    await Janitor(player.referee.database, lambda: 0, lambda guild: True, lambda guild: True).do_rounds()
    rows = await player.rows()
    assert traces_in(url, rows, player.member, "Xanthippe", "fearsgeese", "rollnote", "stashnote") == []
    assert sum("kept" in row.body for row in rows["entries"]) == 50


async def test_no_stale_copy_in_the_spare_room_of_a_page_outlasts_an_erasure(url, player):
    await player.newchar("Xanthippe")

    def leave_a_copy(store):
        """As SQLite now and then does when it moves a row."""
        for statement in (
            "PRAGMA secure_delete = OFF",
            f"INSERT INTO ties SELECT 1, {player.member}, id FROM campaigns",
            "DELETE FROM ties WHERE guild = 1",
            "PRAGMA secure_delete = ON",
        ):
            if url.startswith("sqlite") or "PRAGMA" not in statement:
                store.connection.exec_driver_sql(statement)

    await player.referee.database.read(leave_a_copy)
    await player.erase()
    assert traces_in(url, await player.rows(), player.member, "Xanthippe") == []


async def test_an_undo_that_an_erased_members_entry_blocks_does_not_ask_to_undo_that(gm, ana, ben, from_a_file):
    await ana("newchar", name="Jack")
    await ben("newchar", name="Mira")
    await gm("gm give", character="Mira", item="lute")
    (gift,) = (await gm.suggestions("gm undo", "entry", "lute")).values()
    await ben("gear give", item="lute", to="Jack")
    await erase(ana)
    assert "that one is closed" in await gm.refused("gm undo", entry=gift)
