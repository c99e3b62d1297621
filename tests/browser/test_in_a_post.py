"""What any figure promises the page that it stands in."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import COUNT_WORK
from tests.support.figures import button, put, settled
from tests.support.sharing import KINDS

GAP = '<div style="height: 4000px"></div>'
WORK_IN_A_WHILE = """async () => {
  const wait = (ms) => new Promise((done) => setTimeout(done, ms));
  await wait(1200);
  work = 0;
  await wait(600);
  return work;
}"""
HOSTILE = """<style>
  * { box-sizing: content-box !important; letter-spacing: 4px; line-height: 3 !important;
      font: italic 900 30px cursive !important; color: red !important; text-align: center;
      text-transform: uppercase; white-space: pre; word-spacing: 1em; direction: rtl;
      text-indent: 3em; text-shadow: 2px 2px red; cursor: wait; }
  :root { --ink: red; --paper: red; --line: red; --own: red }
  div, p, button, canvas, svg, input, select, .figure, .stage { display: none !important }
</style>"""
LOOK = """(e) => [...e.shadowRoot.querySelectorAll(".figure *")].map((node) => {
  const style = getComputedStyle(node);
  const names = "width height display color background-color border-color font-family font-size " +
    "font-style font-weight line-height letter-spacing word-spacing text-align text-transform " +
    "text-indent text-shadow white-space direction cursor";
  return names.split(" ").map((name) => style.getPropertyValue(name)).join();
})"""
HEIGHT = "e => Math.round(e.getBoundingClientRect().height)"


def test_ten_figures_share_one_interpreter_and_keep_their_own_state(page, embed):
    races = (f'<optim-race start="{n / 4},1" controls="transport"></optim-race>' for n in range(8))
    embed(f"{''.join(races)}<optim-parabola></optim-parabola><optim-roulette></optim-roulette>")
    figures = page.locator("main > *").all()
    before = [settled(figure) for figure in figures]
    assert [result["start"][0] for result in before[:8]] == [n / 4 for n in range(8)]
    assert len(page.workers) == 1
    put(figures[2], {"surface": "bowl"})
    button(figures[3], "Reset").click()
    assert [settled(f) == was for f, was in zip(figures, before, strict=True)].count(False) == 1
    expect(figures[4].get_by_label("Scrubber")).not_to_have_value("0")


def test_python_loads_only_when_a_figure_comes_near(page, embed):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    embed(GAP + "".join(f"<optim-{kind}></optim-{kind}>{GAP}" for kind in KINDS))
    expect(page.locator("optim-train").get_by_role("button", name="Start")).to_be_attached()
    page.wait_for_timeout(500)
    assert not [address for address in fetched if "/assets/" in address]
    page.locator("optim-race").scroll_into_view_if_needed()
    expect(page.locator("optim-race")).to_have_attribute("data-state", "live")
    expect(page.locator("optim-parabola")).to_have_attribute("data-state", "loading")


@pytest.mark.parametrize("kind", KINDS)
def test_of_a_column_of_figures_only_those_in_reach_wake(page, embed, kind):
    embed(f"<optim-{kind}></optim-{kind}>" * 6)
    figures = page.locator(f"optim-{kind}")
    expect(figures.first).to_have_attribute("data-state", "live")
    expect(figures.last).to_have_attribute("data-state", "loading")


@pytest.mark.parametrize(
    ("element", "press"),
    [
        ('<optim-race steps="9000"></optim-race>', "Play"),
        ('<optim-race steps="9000" map="winner" sweep="rate"></optim-race>', "Play"),
        ('<optim-train epochs="9000" early-stop="off"></optim-train>', "Start"),
    ],
)
def test_a_figure_off_screen_does_no_work_and_goes_on_when_it_is_back(page, embed, element, press):
    page.add_init_script(COUNT_WORK)
    figure = embed(element + GAP)
    settled(figure)
    button(figure, press).click()
    page.wait_for_timeout(300)
    page.evaluate("scrollTo(0, 4000)")
    assert page.evaluate(WORK_IN_A_WHILE) == 0
    page.evaluate("scrollTo(0, 0)")
    assert page.evaluate(WORK_IN_A_WHILE) > 0


def test_a_removed_figure_is_freed(page, embed):
    # A script may not ask for full screen, so the presenter fills the window.
    page.add_init_script("Object.defineProperty(document, 'fullscreenEnabled', { value: false })")
    embed("")
    page.evaluate(
        """async (kinds) => {
          window.held = [];
          for (const kind of kinds) {
            const figure = document.createElement(`optim-${kind}`);
            document.querySelector("main").append(figure);
            await figure.ready;
            const buttons = [...figure.shadowRoot.querySelectorAll("button")];
            for (const name of ["Play", "Share", "Present"]) {
              buttons.find((button) => button.innerText === name)?.click();
            }
            while (!figure.hasAttribute("presenting")) await new Promise(requestAnimationFrame);
            figure.remove();
            held.push([kind, new WeakRef(figure), new WeakRef(figure.figure.reply)]);
          }
        }""",
        list(KINDS),
    )
    # Chromium's autofill holds on to the last field that changed, so it is given another.
    page.evaluate("document.body.append(document.createElement('input'))")
    for _ in range(25):
        page.locator("body > input").press("a")
        page.wait_for_timeout(200)
        page.request_gc()
        kept = page.evaluate("held.filter(([, a, b]) => a.deref() || b.deref()).map(([k]) => k)")
        if not kept:
            break
    assert kept == []


@pytest.mark.parametrize("width", [360, 760, 1200])
def test_a_figure_keeps_its_height_from_its_first_frame_until_it_is_live(new_page, embed, width):
    page = new_page(viewport={"width": width, "height": 700})
    embed(GAP + "".join(f"<optim-{kind}></optim-{kind}>" for kind in KINDS), page)
    figures = {kind: page.locator(f"optim-{kind}") for kind in KINDS}
    for figure in figures.values():
        expect(figure.locator("optim-canvas").first).to_be_attached()
    waiting = {kind: figure.evaluate(HEIGHT) for kind, figure in figures.items()}
    for figure in figures.values():
        settled(figure)
    assert {kind: figure.evaluate(HEIGHT) for kind, figure in figures.items()} == waiting


@pytest.mark.parametrize("kind", ["race", "parabola", "roulette"])
def test_the_page_keeps_its_wheel_and_its_keys(page, embed, kind):
    figure = embed(f"<optim-{kind}></optim-{kind}>{GAP}")
    settled(figure)
    figure.locator(".plot").click()
    before = settled(figure)
    for scroll in (
        lambda: page.mouse.wheel(0, 100),
        lambda: page.keyboard.press("ArrowDown"),
        lambda: page.keyboard.press("Space"),
        lambda: page.keyboard.press("PageDown"),
    ):
        top = page.evaluate("scrollY")
        scroll()
        page.wait_for_function(f"scrollY > {top}")
        page.wait_for_timeout(250)
    assert settled(figure) == before


def test_hostile_page_css_changes_nothing_in_a_figure(page, embed):
    def looks(style):
        embed("".join(f'<optim-{kind} trials="2"></optim-{kind}>' for kind in KINDS) + style)
        page.locator("optim-roulette").evaluate("e => e.setAttribute('code', 'A')")
        for kind in KINDS:
            settled(page.locator(f"optim-{kind}"))
            yield page.locator(f"optim-{kind}").evaluate(LOOK)

    for hostile, plain in zip(list(looks(HOSTILE)), looks(""), strict=True):
        assert len(plain) > 50
        assert hostile == plain


def test_the_controls_attribute_chooses_what_shows(embed):
    figure = embed('<optim-race controls="transport"></optim-race>')
    settled(figure)
    names = "all => all.map((b) => b.ariaLabel ?? b.innerText)"
    shown = figure.get_by_role("button").evaluate_all(names)
    assert shown == ["Start point", "Play", "Step", "Reset"]
    put(figure, {"controls": "share, Surface"})
    assert figure.get_by_role("button").evaluate_all(names) == ["Share", "Start point"]
    expect(figure.get_by_label("Surface")).to_be_visible()


def test_custom_properties_theme_the_controls_and_the_plot(page, embed):
    figure = embed("<optim-race></optim-race>")
    settled(figure)
    page.add_style_tag(
        content="main { --optim-paper: #fdf6e3; --optim-ink: #400; --optim-accent: #0a0;"
        "--optim-muted: #606; --optim-font: monospace; --optim-scale: 1.5 }"
    )
    play = button(figure, "Play")
    expect(play).to_have_css("background-color", "rgb(0, 170, 0)")
    expect(play).to_have_css("color", "rgb(253, 246, 227)")
    expect(play).to_have_css("font-size", "21px")
    expect(play).to_have_css("font-family", "monospace")
    expect(button(figure, "Step")).to_have_css("color", "rgb(68, 0, 0)")
    page.wait_for_function(
        """(canvas) => {
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, 200);
          const has = (rgb) => data.some((_, i) => !(i % 4) && `${data.slice(i, i + 3)}` === rgb);
          return has("0,170,0") && has("102,0,102");
        }""",
        arg=figure.locator("canvas").first.element_handle(),
        polling=500,
    )
