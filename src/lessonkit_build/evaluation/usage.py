"""Inside a job: notes which of the lesson's files it loads, runs and opens, and what it imports."""

import ast
import builtins
import marshal
import os
import sys
import threading
from collections.abc import Sequence
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from lessonkit_build.cache import Cache, digest, write_atomically
from lessonkit_build.sources import package_folder

NOTE_CALL = "__note_call__"
_HOME = os.path.expanduser("~")  # noqa: PTH111 (Path.home raises for a user who has none)
_OWN_CODE = digest(Path(__file__).read_bytes())
PROGRAMS_AND_NETWORK = {"os.fork", "os.system", "subprocess.Popen", "socket.getaddrinfo"}


class Usage:
    def __init__(self, project: Path, packages: Sequence[str], cache: Cache) -> None:
        self._project, self._cache = project, cache
        self._own = [project / "demos", *map(package_folder, ["lessonkit", *packages])]
        self.loaded: set[str] = set()
        self.called: set[str] = set()
        self.opened: set[str] = set()
        self.imports: set[str] = set()
        self.names: set[str] = set()
        """Mentioned by code that is in no module, as a notebook's is."""
        self.paused = False

    def watch(self) -> None:
        plain_import, plain_get_code = builtins.__import__, SourceFileLoader.get_code

        def note_import(name: str, *arguments: Any, **named: Any) -> Any:
            module = plain_import(name, *arguments, **named)
            relative = arguments[3] if len(arguments) > 3 else named.get("level")
            if not (self.paused or relative):
                self.imports.add(name)
            return module

        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            return self._code(loader) if self.owns(loader.path) else plain_get_code(loader, name)

        vars(builtins).update({"__import__": note_import, NOTE_CALL: self.called.add})
        SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]
        sys.addaudithook(self._note_file)

    def keep_to_a_page(self) -> None:
        """From now on, what Pyodide cannot do raises as it would there."""
        plain_start = threading.Thread.start
        advice = "Do without, or move this to a function marked @lk.precomputed"

        def start(thread: threading.Thread) -> None:
            if not self.paused:
                raise RuntimeError(f"a page cannot start threads. {advice}")
            plain_start(thread)

        def refuse(event: str, _: object) -> None:
            if event in PROGRAMS_AND_NETWORK and not self.paused:
                raise OSError(f"a page cannot start programs or use the network. {advice}")

        threading.Thread.start = start  # type: ignore[method-assign,assignment]
        sys.addaudithook(refuse)

    def owns(self, file: str) -> bool:
        return any(file.startswith(f"{folder}{os.sep}") for folder in self._own)

    def _code(self, loader: SourceFileLoader) -> Any:
        """Cached by content, since Python's own cache can miss an edit within the same second."""
        self.loaded.add(loader.path)
        source = loader.get_data(loader.path)
        kept = self._cache.root / "code" / digest(sys.version, _OWN_CODE, loader.path, source)
        if not kept.exists():
            write_atomically(kept, marshal.dumps(_noting_calls(source, loader.path)))
        return marshal.loads(kept.read_bytes())

    def _note_file(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "os.listdir", "os.scandir") or self.paused:
            return
        importing = "importlib._bootstrap" in sys._getframe(1).f_code.co_filename
        writing = event == "open" and arguments[2] & (os.O_WRONLY | os.O_CREAT)
        if importing or writing or not isinstance(arguments[0], str | Path):
            return
        path = Path(os.path.normpath(Path(arguments[0]).absolute()))
        if self.owns(f"{path}{os.sep}") or self._is_the_authors(path, Path(arguments[0])):
            self.opened.add(str(path))

    def _is_the_authors(self, path: Path, as_written: Path) -> bool:
        """Unlike the files of Python, of the system, and of programs' hidden folders."""
        if any(
            path.is_relative_to(str(f)) for f in (sys.prefix, sys.base_prefix, self._cache.root)
        ):
            return False
        nearby = as_written.parts[:1] == ("..",) or path.is_relative_to(_HOME)
        return self._project in path.parents or (
            nearby and path.suffix != "" and "/." not in path.as_posix()
        )


def _noting_calls(source: bytes, file: str) -> CodeType:
    """Each function first reports its file. A trace function would double a job's time."""
    tree = ast.parse(source, file)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            note = ast.Expr(ast.Call(ast.Name(NOTE_CALL, ast.Load()), [ast.Constant(file)], []))
            node.body.insert(ast.get_docstring(node) is not None, note)
    return compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)
