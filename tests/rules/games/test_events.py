"""A game file's events."""

from collections import Counter

import pytest

from rules import House, Intent, apply, games, resolve
from rules.effects import Does, Effect
from rules.odds.events import fates
from rules.play.events import Chain, Chains, Playing, happened
from rules.rolls import shared
from tests.support.brute_force import every_way
from tests.support.dice import Script
from tests.support.games import FILES, edited
from tests.support.scenes import Table, refusal

TEXT = (FILES / "events.yaml").read_text("utf-8")
GAME = games.load(TEXT)
TABLE = Table(GAME)


def following(game, party, effects, dice, known=()):
    own = [effect for effect in effects if effect.who == party.id]
    followed, left = Playing(dice).among(Chains.begun([Chain(game, House(), party).begun(own)]), known)
    return followed, left.of[party.id].party


def damage(*amounts):
    return [Effect(who=1, does=Does.DAMAGE, amount=amount) for amount in amounts]


def test_several_blows_in_one_entry_set_off_an_event_once_with_their_total():
    effects, left = following(GAME, TABLE.party(), damage(3, 2, 1), Script(2))
    assert list(happened(effects)) == ["Wounded", "Shock"]
    assert left.status.counters["Body"].value == 4


@pytest.mark.parametrize(("whom", "npc"), [("players", False), ("npcs", True)])
def test_an_event_can_be_for_one_side(whom, npc):
    game = games.load(edited(TEXT, "Wounded: {", f"Wounded: {{for: {whom}, "))
    theirs, others = (following(game, TABLE.party().but(npc=side), damage(5), Script(2))[0] for side in (npc, not npc))
    assert (list(happened(theirs)), list(happened(others))) == (["Wounded", "Shock"], ["Shock"])


def test_an_events_dice_are_kept_while_it_does_not_happen():
    party = TABLE.party()
    first, _ = following(GAME, party, damage(5), Script(1, 3))
    lapsed, _ = following(GAME, party, damage(1), Script(), first)
    assert not happened(lapsed)
    assert following(GAME, party, damage(5), Script(), lapsed)[0] == first


def test_events_that_feed_each_other_come_to_an_end():
    loop = "  Up: {when: Breath = 0, self: {Breath: +1}}\n  Down: {when: Breath = 1, self: {Breath: -1, damage: 1}}\n"
    game = games.load(TEXT + loop)
    effects, left = following(game, TABLE.party(), [Effect(who=1, does=Does.END_TURN)], Script())
    assert list(happened(effects)) == ["Second wind", "Down", "Up"]
    assert (left.status.hp, left.status.counters["Breath"].value) == (3, 1)


def test_an_event_that_cannot_be_worked_out_says_so_and_stops_nothing():
    game = games.load(edited(TEXT, "Body: -excess", "Body: -6 / Marks"))
    effects, _ = following(game, TABLE.party(), damage(5), Script(2))
    assert "can't be worked out" in happened(effects)["Wounded"].lines[0]
    assert "Shock" in happened(effects)


@pytest.mark.parametrize("attackers", [1, 2])
def test_odds_with_events_equal_brute_force(attackers):
    game = games.load(
        edited(TEXT, "1d8", "1d3 * 3", "roll > 1\n      target", "roll > 3\n      target", "-1d4", "-1d2")
    )
    orc, intent = TABLE.party(2), Intent(kind="attack")
    scene = TABLE.scene(TABLE.party(1), orc).but(fellows=(TABLE.party(3),) * (attackers - 1))

    def play(dice):
        effects, left = following(game, orc, resolve(game, scene, intent, dice).outcome.effects, dice)
        return tuple(happened(effects)), apply(left.status, game.judged(2, left.sheet, left.status, ())).down

    events, down = Counter(), 0
    for (names, is_down), chance in every_way(play).items():
        events.update(dict.fromkeys(names, chance))
        down += chance * is_down
    odds = fates(game, scene, game.plan(scene, intent), [orc])[2]
    assert (odds.events, odds.down) == (events, down)
    assert list(odds.events) == ["Wounded", "Shock", "Breaking point"]
    assert 0 < down < 1


def test_odds_with_events_that_reach_others_equal_brute_force():
    game = games.load((FILES / "watch.yaml").read_text("utf-8").replace("{Marks: +4}}\n", "{Marks: +4 * 1d2}}\n"))
    table, intent, common = Table(game), Intent(kind="attack"), shared.common("Crew", game.sheet_kinds["Crew"])
    wren, moth, orc, crew = (table.party(who).but(common=common) for who in (1, 2, 3, 4))
    orc, crew = orc.but(npc=True, status=orc.status.but(hp=3)), crew.but(sheet=crew.sheet.but(kind="Crew"))
    scene = table.scene(wren, orc).but(players=(wren, moth), shared=(crew,))

    def play(dice):
        effects = resolve(game, scene, intent, dice).outcome.effects
        chains = [Chain(game, House(), it).begun([e for e in effects if e.who == it.id]) for it in (wren, orc)]
        followed, _ = Playing(dice).among(Chains.begun(chains, [crew], lambda: [wren, moth]))
        return tuple((effect.who, effect.event.name) for effect in followed if effect.event and effect.event.lines)

    expected = Counter()
    for events, chance in every_way(play).items():
        expected.update(dict.fromkeys(events, chance))
    odds = fates(game, scene, game.plan(scene, intent), scene.cast)
    assert {(who, name): chance for who, own in odds.items() for name, chance in own.events.items()} == expected
    assert (odds[3].events["Last howl"], odds[2].events["Breaking point"], odds[4].events["Raid"]) == (0.5, 0.25, 0.125)


@pytest.mark.parametrize(
    ("event", "linked"),
    [
        ("{on: turn, self: {Stress: +1}, draw: Weather}", False),
        ("{when: Crew.Heat > 8, Crew: {Heat: -Crew.Tier}}", False),
        ("{when: Crew.Heat > 8, party: {Stress: +1}}", True),
        ("{on: turn, Crew: {Heat: +1}}", True),
        ("{on: turn, self: {Stress: Pull}}", True),
        ("{when: Stress > Crew.Heat, text: Hm.}", True),
        ("{on: turn, test: check, trait: Wits}", True),
    ],
)
def test_only_an_event_that_reads_or_changes_another_sheet_links_histories(event, linked):
    game = games.load((FILES / "heist.yaml").read_text("utf-8") + f"events:\n  It: {event}\n")
    assert game.events_are_linked == linked


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("on: turn, ", "", "Say what sets this off"),
        ("on: turn", "on: dawn", "This must be created, damage, turn, rest or level"),
        ("on: turn,", "on: turn, uses: 2,", "Nobody chooses to use an event, so it has no uses. Test a counter"),
        ("on: turn,", "on: turn, ask: {effort: 0 to 2},", "so it has no ask. Put that in an ability"),
        ("on: turn,", "on: turn, offers: {Rally: {self: {Breath: +1}}},", "no offers. Put that in an ability"),
        ("on: turn, self", "on: turn, target", "Line 46: An event has no target. Use self, party or a shared sheet"),
        ("on: turn,", "on: turn, test: save, against: Nerve,", "Write “test: check” and “trait: Nerve”"),
        ("on: turn,", "on: turn, needs: Body > 1,", "the word for that is “when”"),
        ("on: turn,", "on: turn, when: not foe,", "a line such as “for: players”"),
        ("Breath: +1", "Breath: +excess", "Nothing is called “excess”"),
        ("when: Marks >= 8", "when: Marks >= 1d8", "Line 41: This can't have dice"),
    ],
)
def test_a_slip_is_explained_by_its_line(old, new, said):
    assert said in refusal(games.load, edited(TEXT, old, new))


@pytest.mark.parametrize("section", ["abilities", "events"])
def test_a_bonus_that_no_roll_counts_is_refused_wherever_its_condition_is_defined(section):
    occasion = "on: rest, " if section == "events" else ""
    text = (
        "name: Bare\nstats: Grit\ncheck: {roll: 1d6, results: {Yes: roll > 3, No: otherwise}}\n"
        f"{section}:\n  Stiffen: {{{occasion}self: {{condition: Stiff}}, conditions: {{Stiff: -1}}}}\n"
    )
    assert "A bonus goes into modifier, which no roll uses" in refusal(games.load, text)
    assert games.load(text, stored=True)
