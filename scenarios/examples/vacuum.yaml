# vacuum-jigsaw.yaml has the same room, tools and rules. Change them together.
format: 1
title: Robot vacuum
summary: Four hand-written rules and a language model clean the same room, and make the same moves.
pattern: react
task: Clean the living room.
user: owner

scene:
  title: Room
  map: |
    ........P
    D..*..SS.
    ......SS.
    ......SS.
    .TT..c...
    .TT......
  key:
    D: {name: dock, kind: place}
    S: {name: sofa, kind: block}
    T: {name: table, kind: block}
    P: {name: plant, kind: block}
    "*": {name: dust, kind: item}
    c: {name: food, kind: item}
  start: [0, 1]

tools:
  drive:
    description: Drive in that direction until a sensor finds dirt or an obstacle. Returns the sensors.
    parameters:
      direction: {type: string, enum: [straight, left, right]}
    latency: 2s
  clean:
    description: Suck up whatever is under the vacuum. Returns the sensors.
    latency: 1s
  go_home:
    description: Follow the dock's beacon back to the dock. Returns the sensors.
    latency: 3s
    returns: {at: [0, 1], obstacle: false, dirt: none, battery: 10% low, dock: true}

agents:
  # The four rules, written out move by move, because each move has readings of its own.
  vacuum:
    model: none
    script:
      - &to_dust
        call: drive
        args: {direction: straight}
        returns: {at: [3, 1], obstacle: false, dirt: dust, battery: 45%, dock: false}
      - &if_low
        if_seen: "% low"
        then:
          - call: go_home
          - needs: ['"dock": true']
            say: Docked early. Battery low.
            outcome: partial
      - if_seen: '"dirt": "dust"'
        then:
          - &clean_dust
            call: clean
            returns: {at: [3, 1], obstacle: false, dirt: none, battery: 35%, dock: false, cleared: true}
      - *if_low
      - &to_sofa
        needs: ['"battery": "35%"']
        call: drive
        args: {direction: straight}
        returns: {at: [5, 1], obstacle: true, dirt: none, battery: 30%, dock: false}
      - *if_low
      - if_seen: '"obstacle": true'
        then:
          - &past_sofa
            call: drive
            args: {direction: right}
            returns: {at: [5, 4], obstacle: false, dirt: bits, battery: 25%, dock: false}
      - *if_low
      - if_seen: '"dirt": "bits"'
        then:
          - &clean_bits
            call: clean
            returns: {at: [5, 4], obstacle: false, dirt: none, battery: 15% low, dock: false, cleared: true}
      - needs: ["% low"]
        call: go_home
      - needs: ['"dock": true']
        say: "Docked. Spots cleaned: 2."

runs:
  rules:
    kind: normal
    title: Rules
    expect: {outcome: correct, ending: replied, model_calls: 0, tool_calls: 6}
    takeaway: The rules covered everything in this room. Choosing each move took no time and cost nothing.
    steps:
      - title: Off we go
        text: The request only switches the vacuum on. After that, the sensors and the four rules decide every move.
      - title: "Rule 4: drive on"
        through: observe
        text: No other rule matches, so the vacuum drives until a sensor finds something. Look at the dirt reading.
      - title: "Rule 2: clean"
        through: observe
        text: The dirt sensor reads "dust", so rule 2 matches and the vacuum cleans.
      - title: "Rule 4: drive on"
        through: observe
        text: After every move, the vacuum tries the rules again from the top. This time it drives as far as the sofa.
      - title: "Rule 3: turn right"
        through: observe
        text: >-
          The vacuum turns right at any obstacle, whether it is a sofa or a sleeping dog. That
          leads it to some bits of food.
      - title: "Rule 2: clean"
        through: observe
        text: Rule 2 matches bits as well as dust. After this cleaning, the battery is low.
      - title: "Rule 1: go home"
        through: observe
        text: The battery rule is first in the list, so the vacuum follows it whatever the other sensors say.
        question:
          ask: The way is clear, the floor is clean and the battery is low. What does it do?
          choices:
            - text: It drives on to look for dirt.
              why: That is rule 4, which is reached only if no earlier rule applies.
            - text: It goes back to its dock.
              correct: true
              why: Rule 1 matches. With the rules and the readings, you can predict every move.
            - text: It turns right and drives.
              why: That is rule 3, and the obstacle sensor reads false.
      - title: Docked
        text: The dock sensor ends the job, after {wall_clock}. All of that was spent moving and cleaning.

  model:
    kind: normal
    title: Model
    scripted: A model replaces the rules, and is scripted to choose the same moves.
    agents:
      vacuum:
        model: gpt-6.1-terra
        system: >-
          You drive a robot vacuum. You start on the dock, with the sofa across the room ahead of
          you. After every move you get four sensor readings: obstacle (something is just ahead),
          dirt (none, dust or bits), battery and dock. Clean the floor as the owner would want it
          done, and go home when the battery is low. Make one move at a time, and say briefly why
          before each. Once you are docked, tell the owner what you did.
        script:
          - <<: *to_dust
            think: I am on the dock and know of no dirt yet. I will head out across the room.
          - <<: *clean_dust
            needs: ['"dirt": "dust"']
            think: There is fine dust under me, which is just what I came for.
          - <<: *to_sofa
            think: This spot is clean and the way is clear, so I will carry on.
          - <<: *past_sofa
            needs: ['"obstacle": true']
            think: Something is in the way. That will be the sofa, so I will turn and run along it.
          - <<: *clean_bits
            needs: ['"dirt": "bits"']
            think: Bits beside a sofa are most likely food. I will clean them up.
          - needs: ["% low"]
            think: The battery is low. I should go home while I still can.
            call: go_home
          - needs: ['"dock": true']
            say: I cleaned up some dust, and some bits of food by the sofa. I am back on the dock to charge.
    expect: {outcome: correct, ending: replied, model_calls: 7, tool_calls: 6}
    takeaway: >-
      The model made the same moves as the rules. It gave a reason for each move, and each one took
      time and cost money.
    steps:
      - title: Off we go
        text: The rules are gone. A language model gets a paragraph of instructions, a list of three tools and this request.
      - title: A thought, then a move
        through: observe
        text: The model writes a reason and names a tool. Ordinary code runs the motors, and sends the readings back as text.
      - title: It cleans the dust
        through: observe
        text: Nobody wrote a rule about dirt. The model chose to clean because of the request and the dirt reading.
      - title: It carries on
        through: observe
        text: Each move takes a new call to the model. The vacuum sits still while it waits for the reply.
      - title: It turns at the sofa
        through: observe
        text: >-
          The model makes the same move that rule 3 made. Someone watching the room could not tell
          the two vacuums apart.
      - title: It cleans the bits
        through: observe
        text: >-
          The sensor says only "bits". The model guesses that these are food, from what it knows
          of living rooms.
      - title: It goes home
        through: observe
        text: The model's instructions say to go home when the battery is low. That sentence replaces rule 1.
      - title: Docked
        text: The same route took {wall_clock}, with {model_calls} model calls that cost {cost} in all.

  low-battery:
    kind: normal
    title: Rules, low battery
    faults:
      - tool: drive
        times: 1
        returns: {at: [3, 1], obstacle: false, dirt: dust, battery: 15% low, dock: false}
    expect: {outcome: partial, ending: replied, model_calls: 0, tool_calls: 2}
    takeaway: >-
      One reading changed, and the same rules took another path. Rules can adapt, but only to cases
      that their author thought of.
    steps:
      - title: Off we go
        text: The four rules are the same, but today the battery is nearly empty.
      - title: Two rules match
        through: observe
        text: There is dirt here, so rule 2 matches. The battery is low, so rule 1 matches too.
      - title: The first one wins
        through: observe
        text: The vacuum leaves the dust and goes home. Its author put the battery rule first for just this case.
      - title: Docked early
        text: The floor is still dirty, but the vacuum is not stuck in the middle of it.
