/** SVG elements, made alike in the browser and, on linkedom, at build. */

import { runsOf } from "./lettering";

type Attributes = Record<string, string | number | undefined>;

export function svg(
  tag: string,
  attributes: Attributes,
  children: (Node | string)[] = [],
): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** The contents of a `text` element whose font has this `size`. */
export function spansOf(words: string, size: number): (Element | string)[] {
  // Firefox has no baseline-shift, so each run moves from where the last one ended.
  let level = 0;
  return runsOf(words).map(({ text, style }) => {
    const dy = size * (style === "sub" ? 0.22 : style === "sup" ? -0.36 : 0) - level;
    level += dy;
    if (style === "plain" && !dy) return text;
    return svg("tspan", { class: `lk-${style}`, dy: dy || undefined }, [text]);
  });
}

/** Drops Plot's stylesheet, and its labels on groups, which screen readers cannot use. */
export function bare(svg: Element, className: string): Element {
  svg.querySelector("style")?.remove();
  for (const name of ["font-family", "font-size"]) svg.removeAttribute(name);
  for (const group of svg.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  svg.setAttribute("class", className);
  return svg;
}

/** Makes `shown` like `wanted`, which stays whole. Kept nodes spare most styling and layout. */
export function reshape(shown: ChildNode, wanted: ChildNode): void {
  if (shown.isEqualNode(wanted)) return;
  if (
    !(shown instanceof Element && wanted instanceof Element) ||
    shown.tagName !== wanted.tagName
  ) {
    shown.replaceWith(wanted.cloneNode(true));
    return;
  }
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name) ?? "";
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  let [old, next] = [shown.firstChild, wanted.firstChild];
  while (old || next) {
    const pair = [old, next] as const;
    [old, next] = [old?.nextSibling ?? null, next?.nextSibling ?? null];
    if (pair[0] && pair[1]) reshape(pair[0], pair[1]);
    else if (pair[1]) shown.append(pair[1].cloneNode(true));
    else pair[0]?.remove();
  }
}
