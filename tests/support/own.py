"""Files such as a student would write."""

from optim_py.own.exercises import EXERCISES
from tests.support.figures import button, settled


def rule(*lines, top="", fields=""):
    """A file whose `step` begins on line 5, plus one for each line of `top` and `fields`."""
    body = "".join(f"        {line}\n" for line in lines)
    members = "".join(f"    {line}\n" for line in fields.splitlines())
    return (
        "from optim_py import Optimiser, branch, learning_rate, parameter, state\n"
        + "".join(f"{line}\n" for line in top.splitlines())
        + f"class Mine(Optimiser):\n    lr = learning_rate(0.05)\n{members}"
        + f"    def step(self, xp, g, loss):\n{body}"
    )


SIGN = "return -self.lr * xp.sign(g)"
PLAIN_IF = rule("if g > 0:", "    return -self.lr", "return self.lr")

_MENDS = (
    {"self.flipped, self.last,": "self.flipped, -self.last,"},
    {
        "self.previous = g": "self.previous = xp.where(self.flipped, 0, g)",
        "return advance": "return xp.where(self.flipped, 0, advance)",
    },
    {"self.lr * xp.sqrt": "xp.sqrt"},
)


def solved(index):
    """An exercise with its corrections made."""
    text = EXERCISES[index].text
    for wrong, right in _MENDS[index].items():
        text = text.replace(wrong, right)
    return text


class Editor:
    """The editor of an `<optim-race>`, driven as a reader would."""

    def __init__(self, figure):
        self.figure = figure
        self.text = figure.get_by_role("textbox", name="Python code")
        self.menu = figure.get_by_role("combobox", name="Text to edit")
        self.output = figure.get_by_role("group", name="Output")
        self.fault = figure.locator(".bench").get_by_role("alert")

    def button(self, name):
        return button(self.figure, name)

    def type(self, code):
        self.text.press("ControlOrMeta+a")
        self.figure.page.keyboard.insert_text(code)

    def run(self, code=None):
        """Gives the element's result once the run has ended."""
        if code:
            self.type(code)
        self.button("Run").click()
        self.figure.locator(".bench [aria-busy=false]").wait_for()
        return self.result()

    def result(self):
        return settled(self.figure)

    def racers(self):
        return [run["optimiser"] for run in self.result()["runs"]]

    def saved(self):
        """The text, as Save .py writes it."""
        with self.figure.page.expect_download() as download:
            self.button("Save .py").click()
        return download.value.path().read_text(encoding="utf-8")
