"""Reads from source code what it may import."""

import ast
from collections.abc import Iterator


def at_import_time(tree: ast.AST, package: str) -> set[str]:
    """Names that importing the module imports. `from a import b` gives both a and a.b."""
    return set(_imports(tree, package, enter_functions=False))


def at_any_time(tree: ast.AST, package: str) -> set[str]:
    """Also what its functions import, and what `np.random`, a codec or `most_common` would."""
    names = set(_imports(tree, package, enter_functions=True))
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(value=ast.Name(id="np" | "numpy"), attr=name):
                names.add(f"numpy.{name}")
            case ast.Attribute(attr="most_common"):
                names.add("heapq")
            case ast.Constant(value=str(text)) if text.startswith(("utf-", "cp", "latin-")):
                names.add(f"encodings.{text.replace('-', '_')}")
    return names


def _imports(node: ast.AST, package: str, *, enter_functions: bool) -> Iterator[str]:
    match node:
        case ast.Import(names=aliases):
            yield from (alias.name for alias in aliases)
        case ast.ImportFrom(module=module, names=aliases, level=level):
            parent = [package.rsplit(".", level - 1)[0]] if level else []
            base = ".".join([*parent, *([module] if module else [])])
            yield base
            yield from (f"{base}.{alias.name}" for alias in aliases)
        case ast.If(test=test) if ast.unparse(test).endswith("TYPE_CHECKING"):
            pass
        case ast.FunctionDef() | ast.AsyncFunctionDef() if not enter_functions:
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _imports(child, package, enter_functions=enter_functions)


def needing_numpy(imports: dict[str, set[str]]) -> set[str]:
    """The modules that cannot be imported without NumPy, given what each imports at once."""
    found = {"numpy"}
    while more := {
        module
        for module, names in imports.items()
        if module not in found and any(found & with_parents(name) for name in {module, *names})
    }:
        found |= more
    return found - {"numpy"}


def with_parents(name: str) -> set[str]:
    return {name.rsplit(".", depth)[0] for depth in range(name.count(".") + 1)}
