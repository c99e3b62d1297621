"""The class plan agrees with the lessons, and no section escapes the tests."""

from itertools import pairwise
from pathlib import Path

import pytest

from optim_py.numbers import FLOATS
from optim_py.optimisers.runner import read_runner
from tests.support.lessons import ARTICLES, SECTIONS, Section

ROWS = [row.all("td") for row in ARTICLES["plan"].all("tbody")[0].all("tr")]


def test_the_plan_fills_45_minutes():
    spans = [tuple(map(int, minutes.text().split("–"))) for minutes, *_ in ROWS]
    assert (spans[0][0], spans[-1][1]) == (0, 45)
    assert all(earlier[1] == later[0] for earlier, later in pairwise(spans))


def test_the_plan_gives_the_titles_and_answers_of_the_sections_that_it_links_to():
    for link in ARTICLES["plan"].all("a"):
        title = SECTIONS[link.attributes["href"].removeprefix("#lessons/")].all("h2")[0].text()
        assert link.text().lower().startswith(title.lower())
    for _, question, answer in ROWS[:-1]:
        name = question.all("a")[0].attributes["href"].removeprefix("#lessons/")
        assert answer.all("b")[0].text() == Section(name).answer


def test_the_plans_worked_jump_is_the_figures():
    move = Section("bets/parabola").result().moves[1]
    given = f"{move.current.w}, with $d$ = {move.last_step}, $p$ = {move.previous.slope:g}"
    worked = f"{given} and $g$ = {move.current.slope:g}, the jump $d\\,g/(p - g)$ is {move.jump}."
    assert worked in ARTICLES["plan"].text().replace("−", "-")


def test_the_exit_question_has_the_answer_of_the_real_rule():
    _, question, answer = (cell.text().replace("−", "-") for cell in ROWS[-1])
    assert "RPROP- has $Δ$ = 0.1, and meets the gradients 8, 300 and -0.01" in question
    runner = read_runner("rprop-:delta_init=0.1")
    rule = runner.rule(runner.settings)
    steps = [rule.step(FLOATS, gradient, 0.0) for gradient in (8.0, 300.0, -0.01)]
    assert answer.startswith("{:g}, {:g} and {:g}.".format(*steps))


@pytest.mark.parametrize("name", SECTIONS)
def test_every_section_has_a_test_of_its_claims(name):
    tests = Path(__file__).with_name(f"test_lesson_{name.split('/')[0]}.py")
    assert f'section("{name}", ' in tests.read_text(encoding="utf-8")
