"""A server's campaigns, their GMs and their house rules."""

from dataclasses import replace

from bot.model.facts.campaigns import Arrival, ChannelTied, GmChanged, RuleChanged
from bot.model.marks import NO_MEMBER
from bot.model.mentions import channel_mention, mention, role_mention
from bot.model.records import MAX_GMS, Campaign
from bot.model.rulesets import system_of
from bot.services.core import entry_views, ledger, pings, shared_sheets
from bot.services.core.presses import MakeCharacter, TurnPage
from bot.services.core.seat import Seat
from bot.services.core.table import Table
from bot.services.core.views import Button, Line, Notice, View
from bot.services.games import versions
from bot.services.referee import Referee
from bot.storage.campaign_records import CampaignRecords
from bot.storage.store import new_campaign_id
from bot.storage.tables import WHOLE_SERVER
from rules import SYSTEMS, Refusal, limits
from rules.games import READY, STARTERS, Game, loading
from rules.names import choose, pick, same
from rules.rulebook.common import PING_GMS
from rules.text import clean, listed

MAX_PER_SERVER = 50


def claim_name(table: Table, name: str) -> str:
    """A name, cleaned, under which this server has room for one more campaign."""
    name, taken = clean(name, limits.NAME, "A campaign's name"), table.store.campaign_names(table.seat.guild)
    if other := same(name, taken):
        raise Refusal(f"This server already has a campaign called {other}. Choose another name, or `/campaign use` it.")
    if len(taken) >= MAX_PER_SERVER:
        raise Refusal(f"A server can have {MAX_PER_SERVER} campaigns. Make room with `/campaign erase`.")
    return name


def offered() -> list[str]:
    """What a campaign can start from, besides a file. An installed system wins over a starter of its name."""
    return list(dict.fromkeys((*SYSTEMS, *READY, *STARTERS)))


def check_upload(table: Table, size: int, name: str, system: str | None) -> None:
    """Make the checks that need no download."""
    _check_start(table, name, system, file=True)
    versions.check_size(size)


async def start_from_file(referee: Referee, seat: Seat, data: bytes, name: str) -> View:
    game = await versions.load(seat, data)
    return await referee.write(seat, lambda table: start(table, name, game=game))


def _check_start(table: Table, name: str, system: str | None, *, file: bool) -> None:
    table.require_manager("start a campaign")
    if bool(system) == file:
        raise Refusal(
            f"Give either a system or a game file{', not both' * file}. The systems are {listed(offered(), 'and')}."
        )
    claim_name(table, name)


def start(table: Table, name: str, system: str | None = None, game: Game | None = None) -> View:
    _check_start(table, name, system, file=game is not None)
    key, author = pick(system, offered(), "system") if system else "", table.seat.member
    if key and key not in SYSTEMS:
        # The campaign gets its own copy, which no later release's starter will change.
        game, author = loading.packaged(key), NO_MEMBER
    campaign = Campaign(new_campaign_id(), table.seat.guild, claim_name(table, name), system_of(game) if game else key)
    records = table.store.records_of(campaign)
    if game is None:
        return move_in(table, records, "started")
    versions.play(records, game, author)
    begun = move_in(table, records, "started")
    return replace(begun, after=[*begun.after, "`/campaign game` has its rules as a file, which a GM can edit."])


def use(table: Table, name: str) -> View:
    table.require_manager("tie a channel to a campaign")
    campaigns = table.store.campaign_names(table.seat.guild)
    records = table.store.records(choose(name, campaigns, "campaign", "`/campaign start` makes one."))
    assert records
    return move_in(table, records, "moved")


def move_in(table: Table, records: CampaignRecords, how: Arrival) -> Notice:
    """Tie this channel to a campaign."""
    seat = table.seat
    if records is not table.records and seat.channel in table.campaign.setup.fights:
        raise Refusal(f"{table.campaign.name} has a fight going in this channel. Use `/fight end` first.")
    table.store.tie(seat.guild, seat.channel, records.campaign.id)
    there = Table(table.store, records, seat, table.dice)
    shared_sheets.supply(there)
    tied = ChannelTied(campaign=records.campaign.name, game=there.ruleset.title, channel=seat.channel, how=how)
    entry = ledger.record(there, tied)
    posted = entry_views.view(there, entry, after=["Players start with `/newchar`. `/campaign appoint` adds a GM."])
    return replace(posted, buttons=[Button("Make a character", MakeCharacter(campaign=0), "primary")])


def names(table: Table) -> list[str]:
    table.require_manager("list campaigns")
    return list(table.store.campaign_names(table.seat.guild))


def show(table: Table) -> Notice:
    campaign, setup = table.campaign, table.campaign.setup
    gms = [(mention if kind == "member" else role_mention)(who) for who, kind in setup.gms.items()]
    channels = [WHOLE_SERVER] if table.unsaved else sorted(table.store.channels(campaign.id), reverse=True)
    where = [channel_mention(at) if at else "every channel not tied to another" for at in channels]
    lines: list[Line] = [
        ("System", f"{table.ruleset.title} ({campaign.system})"),
        ("GMs", ", ".join(["anyone with Manage Server", *gms])),
        ("Played in", ", ".join(where) or "no channel"),
    ]
    for name, switch in table.ruleset.switches.items():
        changed = switch.of(table.house) != next(iter(switch.values))
        lines.append((name, switch.of(table.house) + (" (changed)" if changed else "")))
    if setup.locked:
        lines.append("Characters are locked.")
    return Notice(campaign.name, lines, pages=TurnPage(campaign=campaign.id, source="campaign"))


def appoint(table: Table, who: int, role: bool) -> View:
    table.require_gm("appoint a GM")
    gms = table.campaign.setup.gms
    if who in gms:
        raise Refusal("They are already appointed, so nothing was changed.")
    limits.at_most(len(gms) + 1, MAX_GMS, "appointed GMs in a campaign")
    table.set_up(gms={**gms, who: "role" if role else "member"})
    return entry_views.view(table, ledger.change(table, GmChanged(gm=who, role=role, appointed=True)))


def dismiss(table: Table, who: int, role: bool) -> View:
    table.require_gm("dismiss a GM")
    gms = dict(table.campaign.setup.gms)
    if gms.pop(who, None) is None:
        raise Refusal("They were not appointed. `/campaign show` lists who was; Manage Server always makes a GM.")
    table.set_up(gms=gms)
    return entry_views.view(table, ledger.change(table, GmChanged(gm=who, role=role, appointed=False)))


def set_rule(table: Table, name: str, value: str) -> View:
    table.require_gm("change a house rule")
    switch = choose(name, table.ruleset.switches, f"house rule in {table.ruleset.title}")
    value = pick(value, switch.values, f"value of {switch.name}")
    if value == switch.of(table.house):
        raise Refusal(f"{switch.name} is already {value}, so nothing was changed.")
    switches = {**table.house.switches, switch.name: value}
    table.set_up(house=table.house.but(switches=switches), closed=table.campaign.ticks)
    rule, pinged = switch.values[value], _someone_to_ping(table) if switch is PING_GMS and value == "on" else []
    entry = ledger.change(table, RuleChanged(name=switch.name, value=value, rule=f"({rule.mark}) {rule.text}"))
    return entry_views.view(table, entry, after=[*pinged, "Earlier rolls are now closed."])


def _someone_to_ping(table: Table) -> list[str]:
    """Appoint this member if no GM is appointed, since only those can be pinged. Returns lines for the reply."""
    if appointed := pings.reachable_gms(table):
        return ["A role is notified only if the server lets it be mentioned."] if "role" in appointed.values() else []
    table.set_up(gms={**table.campaign.setup.gms, table.seat.member: "member"})
    return [f"No GM was appointed, so {mention(table.seat.member)} now is. `/campaign appoint` adds another."]
