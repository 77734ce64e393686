/** Small repairs to the page around the lesson. */

import { h } from "./dom";

const SCROLLERS = ".katex-display, .md-typeset pre > code, .md-typeset__scrollwrap";

export function adjustTheme(): void {
  postponeSearch();
  spareRestyling();
  searchWithoutKeys();
  focusScrollers();
  labelTableCells();
  enableHeaderKeys();
  unfoldForPrint();
  muteShortcuts();
  ignoreStrayDrops();
}

/**
 * Material stills all transitions while it sets the scheme, and names that in a tag. Each restyles
 * the whole page twice. `theme.css` does the work of the tag.
 */
function spareRestyling(): void {
  document.head.appendChild = (node) => {
    if (Reflect.get(node, "name") !== "color-scheme") document.head.append(node);
    return node;
  };
  document.body.setAttribute = (name, value) => {
    if (name === "data-md-color-switching" && document.readyState !== "complete") return;
    Element.prototype.setAttribute.call(document.body, name, value);
  };
}

/** Material turns the page at a single key, which is one slip away from any answer. */
function muteShortcuts(): void {
  document.addEventListener("keydown", (event) => {
    const atWork = (event.target as Element).closest?.("article :is(form, button, select)");
    if ((atWork ? /^[np.,sf/]$/ : /^[np.,]$/).test(event.key)) event.stopPropagation();
  });
}

/** A file that is dropped on the page would be opened in its place. */
function ignoreStrayDrops(): void {
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
  }
}

/** Whatever scrolls sideways must be reachable by keyboard, and nothing else should be a stop. */
function focusScrollers(): void {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  const watch = () => {
    for (const scroller of document.querySelectorAll(SCROLLERS)) observer.observe(scroller);
  };
  addEventListener("load", watch);
  for (const type of ["submit", "click"]) addEventListener(type, watch);
}

/** On a phone, a wide table is shown row by row, with each cell beside its heading. */
function labelTableCells(): void {
  for (const cell of document.querySelectorAll<HTMLTableCellElement>("table:not([class]) td")) {
    cell.dataset.label = cell.closest("table")?.rows[0]?.cells[cell.cellIndex]?.textContent ?? "";
  }
}

/** Material's menu and search buttons are labels, which a keyboard cannot press. */
function enableHeaderKeys(): void {
  document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
  for (const label of document.querySelectorAll<HTMLElement>("label.md-header__button[for]")) {
    const name = { __drawer: "Menu", __search: "Search" }[label.getAttribute("for") ?? ""];
    if (!name) continue;
    const key = h("button", { type: "button", class: "lk-header-key", "aria-label": name });
    key.append(...label.childNodes);
    key.onclick = () => label.click();
    // Material would take Enter for its search.
    key.addEventListener("keydown", (event) => event.key === "Enter" && event.stopPropagation());
    label.append(key);
  }
}

/** On paper a note cannot be unfolded. Material unfolds code too, so what was folded is marked. */
function unfoldForPrint(): void {
  addEventListener("beforeprint", () => {
    for (const code of document.querySelectorAll<HTMLDetailsElement>("details.lk-source")) {
      code.toggleAttribute("data-folded", !code.open);
    }
    const folded = document.querySelectorAll<HTMLDetailsElement>("details:not([open], .lk-source)");
    const unfold = (open: boolean) => {
      for (const details of folded) details.open = open;
    };
    unfold(true);
    addEventListener("afterprint", () => unfold(false), { once: true });
  });
}

/** Material listens for keys, and a λ is mostly pasted or picked from a panel. */
function searchWithoutKeys(): void {
  document.querySelector(".md-search")?.addEventListener("input", ({ target }) => {
    target?.dispatchEvent(new KeyboardEvent("keyup"));
  });
}

/** Material fetches and builds its search index as the page opens, when Python needs both. */
function postponeSearch(): void {
  const wanted = new Promise((resolve) => {
    for (const type of ["focusin", "pointerenter", "input"]) {
      document.querySelector(".md-search")?.addEventListener(type, resolve);
    }
    if (/[?&][qh]=/.test(location.search)) resolve(true);
  });
  globalThis.XMLHttpRequest = class extends XMLHttpRequest {
    private forSearch = false;
    override open(...given: [method: string, url: string | URL]): void {
      this.forSearch = String(given[1]).endsWith("search_index.json");
      super.open(...given);
    }
    override send(body?: XMLHttpRequestBodyInit | null): void {
      if (this.forSearch) void wanted.then(() => super.send(body));
      else super.send(body);
    }
  };
  if (!globalThis.Worker) return;
  globalThis.Worker = class extends Worker {
    override postMessage(message: unknown): void {
      void wanted.then(() => super.postMessage(message));
    }
  };
}
