/** Links: `#race?v=1&key=value&…&end`. The last word shows that nothing was cut off. */

import type { Scene } from "../kit/figure.ts";

export const VERSION = "1";

/** Left readable: what a spec or a list of numbers is made of. Escaped: what ends a link in prose. */
const encode = (text: string): string =>
  encodeURIComponent(text.toWellFormed())
    .replace(/%(2B|2C|3A|3D)/g, decodeURIComponent)
    .replace(/[!'()*~]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);

/** The fragment that opens `scene` in the view called `kind`. */
export function fragment(kind: string, scene: Scene): string {
  const pairs = Object.entries(scene).map(([key, text]) => `&${key}=${encode(text)}`);
  return pairs.length ? `#${kind}?v=${VERSION}${pairs.join("")}&end` : `#${kind}`;
}
