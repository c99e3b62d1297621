"""The lessons in the app. What their text claims is tested in tests/unit/test_lesson_*.py."""

import re

import pytest
from playwright.sync_api import expect

from optim_py.publish.site import OFFLINE_FILE
from tests.support.figures import button, settled, violations
from tests.support.lessons import COMPUTE, FIGURES, SECTIONS, Section
from web.pipeline.dist import DIST

FIGURE = ", ".join(FIGURES)


def run(section, choice=None):
    if choice is not None:
        section.get_by_role("radio").nth(choice).check()
    button(section, "Run").click()


def assert_figures_show(section, lesson, changes):
    """Each figure holds what CPython computes for the scene that the unit tests read."""
    figures = section.locator(FIGURE).all()
    for figure, source in zip(figures, lesson.figures, strict=True):
        scene = source.attributes | changes
        result = settled(figure)
        if source.tag == "optim-roulette":
            assert result["mode"] == scene["mode"]
            continue
        expected = COMPUTE[source.tag](scene)
        if source.tag == "optim-parabola":
            assert result["points"] == list(expected.run.xs[: int(scene["step"]) + 1])
        elif source.tag == "optim-train":
            errors = [each["test_error"][-1] for each in result["runs"]]
            # QuickProp amplifies the last-bit differences between two builds of NumPy.
            assert errors == pytest.approx([r.test_error[-1] for r in expected.runs], rel=0.15)
        else:
            for shown, wanted in zip(result["runs"], expected.runs, strict=True):
                assert (shown["outcome"], shown["step"]) == wanted.outcome[:2]
                assert shown["points"][-1] == pytest.approx(wanted.points[-1], abs=1e-6)
            assert figure.get_attribute("map") == scene.get("map")
            step = scene.get("step", "end")
            assert (figure.get_attribute("step") or "end") == step


@pytest.mark.parametrize("name", ["rprop", "bets"])
def test_each_section_asks_then_runs_and_every_phrase_sets_its_figure(site, new_page, name):
    page = new_page(reduced_motion="reduce")
    for path in (path for path in SECTIONS if path.startswith(name)):
        page.goto(f"{site.url}#lessons/{path}")
        lesson, section = Section(path), page.locator(f"#{path.replace('/', ' #')}")
        expect(section.get_by_role("heading")).to_be_in_viewport()
        assert section.locator("h2 a").get_attribute("href") == f"#lessons/{path}"
        expect(section.locator(".explanation")).to_be_hidden()
        if "hidden" not in lesson.scene("before"):
            assert_figures_show(section, lesson, {})

        run(section, 1)
        verdict = "You were right" if lesson.choices[1] == lesson.answer else "No. The answer"
        expect(section.locator(".mark")).to_have_text(f"{verdict}: {lesson.answer}")
        base = lesson.node.all("lesson-run")[0].attributes
        assert_figures_show(section, lesson, base)
        phrases = section.locator(".explanation").get_by_role("button").all()
        for phrase, source in zip(phrases, lesson.phrases, strict=True):
            phrase.click()
            expect(phrase).to_have_attribute("aria-pressed", "true")
            assert_figures_show(section, lesson, base | source.attributes)
            expect(section.locator(".stage").first).to_be_in_viewport()


def test_run_plays_the_race_and_a_phrase_works_by_keyboard_whatever_came_before(site, page):
    page.goto(f"{site.url}#lessons/rprop/growth")
    section = page.locator("#growth")
    race = section.locator("optim-race")
    run(section)
    expect(section.locator(".mark")).to_contain_text("The answer:")
    expect(race.get_by_role("button", name="Pause")).to_be_visible()
    race.get_by_role("button", name="Start point").press("ArrowUp")
    section.get_by_role("button", name="the first flips").press("Space")
    expect(race.locator(".count")).to_have_text("60 / 1500")
    assert race.get_attribute("start") is None


def test_moving_one_of_the_four_starts_moves_them_all(site, page):
    page.goto(f"{site.url}#lessons/rprop/flip")
    races = page.locator("#flip optim-race")
    expect(races.first).to_have_attribute("data-state", "live")
    before = races.first.get_attribute("start")
    races.first.get_by_role("button", name="Start point").press("ArrowUp")
    expect(races.last).not_to_have_attribute("start", before)
    assert len({race.get_attribute("start") for race in races.all()}) == 1


def test_lessons_load_when_opened_show_before_python_and_keep_their_answers(site, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.route("**/runtime-*", lambda _: None)
    page.goto(site.url)
    expect(page.locator("optim-race")).to_have_attribute("data-state", "preview")
    assert not [url for url in asked if "lessons" in url]
    page.get_by_role("link", name="Lessons").click()
    expect(page.locator("#size optim-race")).to_have_attribute("data-state", "preview")
    run(page.locator("#size"), 2)
    for link in ("Class plan", "Race", "Lessons", "1. RPROP"):
        page.get_by_role("link", name=link, exact=True).click()
    expect(page.locator("#size .mark")).to_contain_text("You were right")
    page.unroute_all(behavior="ignoreErrors")


@pytest.mark.usefixtures("site")
def test_the_offline_file_has_the_lessons_with_their_maths(new_page):
    page = new_page(offline=True)
    page.goto(f"{(DIST / OFFLINE_FILE).as_uri()}#lessons/bets/parabola")
    section = page.locator("#parabola")
    top, bottom = (section.locator("mfrac > *").nth(index).bounding_box() for index in (0, 1))
    assert top["y"] + top["height"] <= bottom["y"]
    assert "$" not in page.locator("article").text_content()
    run(section, 1)
    lesson = Section("bets/parabola")
    assert_figures_show(section, lesson, lesson.scene())


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_plan_prints_on_one_page(site, page, paper):
    page.goto(f"{site.url}#lessons/plan")
    expect(page.get_by_role("button", name="Print this page")).to_be_visible()
    margins = dict.fromkeys(("top", "right", "bottom", "left"), "15mm")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin=margins))) == 1


@pytest.mark.parametrize(("scheme", "width"), [("light", 1024), ("dark", 360)])
def test_every_page_fits_and_axe_finds_nothing(site, new_page, scheme, width):
    viewport = {"width": width, "height": 768}
    page = new_page(color_scheme=scheme, viewport=viewport, reduced_motion="reduce")

    def assert_sound():
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    for name in ("rprop", "bets", "plan"):
        page.goto(f"{site.url}#lessons/{name}")
        expect(page.locator(f"#{name}")).to_be_visible()
        assert_sound()
        for section in page.locator("section").all():
            run(section, 0)
            section.locator(FIGURE).first.evaluate("figure => figure.ready")
        assert_sound()
