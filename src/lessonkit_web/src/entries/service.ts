/** The service worker: answers from the kept files when the network does not. */

import type { WorkboxPlugin } from "workbox-core";
import { registerRoute, setCatchHandler } from "workbox-routing";
import { CacheFirst, NetworkFirst } from "workbox-strategies";
import type { Keep } from "../offline/protocol";
import * as shelf from "../offline/shelf";

declare const self: ServiceWorkerGlobalScope;

/** A name with a hash in it never means another file. */
const HASHED = /^assets\/.*\.\w{8,}\.[\w.]+$/;
const NOT_KEPT = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>Not saved</title>
<link rel="icon" href="data:,">
<body style="font:18px/1.5 sans-serif;max-width:30em;margin:20vh auto;padding:1em">
<h1>This page is not saved</h1><p>It needs the network once.
<a href="${self.registration.scope}">Go to the start page</a>, where the lesson can be saved whole.`;

const newest: WorkboxPlugin = {
  // A host may let browsers reuse a page for a while, which would hide a redeploy.
  requestWillFetch: async ({ request }) =>
    request.destination === "document"
      ? new Request(request.url, { cache: "no-cache", redirect: "manual" })
      : request,
  async fetchDidSucceed({ response }) {
    if (response.status >= 500) throw new Error(response.statusText);
    return response;
  },
};

const { cacheName, pathOf, thisVersionOnly } = shelf;
registerRoute(
  ({ url }) => HASHED.test(pathOf(url.href) ?? ""),
  new CacheFirst({ cacheName, plugins: [thisVersionOnly] }),
);
registerRoute(
  ({ url }) => pathOf(url.href),
  new NetworkFirst({ cacheName, plugins: [thisVersionOnly, newest], networkTimeoutSeconds: 3 }),
);
setCatchHandler(async ({ request }) =>
  request.destination === "document"
    ? new Response(NOT_KEPT, { headers: { "Content-Type": "text/html" } })
    : Response.error(),
);

self.addEventListener("install", (event) => {
  event.waitUntil(shelf.takeOver(event).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(shelf.dropOtherVersions().then(() => self.clients.claim()));
});

self.addEventListener("message", (event) => {
  // A worker that is spoken to while it waits is being reminded to take over.
  void self.skipWaiting();
  const answer = async ({ urls, wholeSite }: Keep) => {
    if (wholeSite) await shelf.wantWholeSite();
    const fault = await shelf.keep(
      urls.flatMap((url) => pathOf(url) ?? []),
      event,
    );
    event.ports[0]?.postMessage({ ...(await shelf.inventory()), fault });
  };
  event.waitUntil(answer(event.data));
});
