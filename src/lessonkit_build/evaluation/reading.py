"""What can be told about a Python file without running it."""

import ast
import functools
import re
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from lessonkit_build.cache import digest

DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
# What Python makes of \theta, \beta or \nu after an opening dollar, in a string that is not raw.
ESCAPED_TEX = re.compile(
    r"[^$]*(?:\$[^$]*\$[^$]*)*\$(?!\d+\s)[^$]*?(?:[\a\b\f\r\t\v][a-z]|\n(?:u|abla|eq?)\b)"
)
# Python 3.11 can raise SystemError if two threads parse at once.
_PARSING = threading.Lock()


class Reading:
    def __init__(self, source: bytes) -> None:
        with _PARSING:
            self.tree = ast.parse(source)

    @functools.cached_property
    def mentions(self) -> set[str]:
        """Every name by which it may reach a value in another file."""
        names = set()
        for node in ast.walk(self.tree):
            match node:
                case (
                    ast.Name(name, ast.Load())
                    | ast.Attribute(attr=name)
                    | ast.Constant(str(name))
                    | ast.alias(name, str())
                ):
                    names.add(name)
        return names

    @functools.cached_property
    def values(self) -> set[str]:
        """Its classes and constants: what others can use without calling any of its code."""
        classes = {node.name for node in self.tree.body if isinstance(node, ast.ClassDef)}
        return classes.union(*map(_assigned, self.tree.body))

    @functools.cached_property
    def effects(self) -> str:
        """A digest of what importing it does, apart from defining names."""
        return digest(*(ast.dump(node) for node in self.tree.body if not _only_defines(node)))

    @functools.cached_property
    def escaped_tex(self) -> list[int]:
        """The lines of strings whose TeX has lost a backslash."""
        strings = (node for node in ast.walk(self.tree) if isinstance(node, ast.Constant))
        return [
            s.lineno for s in strings if isinstance(s.value, str) and ESCAPED_TEX.match(s.value)
        ]

    @functools.cached_property
    def imports(self) -> dict[str, int]:
        """The line of each absolute import that has to succeed."""
        return dict(_imports(self.tree))


def read(file: Path) -> Reading:
    return _reading(file.read_bytes())


_reading = functools.lru_cache(maxsize=1024)(Reading)


def reached(used: Iterable[Path], names: Iterable[str], loaded: Iterable[Path]) -> set[Path]:
    """`used`, and the `loaded` files with a value that those files or `names` lead to."""
    found, mentioned, new = set[Path](), set(names), set(used)
    while True:
        found |= new
        mentioned.update(*(read(file).mentions for file in new))
        new = {file for file in set(loaded) - found if read(file).values & mentioned}
        if not new:
            return found


def _assigned(node: ast.stmt) -> set[str]:
    if isinstance(node, DEFINITIONS):
        return set()
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _only_defines(node: ast.stmt) -> bool:
    match node:
        case ast.Assign([ast.Name()]) | ast.AnnAssign(ast.Name()) | ast.Expr(ast.Constant()):
            return True
    return isinstance(node, DEFINITIONS)


def _imports(node: ast.AST) -> Iterator[tuple[str, int]]:
    match node:
        case ast.Import(names):
            yield from ((each.name, node.lineno) for each in names)
        case ast.ImportFrom(str(module), level=0):
            yield module, node.lineno
        case ast.Call(
            ast.Name("import_module" | "__import__") | ast.Attribute(attr="import_module"),
            [ast.Constant(str(module)), *_],
        ) if not module.startswith("."):
            yield module, node.lineno
        case ast.Try(handlers=[_, *_]):
            pass
        case ast.If(test) if ast.unparse(test).endswith(("TYPE_CHECKING", "'__main__'")):
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _imports(child)
