import pytest
from django.urls import URLResolver, get_resolver

from catalog.core.routes import route_of
from catalog.player.url import PlayerURL
from catalog.publish.files import NEEDS_SERVER, static_file
from simulator.recordings import findings


def test_every_route_has_a_name():
    patterns = list(get_resolver().url_patterns)
    for each in patterns:
        if isinstance(each, URLResolver):
            patterns += each.url_patterns
        else:
            assert each.name, each


@pytest.mark.parametrize(
    ("path", "route"),
    [
        ("/play/react", ("play", {"slug": "react"})),
        ("/play/react/a%20b/end/", ("play", {"slug": "react", "run": "a b", "step": "end"})),
        ("/compare/race/", ("race", {})),
        ("/play/", ("", {})),
        ("play/react/", ("", {})),
    ],
)
def test_a_path_is_read_by_the_route_that_serves_it(path, route):
    assert route_of(path) == route


@pytest.mark.parametrize("section", ["play", "embed"])
def test_a_players_address_quotes_its_names_and_reads_back(section):
    address = str(PlayerURL("r&d", "it's 100%25 é?", 3, section=section))
    assert address == f"/{section}/r%26d/it%27s%20100%2525%20%C3%A9%3F/3/"
    assert route_of(address) == (section, {"slug": "r&d", "run": "it's 100%25 é?", "step": "3"})


@pytest.mark.parametrize(
    ("address", "link"),
    [
        ("/#catalog", "index.html#catalog"),
        ("/play/react/normal/3/?view=code", "play/react/normal/index.html?view=code&step=3"),
        ("/play/react/normal/trace.json", "play/react/normal/trace.json"),
        ("/play/react/normal/event-3.txt", "play/react/normal/event-3.txt"),
        ("/docs/figures", "docs/figures/index.html"),
        ("/lessons/the-loop/challenges/carrier-down/", NEEDS_SERVER),
        ("/studio/", NEEDS_SERVER),
    ],
)
def test_a_static_copy_has_a_file_for_each_route(address, link):
    assert static_file(address).seen_from("index.html") == link


def test_a_finding_links_to_a_lesson(client):
    for address in (findings.WHEN_TO_STOP, findings.HOW_LOOPS_FAIL, findings.WHAT_A_LOOP_COSTS):
        assert (route_of(address)[0], client.get(address).status_code) == ("lesson", 200)
