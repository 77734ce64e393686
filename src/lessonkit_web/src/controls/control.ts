/** Controls, as `lessonkit.controls` describes them, and the values that each allows. */

import type { Pair } from "../figure/geometry";

interface Labelled<Kind, Default> {
  kind: Kind;
  name: string;
  label: string;
  symbol: string;
  color: string;
  default: Default;
}

export type Slider = Labelled<"slider", number> & {
  low: number;
  high: number;
  step: number;
  play: boolean;
  sets: Values;
};
export type Switch = Labelled<"switch", boolean>;
export type Choice = Labelled<"choice", string | number> & { options: (string | number)[] };
export type TextBox = Labelled<"textbox", string> & {
  suggestions: string[];
  longest: number;
  letters: boolean;
};
export type Point = Labelled<"point", Pair> & { x: Pair; y: Pair; step: number };
export type Button = Labelled<"button", number>;
export type Photo = Labelled<"photo", null> & {
  longest: number;
  instead_of: string | null;
  sets: Values;
};
/** A preset is base64, a byte a pixel. */
export type Drawing = Labelled<"drawing", string> & {
  size: number;
  presets: Record<string, string>;
};
export type Control = Slider | Switch | Choice | TextBox | Point | Button | Photo | Drawing;

/** `rgba` is base64, four bytes a pixel. */
export type Photograph = { width: number; height: number; rgba: string };
export type Value = number | boolean | string | Pair | Photograph | { pixels: string } | null;
export type Values = Record<string, Value>;

export function defaultsOf(controls: Control[]): Values {
  return Object.fromEntries(controls.map((control) => [control.name, control.default]));
}

export function hasPad(controls: Control[]): boolean {
  return controls.some(({ kind }) => kind === "drawing");
}

/** Takes any text, such as a link's. A photograph cannot be given as text. */
export function nearestAllowed(control: Control, text: string): Value | undefined {
  switch (control.kind) {
    case "slider":
      return snapped(text, [control.low, control.high], control.step, control.low);
    case "point": {
      const [across = "", up = ""] = text.split(",");
      const [x, y] = [
        snapped(across, control.x, control.step),
        snapped(up, control.y, control.step),
      ];
      return x === undefined || y === undefined ? undefined : [x, y];
    }
    case "switch":
      return text === "true" ? true : text === "false" ? false : undefined;
    case "choice":
      return control.options.find((option) => String(option) === text);
    case "textbox":
      return (!refusal(control, text) && text.trim()) || undefined;
    case "button":
      return snapped(text, [0, 2 ** 31 - 1], 1);
    case "drawing":
      return Object.hasOwn(control.presets, text) ? text : drawn(text, control.size);
    case "photo":
      return undefined;
  }
}

/** Why a box does not take this text, if it does not. */
export function refusal({ longest, letters }: TextBox, text: string): string {
  if ([...text.trim()].length > longest) return `At most ${longest} characters.`;
  return letters && /[^\p{L} '’-]/u.test(text.trim()) ? "Letters only." : "";
}

function drawn(pixels: string, size: number): Value | undefined {
  try {
    const bytes = atob(pixels);
    return bytes.length === size * size ? { pixels: btoa(bytes) } : undefined;
  } catch {
    return undefined;
  }
}

function snapped(text: string, [low, high]: Pair, step: number, origin = 0): number | undefined {
  const value = text.trim() ? Number(text) : Number.NaN;
  if (Number.isNaN(value)) return undefined;
  const steps = Math.round((value - origin) / step);
  const nearest = Math.min(high, Math.max(low, origin + steps * step));
  return Number(nearest.toFixed(12)) + 0;
}
