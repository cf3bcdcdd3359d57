"""The short cuts draw what Jinja itself would."""

import html
from decimal import Decimal
from types import SimpleNamespace

import pytest
from django.template import engines
from django.utils.safestring import SafeString
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import Environment, StrictUndefined, UndefinedError, pass_context, pass_eval_context
from markupsafe import Markup

from catalog.core import page_cache
from catalog.player import jinja
from catalog.player.quick_jinja import QuickEnvironment
from simulator.caching import empty_caches

OPTIONS = {"autoescape": True, "undefined": StrictUndefined}
VALUES = {
    "text": "<i>",
    "thing": SimpleNamespace(name="<b>", inner={"key": "<u>", "items": "hidden"}),
    "safe": SafeString("<em>"),
    "markup": Markup("<em>"),
    "numbers": [1, 2.5, Decimal("1.50"), True, None],
    "looks_up": pass_context(lambda context, name: context[name]),
    "escapes": pass_eval_context(lambda evaluation: evaluation.autoescape),
}


class Text(str):
    pass


def draw(kind, source, **values):
    return kind(**OPTIONS).from_string(source).render(VALUES | values)


def words(page):
    """Without indentation, and with one spelling of each quotation mark."""
    return page.replace("&#34;", "&quot;").replace("&#39;", "&#x27;").split()


@pytest.mark.parametrize(
    "source",
    [
        "{{ text }} {{ safe }} {{ markup }} {{ numbers }} {{ [text] }} {{ text if false }}",
        "{% for number in numbers %}{{ number }} {{ loop.index }} {% endfor %}",
        "{{ thing.name }} {{ thing.inner.key }} {{ thing.inner.items()|list }} {{ text.upper() }}",
        "{{ thing.lacking is defined }} {{ thing.inner.lacking|default(text) }}",
        "{{ safe ~ text }} {{ markup + text }} {{ [text, markup]|join }}",
        "{% set block %}<p>{{ text }}{% endset %}{{ block }} {{ block|length }}",
        "{% macro m(a, b=text) %}<p>{{ a }}{{ b }}{% endmacro %}{{ m(text) }}{{ m(m(1), b=2) }}",
        "{% macro m() %}{{ caller(text) }}{% endmacro %}{% call(x) m() %}<p>{{ x }}{% endcall %}",
        "{% for _ in [1] %}{% set text = '<s>' %}{{ looks_up('text') }}{% endfor %}",
        "{% block b %}{% set text = '<s>' %}{{ looks_up('text') }}{% endblock %}",
        "{{ looks_up('text') }} {{ escapes() }} {{ range(2)|list }}",
    ],
)
def test_a_template_gives_what_jinja_does(source):
    assert words(draw(QuickEnvironment, source)) == words(draw(Environment, source))


@given(st.text("<>&\"' \na;#é"), st.sampled_from([str, Text]))
def test_text_stays_text_with_all_its_spaces(text, kind):
    written = draw(QuickEnvironment, "{{ value }}", value=kind(text))
    assert not set(written) & set("<>\"'")
    assert html.unescape(written) == text


@pytest.mark.parametrize("source", ["{{ no }}", "{{ thing.no }}", "{{ no.name }}", "{{ no() }}"])
def test_an_unknown_name_is_still_an_error(source):
    with pytest.raises(UndefinedError, match="'no'"):
        draw(QuickEnvironment, source)


@pytest.mark.parametrize(
    "path",
    [
        "/play/react/retry-storm/3/?lab=open&side=prompt&system_padding=900",
        "/play/tree-of-thoughts/normal/2/?lab=open&max_turns=%22%3E%3Cb%3E",
    ],
)
def test_a_page_is_the_same_with_plain_jinja_and_nothing_kept(client, monkeypatch, path):
    client.get(path.replace("lab=open", "lab=open&tool_retries=7"))
    quick = client.get(path).text
    backend = engines["jinja2"]
    monkeypatch.setattr(jinja, "QuickEnvironment", Environment)
    plain = jinja.environment(
        loader=backend.env.loader, trim_blocks=True, lstrip_blocks=True, **OPTIONS
    )
    monkeypatch.setattr(backend, "env", plain)
    page_cache._pages.clear()
    empty_caches()
    slow = client.get(path).text
    assert len(slow) > len(quick)
    assert words(slow) == words(quick)
