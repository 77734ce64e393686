/** Draws a plot as two layers: the axes hold still while the marks change. */

import type { Geometry, Pair } from "./geometry";
import { drawLabels, type Habits } from "./labels";
import { type Drawings, drawShapes, drawSwatch } from "./shapes";
import { svg } from "./svg";
import { type PlotPanel, type Shape, shapesOf } from "./view";

export { drawAxes } from "./axes";

/** What a plot keeps from one view to the next. */
export interface Memory {
  habits: Habits;
  drawings: Drawings;
}

/** `rings` are where the plot's handles stand, which labels keep clear of. Show only a copy. */
export function drawMarks(panel: PlotPanel, geometry: Geometry, rings: Pair[], memory: Memory) {
  const labels = drawLabels(panel, geometry, rings, memory.habits);
  return svg("g", { class: "lk-marks", "aria-hidden": "true" }, [
    drawShapes(shapesOf(panel), geometry, memory.drawings),
    ...labels,
  ]);
}

export function drawKey(mark: Shape): Element {
  const box = { class: "lk-key", viewBox: "-9 -7 18 14", "aria-hidden": "true" };
  return svg("svg", box, [drawSwatch(mark, [0, 0])]);
}
