/** `<lesson-demo>`: connects a demo's controls, buttons and editor to its driver. */

import { announce } from "../announce";
import { CodeBox } from "../code/box";
import { Console } from "../code/console";
import { defaultsOf, hasPad } from "../controls/control";
import { Controls } from "../controls/controls";
import { SettingLinks } from "../controls/link";
import { Player } from "../controls/player";
import { embedded, enable, find, findButton, onAction, setText } from "../dom";
import { Figure } from "../figure/figure";
import { savesData, whenIdle, whenNear, whenTouched } from "../near";
import { putAhead } from "../python/parts";
import { pool } from "../python/pool";
import { runtime } from "../site";
import { onStage } from "../stage/open";
import { Driver } from "./driver";
import { noteUse, startEarly } from "./habit";
import type { DemoData } from "./markup";
import { rehearse } from "./rehearsal";
import { statusOf } from "./status";
import { StoredViews } from "./stored";

const NOTICEABLE_MS = 300;

export class DemoElement extends HTMLElement {
  private demo = embedded<DemoData>(this);
  private controls = new Controls(find(this, "form"), this.demo.controls, () => this.onInput());
  private figure = new Figure(find(this, ".lk-figure"), this.controls);
  private console = new Console(find(this, ".lk-console"));
  private errors = { console: new Console(find(this, ".lk-errors")), shown: "" };
  private still = this.figure.withItsPixels(this.demo.view);
  private stored = new StoredViews(
    runtime().views[this.demo.name],
    defaultsOf(this.demo.controls),
    this.still,
  );
  private driver: Driver = new Driver(this.demo, {
    controls: this.controls,
    console: this.console,
    pool,
    packs: runtime().demos[this.demo.name] ?? [],
    stored: this.stored,
    show: (view) => this.figure.show(view),
    onChange: () => this.render(),
  });
  private player = new Player(this.controls, () => this.driver.current);
  readonly links: SettingLinks = new SettingLinks(
    this,
    this.controls,
    () => this.box.edited,
    () => {
      this.player.pause();
      this.onUse();
    },
  );
  private box = new CodeBox(find(this, ".lk-code"), {
    name: `demo:${this.demo.name}`,
    examples: [{ title: "", source: find(this, ".lk-source code").textContent ?? "" }],
    label: `Python source of the ${this.demo.name} demo`,
    onRun: () => this.run(),
    onChange: () => this.render(),
  });
  private editing = false;
  /** Whether the reader has done anything, and so expects to hear results. */
  private used = false;
  /** Whether the reader last pointed at a place, rather than asking for one more step. */
  private pointing = false;
  private overdue = { timer: 0, reached: false };

  connectedCallback(): void {
    if (this.atDefaults()) this.driver.acceptStill();
    // A figure that is far away leaves the processor to Python's start.
    whenNear(this, () => this.fitStill());
    queueMicrotask(() => pool.started.then(() => whenIdle(() => this.fitStill())));
    this.listen();
    const prepare = () => this.driver.prepare();
    if (savesData) {
      whenTouched(this, () => {
        this.loadStoredViews();
        prepare();
      });
    } else {
      this.loadStoredViews();
      whenNear(this, prepare);
      startEarly(prepare);
    }
    this.links.applyAddress();
    this.render();
  }

  private loadStoredViews(): void {
    // Without Plot the figure stays as it is, and the first live one reports the cause.
    putAhead(this.figure.prepareFor(this.still)).catch(() => {});
    void this.stored.load().then(() => this.catchUp());
  }

  /** Draws the build's figure at its true size, with handles. */
  private fitStill(): void {
    if (!this.figure.asked) this.figure.show(this.still).catch(() => {});
  }

  private listen(): void {
    find(this, "form").addEventListener("submit", (event) => event.preventDefault());
    for (const type of ["pointerdown", "keydown", "input"]) {
      this.addEventListener(type, (event) => this.onUse(event), { capture: true });
    }
    this.controls.settle = (name, value) =>
      this.driver.computed
        ? value
        : this.stored.nearest(this.controls.values, name, value, !this.pointing);
    this.ondrop = ({ dataTransfer }) => void this.controls.photo.take(dataTransfer?.files[0]);
    onAction(this, {
      choose: (source) => this.controls.choose(source),
      run: () => this.run(),
      pause: () => this.driver.pause(this.driver.state.name !== "paused"),
      stop: () => this.stop(),
      reset: () => this.reset(),
      today: () => this.showLessonsVersion(),
      retry: () => this.retry(),
      edit: () => this.toggleEditor(),
      link: (source) => this.links.copy(source),
      embed: () => onStage("offerEmbedding", this),
      present: () => onStage("present", this),
    });
  }

  private onUse(event?: Event): void {
    if (event?.type !== "input") {
      this.pointing = event?.type === "pointerdown" && !(event.target as Element).closest("button");
    }
    if (!this.used) noteUse();
    this.used = true;
    this.removeAttribute("data-veiled");
  }

  private atDefaults(): boolean {
    return JSON.stringify(this.controls.values) === JSON.stringify(defaultsOf(this.demo.controls));
  }

  private onInput(): void {
    const { driver } = this;
    this.figure.handles.place();
    this.catchUp();
    if (driver.state.name === "lost" && !driver.state.inEdit) this.render();
    else driver.update();
  }

  /** Until Python has drawn a figure, a stored view follows the controls. */
  private catchUp(): void {
    if (!this.driver.computed && !this.driver.current) void this.driver.showStored();
  }

  private run(): void {
    this.player.pause();
    if (this.editing || this.box.edited) this.driver.define(this.box.text);
    else {
      this.driver.revert();
      this.driver.update();
    }
  }

  private retry(): void {
    const { state } = this.driver;
    if (state.name === "lost" && state.inEdit) this.run();
    else this.driver.update();
  }

  private stop(): void {
    this.player.pause();
    this.driver.stop();
  }

  private reset(): void {
    this.driver.revert();
    this.controls.reset();
    this.links.leaveAddress();
    this.showLessonsVersion();
  }

  private showLessonsVersion(): void {
    this.player.pause();
    this.driver.revert();
    this.console.clear();
    this.box.showExample();
    // A long run would take a while to repeat, and the build has drawn its result.
    if (this.demo.streams && this.atDefaults()) void this.driver.showStored();
    else this.onInput();
  }

  private toggleEditor(): void {
    this.editing = !this.editing;
    findButton(this, "edit").setAttribute("aria-expanded", String(this.editing));
    this.toggleAttribute("data-editing", this.editing);
    this.render();
    if (this.editing) void this.box.open({ focus: true });
  }

  private render(): void {
    const { driver, box } = this;
    const { job } = driver;
    this.timeStaleness();
    const [state, status] = statusOf(driver, { overdue: this.overdue.reached, box });
    if (this.dataset.state !== state) this.dataset.state = state;
    this.toggleAttribute("data-stale", !driver.current);
    this.toggleAttribute("data-overdue", this.overdue.reached);
    this.toggleAttribute("data-pad", hasPad(this.controls.all));
    setText(find(this, ".lk-status"), status);
    const progress = state === "loading" ? job?.python.progress : job?.progress;
    find<HTMLProgressElement>(this, "progress").value = progress ?? 0;

    const runnable = driver.streams || this.editing || box.edited || Boolean(driver.edit);
    const [pause, stop] = [findButton(this, "pause"), findButton(this, "stop")];
    findButton(this, "run").hidden = stop.hidden = !runnable;
    pause.hidden = !driver.streams;
    findButton(this, "retry").hidden = driver.state.name !== "lost";
    enable(stop, Boolean(job));
    enable(pause, job?.name === "streaming" || job?.name === "paused");
    setText(pause, job?.name === "paused" ? "Resume" : "Pause");

    const badge = find(this, ".lk-badge");
    badge.hidden = !box.edited;
    setText(badge, driver.edit?.source === box.text ? "Edited" : "Edited, not running");
    this.showErrors();
    if (state !== "live") return;
    if (this.used) announce(find(this, ".lk-description").textContent ?? "");
    void rehearse(() => this.repeatUnseen());
  }

  private async repeatUnseen(): Promise<boolean> {
    const view = await this.driver.recompute();
    if (view) this.figure.sketch(view);
    return Boolean(view);
  }

  private showErrors(): void {
    const { state, rejection } = this.driver;
    const raised = state.name === "failed" && state.inEdit && state.message;
    const text = [...new Set([rejection, raised])].filter(Boolean).join("\n\n");
    if (text === this.errors.shown) return;
    this.errors.shown = text;
    this.errors.console.clear();
    if (text) this.errors.console.error(text);
    // Only after a Run: the page must not move under a slider that is being dragged.
    const afterRun = raised === rejection && this.contains(document.activeElement);
    if (afterRun) this.errors.console.comeIntoView();
  }

  private timeStaleness(): void {
    if (this.driver.current) {
      clearTimeout(this.overdue.timer);
      this.overdue = { timer: 0, reached: false };
    } else {
      this.overdue.timer ||= window.setTimeout(() => {
        this.overdue.reached = true;
        this.render();
      }, NOTICEABLE_MS);
    }
  }
}
