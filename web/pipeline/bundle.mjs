// Bundles the TypeScript: node bundle.mjs worker|app FOLDER

import { readFileSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { build } from "esbuild";

const [target, out] = process.argv.slice(2);
const common = {
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  charset: "utf8",
  legalComments: "none", // licences.txt carries them in full.
  logLevel: "warning",
};
/** For what the offline file runs as a plain script, and not as a module. */
const strict = { js: '"use strict";' };

async function worker() {
  const { info } = JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json", "utf8"));
  await build({
    ...common,
    entryPoints: ["src/engine/worker.ts"],
    outfile: `${out}/worker.js`,
    external: ["node:*", "ws"],
    define: {
      PYODIDE_LOCK: JSON.stringify(JSON.stringify({ info, packages: {} })),
      "import.meta.url": '"memory:/"',
    },
    banner: strict,
    // Otherwise each line of a stack trace would quote the whole script as its address.
    footer: { js: "//# sourceURL=optim-worker.js" },
    logLevel: "error",
  });
}

/**
 * esbuild makes a chunk for each set of lazy parts that share a file, which would cut what the first
 * picture needs into a dozen requests. When every lazy part imports all of it, it stays in one.
 */
const oneChunkAtStart = {
  name: "one-chunk-at-start",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import"
        ? { path: relative(".", resolve(resolveDir, path)), namespace: "lazy" }
        : undefined,
    );
    onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./src/optim.ts"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: ".",
    }));
  },
};

async function app() {
  const [site] = await Promise.all([
    build({
      ...common,
      entryPoints: ["src/optim.ts", "src/app.ts", { in: "pages/app.css", out: "app" }],
      entryNames: "[name]",
      chunkNames: "[name]-[hash]",
      outdir: `${out}/site`,
      splitting: true,
      metafile: true,
      plugins: [oneChunkAtStart],
      define: { OPTIM_OFFLINE: "false" },
    }),
    build({
      ...common,
      stdin: { contents: 'import "./optim.ts"; import "./app.ts";', resolveDir: "src" },
      outfile: `${out}/offline.js`,
      format: "iife",
      banner: strict,
      define: { OPTIM_OFFLINE: "true", "import.meta.url": "location.href" },
    }),
  ]);
  writeFileSync(`${out}/meta.json`, JSON.stringify(site.metafile));
}

await { worker, app }[target]().catch((error) => {
  if (!error.errors) console.error(error); // esbuild has printed its own.
  process.exit(1);
});
