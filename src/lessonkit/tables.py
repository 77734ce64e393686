"""A table: rows of cells, which can hold a bar or set controls."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from lessonkit import described
from lessonkit.colors import Color, checked_color
from lessonkit.controls import plain_setting
from lessonkit.described import Cell, Panel
from lessonkit.lettering import lettered
from lessonkit.marks import share

MAX_CELLS = 500

Entry = str | Cell | Sequence[str | Cell]


def cell(
    text: object,
    color: Color = "ink",
    *,
    bar: float | None = None,
    sets: Mapping[str, Any] | None = None,
) -> Cell:
    """Words for a `table`, with a bar behind them that fills the share `bar` of their column.

    With `sets`, the cell is a button that gives those controls those values: `{"word": "cat"}`.
    """
    return {
        "text": lettered(text),
        "color": checked_color(color),
        "bar": None if bar is None else share("bar", bar),
        "sets": plain_setting(sets),
    }


def table(
    title: str,
    rows: Sequence[Sequence[Entry]],
    *,
    headings: Sequence[str] = (),
    widths: Sequence[float] = (),
    lines: int = 0,
) -> Panel:
    """Rows of entries. An entry is a string, a `cell`, or a list of them that share a column.

    Args:
        title: Written above the table. It may be empty.
        rows: Each with one entry for every column.
        headings: One for each column.
        widths: The columns' widths, in any unit. By default they are equal.
        lines: Keep room for this many rows, so that the page holds still when there are fewer.
    """
    if not isinstance(title, str):
        raise TypeError("table takes its title first: table('Title', [['a', 'b'], ['c', 'd']])")
    if any(isinstance(row, str | dict) for row in rows):
        raise TypeError("each row of a table is a list of entries: [['a', 'b'], ['c', 'd']]")
    counts = {len(each) for each in (*rows, headings, widths)} - {0}
    if len(counts) > 1:
        raise ValueError(f"rows, headings and widths must have one length; got {sorted(counts)}")
    sizes = [float(width) for width in widths] or [1.0] * max(counts, default=1)
    if not all(0 < size < float("inf") for size in sizes):
        raise ValueError(f"widths must be positive; got {sizes}")
    panel: described.Table = {
        "kind": "table",
        "title": lettered(title),
        "rows": [[_cells(entry) for entry in row] for row in rows],
        "headings": [lettered(heading) for heading in headings],
        "widths": [round(size / sum(sizes), 4) for size in sizes],
        "lines": max(int(lines), len(rows)),
    }
    if (count := max(len(cells_of(panel)), panel["lines"])) > MAX_CELLS:
        raise ValueError(f"the table has {count:,} cells; the limit is {MAX_CELLS}")
    return panel


def cells_of(panel: described.Table) -> list[Cell]:
    return [each for row in panel["rows"] for entry in row for each in entry]


def _cells(entry: Entry) -> list[Cell]:
    parts: Sequence[Any] = entry if isinstance(entry, list | tuple) else [entry]
    if any(isinstance(part, dict) and "sets" not in part for part in parts):
        raise TypeError("a table is made of strings and the results of cell()")
    return [part if isinstance(part, dict) else cell(part) for part in parts]  # type: ignore[misc]
