/** The page's side of the service worker, which keeps what the page has loaded. */

import { h } from "../dom";
import { pool } from "../python/pool";
import { type Keep, type Kept, WORKER_FILE } from "./protocol";

/** Starting Python comes first, unless it takes longer than this. */
const DEFERENCE_MS = 4000;
const HANDOVER_MS = 1000;

/** Nothing from disk, in a preview, in another site's frame, or where the browser refuses. */
export const registration: Promise<ServiceWorkerRegistration | undefined> = register().catch(
  () => undefined,
);

export async function ask(request: Keep): Promise<Kept> {
  const { port1, port2 } = new MessageChannel();
  (await registration)?.active?.postMessage(request, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

export async function keepWhatIsVisited(): Promise<void> {
  if (!(await registration)) return;
  const keep = (entries: PerformanceEntry[]) =>
    ask({ urls: [location.href, ...entries.map(({ name }) => name)] });
  const observer = new PerformanceObserver((list) => keep(list.getEntries()));
  observer.observe({ type: "resource", buffered: true });
  // If this page is newer than the worker that it met, the next one keeps it.
  navigator.serviceWorker.oncontrollerchange = () => keep(performance.getEntriesByType("resource"));
}

/** Sees a new version in, if there is one. A browser does so too, but in its own time. */
export async function renew(known: ServiceWorkerRegistration): Promise<void> {
  const fails = () =>
    known.update().then(
      async () => (await stateAfter(known.installing, ["installing"])) === "redundant",
      () => true,
    );
  // Chromium lets an attempt that is under way, and may be failing, stand for this one.
  if (await fails()) await fails();
  // It also puts off the handover if the old worker is spoken to just then, until reminded.
  setTimeout(() => known.waiting?.postMessage({ urls: [] } satisfies Keep), HANDOVER_MS);
}

async function register(): Promise<ServiceWorkerRegistration | undefined> {
  const hosted = location.protocol.startsWith("http") && self === top;
  if (!hosted || !lessonkit.manifest || !navigator.serviceWorker) return undefined;
  // From disk, a browser would report this link as an error.
  document.head.append(h("link", { rel: "manifest", href: lessonkit.root + lessonkit.manifest }));
  await new Promise((resolve) => addEventListener("load", resolve));
  await Promise.race([pool.started, new Promise((resolve) => setTimeout(resolve, DEFERENCE_MS))]);

  const script = new URL(lessonkit.root + WORKER_FILE, location.href);
  const known = await navigator.serviceWorker.getRegistration(script);
  if (known?.active?.scriptURL === script.href) {
    void renew(known);
    return known;
  }
  // Likewise a host that gives scripts no type: the lesson works there, but this cannot.
  const { headers } = await fetch(script, { headers: { Range: "bytes=0-0" } });
  if (!headers.get("Content-Type")?.includes("javascript")) return undefined;
  const added = await navigator.serviceWorker.register(script);
  await stateAfter(added.installing ?? added.waiting, ["installing", "installed", "activating"]);
  return added.active ? added : undefined;
}

async function stateAfter(worker: ServiceWorker | null, passing: ServiceWorkerState[]) {
  while (worker && passing.includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker?.state;
}
