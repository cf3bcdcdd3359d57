"""The comparison in a browser: its records fill in, and its plot fits a phone."""

from playwright.sync_api import expect

PATIENCE = 120_000
OUT_OF_VIEW = """() => {
  document.querySelector(".scatter.narrow").scrollIntoView({ block: "center" });
  return [...document.querySelectorAll(".scatter.narrow :is(.dot, .axis)")].filter((part) => {
    const { left, right, top, bottom, width } = part.getBoundingClientRect();
    return !width || left < 0 || right > innerWidth || top < 0 || bottom > innerHeight;
  }).length;
}"""


def test_records_fill_in_and_a_cell_opens_its_trials(visit):
    page = visit("/compare/?world=shipment-cases&basis=written")
    expect(page.locator("#record-progress")).to_contain_text("All trials", timeout=PATIENCE)
    expect(page.locator(".record td a")).to_have_count(7 * 3)
    page.locator("[id='record-react-wide/normal'] td a").nth(1).click()
    page.wait_for_url("**/react-wide/normal/**fault=**")


def test_the_picture_fills_in_keeps_its_headings_in_view_and_a_cell_plays(visit):
    page = visit("/compare/task/pharmacy/", width=360, height=400)
    # There is no such line if another page has had these trials played already.
    unfinished = page.locator("#record-progress", has_not_text="All trials")
    expect(unfinished).to_have_count(0, timeout=PATIENCE)
    expect(page.locator(".reasons")).to_contain_text("per 1,000 runs")
    for table in (".picture", ".record"):
        page.locator(f"{table} tbody tr").nth(7).scroll_into_view_if_needed()
        expect(page.locator(f"{table} thead th").last).to_be_in_viewport(ratio=0.9)
    page.locator("td.wins a").first.click()
    page.wait_for_url("**@pharmacy/normal/**")


def test_records_are_played_without_javascript(visit):
    page = visit("/compare/?world=shipment-cases&model=gpt-6-luna", java_script_enabled=False)
    page.get_by_role("link", name="Play the rest").click(timeout=PATIENCE)
    page.wait_for_url("**#record", timeout=PATIENCE)
    expect(page.locator(".record td a")).to_have_count(7 * 3)


def test_every_point_and_label_is_in_view_on_a_phone(visit):
    page = visit("/compare/?kind=failure", width=360, height=640)
    assert page.locator(".scatter.narrow .dot").count() > 20
    assert page.evaluate(OUT_OF_VIEW) == 0
    page.goto("/compare/?kind=normal")
    assert page.evaluate(OUT_OF_VIEW) == 0
