# Light science fiction: roll one skill die, and break your gear to stay alive.
name: 24XX
credit: >-
  24XX rules are CC BY Jason Tocci (CC BY 4.0). Reworded for this bot, and not endorsed by their author.

rules:
  Playing:
    - Roll only to avoid a risk. 1 or 2 is a disaster, 3 or 4 a setback, and 5 or more a success, better the higher it is.
    - You roll a d6, or a larger die for a skill that fits. Check Untrained if none does, or name a skill of your own in the with option.
    - "In that option, hindered makes your die a d4, helped adds a d6, and deadly says that you risk death. With exertion, more than one bulky item hinders you. The highest die counts."
    - Team up is a roll with an ally's help, and you share the risk.
  Harm:
    - Where you risk death, a disaster kills you and a setback injures you. An injury needs time or treatment, and hinders whatever it gets in the way of.
    - Defend, by breaking something that you carry, and a hit only hinders your next roll. What is broken is no use until it is repaired.
  Jobs:
    - After each job, use Finish a job for your pay and one increase. An increase takes a skill to d8, then d10, then d12, or starts one of your own at d8.
    - Most gear costs 1 credit, and anything trifling is free. A ship's upgrade costs 10.
  The ship:
    - It has basic comms, an escape pod, a drive, vac suits, hull armour, sensors and turrets. In an emergency each of you takes one of those, or helps with one.
    - Buy an upgrade in the shop, and give it to the Ship.

stats: Untrained
steps: d4 d6 d8 d10 d12
scores: d6 to d6
skills:
  Climbing: d6
  Connections: d6
  Deception: d6
  Electronics: d6
  Engines: d6
  Explosives: d6
  Hacking: d6
  Hand-to-hand: d6
  Intimidation: d6
  Labor: d6
  Medicine: d6
  Persuasion: d6
  Piloting: d6
  Reading people: d6
  Running: d6
  Shooting: d6
  Spacewalking: d6
  Stealth: d6
  Telekinesis: d6
  Telepathy: d6
  Tracking: d6
values:
  Bulky items: total(bulk)
counters:
  Increases: {start: 3 * has(Human) + has(Android)}
tokens: no

choose: specialty, origin
things:
  Face: {kind: specialty, adds: {Reading people: 1, Deception: 1}, gives: disguise wardrobe}
  Muscle: {kind: specialty, adds: {Intimidation: 1}, gives: "fighting style, signature weapon"}
  Psychic: {kind: specialty, gives: "talent, psychic booster"}
  Medic: {kind: specialty, adds: {Medicine: 1, Electronics: 1}, gives: "medkit, surgery tools"}
  Sneak: {kind: specialty, adds: {Climbing: 1, Stealth: 1}, gives: "climbing gear, night goggles"}
  Tech: {kind: specialty, adds: {Hacking: 1, Electronics: 1}, gives: "repair tools, custom computer"}

  Human: {kind: origin, text: You start with three increases.}
  Android: {kind: origin, text: "Your body takes upgrades, and you start with one increase.", gives: shell}
  Alien: {kind: origin, text: You have two features that no human has., gives: 2 features}

  Brawler: {kind: fighting style, adds: {Hand-to-hand: 1}}
  Shooter: {kind: fighting style, adds: {Shooting: 1}}
  Both talents: {kind: talent, text: "You hear passing thoughts, and move what your arms could.", adds: {Telepathy: 1, Telekinesis: 1}}
  Telepath: {kind: talent, text: You hear passing thoughts., adds: {Telepathy: 2}}
  Telekinetic: {kind: talent, text: Your mind moves what your arms could., adds: {Telekinesis: 2}}

  # Each player names their own.
  own skill: {kind: own skill, stuck: yes, die: 8}

  # intact is how many more times a thing can break.
  sword: {kind: signature weapon, intact: 1}
  firearm: {kind: signature weapon, intact: 1}
  cyber-arm: {kind: signature weapon, intact: 1}
  synth skin: {kind: shell, text: You pass for human.}
  case: {kind: shell, stuck: no, intact: 1, text: It breaks without harming you.}

  comm: {intact: 1}
  disguise wardrobe: {intact: 1}
  psychic booster: {intact: 1, text: "It strengthens your talent, and it is addictive."}
  medkit: {intact: 1}
  surgery tools: {intact: 1, bulk: 1}
  climbing gear: {intact: 1}
  night goggles: {intact: 1}
  repair tools: {intact: 1}
  custom computer: {intact: 1, bulk: 1}
  vest: {intact: 1}
  battle armour: {intact: 3, bulk: 1}
  hardsuit: {intact: 3, bulk: 1, text: "Safe in a vacuum, with magnetic boots."}
  cyber-ear: {intact: 1}
  cyber-eye: {intact: 1}
  cyber-limb: {intact: 1}
  cranial jack: {intact: 1}
  healing nanobots: {intact: 1}
  toxin filter: {intact: 1}
  voice mimic: {intact: 1}
  flamethrower: {intact: 1, bulk: 1}
  jetpack: {intact: 1, text: For low gravity.}
  med scanner: {intact: 1}
  mini drone: {intact: 1}
  survey pack: {intact: 1, bulk: 1, text: "A tent, a flare gun and things to climb with."}
  grenade belt: {intact: 1, text: "It comes with four, of any kind."}
  pistol: {intact: 1}
  rifle: {intact: 1, bulk: 1}
  shotgun: {intact: 1, bulk: 1}
  stun baton: {intact: 1}
  tranq gun: {intact: 1}
kit: comm

money:
  coin: credits
  start: 2
  prices:
    comm: 1
    disguise wardrobe: 1
    psychic booster: 1
    surgery tools: 1
    custom computer: 1
    sword: 1
    firearm: 1
    cyber-arm: 1
    medkit: 1
    climbing gear: 1
    night goggles: 1
    repair tools: 1
    vest: 1
    battle armour: 2
    hardsuit: 3
    cyber-ear: 1
    cyber-eye: 1
    cyber-limb: 1
    cranial jack: 1
    healing nanobots: 1
    toxin filter: 1
    voice mimic: 1
    flamethrower: 1
    jetpack: 1
    med scanner: 1
    mini drone: 1
    survey pack: 1
    grenade belt: 1
    pistol: 1
    rifle: 1
    shotgun: 1
    stun baton: 1
    tranq gun: 1
    # For the ship.
    eavesdropper: 10
    jammer: 10
    tachyon burst: 10
    fighter: 10
    shuttle: 10
    long-jump drive: 10
    fast drive: 10
    agile drive: 10
    armoury: 10
    heavy loader: 10
    mining gear: 10
    tow cable: 10
    re-entry plating: 10
    sun shielding: 10
    deep-space scanner: 10
    life scanner: 10
    planet scanner: 10
    tactical scanner: 10
    laser cutter: 10
    military turret: 10
    torpedo bay: 10

conditions:
  Hindered: {bonus: -1, once: yes, text: Your next roll is a d4.}
  Injured: {text: It hinders whatever it gets in the way of.}
  Killed: {text: Make a new character at once.}
dead: has(Killed) > 0

check:
  ask:
    hindered: 0 to 1
    helped: 0 to 1
    exertion: 0 to 1
    deadly: 0 to 1
    own: any own skill or none
  roll:
    die size: if(hindered or modifier < 0 or exertion and total(bulk) > 1, 4, if(own, own.die, trait))
    roll: if(helped or modifier > 0, max(d(die size), 1d6), d(die size))
  results:
    Success: roll >= 5
    Setback:
      when: roll >= 3
      offers:
        Take the injury: {when: deadly = 1, self: {condition: Injured}}
    Disaster:
      when: otherwise
      offers:
        Die: {when: deadly = 1, self: {condition: Killed}}
  failures: Disaster

abilities:
  Team up:
    text: A roll with an ally's help. They are your target, and roll a skill of theirs. The better die counts, and you share the risk.
    friendly: yes
    targets: 1
    ask:
      trait: >-
        Untrained, Climbing, Connections, Deception, Electronics, Engines, Explosives, Hacking, Hand-to-hand,
        Intimidation, Labor, Medicine, Persuasion, Piloting, Reading people, Running, Shooting, Spacewalking,
        Stealth, Telekinesis, Telepathy, Tracking
      against: >-
        Untrained, Climbing, Connections, Deception, Electronics, Engines, Explosives, Hacking, Hand-to-hand,
        Intimidation, Labor, Medicine, Persuasion, Piloting, Reading people, Running, Shooting, Spacewalking,
        Stealth, Telekinesis, Telepathy, Tracking
      hindered: 0 to 1
      exertion: 0 to 1
      deadly: 0 to 1
      own: any own skill or none
    roll:
      die size: if(hindered or modifier < 0 or exertion and total(bulk) > 1, 4, if(own, own.die, trait))
      skill: d(die size)
    target_roll:
      help: d(against)
      best: max(skill, help)
    results:
      Success: best >= 5
      Setback:
        when: best >= 3
        offers:
          Take the injury: {when: deadly = 1, self: {condition: Injured}}
      Disaster:
        when: otherwise
        offers:
          Die: {when: deadly = 1, self: {condition: Killed}}
    failures: Disaster

  Defend:
    text: Say how something of yours breaks. The hit then only hinders your next roll.
    targets: self
    ask:
      item: any gear
    results:
      It takes the hit:
        when: item.intact > 0
        self: {item.intact: -1, condition: Hindered}
      It can't take a hit: otherwise

  Repair:
    text: Make something as good as new, once you have spent the time or the credits that the GM asks.
    targets: self
    ask:
      item: any gear
    self: {take: item, give: item}

  Recover:
    text: An injury heals, with time or treatment.
    targets: 1
    target: {cure: Injured}

  Find a job:
    text: Ask around for work.
    targets: self
    roll: 1d6
    results:
      A choice of two jobs: roll >= 5
      A job with a catch: roll >= 3
      No work: otherwise
    offers:
      Pay 1 credit to look again: {cost: 1 credit, times: 10, again: roll}

  Finish a job:
    text: Take your pay, and one increase.
    targets: self
    self: {credits: +1d6, Increases: +1}

  Raise a skill:
    text: Spend an increase to take a skill up a die, as far as d12.
    targets: self
    ask:
      trait: >-
        Climbing, Connections, Deception, Electronics, Engines, Explosives, Hacking, Hand-to-hand,
        Intimidation, Labor, Medicine, Persuasion, Piloting, Reading people, Running, Shooting, Spacewalking,
        Stealth, Telekinesis, Telepathy, Tracking
    results:
      Raised:
        when: Increases > 0 and trait < 12
        self: {max trait: +1, Increases: -1}
      Already a d12: Increases > 0
      No increase to spend: otherwise
    failures: Already a d12, No increase to spend

  Invent a skill:
    text: Spend an increase on a skill of your own at d8. Name it with the button on your sheet.
    targets: self
    cost: 1 Increase
    self: {give: own skill}

  Raise your own skill:
    text: Spend an increase to take a skill that you invented up a die, as far as d12.
    targets: self
    ask:
      own: any own skill
    results:
      Raised:
        when: Increases > 0 and own.die < 12
        self: {own.die: +2, Increases: -1}
      Already a d12: Increases > 0
      No increase to spend: otherwise
    failures: Already a d12, No increase to spend

  Hull takes the hit:
    text: The ship's armour breaks, and nobody is hurt.
    targets: self
    results:
      The armour breaks:
        when: Ship.Hull armour > 0
        Ship: {Hull armour: -1}
      It is broken already: otherwise

  Repair the hull:
    text: Mend the ship's armour, once you have spent the time or the credits that the GM asks.
    targets: self
    Ship: {Hull armour: +1}

  Test luck:
    text: The GM checks for bad luck, such as running out of ammunition.
    gm: yes
    ask:
      odds: {usual: 6, poor: 4, good: 8, great: 10, safe: 12}
    roll: d(odds)
    results:
      All is well: roll >= 5
      Signs of trouble: roll >= 3
      Trouble: otherwise

sheets:
  Ship:
    one: yes
    counters:
      Hull armour: 1

# The rules describe foes by what they do and what they risk, with no dice. These are ours, as names to aim at.
foes:
  Guard: {kit: "pistol, vest"}
  Mercenary: {kit: "rifle, battle armour"}
  Security drone: {kit: stun baton}
