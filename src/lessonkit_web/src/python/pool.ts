/** The page's interpreters: one that its demos share, and a disposable one for each reader's run. */

import { type Pack, runtime } from "../site";
import { Python } from "./python";

/** Each takes about 140 MB. */
const MOST_AT_ONCE = 2;

export class Pool {
  private all: Python[] = [];
  private lean?: Python;
  private full?: Python;
  private spare?: Python;

  shared(alsoNeeded: Pack[]): Python {
    if (!this.lean?.alive) this.lean = this.start([...runtime().lean, ...alsoNeeded], false);
    return this.lean;
  }

  /** For a demo that needs a module which its default setting did not, and so was left out. */
  complete(): Python {
    if (!this.full?.alive) this.full = this.start(runtime().full, false);
    return this.full;
  }

  /** The caller stops it. So may the pool, to make room for another. */
  fresh(): Python {
    const taken = this.spare?.alive ? this.spare : this.start(runtime().full, true);
    this.spare = undefined;
    taken.lastUsed = performance.now();
    taken.ready.then(
      () => this.prepareSpare(),
      () => {},
    );
    return taken;
  }

  /** Settles once those that are starting now have done their first work, or failed to. */
  get started(): Promise<unknown> {
    return Promise.allSettled(this.all.map((python) => python.caughtUp()));
  }

  private get alive(): Python[] {
    this.all = this.all.filter((python) => python.alive);
    return this.all;
  }

  /** So that the next run need not wait. */
  private prepareSpare(): void {
    if (this.spare?.alive || this.alive.length >= MOST_AT_ONCE) return;
    this.spare = this.start(runtime().full, true);
  }

  /** One that is watched is at work. Whoever needs a stopped one starts another. */
  private leastMissed(): Python | undefined {
    if (this.spare?.alive) return this.spare;
    const idlest = this.alive.toSorted((a, b) => a.lastUsed - b.lastUsed);
    return idlest.find(({ watchers }) => !watchers.size) ?? idlest.find((each) => each.disposable);
  }

  private start(packs: Pack[], disposable: boolean): Python {
    if (this.alive.length >= MOST_AT_ONCE) this.leastMissed()?.stop();
    const python: Python = new Python(packs, disposable, () => {
      // Not if it failed to load, as then so would the next; and not before its place is taken.
      queueMicrotask(() => disposable && python.progress === 1 && this.prepareSpare());
    });
    this.all.push(python);
    return python;
  }
}

export const pool = new Pool();
