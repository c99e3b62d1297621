"""How a learning rate changes over a run."""

import math

from optim_py.parameters import Choice, Parameter, Range, Settings

SCHEDULE_PARAMETERS: dict[str, Parameter] = {
    "schedule": Choice("schedule", ("constant", "exponential", "cosine")),
    "decay": Range(
        0.99, "γ", "decay per step", (0.9, 1.0), "(0, 1]", only_with=("schedule", "exponential")
    ),
}


def rate_factors(settings: Settings, steps: int) -> list[float] | None:
    """What multiplies `lr` at each step, or None if the rate is constant."""
    match settings.get("schedule"):
        case "exponential":
            return [settings["decay"] ** step for step in range(steps)]
        case "cosine":
            return [(1 + math.cos(math.pi * step / steps)) / 2 for step in range(steps)]
    return None
