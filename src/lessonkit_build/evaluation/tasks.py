"""The jobs themselves. Each is a method of `Tasks` that takes a subject and returns plain data."""

import importlib
import inspect
import io
import os
import re
import sys
import traceback
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np

from lessonkit import precompute
from lessonkit.demo import Demo
from lessonkit.lettering import lettered
from lessonkit_build.cache import write_atomically
from lessonkit_build.errors import Source
from lessonkit_build.evaluation.jobs import Jobs
from lessonkit_build.evaluation.stored import Setting, kept, stored_views
from lessonkit_build.evaluation.usage import Usage


class Tasks:
    def __init__(self, jobs: Jobs, usage: Usage) -> None:
        self._jobs, self._usage = jobs, usage
        self._earlier: list[dict[str, Any]] = []
        self._results: list[str] = []
        self._place = "demos"
        precompute.locate = self._locate

    def demo(self, name: str) -> dict[str, Any]:
        self._usage.keep_to_a_page()
        demo = Demo(self._resolve(name))
        defaults = {control["name"]: control["default"] for control in demo.inputs}
        last = deque(demo.views(defaults), maxlen=1)
        if not last:
            raise ValueError("the demo yields no view")
        module, _, function = name.rpartition(".")
        title, _, caption = (inspect.getdoc(demo.function) or "").partition("\n\n")
        return {
            "data": {
                "name": function,
                "module": module,
                "controls": demo.inputs,
                "streams": demo.streams,
                "view": kept(last[0].describe()),
            },
            "title": lettered(" ".join(title.split())) or function,
            "caption": caption,
        }

    def views(self, name: str) -> dict[str, str]:
        self._usage.keep_to_a_page()
        demo, remarks = Demo(self._resolve(name)), [""]

        def remark(setting: Setting, error: Exception) -> None:
            place = os.path.relpath(self.place_of(error))
            remarks.append(
                f"{place}: at {setting} readers get {type(error).__name__}: "
                f"{error}. Mend the demo, or narrow its controls."
            )

        # A long run waits for Run, and would hold the build up as often as it was stored.
        text = "" if demo.streams else stored_views(demo, remark)
        return {"text": text, "remark": remarks[-1]}

    def questions(self, module: str) -> list[Any]:
        """Each question, and the line on which it starts."""
        from lessonkit.questions import Question

        found = []
        for each in list(vars(importlib.import_module(module)).values()):
            if isinstance(each, Question) and each.pose.__module__ == module:
                line = self._turn_to(each.pose)
                question: Any = each.describe(lambda text: {"markdown": text})
                for variant in question["variants"]:
                    variant["figure"] = variant["figure"] and kept(variant["figure"])
                found.append([question, line])
        return found

    def precomputed(self, name: str) -> str:
        # A result that is asked for during the import would start this very job again.
        precompute.locate = None
        compute = inspect.unwrap(self._resolve(name))
        precompute.locate = self._locate
        file = io.BytesIO()
        np.savez(file, allow_pickle=False, **compute())
        target = self._jobs.record_of("precomputed", name).with_suffix(".npz")
        write_atomically(target, file.getvalue())
        self._usage.opened.add(str(target))
        return str(target)

    def source(self, name: str) -> str:
        found = self._resolve(name)
        self._usage.opened.add(inspect.getfile(inspect.unwrap(found)))
        return inspect.getsource(found)

    def example(self, module: str) -> None:
        self._usage.keep_to_a_page()
        importlib.import_module(module)

    def load(self, modules: str) -> None:
        """Finds a fault in a file that the lesson imports, even if no other job uses that file."""
        for module in modules.splitlines():
            importlib.import_module(module)
        self._usage.called |= self._usage.loaded

    def notebook(self, path: str) -> list[list[dict[str, Any]]]:
        import jupytext

        from lessonkit_build.evaluation.cells import run_cells

        file = Path(path).absolute()
        self._usage.opened.add(str(file))
        cells = [c.source if c.cell_type == "code" else "" for c in jupytext.read(file).cells]
        self._usage.names.update(re.findall(r"\w+", "\n".join(cells)))
        os.chdir(file.parent)
        sys.path.insert(0, str(file.parent))
        return run_cells(cells, Source(path, file.read_text(encoding="utf-8-sig")))

    def report(self, value: Any) -> dict[str, Any]:
        usage = self._usage
        return {
            "value": value,
            "loaded": sorted(usage.loaded),
            "called": sorted(usage.called),
            "opened": sorted(usage.opened),
            "names": sorted(usage.names),
            "imports": sorted(usage.imports),
            "earlier": self._earlier,
            "results": self._results,
            "precomputed": {
                precompute.file_name(each): _name_of(each) for each in precompute.registered
            },
        }

    def place_of(self, error: BaseException) -> str:
        """The last line in `demos/` on the way to the error, or else the definition in hand."""
        frames = reversed(traceback.extract_tb(error.__traceback__))
        written = (f for f in frames if Path("demos").absolute() in Path(f.filename).parents)
        return next((f"{f.filename}:{f.lineno}" for f in written), self._place)

    def _locate(self, compute: precompute.Computation) -> str:
        self._usage.paused = True
        outcome = self._jobs.run("precomputed", _name_of(compute))
        self._usage.paused = False
        self._results.append(precompute.file_name(compute))
        self._earlier.append(outcome.inputs)
        return str(outcome.value)

    def _resolve(self, name: str) -> Any:
        owner, _, last = name.rpartition(".")
        try:
            found = getattr(importlib.import_module(owner), last)
        except ModuleNotFoundError as error:
            if error.name != owner or "." not in owner:
                raise
            found = getattr(self._resolve(owner), last)
        self._turn_to(found)
        return found

    def _turn_to(self, function: Any) -> int:
        if code := getattr(inspect.unwrap(function), "__code__", None):
            self._place = f"{code.co_filename}:{code.co_firstlineno}"
        return code.co_firstlineno if code else 0


def _name_of(compute: precompute.Computation) -> str:
    return f"{compute.__module__}.{compute.__name__}"
