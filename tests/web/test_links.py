import html
import re
from functools import cache
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from django.http import QueryDict

from catalog.content.library import find, library
from catalog.player.lab.query import read_query
from simulator.playback.replay import replay
from tests.support import SHIPPED

NOT_FOLLOWED = r"/challenges/[^/]+/\w|[?&]view=|/trials/.*[?&]was="
"""Pages that lead on without end, such as each change to a set of trials."""


@pytest.fixture(autouse=True)
def no_file_changes():
    with library().pinned():
        yield


@pytest.mark.django_db(transaction=True)  # homework reads it on threads of its own
def test_every_internal_link_leads_somewhere(client):
    """Every page is read once. A step of a run is checked against the simulator instead."""
    queue, pages, anchors, dead = {"/": ""}, {}, set(), []
    files, kinds = set(), set()
    while queue:
        url, source = queue.popitem()
        response = client.get(url, follow=True)
        dead += [f"{source} links to {url}"] * (response.status_code != 200)
        pages[url] = response.text
        for href in set(re.findall(r'\b(?:href|src)="((?![a-z]+:)[^"]*)"', pages[url])):
            target, _, anchor = urljoin(url, html.unescape(href)).partition("#")
            parts = urlsplit(target)
            if parts.path.startswith("/static/"):
                files.add(parts.path)
            elif not (is_a_step(parts) or is_a_variant(parts, url) or is_a_repeat(parts, kinds)):
                anchors |= {(target, unquote(anchor))} if anchor else set()
                if target not in pages and not re.search(NOT_FOLLOWED, target):
                    queue[target] = url
    assert len(pages) > len(SHIPPED.slugs())
    dead += [file for file in files if client.get(file).status_code != 200]
    dead += [f"{u}#{a}" for u, a in anchors if u in pages and f'id="{a}"' not in pages[u]]
    assert not dead, "\n".join(dead)


def is_a_variant(parts, page):
    """The same page, with something else open or answered."""
    return parts.query and parts.path == urlsplit(page).path


def is_a_repeat(parts, kinds):
    """Pairs share their pages, so each kind of page is read for the first pair that links to it."""
    if not (found := re.search(r"([\w-]+@[\w-]+)(?:/([\w-]+)/)?", unquote(parts.path))):
        return False
    runs = find(found[1]).scenario.runs
    assert found[2] in (None, *runs), parts
    kind = (unquote(parts.path).replace(found[0], ""), frozenset(QueryDict(parts.query)))
    is_seen = kind in kinds
    kinds.add(kind)
    return is_seen


@cache
def is_a_step(parts):
    step = r"/play/([^/]+)/([^/]+)/(?:(\d+)/|trace.json|transcript.jsonl)"
    if not (found := re.fullmatch(step, parts.path)):
        return False
    scenario = find(unquote(found[1])).scenario
    lab_query = read_query(QueryDict(parts.query), replay(scenario, found[2]).setup)
    assert not lab_query.errors, parts
    if step := int(found[3] or 0):  # every run has a step 0
        assert step <= len(replay(scenario, found[2], lab_query.experiment).steps), parts
    return True
