"""From a narrated page to the same pattern on another task."""

from playwright.sync_api import expect


def test_another_task_is_one_menu_away_and_its_code_is_stepped_with_no_request(visit):
    page = visit("/play/voting/")
    page.get_by_role("button", name="Other tasks").click()
    page.get_by_role("navigation", name="Tasks").get_by_text("A repeat prescription").click()
    page.wait_for_url("**/play/voting@pharmacy/normal/0/")
    page.get_by_role("link", name="Code", exact=True).click()
    lit, requests = page.locator('.listing [data-state="now"]'), len(page.requests)
    for line in ("def agent(", "await retrieve("):
        page.keyboard.press("ArrowRight")
        expect(lit).to_contain_text(line)
        expect(lit).to_be_in_viewport()
    assert not [url for url in page.requests[requests:] if "/play/" in url]
