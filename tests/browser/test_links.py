import pytest
from playwright.sync_api import expect

from tests.support.figures import button, put, settled
from tests.support.sharing import CLIPBOARD, copied, news, offer
from web.pipeline import dist

SCENES = {
    "race": {
        "formula": "(x - 1)^2 + 3y^2 + sin(x*y)",
        "start": "-1.25,0.5",
        "optimisers": "rprop+:variant=report,eta_plus=1.1 rprop+ adam",
        "noise": "0.3",
        "seed": "11",
    },
    "parabola": {"curve": "noisy", "optimiser": "quickprop:mu=1.2", "step": "3"},
    "train": {"data": "wine", "trials": "3", "epochs": "15", "seed": "4", "protocol": "report"},
}


@pytest.fixture
def page(new_page):
    return new_page(**CLIPBOARD)


def visit(page, address):
    page.goto("about:blank")
    page.goto(address)
    return page.locator("main > *")


@pytest.mark.parametrize("kind", SCENES)
def test_a_link_reopens_the_same_result(page, site, kind):
    figure = visit(page, f"{site.url}#{kind}")
    sent = put(figure, SCENES[kind])
    link = copied(figure, "link")
    assert link.startswith(f"{site.url}#{kind}?v=1&")
    assert "lr=" in link
    assert settled(visit(page, link)) == sent
    expect(figure.get_by_role("alert")).to_have_count(0)
    assert page.url == link


def test_a_roulettes_link_deals_the_same_round_on_another_device(new_page, site):
    def first_round(figure):
        button(figure, "Spin").click()
        expect(button(figure, "Guess")).to_be_visible()
        return settled(figure)

    teacher, pupil = (new_page(**CLIPBOARD, reduced_motion="reduce") for _ in range(2))
    figure = visit(teacher, f"{site.url}#roulette")
    put(figure, {"mode": "spin", "surface": "himmelblau"})
    assert first_round(visit(pupil, copied(figure, "link"))) == first_round(figure)


def test_rates_follow_the_surface_again_once_a_link_is_open(page, site):
    figure = visit(page, site.url)
    link = copied(figure, "link")
    usual = put(figure, {"surface": "rosenbrock"})
    settled(visit(page, link))
    figure.get_by_label("Surface").select_option("rosenbrock")
    assert settled(figure) == usual


def test_a_damaged_link_says_what_is_wrong_and_keeps_the_rest(page, site):
    figure = visit(page, site.url)
    for query, cause in {
        "v=1&surface=bowl&optimisers=rprop+%20gd:lr=": "cut short at “optimisers”",
        "v=1&start=1,up&surface=bowl&optimisers=rprop+%20gd&end": "start must be a number",
        "v=1&surface=bowl&optimisers=rprop+%20gd%20zz&end": "Unknown optimiser “zz”",
        "v=1&surface=bowl&formula=%E2%88&optimisers=rprop+%20gd&end": "formula cannot be read",
        "v=1&surface=bowl&onclick=alert(1)&optimisers=rprop+%20gd&end": "no “onclick”",
        "v=9&surface=bowl&optimisers=rprop+%20gd&end": "version “9”",
    }.items():
        page.goto(f"{site.url}#race?{query}")
        expect(figure.get_by_role("alert")).to_contain_text(cause)
        result = settled(figure)
        assert result["surface"] == "bowl"
        assert [run["optimiser"] for run in result["runs"]] == ["rprop+", "gd"]
        assert figure.get_attribute("onclick") is None
    button(figure, "OK").click()
    expect(figure.get_by_role("alert")).to_have_count(0)


def test_a_link_survives_what_mail_and_chat_do_to_it(page, site):
    figure = visit(page, f"{site.url}#race?v=1&amp;optimisers=rprop%2B%20irprop+&amp;end).")
    assert [run["optimiser"] for run in settled(figure)["runs"]] == ["rprop+", "irprop+"]
    expect(figure.get_by_role("alert")).to_have_count(0)


def test_a_link_carries_code_and_does_not_run_it(page, site):
    code = "# 100% + more & η\nprint('it' + ' ran')\n"
    figure = visit(page, site.url)
    put(figure, {"code": code, "optimisers": "gd mine"})
    result = settled(visit(page, copied(figure, "link")))
    expect(figure.get_by_text("runs only when you press Run")).to_be_visible()
    assert figure.get_attribute("code") == code
    assert figure.get_attribute("optimisers") == "gd mine"
    assert [run["optimiser"] for run in result["runs"]] == ["gd"]
    expect(figure.get_by_text("it ran")).to_have_count(0)


def test_a_reload_keeps_the_scene_of_every_view(page, site):
    figure = visit(page, site.url)
    race = put(figure, {"start": "2,-1", "optimisers": "rprop+ adam"})
    page.get_by_role("link", name="QuickProp").click()
    expect(button(figure, "Back")).to_be_visible()
    walk = put(figure, {"start": "0.7", "step": "2"})
    page.wait_for_url("**step=2&end")
    page.reload()
    assert settled(figure) == walk
    page.get_by_role("link", name="Race").click()
    expect(figure).to_have_attribute("start", "2,-1")
    assert settled(figure) == race


def test_an_embedded_figure_links_to_the_app_beside_its_script(page, site, embed):
    figure = embed('<optim-race start="2,2" controls="share"></optim-race>')
    link = copied(figure, "link")
    assert link.startswith(f"{site.url}index.html#race?v=1&")
    assert settled(visit(page, link))["start"] == [2, 2]
    expect(button(figure, "Play")).to_be_visible()


def test_links_work_in_the_offline_file_even_without_a_clipboard(new_page):
    page = new_page()
    page.add_init_script("delete Navigator.prototype.clipboard")
    address = (dist.DIST / dist.OFFLINE_FILE).as_uri()
    figure = visit(page, address)
    sent = put(figure, {"start": "2,1"})
    offer(figure, "Copy link")
    expect(news(figure)).to_contain_text("copy the text below")
    link = figure.get_by_label("Text to copy").input_value()
    assert link.startswith(f"{address}#race?")
    assert settled(visit(page, link)) == sent
