/** Replies computed ahead of time, so that a figure shows before Python has loaded. */

import { assetNames, loadAsset } from "./assets.ts";
import { decode, fromBase64, gunzip } from "./wire.ts";

const VERSION = "1";

/** What `show(scene)` of a view gave at build time, if `scene` is among its PREVIEWS. */
export async function loadPreview<T>(
  view: string,
  scene: Record<string, string>,
): Promise<T | undefined> {
  const pairs = Object.keys(scene)
    .sort()
    .map((key) => `/${key}=${scene[key]}`);
  const name = `preview/${view}${pairs.join("")}`;
  if (!assetNames(name).includes(name)) return undefined;
  // A figure can do without its preview: Python brings the same picture, or says why not.
  return loadAsset(name).then(
    (bytes) => decode<T>(bytes.buffer, true),
    () => undefined,
  );
}

/** Reads `wire.preview_text`; undefined if the text is damaged or of another version. */
export async function decodePreview<T>(text: string): Promise<T | undefined> {
  const [version, data] = text.trim().split(".");
  if (version !== VERSION) return undefined;
  try {
    return decode<T>(await gunzip(fromBase64(data)).arrayBuffer(), true);
  } catch {
    return undefined;
  }
}
