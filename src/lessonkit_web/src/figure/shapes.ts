/** Draws each kind of mark with Observable Plot. */

import * as Plot from "@observablehq/plot";
import { type Geometry, lengthOf, type Pair } from "./geometry";
import { bare, svg } from "./svg";
import { footed } from "./trace";
import { type Column, type Contours, colorOf, type Dots, type Shape, type Stroked } from "./view";

/** Room beyond the axes, so that a dot on the edge is drawn whole. */
const BLEED = 5;
/** More dots than this are drawn as a few paths, which is several times faster. */
const CROWD = 30;
const LAYERS = 8;
const [OUTLINE, PAPER] = [1.4, "var(--lk-paper)"];

/** The groups that each shape was last drawn as, by its data. They hold while the scales do. */
export type Drawings = Map<string, SVGElement[]>;

/** An inner svg over the frame, which cuts off whatever leaves it. */
export function drawShapes(
  shapes: Shape[],
  geometry: Pick<Geometry, "x" | "y">,
  drawings: Drawings = new Map(),
): Element {
  const { x, y } = geometry;
  const drawn: Drawings = new Map();
  const marks = shapes.map((shape) => {
    const key = JSON.stringify(shape);
    const groups = drawings.get(key) ?? [];
    drawn.set(key, groups);
    if (drawings.delete(key)) return groups.map((group) => () => group);
    return marksOf(shape, geometry, renderInto(groups, shape));
  });
  const plot = Plot.plot({
    document,
    width: lengthOf(x) + 2 * BLEED,
    height: lengthOf(y) + 2 * BLEED,
    margin: BLEED,
    x: { type: x.type, domain: x.domain, axis: null },
    y: { type: y.type, domain: y.domain, axis: null },
    r: { type: "identity" },
    color: { type: "identity" },
    marks,
  });
  drawings.clear();
  for (const [key, groups] of drawn) drawings.set(key, groups);
  plot.setAttribute("x", String(x.range[0] - BLEED));
  plot.setAttribute("y", String(y.range[1] - BLEED));
  return bare(plot, "lk-shapes");
}

/** A small likeness of a mark, centred on a point, for a label that cannot stand beside it. */
export function drawSwatch(mark: Shape, [x, y]: Pair): Element {
  return drawShapes([likenessOf({ ...mark, opacity: 1 })], {
    x: { type: "linear", domain: [-8, 8], range: [x - 8, x + 8] },
    y: { type: "linear", domain: [-5, 5], range: [y + 5, y - 5] },
  });
}

function likenessOf(mark: Shape): Shape {
  const square = { x: [-5, 5, 5, -5], y: [-5, -5, 5, 5] };
  switch (mark.kind) {
    case "dots":
      return { ...mark, x: [0], y: [0], radius: 3.5 };
    case "stems":
      return { ...mark, x: [0], y: [3], y0: [-6] };
    case "bars":
      return { ...mark, x: [0], y: [5], y0: [-5], width: 10 };
    case "area":
      return { ...mark, x: [-5, 5], y: [5, 5], y0: [-5, -5] };
    case "polygon":
      return { ...mark, ...square };
    case "contours":
      return { ...mark, ...square, kind: "polygon", dash: "solid", width: 1 };
    case "arrows":
    case "segments":
      return { ...mark, x0: [-8], y0: [0], x: [8], y: [0] };
    case "line":
    case "vline":
    case "hline":
      return { ...mark, kind: "hline", y: [0] };
    case "text":
      return mark;
  }
}

function renderInto(groups: SVGElement[], mark: Shape): Plot.RenderFunction {
  return (index, scales, values, dimensions, context, next) => {
    const group = next?.(index, scales, values, dimensions, context);
    if (!group) return null;
    group.setAttribute("data-color", mark.color);
    const shown = mark.kind === "contours" ? cutToGrid(group, mark, scales) : group;
    groups.push(shown);
    return shown;
  };
}

function marksOf(
  mark: Shape,
  { y: scale }: Pick<Geometry, "y">,
  render: Plot.RenderFunction,
): Plot.Markish {
  const [color, { opacity }] = [colorOf(mark.color), mark];
  // Each item is faint by itself, so that a crowd of them shows as darker.
  const tint = (strength: number) => ({ render, fill: color, fillOpacity: strength * opacity });
  const stroke = ({ dash, width }: Stroked) => ({
    ...{ render, stroke: color, strokeOpacity: opacity, strokeWidth: width },
    strokeDasharray: {
      solid: undefined,
      dashed: `4 ${3 + width}`,
      dotted: `0.1 ${2.5 + 1.2 * width}`,
    }[dash],
  });
  const thin = (width: number) => stroke({ dash: "solid", width });
  const outline = (width: number) => ({ ...thin(width), fill: PAPER });
  if (mark.kind === "vline") return Plot.ruleX(mark.x, stroke(mark));
  if (mark.kind === "hline") return Plot.ruleY(mark.y, stroke(mark));
  const { x, y } = mark;
  switch (mark.kind) {
    case "line":
      return [
        Plot.line(x, { x, y, ...stroke(mark) }),
        mark.markers ? Plot.dot(x, { x, y, r: mark.markers, ...tint(1) }) : null,
      ];
    case "area":
      return Plot.areaY(x, { x, y1: footed(mark.y0, scale), y2: y, ...tint(0.13) });
    case "polygon": {
      let gaps = 0;
      const z = x.map((at, index) => (at === null || y[index] === null ? ++gaps : gaps));
      return Plot.line(x, { x, y, z, curve: "linear-closed", ...stroke(mark), ...tint(mark.fill) });
    }
    case "dots":
      if (x.length > CROWD && !(mark.hollow && opacity < 1)) return crowdOf(mark, render);
      return Plot.dot(x, { x, y, r: mark.radius, ...(mark.hollow ? outline(OUTLINE) : tint(1)) });
    case "arrows": {
      const head = { headAngle: 52, headLength: 2.2 + 7.5 / mark.width };
      return Plot.arrow(x, { x1: mark.x0, y1: mark.y0, x2: x, y2: y, ...stroke(mark), ...head });
    }
    case "segments":
      return Plot.link(x, { x1: mark.x0, y1: mark.y0, x2: x, y2: y, ...stroke(mark) });
    case "bars": {
      const edge = (side: number) => x.map((at) => (at === null ? at : at + side * mark.width));
      const sides = { x1: edge(-0.5), x2: edge(0.5), y1: footed(mark.y0, scale), y2: y };
      return Plot.rect(x, { ...sides, ...(mark.hollow ? outline(OUTLINE) : tint(0.85)) });
    }
    case "stems": {
      const tips = (zero: boolean) => ({ x, y, filter: y.map((at) => (at === 0) === zero) });
      return [
        Plot.ruleX(x, { x, y1: footed(mark.y0, scale), y2: y, ...thin(1.25) }),
        Plot.dot(x, { ...tips(false), r: mark.radius, ...tint(1) }),
        Plot.dot(x, { ...tips(true), r: 0.85 * mark.radius, ...outline(1) }),
      ];
    }
    case "contours":
      return Plot.contour(mark.values, {
        ...{ width: x.length, height: y.length },
        thresholds: mark.levels.filter((level) => level !== null),
        ...cellEdges(x, "x"),
        ...cellEdges(y, "y"),
        ...{ ...thin(1), ...tint(mark.fill), strokeOpacity: (mark.fill ? 0.55 : 0.8) * opacity },
      });
    case "text":
      // It is written with the labels, which keep off each other.
      return null;
  }
}

/** A path of no length, with round ends, is a dot. A ring is two coats of it. */
function crowdOf({ x, y, radius, hollow, color, opacity }: Dots, render: Plot.RenderFunction) {
  const coats = [
    { stroke: colorOf(color), "stroke-width": 2 * radius + (hollow ? OUTLINE : 0) },
    ...(hollow ? [{ stroke: PAPER, "stroke-width": Math.max(0, 2 * radius - OUTLINE) }] : []),
  ];
  const asPaths: Plot.RenderFunction = (index, scales, values, ...rest) => {
    // Dots darken and cover each other only if they lie in different paths.
    const layers: string[] = new Array(LAYERS).fill("");
    for (const at of index) {
      layers[at % LAYERS] += `M${values.x?.[at].toFixed(2)},${values.y?.[at].toFixed(2)}Z`;
    }
    const group = render([], scales, values, ...rest);
    group?.append(...layers.flatMap((d) => coats.map((coat) => svg("path", { d, ...coat }))));
    return group;
  };
  return Plot.dot(x, { x, y, strokeOpacity: opacity, strokeLinecap: "round", render: asPaths });
}

/** Plot takes each value for the middle of a cell, so the grid reaches half a cell further. */
function cellEdges(middles: Column, axis: "x" | "y") {
  const [first, last] = [middles[0] ?? 0, middles.at(-1) ?? 0];
  const half = (last - first) / (middles.length - 1) / 2;
  return { [`${axis}1`]: first - half, [`${axis}2`]: last + half };
}

/** Each contour closes along the grid's outer edge, which is no level. */
function cutToGrid(group: SVGElement, grid: Contours, scales: Plot.ScaleFunctions) {
  const [[x, width], [y, height]] = (["x", "y"] as const).map((axis) => {
    const [first, last] = [scales[axis]?.(grid[axis][0]), scales[axis]?.(grid[axis].at(-1))];
    return [Math.min(first, last), Math.abs(last - first)];
  }) as [Pair, Pair];
  const viewBox = `${x} ${y} ${width} ${height}`;
  return svg("svg", { x, y, width, height, viewBox }, [group]) as SVGElement;
}
