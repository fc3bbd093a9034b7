# Any story you like: say who you are in your own words, and spend fate points to make it matter.
name: Fate Accelerated
credit: Based on Fate Accelerated Edition by Evil Hat Productions, written by Clark Valentine and others, under CC BY 3.0. Evil Hat does not endorse this.
tokens: no

rules:
  Playing:
    - Say what you do, and check the approach that fits how you do it. Each point by which you beat the other number is a shift.
    - Use /check against a difficulty, /oppose when someone resists, and /attack to do harm. The buttons under a result are your choices.
    - An ally who gives up their action to help adds 1. Put that in modifier.
  Aspects:
    - An aspect is a phrase that is true of someone or something. You have a high concept, a trouble and up to three more.
    - After a roll, say which aspect helps and invoke it, for +2 or to throw the dice again. Pay for each aspect at most once a roll.
    - Boosts and the invocations that you have earned are your Free invokes. An ally can spend theirs, or a fate point, on your roll.
    - When an aspect makes trouble for someone, the GM uses Compel on them.
  Stunts:
    - A stunt gives +2 with one approach and one action in a situation that you name, or does something remarkable once a session.
    - Three are free. Each one after that costs a point of Refresh.
  Harm:
    - A hit takes you out unless you absorb all of its shifts, with one stress box and any consequences that are unmarked.
    - A consequence is an aspect, so name it on your sheet. Whoever dealt it gets a free invoke.
    - To leave a conflict on your own terms, use Concede before the dice are thrown.
  Running it:
    - Use New session and New scene as each begins. Your foes pay for their invokes from the Scene's fate points.
    - Put a situation aspect on the Scene with /condition add, and say who is in which zone with a condition on each of them.
    - A mook adds 2 to what it is skilled at and takes 2 from what it is bad at. The ready foes have that in their approaches.

stats: Careful, Clever, Flashy, Forceful, Quick, Sneaky
scores: 0 to 3
start: 3 2 2 1 1 0
arrange: yes
choose: high concept, trouble, 3 aspects, stunt, 0 advantages, 0 mild consequences, 0 moderate consequences, 0 severe consequences

values:
  Refresh: 3 + has(Major milestone) - max(0, has(stunt) - 3)

counters:
  Fate: {start: 3}
  Free invokes: {start: 0, free: yes}
  Box one: {max: 1, start: 0}
  Box two: {max: 1, start: 0}
  Box three: {max: 1, start: 0}
  Mild: {max: 1, start: 0, rest: 0}
  Moderate: {max: 1, start: 0, rest: 0}
  Severe: {max: 1, start: 0, rest: 0}
  Milestones: {start: 0}

down: has(Taken out) > 0
conditions:
  Taken out: {text: Out of the scene. Whoever did it says how.}

things:
  Major milestone: {stuck: yes, text: One more point of Refresh.}
  Spent stunt: {stuck: yes, text: It is back next session.}
  Mook:
    stuck: yes
    text: Takes no consequences, and has two stress boxes at most.
    adds: {max Mild: -1, max Moderate: -1, max Severe: -1, max Box three: -1}
  Frail: {stuck: yes, text: Has no second stress box., adds: {max Box two: -1}}
  Fodder: {stuck: yes, text: Any hit takes them out., adds: {max Box one: -1, max Box two: -1}}

sheets:
  Scene:
    one: yes
    holds: no
    text: The situation's aspects, and the GM's fate points.
    counters:
      Fate: {start: 0}

difficulties:
  terrible: -2
  poor: -1
  mediocre: 0
  average: 1
  normal: 2
  fair: 2
  good: 3
  great: 4
  superb: 5
  fantastic: 6
  epic: 7
  legendary: 8

check:
  roll:
    effort: 4dF + trait + modifier
    shifts: effort - difficulty
  results:
    Success with style:
      when: shifts >= 3
      text: You do it, and you do it well.
      choose: 1
      offers:
        Take a boost: {self: {Free invokes: +1}}
        Create an advantage: {self: {Free invokes: +2, give: advantage}}
        Build on an aspect: {self: {Free invokes: +2}}
    Success:
      when: shifts > 0
      text: You do it. If you were after an advantage, say which kind.
      choose: 1
      offers:
        Create an advantage: {self: {Free invokes: +1, give: advantage}}
        Build on an aspect: {self: {Free invokes: +1}}
    Tie:
      when: shifts = 0
      text: You do it at a minor cost. If you were after an advantage, it is good for one invoke.
      offers:
        Take the advantage: {self: {Free invokes: +1}}
    Failure:
      when: otherwise
      text: You fail, or you do it at a serious cost. An advantage that you make this way is your opponent's to invoke.
  offers:
    Invoke +2: {cost: 1 Fate, foe_cost: 1 Scene.Fate, times: 10, change: {effort: +2}}
    Invoke to roll again: {cost: 1 Fate, foe_cost: 1 Scene.Fate, times: 10, again: effort}
    Free +2: {cost: 1 Free invoke, times: 10, change: {effort: +2}}
    Free roll again: {cost: 1 Free invoke, times: 10, again: effort}
    Stunt +2: {when: has(stunt) > 0, change: {effort: +2}}
    Ally invokes +2: {by: ally, cost: 1 Fate, times: 10, change: {effort: +2}}
    Ally's free +2: {by: ally, cost: 1 Free invoke, times: 10, change: {effort: +2}}

oppose:
  roll:
    effort: 4dF + trait + modifier
  target_roll:
    defence: 4dF + against
    shifts: effort - defence
  results:
    Success with style:
      when: shifts >= 3
      text: You do it, and you do it well. In a contest, that is two victories.
      choose: 1
      offers:
        Take a boost: {self: {Free invokes: +1}}
        Create an advantage: {self: {Free invokes: +2, give: advantage}}
        Build on an aspect: {self: {Free invokes: +2}}
    Success:
      when: shifts > 0
      text: You do it. If you were after an advantage, say which kind.
      choose: 1
      offers:
        Create an advantage: {self: {Free invokes: +1, give: advantage}}
        Build on an aspect: {self: {Free invokes: +1}}
    Tie:
      when: shifts = 0
      text: You do it at a minor cost. If you were after an advantage, it is good for one invoke.
      offers:
        Take the advantage: {self: {Free invokes: +1}}
    Failure:
      when: shifts > -3
      text: You fail, or you do it at a serious cost.
      offers:
        Leave them an advantage: {target: {Free invokes: +1}}
    Stopped with style:
      when: otherwise
      text: You fail, and they get a boost.
      target: {Free invokes: +1}
  failures: Failure, Stopped with style
  offers:
    Invoke +2: {cost: 1 Fate, foe_cost: 1 Scene.Fate, times: 10, change: {effort: +2}}
    Invoke to roll again: {cost: 1 Fate, foe_cost: 1 Scene.Fate, times: 10, again: effort}
    Free +2: {cost: 1 Free invoke, times: 10, change: {effort: +2}}
    Free roll again: {cost: 1 Free invoke, times: 10, again: effort}
    Stunt +2: {when: has(stunt) > 0, change: {effort: +2}}
    Ally invokes +2: {by: ally, cost: 1 Fate, times: 10, change: {effort: +2}}
    Ally's free +2: {by: ally, cost: 1 Free invoke, times: 10, change: {effort: +2}}
    Defender invokes +2: {by: target, cost: 1 Fate, foe_cost: 1 Scene.Fate, times: 10, change: {defence: +2}}
    Defender rolls again: {by: target, cost: 1 Fate, foe_cost: 1 Scene.Fate, times: 10, again: defence}
    Defender's free +2: {by: target, cost: 1 Free invoke, times: 10, change: {defence: +2}}
    Defender's free roll again: {by: target, cost: 1 Free invoke, times: 10, again: defence}
    Defender's stunt +2: {by: target, when: has(target.stunt) > 0, change: {defence: +2}}

attack:
  ask:
    trait: Forceful, Careful, Clever, Flashy, Quick, Sneaky
    against: Quick, Careful, Clever, Flashy, Forceful, Sneaky
  roll:
    effort: 4dF + trait + modifier
  target_roll:
    defence: 4dF + against
    shifts: effort - defence
    # The offers of a hit fill these two in.
    stress: 0
    eased: 0
    harm: max(0, shifts - stress - eased)
  results:
    Hit:
      when: harm > 0
      text: They are taken out, unless they absorb every shift.
      target: {condition: Taken out}
      offers:
        Trade a shift for a boost: {when: shifts >= 3 and stress + eased = 0, change: {eased: +1}, self: {Free invokes: +1}}
        Stress box 1:
          by: target
          when: stress = 0 and target.Box one < target.max Box one
          change: {stress: +1}
          target: {Box one: +1}
        Stress box 2:
          by: target
          when: stress = 0 and target.Box two < target.max Box two
          change: {stress: +2}
          target: {Box two: +1}
        Stress box 3:
          by: target
          when: stress = 0 and target.Box three < target.max Box three
          change: {stress: +3}
          target: {Box three: +1}
        Mild consequence (2):
          by: target
          when: target.Mild < target.max Mild
          change: {eased: +2}
          target: {Mild: +1, give: mild consequence}
          self: {Free invokes: +1}
        Moderate consequence (4):
          by: target
          when: target.Moderate < target.max Moderate
          change: {eased: +4}
          target: {Moderate: +1, give: moderate consequence}
          self: {Free invokes: +1}
        Severe consequence (6):
          by: target
          when: target.Severe < target.max Severe
          change: {eased: +6}
          target: {Severe: +1, give: severe consequence}
          self: {Free invokes: +1}
    Hit absorbed: shifts > 0
    Tie:
      when: shifts = 0
      text: No harm is done, but you get a boost.
      self: {Free invokes: +1}
    Miss: shifts > -3
    Stopped with style:
      when: otherwise
      text: You miss, and they get a boost.
      target: {Free invokes: +1}
  failures: Tie, Miss, Stopped with style
  offers:
    Invoke +2: {cost: 1 Fate, foe_cost: 1 Scene.Fate, times: 10, change: {effort: +2}}
    Invoke to roll again: {cost: 1 Fate, foe_cost: 1 Scene.Fate, times: 10, again: effort}
    Free +2: {cost: 1 Free invoke, times: 10, change: {effort: +2}}
    Free roll again: {cost: 1 Free invoke, times: 10, again: effort}
    Stunt +2: {when: has(stunt) > 0, change: {effort: +2}}
    Ally invokes +2: {by: ally, cost: 1 Fate, times: 10, change: {effort: +2}}
    Ally's free +2: {by: ally, cost: 1 Free invoke, times: 10, change: {effort: +2}}
    Defender invokes +2: {by: target, cost: 1 Fate, foe_cost: 1 Scene.Fate, times: 10, change: {defence: +2}}
    Defender rolls again: {by: target, cost: 1 Fate, foe_cost: 1 Scene.Fate, times: 10, again: defence}
    Defender's free +2: {by: target, cost: 1 Free invoke, times: 10, change: {defence: +2}}
    Defender's free roll again: {by: target, cost: 1 Free invoke, times: 10, again: defence}
    Defender's stunt +2: {by: target, when: has(target.stunt) > 0, change: {defence: +2}}

initiative: Quick

abilities:
  Compel:
    text: Offer a fate point for the trouble that an aspect brings. Any player may suggest one.
    gm: yes
    targets: 1
    results:
      Trouble calls:
        when: otherwise
        text: Let it happen and gain a fate point, or pay one to refuse.
        choose: 1
        offers:
          Accept: {by: target, target: {Fate: +1}}
          Refuse: {by: target, cost: 1 Fate, foe_cost: 1 Scene.Fate}
  Concede:
    text: Lose on your own terms. Gain a fate point, and one for each consequence from this conflict.
    targets: self
    ask: {consequences: 0 to 3}
    self: {Fate: 1 + consequences}
  Recover:
    text: Clear a consequence, once it has been seen to and has had its time.
    targets: self
    results:
      On the mend:
        when: otherwise
        text: A mild one goes after a scene and a rest, a moderate one after the next session, and a severe one after the scenario.
        offers:
          Clear mild: {when: Mild > 0, self: {Mild: = 0, take: all mild consequences}}
          Clear moderate: {when: Moderate > 0, self: {Moderate: = 0, take: all moderate consequences}}
          Clear severe: {when: Severe > 0, self: {Severe: = 0, take: all severe consequences}}
  Session stunt:
    text: Do what one of your once-a-session stunts allows.
    targets: self
    results:
      It happens:
        when: has(Spent stunt) < has(stunt)
        self: {give: Spent stunt}
      None is left this session: otherwise
  New stunt:
    text: At a milestone, add a stunt. A fourth, and each after it, costs a point of Refresh.
    targets: self
    results:
      Name it on your sheet:
        when: has(stunt) < 3 or Refresh > 1
        self: {give: stunt}
      Refresh can't go below 1: otherwise
  New scene:
    text: Stress, boosts and advantages clear. The GM starts with a fate point for each player's character.
    gm: yes
    ask: {characters: 1 to 10}
    party: {Box one: = 0, Box two: = 0, Box three: = 0, Free invokes: = 0, cure: Taken out, take: all advantages}
    Scene: {Fate: = characters}
  New session:
    text: Everyone with fewer fate points than their Refresh goes up to it.
    gm: yes
    party: {Fate: "max(0, Refresh - Fate)", take: all Spent stunts}
  Significant milestone:
    text: Everyone raises an approach by 1, and may also make the change of a minor milestone.
    gm: yes
    party: {Milestones: +1}
  Major milestone reached:
    text: As a significant milestone, with a point of Refresh. Anyone may rename their high concept.
    gm: yes
    party: {Milestones: +1, give: Major milestone}

levels:
  counter: Milestones
  experience: level
  max: 22
  gains: stats
  cap: 5

# These foes are our own, made by the book's recipe. Scores are in the order of stats.
foes:
  Hired muscle: {stats: -2 -2 0 2 0 0, kit: "Mook, Frail"}
  Lookout: {stats: 2 0 -2 -2 0 0, kit: "Mook, Fodder"}
  Cutpurse: {stats: 0 0 -2 -2 2 2, kit: "Mook, Fodder"}
  Gang of four: {stats: -2 -2 0 2 0 0, kit: Mook}
  Hunting beast: {stats: 0 -2 -2 2 2 0, kit: Mook}
  Rival: {stats: 1 2 3 0 2 1}
  Mastermind: {stats: 3 4 2 1 2 3}
