/** The worker: starts Pyodide from bytes that the page hands over, then relays to the bridge. */

import { loadPyodide, type PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
// @ts-expect-error Pyodide declares no types for this module.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { seal } from "./seal.ts";
import { type Bytes, decode, gunzip } from "./wire.ts";

declare const PYODIDE_LOCK: string;

const STANDARD_LIBRARY = `/lib/python${JSON.parse(PYODIDE_LOCK).info.python.match(/\d+\.\d+/)}`;

type Pack = Record<string, Bytes>;

let python: PyodideAPI;
let bridge: Record<string, (...values: unknown[]) => PyProxy>;
let isCold = false;

const commands = {
  async boot(files: Record<string, Bytes>) {
    const named = (prefix: string) => Object.keys(files).filter((name) => name.startsWith(prefix));
    const packs = Promise.all(named("python/").map((name) => unpack(files[name])));
    // Pyodide would hang where WebAssembly is forbidden.
    await WebAssembly.compile(EMPTY_MODULE).catch(() => {
      throw new Error("the page’s content security policy forbids WebAssembly.");
    });
    serveFromMemory(files["runtime/wasm"]);
    python = await loadPyodide({
      indexURL: "memory:/",
      packageBaseUrl: "memory:/",
      lockFileContents: PYODIDE_LOCK,
      createPyodideModule,
      env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONPATH: STANDARD_LIBRARY },
      async fsInit(system) {
        for (const pack of await packs) write(system, pack);
      },
    });
    python.pyimport("sitecustomize").finish();
    const module = python.pyimport("optim_py.bridge");
    const names = "expect_packs note_pack call open_stream advance_stream close_stream";
    bridge = Object.fromEntries(names.split(" ").map((name) => [name, module[name]]));
    bridge.expect_packs(python.FS.readFile("/lib/packs.json", { encoding: "utf8" }));
    for (const name of named("python/")) notePack(name);
    await installWheels(named("wheels/"), files);
    isCold = named("python/").length === 1; // The core worker, which serves drags.
    if ("python/stdlib" in files) seal(); // Only the worker for users' code starts with it.
  },

  async install(name: string, bytes: Bytes) {
    write(python.FS, await unpack(bytes));
    notePack(name);
  },

  call: (name: string, request: object) => take(bridge.call(name, ...split(request))),
  open(key: number, name: string, request: object) {
    bridge.open_stream(key, name, ...split(request));
  },
  advance: (key: number) => take(bridge.advance_stream(key)),
  close(key: number) {
    bridge.close_stream(key);
  },
};

export type Commands = typeof commands;

const EMPTY_MODULE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);

/** Pyodide fetches its own files. It gets them from here, and nothing from the network. */
function serveFromMemory(wasm: Bytes) {
  const headers = { "content-type": "application/wasm" };
  const answers: Record<string, Response> = {
    "memory:/pyodide.asm.wasm": gunzip(wasm, { headers }),
    "memory:/python_stdlib.zip": new Response(""), // The packs hold the library instead.
  };
  globalThis.fetch = async (address) => {
    const answer = answers[String(address)];
    if (!answer) throw new TypeError("optim-py does not use the network.");
    return answer;
  };
}

async function unpack(bytes: Bytes): Promise<Pack> {
  return decode(await gunzip(bytes).arrayBuffer());
}

function write(system: PyodideAPI["FS"], pack: Pack) {
  const paths = Object.keys(pack);
  for (const folder of new Set(paths.map((path) => path.replace(/\/[^/]*$/, "")))) {
    system.mkdirTree(folder);
  }
  for (const path of paths) system.writeFile(path, pack[path], { canOwn: true } as object);
}

function notePack(name: string) {
  bridge.note_pack(name.slice("python/".length));
}

async function installWheels(names: string[], files: Record<string, Bytes>) {
  if (!names.length) return;
  for (const name of names) {
    const wheel = new Uint8Array(await gunzip(files[name]).arrayBuffer());
    write(python.FS, { [`/${name}`]: wheel });
  }
  python.pyimport("sitecustomize").start_event_loop();
  const addresses = python.toPy(names.map((name) => `emfs:/${name}`));
  await python.pyimport("micropip").install.callKwargs(addresses, { deps: false });
}

/** A request as JSON text, and apart from it any files among its values. */
function split(request: object): [string, Pack?] {
  const entries = Object.entries(request);
  const files = entries.filter(([, value]) => value instanceof Uint8Array);
  if (!files.length) return [JSON.stringify(request)];
  const rest = entries.filter((entry) => !files.includes(entry));
  return [JSON.stringify(Object.fromEntries(rest)), Object.fromEntries(files)];
}

/** Copies Python's bytes out and lets them go. */
function take(bytes: PyProxy): ArrayBuffer {
  const copy: Bytes = bytes.toJs();
  bytes.destroy();
  return copy.buffer;
}

const QUIET_MS = 100;
let rehearsal: ReturnType<typeof setTimeout> | undefined;

/** Runs optim_py/rehearsal.py, but only while the page asks for nothing. */
function rehearseAfter(delay: number) {
  clearTimeout(rehearsal);
  if (!isCold) return;
  rehearsal = setTimeout(() => {
    isCold = python.pyimport("optim_py.rehearsal").advance();
    rehearseAfter(0);
  }, delay);
}

// Commands run one after another. A string in place of an answer means that Python is lost.
let queue = Promise.resolve();
self.onmessage = ({ data: [name, ...values] }: MessageEvent<[keyof Commands, ...never[]]>) => {
  queue = queue.then(async () => {
    try {
      const command = commands[name] as (...values: never[]) => Promise<ArrayBuffer | undefined>;
      const answer = await command(...values);
      postMessage(answer, { transfer: answer ? [answer] : [] });
      rehearseAfter(QUIET_MS);
    } catch (error) {
      const cause = String((error as Error).message ?? error).trim();
      postMessage(`Python ${name === "boot" ? "could not start" : "stopped"}: ${cause}`);
    }
  });
};
