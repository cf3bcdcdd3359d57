"""The environment of the player's `.jinja` templates. docs/speed.md says why it uses Jinja."""

from collections.abc import Hashable
from typing import Any

from django.template import defaultfilters
from jinja2 import Environment, pass_context
from jinja2.runtime import Context, Macro

from catalog.content.links import within_course
from catalog.core import addresses
from catalog.player import slots
from catalog.player.mode import Mode
from catalog.player.quick_jinja import QuickEnvironment
from catalog.player.templatetags import loopwalk
from simulator.caching import cached_by_text

_DJANGO_FILTERS = (
    "capfirst",
    "floatformat",
    "force_escape",
    "json_script",
    "slugify",
)


def environment(**options: Any) -> Environment:
    """It has the same helpers as the Django templates."""
    jinja = QuickEnvironment(**options)
    jinja.filters.update(loopwalk.register.filters)
    jinja.filters.update({name: getattr(defaultfilters, name) for name in _DJANGO_FILTERS})
    jinja.filters["truncatechars"] = _truncated
    jinja.globals.update(
        Mode=Mode,
        changes=pass_context(loopwalk.changes),
        cue=pass_context(loopwalk.cue),
        kept=_kept,
        link=loopwalk.link,
        slot=_slot,
        static=addresses.static,
        url=addresses.url,
        within_course=within_course,
    )
    return jinja


@cached_by_text(lambda macro, *arguments: 1000 + 4 * len(repr(arguments)))
def _kept(macro: Macro, *arguments: Hashable) -> str:
    """Calls a macro, or gives what it drew for equal arguments. Import it without context."""
    return macro(*arguments)


def _truncated(text: object, length: int) -> str:
    """Django's filter, which goes letter by letter, is for the few texts that need it."""
    text = str(text)
    return text if len(text) <= length else str(defaultfilters.truncatechars(text, length))


@pass_context
def _slot(context: Context, name: slots.Slot) -> str:
    return slots.render(name, context.get_all())
