"""What a lesson needs of Material for MkDocs, and the templates that add to it."""

from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader

from lessonkit.lettering import lettered
from lessonkit_build.errors import LessonError, Source
from lessonkit_build.toolchain import require_patches

HERE = Path(__file__).parent

# A 404 page can be served at any depth, so without the site's address it can link to nothing.
WITHOUT_ADDRESS = HERE / "no_address"

# What our templates, `search.py`, `preview.py` and `lessonkit_web/src/theme.ts` rely on.
PATCHES = {
    "base.html": [
        *(f"block {name} " for name in ("site_meta", "styles", "libs", "config", "hero")),
        *(f"block {name} " for name in ("htmltitle", "extrahead", "header", "tabs", "site_nav")),
        *(f"block {name} " for name in ("container", "footer", "scripts")),
        "partials/javascripts/base.html",
        "config.extra.polyfills",
    ],
    "partials/javascripts/base.html": ["__md_get=", "__md_set="],
    "partials/nav.html": ["partials/nav-item.html", '"__nav_"', "render(nav_item, path, 1)"],
    "partials/footer.html": ["partials/copyright.html"],
    "partials/header.html": ['for="__drawer"', 'for="__search"'],
    "partials/search.html": ['class="md-search"'],
    "assets/javascripts/bundle.*.js": [
        *("new Worker(", "new XMLHttpRequest", "search_index.json"),
        *('"no-js"', '"js-focus-visible"', '"data-md-color-switching"'),
        'name:"color-scheme"});document.head.appendChild(',
    ],
    "assets/javascripts/workers/search.*.js": [".fields)", ".boost"],
    "../plugins/search/plugin.py": [
        ".search_index.add_entry_from_context(page)",
        ".entries.append(",
    ],
}

PALETTE = [
    {
        "media": f"(prefers-color-scheme: {mode})",
        "scheme": scheme,
        "primary": "custom",
        "accent": "custom",
        "toggle": {"icon": f"material/weather-{icon}", "name": f"Switch to {other} mode"},
    }
    for mode, scheme, icon, other in [
        ("light", "default", "night", "dark"),
        ("dark", "slate", "sunny", "light"),
    ]
]

EXTENSIONS = [
    *("admonition", "attr_list", "smarty"),
    *("pymdownx.details", "pymdownx.superfences", "pymdownx.tabbed"),
]

# Settings of Material's that cannot work in a lesson, and why.
REFUSED = {
    "navigation.instant": "a page that is swapped in does not start its demos",
    "analytics": "the pages' content security policy blocks other hosts",
}


def check_theme(folder: Path, settings: list[str], source: Source) -> None:
    """`settings` are the names of the theme's features and extras that are in use."""
    require_patches("Material for MkDocs", folder, PATCHES)
    for name in REFUSED.keys() & settings:
        raise source.fault(name, f"Remove {name}: {REFUSED[name]}.")


def with_plain_maths(nav: Any) -> Any:
    """The navigation is not Markdown, so its titles take the simple maths of figures."""
    if isinstance(nav, list):
        return [with_plain_maths(each) for each in nav]
    if not isinstance(nav, dict):
        return nav
    try:
        return {lettered(title): with_plain_maths(each) for title, each in nav.items()}
    except ValueError as error:
        raise LessonError(f"A title in nav has maths that only a page can set ({error}).") from None


def add_templates(environment: Environment) -> None:
    """Each of ours wraps the theme's, or the author's, of the same name. It calls that `theme/`."""
    theirs: Any = environment.loader
    ours = FileSystemLoader(HERE / "templates")
    environment.loader = ChoiceLoader([ours, PrefixLoader({"theme": theirs}), theirs])
