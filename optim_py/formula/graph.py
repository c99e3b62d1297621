"""A formula as a list of operations, each done once, and the Python that is written from it."""

from collections.abc import Sequence
from typing import TypeAlias

from optim_py.formula.primitives import CAREFUL

_INFIX = {
    "add": "{} + {}",
    "subtract": "{} - {}",
    "multiply": "{} * {}",
    "chain": "{} * {}",
    "divide": "{} / {}",
    "negative": "-{}",
}


class Node:
    """The result of a primitive. One without operands is a variable."""

    def __init__(self, operation: str, operands: "tuple[Term, ...]" = ()) -> None:
        self.operation, self.operands = operation, operands


Term: TypeAlias = Node | float
X, Y = Node("x"), Node("y")


class Graph:
    """Nodes in the order of their making, which is an order in which they can be computed."""

    def __init__(self) -> None:
        self._nodes: dict[tuple[object, ...], Node] = {}

    def apply(self, operation: str, *operands: Term) -> Term:
        """`operation` on `operands`: a number if they all are, and the same node if asked again."""
        if not any(isinstance(operand, Node) for operand in operands):
            return float(CAREFUL[operation](*operands))
        return self._nodes.setdefault((operation, *operands), Node(operation, operands))

    def source(self, outputs: Sequence[Term], *, infix: bool) -> str:
        """`def compute(x, y)`, which returns `outputs`. Without `infix` all of it is calls."""
        last_reader: dict[Term, Node | None] = dict.fromkeys(outputs)
        for node in reversed(self._nodes.values()):
            if node in last_reader:
                for operand in node.operands:
                    last_reader.setdefault(operand, node)

        names: dict[Term, str] = {X: "x", Y: "y"}
        spare: list[str] = []

        def written(terms: Sequence[Term]) -> list[str]:
            return [names[term] if isinstance(term, Node) else repr(term) for term in terms]

        lines = ["def compute(x, y):"]
        for node in filter(last_reader.__contains__, self._nodes.values()):
            operands = written(node.operands)
            # Names are used again, so that a long formula holds few arrays at a time.
            done = (
                t for t in dict.fromkeys(node.operands) if t in names and last_reader[t] is node
            )
            spare.extend(names[term] for term in done)
            names[node] = spare.pop() if spare else f"t{len(lines)}"
            if infix and node.operation in _INFIX:
                value = _INFIX[node.operation].format(*operands)
            else:
                value = f"{node.operation}({', '.join(operands)})"
            lines.append(f"{names[node]} = {value}")
        lines.append(f"return {', '.join(written(outputs))},")
        return "\n    ".join(lines)
