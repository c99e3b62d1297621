"""Numbers and lists as a sentence shows them."""

from collections.abc import Sequence

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def figure(value: float) -> str:
    """Three significant figures, with a real minus sign."""
    short = f"{value:.3g}"
    if "e" not in short:
        return short.replace("-", "−")
    rounded = float(short)
    text = f"{rounded:,.0f}" if 100 <= abs(rounded) < 1e7 else f"{rounded:g}"
    digits, _, power = text.partition("e")
    raised = f"×10{str(int(power)).translate(_RAISED)}" if power else ""
    return digits.replace("-", "−") + raised


def count(number: int, noun: str) -> str:
    """`1 row`, `2,000 rows`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(names: Sequence[str]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
