/** In the service worker: the kept files. Only those of this very version of the site get in. */

import type { WorkboxPlugin } from "workbox-core";
import { CacheFirst } from "workbox-strategies";
import type { Kept } from "./protocol";

declare const self: ServiceWorkerGlobalScope;
/** By path: the start of a file's SHA-256, and its size. `site/offline.py` puts it above. */
declare const FILES: Record<string, [digest: string, size: number]>;

const { scope } = self.registration;
const WHOLE_SITE = `${scope}?whole-site`;
/** Every lesson on a host shares its caches. */
export const cacheName = `lessonkit:${scope}`;

/** The file that an address stands for. Some hosts leave out `.html`. */
export function pathOf(address: string): string | undefined {
  const { origin, pathname } = new URL(address);
  if (!(origin + pathname).startsWith(scope)) return undefined;
  const path = decodeURIComponent((origin + pathname).slice(scope.length));
  return [path, `${path}.html`, `${path}index.html`].find((each) => Object.hasOwn(FILES, each));
}

export const thisVersionOnly: WorkboxPlugin = {
  cacheKeyWillBeUsed: async ({ request }) => keyOf(pathOf(request.url) as string),
  async cacheWillUpdate({ request, response }) {
    const body = await response.arrayBuffer();
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
    const [expected] = FILES[pathOf(request.url) as string] ?? [];
    if (!expected || !btoa(String.fromCharCode(...digest)).startsWith(expected)) return null;
    return new Response(body, {
      headers: { "Content-Type": response.headers.get("Content-Type") ?? "" },
    });
  },
};

/** What a page has just loaded is in the browser's own cache, but so may an older file be. */
const sources = (["force-cache", "reload"] as const).map(
  (cache) => new CacheFirst({ cacheName, plugins: [thisVersionOnly], fetchOptions: { cache } }),
);

export async function keep(paths: string[], event: ExtendableEvent): Promise<Kept["fault"]> {
  const missing = new Set(await missingPaths());
  for (const path of paths.filter((each) => missing.delete(each))) {
    try {
      if (!(await fetched(path, event))) return "changed";
    } catch (error) {
      return Object(error).name === "QuotaExceededError" ? "space" : "network";
    }
  }
  return undefined;
}

export async function inventory(): Promise<Kept> {
  const missing = await missingPaths();
  const sizeOf = (paths: string[]) => paths.reduce((sum, path) => sum + (FILES[path]?.[1] ?? 0), 0);
  const total = sizeOf(Object.keys(FILES));
  return { total, kept: total - sizeOf(missing), missing: missing.map(addressOf) };
}

export async function wantWholeSite(): Promise<void> {
  await (await caches.open(cacheName)).put(WHOLE_SITE, new Response());
}

/** Until this version is whole, a reader who has saved the site keeps the last one. */
export async function takeOver(event: ExtendableEvent): Promise<void> {
  const wanted = await caches.match(WHOLE_SITE, { cacheName });
  const fault = wanted && (await keep(Object.keys(FILES), event));
  if (fault) throw new Error(`The new version could not be saved (${fault}).`);
}

export async function dropOtherVersions(): Promise<void> {
  const cache = await caches.open(cacheName);
  const ours = new Set([WHOLE_SITE, ...Object.keys(FILES).map(keyOf)]);
  for (const { url } of await cache.keys()) if (!ours.has(url)) await cache.delete(url);
}

async function fetched(path: string, event: ExtendableEvent): Promise<boolean> {
  for (const source of sources) {
    const [response] = await Promise.all(source.handleAll({ request: addressOf(path), event }));
    if (response.status >= 500) throw new Error(response.statusText);
    if (await caches.match(keyOf(path), { cacheName })) return true;
  }
  return false;
}

async function missingPaths(): Promise<string[]> {
  const kept = new Set((await (await caches.open(cacheName)).keys()).map(({ url }) => url));
  return Object.keys(FILES).filter((path) => !kept.has(keyOf(path)));
}

function addressOf(path: string): string {
  return scope + path.split("/").map(encodeURIComponent).join("/");
}

function keyOf(path: string): string {
  return `${addressOf(path)}?${encodeURIComponent(FILES[path]?.[0] ?? "")}`;
}
