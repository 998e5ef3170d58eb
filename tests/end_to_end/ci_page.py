"""The web page in Chromium. It needs that on PATH, so only .ci/run names this file."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from support.page import FEATURE, PROJECT


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, repo, tmp_path):
    """Opens the page of these files. It may load nothing else, and log nothing."""
    file, contexts, events = tmp_path / "page.html", [], []

    def show(files=PROJECT, **options):
        repo.commit(files).run("check", "--format", "html", "--output", str(file))
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("request", lambda request: events.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: events.append(what))
        page.goto(file.as_uri())
        return page

    yield show
    for context in contexts:
        context.close()
    assert set(events) == {file.as_uri()}


def rules(page):
    shown = page.locator("article:visible")
    return shown.evaluate_all("all => all.map(own => own.dataset.rule)")


def test_filters_and_search_narrow_together(show):
    page = show()
    every = rules(page)
    page.get_by_label("Severity").select_option("critical")
    assert rules(page) == ["contradiction", "vague-requirement"]
    page.get_by_label("File").select_option(f"{FEATURE}/spec.md")
    assert len(rules(page)) == 2  # The other side of the conflict is there.
    page.get_by_label("Search").fill("MINUTES timer")
    assert rules(page) == ["contradiction"]
    expect(page.get_by_role("status")).to_have_text(f"1 of {len(every)} findings")
    page.get_by_label("Rule").select_option("dangling-id")
    assert rules(page) == []
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("article:visible")).to_have_count(len(every))


def test_it_works_by_keyboard_alone(show):
    page = show()
    page.keyboard.press("/")
    page.keyboard.type("docs/tools")
    page.keyboard.press("Enter")
    assert rules(page) == ["vocabulary-drift"]
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    assert rules(page) == []
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_have_text(re.compile(r"^\d+ findings"))
    for key in (*["Shift+Tab"] * 6, "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".feature > summary")).to_be_focused()
    expect(page.locator(".feature table")).to_be_hidden()
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"


def test_sides_stand_side_by_side_and_on_a_phone_nothing_overflows(show):
    long_name = {f"docs/{'n' * 120}.md": f"# A\n\nSee [it]({'g' * 200}.md).\n"}
    page = show(PROJECT | long_name)
    first, second = (page.locator("figure").nth(n) for n in (0, 1))
    assert first.bounding_box()["y"] == second.bounding_box()["y"]
    page.set_viewport_size({"width": 320, "height": 640})
    assert first.bounding_box()["x"] == second.bounding_box()["x"]
    for box in ("html", ".scroll"):
        assert page.locator(box).evaluate("own => own.scrollWidth <= own.clientWidth")


_CONTRASTS = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
  const light = (colour) => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((part) => (part / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const ground = (own) => {
    const colour = getComputedStyle(own).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? ground(own.parentElement) : light(colour);
  };
  const texts = [...document.querySelectorAll("body :not(script, option, i)")];
  const ratios = texts.map((own) => light(getComputedStyle(own).color) / ground(own));
  return [ground(document.body), Math.min(...ratios.map((own) => Math.max(own, 1 / own)))];
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_is_legible_and_gaps_stand_out(show, scheme):
    page = show(color_scheme=scheme)
    ground, least_contrast = page.evaluate(_CONTRASTS)
    assert (ground > 0.5, least_contrast >= 4.5) == (scheme == "light", True)
    cells = (page.locator(f"tr.{state} td").first for state in ("gap", "dangling", "covered"))
    assert len({cell.evaluate("own => getComputedStyle(own).background") for cell in cells}) == 3


def test_print_is_light_and_has_the_folded_parts_but_no_controls(show):
    page = show(color_scheme="dark")
    count = "folded = document.querySelectorAll('details:not([open])').length"
    page.evaluate(f"addEventListener('beforeprint', () => {{ {count} }})")
    assert page.pdf().startswith(b"%PDF")
    assert page.evaluate("folded") == 0 < page.locator("details:not([open])").count()
    page.emulate_media(media="print")
    assert page.evaluate(_CONTRASTS)[0] > 0.5
    expect(page.get_by_role("search")).to_be_hidden()
    expect(page.get_by_text("T001, T002")).to_be_visible()


def test_without_scripts_it_shows_everything_and_no_dead_control(show):
    page = show(java_script_enabled=False)
    expect(page.get_by_text("45 minutes").first).to_be_visible()
    expect(page.get_by_role("search")).to_be_hidden()


def test_markup_in_the_repository_stays_text(show):
    markup = "`</pre></script><img src=x onerror=alert(1)><script>alert(1)</script>`"
    name = "docs/\"><img src='x'>.md"
    spec = PROJECT[f"{FEATURE}/spec.md"].replace("refill", f"refill {markup}")
    tasks = PROJECT[f"{FEATURE}/tasks.md"].replace("Fit", f'Fit " onfocus="x {markup}')
    files = {
        f"{FEATURE}/spec.md": spec,
        f"{FEATURE}/tasks.md": tasks,
        name: "# A\n\n[a](gone.md)\n",
    }
    page = show(PROJECT | files)
    assert (page.locator("img, [onfocus]").count(), page.locator("script").count()) == (0, 1)
    expect(page.locator("tr.gap")).to_contain_text(markup.strip("`"))
    page.get_by_label("File").select_option(name)
    assert rules(page) == ["broken-link"]


def test_five_thousand_findings_are_all_there_to_filter(show):
    links = (f"See [the map](map{n}x.md).\n\n" for n in range(5000))
    page = show({f"docs/part{n}.md": "".join(next(links) for _ in range(50)) for n in range(100)})
    expect(page.get_by_role("status")).to_have_text("5000 findings")
    page.locator("[name=search]").fill("map4999x")
    expect(page.locator("article:not([hidden])").last).to_contain_text("docs/part99.md:99")
    page.locator("[name=search]").fill("")
    page.locator("[name=file]").select_option("docs/part7.md")
    expect(page.locator("[role=status]")).to_have_text("50 of 5000 findings")
