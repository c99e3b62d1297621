/** Files that come with the app: gzipped, and either beside the script or inside the page. */

import { type Bytes, fromBase64, gunzip } from "./wire.ts";

/** Filled in by optim_py/publish: the hash and gzipped size of each asset. */
declare const OPTIM_MANIFEST: Record<string, [hash: string, size: number]>;
declare const OPTIM_OFFLINE: boolean;

/** Whether this is the single file that runs from disk. */
export const offline = OPTIM_OFFLINE;
const manifest = OPTIM_MANIFEST;
const downloads = new Map<string, Download>();

interface Download {
  size: number;
  received: number;
  bytes: Promise<Bytes>;
}

/** Sends "progress" whenever a download has advanced. */
export const activity = new EventTarget();

/** The names of the assets that start with `prefix`, such as "wheels/". */
export function assetNames(prefix: string): string[] {
  return Object.keys(manifest).filter((name) => name.startsWith(prefix));
}

export async function loadAsset(name: string): Promise<Bytes> {
  return new Uint8Array(await gunzip(await download(name).bytes).arrayBuffer());
}

/** The asset, still gzipped. It is fetched once, unless that fails. */
export function download(name: string): Download {
  const known = downloads.get(name);
  if (known) return known;
  if (!manifest[name]) throw new Error(`This copy of optim-py has no “${name}”.`);
  const [hash, size] = manifest[name];
  const advance = (count: number) => {
    started.received += count;
    activity.dispatchEvent(new Event("progress"));
  };
  const file = `${name.split("/")[0]}-${hash}.bin`;
  const bytes = OPTIM_OFFLINE ? readEmbedded(file, advance) : fetchFile(file, size, advance);
  const started = { size, received: 0, bytes };
  downloads.set(name, started);
  bytes.catch(() => downloads.delete(name));
  return started;
}

async function fetchFile(file: string, size: number, advance: (count: number) => void) {
  // This code is in optim.js or in a chunk, and all of them lie in one folder.
  const url = new URL(`assets/${file}`, import.meta.url);
  const bytes = new Uint8Array(size);
  let filled = 0;
  try {
    const response = await fetch(url);
    if (response.status === 404) throw new Error(`the server answered 404. ${await renewScript()}`);
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const reader = response.body.getReader();
    for (let part = await reader.read(); part.value; part = await reader.read()) {
      if (filled + part.value.length <= size) bytes.set(part.value, filled);
      filled += part.value.length;
      advance(part.value.length);
    }
    if (filled !== size) throw new Error("something else arrived, perhaps from a web filter");
  } catch (error) {
    const cause = (error as Error).message;
    throw new Error(`Could not download a part of this figure (${file}): ${cause}.`);
  }
  return bytes;
}

/** A file has gone, perhaps as optim.js is an old, cached one. A reload alone would keep that. */
export async function renewScript(): Promise<string> {
  await fetch(new URL("optim.js", import.meta.url), { cache: "reload" })
    .then((response) => response.blob())
    .catch(() => {});
  return "If this site has just been updated, reload the page";
}

async function readEmbedded(file: string, advance: (count: number) => void) {
  // The app starts while the browser is still reading the rest of the file.
  do await new Promise((resume) => setTimeout(resume));
  while (!document.getElementById(file)?.nextSibling && document.readyState === "loading");
  const element = document.getElementById(file);
  if (!element?.nextSibling) throw new Error("This file is incomplete. Copy or download it again.");
  const bytes = fromBase64(element.textContent);
  advance(bytes.length);
  return bytes;
}
