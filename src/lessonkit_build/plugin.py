"""The MkDocs plugin. It only connects MkDocs's events to the extension and to `site/`."""

import contextlib
import functools
import gc
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config import base
from mkdocs.config import config_options as options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_theme_dir
from mkdocstrings import MkdocstringsPlugin

from lessonkit_build.cache import Cache
from lessonkit_build.errors import LessonError, Source
from lessonkit_build.evaluation.jobs import Jobs
from lessonkit_build.markdown.maths import Maths
from lessonkit_build.markdown.notebooks import read_notebook
from lessonkit_build.markdown.record import Record
from lessonkit_build.site import theme
from lessonkit_build.site.dead_links import dead_in_raw_html, noting_dead_links
from lessonkit_build.site.finisher import Finisher, root_of
from lessonkit_build.site.fragments import EXTENSION, Fragments
from lessonkit_build.site.lesson import Lesson
from lessonkit_build.site.outline import Outline
from lessonkit_build.site.policy import require_own_files
from lessonkit_build.site.preview import KeptPages, Method
from lessonkit_build.site.search import favour_chapters
from lessonkit_build.site.wheel import wheel_address
from lessonkit_build.sources import package_folder
from lessonkit_build.toolchain import WEB, Toolchain

POLL_SECONDS = 0.2


class LessonConfig(base.Config):  # type: ignore[no-untyped-call]
    name = options.Optional(options.Type(str))
    packages = options.ListOfItems(options.Type(str), default=[])
    macros = options.DictOfItems(options.Type(str), default={})


@contextlib.contextmanager
def _reported() -> Iterator[None]:
    """MkDocs prints its own errors without a traceback."""
    try:
        yield
    except LessonError as error:
        raise PluginError(str(error)) from None


class LessonPlugin(BasePlugin[LessonConfig]):  # type: ignore[no-untyped-call]
    serving = False
    kept: KeptPages | None = None

    def __init__(self) -> None:
        self.ending = contextlib.ExitStack()

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"

    @event_priority(-50)
    @_reported()
    def on_config(self, config: MkDocsConfig) -> None:
        self.project = Path(config.config_file_path).parent.resolve()
        self.cache = Cache.of_project(self.project)
        Toolchain.of.cache_clear()
        last = vars(self).get("jobs")
        self.jobs = Jobs(self.project, self.config.packages, self.cache)
        self.ending.callback(self.jobs.close)
        if last and last.project == self.project:
            # They run while the Markdown is read.
            self.jobs.expect(last.asked)
        self.records: dict[str, Record] = {}
        self.dead_links: list[LessonError] = []
        self._set_up_theme(config)
        with self._source(config.config_file_path).blaming("$"):
            config.nav = theme.with_plain_maths(config.nav)
        config.use_directory_urls = False
        links = config.validation.links
        links.anchors = links.unrecognized_links = links.absolute_links = links.not_found
        if not self.serving:
            self.ending.enter_context(noting_dead_links(self.records, self.dead_links))
        added = [*theme.EXTENSIONS, EXTENSION]
        config.markdown_extensions += [n for n in added if n not in config.markdown_extensions]
        # Material styles no other kind of tab.
        config.mdx_configs.setdefault("pymdownx.tabbed", {})["alternate_style"] = True
        config.mdx_configs[EXTENSION] = {
            "macros": self.config.macros,
            "project": str(self.project),
            "record": lambda: self.record,
        }

    def _set_up_theme(self, config: MkDocsConfig) -> None:
        file = Path(config.config_file_path)
        if config.theme.name != "material":
            raise LessonError(f"{file.name}: A lesson needs `theme: material`.")
        used = [*(config.theme.get("features") or []), *config.extra]
        theme.check_theme(Path(get_theme_dir("material")), used, self._source(file))
        # The page's policy forbids other hosts: those of the web fonts, and of the offline shim.
        config.theme["font"] = False
        polyfills = config.extra.get("polyfills", [])
        config.extra["polyfills"] = [url for url in polyfills if "iframe-worker" not in url]
        config.theme["palette"] = config.theme.get("palette") or theme.PALETTE
        if not config.site_url:
            config.theme.static_templates.discard("sitemap.xml")
            config.theme.dirs.insert(bool(config.theme.custom_dir), str(theme.WITHOUT_ADDRESS))

    @event_priority(-50)
    @_reported()
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for file in list(files):
            if _is_unused(file, config):
                files.remove(file)
            elif file.is_documentation_page():
                # Pages refer to each other, so even `--dirty` must read them all.
                file.is_modified = lambda: True  # type: ignore[method-assign]
            elif file.is_css() and file.src_dir == config.docs_dir and _is_shipped(file):
                sheet = self._source(str(file.abs_src_path))
                require_own_files("<style>" + sheet.text.replace("<", ""), sheet)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.nav = nav
        # Compiling templates is much of a rebuild.
        self.compiled = FileSystemBytecodeCache(str(self.cache.folder("templates", lambda _: None)))
        effects: list[Method] = []
        if (
            isinstance(api := config.plugins.get("mkdocstrings"), MkdocstringsPlugin)
            and api.config.enabled
        ):
            api.get_handler("python").env.bytecode_cache = self.compiled
            effects += [(api.handlers, "get_handler"), (api.handlers.inventory, "register")]
        if references := config.plugins.get("autorefs"):
            effects.append((references, "register_anchor"))
        if self.serving:
            self.kept = self.kept or KeptPages(self.cache.root)
            settings = (
                dict(config),
                [getattr(each, "config", None) for each in config.plugins.values()],
            )
            inputs = [*files], Toolchain.of(self.cache).bundles
            self.kept.begin(config.markdown_extensions, [settings, inputs], effects)
            if search := getattr(config.plugins.get("material/search"), "search_index", None):
                search.add_entry_from_context = functools.partial(self.kept.index, search)

    @event_priority(-50)
    def on_pre_page(self, page: Page, /, **_: object) -> None:
        file = page.file
        source = self._source(file.abs_src_path) if file.abs_src_path else Source(file.src_uri)
        self.record = self.records[file.src_uri] = Record(source, page.url)
        if _is_notebook(file):
            # mkdocs-jupyter picks the notebooks, and has put its own rendering here.
            vars(page).pop("render", None)
        if self.kept and self.serving:
            vars(page).setdefault("render", functools.partial(self.kept.render, page, self.record))

    def on_page_read_source(self, /, *, page: Page, **_: object) -> str | None:
        if not _is_notebook(page.file):
            return None
        wheel = root_of(self.record) + wheel_address(self.config.packages)
        name = f"{Path(page.file.src_uri).stem}.ipynb"
        return read_notebook(self.record.source).markdown(name, wheel)

    @_reported()
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        in_order = {page.file.src_uri: self.records[page.file.src_uri] for page in self.nav.pages}
        toolchain = Toolchain.of(self.cache)
        fragments = Fragments(config.markdown_extensions, config.mdx_configs, toolchain.bundles)
        others = {file.src_uri for file in files if _is_shipped(file)}
        lesson = Lesson(self.jobs, Outline(in_order | self.records, others), fragments)
        name, maths = self.config.name or config.site_name, Maths(toolchain, self.config.macros)
        icon = config.theme.get("logo") or config.theme["favicon"]
        self.finisher = Finisher(lesson, maths, name, icon, preview=self.serving)
        env.bytecode_cache = self.compiled
        theme.add_templates(env)
        self.templates = env

    def on_template_context(self, context: Any, /, **_: object) -> None:
        context["lesson"] = self.finisher.context(None, context["base_url"].rstrip("/") + "/")

    def on_page_context(self, context: Any, /, *, page: Page, **_: object) -> None:
        self.record = self.records[page.file.src_uri]
        context["lesson"] = self.finisher.context(self.record, root_of(self.record))

    @event_priority(200)
    @_reported()
    def _finish_page(self, output: str, /, **_: object) -> str:
        return self.finisher.finish(output, self.record)

    @event_priority(-200)
    @_reported()
    def _check_page(self, output: str, /, **_: object) -> None:
        self.finisher.check(output, self.record)

    on_post_page = CombinedEvent(_finish_page, _check_page)

    # After the search plugin has written its index, and before the offline plugin copies it.
    @event_priority(-50)
    def _tune_search(self, *, config: MkDocsConfig) -> None:
        favour_chapters(self.finisher.lesson, Path(config.site_dir))

    @event_priority(-200)
    @_reported()
    def _write_the_rest(self, *, config: MkDocsConfig) -> None:
        site = Path(config.site_dir)
        render = self.templates.get_template("embed.html").render
        self.finisher.write_framed(
            site, functools.partial(render, config=config, nav=self.nav, page=None)
        )
        self.finisher.write(site)
        for page in [] if self.serving else self.records.values():
            self.dead_links += dead_in_raw_html(page, site)
        if self.dead_links:
            raise LessonError("\n".join(map(str, self.dead_links)))
        self.on_shutdown()

    on_post_build = CombinedEvent(_tune_search, _write_the_rest)

    def on_build_error(self, *, error: Exception) -> None:
        self.on_shutdown()
        if isinstance(error, LessonError):
            # It came from the extension, and MkDocs has printed it.
            raise Abort("Aborted with a BuildError!")

    def on_shutdown(self) -> None:
        """Also after Ctrl-C, when jobs may still be waiting to start."""
        self.ending.close()

    def on_serve(self, server: LiveReloadServer, /, **_: object) -> None:
        packages = map(package_folder, ["lessonkit", *self.config.packages])
        for folder in [self.project / "demos", *packages, WEB / "src", WEB / "styles"]:
            if folder.is_dir():
                server.watch(str(folder))
        # MkDocs looks for changes only twice a second.
        for watcher in server.observer.emitters:
            watcher._timeout = POLL_SECONDS
        # Otherwise each rebuild searches all that has been imported for garbage, several times.
        gc.collect()
        gc.freeze()

    def _source(self, file: Path | str) -> Source:
        name = Path(os.path.relpath(Path(file).resolve(), self.project)).as_posix()
        return Source(name, Path(file).read_text(encoding="utf-8-sig", errors="replace"))


def _is_notebook(file: File) -> bool:
    return file.is_documentation_page() and file.src_uri.endswith((".py", ".ipynb"))


def _is_shipped(file: File) -> bool:
    return bool(file.inclusion.is_included())  # type: ignore[no-untyped-call]


def _is_unused(file: File, config: MkDocsConfig) -> bool:
    """The theme's source maps, stemmers for other languages, and a sitemap with no address."""
    stemmer = "/lunr/" in file.src_uri and config.theme.get("language") == "en"
    unused = stemmer or file.src_uri.endswith(".map") or file.src_uri == "sitemap.xml"
    return unused and file.src_dir in config.theme.dirs
