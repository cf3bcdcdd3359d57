"""Markdown as HTML. Raw HTML stays text."""

from collections.abc import Callable
from itertools import pairwise

from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.token import Token

from catalog.content.highlighting import highlighted_lines


def _code(source: str, language: str, _: str) -> str:
    # It can scroll, so the keyboard must be able to reach it.
    lines = "\n".join(highlighted_lines(source, language))
    return f'<pre class="code" tabindex="0"><code>{lines}</code></pre>'


_MARKDOWN = MarkdownIt("js-default", {"highlight": _code})
_LINKLESS = MarkdownIt("js-default").disable(["link", "autolink", "image"])


def as_label(text: str) -> SafeString:
    """For the words on a control, which may hold no link: `tools[name](args)` stays as it is."""
    return mark_safe(str(_LINKLESS.renderInline(text)))


def as_html(
    text: str,
    relink: Callable[[str], str] = str,
    annotate: Callable[[str, bool], SafeString] | None = None,
    *,
    inline: bool = False,
    link_attributes: Callable[[str], dict[str, str]] | None = None,
) -> SafeString:
    """`relink` gives a link's target, or "" for none. `annotate` marks up a paragraph's words.

    `link_attributes` is given each link's target as it was written.
    """
    return _render(_tokens(text, relink, annotate, inline, link_attributes))


def as_parts(
    text: str, relink: Callable[[str], str], link_attributes: Callable[[str], dict[str, str]]
) -> list[tuple[str | None, SafeString]]:
    """Each `##` heading's words and the HTML under it. What comes before the first has None."""
    tokens = _tokens(text, relink, None, False)
    for link in _links(tokens):
        if href := link.attrGet("href"):
            link.attrs.update(link_attributes(str(href)))
    starts = [
        index
        for index, token in enumerate(tokens)
        if (token.type, token.tag, token.level) == ("heading_open", "h2", 0)
    ]
    bounds = [*starts, len(tokens)]
    opening = [(None, _render(tokens[: bounds[0]]))] if bounds[0] else []
    # A heading is three tokens: its opening tag, its words and its closing tag.
    headed = [
        (_words(tokens[at + 1]), _render(tokens[at + 3 : end])) for at, end in pairwise(bounds)
    ]
    return [*opening, *headed]


def headings(text: str) -> list[tuple[str, str]]:
    """The id and the words of each `##` heading."""
    return [
        (str(token.attrGet("id")), _words(following))
        for token, following in pairwise(_tokens(text, str, None, False))
        if (token.type, token.tag, token.level) == ("heading_open", "h2", 0)
    ]


def _tokens(
    text: str,
    relink: Callable[[str], str],
    annotate: Callable[[str, bool], SafeString] | None,
    inline: bool,
    link_attributes: Callable[[str], dict[str, str]] | None = None,
) -> list[Token]:
    tokens = _MARKDOWN.parseInline(text) if inline else _MARKDOWN.parse(text)
    for token, following in pairwise(tokens):
        if annotate and token.type == "paragraph_open":
            _annotate(following, annotate)
        if token.type == "heading_open":
            token.attrSet("id", slugify(following.content, allow_unicode=True))
        if token.type == "table_open":
            token.attrSet("tabindex", "0")
        token.attrs.pop("style", None)  # a table's alignment, which the CSP would refuse
    for link in _links(tokens):
        written = str(link.attrGet("href"))
        link.attrSet("href", relink(written))
        if link_attributes:
            link.attrs.update(link_attributes(written))
        if written and not link.attrGet("href"):
            link.attrs.clear()
    return tokens


def _links(tokens: list[Token]) -> list[Token]:
    return [c for token in tokens for c in token.children or () if c.type == "link_open"]


def _words(line: Token) -> str:
    return "".join(child.content for child in line.children or ())


def _render(tokens: list[Token]) -> SafeString:
    return mark_safe(str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})))


def _annotate(paragraph: Token, annotate: Callable[[str, bool], SafeString]) -> None:
    in_link = in_bold = False
    for child in paragraph.children or ():
        in_link = {"link_open": True, "link_close": False}.get(child.type, in_link)
        in_bold = {"strong_open": True, "strong_close": False}.get(child.type, in_bold)
        if child.type == "text" and not in_link:
            child.type, child.content = "html_inline", annotate(child.content, in_bold)
