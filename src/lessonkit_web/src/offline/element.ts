/** `<lesson-offline>`: saves the whole site in this browser, and offers to install it. */

import { button, enable, fill, h, onAction, setText, siteLink } from "../dom";
import { ask, registration, renew } from "./keeper";
import type { Kept } from "./protocol";

const LANES = 3;
const FAULTS = {
  network: "The link was lost. Press again to go on from here.",
  space: "This device has no room for the rest.",
  changed: "The site has changed meanwhile. Press again in a moment to go on from here.",
};

export class OfflineElement extends HTMLElement {
  private save = button("Save for offline", "save", { class: "lk-button lk-primary" });
  private install = button("Install", "install", { hidden: true });
  private status = h("span", { class: "lk-status", role: "status" });
  private bar = h("progress", { "aria-label": "Saved so far", hidden: true });
  private saving = false;

  async connectedCallback(): Promise<void> {
    this.offerToInstall();
    const known = await registration;
    if (!known) return;
    onAction(this, { save: () => this.saveAll(known) });
    const look = async () => this.saving || this.show(await ask({ urls: [] }));
    await look();
    navigator.serviceWorker.addEventListener("controllerchange", look);
    const tools = h("div", { class: "lk-toolbar" }, this.save, this.install, this.status);
    fill(this, h("div", { class: "lk-card" }, tools, this.bar, installingNote()));
  }

  private offerToInstall(): void {
    addEventListener("beforeinstallprompt", (offer) => {
      this.install.hidden = false;
      this.install.onclick = () => {
        this.install.hidden = true;
        Reflect.get(offer, "prompt").call(offer);
      };
    });
  }

  private async saveAll(known: ServiceWorkerRegistration): Promise<void> {
    this.saving = true;
    enable(this.save, false);
    void navigator.storage?.persist?.();
    const { missing } = await ask({ urls: [], wholeSite: true });
    let fault: Kept["fault"];
    const lane = async () => {
      while (missing.length && !fault) {
        const kept = await ask({ urls: missing.splice(0, 1) });
        fault ??= kept.fault;
        this.show(kept);
      }
    };
    await Promise.all(Array.from({ length: LANES }, lane));
    this.saving = false;
    this.show({ ...(await ask({ urls: [] })), fault });
    if (fault === "changed") await renew(known);
  }

  private show({ total, kept, missing, fault }: Kept): void {
    const [all, some] = [total, kept].map((bytes) => (bytes / 1e6).toFixed(1));
    const soFar = `${some} of ${all} MB`;
    let text = `All of the lesson takes ${all} MB on this device.`;
    if (!missing.length) text = `Saved for offline: ${all} MB.`;
    else if (this.saving) text = `Saving… ${soFar}`;
    else if (fault) text = `Stopped at ${soFar}. ${FAULTS[fault]}`;
    // A screen reader waits for the end, rather than reading out each file.
    this.status.setAttribute("aria-busy", String(this.saving));
    setText(this.status, text);
    enable(this.save, !this.saving);
    this.save.hidden = !missing.length;
    Object.assign(this.bar, { max: total, value: kept, hidden: !this.saving });
  }
}

function installingNote(): HTMLElement {
  const report = lessonkit.report && siteLink({ href: lessonkit.report, title: "Export it" });
  return h(
    "p",
    { class: "lk-note" },
    "Installed, or added to the home screen, the lesson opens like an app. ",
    report && "Your progress comes along, except on an iPhone, an iPad or in Safari, ",
    report && "where the app starts empty. ",
    report,
    report && " in the browser, then import it and save the lesson in the app.",
  );
}
