format: 1
title: Paid before any work
summary: The schemas of two browser servers are sent with every call, whether or not they are used.
pattern: skills-on-demand
task: When does the shop at north.example close today?
user: shopper

tools:
  playwright_mcp:
    description: Stands for the 21 tools of a browser server. Here it opens a page and reads it.
    parameters: &url
      url: {type: string, description: The page's address.}
    latency: 1s
    schema_padding: 13,700
    returns: &page |-
      heading "Opening hours"
      text "Open today until 6 pm"
      link "Find us"
  devtools_mcp:
    description: Stands for the 26 tools of a second browser server.
    schema_padding: 18,000
  read_page:
    description: Open a web page, and return its accessibility tree.
    parameters: *url
    latency: 1s
    returns: *page

agents:
  browser:
    system: >-
      You answer a shopper's questions by reading the shops' own pages. Say briefly why before each
      call. State only what you have read on a page, and answer in one plain sentence.
    tools: [playwright_mcp]
    script:
      - think: The hours will be on the shop's page.
        call: playwright_mcp
        args: {url: north.example}
      - &answer
        needs: [until 6 pm]
        say: It closes at 6 pm today.

runs:
  one-server:
    kind: failure
    title: One server
    expect: {outcome: correct, ending: replied, model_calls: 2, tool_calls: 1}
    takeaway: The answer is right, so nobody complains. Nearly all of its {tokens} tokens were tool schemas.
    steps:
      - title: Before any work
        went_wrong: true
        text: The question is one line long, and the context already holds {context_tokens} tokens.
      - title: One tool is chosen
        through: act
        text: The model is sent the schemas of all the server's tools, and needs one of them.
      - &page-step
        title: The page
        text: This little result is all that the task needed.
      - title: Sent twice
        text: The last call uses no tool, but the schemas are sent with it too. The run costs {cost}.
  two-servers:
    kind: failure
    title: Two servers
    agents:
      browser:
        tools: [playwright_mcp, devtools_mcp]
    expect: {outcome: correct, ending: replied, model_calls: 2, tool_calls: 1}
    takeaway: The second server was never called, and it was the largest item on the bill.
    steps:
      - title: Before any work
        went_wrong: true
        text: A second server was connected in case it is useful. The context starts at {context_tokens} tokens.
      - title: One tool is chosen
        through: act
        text: It makes the same choice, from a list more than twice as long.
      - *page-step
      - title: Sent twice
        text: The same answer now costs {cost}.
  one-tool:
    kind: fix
    title: One small tool
    scripted: The agent makes the same moves, with one small tool in place of the servers.
    agents:
      browser:
        tools: [read_page]
        script:
          - think: The hours will be on the shop's page.
            call: read_page
            args: {url: north.example}
          - *answer
    expect: {outcome: correct, ending: replied, model_calls: 2, tool_calls: 1}
    takeaway: The same answer took {tokens} tokens. This agent can only read, so a task that needs a click needs another tool.
    steps:
      - title: Before any work
        text: The agent has only the tool that its job needs. The context starts at {context_tokens} tokens.
      - title: One tool is chosen
        through: act
        text: There is little to read, and no wrong tool to pick.
      - *page-step
      - title: The same answer
        text: The run costs {cost}.
