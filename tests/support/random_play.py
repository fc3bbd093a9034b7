"""A GM and two players who try every command and button at random, with values that mostly make sense."""

import random
import re
from collections import Counter

import discord
from discord import AppCommandOptionType as Type
from sqlalchemy import select

from bot.storage.tables import campaigns, characters, ties
from tests.support.game import Reply
from tests.support.systems import READY

AMOUNTS = ["1", "3", "2d6", "1d4+1", "40", "0", "1d8 slashing + 2d6 fire", "1d4+HP/9", "1d4+target.HP/9"]
TYPED = {
    "name": ["Jill", "Bandit", "Blessed", "Zap", "Weather", "Arrows"],
    "character": ["party", "foes", "Bandit", "Jack, Mira", "{hidden}", "Jack, {hidden}"],
    "target": ["party", "foes", "Bandit", "Jack, Bandit 1", "{hidden}"],
    "amount": AMOUNTS,
    "damage": AMOUNTS,
    "heal": AMOUNTS,
    "price": ["5", "0"],
    "change": ["20", "-1", "+1d4"],
    "cost": ["1 arrow", "2 Arrows"],
    "dice": ["d20", "3x 4d6kh3", "5d10>=8", "4dF+1 sneak", "1d20+5 adv; 2d6!", "Weather", "1d6+hp"],
    "entries": ["Rain; Sun; 2d4 wolves"],
    "item": ["20 arrows", "healing potion", "dagger, 20", "letter from {mention}"],
    "value": ["1", "7", "30", "yes", "no", "ally", "neutral", "none"],
    "stats": ["4 3 3 3 3 2", "12 12 12 12 12 12", "1 0 0 0"],
    "skills": ["stealth 4, balance 2"],
}
GAP = "⟦99⟧⟪"
"""What stored text has in place of a name."""
ANYTHING = ["Vain", "for {mention}", "**x** @everyone", GAP, "7", "é" * 40]
NUMBERS = [1, 1, 2, 2, 3, 5, 0, -1, 120, 2100]
FOES_HP = "791"
"""How the HP of every foe made at the start begins, for as long as they are only scratched."""
FOR_THE_GM = re.compile("gm |campaign |fight (start|end)")
ELSEWHERE = ("campaign start", "campaign import", "campaign use")
"""These would leave the table with another campaign, so they are run in a channel of their own."""
LIFTED_BY = {"gm mute": "gm unmute", "gm lock": "gm unlock", "campaign appoint": "campaign dismiss"}
PUT_AWAY = ("char retire", "gm remove", "gm transfer", "gm kill", "fight end")
"""Much else is refused after one of these, so they are usually undone."""
STAPLES = ["attack", "attack", "use", "check", "reroll", "reroll", "gm undo", "gm undo", "fight next", "fight start"]
STAPLES += ["use", "fight next", "condition add"]
"""Played more often than the rest, as at a table."""
OF_A_GAME = [*["use"] * 10, "check", "attack", "reroll", "gm undo", "gm undo", "gm damage", "gm rest", "odds use"]


class RandomTable:
    def __init__(self, game, seed):
        self.game, self.chance = game, random.Random(seed)
        self.members = [game.gm, game.ana, game.ben]
        self.commands = {
            each.qualified_name: each
            for each in game.bot.tree.walk_commands()
            if isinstance(each, discord.app_commands.Command)
        }
        self.aside = game.guild.create_text_channel("aside")
        self.onlooker = game.member("onlooker")
        self.files = [("empty.json", b"{}")]
        self.shown = []
        """Recent replies that have buttons, each with whoever got it."""
        self.log = []
        """What was done, and the answers."""
        self.hidden = ""
        """The name of a foe whom no player has met."""
        self.foe_given_away = False
        self.pressed = Counter()
        """How often each kind of button has been, so that one which leads back to itself can't take every press."""

    async def gather(self, system):
        gm, ana, ben = self.members
        await gm("campaign start", name="Random", system=system)
        has_tokens = system not in READY or READY[system].has_tokens
        await ana("newchar", name="Jack", **({"faults": "Vain"} if has_tokens else {}))
        await ben("newchar", name="Mira")
        await gm.privately("gm npc", name="Bandit", count=2)
        await gm.privately("gm npc", name="Bandit", count=2, hp=int(f"{FOES_HP}99"))
        await self._hide_a_foe()
        if has_tokens:
            await gm("gm award", character="party", count=9)
        await gm("gm give", character="party", item="3 healing potion")
        trait = next(iter(await ana.suggestions("check", "trait")))
        await gm.privately("condition add", name="Singed", bonus=-1, damage="1d4", rounds=2)
        await gm.privately("gm ability", name="Zap", against=trait, damage="1d6", half=True, condition="Singed", uses=5)
        await gm.privately("gm ability", name="Mend", check=trait, heal="1d4+HP/9")
        await gm("gm give", character="party, foes", item="Zap, Mend, 20 arrows")
        await gm.slash("campaign rule", name="foe_numbers", value=self.chance.choice(["shown", "hidden"]))
        await self._note(gm, "/fight start", await gm("fight start"))

    async def _hide_a_foe(self):
        """A new one, whenever the last has been met here. In an imported copy, that one is still hidden."""
        here = select(ties.c.campaign).where(ties.c.channel == self.game.channel.id).scalar_subquery()
        hidden = select(characters.c.name).where(characters.c.hidden, characters.c.campaign == here)
        if self.hidden not in await self.game.bot.database.read(lambda store: store.connection.scalars(hidden).all()):
            self.hidden = f"Lurker{''.join(self.chance.sample('qxzjkvw', 4))}"
            await self.game.gm.privately("gm npc", name=self.hidden, hidden=True, hp=int(f"{FOES_HP}99"))

    async def _is_player(self, member):
        """An undo can give back the appointment that was taken from them."""
        setups = await self.game.bot.database.read(
            lambda store: store.connection.scalars(select(campaigns.c.setup)).all()
        )
        return member.id != self.game.gm.id and not any(f'"{member.id}"' in setup for setup in setups)

    def _keeps_secrets(self, read, typed=""):
        """`read` is something that a player can read. A refusal may quote what they `typed`."""
        hp = not self.foe_given_away and re.search(rf"\b{FOES_HP}\d\d\b", read)
        leak = hp or (self.hidden in read and self.hidden not in typed)
        assert not leak, "\n".join([*self.log[-4:], read])

    async def play_a_lap(self, names):
        """Each of these commands, in any order, with presses in between."""
        self.chance.shuffle(names)
        for name in names:
            await self._run(name)
            for _ in range(3):
                if self.shown and self.chance.random() < 0.45:
                    await self._press()
        for message in self.game.channel.history(viewer=self.onlooker.actor):  # With the cards that were edited since.
            self._keeps_secrets(message.content)

    async def _run(self, name):
        by_gm = FOR_THE_GM.match(name) and self.chance.random() < 0.95
        member = self.members[0] if by_gm else self.chance.choice([*self.members, *self.members[1:]])
        member, options = member.at(self.aside) if name in ELSEWHERE else member, {}
        wanted = [each for each in self.commands[name].parameters if each.required or self._adds(member, each)]
        for option in sorted(wanted, key=lambda each: each.name != "character"):  # Other suggestions depend on it.
            options[option.display_name] = await self._value(member, name, option, options)
        reply = await member.slash(name, **options)
        self.foe_given_away |= name == "gm transfer" and bool(re.search("Bandit|Lurker", reply.text))
        await self._note(member, f"/{name} {options}", reply)
        if name in PUT_AWAY and not reply.private and self.chance.random() < 0.8:
            await self._note(self.game.gm, "/gm undo", await self.game.gm.slash("gm undo"))
        if name in LIFTED_BY:
            await self.members[0].slash(LIFTED_BY[name], **options)

    def _adds(self, member, option):
        needed = option.name == "character" and member.id == self.game.gm.id
        return self.chance.random() < (0.9 if needed else 0.15)

    async def _value(self, member, command, option, filled):
        if option.choices:
            return self.chance.choice(option.choices).value
        if option.type is not Type.string:
            values = {Type.integer: NUMBERS, Type.boolean: [True, False], Type.attachment: self.files}
            return self.chance.choice(values.get(option.type, self.members[1:]))
        guessing = option.name in TYPED and (member.id == self.game.gm.id or option.name in ("name", "dice"))
        if option.autocomplete and self.chance.random() < (0.6 if guessing else 0.95):
            text = {name: value for name, value in filled.items() if isinstance(value, str)}
            if offered := await member.suggestions(command, option.display_name, **text):
                if await self._is_player(member):
                    self._keeps_secrets(str(offered))
                return self.chance.choice(list(offered.values()))
        return self._text(option.name)

    def _text(self, name=""):
        fitting = name in TYPED and self.chance.random() < 0.9
        text = self.chance.choice(TYPED[name] if fitting else ANYTHING)
        return text.format(mention=f"<@{self.game.ana.id}>", hidden=self.hidden)

    async def _press(self):
        recent = self.shown[-1:] if self.chance.random() < 0.4 else self.shown[-8:]
        offered = [(asker, *each) for asker, reply in recent for each in reply.controls]
        # Erasing is left for the end, and starting a campaign for the other channel.
        offered = [each for each in offered if not re.match("erase|pickgame", each[2]["custom_id"])]
        if not offered:
            return
        kinds = [control["custom_id"].partition(":")[0] for _, _, control in offered]
        (at,) = self.chance.choices(range(len(kinds)), [(1 + self.pressed[kind]) ** -2 for kind in kinds])
        if self.pressed[kinds[at]] > 5 and self.chance.random() < 0.8:
            return
        self.pressed[kinds[at]] += 1
        asker, message, control = offered[at]
        member = asker if message.ephemeral else self.chance.choice(self.members).at(asker.channel)
        if options := control.get("options"):
            chosen = self.chance.sample(options, self.chance.randint(1, min(len(options), control["max_values"])))
            result = await member.actor.select(
                message, [each["value"] for each in chosen], custom_id=control["custom_id"]
            )
        else:
            result = await member.actor.click(message, custom_id=control["custom_id"])
        if result.modal:
            boxes = [label["component"] for label in result.modal["components"]]
            typed = {box["custom_id"]: self.chance.choice([box.get("value"), None]) or self._text() for box in boxes}
            for menu in (box for box in boxes if "options" in box):
                typed[menu["custom_id"]] = [self.chance.choice(menu["options"])["value"]]
            result = await member.actor.submit_modal(result, typed)
        await self._note(member, f"[{control['custom_id']}]", Reply(result))

    async def _note(self, member, did, reply):
        self.log.append(f"{member.actor.name}: {did}\n{reply!r}")
        assert "Something went wrong" not in reply, "\n".join(self.log[-8:])
        assert not re.search(r"⟦(?!99)[\d@]|[‖⟫]", reply.text), self.log[-1]  # A refusal may quote any part of GAP.
        if reply.controls:
            self.shown.append((member, reply))
        files = await reply.files()
        self.files += [file for file in files.items() if file[0].endswith((".json", ".yaml"))]
        await self._hide_a_foe()
        for message in reply.messages:
            self._keeps_secrets("" if message.ephemeral else f"{message.content} {message.components}")
        if await self._is_player(member):
            self._keeps_secrets(f"{reply.text} {reply.controls and reply.choices} {files}", did)
