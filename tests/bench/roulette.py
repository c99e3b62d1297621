"""Setting the roulette's table, and the slowest of many deals."""

from itertools import product

from tests.support.bench import Row

# The last has ten times the steps of the first, and twice the field.
TABLES = [
    {"surface": "beale"},
    {"surface": "rosenbrock"},
    {"surface": "noisy-quadratic:seed=7"},
    {
        "surface": "beale",
        "steps": "1500",
        "optimisers": "gd momentum adagrad rmsprop adam quickprop rprop+ irprop+",
    },
]

TIMES = """async (scene) => {
    const { figure } = document.querySelector("optim-roulette");
    const timed = async (name, more) => {
        const began = performance.now();
        await figure.call(name, { code: "BENCH", ...scene, ...more });
        return performance.now() - began;
    };
    const table = await timed("show");
    const deals = [];
    for (let round = 1; round <= 40; round++) deals.push(await timed("spin", { round }));
    return [table, Math.max(...deals)];
}"""


def rows(lab):
    for interface, route in lab.routes("roulette"):
        tables = TABLES if interface == "site" else [TABLES[0], TABLES[-1]]
        with route() as page:
            page.wait_for_selector("optim-roulette[data-state=live]")
            for scene, mode in product(tables, ["classic", "spin"]):
                table, deal = page.evaluate(TIMES, scene | {"mode": mode})
                size = f"{scene['surface']}, {mode}" + ", 8 × 1,500 steps" * ("steps" in scene)
                if mode == "classic":
                    yield Row("roulette, table and odds", interface, size, table)
                yield Row("roulette, slowest of 40 deals", interface, size, deal, at_most=300)
