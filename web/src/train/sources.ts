/** Where the data comes from: the app's assets, or files that the reader opens. They stay in the page. */

import { assetNames, loadAsset } from "../engine/assets.ts";
import { arrays, InputError } from "../engine/engine.ts";
import type { Catalogue } from "./types.ts";

const FOLDER = "data/";

/** What Python needs, beside the attributes, to read a data set. */
interface Source {
  key: string;
  file?: string;
  size?: number;
  content?: Uint8Array;
}

export class Sources {
  private readonly files = new Map<string, File>();
  private last?: Source;

  /** The name under which `file` is now on offer. A file opened again may have been edited. */
  add(file: File): string {
    let name = file.name.includes(".") ? file.name : `${file.name}.csv`;
    for (let copy = 2; this.files.has(name); copy++) {
      name = file.name.replace(/(\.[^.]*)?$/, (ending) => ` (${copy})${ending || ".csv"}`);
    }
    this.files.set(name, file);
    return name;
  }

  /** The menu, by group. */
  groups({ sets }: Catalogue): Record<string, { id: string; name: string }[]> {
    const entry = (id: string) => ({ id, name: id });
    const bundled = assetNames(FOLDER).map((name) =>
      name.slice(FOLDER.length).replace(/\.\w+$/, ""),
    );
    return {
      "Built in": sets,
      "On this site": bundled.filter((id) => !sets.some((set) => set.id === id)).map(entry),
      "Your files": [...this.files.keys()].map(entry),
    };
  }

  async open(data: string, { largest }: Catalogue): Promise<Source> {
    if (this.last?.key !== data) {
      const file = this.files.get(data);
      this.last = file ? await fromFile(data, file, largest) : await fromApp(data);
    }
    return this.last;
  }
}

async function fromFile(key: string, file: File, largest: number): Promise<Source> {
  const source = { key, file: key, size: file.size };
  // Python refuses a file that is too large by its size alone.
  if (file.size > largest) return source;
  const bytes = await file.arrayBuffer().catch(() => {
    throw new InputError(`${key} cannot be read. If it was moved or saved since, open it again.`);
  });
  return { ...source, content: new Uint8Array(bytes) };
}

async function fromApp(data: string): Promise<Source> {
  const request = { data, assets: assetNames(FOLDER) };
  const { key, asset } = await arrays.call<{ key: string; asset?: string }>(
    "train.locate",
    request,
  );
  return asset
    ? { key, file: asset.slice(FOLDER.length), content: await loadAsset(asset) }
    : { key };
}
