"""A release's commands still take the flags that they took."""

import json

from tests.compatibility.commands import describe_commands, lost_commands


def test_no_released_command_or_flag_is_lost(release):
    released = json.loads((release / "commands.json").read_bytes())
    assert list(lost_commands(released, describe_commands())) == []


def test_a_lost_command_or_flag_is_noticed():
    flag = {"dest": "json", "values": 0, "required": False, "choices": []}
    released = {"gone": {}, "list": {"--json": flag}}
    losses = lost_commands(released, {"list": {"--all": flag | {"required": True}}})
    assert [loss.split(":")[0] for loss in losses] == ["gone", "list --json", "list --all"]
