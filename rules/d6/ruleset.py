"""The d6 game as the core sees it."""

from collections.abc import Sequence

from rules.d6 import checks, combat, creation, items, skills
from rules.d6.armoury import ARMOURY
from rules.d6.blows import BARE_HANDS
from rules.d6.foes import FOES
from rules.d6.sheet import D6Sheet
from rules.d6.switches import ULTRALIGHT
from rules.d6.tables import BASE_HP, DIFFICULTIES, SKILLS_UNDER, TRAITS
from rules.d6.topics import TOPICS
from rules.dice import Tray
from rules.plans import Assault, Trial
from rules.ruleset import Built, Form, Request, Ruleset
from rules.scene import Intent, Scene
from rules.sheet import House


class D6(Ruleset[D6Sheet]):
    key = "d6"
    title = "The d6 game"
    source = "From “THE GAME”, a rules draft in the blog post “D&D 5e & Happy Coincidences” (27 January 2012)."
    sheet_type = D6Sheet
    armoury = ARMOURY
    topics = TOPICS
    options = frozenset({"stats", "skills", "gear", "difficulty", "weapon", "style", "block"})
    foes = FOES

    def create(self, request: Request, tray: Tray) -> Built[D6Sheet]:
        return creation.create(request, tray)

    def edit(self, sheet: D6Sheet, request: Request, tray: Tray) -> Built[D6Sheet]:
        return Built(creation.edit(sheet, request))

    def forms(self, sheet: D6Sheet, request: Request) -> Sequence[Form]:
        return creation.forms(sheet, request)

    def fields(self, sheet: D6Sheet) -> Sequence[str]:
        return self.traits(sheet)

    def set_field(self, sheet: D6Sheet, name: str, value: str, house: House) -> D6Sheet:
        return creation.set_field(sheet, name, value)

    def max_hp(self, sheet: D6Sheet, house: House) -> int:
        hp = BASE_HP + 2 * (sheet.score("Strength") + sheet.score("Willpower"))
        return (hp + 1) // 2 if ULTRALIGHT.on(house) else hp

    def describe(self, sheet: D6Sheet, house: House) -> Sequence[tuple[str, str]]:
        return [
            ("Statistics (rolled)" if sheet.rolled else "Statistics", creation.written_stats(sheet)),
            ("Skills", skills.written(sheet) or "Each equals its statistic"),
        ]

    def traits(self, sheet: D6Sheet) -> Sequence[str]:
        return (*TRAITS, *sheet.trades)

    def quickness(self, sheet: D6Sheet) -> int:
        return sheet.score("Agility")

    def check(self, scene: Scene[D6Sheet], intent: Intent) -> Trial:
        return checks.check(scene, intent)

    def oppose(self, scene: Scene[D6Sheet], intent: Intent) -> Trial:
        return checks.oppose(scene, intent)

    def attack(self, scene: Scene[D6Sheet], intent: Intent) -> Assault:
        return combat.attack(scene, intent)

    def suggestions(self, option: str, sheet: D6Sheet | None, house: House, weapon: str | None = None) -> Sequence[str]:
        if option == "difficulty":
            return list(DIFFICULTIES)
        if option == "weapon skill":
            return list(dict.fromkeys((*SKILLS_UNDER["Dexterity"], "Dexterity", *TRAITS)))
        if sheet and option == "style":
            return combat.allowed_styles(sheet, house, weapon or None)
        if sheet and option == "weapon" and not ULTRALIGHT.on(house):
            arms = sorted(filter(items.weapon_of, sheet.gear), key=lambda item: item.place == "pack")
            return list(dict.fromkeys(item.name for item in (*arms, BARE_HANDS)))
        return ()
