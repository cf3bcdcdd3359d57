"""Lets a page that a whole hall opens at once ask for few files."""

import re
from functools import lru_cache

from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


def joined_assets(head: SafeString) -> SafeString:
    """The stylesheets become one link, and the scripts that wait for the page one script."""
    return head if settings.DEBUG else _joined(head)


@lru_cache(maxsize=8)
def _joined(head: str) -> SafeString:
    folder = static("")
    sheet = re.compile(rf'<link rel="stylesheet" href="{folder}css/([\w.-]+)">')
    script = re.compile(rf'<script src="{folder}([\w./-]+)" (?:defer|type="module")></script>')
    tags = format_html(
        '<link rel="stylesheet" href="{0}css/{1}">\n<script src="{0}{2}" defer></script>',
        folder,
        ",".join(dict.fromkeys(sheet.findall(head))),
        ",".join(dict.fromkeys(script.findall(head))),
    )
    return mark_safe(script.sub("", sheet.sub("", head)) + tags)
