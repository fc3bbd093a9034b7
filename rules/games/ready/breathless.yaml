# Survival against the odds: each roll shrinks your die, until you stop for breath.
name: Breathless
credit: >-
  Based on Breathless, by René-Pier Deshaies-Gélinas of Fari RPGs (farirpgs.com), under CC BY 4.0.
  Reworded for this bot, and not endorsed by its author.

rules:
  Playing:
    - Roll only when something is at risk, and hear the risk from the GM first. 1 or 2 fails, 3 or 4 works at a cost, and 5 or more works, better the higher it is.
    - Bash is force, Dash is speed, Sneak is stealth, Shoot is aim, Think is wits and Sway is charm. A new survivor has one at d10, one at d8, one at d6 and the rest at d4.
    - The die that you roll drops a size, as far as d4. Catch your breath to get your dice back, and the GM brings in new trouble.
  Backpack:
    - It holds three items and one med kit. Say what each item is when you find it.
    - Roll an item in place of a skill. It drops a size each time, and is gone once it would be a d4.
  Stress:
    - The GM may give you 1 stress as the consequence of an action. At 4 you are vulnerable, and failing at something dangerous can take you out or kill you.
    - A med kit clears 2. Lying low somewhere safe clears 1, and so does a GM's rest.

stats: Bash, Dash, Sneak, Shoot, Think, Sway
steps: d4 d6 d8 d10 d12
start: d10 d8 d6 d4 d4 d4
arrange: yes
skills:
  Loot die: d12
traits: Bash, Dash, Sneak, Shoot, Think, Sway
counters:
  Stress: {max: 4, start: 0, rest: -1}
  Stunts: {max: 1, rest: 0}
tokens: no

things:
  worn item: {kind: item, die: 6}
  plain item: {kind: item, die: 8}
  good item: {kind: item, die: 10}
  prime item: {kind: item, die: 12}
kit: good item

conditions:
  Vulnerable: {text: Failing at something dangerous can take you out or kill you.}
  Taken out: {skip: yes}
down: has(Taken out) > 0

check:
  roll: d(trait)
  results:
    Success: roll >= 5
    Success at a cost: roll >= 3
    Failure: otherwise
  self: {trait: -1}
  offers:
    Take 1 stress: {when: roll < 5, self: {Stress: +1}}

abilities:
  Team up:
    text: A check with an ally's help. They are your target, and roll a skill of theirs. The better die counts, both dice drop, and you share the risk.
    friendly: yes
    targets: 1
    ask:
      trait: Bash, Dash, Sneak, Shoot, Think, Sway
      against: Bash, Dash, Sneak, Shoot, Think, Sway
    roll: d(trait)
    target_roll:
      help: d(against)
    results:
      Success: max(roll, help) >= 5
      Success at a cost: max(roll, help) >= 3
      Failure: otherwise
    self: {trait: -1}
    target: {against: -1}
    offers:
      Take 1 stress: {when: "max(roll, help) < 5", self: {Stress: +1}}
      Helper takes 1 stress: {when: "max(roll, help) < 5", by: target, target: {Stress: +1}}

  Item check:
    text: A check with an item's die in place of a skill. The item wears down.
    targets: self
    ask:
      tool: any item
    roll: d(tool.die)
    results:
      Success: roll >= 5
      Success at a cost: roll >= 3
      Failure: otherwise
    self: {tool.die: -2}
    offers:
      Take 1 stress: {when: roll < 5, self: {Stress: +1}}

  Stunt:
    text: A check with a d12, once until you catch your breath.
    targets: self
    cost: 1 Stunt
    roll: 1d12
    results:
      Success: roll >= 5
      Success at a cost: roll >= 3
      Failure: otherwise
    offers:
      Take 1 stress: {when: roll < 5, self: {Stress: +1}}

  Catch your breath:
    text: Get back your skills, your loot die and your stunt, at any time. The GM then brings in a complication.
    targets: self
    self:
      Bash: = max Bash
      Dash: = max Dash
      Sneak: = max Sneak
      Shoot: = max Shoot
      Think: = max Think
      Sway: = max Sway
      Loot die: = max Loot die
      Stunts: = 1

  Loot:
    text: Search for something useful with your loot die, which then drops a size. Drop an item first if you have three.
    targets: self
    roll: d(Loot die)
    results:
      A d12 find:
        when: roll >= 11
        choose: 1
        offers:
          Take the item: {when: has(item) < 3, self: {give: prime item}}
          Take a med kit: {when: has(med kit) = 0, self: {give: med kit}}
      A d10 find:
        when: roll >= 9
        choose: 1
        offers:
          Take the item: {when: has(item) < 3, self: {give: good item}}
          Take a med kit: {when: has(med kit) = 0, self: {give: med kit}}
      A d8 find:
        when: roll >= 7
        offers:
          Take the item: {when: has(item) < 3, self: {give: plain item}}
      A d6 find:
        when: roll >= 5
        offers:
          Take the item: {when: has(item) < 3, self: {give: worn item}}
      Trouble is coming: roll >= 3
      Trouble is here: otherwise
    failures: Trouble is coming, Trouble is here
    self: {Loot die: -1}

  med kit:
    text: Clears 2 stress.
    item: yes
    targets: 1
    target: {Stress: -2}

  Lie low:
    text: Stay somewhere safe for a while, and clear 1 stress.
    targets: self
    self: {Stress: -1}

  Test luck:
    text: The GM leaves something to chance, with a larger die for better odds.
    gm: yes
    ask:
      odds: {even: 8, dire: 4, poor: 6, good: 10, great: 12}
    roll: d(odds)
    results:
      Good luck: roll >= 5
      Mixed luck: roll >= 3
      Bad luck: otherwise

events:
  The worn item is spent: {when: has(worn item) > 0 and worn item.die <= 4, self: {take: worn item}}
  The plain item is spent: {when: has(plain item) > 0 and plain item.die <= 4, self: {take: plain item}}
  The good item is spent: {when: has(good item) > 0 and good item.die <= 4, self: {take: good item}}
  The prime item is spent: {when: has(prime item) > 0 and prime item.die <= 4, self: {take: prime item}}
  Pushed too far: {when: Stress >= 4, self: {condition: Vulnerable}}
  Steady again: {when: Stress < 4 and has(Vulnerable) > 0, self: {cure: Vulnerable}}

# The rules give foes no numbers. These are ours, for a GM who likes to roll for them.
foes:
  Shambler: d8 d4 d4 d4 d4 d4
  Sprinter: d6 d10 d6 d4 d4 d4
  Raider: d6 d6 d6 d8 d6 d6
