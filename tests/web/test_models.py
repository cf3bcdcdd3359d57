"""How pages show a model's retirement, its cache and its hidden reasoning."""

import pytest

PLAY = "/play/react/normal/9/"


def words(nodes):
    return " ".join(" ".join(node.text for node in nodes).split())


@pytest.mark.parametrize("address", [f"{PLAY}?lab=open", "/compare/?kind=normal"])
def test_a_menu_has_a_retired_model_only_while_the_run_uses_it(get, address):
    def retired(url):
        options = get(url).select_one("select[name=model]").select("option")
        assert options[1]["value"] == "gpt-6.1-terra"
        return [option["value"] for option in options if "retired from" in option.text]

    assert retired(address) == []
    assert retired(f"{address}&model=gpt-4.1") == ["gpt-4.1"]


@pytest.mark.parametrize("part", [".meters", ".call-head", ".bill-notes"])
def test_a_run_on_a_retired_model_says_so(get, part):
    assert "retired from 14 Jan 2027" in words(
        get(f"{PLAY}?side=prompt&model=gpt-4.1").select(part)
    )
    assert "retired" not in words(get(f"{PLAY}?side=prompt").select(part))


def test_the_cache_write_price_is_named_in_the_bill_and_the_sums(get):
    page = get(f"{PLAY}?side=prompt&system_padding=2000")
    assert "cache-write price" in words(page.select(".bill-notes"))
    assert "written to the cache" in words(page.select(".call:not([hidden]) table.sum"))
    page = get(f"{PLAY}?side=prompt&system_padding=2000&prompt_cache=off")
    assert "cache" not in words(page.select(".bill-notes, table.sum")).lower()


def test_reasoning_is_drawn_only_when_it_is_assumed(get):
    page = get(f"{PLAY}?side=prompt&reasoning_tokens=140")
    bars = page.select(".timeline .bar.reasoning title")
    assert [bar.text for bar in bars] == ["support: hidden reasoning, 2 s"] * 3
    assert len(page.select(".calls .cost-bar .reasoning")) == 3
    assert "Hidden reasoning 140 ×" in words(page.select("table.sum"))
    assert "420 tokens of hidden reasoning" in words(page.select(".bill-notes"))
    assert get(PLAY).select(".reasoning") == []


@pytest.mark.parametrize(
    ("address", "chosen"),
    [
        (f"{PLAY}?lab=open", "Model's default"),
        (f"{PLAY}?lab=open&prompt_cache=off", "Off"),
        ("/play/prompt-size/bloated/1/?lab=open", "Off"),
        ("/play/prompt-size/bloated/1/?lab=open&prompt_cache=null", "Model's default"),
    ],
)
def test_caching_can_be_left_to_the_model(get, address, chosen):
    assert words(get(address).select("select[name=prompt_cache] [selected]")) == chosen
