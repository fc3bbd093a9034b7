"""After any mix of actions, edits, re-rolls, blocks and undos, the log adds up to the sheets, in every system.

With spells, trades and levels in the mix as well, no coin or item is made or lost but by a deed that still stands.
"""

import asyncio
import random
import re
import shutil
from collections import Counter, defaultdict
from itertools import count

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.model.facts.abilities import Tracked
from bot.model.facts.advancement import Advanced
from bot.model.facts.amendments import Chose, Rerolled
from bot.model.facts.characters import Joined, TokensChanged
from bot.model.facts.rolls import Acted
from bot.services.abilities import conditions, teaching, tracking, using
from bot.services.campaigns import management
from bot.services.characters import advancement, editing, faults, foes
from bot.services.core import entry_views, presses, repertoire
from bot.services.core.seat import Seat
from bot.services.fights import turns
from bot.services.gear import handing_over, shop, stock
from bot.services.gm import gifts, set_and_rest, undo
from bot.services.referee import Referee
from bot.services.rolls import amendments, amounts, play, rerolls
from bot.services.taps import offers
from rules import SYSTEMS, House, Intent, Refusal, Status, apply, games, replay
from rules.effects import Does, overdraft
from rules.goods import stacks
from rules.play.events import causes, happened
from tests.support.databases import quick_database
from tests.support.dice import Script
from tests.support.games import BRINK, FILES
from tests.support.machines import run_machine
from tests.support.numbers import GRIT
from tests.support.things import PACK

NAMES = ("Ash", "Bram", "Cato")
KITS = {"d6": ("sabre, shield", "sabre, dagger", "hand spear, shield")}
"""Where the default kit would leave a rule out: a slash is what bleeds."""
ABILITIES = {
    "Blast": {"damage": "1d4", "half": True, "condition": "Burning", "cost": "1 Mana", "uses": 2},
    "Volley": {"damage": "1d3", "cost": "1 arrow"},
    "Tonic": {"heal": "1d6", "item": True},
}
CONDITIONS = (
    conditions.Options(bonus=2, rounds=1),
    conditions.Options(damage="1d4"),
    conditions.Options(skip=True, rounds=2),
)
REPLAYED = {}
"""Each stored action's outcome, as every check goes through the whole log."""
COINS = "coins"
names = st.sampled_from(NAMES)
groups = st.sampled_from([*NAMES, "party"])
recent = st.integers(0, 7)


class Evening(RuleBasedStateMachine):
    def __init__(self, url, system):
        super().__init__()
        self.runner, self.interactions = asyncio.Runner(), count(1)
        self.referee, self.system = Referee(quick_database(url)), system
        self.checked = False

    def teardown(self):
        self.runner.run(self.referee.database.close())
        self.runner.close()

    def do(self, use_case, *arguments):
        seat = Seat(guild=1, channel=1, member=1, interaction=next(self.interactions), manager=True)
        return self.runner.run(self.referee.write(seat, lambda table: use_case(table, *arguments)))

    def attempt(self, use_case, *arguments):
        """Whether it was allowed."""
        try:
            self.do(use_case, *arguments)
        except Refusal:
            return False
        self.checked = False
        return True

    def pick(self, back, wanted):
        found = [entry for entry in self.do(lambda table: table.log.latest(10_000)) if wanted(entry)]
        return found[back % len(found)] if found else None

    def trait(self, name, which):
        traits = self.do(lambda table: table.ruleset.traits(table.find(name).sheet))
        return traits[which % len(traits)]

    @initialize(seed=st.integers(0, 999), fighting=st.booleans())
    def gather(self, seed, fighting):
        self.referee.dice = random.Random(seed)
        self.do(management.start, "Evening", self.system)
        for name, kit in zip(NAMES, KITS.get(self.system, [None] * 3), strict=True):
            self.do(editing.create, name, {"gear": kit})
            self.do(faults.award, name, 2)
        self.attempt(set_and_rest.set_field, "Ash, Bram", "HP", "40")
        self.gathered = self.do(lambda table: table.campaign.last_entry)
        if fighting:
            self.do(turns.start, ", ".join(NAMES))

    @rule(actor=names, other=names)
    def attack(self, actor, other):
        self.attempt(play.attack, Intent(kind="attack", modifier=1), other, actor)

    @rule(actor=names, other=names, which=recent)
    def oppose(self, actor, other, which):
        self.attempt(play.oppose, Intent(kind="oppose", trait=self.trait(actor, which)), other, actor)

    @rule(
        who=groups,
        deal=st.sampled_from([amounts.damage, amounts.heal]),
        amount=st.sampled_from(["5", "3d6"]),
    )
    def hurt_or_heal(self, who, deal, amount):
        self.attempt(deal, who, amount)

    @rule(name=names, change=st.sampled_from([faults.award, faults.revoke, set_and_rest.rest]))
    def award_revoke_or_rest(self, name, change):
        self.attempt(change, name)

    @rule(name=names, which=recent, value=st.integers(1, 12))
    def edit_a_score(self, name, which, value):
        self.attempt(set_and_rest.set_field, name, self.trait(name, which), str(value))

    @rule(name=names, field=st.sampled_from(["Max HP", "Wound"]), value=st.integers(1, 30))
    def edit_health(self, name, field, value):
        self.attempt(set_and_rest.set_field, name, field, str(value))

    @rule()
    def pass_the_turn(self):
        self.attempt(turns.next_turn)

    @rule(back=recent, which=recent, payer=names)
    def reroll(self, back, which, payer):
        if entry := self.pick(back, lambda entry: entry.rolls):
            self.attempt(rerolls.reroll, f"{entry.number}/{entry.rolls[which % len(entry.rolls)].key}", payer)

    @rule(back=recent, which=recent)
    def take_an_offer(self, back, which):
        if entry := self.pick(back, lambda entry: isinstance(entry.fact, Acted) and entry.fact.outcome.offers):
            place = which % len(entry.fact.outcome.offers)
            press = presses.TakeOffer(campaign=0, entry=entry.number, revision=entry.revision, place=place)
            self.attempt(offers.take, press)

    @rule(back=recent)
    def undo(self, back):
        if entry := self.pick(back, lambda entry: entry.number > self.gathered and entry.fact.undoable):
            self.attempt(undo.undo, str(entry.number))

    @invariant()
    def the_log_adds_up_to_the_sheets(self):
        if not self.checked:
            self.do(self.check)
        self.checked = True

    def check(self, table):
        check_the_log(table)


class Campaigning(Evening):
    """It keeps its own account of what each deed should bring into the world, or take out of it."""

    @initialize(seed=st.integers(0, 999), fighting=st.booleans())
    def gather(self, seed, fighting):
        super().gather(seed, fighting=False)
        trait = self.trait("Ash", 0)
        self.do(conditions.add, "Burning", "Cato", conditions.Options(bonus=-1, damage="1d2", rounds=2))
        for name, options in ABILITIES.items():
            self.do(teaching.define, name, options | {"against": trait if "damage" in options else None})
        self.do(gifts.give, "party", f"Blast, Volley, Tonic, 2 arrows, {self.money(500)}")
        self.do(stock.stock, "Trinket", self.money(30))
        self.do(tracking.track, "Mana", "1", None, "party")
        self.gathered, self.deeds = self.do(lambda table: table.campaign.last_entry), {}
        self.wealth = self.do(wealth)
        if fighting:
            self.do(turns.start, ", ".join(NAMES))

    def deed(self, worth, use_case, *arguments):
        if self.attempt(use_case, *arguments):
            self.deeds[self.do(lambda table: table.campaign.last_entry)] = worth

    def money(self, coins):
        return self.do(lambda table: table.ruleset.armoury.money(coins))

    @rule(ends=st.booleans())
    def start_or_end_a_fight(self, ends):
        if not (ends and self.attempt(turns.end)):
            self.attempt(turns.start, "party")
            self.pass_the_turn()

    @rule(who=groups, options=st.sampled_from(CONDITIONS))
    def add_a_condition(self, who, options):
        self.attempt(conditions.add, "Hexed", who, options)

    @rule(who=groups, name=st.sampled_from(["Hexed", "Burning"]))
    def remove_a_condition(self, who, name):
        self.attempt(conditions.remove, name, who)

    @rule(who=groups, change=st.sampled_from(["+1d3", "-1", "-2"]))
    def track(self, who, change):
        self.attempt(tracking.track, "Mana", change, None, who)

    @rule(user=names, on=groups, ability=st.sampled_from(list(ABILITIES)))
    def use(self, user, on, ability):
        used_up = {"Tonic": {"Tonic": -1}, "Volley": {"arrow": -1}}.get(ability, {})
        self.deed(used_up, using.use, ability, on, 0, user)

    @rule(victim=names)
    def mob(self, victim):
        self.attempt(play.attack, Intent(kind="attack"), victim, "party")

    @rule(payer=names, payee=st.none() | names, share=st.integers(1, 2))
    def pay(self, payer, payee, share):
        coins = self.do(lambda table: table.find(payer).sheet.purse) // share
        self.deed({} if payee else {COINS: -coins}, handing_over.pay, self.money(coins), payee, payer)

    @rule(giver=names, taker=names, item=st.sampled_from(["arrow", "2 arrows", "Tonic"]))
    def give(self, giver, taker, item):
        self.deed({}, handing_over.give, item, taker, giver)

    @rule(coins=st.integers(1, 100))
    def split_the_loot(self, coins):
        loot = f"{self.money(coins)}, 2 Tonic"
        self.deed({COINS: coins, "Tonic": 2}, gifts.give, "party", loot, False, True)

    @rule(buyer=names)
    def buy(self, buyer):
        self.deed({COINS: -30, "Trinket": 1}, shop.buy, "Trinket", buyer)

    @rule(name=names, earn=st.booleans())
    def level_up(self, name, earn):
        ruleset, character = SYSTEMS[self.system], self.do(lambda table: table.find(name))
        if (needed := ruleset.experience_needed(character.sheet, House())) is None:
            return
        if earn:
            self.attempt(advancement.award, name, needed)
        choice = next(iter(ruleset.advances(character.sheet, House())), None)
        self.attempt(advancement.advance, presses.Advance(campaign=0, who=character.number, needed=needed), choice)

    @rule(dead=st.sampled_from(["yes", "no"]))
    def die_or_revive(self, dead):
        self.attempt(set_and_rest.set_field, "Cato", "Dead", dead)

    @rule(back=recent, which=recent, payer=names)
    def take_back(self, back, which, payer):
        """Mending is what is on trial, so it keeps its share of the steps among so many more deeds."""
        self.reroll(back, which, payer)
        self.undo(which)

    def check(self, table):
        check_the_log(table)
        check_counters_and_levels(table)
        entries, expected = table.log.entries(self.deeds), self.wealth.copy()
        for number, worth in self.deeds.items():
            expected.update({} if entries[number].undone else worth)
        assert wealth(table) == expected


class Hurting(Evening):
    """In a game file whose effects change scores, and which says who is down."""

    @initialize(seed=st.integers(0, 999))
    def gather(self, seed):
        self.referee.dice = random.Random(seed)
        self.do(management.start, "Evening", None, self.system)
        for name in NAMES:
            self.do(editing.create, name, {})
            self.do(faults.award, name, 2)
        self.gathered = self.do(lambda table: table.campaign.last_entry)

    @rule(user=names, on=names, which=st.integers(0, 20))
    def use(self, user, on, which):
        abilities = list(self.system.abilities)
        self.attempt(using.use, abilities[which % len(abilities)], on, 0, user)

    @rule(who=groups, name=st.sampled_from(["Body", "Drive"]), change=st.sampled_from(["+1d3", "-1d12", "-2"]))
    def track(self, who, name, change):
        self.attempt(tracking.track, name, change, None, who)

    def check(self, table):
        check_the_log(table)
        for character in table.players():
            assert character.status.verdict == table.ruleset.verdict(character.sheet, character.status)


class Offering(Hurting):
    """In a game file with offers of every kind. A counter has lost just the costs that have not lapsed."""

    @rule(name=names, change=st.sampled_from([faults.award, faults.revoke]))
    def award_revoke_or_rest(self, name, change):
        """Never a rest, which gives back the Luck that `check` expects to stay spent."""
        self.attempt(change, name)

    @rule(actor=names, which=recent, back=recent)
    def check_and_choose(self, actor, which, back):
        self.attempt(play.check, Intent(kind="check", trait=self.trait(actor, which)), actor)
        self.take_an_offer(0, which)
        self.take_an_offer(back, back)

    def check(self, table):
        check_the_log(table)
        standing = [entry for entry in table.log.latest(10_000) if not entry.undone]
        taken = [entry for entry in standing if isinstance(entry.fact, Chose) and not entry.fact.lapsed]
        for entry in (entry for entry in standing if isinstance(entry.fact, Acted)):
            paid = sorted(later.fact.choice.name for later in taken if later.parent == entry.number)
            assert paid == sorted(re.findall(r"chooses ([^:\n]+)", "\n".join(entry.fact.outcome.steps)))
        for character in table.players():
            spent = sum((e.fact.payer, e.fact.choice.cost) == (character.number, "1 Luck") for e in taken)
            assert repertoire.counters_of(table, character.sheet, character.status)["Luck"].value == 1 - spent


class Eventful(Hurting):
    """In a game with events. Whatever has been mended, each entry has just the events that its past now calls for."""

    use = track = None

    @rule(name=names)
    def strain(self, name):
        self.attempt(play.check, Intent(kind="check", trait="Nerve"), name)

    @rule(who=groups, change=st.sampled_from(["+1d8", "+5", "-2"]))
    def mark(self, who, change):
        self.attempt(tracking.track, "Marks", change, None, who)

    @rule(back=recent, which=recent, payer=names)
    def take_back(self, back, which, payer):
        self.reroll(back, which, payer)
        self.undo(which)

    def check(self, table):
        super().check(table)
        for character in table.players():
            scars = 0
            for part in table.log.parts([character.number], 0):
                events, own = happened(part.effects), causes(part.effects)
                overkill = sum(effect.amount for effect in own if effect.does is Does.DAMAGE) > part.prior.hp
                assert ("Wounded" in events) == ("Shock" in events) == overkill
                marks = apply(part.prior, own).counters.get("Marks")
                shaken = overkill and "Shaken" in events["Shock"].lines[0]
                assert ("Breaking point" in events) == bool(shaken or (marks and marks.value == 8))
                scars += "Breaking point" in events
                assert ("Worn out" in events) == ("Breaking point" in events and scars == 2)
            assert table.ruleset.armoury.count(character.sheet, "Scar") == scars


class Linked(Eventful):
    """In a game whose events reach a shared sheet and the party. It keeps its own account of what each should do."""

    @rule(change=st.sampled_from(["+1d4", "+2", "-1"]))
    def heat(self, change):
        self.attempt(tracking.track, "Heat", change, None, "Crew")

    @rule(foe=st.booleans())
    def someone_comes(self, foe):
        name = f"Guest {next(self.interactions)}"
        if len(self.do(lambda table: table.roster())) < len(NAMES) + 2:
            self.attempt(*((foes.create, name, {}) if foe else (editing.create, name, {})))

    @rule(which=recent)
    def fell_a_foe(self, which):
        if found := [each.name for each in self.do(lambda table: table.roster()) if each.npc]:
            self.attempt(amounts.damage, found[which % len(found)], "2d4")

    def check(self, table):
        Hurting.check(self, table)
        crew, everyone = table.the_one("Crew"), [each.number for each in table.roster(("live", "removed"))]
        parts = defaultdict(dict)
        for part in table.log.parts([crew.number, *everyone], 0):
            parts[part.entry][part.who] = part
        party, posters = set(), Counter()
        for entry in (entry for entry in table.log.latest(10_000)[::-1] if not entry.undone):
            own = parts[entry.number]
            assert sorted(entry.cast) == sorted(own)
            events = Counter(name for part in own.values() for name in happened(part.effects))
            party |= {entry.fact.who} if isinstance(entry.fact, Joined) else set()
            assert events["Signed on"] == isinstance(entry.fact, Joined)
            for who in party.intersection(own):
                marks = apply(own[who].prior, causes(own[who].effects)).counters.get("Marks")
                strained = (marks.value if marks else 0) + 4 * events["Last howl"] >= 8
                assert ("Breaking point" in happened(own[who].effects)) <= strained
            assert not events["Last howl"] or party <= set(own)
            if part := own.get(crew.number):
                heat = heat_of(apply(part.prior, causes(part.effects))) + 2 * events["Breaking point"]
                assert events["Raid"] == (heat >= 4 > heat_of(part.prior))
            else:
                assert not events["Breaking point"]
            posters.update(party if events["Raid"] else ())
        assert crew.status.counters["Hands"].value == len(party)
        for character in table.players():
            assert table.ruleset.armoury.count(character.sheet, "Poster") == posters[character.number]
            assert posters[character.number] <= getattr(character.status.counters.get("Dread"), "value", 0)
            assert bool(character.status.condition("Hunted")) == (posters[character.number] >= 2)


def heat_of(status):
    return status.counters["Heat"].value if "Heat" in status.counters else 0


class Sharing(Hurting):
    """In a game file whose rolls reach a shared sheet, the party and a table."""

    @rule(actor=names, which=recent)
    def make_a_check(self, actor, which):
        self.attempt(play.check, Intent(kind="check", trait=self.trait(actor, which)), actor)

    @rule()
    def make_camp(self):
        self.attempt(using.use, "Make camp")

    def check(self, table):
        check_the_log(table)
        crew = table.the_one("Crew")
        effects = (
            effect
            for part in table.log.parts([crew.number], 0)
            for effect in effects_of(table, table.log.entry(part.entry), part)
        )
        assert crew.status == apply(Status.new(crew.status.max_hp), effects)


class Carrying(Evening):
    """In a game file whose effects give, take and wear things."""

    @initialize(seed=st.integers(0, 999))
    def gather(self, seed):
        self.referee.dice = random.Random(seed)
        self.do(management.start, "Evening", None, self.system)
        for name in NAMES:
            self.do(editing.create, name, {})
            self.do(faults.award, name, 5)
        self.gathered = self.do(lambda table: table.campaign.last_entry)
        self.first_sheet = self.do(lambda table: table.find("Ash").sheet)

    @rule(user=names, ability=st.sampled_from(["Forage", "Sleep", "Pray", "Mend", "Burden", "Flicker"]))
    def use(self, user, ability):
        self.attempt(using.use, ability, None, 0, user)

    @rule(back=recent, which=recent, payer=names)
    def take_back(self, back, which, payer):
        self.reroll(back, which, payer)
        self.undo(which)

    def check(self, table):
        check_the_log(table)
        for character in table.players():
            effects = [effect for part in table.log.parts([character.number], 0) for effect in part.effects]
            expected = table.ruleset.altered(self.first_sheet, effects)
            assert stacks.tally(character.sheet.gear) == stacks.tally(expected.gear)
            assert character.sheet.learned == expected.learned


def wealth(table):
    held = Counter()
    for character in table.players():
        held[COINS] += character.sheet.purse
        for item in character.sheet.gear:
            held[item.name] += item.count
    return held


def check_counters_and_levels(table):
    standing = [entry.fact for entry in table.log.latest(10_000) if not entry.undone]
    for character in table.players():
        who, counted = character.number, repertoire.counters_of(table, character.sheet, character.status)
        tracked = [fact for fact in standing if isinstance(fact, Tracked) and who in fact.counters]
        casts = [fact for fact in standing if isinstance(fact, Acted) and fact.actor == who]
        spent = sum("uses Blast" in fact.outcome.headline for fact in casts)
        assert (
            counted["Mana"].value
            == sum(-each.amount if each.move == "lose" else each.amount for each in tracked) - spent
        )
        advances = sum(isinstance(fact, Advanced) and fact.who == who for fact in standing)
        assert table.ruleset.level(character.sheet) in (None, 1 + advances)
        assert not any(overdraft(part.prior, part.effects) for part in table.log.parts([who], 0))
        assert not (character.status.dead and (character.status.hp or character.status.conditions))


def check_the_log(table):
    entries = {entry.number: entry for entry in table.log.latest(10_000)}
    told = dict(zip(entries, entry_views.tell_all(table, list(entries.values()), unveiled=True), strict=True))
    for who, character in table.records.characters(each.number for each in table.roster(shared=True)).items():
        if not (parts := table.log.parts([who], 0)):
            continue
        status = parts[0].prior
        for part in parts:
            assert part.prior == status
            status = apply(status, effects_of(table, entries[part.entry], part))
            assert status.tokens >= 0
            if any(effect.does is Does.END_TURN for effect in part.effects):
                lost = losses_told(told[part.entry], character.name)
                assert max(0, part.prior.hp - lost) == max(0, status.hp), told[part.entry]
            else:
                assert not losses_told(told[part.entry], character.name)
        assert character.status == status
        assert status.max_hp == table.ruleset.hp(character.sheet, table.house)
        assert status.tokens == sum(tokens_moved(entry, who) for entry in entries.values() if not entry.undone)


def effects_of(table, entry, part):
    """An action's effects come from replaying it with no dice, so a stale stored copy would show."""
    if entry.undone:
        return ()
    if not isinstance(entry.fact, Acted):
        return part.effects
    if entry.action not in REPLAYED:
        REPLAYED[entry.action] = replay(table.ruleset, amendments.stored_action(table, entry), Script()).outcome
    outcome = REPLAYED[entry.action]
    assert outcome.headline == entry.fact.outcome.headline
    direct = causes(part.effects)
    verdicts = [*(effect for effect in direct if effect.does is Does.JUDGE), *part.effects[len(direct) :]]
    maximums = [effect for effect in part.effects if effect.does is Does.SET_MAX_HP]
    return [*maximums, *(effect for effect in outcome.effects if effect.who == part.who), *verdicts]


def losses_told(told, name):
    """What the history says that they lost as their turn ended."""
    lines = " ".join(step for step in told.steps if step.startswith(name))
    return sum(int(bled or lost) for bled, lost in re.findall(r"bleeds for (\d+)|loses (\d+) HP to", lines))


def tokens_moved(entry, who):
    if isinstance(entry.fact, Rerolled):
        return -(entry.fact.payer == who)
    return entry.fact.change if isinstance(entry.fact, TokensChanged) and who in entry.fact.who else 0


# Blocks and wounds take many blows to come up, so the game that has them also gets an evening of nothing else.
@pytest.mark.parametrize(("machine", "system"), [(Evening, "d6"), *((Campaigning, system) for system in SYSTEMS)])
@pytest.mark.sampled
def test_any_evening_keeps_the_ledger_true(empty_database, tmp_path, machine, system):
    copies = (shutil.copy(empty_database, tmp_path / f"{number}.db") for number in count())
    run_machine(
        lambda: machine(f"sqlite:///{next(copies)}", system), system, examples=3 if system == "d6" else 2, steps=40
    )


@pytest.mark.sampled("special evenings")
def test_any_evening_of_hurt_scores_keeps_the_ledger_true(empty_database, tmp_path):
    copies, game = (shutil.copy(empty_database, tmp_path / f"{number}.db") for number in count()), games.load(GRIT)
    run_machine(lambda: Hurting(f"sqlite:///{next(copies)}", game), "Grit", examples=3, steps=40)


@pytest.mark.sampled("special evenings")
def test_any_evening_of_offers_keeps_the_ledger_true(empty_database, tmp_path):
    copies, game = (shutil.copy(empty_database, tmp_path / f"{number}.db") for number in count()), games.load(BRINK)
    run_machine(lambda: Offering(f"sqlite:///{next(copies)}", game), "Brink", examples=3, steps=40)


@pytest.mark.sampled("special evenings")
def test_any_evening_of_events_keeps_the_ledger_true(empty_database, tmp_path):
    copies = (shutil.copy(empty_database, tmp_path / f"{number}.db") for number in count())
    game = games.load((FILES / "events.yaml").read_bytes())
    run_machine(lambda: Eventful(f"sqlite:///{next(copies)}", game), "Fray", examples=3, steps=50)


@pytest.mark.sampled("special evenings")
def test_any_evening_of_linked_events_keeps_the_ledger_true(empty_database, tmp_path):
    copies = (shutil.copy(empty_database, tmp_path / f"{number}.db") for number in count())
    game = games.load((FILES / "watch.yaml").read_bytes())
    run_machine(lambda: Linked(f"sqlite:///{next(copies)}", game), "Watch", examples=2, steps=50)


@pytest.mark.sampled("special evenings")
def test_any_evening_with_shared_sheets_keeps_the_ledger_true(empty_database, tmp_path):
    copies = (shutil.copy(empty_database, tmp_path / f"{number}.db") for number in count())
    game = games.load((FILES / "heist.yaml").read_bytes())
    run_machine(lambda: Sharing(f"sqlite:///{next(copies)}", game), "Heist", examples=2, steps=30)


@pytest.mark.sampled("special evenings")
def test_any_evening_of_things_keeps_the_ledger_true(empty_database, tmp_path):
    copies, game = (shutil.copy(empty_database, tmp_path / f"{number}.db") for number in count()), games.load(PACK)
    run_machine(lambda: Carrying(f"sqlite:///{next(copies)}", game), "Pack", examples=3, steps=40)
