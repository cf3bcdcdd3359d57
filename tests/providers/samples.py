from dataclasses import replace

from simulator.metering.chat import Call, Message, Schema
from simulator.providers import Exchange

CITY = '{"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}'
WEATHER = Schema("weather", "Today's weather.", CITY)
OSLO = Call("call_1", "weather", '{"city": "Oslo"}')
MALMO = Call("call_2", "weather", '{"city": "Malmö"}')
RIGA = Call("call_3", "weather", '{"city": "Riga"}')

PARALLEL = Exchange(
    model="gpt-4.1",
    provider="openai",
    system="Be brief.",
    tools=(WEATHER,),
    messages=(
        Message("user", "Where is it dry?"),
        Message("assistant", "Check both.", (OSLO, MALMO)),
        Message("tool", '{"rain": true}', answers=OSLO),
        Message("tool", "Timed out.", answers=MALMO, error=True),
        Message("user", "Try elsewhere."),
    ),
    reply=Message("assistant", "Riga, then.", (RIGA,)),
    input_tokens=120,
    cached_tokens=100,
    output_tokens=15,
)


def having(*messages, **changes):
    return replace(PARALLEL, messages=messages, **changes)
