"""A smoke test in Firefox and WebKit."""

import pytest
from selenium.webdriver.support.wait import WebDriverWait

import optim_py
from optim_py.publish.site import OFFLINE_FILE
from tests.support.other_browsers import firefox, webkit
from tests.support.own import SIGN, rule
from tests.support.routes import assert_same_points
from web.pipeline.dist import DIST

RESULT_WITH = """const [view, attributes] = arguments;
return (async () => {
  location.hash = view;
  const link = document.querySelector(`nav a[href="#${view}"]`);
  while (!link.matches("[aria-current]")) await new Promise((go) => setTimeout(go, 20));
  const figure = document.querySelector("main > *");
  for (const [key, value] of Object.entries(attributes)) figure.setAttribute(key, value);
  await figure.ready;
  return JSON.parse(JSON.stringify(figure.result));
})();"""
PRESS_RUN = """const root = document.querySelector("main > *").shadowRoot;
const run = [...root.querySelectorAll("button")].find((b) => b.textContent.trim() === "Run");
run?.click();
return !!run;"""


def has_own_rule(result):
    return result["runs"][-1]["optimiser"] not in optim_py.OPTIMISERS and result


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium warns of its own call.
@pytest.mark.parametrize("route", ["site", "offline file"])
@pytest.mark.parametrize("start_browser", [firefox, webkit])
def test_each_view_and_each_kind_of_worker_runs(site, start_browser, route):
    with start_browser() as driver:
        driver.set_script_timeout(180)
        driver.get(site.url if route == "site" else (DIST / OFFLINE_FILE).as_uri())

        def result(view, **attributes):
            return driver.execute_script(RESULT_WITH, view, attributes)

        scene = {"surface": "beale", "optimisers": "irprop+ gd", "start": "0.7,1.3", "steps": 30}
        assert_same_points(result("race", **scene), optim_py.race(**scene))
        assert result("parabola", start="1.25")["points"] == [1.25]
        assert result("roulette")
        small = {"data": "wine", "trials": 2, "epochs": 5, "optimisers": "irprop+"}
        expected = optim_py.train(**small).to_json()["runs"][0]["test_error"]
        assert result("train", **small)["runs"][0]["test_error"] == pytest.approx(expected)
        code = rule(SIGN)
        result("own", code=code)
        WebDriverWait(driver, 60).until(lambda _: driver.execute_script(PRESS_RUN))
        ran = WebDriverWait(driver, 120).until(lambda _: has_own_rule(result("own")))
        assert_same_points(ran, optim_py.race(code=code))


PRESS = """const root = document.querySelector("optim-race").shadowRoot;
const news = () => root.querySelector(".sharing [role=status]")?.textContent ?? "";
const named = [...root.querySelectorAll("button")].find((b) => b.innerText === arguments[0]);
return (async () => {
  named.click();
  do await new Promise((go) => setTimeout(go, 500));
  while (named.getAttribute("aria-disabled") === "true");
  return root.querySelector("textarea")?.value || news();
})();"""


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
@pytest.mark.parametrize("start_browser", [firefox, webkit])
def test_a_link_opens_and_its_figure_can_be_shared_and_presented(site, start_browser):
    with start_browser() as driver:
        driver.set_script_timeout(180)
        driver.set_window_size(1200, 900)
        driver.get(f"{site.url}#race?v=1&start=1,2&optimisers=rprop+&end")
        ready = "return document.querySelector('optim-race')?.ready.then(() => true)"
        WebDriverWait(driver, 60).until(lambda _: driver.execute_script(ready))
        driver.execute_script(PRESS, "Share")
        panel = "return document.querySelector('optim-race').shadowRoot.querySelector('.sharing')"
        WebDriverWait(driver, 20).until(lambda _: driver.execute_script(f"{panel} !== null"))
        assert "start=1,2&optimisers=rprop+:" in driver.execute_script(PRESS, "Copy link")
        assert "page 1 of" in driver.execute_script(PRESS, "Show numbers")
        driver.execute_script(PRESS, "Present")
        fit = """const root = document.querySelector("optim-race").shadowRoot;
        return root.querySelector(".race").offsetHeight / innerHeight"""
        WebDriverWait(driver, 20).until(lambda _: 0.85 < driver.execute_script(fit) < 1)
