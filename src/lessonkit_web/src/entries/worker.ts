/** Runs Pyodide from memory, and passes requests to `lessonkit.session.Session`. */

import type { PyodideAPI } from "pyodide";
import type { FromWorker, ToWorker } from "../python/protocol";
import { Damaged, filesOf, inflate } from "../python/unpack";
import type { Pack } from "../site";
import type { Engine } from "./engine";

const ROOT = "/lesson";
const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...new Array(18).fill(0)]);

// The linker throws and catches by the hundred, and nobody reads this worker's stacks.
Object.assign(Error, { stackTraceLimit: 0 });

const send = (message: FromWorker) => postMessage(message);
let pyodide: PyodideAPI | undefined;
let handle: (json: string) => string;
let queue = Promise.resolve();
const arrivals = new Map<string, { base64: Promise<string>; arrive(base64: string): void }>();

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "part") return arrivalOf(data.path).arrive(data.base64);
  queue = queue.then(async () => send({ kind: "done", json: await perform(data) })).catch(fail);
});

function arrivalOf(path: string) {
  let arrive = (_: string) => {};
  const base64 = new Promise<string>((resolve) => {
    arrive = resolve;
  });
  const arrival = arrivals.get(path) ?? { base64, arrive };
  arrivals.set(path, arrival);
  return arrival;
}

async function unpack(pack: Pack): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = await inflate(pack.map((path) => arrivalOf(path).base64));
  for (const path of pack) arrivals.delete(path);
  return bytes;
}

async function perform(message: ToWorker): Promise<string> {
  if (message.kind === "request") return handle(message.json);
  if (message.kind === "start") await start(message);
  if (message.kind === "install" && pyodide) await install(pyodide, message.packs.map(unpack));
  return "{}";
}

function fail(error: unknown): void {
  const cause = error instanceof Damaged ? "damaged" : pyodide ? "crashed" : "unsupported";
  send({ kind: "fatal", cause, detail: String(Object(error).message ?? error) });
}

async function start(message: Extract<ToWorker, { kind: "start" }>): Promise<void> {
  const compiled = unpack(message.wasm).then((bytes) => WebAssembly.compile(bytes));
  const packs = message.packs.map(unpack);
  // Pyodide would only log these failures, and then wait for ever.
  Promise.all([compiled, ...packs]).catch(fail);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    const instance = WebAssembly.instantiate(module, imports);
    instance.catch(fail);
    return { module, instance: await instance };
  };
  // Pyodide fetches the wasm, which is compiled above, and a zipped library, which the packs replace.
  globalThis.fetch = async () => new Response(EMPTY_ZIP);

  new Function(new TextDecoder().decode(await unpack(message.engine)))();
  const { loadPyodide, createPyodideModule, info } = Reflect.get(globalThis, "engine") as Engine;
  const loaded = await loadPyodide({
    createPyodideModule,
    indexURL: "file:///",
    lockFileContents: JSON.stringify({ info, packages: {} }),
    env: { PYTHONPATH: `/library:${ROOT}`, PYTHONDONTWRITEBYTECODE: "1" },
    jsglobals: {},
    stdin: () => null,
    // Python starts on the first, its standard library, while the others are on their way.
    fsInit: async (files) => write(files, await Promise.all(packs.slice(0, 1))),
  });
  await install(loaded, packs.slice(1));
  globalThis.fetch = () => Promise.reject(new Error("Code on this page cannot use the network."));

  // The build runs the same code from the project's folder.
  loaded.FS.chdir(ROOT);
  const notify = (json: string) => send({ kind: "output", json });
  const session = loaded.pyimport("lessonkit.session").Session(notify, ROOT, message.packages);
  session.install();
  handle = session.handle;
  pyodide = loaded;
}

async function install(python: PyodideAPI, packs: Promise<Uint8Array>[]): Promise<void> {
  write(python.FS, await Promise.all(packs));
  // `importlib.invalidate_caches` would first import some thirty modules.
  python.pyimport("sys").path_importer_cache.clear();
}

function write(files: PyodideAPI["FS"], packs: Uint8Array[]): void {
  const folders = new Set<string>();
  for (const [path, bytes] of packs.flatMap((pack) => [...filesOf(pack)])) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) files.mkdirTree(folder);
    folders.add(folder);
    files.writeFile(path, bytes, { canOwn: true } as object);
  }
}
