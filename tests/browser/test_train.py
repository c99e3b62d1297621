"""`<optim-train>`, with the real Pyodide."""

import csv

import pytest
from playwright.sync_api import expect

import optim_py
from optim_py.publish.kit import Kit
from optim_py.publish.site import OFFLINE_FILE, site_files
from optim_py.training.data.shelf import folder_assets
from tests.support.figures import button, enter, set_attributes, settled, violations

SMALL = 'trials="3" epochs="10" optimisers="irprop+ adam"'
SHOES = "\ufeffShoe sizes;;\r\n\r\nlength;<b>width</b>;size\r\n" + "".join(
    f"{i % 7},5;{'' if i == 3 else i % 5};{'big' if i % 7 > 3 else 'small'}\r\n" for i in range(40)
)


def open_file(figure, name, text):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    figure.get_by_label("Open a file").set_input_files(file)


def pictures(figure):
    return figure.locator("canvas").evaluate_all("all => all.map(canvas => canvas.toDataURL())")


def assert_same_runs(found, training):
    assert [run["optimiser"] for run in found["runs"]] == [r.runner.spec for r in training.runs]
    for run, expected in zip(found["runs"], training.runs, strict=True):
        assert run["test_error"] == pytest.approx(expected.test_error, rel=1e-6)
        assert run["trials"]["epochs"] == expected.epochs.tolist()


def test_the_preview_shows_real_results_before_python_has_loaded(page, embed):
    page.route("**/runtime-*.bin", lambda _: None)  # Held until the route is taken away.
    figure = embed("<optim-train></optim-train>")
    expect(figure).to_have_attribute("data-state", "preview")
    previewed = figure.evaluate("e => e.result.runs[0].test_error")
    assert previewed[:30] == pytest.approx(
        optim_py.train("wine", "irprop+").runs[0].test_error[:30]
    )
    expect(figure.get_by_role("table", name="Results").get_by_role("row")).to_have_count(7)
    page.unroute("**/runtime-*.bin")
    kept = settled(figure)
    assert kept["runs"][0]["test_error"] == previewed
    expect(figure).to_have_attribute("data-state", "live")
    figure.get_by_role("button", name="Start").click()
    expect(figure.get_by_text("Training…")).to_be_visible()
    assert settled(figure) == kept


def test_attributes_and_controls_train_what_python_trains(embed):
    figure = embed(f'<optim-train data="Breast cancer" {SMALL}></optim-train>')
    job = {"trials": 3, "epochs": 10}
    assert_same_runs(settled(figure), optim_py.train("breast-cancer", "irprop+ adam", **job))
    expect(figure.get_by_text("Wolberg")).to_be_visible()

    figure.evaluate("""e => new Promise(done => {
        e.addEventListener("optim-result", done);
        e.setAttribute("data", "counting");
    })""")
    assert figure.evaluate("e => e.result.data.name") == "counting"

    figure.get_by_role("combobox", name="Data").select_option("Digits")
    figure.get_by_role("combobox", name="protocol").select_option("report")
    enter(figure, "hidden layers", "4 2")
    assert settled(figure)["batch"] == 30
    enter(figure, "batch size", "full")
    figure.get_by_role("checkbox", name="Stop early").uncheck()
    figure.get_by_role("checkbox", name="Adam").uncheck()
    job |= {"hidden": "4,2", "protocol": "report", "batch": "full", "early_stop": False}
    assert_same_runs(settled(figure), optim_py.train("digits", "irprop+", **job))

    button(figure, "Published and report").click()
    labels = [run["label"] for run in settled(figure)["runs"]]
    assert {"QuickProp", "QuickProp (report)", "iRPROP+", "iRPROP+ (report)"} <= set(labels)


def test_a_long_job_waits_for_start_draws_as_it_goes_and_keeps_its_results_on_stop(page, embed):
    figure = embed('<optim-train data="digits" epochs="20000" early-stop="off"></optim-train>')
    assert settled(figure)["runs"] == []
    expect(figure.get_by_text("Press Start")).to_be_visible()
    expect(button(figure, "Stop")).to_be_disabled()
    button(figure, "Start").press("Enter")
    seen = [pictures(figure)[0]]
    for _ in range(2):
        epochs = figure.evaluate("e => e.result.runs[0]?.test_error.length ?? 0") + 2
        grown = "([e, epochs]) => e.result.runs[0]?.test_error.length >= epochs"
        page.wait_for_function(grown, arg=[figure.element_handle(), epochs])
        seen.append(pictures(figure)[0])
    assert len(set(seen)) == 3
    button(figure, "Stop").click()
    stopped = settled(figure)
    (epochs,) = {len(run["test_error"]) for run in stopped["runs"]}
    assert not stopped["complete"]
    expect(figure.get_by_role("status")).to_contain_text(f"Stopped after epoch {epochs}.")

    enter(figure, "hidden layers", "9000,9000")
    expect(figure.get_by_role("alert")).to_contain_text("GB of memory")
    assert settled(figure) == stopped

    button(figure, "Start").click()
    expect(button(figure, "Stop")).to_be_enabled()
    set_attributes(figure, {"epochs": "2"})
    assert [len(run["test_error"]) for run in settled(figure)["runs"]] == [2] * 5


def test_a_readers_own_file_is_read_in_the_page_and_a_bad_one_loses_nothing(page, embed, tmp_path):
    figure = embed(f'<optim-train data="encoder" {SMALL}></optim-train>')
    settled(figure)
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    drop = """(e, text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "shoes.csv"));
        e.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    figure.get_by_role("img").first.evaluate(drop, SHOES)
    (tmp_path / "shoes.csv").write_bytes(SHOES.encode())
    expected = optim_py.train(tmp_path / "shoes.csv", "irprop+ adam", trials=3, epochs=10)
    assert_same_runs(settled(figure), expected)
    expect(figure.get_by_text("Filled in 1 missing cell of “<b>width</b>”")).to_be_visible()

    figure.get_by_role("combobox", name="Target").select_option("length")
    before = settled(figure)
    assert (before["data"]["target"], before["data"]["task"]) == ("length", "numbers")

    open_file(figure, "shoes.csv", SHOES + "1,5;2\r\n")
    expect(figure.get_by_role("alert")).to_contain_text("line 44 has 2 cells")
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(400 * 2**20)
    figure.get_by_label("Open a file").set_input_files(tmp_path / "big.csv")
    expect(figure.get_by_role("alert")).to_contain_text("the limit is 50 MB")
    assert settled(figure) == before
    assert not requests

    with page.expect_download() as saved:
        button(figure, "Save results as CSV").click()
    rows = list(csv.DictReader(saved.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert float(rows[1]["final_error"]) == before["runs"][1]["final_error"]


def test_the_charts_are_saved_as_one_picture(page, embed):
    figure = embed(f'<optim-train data="encoder" {SMALL}></optim-train>')
    settled(figure)
    button(figure, "Share").click()
    with page.expect_download() as saved:
        button(figure, "Save SVG").click()
    picture = saved.value.path().read_text(encoding="utf-8")
    for title in ("by epoch", "Step sizes Δ of iRPROP+", "Final test", "Epochs trained"):
        assert title in picture


def test_a_link_to_someone_elses_file_asks_for_a_copy(embed):
    figure = embed(f'<optim-train data="shoes.csv" target="length" {SMALL}></optim-train>')
    expect(figure).to_have_attribute("data-state", "error")
    expect(figure.get_by_role("alert")).to_contain_text("Open your copy")
    open_file(figure, "shoes.csv", SHOES)
    expect(figure).to_have_attribute("data-state", "live")
    assert settled(figure)["data"]["target"] == "length"


def test_nothing_loads_off_screen(page, embed):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    embed(f'<div style="height:5000px"></div><optim-train {SMALL}></optim-train>')
    page.wait_for_load_state("networkidle")
    assert not [url for url in requests if url.endswith(".bin")]
    page.locator("optim-train").scroll_into_view_if_needed()
    expect(page.locator("optim-train")).to_have_attribute("data-state", "live")


def test_a_teachers_folder_is_offered_in_the_offline_file(page, kit, tmp_path):
    (tmp_path / "week 1").mkdir()
    (tmp_path / "week 1" / "Shoes.csv").write_bytes(SHOES.encode())
    lesson = tmp_path / "lesson.html"
    lesson.write_bytes(site_files(Kit(kit, folder_assets(tmp_path)))[OFFLINE_FILE])
    page.goto(f"{lesson.as_uri()}#train")
    figure = page.locator("optim-train")
    figure.get_by_role("combobox", name="Data").select_option("Shoes")
    assert settled(figure)["data"]["classes"] == ["big", "small"]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 360)])
def test_the_apps_view_fits_and_axe_finds_nothing(site, new_page, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 768})
    page.goto(site.url)
    page.get_by_role("link", name="Networks").click()
    figure = page.locator("optim-train")
    before = settled(figure)
    for _ in range(figure.locator("details:not([open])").count()):
        figure.locator("details:not([open]) > summary").first.click()
    curves, steps, *_ = pictures(figure)
    figure.get_by_role("table").get_by_role("button", name="QuickProp").press("Enter")
    expect(figure.get_by_role("img", name="Step sizes of QuickProp")).to_be_visible()
    assert not {curves, steps} & set(pictures(figure))
    assert settled(figure) == before
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
