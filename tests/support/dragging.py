"""Timing a race as a reader drives it, with the real pointer and controls."""

from random import Random

# Each time runs from the event's own stamp to the end of the drawing of Python's answer.
WATCH = """async (e, attributes) => {
  for (const pair of Object.entries(attributes)) e.setAttribute(...pair);
  await e.ready;
  if (e.seen) return;
  e.seen = { times: [], tasks: [] };
  for (const type of ["pointermove", "pointerrawupdate", "input", "click"]) {
    e.shadowRoot.addEventListener(type, (event) => { e.seen.stamp = event.timeStamp }, true);
  }
  e.addEventListener("optim-result", async () => {
    await 0;
    e.seen.times.push(performance.now() - e.seen.stamp);
    e.seen.answer?.();
  });
  new PerformanceObserver((list) => e.seen.tasks.push(...list.getEntries().map((t) => t.duration)))
    .observe({ type: "longtask" });
}"""
# Not `ready`, which would hurry along the words that a reader's drag lets trail.
ANSWERED = """(e, count) => e.seen.times.length >= count || new Promise((answer) => {
  e.seen.answer = answer;
})"""
# With the button held, the pointer circles the plot and moves in each frame, as a hand does.
CIRCLE = """async (e) => {
  const plot = e.shadowRoot.querySelector(".plot");
  const { left, top, width, height } = plot.getBoundingClientRect();
  const began = await new Promise(requestAnimationFrame);
  let [now, drawn, fresh] = [began, e.seen.times.length, 0];
  while (now < began + 3000) {
    const angle = (now - began) / 480;
    const clientX = left + width * (0.55 + 0.25 * Math.cos(angle));
    const clientY = top + height * (0.45 + 0.25 * Math.sin(angle));
    plot.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
    now = await new Promise(requestAnimationFrame);
    fresh += drawn < (drawn = e.seen.times.length);
  }
  return fresh * 1000 / (now - began);
}"""
# From each move of the pointer until the handle is where the pointer is.
HANDLE_LAG = """async (e) => {
  const [plot, handle] = [".plot", ".handle"].map((name) => e.shadowRoot.querySelector(name));
  const { left, top, width, height } = plot.getBoundingClientRect();
  const lags = [];
  for (let move = 0; move < 60; move++) {
    const [clientX, clientY] = [left + width * (0.3 + move / 120), top + height / 2];
    const began = await new Promise(requestAnimationFrame);
    plot.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
    let box;
    do {
      await new Promise((resume) => setTimeout(resume));
      box = handle.getBoundingClientRect();
    } while (Math.abs(box.left + box.width / 2 - clientX) > 3);
    lags.push(performance.now() - began);
  }
  return Math.max(...lags);
}"""


def timed(figure, actions):
    """The time to a new picture after each action."""
    figure.evaluate("e => { e.seen.times = [] }")
    element = figure.element_handle()
    for count, action in enumerate(actions, 1):
        action()
        element.evaluate(ANSWERED, count)
    return figure.evaluate("e => e.seen.times")


def drag(page, figure, count):
    box = figure.get_by_role("img", name="A race on").bounding_box()
    random = Random(7).uniform

    def move():
        x, y = (
            box["x"] + box["width"] * random(0.3, 0.8),
            box["y"] + box["height"] * random(0.2, 0.7),
        )
        page.mouse.move(x, y)

    move()
    page.mouse.down()
    figure.evaluate("e => e.ready")
    times = timed(figure, [move] * count)
    page.mouse.up()
    return times


def while_held(page, figure, script):
    """What `script` gives while the start is held."""
    figure.get_by_role("button", name="Start point").hover()
    page.mouse.down()
    measured = figure.evaluate(script)
    page.mouse.up()
    figure.evaluate("e => e.ready")
    return measured
