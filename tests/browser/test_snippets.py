import pytest
from playwright.sync_api import expect

from tests.support.browsing import host_page
from tests.support.figures import button, put, settled
from tests.support.sharing import CLIPBOARD, KINDS, copied, embed_code

QUICK = ["--trials", "2", "--epochs", "10"]
FIGURES = [
    ["race"],
    ["race", "--controls", "transport"],
    ["race", "--controls", "standings"],
    ["race", "--surface", "bowl", "--map", "winner"],
    ["race", "--formula", "x^2 + y^4", "--controls", "surface,strip"],
    ["race", "--sweep", "rate", "--optimiser", "gd"],
    ["race", "--code", __file__],
    ["parabola"],
    ["parabola", "--formula", "w^4", "--controls", "curve transport"],
    ["roulette"],
    ["roulette", "--mode", "spin", "--teams", "Owls, Foxes, Hares"],
    ["roulette", "--formula", "x^2 + y^4", "--optimiser", "gd", "--optimiser", "adam"],
    ["train", *QUICK],
    ["train", *QUICK, "--data", "breast-cancer", "--optimiser", "gd"],
]
SPARE_ROOM = """(e, widths) => Object.fromEntries(widths.map((width) => {
  document.querySelector("main").style.width = `${width}px`;
  const reserved = Number.parseFloat(getComputedStyle(e).minHeight);
  return [width, Math.floor(reserved - e.shadowRoot.querySelector(".figure").offsetHeight)];
}))"""
SHIFTS = """window.shifts = 0;
new PerformanceObserver((list) => list.getEntries().forEach(({ sources }) => {
  shifts += sources.some(({ node }) => node?.id === "after");
})).observe({ type: "layout-shift", buffered: true })"""


def post(site, body, name="snippet.html"):
    """A page whose only script is the one that `body` brings."""
    site.files[name] = host_page(body).replace(
        b'<script type="module" src="optim.js"></script>', b"", 1
    )
    return site.url + name


def test_the_room_that_a_snippet_reserves_fits_its_figure_at_every_width(page, site):
    page.goto(post(site, "".join(embed_code(*arguments) for arguments in FIGURES)))
    misfits = {}
    for arguments, figure in zip(
        FIGURES, page.locator("main > div > [preview]").all(), strict=True
    ):
        figure.scroll_into_view_if_needed()
        settled(figure)
        for option, part in {
            "--map": ".map-key[aria-busy=false]",
            "--sweep": ".sweep-row",
            "--code": ".bench",
        }.items():
            if option in arguments:
                expect(figure.locator(part).first).to_be_visible()
        spare = figure.evaluate(SPARE_ROOM, [328, 400, 559, 560, 639, 640, 896, 1300])
        if not all(0 <= pixels <= 130 for pixels in spare.values()):
            misfits[" ".join(arguments)] = spare
    assert not misfits, str(misfits)


def test_a_snippet_shows_its_picture_then_its_preview_and_nothing_moves(new_page, site):
    page = new_page(viewport={"width": 700, "height": 1400})
    held = []
    page.add_init_script(SHIFTS)

    def hold(route):
        held.append(route)

    page.route("**/optim.js", hold)
    page.route("**/assets/runtime-*", hold)
    code = embed_code("--surface", "rosenbrock", "--start=-0.7,1.9")
    page.goto(post(site, f'{code}<p id="after">After</p>'), wait_until="commit")
    figure, after = page.locator("optim-race"), page.locator("#after")
    expect(page.get_by_alt_text("Contours of Rosenbrock")).to_be_visible()
    place = after.bounding_box()
    held.pop().continue_()
    expect(figure).to_have_attribute("data-state", "preview")
    expect(page.get_by_alt_text("Contours of Rosenbrock")).to_be_hidden()
    preview = figure.evaluate("e => e.result.runs.map((run) => run.points)")
    while len(held) < 2:
        page.wait_for_timeout(50)
    for route in held:
        route.continue_()
    assert [run["points"] for run in settled(figure)["runs"]] == preview
    assert after.bounding_box() == place
    assert page.evaluate("shifts") == 0


def test_standings_that_are_asked_for_by_name_start_open_in_a_narrow_column(new_page, embed):
    page = new_page(viewport={"width": 700, "height": 900})
    figure = embed('<optim-race controls="standings"></optim-race>', page)
    expect(figure.get_by_role("table", name="Standings")).to_be_visible()


def test_without_javascript_the_picture_stands_alone(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(post(site, embed_code("parabola")))
    picture = page.get_by_alt_text("QuickProp’s steps").bounding_box()
    assert picture["height"] > 400
    assert page.locator("optim-parabola").bounding_box() == picture


@pytest.mark.parametrize("kind", KINDS)
def test_copied_embed_code_shows_the_present_scene(new_page, site, kind):
    page = new_page(**CLIPBOARD)
    page.goto(f"{site.url}#{kind}")
    figure = page.locator(f"optim-{kind}")
    sent = put(figure, {"seed": "3", "step": "2", "noise": "0.1", "trials": "2", "epochs": "9"})
    code = copied(figure, "embed code")
    assert f'src="{site.url}optim.js"' in code
    page.goto(post(site, code))
    assert settled(figure) == sent
    expect(figure.get_by_role("alert")).to_have_count(0)


def test_a_long_trainings_results_stay_on_show_unless_the_snippet_was_edited(page, site):
    code = embed_code("train", "--optimiser", "irprop+", "--trials", "3", "--epochs", "20000")
    figure = page.locator("optim-train")
    page.goto(post(site, code))
    assert settled(figure)["complete"]
    page.goto(post(site, code.replace('seed="0"', 'seed="1"')))
    assert settled(figure)["runs"] == []


def test_an_iframe_fits_its_figure_and_follows_it_if_the_page_has_the_script(new_page, site, embed):
    page = new_page(**CLIPBOARD)
    code = copied(embed('<optim-race start="2,2"></optim-race>', page), "iframe code")
    figure = page.frame_locator("iframe").locator("optim-race")
    spare = "e => innerHeight - e.getBoundingClientRect().bottom"

    page.goto(post(site, code))
    assert settled(figure)["start"] == [2, 2]
    assert 0 <= figure.evaluate(spare) <= 60
    expect(page.frame_locator("iframe").get_by_role("navigation")).to_be_hidden()

    embed(code, page)
    settled(figure)
    figure.get_by_text("Standings").click()
    expect(button(figure, "Momentum")).to_be_visible()
    page.frames[1].wait_for_function(f"({spare})(document.querySelector('optim-race')) >= 0")
    assert 0 <= figure.evaluate(spare) < 1
