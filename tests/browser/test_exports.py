import base64
import csv
import io
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.support.figures import button, put, settled
from tests.support.sharing import CLIPBOARD, KINDS, copied, news, offer, saved
from web.pipeline import dist

# The share of pixels in which two pictures differ plainly, and the share that are not paper.
COMPARE = """async (addresses) => {
  const [a, b] = await Promise.all(addresses.map(async (src) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    const context = new OffscreenCanvas(500, 500).getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(await createImageBitmap(image, { resizeWidth: 2000 }), 0, 0, 500, 500);
    return context.getImageData(0, 0, 500, 500).data;
  }));
  const share = (test) => a.filter(test).length / a.length;
  return [share((value, i) => Math.abs(value - b[i]) > 50), share((value) => value < 200)];
}"""
FILM = """async (src) => {
  const video = Object.assign(document.createElement("video"), { src, muted: true });
  const context = new OffscreenCanvas(640, 400).getContext("2d", { willReadFrequently: true });
  const coloured = () => {
    context.drawImage(video, 0, 0, 640, 400);
    const { data } = context.getImageData(0, 0, 640, 400);
    return data.filter((red, i) => i % 4 === 0 && red - data[i + 2] > 90).length;
  };
  await video.play();
  const first = coloured();
  await new Promise((ended) => { video.onended = ended });
  return { width: video.videoWidth, seconds: video.currentTime, first, last: coloured() };
}"""


@pytest.fixture
def page(new_page):
    return new_page(**CLIPBOARD)


def address(kind, data):
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def printed_by(program, expression):
    command = [sys.executable, "-c", f"{program}\nprint(repr({expression}))"]
    return eval(subprocess.check_output(command, encoding="utf-8").splitlines()[-1])


def rows_of(figure):
    name, data = saved(figure, "CSV")
    assert name.endswith(".csv")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize("kind", KINDS)
def test_the_svg_is_the_same_picture_as_the_png(page, site, kind):
    page.goto(f"{site.url}#{kind}")
    figure = page.locator("main > *")
    put(figure, {"step": "2"})
    (png_name, png), (svg_name, svg) = saved(figure, "PNG"), saved(figure, "SVG")
    assert (png_name, svg_name) == (f"optim-{kind}.png", f"optim-{kind}.svg")
    assert int.from_bytes(png[16:20]) >= 2000
    texts = [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]
    assert len(texts) > 5
    assert "start: drag me" not in texts
    pictures = [address("image/png", png), address("image/svg+xml", svg)]
    differing, inked = page.evaluate(COMPARE, pictures)
    assert inked > 0.001
    assert differing < inked / 5


def test_a_saved_map_has_its_cells_and_its_legend(embed):
    figure = embed('<optim-race steps="20" map="winner" optimisers="gd adam"></optim-race>')
    expect(figure.get_by_role("group", name="Map legend")).to_contain_text("%")
    picture = ElementTree.fromstring(saved(figure, "SVG")[1])
    assert picture.find(".//{*}image").get("href").startswith("data:image/png")
    assert [text for text in picture.itertext() if text.startswith("Adam ") and "%" in text]


def test_a_races_python_csv_and_table_hold_what_is_on_show(embed):
    figure = embed('<optim-race surface="noisy-quadratic" noise="0.2" seed="5"></optim-race>')
    runs = settled(figure)["runs"]
    again = printed_by(copied(figure, "Python"), "result.to_json()['runs']")
    # The noise goes through a logarithm and a cosine, whose last bit differs between platforms.
    for ours, theirs in zip(runs, again, strict=True):
        assert ours["settings"] == theirs["settings"]
        assert ours["points"][20] == pytest.approx(theirs["points"][20], rel=1e-9)
    points = [[float(row["x"]), float(row["y"])] for row in rows_of(figure)]
    assert points == [point for run in runs for point in run["points"]]

    offer(figure, "Show numbers")
    figure.get_by_label("Numbers of").select_option(label=runs[1]["label"])
    expect(figure.get_by_role("table", name=f"{runs[1]['label']}, steps 0 to 49")).to_be_visible()
    button(figure, "Later").click()
    row = figure.get_by_role("table", name="steps 50 to").get_by_role("row").nth(1)
    x = row.get_by_role("cell").first.inner_text().replace("−", "-")
    assert float(x) == pytest.approx(runs[1]["points"][50][0], rel=0.01)


def test_a_walks_python_and_csv_hold_what_is_on_show(embed):
    figure = embed('<optim-parabola formula="w^4 - w" start="1.5" step="6"></optim-parabola>')
    points = settled(figure)["points"]
    assert printed_by(copied(figure, "Python"), "result.run.xs[:7]") == pytest.approx(points)
    assert [float(row["w"]) for row in rows_of(figure)[:7]] == points


def test_a_trainings_python_and_csv_hold_what_is_on_show(embed):
    figure = embed('<optim-train trials="3" epochs="9" seed="2" early-stop="off"></optim-train>')
    errors = [error for run in settled(figure)["runs"] for error in run["test_error"]]
    curves = "[e for run in result.runs for e in run.test_error.tolist()]"
    assert printed_by(copied(figure, "Python"), curves) == pytest.approx(errors, rel=1e-6)
    assert [float(row["test_error"]) for row in rows_of(figure)] == errors


def test_a_roulette_gives_its_round_away_only_once_it_is_played(new_page, embed):
    page = new_page(**CLIPBOARD, reduced_motion="reduce")
    figure = embed('<optim-roulette mode="spin" code="maths"></optim-roulette>', page)
    button(figure, "Spin").click()
    expect(button(figure, "Guess")).to_be_visible()
    offer(figure, "Save CSV")
    expect(news(figure)).to_contain_text("Play a round first")
    page.keyboard.press("Escape")
    button(figure, "Guess").press("1")
    expect(button(figure, "Replay")).to_be_visible()
    points = [run["points"] for run in settled(figure)["runs"]]
    again = printed_by(copied(figure, "Python"), "result.to_json()['runs']")
    assert [run["points"] for run in again] == points
    assert len(rows_of(figure)) == sum(map(len, points))


def test_the_offline_file_saves_a_video_in_which_the_trail_grows(page):
    page.goto((dist.DIST / dist.OFFLINE_FILE).as_uri())
    figure = page.locator("optim-race")
    put(figure, {"steps": "30", "optimisers": "irprop+"})
    name, data = saved(figure, "video")
    film = page.evaluate(FILM, address(f"video/{name.rpartition('.')[2]}", data))
    assert film["width"] == 1280
    assert film["seconds"] > 2
    assert film["last"] > film["first"] + 50
    expect(figure.get_by_label("Scrubber")).to_have_value("30")
    assert saved(figure, "SVG")[1].startswith(b"<svg")
    assert 'src="optim.js"' in copied(figure, "embed code")
