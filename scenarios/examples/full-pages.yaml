format: 1
title: Two web pages
summary: Two pages of raw HTML fill a context window that their accessibility trees barely touch.
pattern: react
task: Which is cheaper, the kettle at north.example/kettle or the one at south.example/kettle?
user: shopper

about: shop
facts: {price.north: 34.00, price.south: 29.50}
possible:
  price: {over: 0}

cases:
  south-cheaper:
    title: The south shop is cheaper
  north-cheaper:
    title: What if the north shop has a sale?
    facts: {price.north: 24.00}
  same-price:
    title: What if the prices are the same?
    facts: {price.north: 29.50}

rules:
  - when: {price.south: {under: $price.north}}
    so: {answer: "The south shop is cheaper, at $$price.south against $$price.north."}
  - when: {price.north: {under: $price.south}}
    so: {answer: "The north shop is cheaper, at $$price.north against $$price.south."}
  - when: {price.north: $price.south}
    so: {answer: "Neither is cheaper. Both ask $$price.north."}

claims:
  - each: &shops [north, south]
    fact: cheaper.$each
    says: [$each ... (is cheaper|is the cheaper|costs less)]
  - {fact: same, says: [neither is cheaper, same price, cost the same]}
  - {fact: low, says: [at $<number> against]}
  - {fact: high, says: [against $<number>]}
  - {fact: both, says: [both ask $<number>]}
  - {fact: gives_up, says: [(can not|could not|unable to) compare]}

judge:
  - when: {reply.cheaper.north: true, price.north: {not: {under: $price.south}}}
    outcome: wrong
    why: &prices The north shop asks $$price.north, and the south shop $$price.south.
  - {when: {reply.cheaper.south: true, price.south: {not: {under: $price.north}}}, outcome: wrong, why: *prices}
  - {when: {reply.same: true, price.north: {not: $price.south}}, outcome: wrong, why: *prices}
  - {each: [low, high, both], when: {reply.$each: {not: [$price.north, $price.south]}}, outcome: wrong, why: *prices}
  - each: *shops
    when: {reply.cheaper.$each: true}
    outcome: correct
    why: &agrees The reply agrees with the prices on both pages.
  - {when: {reply.same: true}, outcome: correct, why: *agrees}
  - when: {reply.gives_up: true}
    outcome: no_answer
    why: The reply says that a price is missing.

tools:
  get_html:
    description: Open a web page, and return all of its HTML.
    parameters: &url
      url: {type: string, description: The page's address.}
    latency: 1s
    result_padding: 66,000
    answers:
      - when: {args.url: north.example/kettle}
        returns: >-
          <!doctype html><html lang="en"><head><meta charset="utf-8"><link rel="stylesheet"
          href="/static/main.4f9c1e.css"><script src="/static/vendor.b71d02.js" defer></script>
          <style>.pdp-grid{display:grid;gap:24px}.pdp-price{font-weight:700}</style></head><body>
          <div class="pdp-grid"><div class="pdp-col pdp-col--wide"><h1 class="pdp-title">Steel
          kettle</h1><span class="pdp-price" data-track='{"shop": "north", "price": $price.north}'>
          $$price.north</span><button class="btn btn--primary">Add to basket</button></div></div>
      - when: {args.url: south.example/kettle}
        returns: >-
          <!doctype html><html lang="en"><head><meta charset="utf-8"><script>window.dataLayer=
          window.dataLayer||[];dataLayer.push({"shop": "south", "price": $price.south})</script><link
          rel="preload" href="/fonts/sans-400.woff2" as="font"></head><body><div id="root"><div
          class="css-1x8k2p"><div class="css-9fj3la"><h1 class="css-t71m0c">Steel kettle</h1><p
          class="css-p0w4ze">$$price.south</p><button class="css-b5n8qd">Buy now</button></div></div></div>
  get_tree:
    description: Open a web page, and return its accessibility tree.
    parameters: *url
    latency: 1s
    result_padding: 2,000
    answers:
      - when: {args.url: north.example/kettle}
        returns: {shop: north, heading: Steel kettle, price: $price.north, button: Add to basket}
      - when: {args.url: south.example/kettle}
        returns: {shop: south, heading: Steel kettle, price: $price.south, button: Buy now}
  playwright_mcp:
    description: Stands for the 21 tools of a browser server.
    schema_padding: 13,700
  devtools_mcp:
    description: Stands for the 26 tools of a second browser server.
    schema_padding: 18,000

agents:
  browser:
    system: >-
      You compare products for a shopper by reading the shops' own pages. Open one page at a time,
      and say briefly why before each call. Quote only prices that you have read on a page, and
      answer in one or two plain sentences.
    tools: [get_html]
    keeps: [price.north, price.south]
    playbook:
      - &north
        think: I need both prices. I will start with the north shop.
        call: get_html
        args: {url: north.example/kettle}
      - &south
        think: North asks $$price.north. Now the south shop.
        call: get_html
        args: {url: south.example/kettle}
      - &answer {say: $answer}
      - &sorry {say: "I do not have both prices, so I cannot compare them."}

runs:
  html:
    kind: failure
    title: Full HTML
    harness: {context_window: "128,000"}
    expect: {outcome: no_answer, ending: context_window, model_calls: 2, tool_calls: 2}
    takeaway: Both prices were in the context, and the model never got to compare them. The tool's output was the fault.
    steps:
      - &request
        title: The request
        text: The task needs two prices. The context starts at {context_tokens} tokens.
      - title: Open the first page
        through: act
        text: The call is short, and gives no hint of how much will come back.
      - title: Half of the window
        went_wrong: true
        text: Scripts, styles and markup come with the price. The context jumps to {context_tokens} tokens.
      - title: Open the second page
        through: act
        text: The model has what it wanted from the first page, but the whole page stays in the context.
      - title: The other half
        text: The context is now {context_tokens} tokens, which is more than the model can be sent.
      - title: It does not fit
        text: The next model call cannot be made, so the agent cannot even say what went wrong.
  tree:
    kind: fix
    title: Only the text
    extends: html
    scripted: The agent makes the same moves, with a tool that returns each page's accessibility tree.
    agents:
      browser:
        tools: [get_tree]
        playbook:
          - {<<: *north, call: get_tree}
          - {<<: *south, call: get_tree}
          - *answer
          - *sorry
    expect: {outcome: correct, ending: replied, model_calls: 3, tool_calls: 2}
    takeaway: The whole run took {tokens} tokens. What it gave up is layout, colour and anything shown only in a picture.
    steps:
      - *request
      - title: Open the first page
        through: act
        text: The page and the window are the same. Only the tool is different.
      - title: Only what it says
        text: The tool returns the page's accessibility tree, which is its headings, text and buttons. The context is {context_tokens} tokens.
      - title: Open the second page
        through: act
        text: This call re-reads a small tree, so it is quicker and cheaper too.
      - title: Room to spare
        text: Both pages fit in {context_tokens} tokens.
      - title: An answer
        text: The model needed no more skill. It needed a tool that leaves out what it cannot use.
  crowded:
    kind: failure
    title: HTML and schemas
    extends: html
    harness: {prompt_cache: false}
    agents:
      browser:
        tools: [get_html, playwright_mcp, devtools_mcp]
    expect: {outcome: no_answer, ending: context_window, model_calls: 2, tool_calls: 2}
    takeaway: Unused schemas and raw pages share one window, and one bill. This run cost {cost} and gave no answer.
    steps:
      - title: The request
        text: Two browser servers are connected, so the context starts at {context_tokens} tokens. Caching is off.
      - title: Open the first page
        through: act
        text: The model reads every schema in order to choose one tool.
      - title: Most of the window
        went_wrong: true
        text: One page takes the context to {context_tokens} tokens. There is no room for another.
      - title: Open the second page
        through: act
        text: The schemas are sent again, and the first page with them.
      - title: Over the edge
        text: The context is now {context_tokens} tokens.
      - title: It does not fit
        text: The next model call cannot be made.
