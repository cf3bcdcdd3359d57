"""`loopwalk` and `manage.py`."""

import gc
import io
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def manage(arguments: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "catalog.settings"
    gc.set_threshold(50_000)  # what a command imports and loads is in use until it ends
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a legacy console cannot show every character
            stream.reconfigure(errors="backslashreplace")
    try:
        execute_from_command_line(arguments)
        sys.stdout.flush()
    except ImproperlyConfigured as error:
        raise SystemExit(str(error)) from None
    except BrokenPipeError:  # piped into `head`, say
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        gc.freeze()  # or Python would go over all of it on the way out


def main() -> None:
    """With no command, or only options, serve the site."""
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    manage(["loopwalk", *arguments])
