/** What the build tells every page, and the loading of its assets. */

export interface Concept {
  name: string;
  title: string;
  /** From the site's root. */
  href: string;
  module: string;
  /** A script that delivers its questions. Links in them start with `lesson-root:`. */
  bank: string;
}

export interface Site {
  /** The way from this page to the site's root: empty, or ending in a slash. */
  root: string;
  lesson: string;
  concepts: Concept[];
  /** The concept of each scored question. */
  questions: Record<string, string>;
  /** The title of each known mistake. */
  mistakes: Record<string, string>;
  /** Where each code editor is. */
  editors: Record<string, { href: string; title: string }>;
  /** The page of each module's mixed paper, and that of the progress report. */
  papers: Record<string, string>;
  report: string;
  /** A wheel with the packages that readers' code can import. */
  install: string;
  scripts: { plot: string; editor: string; stage: string; stageStyles: string };
  runtime: Runtime | null;
  /** What describes the site as an app. A preview has none, and no service worker. */
  manifest: string | null;
  /** Whether this is the copy in a SCORM package. */
  packaged?: true;
  /** The page calls it at its end. */
  begin(): unknown;
  /** Taken before the search shim, which replaces it on file://. */
  Worker: typeof Worker;
}

/** A pack is a gzipped file cut into parts, each a script that delivers base64. */
export type Pack = string[];

export interface Runtime {
  engine: Pack;
  wasm: Pack;
  /** What the lesson's own demos start with. Here and in `full`, the standard library is first. */
  lean: Pack[];
  /** What readers' code starts with. */
  full: Pack[];
  /** Data files by path. */
  files: Record<string, Pack>;
  /** What each demo on this page needs for its first figure, beyond `lean`. */
  demos: Record<string, Pack[]>;
  /** Each demo's stored views, if it has any. */
  views: Record<string, Pack>;
  /** The demo that stands near the top of this page, if one does. */
  opening: string | null;
  packages: string[];
  /** In characters. */
  longestPart: number;
}

declare global {
  var lessonkit: Site;
  interface HTMLScriptElement {
    delivery?: unknown;
  }
}

/** Only for a page that runs Python. */
export function runtime(): Runtime {
  return lessonkit.runtime as Runtime;
}

export class UnreadFile extends Error {
  constructor(path: string, fault: "damaged" | "missing or out of reach") {
    super(`the file ${path} is ${fault}`);
  }
}

/** Each is told of every file that could not be loaded. */
export const onUnreadFile = new Set<(path: string) => void>();

/** A file that has no loading here any more is to be read again. */
const loads = new Map<string, Promise<unknown> | undefined>();

export function load<Delivery>(path: string): Promise<Delivery> {
  return once(path, () => loadScript(path));
}

/** Keeps what `read` gives. It is told whether an earlier attempt went wrong. */
export function once<Result>(path: string, read: (again: boolean) => Promise<Result>) {
  const loading =
    loads.get(path) ??
    read(loads.has(path)).catch((error) => {
      forget(path);
      if (error instanceof UnreadFile) for (const tell of onUnreadFile) tell(path);
      throw error;
    });
  loads.set(path, loading);
  return loading as Promise<Result>;
}

export function forget(path: string): void {
  loads.set(path, undefined);
}

/** Classic scripts are the one thing that a page opened from disk may load. */
export function loadScript<Delivery>(path: string): Promise<Delivery> {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.onload = script.onerror = (event) => {
      script.remove();
      const fault = (event as Event).type === "load" ? "damaged" : "missing or out of reach";
      if (script.delivery) resolve(script.delivery as Delivery);
      else reject(new UnreadFile(path, fault));
    };
    script.src = lessonkit.root + path;
    document.head.append(script);
  });
}

export function deliver(delivery: unknown): void {
  (document.currentScript as HTMLScriptElement).delivery = delivery;
}
