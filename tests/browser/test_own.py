import csv
import html
import re
import zipfile

import pytest
from playwright.sync_api import expect

from optim_py import OPTIMISERS, race
from optim_py.own.exercises import EXERCISES
from optim_py.own.starters import TEMPLATE, built_in_file
from optim_py.publish.kit import Kit
from optim_py.publish.offline import offline_page
from optim_py.publish.site import site_files
from tests.support.browsing import serving
from tests.support.own import PLAIN_IF, SIGN, Editor, rule, solved
from tests.support.stored import VERSION_1, saved_code


@pytest.fixture
def editor(page, site):
    page.goto(f"{site.url}#own")
    return Editor(page.locator("optim-race"))


def with_code(code, attributes=""):
    return f'<optim-race {attributes} code="{html.escape(code)}"></optim-race>'


def test_the_template_races_as_in_cpython_with_sliders_strip_and_reasons(editor):
    assert editor.run() == race(code=TEMPLATE).to_json()
    figure = editor.figure
    expect(figure.get_by_role("img", name="Step sizes of Mine")).to_be_visible()
    expect(figure.locator(".why")).to_contain_text(re.compile(r"m = \S+ \(it was"))
    figure.get_by_role("slider", name="β memory").press("End")
    mine = race(None, "mine:beta=0.99", code=TEMPLATE).to_json()["runs"][0]
    assert editor.result()["runs"][-1]["points"] == mine["points"]
    faster = TEMPLATE.replace("1 + abs", "0.5 + abs")
    mine = race(None, "mine:beta=0.99", code=faster).to_json()["runs"][0]
    assert editor.run(faster)["runs"][-1]["points"] == mine["points"]


def test_the_editor_and_numpy_are_fetched_only_when_needed(page, site):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))

    def has(name):
        return any(name in address for address in fetched)

    page.goto(site.url)
    editor = Editor(page.locator("optim-race"))
    editor.result()
    assert not has("/bench-")
    page.get_by_role("button", name="Write your own optimiser").click()
    editor.run(rule(SIGN, top="import inspect, sqlite3, statistics"))
    assert has("/bench-")
    assert not has(Kit().file_name("python/arrays"))
    top = "import numpy as np\nfrom numpy import *\nprint(np.fft.fft([1, 2]).real)"
    code = rule("return -self.lr * np.random.default_rng(1).random() * np.sign(g)", top=top)
    assert editor.run(code) == race(code=code).to_json()
    expect(editor.output).to_have_text("[ 3. -1.]")
    editor.button("Close").click()
    assert editor.result() == race().to_json()


def test_the_source_of_a_built_in_rule_opens_and_runs(editor):
    editor.menu.select_option(label="iRPROP+")
    assert editor.saved() == built_in_file(OPTIMISERS["irprop+"])
    ours, *_, copy = editor.run()["runs"]
    assert (copy["label"], copy["points"]) == ("My iRPROP+", ours["points"])


def test_a_plain_if_races_and_the_map_and_sweep_say_what_to_change(editor):
    assert editor.run(PLAIN_IF) == race(code=PLAIN_IF).to_json()
    figure = editor.figure
    editor.button("Map").click()
    figure.get_by_text("Sweep", exact=True).click()
    legend, sweep = (figure.get_by_role("group", name=name) for name in ("Map legend", "Sweep"))
    for part in (legend, sweep, figure.locator(".cm-note")):
        expect(part).to_contain_text("xp.where(g > 0")
    assert editor.racers()[-1] == "mine"
    editor.run(rule(SIGN))
    expect(legend).to_contain_text(re.compile(r"Mine <?\d+%"))
    expect(sweep.get_by_role("combobox", name="Swept setting of Mine")).to_be_visible()
    expect(editor.fault).to_be_hidden()


def test_an_error_shows_on_its_line_as_text_while_the_others_race(editor):
    markup = "<img src=x onerror=alert(1)>"
    code = rule(f"print({markup!r})", f"raise ValueError({markup!r})")
    assert editor.run(code) == race().to_json()
    expect(editor.figure.locator(".cm-fault")).to_contain_text("raise ValueError")
    expect(editor.fault).to_contain_text(f"Line 6: ValueError: {markup}")
    expect(editor.fault).not_to_contain_text("optim_py")
    expect(editor.output).to_have_text(markup)
    fields = f"name = {markup!r}\nb = parameter(1, {markup!r}, {markup!r})"
    editor.run(rule("print('x' * 999)", SIGN, fields=fields))
    expect(editor.figure.get_by_role("table", name="Standings")).to_contain_text(markup)
    assert editor.figure.locator("img").count() == 0
    assert len(editor.output.inner_text()) < 10_100


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("while True: pass", "Line 5: This loop was stopped"),
        ("sum(iter(int, 1))", "stopped after 6 seconds"),
        ("self.heap = [bytearray(10**7) for _ in range(10**6)]", "Line 5: It was stopped because"),
    ],
)
def test_runaway_code_is_stopped_and_nothing_is_lost(editor, line, message):
    assert editor.run(rule(line, SIGN)) == race().to_json()
    expect(editor.fault).to_contain_text(message)
    editor.figure.evaluate("e => e.change({ start: '1,1' })")
    assert editor.result() == race(start=(1, 1)).to_json()
    assert editor.saved() == rule(line, SIGN)
    assert editor.run(TEMPLATE) == race(start=(1, 1), code=TEMPLATE).to_json()


def test_code_reaches_neither_the_pages_storage_nor_its_server(editor, site):
    editor.figure.page.evaluate("localStorage.diary = 'private'; document.cookie = 'a=b'")
    fetched = []
    editor.figure.page.context.on("request", lambda request: fetched.append(request.url))
    attempts = [
        *("js.localStorage.diary", "js.document.cookie", "js.indexedDB.open('a')", "js.caches"),
        *("js.fetch(url)", "js.WebSocket.new(url)", "pyodide.http.open_url(url)"),
        "urllib.request.urlopen(url, timeout=1)",
    ]
    top = f"import js, pyodide.http, urllib.request\nurl = '{site.url}probe'\n" + "\n".join(
        f"try: print({attempt})\nexcept Exception: print('no')" for attempt in attempts
    )
    editor.run(rule(SIGN, top=top))
    assert editor.output.inner_text().split() == ["no"] * len(attempts)
    assert not [address for address in fetched if "probe" in address]


def test_the_text_survives_a_reload_a_change_of_text_and_a_trip_through_a_file(editor, tmp_path):
    editor.run(PLAIN_IF)
    editor.type(draft := "# η, not yet run\n" + PLAIN_IF)
    editor.figure.page.reload()
    assert editor.saved() == draft
    editor.menu.select_option(label="Adam")
    editor.menu.select_option(label="Mine")
    assert editor.saved() == draft
    (tmp_path / "notes.py").write_bytes(rule(SIGN).replace("\n", "\r\n").encode("utf-8-sig"))
    editor.figure.get_by_label("Python file").set_input_files(tmp_path / "notes.py")
    expect(editor.menu.locator("option:checked")).to_have_text("notes.py")
    assert editor.saved() == rule(SIGN)
    editor.figure.page.once("dialog", lambda dialog: dialog.accept())
    editor.button("Delete").click()
    assert editor.saved() == draft


def test_what_version_1_stored_opens_in_the_editor_and_the_roulette(editor, site):
    page = editor.figure.page
    page.evaluate("entries => void Object.assign(localStorage, entries)", VERSION_1["storage"])
    page.reload()
    assert editor.saved() == saved_code()
    page.goto(f"{site.url}#roulette")
    expect(page.get_by_role("row", name="Grün").locator(".points")).to_have_text("40")


def test_two_tabs_that_edit_one_text_keep_both_versions(editor, site):
    editor.type("# first\n")
    tab = editor.figure.page.context.new_page()
    tab.goto(f"{site.url}#own")
    Editor(tab.locator("optim-race")).type("# second\n")
    # One tab's storage reaches another a moment later.
    has = "text => Object.values(localStorage).join().includes(text)"
    editor.figure.page.wait_for_function(has, arg="# second", polling=50)
    editor.type("# third\n")
    tab.wait_for_function(has, arg="# third", polling=50)
    stored = tab.evaluate("Object.values(localStorage).map(JSON.parse)")
    assert {(entry["version"], entry["text"]) for entry in stored} == {
        (1, "# second\n"),
        (1, "# third\n"),
    }


def test_without_storage_the_reader_is_warned_and_can_still_run(page, site):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.goto(f"{site.url}#own")
    editor = Editor(page.locator("optim-race"))
    assert editor.run(PLAIN_IF) == race(code=PLAIN_IF).to_json()
    expect(editor.fault).to_contain_text("Keep it with Save .py")


def test_code_in_an_attribute_waits_for_run_and_spares_the_readers_text(editor, embed):
    editor.type("# my own work\n")
    code = rule(SIGN, top="print('it ran')")
    embed(with_code(code, 'optimisers="gd mine:lr=0.1" controls="none" map'))
    assert editor.racers() == ["gd"]
    expect(editor.text).to_contain_text("it ran")
    expect(editor.figure.get_by_text("runs only when you press Run")).to_be_visible()
    expect(editor.output).to_be_hidden()
    assert editor.run() == race(None, "gd mine:lr=0.1", code=code).to_json()
    expect(editor.output).to_have_text("it ran")
    editor.figure.evaluate("(e, code) => e.setAttribute('code', code)", PLAIN_IF)
    assert editor.racers() == ["gd"]
    expect(editor.text).to_contain_text("if g > 0")
    editor.type("# an edit of the shared code\n")
    editor.menu.select_option(label="Mine")
    assert editor.saved() == "# my own work\n"


def test_each_exercise_is_checked_step_by_step(editor):
    checks = editor.figure.get_by_role("list", name="Checks")
    for index, exercise in enumerate(EXERCISES):
        editor.menu.select_option(label=exercise.title)
        expect(checks.get_by_role("img", name="unchecked")).to_have_count(4)
        editor.run()
        expect(checks).to_contain_text("the step should be")
        editor.run(solved(index))
        expect(checks.get_by_role("img", name="passed")).to_have_count(4)
        expect(editor.figure.get_by_text("Solved")).to_be_visible()


@pytest.mark.parametrize("route", ["hosted", "offline"])
def test_a_bundled_wheel_and_numpy_can_be_imported(page, tmp_path, route):
    wheel = tmp_path / "pace-1.0-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as files:
        files.writestr("pace.py", "FACTOR = 1.0")
        files.writestr("pace-1.0.dist-info/METADATA", "Name: pace\nVersion: 1.0\n")
        files.writestr("pace-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
        files.writestr("pace-1.0.dist-info/RECORD", "")
    kit = Kit(extra={f"wheels/{wheel.name}": wheel.read_bytes()})
    (tmp_path / "app.html").write_bytes(offline_page(kit))
    with serving(site_files(kit)) as server:
        page.origins.add(server.url)
        page.goto(f"{server.url if route == 'hosted' else (tmp_path / 'app.html').as_uri()}#own")
        editor = Editor(page.locator("optim-race"))
        code = rule(
            "return -self.lr * FACTOR * sign(g)",
            top="from numpy import sign\nfrom pace import FACTOR",
        )
        assert editor.run(code) == race(code=rule(SIGN)).to_json()
        page.reload()
        assert editor.saved() == code


def share(editor, offer):
    if not editor.button(offer).is_visible():
        editor.button("Share").click()
    editor.button(offer).click()


def copied(editor, offer, start):
    share(editor, offer)
    box = editor.figure.get_by_role("textbox", name="Text to copy")
    expect(box).to_have_value(re.compile(f"^{start}"))
    return box.input_value()


def test_a_link_shows_its_code_first_and_run_gives_the_senders_race(editor, new_page):
    code = rule(SIGN, top="print('100% + η & ' + 'ran')")
    editor.run(code)
    editor.figure.get_by_role("slider", name="η learning rate").press("ArrowRight")
    sent, link = editor.result(), copied(editor, "Copy link", "http")
    page = new_page()
    page.goto(link.split("#")[0] + "#own")
    reader = Editor(page.locator("optim-race"))
    reader.run(PLAIN_IF)
    page.goto(link)
    expect(reader.text).to_contain_text("100% + η")
    assert reader.result() == race().to_json()
    page.reload()
    assert reader.result() == race().to_json()
    expect(reader.output).to_be_hidden()
    assert reader.run() == sent
    reader.menu.select_option(label="Mine")
    assert reader.saved() == PLAIN_IF


def test_the_exported_program_and_csv_repeat_a_users_run(editor):
    shown, names = editor.run(), {}
    exec(copied(editor, "Copy Python", "import"), names)
    assert [run["points"] for run in names["result"].to_json()["runs"]] == [
        run["points"] for run in shown["runs"]
    ]
    with editor.figure.page.expect_download() as download:
        share(editor, "Save CSV")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    ours, *_, mine = race(code=TEMPLATE).runs
    for label, run, state in (("Mine", mine, "mean"), ("iRPROP+", ours, "delta")):
        column = [float(row[f"{state}_x"]) for row in rows if row["optimiser"] == label]
        assert column == list(run.channels[state][0])


def test_a_presenter_can_type_the_clickers_keys(editor):
    editor.button("Present").click()
    editor.type("#")
    editor.text.press_sequentially(" b.")
    expect(editor.text).to_have_text("# b.")


def test_stuck_code_gives_way_at_once_to_stop_or_to_its_cure(editor):
    stuck = rule("sum(iter(int, 1))", SIGN)
    for end, expected in (("Stop", race()), ("Run", race(code=PLAIN_IF))):
        editor.type(stuck + f"# {end}\n")
        editor.button("Run").click()
        expect(editor.figure).to_have_attribute("code", re.compile(f"# {end}"))
        editor.type(PLAIN_IF)
        editor.button(end).click()
        editor.figure.locator(".bench [aria-busy=false]").wait_for()
        assert editor.result() == expected.to_json()
        expect(editor.fault).to_be_hidden()


def test_the_rule_is_still_racing_after_a_visit_to_another_view(editor):
    editor.run()
    for name in ("QuickProp", "Your own"):
        editor.figure.page.get_by_role("link", name=name, exact=True).click()
    editor.figure.evaluate("e => e.change({ start: '1,1' })")
    assert editor.result() == race(start=(1, 1), code=TEMPLATE).to_json()
