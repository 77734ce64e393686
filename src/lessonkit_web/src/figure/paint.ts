/** Brings a figure's elements up to date with a view, touching only what has changed. */

import { fill, find, h, setText } from "../dom";
import { geometryOf, type Size } from "./geometry";
import { gripsOf, type Settings } from "./grips";
import { layoutOf, styleOf } from "./layout";
import { lettering, signed } from "./lettering";
import type * as plot from "./plot";
import { reshape } from "./svg";
import { paintTable } from "./table";
import {
  type Color,
  colored,
  type Panel,
  type PicturePanel,
  type PlotPanel,
  type RowPanel,
  shapesOf,
  type View,
} from "./view";

export type Plotter = typeof plot;

const painted = new WeakMap<Element, Record<string, string>>();
const memories = new WeakMap<Element, plot.Memory>();

export function figureMarkup(): HTMLElement {
  return h(
    "div",
    { class: "lk-figure" },
    h(
      "div",
      { class: "lk-stage" },
      h("div", { class: "lk-panels" }),
      h("ul", { class: "lk-legend", "aria-label": "Legend" }),
      h("div", { class: "lk-readouts" }),
    ),
    h("p", { class: "lk-description lk-unseen" }),
  );
}

/** Everything but the plots, which need their sizes first. Returns each panel's canvas. */
export function paintLayout(figure: HTMLElement, view: View, plotter?: Plotter): HTMLElement[] {
  const [stage, panels] = [find(figure, ".lk-stage"), find(figure, ".lk-panels")];
  const layout = layoutOf(view);
  if (changed(stage, "layout", layout)) {
    stage.dataset.layout = layout.name;
    stage.setAttribute("style", styleOf(layout));
  }
  const kinds = view.panels.map(({ kind }) => kind);
  if (panels.dataset.kinds !== kinds.join(" ")) {
    panels.dataset.kinds = kinds.join(" ");
    fill(panels, ...kinds.map(panelMarkup));
  }
  const canvases = view.panels.map((panel, index) => {
    const element = panels.children[index] as HTMLElement;
    if (panel.kind === "picture") paintPicture(element, panel);
    else paintTitle(element, panel.title, "ink");
    if (panel.kind === "row") paintRow(find(element, ".lk-canvas"), panel);
    if (panel.kind === "table" && changed(element, "table", panel)) {
      paintTable(find(element, ".lk-canvas"), panel);
    }
    element.toggleAttribute("data-equal", panel.kind === "plot" && panel.equal);
    return find(element, ".lk-canvas");
  });
  setText(find(figure, ".lk-description"), view.description);
  if (plotter) paintLegend(find(figure, ".lk-legend"), view, plotter);
  paintReadouts(find(figure, ".lk-readouts"), view);
  return canvases;
}

export function paintPlot(
  canvas: HTMLElement,
  panel: PlotPanel,
  size: Size,
  plotter: Plotter,
  settings?: Settings,
) {
  const geometry = geometryOf(panel, size);
  const memory = memories.get(canvas) ?? { habits: new Map(), drawings: new Map() };
  memories.set(canvas, memory);
  if (changed(canvas, "axes", [geometry, { ...panel, title: "", marks: [] }])) {
    const axes = plotter.drawAxes(panel, geometry);
    axes.setAttribute("role", "img");
    canvas.querySelector(".lk-axes")?.remove();
    canvas.prepend(axes);
    memory.drawings.clear();
  }
  const axes = find(canvas, ".lk-axes");
  if (changed(axes, "title", panel.title)) axes.setAttribute("aria-label", nameOf(panel));
  if (changed(axes, "marks", panel.marks)) {
    const rings = gripsOf(panel, geometry, settings).map(({ at }) => at);
    const marks = plotter.drawMarks(panel, geometry, rings, memory);
    const before = axes.querySelector(".lk-marks");
    if (before) reshape(before, marks);
    else axes.append(marks.cloneNode(true));
  }
  return geometry;
}

function nameOf({ title, x, y }: PlotPanel): string {
  const subject = title || [y.label, x.label].filter(Boolean).join(" against ");
  return subject ? `Plot: ${subject.normalize("NFKC")}` : "Plot";
}

function changed(element: Element, part: string, data: unknown): boolean {
  const before = painted.get(element) ?? {};
  const now = JSON.stringify(data);
  painted.set(element, { ...before, [part]: now });
  return before[part] !== now;
}

function panelMarkup(kind: Panel["kind"]): HTMLElement {
  const isPicture = kind === "picture";
  const name = kind === "table" ? "table-panel" : isPicture || kind === "row" ? kind : "plot";
  return h(
    "div",
    { class: `lk-panel lk-${name}` },
    h("div", { class: "lk-title" }, h("span"), isPicture && h("a", { hidden: true }, "Save")),
    h("div", { class: "lk-canvas" }, isPicture && h("img")),
  );
}

function paintTitle(panel: HTMLElement, title: string, color: Color): void {
  if (!changed(panel, "title", [title, color])) return;
  const words = h("span", color === "ink" ? {} : colored(color), ...lettering(title));
  find(panel, ".lk-title > span").replaceWith(words);
}

function paintPicture(element: HTMLElement, panel: PicturePanel): void {
  paintTitle(element, panel.title, panel.color);
  const [image, link] = [find(element, "img"), find(element, "a")];
  if (panel.url.startsWith("data:image/png;base64,") && image.getAttribute("src") !== panel.url) {
    image.setAttribute("src", panel.url);
  }
  image.setAttribute("alt", panel.title.normalize("NFKC"));
  image.setAttribute("width", String(panel.width));
  image.setAttribute("height", String(panel.height));
  image.setAttribute("data-color", panel.color);
  link.toggleAttribute("hidden", !panel.saveAs);
  if (panel.saveAs) {
    link.setAttribute("href", image.getAttribute("src") ?? "");
    link.setAttribute("download", panel.saveAs.replace(/(\.png)?$/i, ".png"));
  }
}

function paintRow(canvas: HTMLElement, { items }: RowPanel): void {
  const signs = items.map((item) => typeof item === "string");
  if (changed(canvas, "signs", signs)) {
    const parts = signs.map((sign) =>
      sign ? h("span", { class: "lk-sign" }) : panelMarkup("picture"),
    );
    fill(canvas, ...parts);
  }
  items.forEach((item, index) => {
    const element = canvas.children[index] as HTMLElement;
    if (typeof item === "string") fill(element, ...lettering(item));
    else paintPicture(element, item);
  });
}

function paintLegend(legend: HTMLElement, view: View, plotter: Plotter): void {
  const marks = view.panels.flatMap((each) =>
    each.kind === "plot" && each.legend ? shapesOf(each) : [],
  );
  const byLabel = new Map(marks.filter((mark) => mark.label).map((mark) => [mark.label, mark]));
  const entries = [...byLabel].map(([label, mark]) =>
    h(
      "li",
      { "data-color": mark.color },
      plotter.drawKey(mark),
      h("span", {}, ...lettering(label)),
    ),
  );
  fill(legend, ...entries);
}

function paintReadouts(list: HTMLElement, { readouts }: View): void {
  const frames = readouts.map(({ name, label, color }) => ({ name, label, color }));
  if (changed(list, "frames", frames)) {
    const items = frames.map(({ name, label, color }) =>
      h(
        "label",
        {},
        h("span", {}, ...lettering(label)),
        // The description is announced instead, once the reader pauses.
        h("output", { name, "aria-live": "off", ...colored(color) }),
      ),
    );
    fill(list, ...items);
  }
  list.querySelectorAll("output").forEach((output, index) => {
    setText(output, signed(readouts[index]?.text ?? ""));
  });
}
