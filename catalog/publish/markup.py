"""Finds the start tags of an HTML page and rewrites some, leaving all else as it was written."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from html.parser import HTMLParser

_NAME = r"[^\s=/>]++"
_VALUE = r"""(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+))?+"""


@dataclass(frozen=True)
class StartTag:
    name: str
    attributes: dict[str, str | None]
    self_closing: bool

    def __str__(self) -> str:
        attributes = "".join(
            f" {name}" if value is None else f' {name}="{html.escape(value)}"'
            for name, value in self.attributes.items()
        )
        return f"<{self.name}{attributes}{'/' * self.self_closing}>"


def start_tags(page: str, having: Sequence[str]) -> Iterator[StartTag]:
    """Those with any of these attributes, in the page's order."""
    found = _tags_having(*having).finditer(page)
    return (_TagReader().read(each[0]) for each in found if each["tag"])


def with_tags(page: str, having: Sequence[str], change: Callable[[StartTag], StartTag]) -> str:
    """The page, with each tag that has any of these attributes changed."""

    @cache
    def changed(tag: str) -> str:
        return str(change(_TagReader().read(tag)))

    return _tags_having(*having).sub(
        lambda each: changed(each[0]) if each["tag"] else each[0], page
    )


@cache
def _tags_having(*names: str) -> re.Pattern[str]:
    """Parsing every tag would be a third of an export's work, and few of them hold a link.

    The templates escape each `<` that starts no tag, except in a comment, which is matched whole.
    """
    wanted = rf"(?:{'|'.join(map(re.escape, names))})(?=[\s=/>])"
    others, rest = rf"(?:\s++(?!{wanted}){_NAME}{_VALUE})*+", rf"(?:\s++{_NAME}{_VALUE})++"
    tag = rf"[a-z][^\s/>]*+{others}{rest}\s*+/?>"
    return re.compile(rf"<(?:!--.*?-->|(?P<tag>{tag}))", re.DOTALL | re.IGNORECASE)


class _TagReader(HTMLParser):
    def read(self, tag: str) -> StartTag:
        self.feed(tag)
        return self.tag

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tag = StartTag(tag, dict(attrs), self_closing=False)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tag = StartTag(tag, dict(attrs), self_closing=True)
