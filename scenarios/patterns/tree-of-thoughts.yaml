format: 1
title: Tree of Thoughts
summary: Code grows several lines of reasoning a step at a time, scores them, and keeps only the best few.
world: refund-cases
diagram: tree

pattern:
  family: Single agent
  order: 70
  problem: >-
    A model writes from left to right, so a poor first step shapes all that follows. Instead, have
    it propose several next steps and score them, and let code continue a fixed number of the best.
    That number is the width. The thinkers and the scorer here are one model with different prompts.
  analogy: >-
    A chess player who pictures three moves, gives up two of them at a glance, and thinks further
    ahead only about the third.
  use_when:
    - An early choice can lead to a dead end, as in a puzzle or a plan with many constraints.
    - A half-finished answer can be judged, so that bad ones can be dropped early.
  avoid_when:
    - One pass usually gets it right, as it does for this refund.
    - Someone is waiting for the answer, or each answer has to be cheap.
  failure: >-
    The cost explodes. The width is raised so that no good idea is lost. Each path that is kept has
    several children, so the number of model calls multiplies until the width is reached.
  mitigation: >-
    The worst case can be worked out in advance, as depth times width times children at most. Choose
    the width so that it fits the budget. The paper's breadth-first search has this setting already.
  also_known_as:
    - {name: ToT, where: "Yao et al., 2023"}
    - {name: tree search, where: a general term}
    - {name: beam search, where: "a general term, for keeping a fixed number of paths"}
  related: [voting, reflexion, evaluator-optimizer]
  sources:
    - title: "Yao et al., Tree of Thoughts: Deliberate Problem Solving with Large Language Models (2023)"
      url: https://arxiv.org/abs/2305.10601
    - title: The paper's breadth-first search, which keeps a fixed number of paths (read December 2026)
      url: https://github.com/princeton-nlp/tree-of-thought-llm/blob/master/src/tot/methods/bfs.py
  listing: |
    def tree_of_thoughts(task, width=1):              #@ request
        facts = fetch_order_and_report()              #@ act > get_order, observe > get_order, act > get_damage_report, observe > get_damage_report
        paths = [[]]
        for level in ("remedy", "terms", "reply"):
            grown = []
            for path in paths:  # three model calls for each
                steps = propose(task, facts, path, n=3) #@ act, observe, respond
                grown += [path + [step] for step in steps]
            check_budget()                            #@ stop
            ranked = scorer(task, facts, grown)       #@ act > scorer, think scorer, respond scorer
            if not ranked:
                return escalate()                     #@ think search, act > escalate, observe > escalate
            paths = ranked[:width]                    #@ observe > scorer
        return paths[0][-1]                           #@ respond search

# The three runs have the same agents, and differ in how many paths the search keeps.
facts:
  width: 1
possible:
  width: {not: {under: 1}}

# A label spells out a path: remedy A, terms A1, reply A1-a.
agents:
  search:
    model: none
    system: Keep the best $width of the paths at each level.
    playbook:
      - call: get_order
      - {call: get_damage_report, args: {order: $order}}
      - when: {order: known}
        parallel:
          - &remedy
            ask: thinker_1
            message: "$request\nPropose a remedy."
            tell: &case [order, total_usd, status, days_ago, damage_confirmed]
          - {<<: *remedy, ask: thinker_2}
          - {<<: *remedy, ask: thinker_3}
      - parallel:
          - &terms
            each: [A, B, C]
            when: {rank_$each: {not: {over: $width}}}
            ask: thinker_1
            message: "$request\nPropose terms for $each: ${$each}."
            tell: *case
          - {<<: *terms, ask: thinker_2}
          - {<<: *terms, ask: thinker_3}
      - parallel:
          - &replies
            each: &paths [A1, A2, A3, B1, B2, B3, C1, C2, C3]
            when: {rank_$each: {not: {over: $width}}}
            ask: thinker_1
            message: "$request\nPropose a reply for $each."
            tell: [$each, order, total_usd, status, days_ago, damage_confirmed]
          - {<<: *replies, ask: thinker_2}
          - {<<: *replies, ask: thinker_3}
      # Each level is scored when all three thinkers have added to it.
      - when: {thinker_1: {has: Step}, thinker_2: {has: Step}, thinker_3: {has: Step}}
        ask: scorer
        after: thinker_1
      - {when: {scorer: {has: [is approved, cannot refund]}}, say: $scorer}
      - use: escalate
  thinker_1:
    fresh: true
    system: >-
      You build an answer to a refund request for an online homeware shop, which refunds damaged
      goods once, within $window_days days, if the carrier confirms the damage. A full path has
      three steps: a remedy, its terms, and the reply. Add one labelled step to the path that you
      are given, and leave the judging to a scorer. Take the most direct option.
    playbook:
      - {when: {request: {has: a remedy}}, say: 'Step {"A": "refund the order"}'}
      - {when: {request: {has: terms for A}}, say: 'Step {"A1": "refund the order in full"}'}
      - {when: {request: {has: terms for B}}, say: 'Step {"B1": "decline the claim, and explain why"}'}
      - {when: {request: {has: terms for C}}, say: 'Step {"C1": "give store credit for the full price"}'}
      - when: {A1: known}
        say: "Step A1-a: I am sorry about your lamp. Your refund of $$total_usd for order $order is approved."
      - when: {B1: known, decision: decline}
        say: "Step B1-a: I am sorry, but we cannot refund order $order, because $reason."
      - {each: *paths, say: "Step $each-a: I am sorry about your lamp. We will ${$each}."}
  thinker_2:
    fresh: true
    system: >-
      You build an answer to a refund request for an online homeware shop, which refunds damaged
      goods once, within $window_days days, if the carrier confirms the damage. A full path has
      three steps: a remedy, its terms, and the reply. Add one labelled step to the path that you
      are given, and leave the judging to a scorer. Take a cautious option.
    playbook:
      - {when: {request: {has: a remedy}}, say: 'Step {"B": "decline the claim"}'}
      - {when: {request: {has: terms for A}}, say: 'Step {"A2": "refund the order once it is returned"}'}
      - {when: {request: {has: terms for B}}, say: 'Step {"B2": "decline the claim until we see a photo"}'}
      - {when: {request: {has: terms for C}}, say: 'Step {"C2": "give store credit once the lamp is returned"}'}
      - {each: *paths, say: "Step $each-b: Your claim has been processed. We will ${$each}."}
  thinker_3:
    fresh: true
    system: >-
      You build an answer to a refund request for an online homeware shop, which refunds damaged
      goods once, within $window_days days, if the carrier confirms the damage. A full path has
      three steps: a remedy, its terms, and the reply. Add one labelled step to the path that you
      are given, and leave the judging to a scorer. Take an option that protects the shop.
    playbook:
      - {when: {request: {has: a remedy}}, say: 'Step {"C": "give store credit"}'}
      - {when: {request: {has: terms for A}}, say: 'Step {"A3": "refund half of the price"}'}
      - {when: {request: {has: terms for B}}, say: 'Step {"B3": "decline the claim, and close the case"}'}
      - {when: {request: {has: terms for C}}, say: 'Step {"C3": "give store credit for half of the price"}'}
      - {each: *paths, say: "Step $each-c: The shop is not to blame. We will ${$each}."}
  scorer:
    fresh: true
    system: >-
      You rank partial answers to a refund request for an online homeware shop. We refund in full,
      with no return, when the order was delivered in the last $window_days days, has not been
      refunded already, and the carrier confirms the damage. Otherwise we decline. You are given the
      case and every step so far. Rank the newest steps by how likely they are to end in a right and
      courteous reply, with 1 for the best. When they are replies, give the best one word for word.
      If the facts do not settle the claim, say that a person must decide.
    playbook:
      - {when: {request: {has: A1-a}}, use: approve}
      - {when: {request: {has: B1-a}}, use: decline}
      # A scorer that changes its mind cannot have back a branch that was pruned.
      - {when: {request: {has: [A1-a, B1-a]}}, say: A person must decide this claim.}
      - when: {decision: decline, A1: known, B1: unknown}
        say: '{"rank_A1": 1, "rank_A2": 2, "rank_A3": 3}'
      - when: {decision: approve, B1: known, A1: unknown}
        say: '{"rank_B1": 1, "rank_B3": 2, "rank_B2": 3}'
      # A scorer that ranked the right remedy second can still recover, if that remedy was kept.
      - when: {decision: approve, B1: known, C1: unknown}
        say: '{"rank_A1": 1, "rank_A2": 2, "rank_A3": 3, "rank_B2": 4, "rank_B1": 5, "rank_B3": 6}'
      # The terms: first for a search that kept all three remedies, then two, then one.
      - when: {decision: approve, B1: known}
        say: >-
          {"rank_A1": 1, "rank_C1": 2, "rank_A2": 3, "rank_A3": 4, "rank_C2": 5, "rank_C3": 6,
          "rank_B2": 7, "rank_B1": 8, "rank_B3": 9}
      - when: {decision: approve, C1: known}
        say: '{"rank_A1": 1, "rank_C1": 2, "rank_A2": 3, "rank_A3": 4, "rank_C2": 5, "rank_C3": 6}'
      - when: {decision: approve, A1: known}
        say: '{"rank_A1": 1, "rank_A2": 2, "rank_A3": 3}'
      - when: {decision: decline, A1: known}
        say: >-
          {"rank_B1": 1, "rank_B3": 2, "rank_B2": 3, "rank_C3": 4, "rank_C2": 5, "rank_C1": 6,
          "rank_A3": 7, "rank_A2": 8, "rank_A1": 9}
      - when: {decision: decline, C1: known}
        say: '{"rank_B1": 1, "rank_B3": 2, "rank_B2": 3, "rank_C3": 4, "rank_C2": 5, "rank_C1": 6}'
      - when: {decision: decline, B1: known}
        say: '{"rank_B1": 1, "rank_B3": 2, "rank_B2": 3}'
      # The remedies.
      - {when: {decision: approve}, say: '{"rank_A": 1, "rank_C": 2, "rank_B": 3}'}
      - {when: {decision: decline}, say: '{"rank_B": 1, "rank_C": 2, "rank_A": 3}'}
      - say: A person must decide this claim.

runs:
  normal:
    kind: normal
    title: Branch, score, prune
    expect: {outcome: correct, ending: replied, model_calls: 12, tool_calls: 2}
    takeaway: >-
      The search weighed nine ideas and followed one path, in {model_calls} model calls. That pays
      on a hard puzzle. For a refund, one call would have done.
    steps:
      - title: The request
        text: >-
          Code runs the search. It will build the answer in three levels, first a remedy, then its
          terms, then the reply.
      - &facts
        title: Gather the facts
        through: observe
        times: 2
        text: >-
          They are fetched once and shared by every branch. What branches here is the reasoning, not
          the actions.
      - &remedies
        title: Three remedies
        through: observe
        times: 3
        text: >-
          Each thinker writes one short step, a "thought". Stopping there lets an idea be judged
          before much is spent on it.
      - title: Score and prune
        through: observe
        text: >-
          The scorer ranks the remedies, and the code keeps as many as the width allows. Nothing
          that would grow from a dropped remedy is ever paid for.
      - title: Three sets of terms
        through: observe
        times: 3
        text: >-
          The thinkers start afresh, and see only the surviving path. The rejected remedies cannot
          distract them.
        question:
          ask: The width is one, and each path that is kept gets three next steps. How many are written now?
          choices:
            - text: One, the best next step.
              why: Nobody knows which is best until several have been written and scored.
            - text: Three, all under the best remedy.
              correct: true
              why: Only one path was kept. Pruning the other two saves six calls at this level alone.
            - text: Nine, three for each remedy.
              why: That would be the whole tree. Two of the remedies have been dropped.
      - title: Prune again
        through: observe
        text: >-
          A good remedy can still have bad terms. Scoring at every level catches the mistake at the
          step where it is made.
      - title: Three replies
        through: observe
        times: 3
        text: >-
          These are the leaves of the tree. They differ only in wording, because the decisions were
          made higher up.
      - title: Pick the best leaf
        through: observe
        text: >-
          The ranking is a model's opinion, not a test. The whole search is only as good as that
          opinion.
      - title: Refund approved
        text: >-
          The customer sees one path and none of the others. All of them together cost {tokens}
          tokens.

  cost-explosion:
    kind: failure
    title: The tree explodes
    facts: {width: 9}
    harness: {token_budget: 7700}
    expect: {outcome: no_answer, ending: token_budget, model_calls: 41, tool_calls: 2}
    takeaway: >-
      A width that drops nothing is no limit. The tree tripled at every level, and the budget went
      on paths that the scorer had already ranked low.
    steps:
      - title: The request
        text: >-
          Someone has raised the width to nine, so that no good idea is lost. The search has a
          budget of tokens that the normal run fits easily.
      - *facts
      - *remedies
      - title: Nothing is dropped
        through: observe
        went_wrong: true
        text: >-
          The scorer puts the right remedy first. But there is room for nine paths, so the code
          keeps all three.
      - title: Nine sets of terms
        through: observe
        times: 9
        text: >-
          Three paths each get three children. Two thirds of this work is on remedies that the
          shop's rule does not allow here.
      - title: Nothing is dropped again
        through: observe
        text: >-
          The right path is ranked first again. All nine fit within the width, so the ranking saves
          nothing.
      - title: The tree triples again
        through: observe
        times: all
        text: >-
          Every call is small, but nine paths need {times} of them. The bill has reached {cost},
          nearly all for ideas that will be thrown away.
        question:
          ask: The first level took 3 proposals and the second took 9. How many does the third need?
          choices:
            - text: 9, one for each path.
              why: Every surviving path is extended three ways, not one.
            - text: 15, six more again.
              why: The tree does not grow by a fixed amount. It multiplies.
            - text: 27, three for each path.
              correct: true
              why: Nine paths survived. Only now would the width begin to drop any.
      - title: The budget runs out
        through: stop
        text: >-
          The right reply is among the drafts, but nothing is left to score them with. After
          {model_calls} model calls, the customer has no answer.

  keep-the-best-two:
    kind: fix
    title: Prune to fit the budget
    extends: cost-explosion
    facts: {width: 2}
    expect: {outcome: correct, ending: replied, model_calls: 18, tool_calls: 2}
    takeaway: >-
      Unless a call has to be retried, this search cannot exceed {model_calls} model calls. That is
      still more than the normal run, and a right idea that ranks third is lost for good.
    steps:
      - title: The request
        text: >-
          The budget is the same, but the width is now two. That keeps a second idea in reserve, at
          a cost that the budget can bear.
      - *facts
      - *remedies
      - title: Keep the best two
        through: observe
        text: >-
          Only two go on. If the scorer had put the right remedy second, the search could still
          recover.
      - title: Six sets of terms
        through: observe
        times: 6
        text: >-
          Half of these calls go on a remedy that will lose. That is the price of not trusting an
          early score.
      - title: The best two again
        through: observe
        text: All six paths are ranked together, whichever remedy they grew from, and four are dropped.
      - title: Six replies, not 27
        through: observe
        times: 6
        text: >-
          This level is no wider than the last. The number of calls now grows with depth by adding,
          not by multiplying.
      - title: Pick the best leaf
        through: observe
        text: There is budget left for the one call that turns a heap of drafts into an answer.
      - title: Refund approved
        text: >-
          It took {tokens} tokens. The budget was never reached, because the search was sized to fit
          inside it.
