"""The standard library and NumPy as bytecode, and which of their files an import needs."""

import json
import sys
import zipfile
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

import lessonkit
from lessonkit_build.cache import digest, digest_files
from lessonkit_build.errors import LessonError
from lessonkit_build.sources import unzipped, write_zip
from lessonkit_build.toolchain import WEB, Toolchain, require_patches, run

HERE = Path(__file__).parent
KIT = Path(lessonkit.__file__).parent
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"

# The lean library's replacements for what start-up imports and a demo has no use for: NumPy's
# docstrings, and Pyodide's event loop and package installer. Readers' code gets the real ones.
LEAN_MODULES = {
    "numpy/_core/_add_newdocs.py": b"",
    "numpy/_core/_add_newdocs_scalars.py": b"",
    "asyncio/__init__.py": b"",
    "pyodide/webloop.py": b"def _initialize_event_loop(): pass",
    "pyodide/_package_loader.py": b"class Folder:\n  __str__ = lambda self: '/lib'\n"
    b"SITE_PACKAGES = DSO_DIR = Folder()\ndef init_loaded_packages(): pass",
    # Imports make no garbage worth looking for. The session turns collection on again.
    "sitecustomize.py": b"import gc; gc.disable()",
    "numpy/random/__init__.py": (HERE / "random_in_pyodide.py").read_bytes(),
    "_colorize.py": b"__getattr__ = lambda name: getattr(__import__('_colorize_whole'), name)",
}
# Those two load the real module on demand, from here.
MOVED = {"numpy/random/__init__.py": "numpy/random/_whole.py", "_colorize.py": "_colorize_whole.py"}

# What `lessonkit_web/src/entries/worker.ts` replaces or hooks into, to start from memory.
WORKER_PATCHES = {
    "pyodide.mjs": ["instantiateStreaming", "fetch(", "fsInit", "createPyodideModule"],
    # Not ours, but needed: iOS 18 passes Pyodide's test for wasm-gc, and then crashes on it.
    "pyodide.asm.mjs": ["if(isIOS){return 0}"],
}


class Bytecode:
    def __init__(self, toolchain: Toolchain) -> None:
        self.toolchain, self.cache = toolchain, toolchain.cache
        self.pyodide = toolchain.packages / "pyodide"
        require_patches("Pyodide", self.pyodide, WORKER_PATCHES)
        self.key = digest_files(
            [
                *HERE.glob("*.txt"),
                *HERE.glob("*_in_pyodide.py"),
                Path(__file__),
                self.pyodide / "package.json",
                WEB / "pyodide.mjs",
            ]
        )

    @cached_property
    def numpy_wheel(self) -> Path:
        return next(self._download("numpy").glob("*.whl"))

    @cached_property
    def compiler_wheels(self) -> list[Path]:
        return sorted(self._download("compiler").glob("*.whl"))

    def compile(self, sources: Mapping[str, bytes], folder: Path, *, lean: bool) -> Path:
        """An archive of `sources` as bytecode. `lean` leaves out the docstrings."""
        archive = folder / "bytecode.zip"
        write_zip(archive, sources, zipfile.ZIP_STORED)
        tools = [f"/host/compiler/{wheel.name}" for wheel in self.compiler_wheels]
        environment = {
            "PYTHONPATH": ":".join(tools),
            "PYTHONOPTIMIZE": "2" if lean else "0",
            # With these two, the same sources give the same bytes.
            "SOURCE_DATE_EPOCH": "1000000000",
            "PYTHONHASHSEED": "0",
        }
        mounts = {"compiler": self.compiler_wheels[0].parent, "scratch": folder}
        script = HERE / "compile_in_pyodide.py"
        self.toolchain.run_in_pyodide(
            script, [f"/host/scratch/{archive.name}"], mounts, environment
        )
        return archive

    def library(self, *, lean: bool) -> Path:
        """An archive of the standard library and NumPy, by their paths on `sys.path`."""

        def make(folder: Path) -> None:
            stdlib = unzipped(self.pyodide / "python_stdlib.zip")
            numpy = {name: data for name, data in unzipped(self.numpy_wheel).items() if _runs(name)}
            files = stdlib | numpy
            if lost := LEAN_MODULES.keys() - {*files, "sitecustomize.py"}:
                raise LessonError(f"A patch no longer applies: Pyodide has no {min(lost)}.")
            if lean:
                files |= LEAN_MODULES | {new: files[old] for old, new in MOVED.items()}
            self.compile(files, folder, lean=lean)

        name = f"bytecode/{self.key}-{'lean' if lean else 'full'}"
        return self.cache.folder(name, make) / "bytecode.zip"

    def trace(self, imports: Iterable[str] = ()) -> dict[str, str | None]:
        """Each module loaded by a session that also imports these, and its path in `library`."""
        names, library = sorted(imports), self.library(lean=True)

        def unpack(folder: Path) -> None:
            # An extension module cannot be imported from an archive.
            for name, data in unzipped(library).items():
                if name.startswith("numpy"):
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    (folder / name).write_bytes(data)

        def make(folder: Path) -> None:
            mounts = {
                "numpy": self.cache.folder(f"bytecode/{self.key}-numpy", unpack),
                "kit/lessonkit": KIT,
            }
            environment = {"PYTHONPATH": "/host/numpy:/host/kit", "PYTHONDONTWRITEBYTECODE": "1"}
            script = HERE / "trace_in_pyodide.py"
            printed = self.toolchain.run_in_pyodide(script, names, mounts, environment, library)
            (folder / "modules.json").write_text(printed.splitlines()[-1], encoding="utf-8")

        key = digest(self.key, self._kit_key, names)
        modules = json.loads(
            (self.cache.folder(f"traces/{key}", make) / "modules.json").read_bytes()
        )
        # A file is at /lib/python314.zip/... or /host/numpy/...
        return {name: file and file.split("/", 3)[-1] for name, file in modules.items()}

    def importable(self) -> set[str]:
        """The top-level modules that Pyodide has."""
        with zipfile.ZipFile(self.library(lean=True)) as library:
            files = library.namelist()
        return {name.partition("/")[0].partition(".")[0] for name in [*files, *self.trace()]}

    @cached_property
    def _kit_key(self) -> str:
        return digest_files(KIT.rglob("*.py"))

    def _download(self, lock: str) -> Path:
        requirements = HERE / f"{lock}.txt"

        def make(folder: Path) -> None:
            options = ["--no-deps", "--only-binary=:all:", "--require-hashes"]
            target = [f"--python-version={PYTHON}", f"--platform={PLATFORM}", f"--dest={folder}"]
            pip = [sys.executable, "-m", "pip", "download", f"--requirement={requirements}"]
            run([*pip, *options, *target], f"download the packages in {requirements.name}")

        return self.cache.folder(f"wheels/{lock}-{digest_files([requirements])}", make)


def _runs(name: str) -> bool:
    """False for NumPy's tests, and for what only type checkers and C compilers read."""
    for_tools = name.endswith((".pyi", ".h", ".c", ".a", ".pxd", ".pyx"))
    return not (for_tools or "/tests/" in name or "/_examples/" in name)
