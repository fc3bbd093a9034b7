# A crew of scoundrels pulls scores on pools of d6, with stress, trauma, heat and clocks.
name: Blades in the Dark
credit: Based on Blades in the Dark by John Harper (One Seven Design), under CC BY 3.0. He does not endorse this version.

rules:
  A score:
    - Agree on a plan and its one missing detail. Each player uses Choose load, and the GM uses Engagement.
    - For anything dangerous, the GM names a position and an effect, and the player makes a check with them.
    - Only players roll. A foe is a clock, or the consequence of a poor roll. Resist lessens any consequence.
  Downtime:
    - After a score the GM uses Payoff and Take heat, and then calls a rest, which gives everyone two activities.
    - The activities are Acquire an asset, Indulge, Project, Recover, Reduce heat and Train.
  Experience:
    - A desperate roll marks xp in its attribute. Six xp buy a dot there, and eight playbook xp a special ability.
    - After a session, use Mark xp for your playbook's trigger, for showing your beliefs or your roots, and for
      trouble from your vice or a trauma. Each is worth 1, or 2 if it came up often.

stats: Hunt, Study, Survey, Tinker, Finesse, Prowl, Skirmish, Wreck, Attune, Command, Consort, Sway
traits: Hunt, Study, Survey, Tinker, Finesse, Prowl, Skirmish, Wreck, Attune, Command, Consort, Sway
start: 0
scores: 0 to 2
points: 4
start_max: 2    # counting the dots that a playbook adds
values:
  Insight: (Hunt > 0) + (Study > 0) + (Survey > 0) + (Tinker > 0)
  Prowess: (Finesse > 0) + (Prowl > 0) + (Skirmish > 0) + (Wreck > 0)
  Resolve: (Attune > 0) + (Command > 0) + (Consort > 0) + (Sway > 0)
counters:
  Stress: {max: 9, start: 0, rest: 0}
  Lesser: {max: 2, start: 0, rest: 0}
  Moderate: {max: 2, start: 0, rest: 0}
  Severe: {max: 1, start: 0, rest: 0}
  Load: {start: 0}
  Coin: {start: 0, free: yes}
  Activities: {start: 0, rest: 2 - Activities}
  Insight xp: {start: 0}
  Prowess xp: {start: 0}
  Resolve xp: {start: 0}
  Playbook xp: {start: 0}
  Healing: {start: 0}
  Stash: {max: 40, start: 0, rest: 0}
down: Severe > 0
dead: has(Slain) > 0
tokens: no
choose: playbook, special ability, vice, heritage, background

check:
  ask:
    position: {risky: 2, controlled: 1, desperate: 3}
    effect: {standard: 2, limited: 1, great: 3, zero: 0}
    die: {none: 0, push: 1, bargain: 2}
    push for effect: 0 to 1
    push to act: 0 to 1
    lesser harm: 0 to 1
    moderate harm: 0 to 1
  roll:
    dice: trait + modifier + if(die > 0, 1, 0) - moderate harm
    roll: if(dice > 0, (dice)d6, 2d6kl1)
    ticks: if(highest(roll) < 4, 0, if(count(roll = 6) > 1, effect + push for effect - lesser harm + 1, max(0, effect + push for effect - lesser harm)))
  results:
    Critical:
      when: count(roll = 6) > 1
      text: It works, with more effect than you hoped.
    Success:
      when: highest(roll) = 6
      text: It works.
    At a small cost:
      when: highest(roll) >= 4 and position = controlled
      text: Back off and try another way, or go on and accept a minor consequence.
    At a cost:
      when: highest(roll) >= 4 and position = risky
      text: It works, and the GM names a consequence.
    At a heavy cost:
      when: highest(roll) >= 4
      text: It works, and the GM names a severe consequence.
    Setback:
      when: position = controlled
      text: Back off and try another way, or press on from a risky position.
    Bad outcome:
      when: position = risky
      text: It goes wrong, and the GM names a consequence.
    Worst outcome:
      when: otherwise
      text: It goes wrong, and the GM names a severe consequence.
  failures: Setback, Bad outcome, Worst outcome
  self:
    Stress: 2 * (if(die = push, 1, 0) + push for effect + push to act)
    Insight xp: position = desperate and (trait is Hunt or trait is Study or trait is Survey or trait is Tinker)
    Prowess xp: position = desperate and (trait is Finesse or trait is Prowl or trait is Skirmish or trait is Wreck)
    Resolve xp: position = desperate and (trait is Attune or trait is Command or trait is Consort or trait is Sway)

events:
  Trauma:
    when: Stress >= 9
    text: You are out of this fight, and come back changed. Choose a trauma.
    self: {Stress: = 0, give: trauma}
  The end of the road:
    when: has(trauma) >= 4
    text: This life is over for you. Retire, or take the fall for the crew.
  On the mend:
    when: Healing >= 4 - has(Vigorous)
    text: Each harm is a level lighter.
    self: {Healing: has(Vigorous) - 4, Lesser: = Moderate, Moderate: = Severe, Severe: = 0}
  # One treatment can fill the clock twice, and an event happens only once in an entry.
  Mending fast:
    when: Healing >= 4 - has(Vigorous)
    text: Each harm is a level lighter again.
    self: {Healing: has(Vigorous) - 4, Lesser: = Moderate, Moderate: = 0}
  Wanted:
    when: Crew.Heat >= 9
    text: The law takes more interest.
    Crew: {Heat: -9, Wanted: +1}
  Hunted:
    when: Crew.Heat >= 9
    text: The law takes still more interest.
    Crew: {Heat: -9, Wanted: +1}

conditions:
  Assisted: {bonus: 1, on: checks, once: yes}
  Slain: {}

sheets:
  Crew:
    one: yes
    stats: Tier
    counters:
      Rep: {max: 12, start: 0}
      Turf: {max: 6, start: 0}
      Hold: {max: 1, start: 1}
      Heat: {start: 0}
      Wanted: {max: 4, start: 0}
      Vault: {start: 2, free: yes}
      Xp: {start: 0, free: yes}
  Faction:
    text: A rival or an ally. Standing is how it regards the crew.
    stats: Tier
    counters:
      Standing: {min: -3, max: 3, start: 0}
  Street gang: {clock: 4, text: A handful of toughs who break when it hurts.}
  Watch patrol: {clock: 6, text: Trained constables with whistles.}
  Master duellist: {clock: 8, text: Resist her first blow before you may act.}
  Hungry ghost: {clock: 8, text: Ordinary weapons have limited effect.}

abilities:
  # On a score
  Assist:
    text: Take 1 stress to give a friend's next roll one more die.
    targets: 1
    self: {Stress: +1}
    target: {condition: Assisted}
  Foreseen help:
    text: Assist without stress, because you planned for this.
    uses: 2
    targets: 1
    target: {condition: Assisted}
  Lead:
    text: After everyone rolls the same action, the best result counts. Take 1 stress for each who failed.
    ask: {failed: 0 to 8}
    self: {Stress: +failed}
  Flashback:
    text: Show what you prepared earlier. The GM sets its cost in stress.
    ask: {price: 0 to 4}
    self: {Stress: +price}
  Resist:
    text: Lessen or avoid a consequence. It costs 6 stress, less your best die.
    ask:
      trait: Insight, Prowess, Resolve
    roll: if(trait + modifier > 0, (trait + modifier)d6, 2d6kl1)
    results:
      Critical: {when: count(roll = 6) > 1, self: {Stress: -1}}
      Resisted: {when: otherwise, self: {Stress: 6 - highest(roll)}}
    failures: none
  Take harm:
    text: Mark harm, and say what it is. If its row is full, it moves up.
    ask:
      injury: {lesser: 1, moderate: 2, severe: 3, fatal: 4}
    results:
      Lesser harm: {when: injury = 1 and Lesser < 2, text: Less effect where it matters., self: {Lesser: +1}}
      Moderate harm: {when: injury <= 2 and Moderate < 2, text: One die fewer where it matters., self: {Moderate: +1}}
      Severe harm: {when: injury <= 3 and Severe < 1, text: You need help or a push to act., self: {Severe: +1}}
      Catastrophe: {when: injury <= 3, text: The GM says what you lose for good.}
      Death: {when: otherwise, self: {condition: Slain}}
    failures: Catastrophe, Death
    self: {Healing: = 0}
  Choose load:
    text: Begin a score with nothing declared, and room for this much.
    ask:
      pack: {normal: 5, light: 3, heavy: 6}
    self: {Load: = pack + 2 * has(Mule), take: all armour boxes}
  Produce:
    text: Declare an item, which you had all along, out of the load that is left.
    ask:
      in hand:
        blade: 1
        pistol: 1
        large weapon: 2
        burglary gear: 1
        climbing gear: 2
        demolition tools: 2
        disguise: 1
        documents: 1
        arcane tools: 1
        lantern: 1
        small item: 1
        large item: 2
    results:
      Here it is: {when: Load >= in hand, self: {Load: -in hand}}
      No room: otherwise
  Wear armour:
    text: Declare armour, for one box.
    cost: 2 Load
    self: {give: armour box}
  Wear heavy armour:
    text: Declare heavy plates over your armour, for a second box.
    cost: 3 Load
    self: {give: armour box}
  Mark armour:
    text: Lessen or avoid a consequence without a roll.
    cost: 1 armour box
  Special armour:
    text: Once between downtimes, do what your special ability allows in place of taking stress.
    uses: 1

  # Downtime
  Indulge:
    text: Visit your vice. Roll your worst attribute, and clear as much stress as the best die.
    cost: 1 Activity
    roll:
      dice: min(Insight, Prowess, Resolve) + modifier
      roll: if(dice > 0, (dice)d6, 2d6kl1)
    results:
      Relief: highest(roll) <= Stress
      Overindulged:
        when: otherwise
        text: You go too far. Choose how.
        choose: 1
        offers:
          Brag: {Crew: {Heat: +2}}
          Attract trouble: {}
          Vanish for weeks: {self: {Lesser: = 0, Moderate: = 0, Severe: = 0}}
          Lose your purveyor: {}
    self: {Stress: -highest(roll)}
  Go without:
    text: A downtime without your vice costs 1 stress for each trauma.
    self: {Stress: +has(trauma)}
  Recover:
    text: A healer rolls their quality, to fill your healing clock of four.
    cost: 1 Activity
    ask: {quality: 0 to 6}
    roll:
      dice: quality + modifier
      roll: if(dice > 0, (dice)d6, 2d6kl1)
      grade: if(count(roll = 6) > 1, 4, if(highest(roll) = 6, 3, if(highest(roll) >= 4, 2, 1)))
    results:
      Critical: {when: grade >= 4, self: {Healing: +5}}
      Treated: {when: otherwise, self: {Healing: +grade}}
    failures: none
    offers:
      Spend a coin: {when: grade < 4, cost: 1 Coin, times: 3, change: {grade: +1}}
  Project:
    text: Work on a long-term project. Its clock is the target.
    cost: 1 Activity
    targets: 1
    ask:
      trait: Hunt, Study, Survey, Tinker, Finesse, Prowl, Skirmish, Wreck, Attune, Command, Consort, Sway
    roll:
      roll: if(trait + modifier > 0, (trait + modifier)d6, 2d6kl1)
      grade: if(count(roll = 6) > 1, 4, if(highest(roll) = 6, 3, if(highest(roll) >= 4, 2, 1)))
    results:
      Critical: {when: grade >= 4, target: {Progress: +5}}
      Headway: {when: otherwise, target: {Progress: +grade}}
    failures: none
    offers:
      Spend a coin: {when: grade < 4, cost: 1 Coin, times: 3, change: {grade: +1}}
  Reduce heat:
    text: Say how you throw off the law, and roll that action.
    cost: 1 Activity
    ask:
      trait: Hunt, Study, Survey, Tinker, Finesse, Prowl, Skirmish, Wreck, Attune, Command, Consort, Sway
    roll:
      roll: if(trait + modifier > 0, (trait + modifier)d6, 2d6kl1)
      grade: if(count(roll = 6) > 1, 4, if(highest(roll) = 6, 3, if(highest(roll) >= 4, 2, 1)))
    results:
      Critical: {when: grade >= 4, Crew: {Heat: -5}}
      Cooler: {when: otherwise, Crew: {Heat: -grade}}
    failures: none
    offers:
      Spend a coin: {when: grade < 4, cost: 1 Coin, times: 3, change: {grade: +1}}
  Acquire an asset:
    text: Roll the crew's Tier to borrow an item, a service or some help for one score.
    cost: 1 Activity
    roll:
      dice: Crew.Tier + modifier
      roll: if(dice > 0, (dice)d6, 2d6kl1)
      grade: if(count(roll = 6) > 1, 4, if(highest(roll) = 6, 3, if(highest(roll) >= 4, 2, 1)))
    results:
      Two above your Tier: grade >= 4
      One above your Tier: grade = 3
      Equal to your Tier: grade = 2
      One below your Tier: otherwise
    failures: none
    offers:
      Spend a coin: {when: grade < 4, cost: 1 Coin, times: 3, change: {grade: +1}}
  Train:
    text: Mark 1 xp on a track that you have not trained in this downtime.
    cost: 1 Activity
    ask:
      trait: Playbook xp, Insight xp, Prowess xp, Resolve xp
    self: {trait: +1}
  Make time:
    text: Pay for one more activity.
    cost: 1 Coin
    self: {Activities: +1}
  Put by:
    text: Move a coin into your stash, towards retirement.
    cost: 1 Coin
    self: {Stash: +1}
  Cash in:
    text: Two from your stash make one coin.
    cost: 2 Stash
    self: {Coin: +1}

  # Advancement
  Mark xp:
    text: After a session, mark what you earned on any track.
    ask:
      trait: Playbook xp, Insight xp, Prowess xp, Resolve xp
      marks: 1 to 6
    self: {trait: +marks}
  Advance Insight:
    text: Clear a full track for a dot in one of its actions, up to 3.
    cost: 6 Insight xp
    ask:
      trait: Hunt, Study, Survey, Tinker
    results:
      Raised: {when: trait < 3, self: {max trait: +1}}
      Already at 3: {when: otherwise, self: {Insight xp: +6}}
  Advance Prowess:
    text: Clear a full track for a dot in one of its actions, up to 3.
    cost: 6 Prowess xp
    ask:
      trait: Finesse, Prowl, Skirmish, Wreck
    results:
      Raised: {when: trait < 3, self: {max trait: +1}}
      Already at 3: {when: otherwise, self: {Prowess xp: +6}}
  Advance Resolve:
    text: Clear a full track for a dot in one of its actions, up to 3.
    cost: 6 Resolve xp
    ask:
      trait: Attune, Command, Consort, Sway
    results:
      Raised: {when: trait < 3, self: {max trait: +1}}
      Already at 3: {when: otherwise, self: {Resolve xp: +6}}
  Advance playbook:
    text: Clear a full track for another special ability.
    cost: 8 Playbook xp
    self: {give: special ability}

  # The GM's
  Fortune:
    text: Let the dice decide, with a pool for whatever bears on it.
    gm: yes
    ask: {dice: [1, 0, 2, 3, 4, 5, 6]}
    roll: if(dice > 0, (dice)d6, 2d6kl1)
    results:
      Exceptional: count(roll = 6) > 1
      Good: highest(roll) = 6
      Mixed: highest(roll) >= 4
      Poor: otherwise
  Engagement:
    text: One die, one more for each advantage and one fewer for each drawback. It sets the opening position.
    gm: yes
    ask: {dice: [1, 0, 2, 3, 4, 5, 6]}
    roll: if(dice > 0, (dice)d6, 2d6kl1)
    results:
      Past the first obstacle: count(roll = 6) > 1
      Controlled: highest(roll) = 6
      Risky: highest(roll) >= 4
      Desperate: otherwise
  Payoff:
    text: The crew earns its haul in coin, and 2 rep, more or less by the victim's Tier.
    gm: yes
    ask:
      haul: 0 to 20
      victim: 0 to 6
      unnoticed: 0 to 1
    Crew:
      Vault: +haul
      Rep: if(unnoticed, 0, max(0, 2 + victim - Crew.Tier))
  Take heat:
    text: The crew draws attention, by how exposed the score was.
    gm: yes
    ask:
      exposure: {contained: 2, smooth: 0, loud: 4, wild: 6}
      high profile: 0 to 1
      hostile turf: 0 to 1
      at war: 0 to 1
      killing: 0 to 1
    Crew:
      Heat: exposure + high profile + hostile turf + at war + 2 * killing
  Take the fall:
    text: Someone goes to prison for the crew.
    gm: yes
    Crew: {Wanted: -1, Heat: = 0}
  Develop:
    text: With 12 in rep and turf, weak hold becomes strong. With strong hold, pay 8 coin times the new Tier to rise.
    gm: yes
    results:
      Too little rep: Crew.Rep + Crew.Turf < 12
      Strong hold: {when: Crew.Hold = 0, Crew: {Hold: = 1, Rep: = 0}}
      Too little coin: Crew.Vault < 8 * (Crew.Tier + 1)
      A new Tier:
        when: otherwise
        Crew: {Vault: -8 * (Crew.Tier + 1), Tier: +1, Hold: = 0, Rep: = 0}
    failures: Too little rep, Too little coin
  Advance the crew:
    text: Clear 8 crew xp for a crew ability or two upgrades. Everyone stashes their share of the profits.
    gm: yes
    results:
      Advanced:
        when: Crew.Xp >= 8
        Crew: {Xp: -8}
        party: {Stash: Crew.Tier + 2}
      Too little xp: otherwise

things:
  armour box: {text: Mark it to lessen a consequence.}

  # The reference has no playbooks, and asks each game to make its own. These six are ours.
  Bruiser: {kind: playbook, adds: {Skirmish: 2, Command: 1}, text: Earn xp by meeting trouble with force or threats.}
  Sneak: {kind: playbook, adds: {Prowl: 2, Finesse: 1}, text: Earn xp by meeting trouble with stealth or escape.}
  Charmer: {kind: playbook, adds: {Sway: 2, Consort: 1}, text: Earn xp by meeting trouble with lies or influence.}
  Schemer: {kind: playbook, adds: {Consort: 2, Study: 1}, text: Earn xp by meeting trouble with a plan.}
  Wrecker: {kind: playbook, adds: {Tinker: 2, Wreck: 1}, text: Earn xp by meeting trouble with craft or mayhem.}
  Occultist: {kind: playbook, adds: {Attune: 2, Study: 1}, text: Earn xp by meeting trouble with lore or the arcane.}

  Battleborn:
    kind: special ability
    needs: has(Bruiser)
    gives: Special armour
    text: Your special armour lessens harm in a fight, or pays for a push there.
  Mule: {kind: special ability, needs: has(Bruiser), text: Every load holds two more.}
  Vigorous:
    kind: special ability
    needs: has(Bruiser)
    bonus: 1
    on: Recover
    text: Your healing clock has only three segments.
  Shadow:
    kind: special ability
    needs: has(Sneak)
    gives: Special armour
    text: Your special armour keeps you from being noticed, or pays for a push in stealth or athletics.
  Infiltrator: {kind: special ability, needs: has(Sneak), text: Better locks and guards never lower your effect.}
  Ambush: {kind: special ability, needs: has(Sneak), text: Add a die when you strike from hiding or spring a trap.}
  Subterfuge:
    kind: special ability
    needs: has(Charmer)
    gives: Special armour
    text: Your special armour turns aside suspicion or persuasion, or pays for a push in deceit.
  Mesmerism: {kind: special ability, needs: has(Charmer), text: Those you sway may forget it until you next meet.}
  Trust in me: {kind: special ability, needs: has(Charmer), text: Add a die against someone who is close to you.}
  Mastermind:
    kind: special ability
    needs: has(Schemer)
    gives: Special armour
    text: Your special armour protects a friend, or pays for a push in research or on a project.
  Foresight:
    kind: special ability
    needs: has(Schemer)
    gives: Foreseen help
    text: Twice in a score your help costs no stress.
  Analyst: {kind: special ability, needs: has(Schemer), text: Each downtime gives two free ticks of research.}
  Fortitude:
    kind: special ability
    needs: has(Wrecker)
    gives: Special armour
    text: Your special armour shrugs off fatigue or poison, or pays for a push in technical work.
  Saboteur: {kind: special ability, needs: has(Wrecker), text: What you wreck makes little noise and looks whole.}
  Alchemist: {kind: special ability, needs: has(Wrecker), text: Your alchemy turns out one result better.}
  Warded:
    kind: special ability
    needs: has(Occultist)
    gives: Special armour
    text: Your special armour turns aside the supernatural, or pays for a push in arcane work.
  Iron will:
    kind: special ability
    needs: has(Occultist)
    bonus: 1
    on: Resolve
    text: The sight of a spirit never terrifies you.
  Ritual: {kind: special ability, needs: has(Occultist), text: You know one ritual and can study others.}

  Faith: {kind: vice}
  Gambling: {kind: vice}
  Luxury: {kind: vice}
  Obligation: {kind: vice}
  Pleasure: {kind: vice}
  Stupor: {kind: vice}
  Weird: {kind: vice}

  Cold: {kind: trauma, stuck: yes, text: Pleas and loyalties no longer reach you.}
  Haunted: {kind: trauma, stuck: yes, text: Old horrors keep coming back.}
  Obsessed: {kind: trauma, stuck: yes, text: One thing crowds out the rest.}
  Paranoid: {kind: trauma, stuck: yes, text: Anyone could be an enemy.}
  Reckless: {kind: trauma, stuck: yes, text: You no longer look after yourself.}
  Soft: {kind: trauma, stuck: yes, text: You have lost the stomach for it.}
  Unstable: {kind: trauma, stuck: yes, text: Your moods turn without warning.}
  Vicious: {kind: trauma, stuck: yes, text: You like to see people hurt.}
