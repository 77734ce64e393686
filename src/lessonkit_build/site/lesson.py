"""One lesson, for the length of one build: its pages' records, and the code that they call for."""

import contextlib
import functools
from collections.abc import Iterator
from pathlib import Path

from lessonkit_build.errors import LessonError
from lessonkit_build.evaluation.finder import Finder, module_of
from lessonkit_build.evaluation.jobs import Jobs, log
from lessonkit_build.evaluation.outcome import Outcome
from lessonkit_build.markdown.record import Record
from lessonkit_build.site.bank import Bank
from lessonkit_build.site.fragments import Fragments
from lessonkit_build.site.outline import Outline
from lessonkit_build.toolchain import Toolchain


class Lesson:
    def __init__(self, jobs: Jobs, outline: Outline, fragments: Fragments) -> None:
        self.jobs, self.outline, self.fragments = jobs, outline, fragments
        self.project: Path = jobs.project
        self.toolchain = Toolchain.of(jobs.cache)
        self.finder = Finder(self.project)
        self.find_demo = functools.cache(self.finder.demo)
        self._function_of = functools.cache(self._name_in_full)

    def start(self, *, views: bool) -> None:
        """Set every job going, the slow ones first. A fault is told where its result is needed."""
        for page in self.outline.pages.values():
            if page.embedded("output"):
                self.jobs.start("notebook", page.source.name)
        modules = dict.fromkeys(self.finder.question_modules())
        for module in modules:
            self.jobs.start("questions", module)
        demos = []
        for name in self.outline.embedded("demo"):
            with contextlib.suppress(LessonError):
                demos.append(self._function_of(name))
                modules[demos[-1].rpartition(".")[0]] = None
                self.jobs.start("demo", demos[-1])
        for name in self.outline.embedded("source"):
            self.jobs.start("source", name)
        for module in self.finder.examples() if self.outline.embedded("playground") else []:
            self.jobs.start("example", module)
        self.loading = self.jobs.start("load", "\n".join(sorted(modules)))
        self.jobs.expect(("views", demo) for demo in demos if views)

    @functools.cached_property
    def bank(self) -> Bank:
        return Bank(self.jobs, self.finder, self.outline, self.fragments)

    def demo(self, name: str) -> Outcome:
        return self.jobs.run("demo", self._function_of(name))

    def stored_views(self, name: str) -> str:
        views = self.jobs.run("views", self._function_of(name)).value
        if views["remark"]:
            log.info(views["remark"])
        return str(views["text"])

    def code_of(self, page: Record) -> Iterator[Outcome]:
        """The jobs whose code this page runs again in the browser."""
        yield from map(self.demo, page.embedded("demo"))
        for question in map(self.bank.questions.__getitem__, page.embedded("question")):
            if question["kind"] == "code":
                yield self.jobs.run("questions", question["module"])
        if page.embedded("playground"):
            yield from (self.jobs.run("example", module) for module in self.finder.examples())

    def _name_in_full(self, demo: str) -> str:
        return f"{module_of(self.find_demo(demo).name)}.{demo}"
