"""Spares a preview from converting and indexing the pages that cannot have changed."""

import contextlib
import copy
import functools
import logging
import logging.handlers
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from markdown import Markdown

from lessonkit_build.cache import digest_settings, stamp
from lessonkit_build.markdown.record import Record

# The extensions whose inputs and effects are known. With any other, every page is converted.
KNOWN = re.compile(r"(markdown|pymdownx|material|mkdocstrings|mkdocs_autorefs|lessonkit_build)\.")
Method = tuple[object, str]


class KeptPages:
    """A page's HTML holds until its text, the settings, or a file that any page read changes."""

    def __init__(self, cache: Path) -> None:
        self._cache, self._settings = str(cache), ""
        self._pages: dict[str, tuple[object, dict[str, Any], Record, list[Any]]] = {}
        self._entries: dict[str, tuple[object, list[Any]]] = {}
        self._read: dict[str, object] = {}
        self._reader: int | None = None
        sys.addaudithook(self._note_file)

    def begin(self, extensions: Sequence[Any], settings: object, effects: Sequence[Method]) -> None:
        """`effects` are the methods by which a conversion tells other plugins what it found."""
        self._effects = effects
        self._usable = all(map(_is_known, extensions)) and "custom_fences" not in repr(settings)
        last, self._settings = self._settings, digest_settings(settings)
        if last != self._settings or any(stamp(f) != was for f, was in self._read.items()):
            self._pages, self._entries, self._read = {}, {}, {}

    def render(self, page: Any, record: Record, config: Any, files: Any) -> None:
        """Stands in for the `render` of MkDocs's page."""
        key = record.source, page.markdown, repr(page.meta)
        if (kept := self._pages.get(record.url)) and kept[0] == key:
            _, fields, earlier, calls = kept
            vars(page).update(fields)
            vars(record).update(vars(earlier))
            links: Mapping[Any, Any] = page.links_to_anchors or {}
            page.links_to_anchors = {files.src_uris[to.src_uri]: each for to, each in links.items()}
            for index, arguments, named in calls:
                getattr(*self._effects[index])(*arguments, **named)
            return
        before = dict(vars(page))
        with self._watching() as (calls, remarks):
            type(page).render(page, config, files)
        # A snippet's file may not be there yet, and a warning must be given again.
        if self._usable and "8<" not in page.markdown and not remarks:
            fields = {k: value for k, value in vars(page).items() if value is not before.get(k)}
            self._pages[record.url] = key, fields, record, calls

    def index(self, search: Any, page: Any) -> None:
        """Stands in for the `add_entry_from_context` of the search plugin's index."""
        key = page.content, page.title, repr(page.meta), str(page.toc)
        if (kept := self._entries.get(page.url)) and kept[0] == key:
            search.entries += copy.deepcopy(kept[1])
            return
        start = len(search.entries)
        type(search).add_entry_from_context(search, page)
        self._entries[page.url] = key, copy.deepcopy(search.entries[start:])

    @contextlib.contextmanager
    def _watching(self) -> Iterator[tuple[list[Any], list[logging.LogRecord]]]:
        def noted(index: int, method: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
            calls.append((index, arguments, named))
            return method(*arguments, **named)

        calls: list[Any] = []
        remarks = logging.handlers.BufferingHandler(sys.maxsize)
        remarks.setLevel(logging.INFO)
        logging.getLogger("mkdocs").addHandler(remarks)
        for index, (owner, name) in enumerate(self._effects):
            setattr(owner, name, functools.partial(noted, index, getattr(owner, name)))
        self._reader = threading.get_ident()
        try:
            yield calls, remarks.buffer
        finally:
            self._reader = None
            logging.getLogger("mkdocs").removeHandler(remarks)
            for owner, name in self._effects:
                delattr(owner, name)

    def _note_file(self, event: str, arguments: tuple[Any, ...]) -> None:
        reading = event in ("open", "os.listdir", "os.scandir")
        if reading and self._reader == threading.get_ident():
            path = os.fspath(arguments[0]) if isinstance(arguments[0], str | Path) else ""
            if not path.startswith(self._cache) and "__pycache__" not in path:
                self._read.setdefault(path, stamp(path))


def _is_known(extension: Any) -> bool:
    return bool(
        KNOWN.match(_named(extension) if isinstance(extension, str) else extension.__module__)
    )


@functools.cache
def _named(extension: str) -> str:
    return Markdown().build_extension(extension, {}).__module__
