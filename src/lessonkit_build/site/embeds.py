"""The HTML for each line such as `@demo lasso` in a lesson's Markdown."""

import ast
import html
import re
from collections.abc import Callable

from lessonkit_build.errors import LessonError, require_known
from lessonkit_build.evaluation.reading import Reading
from lessonkit_build.markdown.notebooks import read_notebook
from lessonkit_build.markdown.record import Embed, Record
from lessonkit_build.site.fragments import highlighted
from lessonkit_build.site.lesson import Lesson


def embed(lesson: Lesson, page: Record, each: Embed) -> str:
    if each.kind == "output" and not page.source.name.endswith(".md"):
        return _output(lesson, page, int(each.argument))
    with page.source.blaming(str(each)):
        escape = r" To start a line of text with @, write \@."
        require_known(f"@{each.kind}", [f"@{name}" for name in EMBEDS], "embed", escape)
        return EMBEDS[each.kind](lesson, each.argument)


def demo(lesson: Lesson, name: str) -> str:
    result, file = lesson.demo(name).value, lesson.find_demo(name)
    text = {
        "title": result["title"],
        "caption": lesson.outline.link(lesson.fragments.typeset(result["caption"], file), file),
        "highlighted": highlighted(file.text),
    }
    return lesson.toolchain.render("demo", result["data"], text)


def question(lesson: Lesson, name: str) -> str:
    require_known(name, lesson.bank.questions, "question")
    return lesson.toolchain.render("question", lesson.bank.typeset(name))


def paper(lesson: Lesson, module: str) -> str:
    require_known(module, {concept["module"] for concept in lesson.bank.concepts}, "module")
    bank = re.sub(r"(?i)<(?=/?script|!--)", r"\\u003c", lesson.bank.quiz("module", module))
    return (
        f'<lesson-paper module="{html.escape(module)}">'
        "<noscript>Drawing and marking a paper needs JavaScript.</noscript>"
        f'<script type="application/json">{bank}</script></lesson-paper>'
    )


def progress(lesson: Lesson, _: str) -> str:
    return "<lesson-progress><noscript>Progress needs JavaScript.</noscript></lesson-progress>"


def offline(lesson: Lesson, _: str) -> str:
    return "<lesson-offline></lesson-offline>"


def playground(lesson: Lesson, _: str) -> str:
    examples = []
    for module in lesson.finder.examples():
        lesson.jobs.run("example", module)
        code = lesson.finder.source(module).text
        title = ast.get_docstring(Reading(code.encode()).tree) or module.rpartition(".")[2]
        examples.append({"title": title.splitlines()[0].rstrip("."), "source": code})
    if not examples:
        raise LessonError("@playground needs at least one example in demos/playground/.")
    return lesson.toolchain.render("playground", examples)


def source(lesson: Lesson, name: str) -> str:
    code = highlighted(lesson.jobs.run("source", name).value)
    summary = f"<summary>The source of <code>{html.escape(name)}</code></summary>"
    return f'<details class="lk-source">{summary}{code}</details>'


EMBEDS: dict[str, Callable[[Lesson, str], str]] = {
    each.__name__: each for each in (demo, question, paper, progress, offline, playground, source)
}


def _output(lesson: Lesson, page: Record, cell: int) -> str:
    """What a notebook's cell printed and drew."""
    alt = read_notebook(page.source).cells[cell]["alt"]
    boxes = [
        f'<img src="data:image/png;base64,{each["image/png"].strip()}" alt="{html.escape(alt)}">'
        if "image/png" in each
        else f"<pre><code>{html.escape(each['text/plain'].rstrip())}</code></pre>"
        for each in lesson.jobs.run("notebook", page.source.name).value[cell]
    ]
    return "".join(f'<div class="lk-cell-output">{box}</div>' for box in boxes)
