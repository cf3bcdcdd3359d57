"""Explains each term where it first appears on a page."""

import re
from collections.abc import Mapping

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from simulator.lessons.files import Term


class Glossary:
    """One for each page, since it remembers what it has explained."""

    def __init__(self, terms: Mapping[str, Term]) -> None:
        self._terms = terms
        self._names = {
            spelling.casefold(): name
            for name, term in terms.items()
            for spelling in (name, *term.also)
        }
        longest_first = sorted(self._names, key=len, reverse=True)
        words = "|".join(re.escape(each).replace(r"\ ", r"\s+") for each in longest_first)
        self._pattern = re.compile(
            rf"(?<![\w-])({words or '(?!)'})(?:e?s)?(?![\w-])", re.IGNORECASE
        )
        self._explained: set[str] = set()

    def annotate(self, text: str, is_bold: bool) -> SafeString:
        """A lesson puts a term in bold where it defines it, so that one needs no button."""
        html, end = "", 0
        for found in self._pattern.finditer(text):
            name = self._names.get(" ".join(found[1].casefold().split()))
            if name and name not in self._explained:
                self._explained.add(name)
                if is_bold:
                    continue
                html += escape(text[end : found.start()]) + self._explanation(name, found[0])
                end = found.end()
        return mark_safe(html + escape(text[end:]))

    def _explanation(self, name: str, words: str) -> SafeString:
        return format_html(
            '<button class="term" type="button" popovertarget="term-{0}">{1}</button>'
            '<span class="meaning" id="term-{0}" popover><b>{2}</b> {3}</span>',
            len(self._explained),
            words,
            name,
            self._terms[name].means,
        )
