"""The reference card under a player. No step or experiment changes it, so it is drawn once."""

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from catalog.content.library import library
from catalog.player.stage.code import listing_html
from simulator.caching import cached
from simulator.scenario.scenario import Scenario


def reference_card(pattern: Scenario | None, shown: Scenario) -> SafeString:
    """The pattern's card, for its own page, an example's or a pair's."""
    if pattern is None:
        return SafeString()
    version = object() if settings.DEBUG else library().version()  # the template may be edited
    return _drawn(pattern, pattern is shown, bool(shown.program), version)


@cached(64, lambda card, pattern, *_: 2 * len(card) + pattern.document.weight)
def _drawn(pattern: Scenario, is_own: bool, is_pair: bool, version: object) -> SafeString:
    assert pattern.card
    catalog = library().catalog()
    context = {
        "pattern": pattern,
        "is_own": is_own,
        "is_pair": is_pair,
        "card_code": listing_html(pattern.card.listing),
        "related": [
            (s, catalog[s]) for slug in pattern.card.related for s in catalog if s.slug == slug
        ],
        "examples": [s for s in catalog if s.pattern == pattern.slug and not s.card],
    }
    return mark_safe(render_to_string("player/card.html", context))
