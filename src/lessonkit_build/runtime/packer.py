"""Decides what goes into each pack. `Runtime` in the page's `site.ts` describes the result."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from functools import cached_property
from pathlib import Path
from typing import Any

from lessonkit_build.cache import digest, digest_files
from lessonkit_build.runtime import interpreter, packs
from lessonkit_build.runtime.bytecode import Bytecode
from lessonkit_build.sources import (
    Files,
    data_files,
    package_folder,
    package_sources,
    read_files,
    unzipped,
)
from lessonkit_build.toolchain import Toolchain

# `lessonkit_web/src/entries/worker.ts` puts both on the path.
LIBRARY_ROOT = "/library"
LESSON_ROOT = "/lesson"
FOLDER = "assets/python"

Pack = list[str]


class Packer:
    """`compile_packages` makes the lesson's libraries start faster, and rebuild more slowly."""

    def __init__(
        self, toolchain: Toolchain, project: Path, packages: Sequence[str], compile_packages: bool
    ) -> None:
        self.toolchain, self.project, self.compile_packages = toolchain, project, compile_packages
        self.packages = ["lessonkit", *packages]
        self._sources = package_sources(self.packages)
        self.bytecode = Bytecode(toolchain)
        self.scripts: dict[str, Path] = {}
        """Each script that has been packed, by its address in the site."""

    def start(self, pool: Executor) -> None:
        """Begin the slow parts. Whoever needs one waits for it, and meets any fault again."""
        for part in (self._full, self._lean, self._own_libraries, self._wasm):
            pool.submit(part)

    def shared(self, precomputed: Mapping[str, str]) -> dict[str, Any]:
        """The packs that every page shares. `precomputed` holds the paths of results, by name."""
        engine = (self.toolchain.bundles / "engine.js").read_bytes()
        demos = read_files(self.project, "demos/**/*.py")
        data = self.data | {name: Path(path) for name, path in sorted(precomputed.items())}
        lean, native = self._lean()
        return {
            "engine": self._pack("engine", digest(engine), lambda: engine),
            "wasm": self._wasm(),
            "lean": [lean, native, self._lesson_pack("lesson", self._own_libraries())],
            "full": [self._full(), native, self._lesson_pack("sources", self._sources | demos)],
            "files": {
                name: self._lesson_pack(f"data-{Path(name).stem}", {name: path.read_bytes()})
                for name, path in data.items()
            },
            "packages": ["numpy", *self.packages],
            "longestPart": packs.PART_BYTES * 4 // 3,
        }

    @cached_property
    def data(self) -> dict[str, Path]:
        """The files that code in a page can open, by their paths there."""
        folders = [self.project / "demos", *map(package_folder, self.packages)]
        return {name: file for folder in folders for name, file in data_files(folder).items()}

    def chapter(self, files: Iterable[Path]) -> Pack:
        """These files under `demos/`."""
        sources = {file.relative_to(self.project).as_posix(): file.read_bytes() for file in files}
        return self._lesson_pack("chapter", sources)

    def views(self, text: str) -> Pack:
        return self._pack("views", digest(text), text.encode)

    def extra_modules(self, imports: Iterable[str]) -> list[Pack]:
        """What these imports need beyond the modules that every demo gets."""
        foreign = {name for name in imports if name.partition(".")[0] in self.importable}
        traced = self.bytecode.trace(foreign - self._base_modules.keys())
        # A pack for each folder, so that demos with different imports still share `numpy.random`.
        folders: dict[str, set[str]] = {}
        for file in sorted(set(filter(None, traced.values())) - self._base):
            folders.setdefault(file.rpartition("/")[0], set()).add(file)
        return [self._library_pack("extra", files) for files in folders.values()]

    @cached_property
    def importable(self) -> set[str]:
        return self.bytecode.importable()

    def _wasm(self) -> Pack:
        stock = self.bytecode.pyodide / "pyodide.asm.wasm"
        key = digest(self.bytecode.key, digest_files([Path(interpreter.__file__)]))
        return self._pack("wasm", key, lambda: interpreter.steadied(stock.read_bytes()))

    def _lean(self) -> tuple[Pack, Pack]:
        native = self._native
        return self._library_pack("lean", self._base - native), self._library_pack("native", native)

    def _full(self) -> Pack:
        library = self.bytecode.library(lean=False)
        names = self._native

        def all_but_native() -> bytes:
            files = unzipped(library)
            return packs.archive({name: files[name] for name in files.keys() - names}, LIBRARY_ROOT)

        return self._pack("full", digest(self.bytecode.key, sorted(names)), all_but_native)

    @cached_property
    def _base_modules(self) -> dict[str, str | None]:
        return self.bytecode.trace()

    @cached_property
    def _base(self) -> set[str]:
        return set(filter(None, self._base_modules.values()))

    @property
    def _native(self) -> set[str]:
        return {name for name in self._base if name.endswith(".so")}

    def _own_libraries(self) -> Files:
        if not self.compile_packages:
            return self._sources
        folder = self.toolchain.cache.folder(
            f"bytecode/packages-{digest(self.bytecode.key, self._sources)}",
            lambda folder: self.bytecode.compile(self._sources, folder, lean=True),
        )
        return unzipped(folder / "bytecode.zip")

    def _library_pack(self, label: str, names: set[str]) -> Pack:
        def content() -> bytes:
            files = unzipped(self.bytecode.library(lean=True))
            return packs.archive({name: files[name] for name in names & files.keys()}, LIBRARY_ROOT)

        return self._pack(label, digest(self.bytecode.key, sorted(names)), content)

    def _lesson_pack(self, label: str, files: Files) -> Pack:
        content = packs.archive(files, LESSON_ROOT)
        return self._pack(label, digest(self.bytecode.key, content), lambda: content)

    def _pack(self, label: str, key: str, content: Callable[[], bytes]) -> Pack:
        parts = packs.pack(self.toolchain.cache, label, key, content)
        addresses = {f"{FOLDER}/{part.name}": part for part in parts}
        self.scripts |= addresses
        return list(addresses)
