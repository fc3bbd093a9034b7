"""Text options that suggest their values. Annotate a parameter with one of the types at the end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import discord
from discord.app_commands import Choice

from bot.services.abilities import conditions
from bot.services.campaigns import management, rulebook
from bot.services.characters import advancement, retirement, sheets
from bot.services.core import shared_sheets
from bot.services.core.views import text_size
from bot.services.journal import pages
from bot.services.suggestions import characters, dice, game_terms, log
from bot.services.suggestions.characters import with_groups, with_shared
from bot.services.suggestions.game_terms import answers, for_newcomer, of_system
from bot.services.suggestions.matching import Suggester, by_name, counting, for_gms, listing, offer
from bot.ui import bounds, markup
from bot.ui.client import Interaction
from bot.ui.responder import server_of

_MAX_LENGTH = 100
"""Discord's limit on a suggestion's label, and on its value."""


@dataclass(frozen=True)
class Suggesting(bounds.Text):
    suggester: Suggester
    alone: Callable[[str], Sequence[tuple[str, str]]] | None = None
    """What to suggest where there is no campaign."""

    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> str:
        """After a paste, a client sends a suggestion's label. One that was cut short finds its name as a prefix."""
        text = await super().transform(interaction, value)
        cut_short = text.endswith("…") and text_size(text) in (_MAX_LENGTH - 1, _MAX_LENGTH)
        # Dice that were cut short would roll wrongly.
        return text[:-1] if cut_short and self.suggester is not dice.expressions else text

    async def autocomplete(self, interaction: Interaction, value: int | float | str, /) -> list[Choice[Any]]:
        # Options reach here unchecked. Nothing so long is a name, or could begin a suggestion of 100 characters.
        texts = {option: typed for option, typed in interaction.namespace if isinstance(typed, str)}
        filled = {option: typed for option, typed in texts.items() if typed.strip() and len(typed) <= bounds.WORD}
        if len(typed := str(value)) > bounds.WORD:
            return []
        if self.alone and not server_of(interaction):
            found: Sequence[tuple[str, str]] = self.alone(typed)
        else:
            found = await interaction.client.responder.suggest(
                interaction, lambda table: offer(table, self.suggester, typed, filled)
            )
        # A value that is cut short still finds its name, as a prefix.
        return [
            Choice(name=markup.label(label, _MAX_LENGTH), value=markup.clip(value, _MAX_LENGTH, ""))
            for label, value in found
        ]


Anyone = Annotated[str, Suggesting(by_name(characters.anyone))]
Playable = Annotated[str, Suggesting(by_name(characters.playable))]
Actors = Annotated[str, Suggesting(listing(characters.actors))]
Holder = Annotated[str, Suggesting(by_name(with_shared(characters.playable, holding=True)))]
Holders = Annotated[str, Suggesting(listing(with_shared(characters.actors)))]
SheetName = Annotated[str, Suggesting(by_name(with_shared(characters.with_open_sheets)))]
ClockKind = Annotated[str, Suggesting(by_name(lambda table, _: shared_sheets.makeable(table, clocks=True)))]
ClockName = Annotated[str, Suggesting(by_name(characters.clocks))]
Own = Annotated[str, Suggesting(by_name(characters.own))]
Readable = Annotated[str, Suggesting(by_name(characters.readable))]
Restorable = Annotated[str, Suggesting(by_name(lambda table, _: retirement.restorable(table)))]
Fighters = Annotated[str, Suggesting(listing(characters.not_fighting))]
Target = Annotated[str, Suggesting(by_name(characters.targets))]
Trait = Annotated[str, Suggesting(by_name(game_terms.traits))]
TheirTrait = Annotated[str, Suggesting(by_name(game_terms.their_traits))]
Fault = Annotated[str, Suggesting(by_name(game_terms.faults))]
Carried = Annotated[str, Suggesting(by_name(game_terms.carried))]
CarriedList = Annotated[str, Suggesting(counting(game_terms.carried))]
Kit = Annotated[str, Suggesting(counting(game_terms.for_sale))]
Note = Annotated[str, Suggesting(by_name(game_terms.notes))]
PageName = Annotated[str, Suggesting(pages.suggestions)]
Other = Annotated[str, Suggesting(by_name(with_shared(characters.others, holding=True)))]
Roll = Annotated[str, Suggesting(log.rolls)]
Dice = Annotated[str, Suggesting(dice.expressions, dice.alone)]
Topic = Annotated[str, Suggesting(by_name(lambda table, _: rulebook.topics(table)))]
Difficulty = Annotated[str, Suggesting(of_system("difficulty"))]
Area = Annotated[str, Suggesting(of_system("area"))]
Weapon = Annotated[str, Suggesting(of_system("weapon"))]
Style = Annotated[str, Suggesting(of_system("style"))]
CheckWith = Annotated[str, Suggesting(answers("check"))]
OpposeWith = Annotated[str, Suggesting(answers("oppose"))]
AttackWith = Annotated[str, Suggesting(answers("attack"))]
UseWith = Annotated[str, Suggesting(answers("use"))]
CheckOddsWith = Annotated[str, Suggesting(answers("check", offers=True))]
OpposeOddsWith = Annotated[str, Suggesting(answers("oppose", offers=True))]
AttackOddsWith = Annotated[str, Suggesting(answers("attack", offers=True))]
UseOddsWith = Annotated[str, Suggesting(answers("use", offers=True))]
CallWith = Annotated[str, Suggesting(for_gms(answers("check")))]
Swap = Annotated[str, Suggesting(of_system("swap"))]
FirstPicks = Annotated[str, Suggesting(listing(game_terms.first_picks))]
Picks = Annotated[str, Suggesting(listing(game_terms.picks))]
Race = Annotated[str, Suggesting(for_newcomer("race"))]
Class = Annotated[str, Suggesting(for_newcomer("class"))]
Favoured = Annotated[str, Suggesting(for_newcomer("favoured"))]
Alignment = Annotated[str, Suggesting(for_newcomer("alignment"))]
CampaignName = Annotated[str, Suggesting(by_name(lambda table, _: management.names(table)))]
ConditionName = Annotated[str, Suggesting(by_name(lambda table, _: conditions.names(table)))]
Purpose = Annotated[str, Suggesting(by_name(game_terms.purposes))]
Borne = Annotated[str, Suggesting(by_name(game_terms.borne))]
CounterName = Annotated[str, Suggesting(by_name(game_terms.counters))]
Usable = Annotated[str, Suggesting(game_terms.usable)]
Targets = Annotated[str, Suggesting(listing(characters.ability_targets))]
GmOffer = Annotated[str, Suggesting(for_gms(listing(lambda table, _: advancement.offerable(table))))]
GmAbility = Annotated[str, Suggesting(for_gms(by_name(game_terms.gm_abilities)))]
GmCondition = Annotated[str, Suggesting(for_gms(by_name(lambda table, _: conditions.names(table))))]
GmAnyone = Annotated[str, Suggesting(for_gms(by_name(characters.anyone)))]
GmSeveral = Annotated[str, Suggesting(for_gms(listing(with_groups(characters.anyone))))]
GmTakers = Annotated[str, Suggesting(for_gms(listing(with_shared(with_groups(characters.anyone), holding=True))))]
GmSheets = Annotated[str, Suggesting(for_gms(listing(with_shared(with_groups(characters.anyone)))))]
GmFighters = Annotated[str, Suggesting(for_gms(listing(characters.not_fighting)))]
GmTrait = Annotated[str, Suggesting(for_gms(by_name(lambda table, _: sheets.party_traits(table))))]
GmDifficulty = Annotated[str, Suggesting(for_gms(for_newcomer("difficulty")))]
GmArea = Annotated[str, Suggesting(for_gms(by_name(game_terms.party_areas)))]
GmRace = Annotated[str, Suggesting(for_gms(for_newcomer("race")))]
GmClass = Annotated[str, Suggesting(for_gms(for_newcomer("class")))]
GmSize = Annotated[str, Suggesting(for_gms(for_newcomer("size")))]
GmSkill = Annotated[str, Suggesting(for_gms(for_newcomer("weapon skill")))]
GmKit = Annotated[str, Suggesting(for_gms(counting(game_terms.things)))]
GmWare = Annotated[str, Suggesting(for_gms(by_name(game_terms.things)))]
GmOpposition = Annotated[str, Suggesting(for_gms(counting(characters.opposition)))]
GmModel = Annotated[str, Suggesting(for_gms(by_name(characters.models)))]
GmField = Annotated[str, Suggesting(for_gms(by_name(game_terms.fields)))]
GmEntry = Annotated[str, Suggesting(for_gms(log.entries))]
GmTable = Annotated[str, Suggesting(for_gms(dice.tables))]
GmSwitch = Annotated[str, Suggesting(for_gms(by_name(game_terms.switches)))]
GmSwitchValue = Annotated[str, Suggesting(for_gms(by_name(game_terms.switch_values)))]
