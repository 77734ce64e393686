/** The places where each of a mark's labels might stand, and how well each would read. */

import { type Box, direction, holds, type Pair } from "./geometry";
import type { Trace } from "./trace";
import type { Shape } from "./view";

export interface Spot {
  /** The place on the mark that the label belongs to. */
  at: Pair;
  /** The way from there to the label, and how far. */
  towards: Pair;
  gap: number;
  cost: number;
}

export interface Label {
  text: string;
  spots: Spot[];
  /** Whether it names a whole mark, and so would do in a corner, with a swatch. */
  whole: boolean;
}

/** More items than this are a crowd, and a label beside one would seem to name only it. */
const FEW = 4;
const STOPS_ALONG = 16;
const UP_RIGHT: Pair = [Math.SQRT1_2, -Math.SQRT1_2];

/** `along` holds points on the visible part of the trace. */
export function labelsOf(mark: Shape, trace: Trace, along: Pair[], frame: Box): Label[] {
  const ends = trace.map((run) => atEnd(mark, run, frame));
  const names = "names" in mark ? mark.names : [];
  const labels = names.map((text, index) => ({ text, spots: ends[index] ?? [], whole: false }));
  const named = labels.filter(({ text, spots }) => text && spots.length);
  if (!mark.label || !along.length) return named;
  const spots = spotsOf(mark, trace.length <= FEW ? ends.flat() : [], along, trace.length <= FEW);
  return [...named, { text: mark.label, spots, whole: true }];
}

function spotsOf(mark: Shape, ends: Spot[], along: Pair[], few: boolean): Spot[] {
  switch (mark.kind) {
    case "dots":
    case "stems":
    case "bars":
    case "text":
      return ends;
    case "arrows":
      return few ? [...ends, ...beside(along, (share) => 1 + 4 * Math.abs(share - 0.55))] : [];
    case "contours":
      return [];
    case "segments":
      return few ? beside(along, (share) => 3 * Math.abs(share - 0.5)) : [];
    case "line":
      return [...ends.slice(-8), ...beside(along, (share) => 3 - 2 * share)];
    case "vline":
    case "hline":
      return beside(along, (share) => 4 * (1 - share));
    case "area":
    case "polygon":
      return beside(along, () => 0).map((spot) => ({ ...spot, cost: 1 + spot.towards[1] }));
  }
}

/** All round the end of a run, and best straight on from it. */
function atEnd(mark: Shape, run: Pair[], frame: Box): Spot[] {
  const [before, end] = [run.at(-2), run.at(-1)];
  if (!end || !holds(frame, end) || (mark.kind !== "line" && run.length > 4)) return [];
  if (mark.kind === "bars") {
    const [foot, near, far] = run as [Pair, Pair, Pair];
    const towards: Pair = [0, near[1] > foot[1] ? 1 : -1];
    return [{ at: [(near[0] + far[0]) / 2, near[1]], towards, gap: 2, cost: 0 }];
  }
  const [dx, dy] = before ? direction(before, end) : UP_RIGHT;
  const gap = 4 + ("radius" in mark ? mark.radius : 0);
  const close = [0, 1, -1, 2, -2, 3, -3, 4].map((eighths): Spot => {
    const angle = Math.atan2(dy, dx) + (eighths * Math.PI) / 4;
    const cost = Math.abs(eighths) * (before ? 1.2 : 0.4);
    return { at: end, towards: [Math.cos(angle), Math.sin(angle)], gap, cost };
  });
  if (before) return close;
  // A dot may lie in a crowd of other marks.
  return [...close, ...close.map((spot) => ({ ...spot, gap: gap + 14, cost: spot.cost + 7 }))];
}

/** On both sides of a line, at even stops. */
function beside(along: Pair[], costAt: (share: number) => number): Spot[] {
  return Array.from({ length: STOPS_ALONG }, (_, stop) => (stop + 0.5) / STOPS_ALONG).flatMap(
    (share) => {
      const index = Math.floor(share * along.length);
      const at = along[index] as Pair;
      const [dx, dy] = direction(along[index - 2] ?? at, along[index + 2] ?? at);
      return [1, -1].map((side): Spot => {
        const towards: Pair = [side * dy, -side * dx];
        // Above, or to the right, is where the eye looks first.
        return { at, towards, gap: 4, cost: costAt(share) + 0.3 * (towards[1] - towards[0] + 1) };
      });
    },
  );
}
