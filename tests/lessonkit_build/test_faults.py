"""An error names the file, the line and what to do."""

import pytest

from lessonkit_build.errors import LessonError
from lessonkit_build.runtime.bytecode import LEAN_MODULES, WORKER_PATCHES, Bytecode
from lessonkit_build.site import theme
from lessonkit_build.toolchain import Toolchain, require_node
from tests.support.project import CACHE

DEMO = {"docs/index.md": "# Home\n\n@demo ramp"}


def missing(words, told):
    return [each for each in words if each not in told]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("@demo rmap", ["Did you mean ramp"]),
        ("@dmeo ramp", ["Did you mean @demo"]),
        ("@Demo: ramp", ["Did you mean @demo"]),
        ("@alice wrote this", [r"write \@"]),
        ("@question nope", ["no question named 'nope'"]),
        ("@paper Core", ["no module named 'Core'"]),
        ("@source lessonkit.nope", ["no attribute 'nope'"]),
        (r"$\alhpa$", ["Undefined control"]),
        ("Equation 13.9", ["Equation&nbsp;13.9"]),
        ("[It](gone.md)", ["gone.md"]),
        ("[It](index.md#gone)", ["#gone"]),
        ('[](index.md)<img alt="" src="gone%20it.png">', ["no file gone%20it.png"]),
        ("![It](https://example.org/a.png)", ["https://example.org/a.png", "security policy"]),
        ('<iframe src="//example.org/a"></iframe>', ["//example.org/a", "security policy"]),
        ('<img srcset="a.png 1x, //example.org/a 2x">', ["//example.org/a is on"]),
        ('<p style="background:url(//example.org/a)"></p>', ["//example.org/a is on"]),
    ],
)
def test_a_fault_in_a_page(lesson, line, words):
    told = lesson.fault({"docs/index.md": f"---\ntitle: Home\n---\n\n# Home\n\n{line}"})
    assert missing(["docs/index.md:7: ", *words], told) == [], told


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"demos/shared.py": "\nTOP = 1 / 0"}, ["index.md:3", "demos/shared.py:2", "ZeroDivision"]),
        ({"demos/shared.py": "\nTOP = ("}, ["demos/shared.py:2: SyntaxError"]),
        ({"demos/shared.py": "\nimport absent"}, ["demos/shared.py:2", "can import numpy"]),
        ({"demos/ramp.py": "\ndef ramp(): return 1"}, ["demos/ramp.py:2", "lessonkit.View"]),
        ({"demos/shared.py": "\nTOP = '$x$, $\\theta$'"}, ["demos/shared.py:2", 'string as r"']),
        ({"demos/a.b/c.py": "@int\ndef c(): ..."}, ["demos/a.b/c.py", "Rename it"]),
        (
            {"demos/shared.py": "TOP = open('../far.csv').read()", "../far.csv": "1"},
            ["../far.csv is opened by"],
        ),
        ({"docs/a.css": "\n@import url('//example.org/a');"}, ["docs/a.css:2", "another host"]),
        ({"demos/shared.py": "import os; os._exit(3)"}, ["crashed", "demos.ramp"]),
        (
            {"demos/shared.py": "TOP = 1\ndef later():\n    from scipy.linalg import toeplitz"},
            ["demos/shared.py:3: scipy.linalg cannot be imported", "numpy, lessonkit"],
        ),
        (
            {"demos/shared.py": "import importlib\nTOP = str(importlib.import_module('scipy'))"},
            ["demos/shared.py:2: scipy cannot be imported"],
        ),
        (
            {"demos/shared.py": "import threading\nTOP = threading.Thread().start()"},
            ["demos/shared.py:2", "@lk.precomputed", "cannot start threads"],
        ),
        (
            {"demos/shared.py": "import os\nTOP = os.system('exit')"},
            ["demos/shared.py:2", "start programs"],
        ),
        ({"demos/shared.py": "TOP = 1\nimport venv"}, ["demos/shared.py:2: venv cannot be"]),
        (
            {"demos/shared.py": "TOP = open('top.csv').read()", "top.csv": "1"},
            ["top.csv is opened by", "demos/shared.py", "Move it"],
        ),
        (
            {"demos/a/ramp.py": "\ndef ramp(): ..."},
            ["Two demos are named ramp", "demos/a/ramp.py:2", "demos/ramp.py:3"],
        ),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_a_fault_in_a_demo(lesson, files, words):
    told = lesson.fault(DEMO | files)
    assert missing(words, told) == [], told


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("(2,", "(1.001,", ["demos/asked.py:6", "one", "overlap"]),
        ("#home", "#hone", ["demos/asked.py:2", "Did you mean index.md#home"]),
        ("$1$", "$1^$", ["demos/asked.py:5", "Bad TeX"]),
        ("$1$", "Equation 3.3", ["demos/asked.py:5", "no formula has"]),
        ("$1$", "[it](gone.md)", ["demos/asked.py:5", "gone.md"]),
        ("$1$", "![it](gone.png)", ["demos/asked.py:5", "gone.png"]),
        ("return Number", "Number", ["demos/asked.py:3", "lack a return"]),
        ("$1$", "<img src='https://example.org/a'>", ["demos/asked.py:5", "another host"]),
    ],
)
def test_a_fault_in_a_question(lesson, old, new, words):
    told = lesson.fault({"demos/asked.py": lesson.one.replace(old, new)})
    assert missing(words, told) == [], told


def test_two_questions_of_one_name(lesson):
    told = lesson.fault({"demos/a.py": lesson.one, "demos/b.py": lesson.one})
    assert "at demos/a.py:3 and demos/b.py:3" in told


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        (
            "\n  name: material\n  features: [navigation.instant]",
            "yml:5: Remove navigation.instant",
        ),
        ("mkdocs", "needs `theme: material`"),
        ("{name: material, custom_dir: own}", "call super()"),
        ("material\nextra_css: [https://example.org/a.css]", "example.org/a.css is on another"),
    ],
)
def test_a_setting_that_cannot_work(lesson, setting, words):
    own = {"own/main.html": '{% extends "base.html" %}{% block libs %}{% endblock %}'}
    config = f"site_name: Tiny\nplugins: [lessonkit]\ntheme: {setting}"
    assert words in lesson.fault({"mkdocs.yml": config, "docs/index.md": "@progress", **own})


def test_what_builds_but_would_surprise_a_reader_is_told_or_mended(lesson, caplog):
    caplog.set_level("INFO")
    files = {
        "mkdocs.yml": lesson.config + "nav: [{'The $\\beta^2$': index.md}]",
        "docs/index.md": '@demo ramp\n\n`<img src="quoted.png">` <a href="embed/ramp.html">It</a>',
        "demos/ramp.py": lesson.ramp.replace("[0, slope]", "[0, 1 / slope]"),
    }
    assert "The 𝛽²" in lesson.build(files, "build")
    assert "demos/ramp.py:5: at {'slope': 0.0} readers get ZeroDivisionError" in caplog.text
    told = lesson.fault({"mkdocs.yml": files["mkdocs.yml"].replace("beta", "mine")})
    assert missing(["mkdocs.yml:4", "\\mine"], told) == [], told


def test_a_page_at_the_address_of_a_demo(lesson):
    told = lesson.fault({**DEMO, "docs/embed/ramp.md": "# Mine"})
    assert missing(["docs/embed/ramp.md", "Move this page"], told) == [], told


def test_a_fault_in_a_notebook(lesson):
    config = lesson.config.replace("offline", "{mkdocs-jupyter: {include: ['*.py']}}")
    book = "# %% [markdown]\n# # Book\n\n# %%\nx = 1\nraise KeyError('boom')\n"
    assert "docs/book.py:6: KeyError: 'boom'" in lesson.fault(
        {"mkdocs.yml": config, "docs/book.py": book}
    )


@pytest.mark.parametrize(
    ("patches", "file", "program"),
    [(theme.PATCHES, "base.html", "Material"), (WORKER_PATCHES, "pyodide.mjs", "Pyodide")],
)
def test_a_patch_that_no_longer_applies(lesson, monkeypatch, patches, file, program):
    monkeypatch.setitem(patches, file, [*patches[file], "lost words"])
    told = lesson.fault({})
    assert missing(["no longer applies", program, f"{file} lacks 'lost words'"], told) == [], told


def test_a_node_that_is_too_old(tmp_path, monkeypatch):
    for name in ("node", "npm"):
        (tmp_path / name).write_text("#!/bin/sh\necho v20.5.1")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LessonError, match=r"v20\.5\.1.*20\.19 or later"):
        require_node()


def test_a_stub_for_a_module_that_pyodide_no_longer_has(monkeypatch):
    monkeypatch.setitem(LEAN_MODULES, "pyodide/gone.py", b"")
    bytecode = Bytecode(Toolchain(CACHE))
    bytecode.key = "another-version"
    with pytest.raises(LessonError, match=r"no longer applies.*pyodide/gone\.py"):
        bytecode.library(lean=True)
