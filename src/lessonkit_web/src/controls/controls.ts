/** The values behind a set of controls, kept in step with their inputs and within their ranges. */

import { fill, find, messageOf, onAction, setText } from "../dom";
import {
  type Control,
  defaultsOf,
  nearestAllowed,
  type Point,
  refusal,
  type Value,
  type Values,
} from "./control";
import { controlMarkup, stepText } from "./markup";
import { OwnPhoto } from "./own-photo";
import { listenToPads, showDrawing } from "./pad";
import { prepareBoxes, readPoint } from "./point";

export class Controls {
  /** Replaced, never changed, so that a figure can tell by identity whether it is current. */
  values: Values;
  readonly photo: OwnPhoto;
  /** Where a control that is dragged or stepped towards `value` comes to rest. */
  settle = (_name: string, value: Value): Value => value;

  constructor(
    readonly element: HTMLElement,
    public all: Control[],
    private onChange: () => void,
  ) {
    this.values = defaultsOf(all);
    this.photo = new OwnPhoto(this);
    // The reader may have moved them before this script ran.
    for (const control of all) this.values = { ...this.values, ...this.entered(control) };
    this.display();
    element.addEventListener("input", (event) => this.onInput(event));
    element.addEventListener("change", (event) => this.onCommit(event));
    prepareBoxes(element);
    listenToPads(this);
    onAction(element, {
      press: (source) => {
        const { name } = this.controlAt(source);
        this.set(name, Number(this.values[name]) + 1);
      },
    });
  }

  controlAt(target: EventTarget | null): Control {
    const name = (target as Element).closest<HTMLElement>(".lk-control")?.dataset.name;
    return this.all.find((control) => control.name === name) as Control;
  }

  boxOf({ name }: Control): HTMLElement {
    return find(this.element, `[data-name="${CSS.escape(name)}"]`);
  }

  /** Takes anything, and keeps the nearest value that is allowed. */
  set(name: string, value: unknown): void {
    const control = this.all.find((each) => each.name === name);
    if (control?.kind === "slider") this.assign(control.sets);
    const allowed = this.allowed(name, String(value))[name];
    this.assign(allowed === undefined ? {} : { [name]: this.settle(name, allowed) });
  }

  /** The values that a suggestion or a table's cell stands for. */
  choose(source: HTMLElement): void {
    const setting = Object.entries(JSON.parse(source.dataset.sets ?? "{}"));
    const given = setting.map(([name, value]) => this.allowed(name, String(value)));
    this.assign(Object.assign({}, ...given));
  }

  /** Takes values that are known to be allowed. The input that is being typed in is left alone. */
  assign(changes: Values, typedIn?: Control): void {
    const differs = ([name, value]: [string, unknown]) =>
      value !== this.values[name] &&
      !(Array.isArray(value) && `${value}` === `${this.values[name]}`);
    const changed = Object.entries(changes).some(differs);
    if (changed) this.values = { ...this.values, ...changes };
    this.display(this.all.filter((control) => control !== typedIn));
    if (changed) this.onChange();
  }

  /** A link's setting. What it leaves out goes to its default, but the reader's pictures stay. */
  apply(setting: [name: string, text: string][]): void {
    const given = Object.assign({}, ...setting.map(([name, text]) => this.allowed(name, text)));
    const others = this.all.filter(({ kind }) => kind !== "drawing");
    this.assign({ ...defaultsOf(others), ...this.photo.beside(given), ...given });
  }

  reset(): void {
    this.photo.forget();
    this.replace(this.all, defaultsOf(this.all));
  }

  /** Shows other controls, or the same ones at other values. */
  replace(all: Control[], values: Values): void {
    if (JSON.stringify(all) !== JSON.stringify(this.all)) {
      fill(this.element, ...all.map(controlMarkup));
    }
    [this.all, this.values] = [all, values];
    this.display();
  }

  /** The values for `all`: the reader's own, where a control has stayed as it was. */
  carriedTo(all: Control[]): Values {
    const known = new Set(this.all.map((control) => JSON.stringify(control)));
    const kept = all.filter((control) => known.has(JSON.stringify(control)));
    const values = kept.map(({ name }) => [name, this.values[name]]);
    return { ...defaultsOf(all), ...Object.fromEntries(values) };
  }

  private onInput({ target }: Event): void {
    const control = this.controlAt(target);
    if (control.kind === "photo") return;
    const chosen = this.photo.chosenIn(control, target as HTMLSelectElement);
    const entered = this.entered(control);
    if (control.kind === "textbox") {
      const typed = (target as HTMLInputElement).value;
      setText(find(this.boxOf(control), ".lk-note"), refusal(control, typed));
    }
    if (isTyped(control)) this.assign(entered, control);
    else if (control.kind === "slider") this.set(control.name, entered[control.name]);
    else this.assign({ ...chosen, ...entered });
  }

  private onCommit({ target }: Event): void {
    const control = this.controlAt(target);
    if (control.kind !== "point") return;
    const note = find(this.boxOf(control), ".lk-note");
    try {
      readPoint(this.typedIn(control), control);
      setText(note, "");
    } catch (error) {
      setText(note, messageOf(error));
    }
  }

  private allowed(name: string, text: string): Values {
    const control = this.all.find((each) => each.name === name);
    const value = control && nearestAllowed(control, text);
    return value === undefined ? {} : { [name]: value };
  }

  private typedIn(control: Point): string[] {
    return this.inputsOf(control).map((input) => input.value);
  }

  private inputsOf(control: Control): HTMLInputElement[] {
    return [...this.boxOf(control).querySelectorAll<HTMLInputElement>("input, select")];
  }

  /** Its value as its inputs have it, or nothing if they hold none. */
  private entered(control: Control): Values {
    const [input] = this.inputsOf(control);
    if (control.kind === "switch") return { [control.name]: Boolean(input?.checked) };
    if (control.kind !== "point") return this.allowed(control.name, input?.value ?? "");
    try {
      return this.allowed(control.name, String(readPoint(this.typedIn(control), control)));
    } catch {
      return {};
    }
  }

  private display(controls = this.all): void {
    for (const control of controls) {
      const [box, value] = [this.boxOf(control), this.values[control.name] ?? null];
      if (control.kind === "drawing") showDrawing(box, control, value);
      else if (control.kind === "switch")
        find<HTMLInputElement>(box, "input").checked = Boolean(value);
      else if (control.kind !== "photo") {
        for (const [index, input] of this.inputsOf(control).entries()) {
          input.value = String([value].flat()[index]);
        }
      }
      if (isTyped(control)) setText(find(box, ".lk-note"), "");
      if (control.kind === "slider")
        setText(find(box, ".lk-value"), stepText(Number(value), control.step));
    }
    this.photo.display();
  }
}

function isTyped({ kind }: Control): boolean {
  return kind === "point" || kind === "textbox";
}
