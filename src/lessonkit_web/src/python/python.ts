/** One Python interpreter in a worker, as the page sees it. */

import { messageOf } from "../dom";
import { forget, type Pack, runtime } from "../site";
import { loadPart } from "./parts";
import {
  type Failed,
  type FromWorker,
  Interrupted,
  type Output,
  Raised,
  type ReplyTo,
  type Request,
  Stopped,
  type ToWorker,
} from "./protocol";

/** The text of `entries/worker.ts`, put here by the bundler. */
declare const WORKER_SOURCE: string;

export class Python {
  /** From 0 to 1; it is 1 once Python takes requests. */
  progress = 0;
  lastUsed = performance.now();
  onOutput: (output: Output) => void = () => {};
  readonly ready: Promise<unknown>;
  readonly watchers = new Set<() => void>();
  private worker?: Worker;
  private fault?: Error;
  private waiting: { resolve(json: string): void; reject(error: Error): void }[] = [];
  private latest?: Promise<string>;
  private installed = new Map<string, Promise<unknown>>();
  /** The share of each part that has arrived. */
  private parts = new Map<string, number>();

  /** A `disposable` one holds a reader's code, and may be stopped at any time. */
  constructor(
    packs: Pack[],
    readonly disposable: boolean,
    private onStop: () => void,
  ) {
    this.ready = this.start(packs);
    // A spare interpreter may fail with nobody waiting on it.
    this.ready.catch(() => {});
  }

  get alive(): boolean {
    return !this.fault;
  }

  /** Settles once it has started, and has answered what was waiting for that. */
  async caughtUp(): Promise<void> {
    await this.ready;
    await new Promise((resolve) => setTimeout(resolve));
    await this.latest;
  }

  async install(packs: Pack[]): Promise<void> {
    const fresh = packs.filter((pack) => !this.installed.has(String(pack)));
    if (fresh.length) this.transfer({ kind: "install", packs: fresh }, fresh);
    await Promise.all(packs.map((pack) => this.installed.get(String(pack))));
  }

  /** An exception in Python is thrown as `Raised`. Any other error means that it is lost. */
  async request<Each extends Request>(request: Each): Promise<ReplyTo<Each>> {
    this.lastUsed = performance.now();
    for (;;) {
      // Taken before the request, because another demo may send for the same file meanwhile.
      const had = new Set(this.installed.keys());
      const reply = JSON.parse(await this.send({ kind: "request", json: JSON.stringify(request) }));
      if (!("error" in reply)) return reply;
      const { error, missingFile } = reply as Failed;
      const file = Object.entries(runtime().files).find(([path]) => path === missingFile);
      if (!file || had.has(String(file[1]))) throw new Raised(error);
      await this.install([file[1]]);
      this.onOutput({ again: true });
      if (request.action === "advance") throw new Interrupted();
    }
  }

  /** Ending the worker is the one way to interrupt Python without special headers. */
  stop(fault: Error = new Stopped("Stopped.")): void {
    this.fault ??= fault;
    this.worker?.terminate();
    this.onStop();
    for (const { reject } of this.waiting.splice(0)) reject(this.fault);
  }

  private async start(packs: Pack[]): Promise<void> {
    const { engine, wasm, packages } = runtime();
    try {
      if (!globalThis.WebAssembly || !globalThis.DecompressionStream) {
        throw new Error("it lacks WebAssembly or DecompressionStream");
      }
      // A data: worker may start from disk, and has no access to the page's storage.
      const url = `data:text/javascript,${encodeURIComponent(WORKER_SOURCE)}`;
      this.worker = new lessonkit.Worker(url, { type: "module" });
      this.worker.onmessage = ({ data }) => this.receive(data);
      this.worker.onerror = (event) => {
        event.preventDefault();
        if (this.progress < 1) this.stop(unsupported(event.message ?? "its worker did not start"));
      };
    } catch (error) {
      this.stop(unsupported(messageOf(error)));
    }
    await this.transfer({ kind: "start", engine, wasm, packs, packages }, [engine, wasm, ...packs]);
    this.report(1);
  }

  private transfer(message: ToWorker, packs: Pack[]): Promise<unknown> {
    const done = this.send(message);
    if (this.fault) return done;
    for (const pack of packs) this.installed.set(String(pack), done);
    for (const path of packs.flat()) {
      this.parts.set(path, 0);
      loadPart(path, (share) => this.arrive(path, share)).then(
        (base64) => {
          this.worker?.postMessage({ kind: "part", path, base64 } satisfies ToWorker);
          this.arrive(path, 1);
        },
        (error) => this.stop(new Error(`Python could not load: ${messageOf(error)}.`)),
      );
    }
    return done;
  }

  private arrive(path: string, share: number): void {
    if (this.fault || this.progress === 1) return;
    const shares = [...this.parts.set(path, share).values()];
    const percent = Math.floor((90 * shares.reduce((a, b) => a + b)) / shares.length);
    if (percent / 100 > this.progress) this.report(percent / 100);
  }

  private report(progress: number): void {
    this.progress = progress;
    for (const watcher of this.watchers) watcher();
  }

  private send(message: ToWorker): Promise<string> {
    this.latest = new Promise((resolve, reject) => {
      if (this.fault) return reject(this.fault);
      this.waiting.push({ resolve, reject });
      this.worker?.postMessage(message);
    });
    return this.latest;
  }

  private receive(message: FromWorker): void {
    if (message.kind === "done") this.waiting.shift()?.resolve(message.json);
    else if (message.kind === "output") this.onOutput(JSON.parse(message.json));
    else if (message.cause === "unsupported") this.stop(unsupported(message.detail));
    else if (message.cause === "damaged") {
      for (const path of this.parts.keys()) forget(path);
      this.stop(new Error("Python could not load: one of its files is damaged."));
    } else {
      const hint = "Very deep recursion or a lack of memory can cause this.";
      this.stop(new Error(`Python crashed (${String(message.detail).slice(0, 200)}). ${hint}`));
    }
  }
}

function unsupported(detail: string): Error {
  return new Error(`This browser cannot run Python (${detail}). A newer browser should.`);
}
