"""The one setting of a rule that says how boldly it steps."""

from optim_py.optimisers.base import Optimiser
from optim_py.parameters import Range


def rate_key(rule: type[Optimiser]) -> str | None:
    """`lr`; else the setting that its step size starts from, as RPROP's Δ₀; else None."""
    size = rule.states.get(rule.step_size)
    for key in ("lr", size and size.initial):
        if isinstance(key, str) and isinstance(rule.parameters.get(key), Range):
            return key
    return None
