"""Describing a release's commands and flags, and finding those that are lost."""

from django.core.management import BaseCommand, get_commands, load_command_class


def describe_commands():
    """Each command's own arguments, as `--flag` or `#POSITION`, with what each takes."""
    common = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    return {
        name: dict(_arguments(load_command_class(app, name).create_parser("", name), common))
        for name, app in sorted(get_commands().items())
        if app.startswith("catalog")
    }


def _arguments(parser, common):
    positions = iter(range(1, 100))
    for action in parser._actions:
        if action.dest not in common:
            takes = {
                "dest": action.dest,
                "values": 1 if action.nargs is None else action.nargs,
                "required": action.required and action.nargs != "*",
                "choices": list(action.choices or ()),
            }
            yield from ((flag, takes) for flag in action.option_strings or [f"#{next(positions)}"])


def lost_commands(released, commands):
    for name, arguments in released.items():
        if name not in commands:
            yield f"{name}: the command is gone"
            continue
        for flag, was in arguments.items():
            if not (now := commands[name].get(flag)) or not _accepts(now, was):
                yield f"{name} {flag}: it was {was}, and is {now}"
        for flag, now in commands[name].items():
            if now["required"] and not arguments.get(flag, {}).get("required"):
                yield f"{name} {flag}: it is now required"


def _accepts(now, was):
    wider = {1: ("?", "+", "*"), "?": ("*",), "+": ("*",)}.get(was["values"], ())
    choices = not now["choices"] or (was["choices"] and {*was["choices"]} <= {*now["choices"]})
    return now["dest"] == was["dest"] and now["values"] in (was["values"], *wider) and choices
