"""The race's `step` and `playing` attributes."""

from playwright.sync_api import expect

from tests.support.figures import button, set_attributes


def test_the_cursor_and_its_attributes_follow_each_other(embed):
    race = embed('<optim-race steps="40" step="7"></optim-race>')
    count = race.locator(".count")
    expect(count).to_have_text("7 / 40")
    button(race, "Step").click()
    expect(race).to_have_attribute("step", "8")

    race.evaluate("race => { race.setAttribute('steps', 900); race.setAttribute('step', 500) }")
    expect(count).to_have_text("500 / 900")
    set_attributes(race, {"playing": ""})
    race.get_by_role("button", name="Pause").click()
    expect(race).not_to_have_attribute("playing", "")
    assert int(race.get_attribute("step")) >= 500

    set_attributes(race, {"step": "end"})
    expect(count).to_have_text("900 / 900")
    assert race.get_attribute("step") is None


def test_a_race_does_not_play_by_itself_for_a_reader_who_wants_less_motion(embed, new_page):
    race = embed("<optim-race playing></optim-race>", new_page(reduced_motion="reduce"))
    expect(race.locator(".count")).to_have_text("150 / 150")
    expect(race).not_to_have_attribute("playing", "")
