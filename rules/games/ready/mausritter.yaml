# Small, brave mice in a huge world: d20 saves, ten slots, and attacks that always hit.
name: Mausritter
credit: Mausritter is by Isaac Williams, and its SRD is under CC BY 4.0. This version is unofficial, and in our own words.

rules:
  Playing:
    - Say what your mouse does. If it is risky, the GM asks for a save with /check, on STR, DEX or WIL. A good plan may need no roll.
    - Damage comes off HP first, and then off STR. After that, a failed STR save puts you out of the fight. At STR 0 you are dead.
    - You have ten slots. Gear, Conditions and each 250 pips after the first 250 fill them. Past ten, you can't run, and you save at a disadvantage.
  Running it:
    - Use Next turn for each room or major action, and Next watch for each six hours outdoors. They keep the time, burn the lights and roll for encounters.
    - Hand out a Condition, a spell or treasure with /gm give. Each pip's worth of treasure that is brought home is 1 XP, shared among the party.
    - A new mouse whose best attribute is 9 or less gets one item of a second, random background. At 7 or less they get both.
    - A foe makes a WIL save or flees when it is plainly outmatched, first takes critical damage, or sees an ally fall or run.
    - A mouse who is left incapacitated for six Turns dies.

stats: STR, DEX, WIL
rolled: 3d6kh2
hp: 1d6
rest: max hp
down: STR = 0 or WIL = 0 or has(Incapacitated)
dead: STR = 0
tokens: no
counters:
  Meals today: {start: 0}
  Sleeps today: {start: 0}
values:
  Grit: if(level >= 5, 3, min(level - 1, 2))
  Slots used: total(slots) + max(0, total(burden) - Grit)
  Encumbered: Slots used + max(0, pips - 1) / 250 > 10

kit: torches, rations
choose: weapon

# Our choice: advantage and disadvantage cancel out.
check:
  ask:
    advantage: 0 to 1
    disadvantage: 0 to 1
  roll: if(advantage = (disadvantage or Encumbered or if(trait is WIL, has(Drained), has(Injured))), 1d20, if(advantage, 2d20kl1, 2d20kh1))
  results:
    Saved: roll <= trait
    Failed: otherwise

oppose:
  roll: if(Encumbered or if(trait is WIL, has(Drained), has(Injured)), 2d20kh1, 1d20)
  target_roll: if(target.Slots used > 10 or if(against is WIL, has(target.Drained), has(target.Injured)), 2d20kh1, 1d20)
  results:
    Both fail: roll > trait and target_roll > against
    Wins: roll <= trait and (target_roll > against or roll < target_roll)
    Tied: roll <= trait and roll = target_roll
    Loses: otherwise
  failures: Both fail, Tied, Loses

attack:
  ask:
    impaired: 0 to 1
    enhanced: 0 to 1
    both paws: 0 to 1
    two weapons: 0 to 1
  roll: if(impaired, 1d4, if(enhanced, 1d12, if(both paws and weapon.medium, 1d8, if(two weapons and weapon.light and total(light) > 1, 2d6kh1, weapon))))
  results:
    Hit:
      when: otherwise
      target: {damage: roll - target.armour}

# A mouse who makes a DEX save acts before the foes, and one who fails acts after them.
initiative: if(has(background), if(1d20 <= DEX, 2, 0), 1)

levels:
  experience: if(level < 4, 500 * level * (level + 1), 5000 * level - 9000)
  max: 20

conditions:
  Incapacitated: {text: "Out of it until an ally uses Tend."}
  Torchlight: {text: "Your torches lose a use every six Turns."}
  Lamplight: {text: "Your lantern loses a use every six Turns."}

abilities:
  Short rest:
    text: A Turn's breather. It ends Frightened.
    self: {heal: 1d6 + 1, take: all Frightened}
  Long rest:
    text: A meal and a Watch of sleep. If your HP is full already, an attribute recovers.
    results:
      Nothing to eat: not has(rations)
      Restored:
        when: hp = max hp
        choose: 1
        offers:
          Restore STR: {when: STR < max STR, self: {STR: +1d6}}
          Restore DEX: {when: DEX < max DEX, self: {DEX: +1d6}}
          Restore WIL: {when: WIL < max WIL, self: {WIL: +1d6}}
      Refreshed: {when: otherwise, self: {hp: = max hp}}
    failures: Nothing to eat
    success:
      self: {rations.uses: -1, take: "(rations.uses = 1) rations, all Hungry, all Exhausted, all Frightened", Meals today: +1, Sleeps today: +1}
  Full rest:
    text: A week somewhere safe, which usually costs 20 pips. Everything recovers.
    ask:
      free: 0 to 1
    self: {hp: = max hp, STR: = max STR, DEX: = max DEX, WIL: = max WIL, pips: "-if(free, 0, 20)", take: all condition}
  Eat:
    text: One use of your rations. It ends Hungry.
    results:
      A meal:
        when: has(rations) > 0
        self: {rations.uses: -1, take: "(rations.uses = 1) rations, all Hungry", Meals today: +1}
      Nothing to eat: otherwise
  Tend:
    text: Look after an incapacitated ally through a short rest.
    targets: 1
    target: {cure: Incapacitated, heal: 1d6 + 1}
  Light:
    text: Light a torch or a lantern, or put it out.
    ask:
      flame: {torch: 1, lantern: 2, none: 0}
    results:
      Torch lit: {when: flame = torch and has(torches), self: {condition: Torchlight}}
      Lantern lit: {when: flame = lantern and lantern.uses + electric lantern.uses > 0, self: {condition: Lamplight}}
      Dark: {when: otherwise, self: {cure: "Torchlight, Lamplight"}}
  After a fight:
    text: Roll for each weapon, armour and quiver that you used. On 4 to 6 it loses a use.
    ask:
      item: any gear
    roll: 1d6
    results:
      Sound: roll < 4 and not item.frail
      Worn: {when: otherwise, self: {item.uses: -1, take: (item.uses = 1 and not item.refills) item}}
  Mark usage:
    text: Take a use off something, when the GM says so.
    ask:
      item: any gear
    self: {item.uses: -1, take: (item.uses = 1 and not item.refills) item}
  Repair:
    text: In a settlement, put a use back on a weapon or armour for a tenth of its price.
    ask:
      item: any gear
    results:
      Mended:
        when: item.repair > 0 and item.uses < 3 and pips >= item.repair
        self: {item.uses: +1, pips: -item.repair}
      Not mended: otherwise
  Refill:
    text: Oil fills a lantern, and batteries an electric one.
    results:
      Oiled: {when: has(oil) and has(lantern) and lantern.uses < 3, self: {take: oil, lantern.uses: = 3}}
      Charged: {when: has(batteries) and has(electric lantern), self: {take: batteries, electric lantern.uses: = 6}}
      Nothing to refill: otherwise
  Cast:
    text: Read a spell aloud, with a die for each point of power, up to the uses that it has left.
    ask:
      tablet: any spell
      power: 1 to 3
    together: yes
    roll: (min(power, tablet.uses))d6
    results:
      Depleted: tablet.uses = 0
      Blast: {when: tablet.blast > 0, target: {damage: "roll + min(power, tablet.uses)"}}
      Healing: {when: tablet.healing > 0, target: {STR: +roll, take: Injured}}
      Terror: {when: tablet.terror > 0, target: {give: Frightened}}
      It works: otherwise
    failures: Depleted
    self: {tablet.uses: -count(roll >= 4), WIL: -(count(roll = 6))d6, give: (count(roll = 6) > 0) Miscast}
  Recharge:
    text: When you have done what a spell asks, all of its uses come back.
    ask:
      tablet: any spell
    self: {tablet.uses: = 3}
  Next turn:
    text: Ten minutes pass. Every third Turn has an encounter roll, and every sixth burns the lights.
    gm: yes
    roll: if(Time.Turn = 2 or Time.Turn = 5, 1d6, 0)
    results:
      Encounter: roll = 1
      Omen: roll = 2
      Quiet: otherwise
    failures: none
    Time: {Turn: "= if(Time.Turn = 5, 0, Time.Turn + 1)"}
    party:
      torches.uses: -(Time.Turn = 5 and has(Torchlight))
      take: (Time.Turn = 5 and has(Torchlight) and torches.uses = 1) torches
      lantern.uses: -(Time.Turn = 5 and has(Lamplight))
      electric lantern.uses: -(Time.Turn = 5 and has(Lamplight) and not has(lantern))
  Next watch:
    text: Six hours pass. Morning and evening have an encounter roll, and a day without food or sleep takes its toll.
    gm: yes
    roll: if(Time.Watch = 2 or Time.Watch = 4, 1d6, 0)
    results:
      Encounter: roll = 1
      Omen: roll = 2
      Quiet: otherwise
    failures: none
    Time: {Watch: "= if(Time.Watch = 4, 1, Time.Watch + 1)", Day: +(Time.Watch = 4)}
    party:
      give: (Time.Watch = 4 and Meals today = 0) Hungry, (Time.Watch = 4 and Sleeps today = 0) Exhausted
      Meals today: -(Time.Watch = 4) * Meals today
      Sleeps today: -(Time.Watch = 4) * Sleeps today

sheets:
  Time:
    one: yes
    holds: no
    text: The Turn out of six, the Watch out of four from morning to night, and the day.
    counters:
      Turn: {max: 6, start: 0}
      Watch: {min: 1, max: 4, start: 1}
      Day: {start: 1}

tables:
  Reaction: 2 Hostile; 3-5 Unfriendly; 6-8 Unsure; 9-11 Talkative; 12 Helpful

events:
  Wounded:
    on: damage
    self: {STR: -excess}
  Critical damage:
    on: damage
    when: excess > 0 and STR > 0
    test: check
    trait: STR
    failure:
      self: {give: Injured, condition: Incapacitated}
  Backlash:
    when: has(Miscast) > 0
    test: check
    trait: WIL
    self: {take: all Miscast}
    failure:
      self: {give: Drained}
  Growth:
    on: level
    roll:
      strength: 1d20
      dexterity: 1d20
      will: 1d20
      hit dice: (min(level, 4))d6
      gain: max(1, hit dice - max hp)
    self:
      max STR: +(strength > max STR)
      max DEX: +(dexterity > max DEX)
      max WIL: +(will > max WIL)
      max hp: +gain
      heal: gain
  Background (1 HP):
    on: created
    for: players
    when: max hp = 1
    failures: none
    results:
      Test subject: {when: pips = 1, self: {give: Test subject}}
      Kitchen forager: {when: pips = 2, self: {give: Kitchen forager}}
      Cage dweller: {when: pips = 3, self: {give: Cage dweller}}
      Hedge witch: {when: pips = 4, self: {give: Hedge witch}}
      Leatherworker: {when: pips = 5, self: {give: Leatherworker}}
      Street tough: {when: otherwise, self: {give: Street tough}}
  Background (2 HP):
    on: created
    for: players
    when: max hp = 2
    failures: none
    results:
      Mendicant priest: {when: pips = 1, self: {give: Mendicant priest}}
      Beetleherd: {when: pips = 2, self: {give: Beetleherd}}
      Ale brewer: {when: pips = 3, self: {give: Ale brewer}}
      Fishermouse: {when: pips = 4, self: {give: Fishermouse}}
      Blacksmith: {when: pips = 5, self: {give: Blacksmith}}
      Wireworker: {when: otherwise, self: {give: Wireworker}}
  Background (3 HP):
    on: created
    for: players
    when: max hp = 3
    failures: none
    results:
      Woodcutter: {when: pips = 1, self: {give: Woodcutter}}
      Bat cultist: {when: pips = 2, self: {give: Bat cultist}}
      Tin miner: {when: pips = 3, self: {give: Tin miner}}
      Trash collector: {when: pips = 4, self: {give: Trash collector}}
      Wall rover: {when: pips = 5, self: {give: Wall rover}}
      Merchant: {when: otherwise, self: {give: Merchant}}
  Background (4 HP):
    on: created
    for: players
    when: max hp = 4
    failures: none
    results:
      Raft crew: {when: pips = 1, self: {give: Raft crew}}
      Worm wrangler: {when: pips = 2, self: {give: Worm wrangler}}
      Sparrow rider: {when: pips = 3, self: {give: Sparrow rider}}
      Sewer guide: {when: pips = 4, self: {give: Sewer guide}}
      Prison guard: {when: pips = 5, self: {give: Prison guard}}
      Fungus farmer: {when: otherwise, self: {give: Fungus farmer}}
  Background (5 HP):
    on: created
    for: players
    when: max hp = 5
    failures: none
    results:
      Dam builder: {when: pips = 1, self: {give: Dam builder}}
      Cartographer: {when: pips = 2, self: {give: Cartographer}}
      Trap thief: {when: pips = 3, self: {give: Trap thief}}
      Vagabond: {when: pips = 4, self: {give: Vagabond}}
      Grain farmer: {when: pips = 5, self: {give: Grain farmer}}
      Message runner: {when: otherwise, self: {give: Message runner}}
  Background (6 HP):
    on: created
    for: players
    when: max hp = 6
    failures: none
    results:
      Troubadour: {when: pips = 1, self: {give: Troubadour}}
      Gambler: {when: pips = 2, self: {give: Gambler}}
      Sap tapper: {when: pips = 3, self: {give: Sap tapper}}
      Bee keeper: {when: pips = 4, self: {give: Bee keeper}}
      Librarian: {when: pips = 5, self: {give: Librarian}}
      Pauper noblemouse: {when: otherwise, self: {give: Pauper noblemouse}}

weapons:
  fists: 1d4  # Our choice: bare paws are impaired.
  sword: {damage: 1d6, slots: 1, uses: 3, medium: yes, repair: 2}
  axe: {damage: 1d6, slots: 1, uses: 3, medium: yes, repair: 2}
  hammer: {damage: 1d6, slots: 1, uses: 3, medium: yes, repair: 2}
  pickaxe: {damage: 1d6, slots: 1, uses: 3, medium: yes, repair: 2}
  dagger: {damage: 1d6, slots: 1, uses: 3, light: yes, repair: 1}
  needle: {damage: 1d6, slots: 1, uses: 3, light: yes, repair: 1}
  spear: {damage: 1d10, slots: 2, uses: 3, repair: 4}
  trashhook: {damage: 1d10, slots: 2, uses: 3, repair: 4}
  sling: {damage: 1d6, slots: 1, uses: 3, repair: 1}
  bow: {damage: 1d8, slots: 2, uses: 3, repair: 4}
  twig: {damage: 1d6, slots: 1, uses: 3, frail: 1}
  swipe: {damage: 1d6, rare: yes, stuck: yes}
  bite: {damage: 1d8, rare: yes, stuck: yes}
  great bite: {damage: 1d10, rare: yes, stuck: yes}
  peck: {damage: 1d8, rare: yes, stuck: yes}
  silver rapier: {damage: 1d8, slots: 1, uses: 3, frail: 1, rare: yes}

armour:
  light armour: {protection: 1, slots: 2, uses: 3, repair: 15}
  heavy armour: {protection: 1, slots: 2, uses: 3, repair: 50}
  hide: {protection: 1, rare: yes, stuck: yes}
  scales: {protection: 2, rare: yes, stuck: yes}

things:
  # The SRD leaves most of what a Condition does, and what clears it, to the table. These are our choices.
  Exhausted: {kind: condition, stuck: yes, burden: 1, text: A long rest clears it.}
  Frightened: {kind: condition, stuck: yes, burden: 1, text: Make a WIL save to go near its cause. A short rest clears it.}
  Hungry: {kind: condition, stuck: yes, burden: 1, text: A meal clears it.}
  Injured: {kind: condition, stuck: yes, burden: 1, text: You make STR and DEX saves at a disadvantage. A full rest clears it.}
  Drained: {kind: condition, stuck: yes, burden: 1, text: You make WIL saves at a disadvantage. A full rest clears it.}
  Miscast: {stuck: yes, text: It calls for a WIL save.}

  Fireball: {kind: spell, slots: 1, uses: 3, refills: yes, blast: yes, text: Burns all within 6" of a spot. It recharges over three days in a fierce fire.}
  Magic Missile: {kind: spell, slots: 1, uses: 3, refills: yes, blast: yes, text: Strikes one creature in sight. It recharges if you catch up with it at once after a 30-foot drop.}
  Heal: {kind: spell, slots: 1, uses: 3, refills: yes, healing: yes, text: Restores STR and clears Injured. It recharges on d6 STR of your own blood.}
  Fear: {kind: spell, slots: 1, uses: 3, refills: yes, terror: yes, text: Frightens a creature for each die. It recharges when a foe frightens you.}
  Darkness: {kind: spell, slots: 1, uses: 3, refills: yes, text: A black globe 2" wide for each point rolled. It lasts a Turn a die and recharges over three days without light.}
  Restore: {kind: spell, slots: 1, uses: 3, refills: yes, text: Clears Exhausted or Frightened from one more creature than its dice. It recharges over three days under quiet earth.}
  Be Understood: {kind: spell, slots: 1, uses: 3, refills: yes, text: Each die lets one more alien creature follow you and adds a Turn. It recharges as a gift to another species.}
  Ghost Beetle: {kind: spell, slots: 1, uses: 3, refills: yes, text: A phantom porter with six slots stays six Turns a die. It recharges over three nights among dead beetles.}
  Flash: {kind: spell, slots: 1, uses: 3, refills: yes, text: The spell Light. It stuns a creature a die unless they save on WIL or it shines a Turn for each point rolled. Three dawns and dusks recharge it.}
  Invisible Ring: {kind: spell, slots: 1, uses: 3, refills: yes, text: A fixed and unseen ring with 6" and a Turn for each die. It recharges through an iron ring of that size.}
  Knock: {kind: spell, slots: 1, uses: 3, refills: yes, text: Forces a door or a lid with STR 10 plus 4 a die. It recharges over three days inside three locked boxes.}
  Grease: {kind: spell, slots: 1, uses: 3, refills: yes, text: Slicks 6" a die with fat that burns. A failed DEX save there is a fall. It recharges in rotting fat.}
  Grow: {kind: spell, slots: 1, uses: 3, refills: yes, text: For a Turn each die adds a creature's own size to it. It recharges over three days in a treetop.}
  Invisibility: {kind: spell, slots: 1, uses: 3, refills: yes, text: Hides a creature for a Turn a die and moving costs one. It recharges if you hold it for a day with your eyes shut.}
  Catnip: {kind: spell, slots: 1, uses: 3, refills: yes, text: No cat can resist an object for a Turn a die. It recharges when you give a cat what it longs for.}

  torches: {slots: 1, uses: 3}
  rations: {slots: 1, uses: 3}
  lantern: {slots: 1, uses: 3, refills: yes}
  electric lantern: {slots: 1, uses: 6, refills: yes}
  oil: {slots: 1}
  batteries: {slots: 1}
  quiver of arrows: {slots: 1, uses: 3}
  pouch of stones: {slots: 1, uses: 3}
  treasure: {slots: 1}
  note of debt: {slots: 1, text: A noblemouse owes you 20 pips.}
  bag of bat teeth: {slots: 1, uses: 3}
  barrel of ale: {slots: 1, uses: 3}
  bedroll: {slots: 1, uses: 3}
  bellows: {slots: 1, uses: 3}
  blank book: {slots: 1, uses: 3}
  block of cheese: {slots: 1, uses: 3}
  book: {slots: 1, uses: 3}
  bottle: {slots: 1, uses: 3}
  bottle of milk: {slots: 1, uses: 3}
  bucket: {slots: 1, uses: 3}
  caltrops: {slots: 1, uses: 3}
  chain: {slots: 1, uses: 3}
  chalk: {slots: 1, uses: 3}
  chisel: {slots: 1, uses: 3}
  compass: {slots: 1, uses: 3}
  cookpots: {slots: 1, uses: 3}
  crowbar: {slots: 1, uses: 3}
  disguise kit: {slots: 1, uses: 3}
  drill: {slots: 1, uses: 3}
  felt hat: {slots: 1, uses: 3}
  fishing hook: {slots: 1, uses: 3}
  flask of coffee: {slots: 1, uses: 3}
  glue: {slots: 1, uses: 3}
  goggles: {slots: 1, uses: 3}
  grease pot: {slots: 1, uses: 3}
  holy symbol: {slots: 1, uses: 3}
  horn: {slots: 1, uses: 3}
  hourglass: {slots: 1, uses: 3}
  incense stick: {slots: 1, uses: 3}
  jar of honey: {slots: 1, uses: 3}
  lens: {slots: 1, uses: 3}
  loaded dice: {slots: 1, uses: 3}
  lockpicks: {slots: 1, uses: 3}
  matches: {slots: 1, uses: 3}
  metal file: {slots: 1, uses: 3}
  mirror: {slots: 1, uses: 3}
  mouse trap: {slots: 1, uses: 3}
  musical instrument: {slots: 1, uses: 3}
  net: {slots: 1, uses: 3}
  padlock: {slots: 1, uses: 3}
  perfume: {slots: 1, uses: 3}
  poison: {slots: 1, uses: 3}
  quill and ink: {slots: 1, uses: 3}
  scrap of a book: {slots: 1, uses: 3}
  sealed documents: {slots: 1, uses: 3}
  shears: {slots: 1, uses: 3}
  shovel: {slots: 1, uses: 3}
  soap: {slots: 1, uses: 3}
  spool of wire: {slots: 1, uses: 3}
  spore mask: {slots: 1, uses: 3}
  tent: {slots: 1, uses: 3}
  thread: {slots: 1, uses: 3}
  treasure map: {slots: 1, uses: 3}
  twine: {slots: 1, uses: 3}
  waterskin: {slots: 1, uses: 3}
  whistle: {slots: 1, uses: 3}
  wooden pole: {slots: 1, uses: 3}
  wooden spikes: {slots: 1, uses: 3}

  Test subject: {kind: background, stuck: yes, gives: "Magic Missile, heavy armour"}
  Kitchen forager: {kind: background, stuck: yes, gives: "light armour, cookpots"}
  Cage dweller: {kind: background, stuck: yes, gives: "Be Understood, bottle of milk"}
  Hedge witch: {kind: background, stuck: yes, gives: "Heal, incense stick"}
  Leatherworker: {kind: background, stuck: yes, gives: "light armour, shears"}
  Street tough: {kind: background, stuck: yes, gives: "dagger, flask of coffee"}
  Mendicant priest: {kind: background, stuck: yes, gives: "Restore, holy symbol"}
  Beetleherd: {kind: background, stuck: yes, gives: "wooden pole", text: A loyal beetle follows you.}
  Ale brewer: {kind: background, stuck: yes, gives: "barrel of ale", text: A tipsy torchbearer follows you.}
  Fishermouse: {kind: background, stuck: yes, gives: "net, needle"}
  Blacksmith: {kind: background, stuck: yes, gives: "hammer, metal file"}
  Wireworker: {kind: background, stuck: yes, gives: "spool of wire, electric lantern"}
  Woodcutter: {kind: background, stuck: yes, gives: "axe, twine"}
  Bat cultist: {kind: background, stuck: yes, gives: "Darkness, bag of bat teeth"}
  Tin miner: {kind: background, stuck: yes, gives: "pickaxe, lantern"}
  Trash collector: {kind: background, stuck: yes, gives: "trashhook, mirror"}
  Wall rover: {kind: background, stuck: yes, gives: "fishing hook, thread"}
  Merchant: {kind: background, stuck: yes, gives: "note of debt", text: A pack rat follows you.}
  Raft crew: {kind: background, stuck: yes, gives: "hammer, wooden spikes"}
  Worm wrangler: {kind: background, stuck: yes, gives: "wooden pole, soap"}
  Sparrow rider: {kind: background, stuck: yes, gives: "fishing hook, goggles"}
  Sewer guide: {kind: background, stuck: yes, gives: "metal file, thread"}
  Prison guard: {kind: background, stuck: yes, gives: "chain, spear"}
  Fungus farmer: {kind: background, stuck: yes, gives: "rations, spore mask"}
  Dam builder: {kind: background, stuck: yes, gives: "shovel, wooden spikes"}
  Cartographer: {kind: background, stuck: yes, gives: "quill and ink, compass"}
  Trap thief: {kind: background, stuck: yes, gives: "block of cheese, glue"}
  Vagabond: {kind: background, stuck: yes, gives: "tent, treasure map"}
  Grain farmer: {kind: background, stuck: yes, gives: "spear, whistle"}
  Message runner: {kind: background, stuck: yes, gives: "bedroll, sealed documents"}
  Troubadour: {kind: background, stuck: yes, gives: "musical instrument, disguise kit"}
  Gambler: {kind: background, stuck: yes, gives: "loaded dice, mirror"}
  Sap tapper: {kind: background, stuck: yes, gives: "bucket, wooden spikes"}
  Bee keeper: {kind: background, stuck: yes, gives: "jar of honey, net"}
  Librarian: {kind: background, stuck: yes, gives: "scrap of a book, quill and ink"}
  Pauper noblemouse: {kind: background, stuck: yes, gives: "felt hat, perfume"}

money:
  coin: pips
  start: 1d6
  prices:
    twig: 1
    dagger: 10
    needle: 10
    sling: 10
    sword: 20
    axe: 20
    hammer: 20
    pickaxe: 20
    spear: 40
    trashhook: 40
    bow: 40
    quiver of arrows: 5
    pouch of stones: 1
    light armour: 150
    heavy armour: 500
    torches: 10
    rations: 5
    lantern: 50
    oil: 10
    electric lantern: 200
    batteries: 50
    bedroll: 10
    bellows: 10
    blank book: 300
    book: 600
    bottle: 1
    bucket: 5
    caltrops: 10
    chain: 40
    chalk: 1
    chisel: 5
    cookpots: 10
    crowbar: 10
    drill: 10
    fishing hook: 20
    glue: 5
    grease pot: 5
    horn: 10
    hourglass: 300
    incense stick: 20
    lens: 200
    loaded dice: 5
    lockpicks: 100
    matches: 80
    metal file: 5
    mirror: 200
    mouse trap: 100
    musical instrument: 200
    net: 10
    padlock: 20
    perfume: 50
    poison: 100
    shovel: 10
    soap: 10
    tent: 80
    thread: 20
    twine: 40
    waterskin: 5
    whistle: 5
    wooden pole: 1
    wooden spikes: 1

foes:
  Rat: {stats: 12 8 8, hp: 3, kit: axe}
  Mouse: {stats: 9 9 9, hp: 3, kit: sword}
  Frog: {stats: 12 15 8, hp: 6, kit: "spear, hide"}
  Faerie: {stats: 10 15 15, hp: 6, kit: silver rapier}
  Crow: {stats: 12 15 15, hp: 12, kit: "peck, hide"}
  Snake: {stats: 12 10 10, hp: 12, kit: "bite, scales"}
  Owl: {stats: 15 15 15, hp: 15, kit: "great bite, hide"}
  Cat: {stats: 15 15 10, hp: 15, kit: "bite, swipe, hide"}
