"""A job runs again when, and only when, something that it used has changed."""

import gc
import logging
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from lessonkit_build.cache import Cache
from lessonkit_build.errors import LessonError
from lessonkit_build.evaluation import jobs as jobs_module
from lessonkit_build.evaluation import workers
from lessonkit_build.evaluation.jobs import Jobs
from lessonkit_build.evaluation.reading import Reading
from tests.support.project import write_files

PROJECT = {
    "own/__init__.py": "from .used import top\nfrom .unused import other",
    "own/used.py": "from pathlib import Path\nfrom .constants import ONES\n"
    "def top(): return ONES + int(Path(__file__).with_name('tens.csv').read_text())",
    "own/constants.py": "ONES = 1",
    "own/tens.csv": "10",
    "own/unused.py": "def other(): return 0",
    "demos/model.py": """
import numpy as np, lessonkit as lk, own
@lk.precomputed
def model():
    with open("runs", "a") as runs: runs.write("x")
    return {"top": np.array(own.top())}
""",
    "demos/figure.py": """
import lessonkit as lk, own
from demos.model import model
def figure(): return lk.View(description=str(model()["top"] + own.other()))
def twin(): return figure()
""",
}


@pytest.fixture
def jobs(tmp_path):
    """Each call is a new build's."""
    return lambda *packages: Jobs(tmp_path, packages, Cache(tmp_path / "cache"))


def described(outcome):
    return outcome.value["data"]["view"]["description"]


def test_a_model_is_trained_once_and_again_only_for_what_it_used(tmp_path, jobs):
    write_files(tmp_path, PROJECT)
    first = jobs("own")
    both = [first.start("demo", f"demos.figure.{name}") for name in ("figure", "twin")]
    assert [described(each.result()) for each in both] == ["11", "11"]
    for change, trainings, shown in [
        ({}, 1, "11"),
        ({"own/unused.py": "MORE = 100\ndef other(): return MORE"}, 1, "111"),
        ({"own/constants.py": "ONES = 2"}, 2, "112"),
        ({"own/tens.csv": "20"}, 3, "122"),
        ({"own/used.py": "def top(): return 3"}, 4, "103"),
        (
            {"own/unused.py": "from . import used\nused.top = lambda: 4\nother = int"},
            5,
            "3",
        ),
    ]:
        write_files(tmp_path, change)
        assert described(jobs("own").run("demo", "demos.figure.figure")) == shown
        assert (tmp_path / "runs").read_text() == "x" * trainings


def test_a_fault_in_a_module_that_no_job_uses_is_still_found(tmp_path, jobs):
    write_files(tmp_path, PROJECT)
    jobs("own").run("load", "demos.model")
    write_files(tmp_path, {"own/unused.py": "other = undefined"})
    with pytest.raises(LessonError, match=r"(?s)own/unused\.py.*NameError"):
        jobs("own").run("load", "demos.model")


SAVES_ITSELF = """
import pathlib, lessonkit as lk
def demo():
    file = pathlib.Path(__file__)
    file.write_text(file.read_text().replace("=" + "'old'", "='new'"))
    return lk.View(description='old')
"""


def test_a_file_saved_while_its_job_runs_is_not_taken_as_built(tmp_path, jobs):
    write_files(tmp_path, {"demos/demo.py": SAVES_ITSELF})
    assert [described(jobs().run("demo", "demos.demo.demo")) for _ in range(2)] == ["old", "new"]


@pytest.mark.parametrize("fork", {workers.FORK, False})
def test_a_job_leaves_nothing_behind_for_the_next(tmp_path, jobs, monkeypatch, fork):
    monkeypatch.setattr(workers, "FORK", fork)
    meddles = "import numpy, os\nassert not hasattr(numpy, 'mark')\nnumpy.mark = 1\n"
    write_files(tmp_path, {"demos/crash.py": meddles + "print(7, flush=True); os._exit(1)"})
    for _ in range(2):
        with pytest.raises(LessonError, match=r"crashed.*\nIts last output:\n7$"):
            jobs().run("example", "demos.crash")


def test_only_the_end_of_what_a_job_prints_is_kept(tmp_path, jobs):
    write_files(tmp_path, {"demos/loud.py": "print('a' * 10**7, 'last')\n1 / 0"})
    with pytest.raises(LessonError, match=r"(?s)ZeroDivision.*last") as fault:
        jobs().run("example", "demos.loud")
    assert len(str(fault.value)) < 5000


def test_a_slow_job_is_named_and_ends_with_the_build(tmp_path, jobs, monkeypatch, caplog):
    write_files(tmp_path, {"demos/endless.py": "while True: print('on')"})
    monkeypatch.setattr(jobs_module, "SLOW_SECONDS", 0.01)
    caplog.set_level(logging.INFO)
    named = threading.Event()
    monkeypatch.setattr(jobs_module.log, "filters", [lambda _: named.set() or True])
    build = jobs()
    job = build.start("example", "demos.endless")
    assert named.wait(60)
    build.close()
    assert job.exception(60)
    assert "demos.endless" in caplog.text


def test_a_job_does_not_outlive_a_build_that_is_killed(tmp_path):
    run = "from pathlib import Path; from lessonkit_build.evaluation.jobs import Cache, Jobs\n"
    run += "Jobs(Path.cwd(), [], Cache(Path('cache').absolute())).run('load', 'demos.endless')"
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        call = f"import socket; line = socket.create_connection({server.getsockname()})"
        write_files(tmp_path, {"demos/endless.py": f"{call}\nwhile True: pass"})
        with subprocess.Popen([sys.executable, "-c", run], cwd=tmp_path) as build:
            line, _ = server.accept()
            build.kill()
        with line:
            line.settimeout(60)
            assert line.recv(1) == b""


def test_files_can_be_read_by_several_threads_at_once():
    # Python code that runs during a collection lets another thread in, midway through a tree.
    gc.callbacks.append(lambda *_: time.sleep(0))
    try:
        sources = [f"x = {'[' * depth}{']' * depth}\n".encode() * 50 for depth in range(1, 40)]
        with ThreadPoolExecutor(4) as pool:
            assert all(each.values == {"x"} for each in pool.map(Reading, sources))
    finally:
        gc.callbacks.pop()
