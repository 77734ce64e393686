"""The program behind `Workers`. Each job writes its result, and what it used, to a file."""

import gc
import json
import os
import sys
import threading
import traceback
from pathlib import Path
from typing import Any, NoReturn

from lessonkit_build.cache import Cache
from lessonkit_build.errors import LessonError
from lessonkit_build.evaluation.jobs import Jobs
from lessonkit_build.evaluation.usage import Usage
from lessonkit_build.evaluation.workers import JOB_ENDED
from lessonkit_build.sources import package_folder


def main() -> None:
    """None of the lesson's code, and none of the kit's, is imported before the fork."""
    gc.freeze()
    for request in map(json.loads, sys.stdin):
        if not (request["fork"] and os.fork()):
            _do(request)
        os.wait()
        os.write(1, b"\n" + JOB_ENDED)


def _do(request: dict[str, Any]) -> NoReturn:
    print(os.getpid(), flush=True)
    os.chdir(request["project"])
    sys.path.insert(0, request["project"])
    threading.Thread(target=_end_with_parent, daemon=True).start()
    sys.stdin = Path(os.devnull).open()  # noqa: SIM115
    project, packages, cache = Path.cwd(), request["packages"], Cache(Path(request["cache"]))
    usage = Usage(project, packages, cache)
    usage.watch()
    from lessonkit_build.evaluation.tasks import Tasks

    # Every page has what the kit itself imports.
    usage.imports.clear()
    tasks = Tasks(Jobs(project, packages, cache), usage)
    try:
        value = getattr(tasks, request["job"])(request["subject"])
        result = json.dumps(tasks.report(value), allow_nan=False)
    except (Exception, SystemExit) as error:
        result = json.dumps({"error": _explain(error, tasks.place_of(error), usage, packages)})
    Path(request["result"]).write_text(result, encoding="utf-8")
    sys.stdout.flush()
    # A thread that the lesson's code left running must not hold the build up.
    os._exit(0)


def _end_with_parent() -> None:
    """The parent holds this pipe open for as long as it lives and wants the result."""
    os.read(0, 1)
    os._exit(1)


def _explain(error: BaseException, place: str, usage: Usage, packages: list[str]) -> str:
    if isinstance(error, LessonError):
        return str(error)
    report = traceback.TracebackException.from_exception(error)
    kit = package_folder("lessonkit")
    own = [
        f for f in report.stack if usage.owns(f.filename) and kit not in Path(f.filename).parents
    ]
    report.stack = traceback.StackSummary.from_list(own)
    text = f"{place}: the code failed.\n{''.join(report.format())}"
    if isinstance(error, ModuleNotFoundError):
        names = ", ".join(["numpy", "lessonkit", *packages])
        text += f"A page can import {names} and Python's standard library, "
        text += "and a file in demos/ by its whole path, as in `from demos.chapter import model`."
    return text.replace(f"{Path.cwd()}{os.sep}", "").rstrip()


if __name__ == "__main__":
    main()
