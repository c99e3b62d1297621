"""Each thing behind Share, from the press to the file or the text."""

import subprocess
import sys

from optim_py.sharing.embed import snippet
from optim_py.sharing.pins import Subject
from tests.support.bench import Row, median_ms
from tests.support.figures import button, put

FIELD = "rprop- rprop+ irprop- irprop+ nesterov rmsprop adam quickprop"
OFFERS = [
    "Copy link",
    "Copy embed code",
    "Copy iframe code",
    "Copy Python",
    "Show numbers",
    "Save PNG",
    "Save SVG",
    "Save CSV",
]
# A film is recorded as it plays, so it cannot take less than its own length.
FILM_MS = 11_400
PRESS = """async (button) => {
  const pause = () => new Promise((resume) => setTimeout(resume));
  const began = performance.now();
  button.click();
  do await pause();
  while (button.ariaDisabled === "true");
  return performance.now() - began;
}"""


def rows(lab):
    for steps in (300, 3000):
        size = f"8 × {steps:,} steps"
        scene = {"surface": "himmelblau", "start": "0.7,-1.9", "steps": f"{steps}"}
        options = [f"--{key}={text}" for key, text in scene.items()]
        command = [sys.executable, "-m", "optim_py", "embed", *options, "--optimiser", FIELD]
        scene["optimisers"] = FIELD
        for interface, route in lab.routes("race"):
            with route() as page:
                figure = page.locator("optim-race").first
                page.wait_for_selector("optim-race[data-state=live]")
                put(figure, scene)
                button(figure, "Share").click()
                for name in OFFERS:
                    times = sorted(button(figure, name).evaluate(PRESS) for _ in range(3))
                    yield Row(f"export: {name}", interface, size, times[1])
                took = button(figure, "Save video").evaluate(PRESS)
                yield Row("export: Save video", interface, size, took, baseline=FILM_MS)
        in_python = median_ms(lambda scene=scene: snippet(Subject("race", scene), "optim.js"))
        yield Row("export: embed code", "Python", size, in_python)
        in_shell = median_ms(lambda command=command: subprocess.check_output(command))
        yield Row("export: embed code", "command line", size, in_shell)
