"""pip install anthropic. The SDK's tool runner is the loop."""

from anthropic import Anthropic, beta_tool
from shop import SYSTEM, TASK, TOOLS

runner = Anthropic().beta.messages.tool_runner(
    model="claude-haiku-5-5",  # Anthropic needs one of its own; here the run's model answers
    max_tokens=1024,
    system=SYSTEM,
    tools=[beta_tool(tool) for tool in TOOLS],
    messages=[{"role": "user", "content": TASK}],
)
print(runner.until_done().content[-1].text)
