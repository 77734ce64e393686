// Bundles the sources into the folder given, and lists the npm packages that readers receive.

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [outdir] = process.argv.slice(2);
const shared = {
  bundle: true,
  minify: true,
  target: ["es2022", "safari16"],
  legalComments: "none",
  outdir,
};
const entry = (name) => `src/entries/${name}.ts`;

const worker = await build({ ...shared, entryPoints: [entry("worker")], write: false });

// Every browser that can run the lesson reads WOFF2, so KaTeX's other font formats are left out.
const woff2Only = {
  name: "woff2-only",
  setup(bundler) {
    bundler.onLoad({ filter: /katex\.css$/ }, ({ path }) => {
      const css = readFileSync(path, "utf8");
      return {
        contents: css.replace(/, url\([^)]*\.(woff|ttf)\) format\("\w+"\)/g, ""),
        loader: "css",
      };
    });
  },
};

// Emscripten's linker takes a tenth of start-up to repeat two things, whose results we keep.
const LINKER_PATCHES = [
  // After each library it looks for missing symbols among all, though only those asked for can be.
  ["var GOTHandler=", "var asked=[],wrappers={},GOTHandler="],
  ["mutable:true},-1)}", "mutable:true},-1);asked.push([symName,rtn])}"],
  ["var[symName,entry]of Object.entries(GOT)", "var[symName,entry]of asked"],
  // It compiles a wrapper for each JavaScript function, though one serves for each signature.
  [
    "module=new WebAssembly.Module(bytes);",
    "module=wrappers[sig]??=new WebAssembly.Module(bytes);",
  ],
];

const quickLinker = {
  name: "quick-linker",
  setup(bundler) {
    bundler.onLoad({ filter: /pyodide\.asm\.mjs$/ }, ({ path }) => {
      let contents = readFileSync(path, "utf8");
      for (const [old, patched] of LINKER_PATCHES) {
        const pieces = contents.split(old);
        if (pieces.length !== 2) throw new Error(`A patch no longer applies to Pyodide: ${old}`);
        contents = pieces.join(patched);
      }
      return { contents };
    });
  },
};

const [page] = await Promise.all([
  build({
    ...shared,
    entryPoints: [
      ...["lesson", "plot", "editor", "stage", "storage", "service", "launch"].map((out) => ({
        in: entry(out),
        out,
      })),
      ...["lesson", "stage", "embed"].map((out) => ({ in: `styles/${out}.css`, out })),
      {
        in: fileURLToPath(import.meta.resolve("iframe-worker/shim/index.js")),
        out: "iframe-worker",
      },
    ],
    define: {
      WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text),
      "process.env.NODE_ENV": '"production"',
    },
    loader: { ".woff2": "file" },
    assetNames: "fonts/[name].[hash]",
    plugins: [woff2Only],
    metafile: true,
  }),
  build({
    ...shared,
    entryPoints: [entry("engine")],
    // Pyodide looks some of its functions up by name.
    minify: false,
    minifyWhitespace: true,
    target: "esnext",
    external: ["node:*", "ws"],
    define: { "import.meta.url": '"file:///pyodide.asm.mjs"' },
    plugins: [quickLinker],
    logLevel: "error",
  }),
  build({
    ...shared,
    entryPoints: [entry("render")],
    platform: "node",
    external: ["canvas"],
    outExtension: { ".js": ".cjs" },
  }),
]);

const inputs = Object.values(page.metafile.outputs).flatMap((output) => Object.keys(output.inputs));
const packages = inputs.map((path) => /node_modules\/((@[^/]+\/)?[^/]+)/.exec(path)?.[1]);
writeFileSync(
  `${outdir}/packages.json`,
  JSON.stringify([...new Set(packages.filter(Boolean))].sort()),
);
