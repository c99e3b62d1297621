"""What the editor opens on: a template, or the source of a built-in rule as a file of its own."""

import ast
import inspect
import re
import sys

from optim_py.optimisers.base import Optimiser

TEMPLATE = """\
from optim_py import Optimiser, learning_rate, parameter, state

class Mine(Optimiser):
    lr = learning_rate(0.2)
    beta = parameter(0.5, "β", "memory", (0, 0.99))
    mean = state("m", "mean gradient")

    def step(self, xp, g, loss):  # Gives one weight's change.
        self.mean = self.beta * self.mean + (1 - self.beta) * g
        return -self.lr * self.mean / (1 + abs(self.mean))
"""

# A copy gets its own looks, and formulas in words would not follow the user's edits.
_LEFT_OUT = {"id", "name", "colour", "explanation", "search", "rate_is_a_distance"}


def _defines(node: ast.stmt) -> set[str]:
    match node:
        case ast.ClassDef(name=name) | ast.FunctionDef(name=name):
            return {name}
        case ast.Assign(targets=[target]):
            return _uses(target)
    return set()


def _uses(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _span(node: ast.stmt) -> range:
    return range(node.lineno - 1, node.end_lineno or 0)


def built_in_file(rule: type[Optimiser]) -> str:
    """The lines of the rule's module that it needs, under a new id and name."""
    text = inspect.getsource(sys.modules[rule.__module__])
    lines = dict(enumerate(text.splitlines(keepends=True)))
    docstring, *statements = ast.parse(text).body
    needed, blocks = {rule.__name__}, []
    imports: list[str] = []
    for node in reversed(statements):
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [alias for alias in node.names if alias.name in needed]
            imports[:0] = [f"{ast.unparse(node)}\n"] if node.names else []
        elif _defines(node) & needed:
            if isinstance(node, ast.ClassDef):
                _trim(node, lines, rule)
            needed |= _uses(node)
            blocks.append(re.sub(r"\n{3,}", "\n\n", "".join(lines[at] for at in _span(node))))
    heading = "".join(lines[at] for at in _span(docstring))
    return "\n\n".join([f"{heading}\n{''.join(imports)}", *reversed(blocks)])


def _trim(node: ast.ClassDef, lines: dict[int, str], rule: type[Optimiser]) -> None:
    for member in [member for member in node.body if _defines(member) & _LEFT_OUT]:
        node.body.remove(member)
        lines.update(dict.fromkeys(_span(member), ""))
        if "id" in _defines(member):
            lines[member.lineno - 1] = f'    id = "my-{rule.id}"\n    name = "My {rule.name}"\n'
