"""One setting at several values, each to be tried with the same seeds."""

from simulator.playback.experiment import BadChange, Experiment, read_setting
from simulator.scenario.problems import quoted
from simulator.scenario.scenario import Setup

MAX_VALUES = 12


def read_sweep(text: str, setup: Setup) -> tuple[str, dict[str, Setup]]:
    """From `KEY=V1,V2`: the setting's name, and a setup for each value as it was typed."""
    key, equals, listed = text.partition("=")
    if not equals or not (values := read_values(listed)):
        raise BadChange(f"write a sweep as KEY=V1,V2, not {quoted(text)}")
    settings = {value: read_setting(key, value, setup) for value in values}
    name = settings[values[0]][0]
    if name == "seed":
        raise BadChange("'seed' cannot be swept: each trial has a seed of its own")
    return name, {value: Experiment((one,)).applied_to(setup) for value, one in settings.items()}


def read_values(listed: str) -> list[str]:
    values = list(dict.fromkeys(filter(None, map(str.strip, listed.split(",")))))
    if len(values) > MAX_VALUES:
        raise BadChange(f"a sweep takes at most {MAX_VALUES} values, and this has {len(values)}")
    for value in values:
        if value.startswith("00") and value[:3].isdigit():
            raise BadChange("commas part a sweep's values, so write 4000 and not 4,000")
    return values
