"""Screen readers, keyboards, fingers and reduced motion, in every view of the navigation."""

import pytest
from playwright.sync_api import expect

from tests.support.figures import button, put, settled, violations
from tests.support.sharing import offer

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
FIGURES = "optim-race, optim-parabola, optim-roulette, optim-train"
CONTROLS = ":is(button, select, input, summary):visible:not(:disabled, [type=radio]:not(:checked))"


def views(page, site):
    """Opens each view in turn, with its figures live and its sections open, and gives its name."""
    page.goto(site.url)
    for link in page.get_by_role("navigation", name="Views").get_by_role("link").all():
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        expect(page.locator("main").locator(FIGURES).first).to_be_attached()
        for figure in page.locator("main").locator(FIGURES).all():
            settled(figure)
        page.locator("details").evaluate_all("all => all.forEach((d) => { d.open = true })")
        page.wait_for_timeout(300)
        expect(page.locator("[aria-busy=true]:visible")).to_have_count(0)
        yield link.inner_text()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_violation_in_any_view(new_page, site, scheme):
    page = new_page(color_scheme=scheme, reduced_motion="reduce")
    found = {}
    for name in views(page, site):
        found[name] = violations(page)
        figure = page.locator("main > *").first
        if not figure.evaluate("e => Boolean(e.figure)"):
            continue
        if button(figure, "Spin").count():
            button(figure, "Spin").click()
            expect(button(figure, "Guess")).to_be_visible()
            found[f"{name}, guessing"] = violations(page)
            page.keyboard.press("1")
            expect(button(figure, "Replay")).to_be_visible()
        offer(figure, "Show numbers")
        expect(figure.get_by_role("group", name="Numbers").get_by_role("table")).to_be_visible()
        found[f"{name}, numbers"] = violations(page)
        page.keyboard.press("Escape")
        button(figure, "Present").click()
        expect(button(figure, "Leave")).to_be_visible()
        found[f"{name}, presented"] = violations(page)
        button(figure, "Leave").click()
        expect(button(figure, "Present")).to_be_visible()
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_tab_reaches_every_control_of_every_view(new_page, site):
    page = new_page()
    page.add_init_script(
        "addEventListener('keyup', (event) => { event.composedPath()[0].reached = true })"
    )
    missed = {}
    for name in views(page, site):
        controls = page.locator("main > *").locator(CONTROLS)
        controls.first.focus()
        page.keyboard.press("Shift+Tab")
        for _ in range(min(controls.count() + 20, 150)):
            # Escape lets Tab leave the code editor.
            page.keyboard.press("Escape")
            page.keyboard.press("Tab")
        unreached = "all => all.slice(0, 110).filter((c) => !c.reached).map((c) => c.outerHTML)"
        missed[name] = controls.evaluate_all(unreached)
    assert not any(missed.values()), missed


def test_keys_alone_move_the_start_and_share_the_race_and_the_outcome_is_announced(page, embed):
    figure = embed("<optim-race></optim-race>")
    before = settled(figure)
    button(figure, "Start point").press("ArrowRight")
    assert settled(figure)["start"][0] > before["start"][0]
    put(figure, {"optimisers": "gd:lr=9"})
    expect(figure.get_by_role("status")).to_contain_text("diverged")
    button(figure, "Share").press("Enter")
    expect(button(figure, "Copy link")).to_be_focused()
    for key in ["Tab"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    table = figure.get_by_role("table", name="Gradient descent, steps 0 to")
    expect(table.get_by_role("columnheader", name="gradient x")).to_be_visible()
    page.keyboard.press("Escape")
    expect(button(figure, "Share")).to_be_focused()
    expect(table).to_have_count(0)


def test_no_view_is_wider_than_a_phone(new_page, site):
    page = new_page(**PHONE)
    widths = {}
    for name in views(page, site):
        if (share := button(page.locator("main"), "Share")).count():
            share.first.tap()
            box = page.get_by_role("group", name="Sharing").bounding_box()
            assert 0 <= box["x"] <= box["x"] + box["width"] <= 360
        widths[name] = page.evaluate("document.documentElement.scrollWidth")
    assert widths == dict.fromkeys(widths, 360)


@pytest.mark.parametrize("kind", ["race", "parabola"])
def test_a_finger_drags_the_start_and_elsewhere_scrolls_the_page(new_page, embed, kind):
    page = new_page(**PHONE)
    figure = embed(f"<optim-{kind}></optim-{kind}><p style='height: 2000px'></p>", page)
    session = page.context.new_cdp_session(page)

    def swipe(part, across, down):
        box = part.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, share in [("Start", 0), *(("Move", step / 8) for step in range(1, 9))]:
            point = {"x": x + across * share, "y": y + down * share}
            session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [point]}
            )
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    before = settled(figure)
    swipe(button(figure, "Start point"), -50, -30)
    moved = settled(figure)
    assert moved != before
    assert page.evaluate("scrollY") == 0
    swipe(figure.locator(".plot"), 0, -150)
    page.wait_for_function("scrollY > 50")
    assert settled(figure) == moved


def test_with_reduced_motion_nothing_glides(new_page, site):
    page = new_page(reduced_motion="reduce")
    page.goto(f"{site.url}#roulette")
    game = page.locator("optim-roulette")
    button(game, "Spin").click()
    expect(button(game, "Guess")).to_be_visible()
    assert game.evaluate("e => e.shadowRoot.getAnimations().length") == 0
    page.get_by_role("link", name="Race").click()
    race = page.locator("optim-race")
    settled(race)
    button(race, "Play").click()
    cursors = race.evaluate(
        """async (e) => {
          const seen = [];
          while (seen.length < 30) {
            await new Promise(requestAnimationFrame);
            seen.push(e.figure.playback.cursor);
          }
          return seen;
        }"""
    )
    assert len(set(cursors)) > 1
    assert all(cursor == int(cursor) for cursor in cursors)
