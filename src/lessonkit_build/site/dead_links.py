"""MkDocs only remarks on a link to nowhere. In a finished lesson it is a fault, with a line."""

import contextlib
import logging
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote

from lessonkit_build.errors import LessonError
from lessonkit_build.markdown.record import Record

LOG = logging.getLogger("mkdocs.structure.pages")
REMARK = re.compile(r"Doc file '(.+?)' (contains .*?'(.+?)'.*)", re.DOTALL)
RAW_ADDRESS = re.compile(r"""(?i)<[a-z][^<>]*?\s(?:src|href|poster)=(["'])([^"':#?]+)(?:\1|[#?])""")


@contextlib.contextmanager
def noting_dead_links(pages: Mapping[str, Record], faults: list[LessonError]) -> Iterator[None]:
    def note(entry: logging.LogRecord) -> bool:
        if found := entry.levelno >= logging.WARNING and REMARK.match(entry.getMessage()):
            faults.append(pages[found[1]].source.fault(found[3], f"The page {found[2]}"))
        return not found

    LOG.addFilter(note)
    try:
        yield
    finally:
        LOG.removeFilter(note)


def dead_in_raw_html(page: Record, site: Path) -> Iterator[LessonError]:
    """MkDocs does not look inside HTML. A tag that is only quoted is escaped in the built page."""
    built = site / unquote(page.url)
    for tag in RAW_ADDRESS.finditer(page.source.text):
        missing = not tag[2].startswith("/") and not (built.parent / unquote(tag[2])).exists()
        if missing and tag[0] in built.read_text(encoding="utf-8"):
            advice = "Put it under docs/, and give its address as it is in the built site."
            yield page.source.fault(tag[2], f"The site has no file {tag[2]}. {advice}")
