# vacuum.yaml has the same room, tools and rules. Change them together.
format: 1
title: Robot vacuum and a puzzle
summary: The sensors read as they always do, but today the bits are puzzle pieces.
pattern: react
task: Clean the living room. By the way, we have nearly finished the picture puzzle on the floor at the end of the sofa!
user: owner

scene:
  title: Room
  map: |
    ........P
    D..*..SS.
    ......SS.
    ......SS.
    .TT..jJJ.
    .TT...JJ.
  key:
    D: {name: dock, kind: place}
    S: {name: sofa, kind: block}
    T: {name: table, kind: block}
    P: {name: plant, kind: block}
    "*": {name: dust, kind: item}
    j: {name: pieces, kind: item}
    J: {name: puzzle, kind: patch}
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
        outcome: wrong

runs:
  rules:
    kind: failure
    title: Rules
    expect: {outcome: wrong, ending: replied, model_calls: 0, tool_calls: 6}
    takeaway: Every rule worked exactly as written. Nobody had thought of a puzzle, and rules cannot read a request.
    steps:
      - title: One more sentence
        text: The owner mentions a puzzle. To the rules, this is the same "on" signal as ever.
      - title: Dust, as usual
        through: observe
        times: 2
        text: Drive on, then clean. So far this is the room that the rules were written for.
      - title: Round the sofa
        through: observe
        times: 2
        text: Drive on, then turn right. The dirt sensor now reads "bits", just as it did for the bits of food.
      - title: The pieces are gone
        went_wrong: true
        through: observe
        text: Dirt means clean. Those were the last pieces of the puzzle.
      - title: Home
        through: observe
        text: No sensor reports anything wrong, so no rule can react.
      - title: A job well done
        text: It counts the puzzle as a spot cleaned. Rules that meet something new often fail without any error.

  model:
    kind: fix
    title: Model
    scripted: A model replaces the rules, and is scripted to connect the owner's words with the reading. A real one might miss it.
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
            think: There is a puzzle at the end of the sofa, so I will take care there. First, across the room.
          - <<: *clean_dust
            needs: ['"dirt": "dust"']
            think: Fine dust, out in the open. That is safe to clean.
          - <<: *to_sofa
            think: This spot is clean and the way is clear, so I will carry on.
          - <<: *past_sofa
            needs: ['"obstacle": true']
            think: Something is in the way. That will be the sofa, so I will turn and run along it.
          - needs: ['"dirt": "bits"', puzzle]
            think: >-
              Small bits, at the end of the sofa. That is where the puzzle is, so these may be its
              last pieces. Bits of food can wait, but a lost piece spoils a puzzle. I will turn away.
            call: drive
            args: {direction: right}
            returns: {at: [3, 4], obstacle: true, dirt: none, battery: 15% low, dock: false}
          - needs: ["% low"]
            think: The battery is low. I should go home while I still can.
            call: go_home
          - needs: ['"dock": true']
            say: >-
              I cleaned up some dust and am back on the dock. I left some bits at the end of the
              sofa, in case they belong to your puzzle. Good luck with the last pieces!
    expect: {outcome: correct, ending: replied, model_calls: 7, tool_calls: 6}
    takeaway: The model handled a case that nobody had listed, from one sentence and common knowledge. The price is a paid call for every move.
    steps:
      - title: One more sentence
        text: The model's instructions have not changed, and say nothing of puzzles. But it can read the request.
      - title: Dust, as usual
        through: observe
        times: 2
        text: The owner never said "avoid it". The first thought already treats the owner's words as a warning.
      - title: Round the sofa
        through: observe
        times: 2
        text: It is on the same square as the rules were, with exactly the same readings.
      - title: Wait a moment
        text: "It puts three things together: the reading, the owner's words, and what everyone knows about puzzles."
      - title: It turns away
        through: observe
        text: It has no new sensor and no new tool. Only the way of choosing has changed.
      - title: Home
        through: observe
        text: The ordinary cases still get the ordinary answers.
      - title: The puzzle survives
        text: It cannot be sure what those bits were, so it says what it left and why.
