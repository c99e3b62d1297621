/** Where the app and its script are, as seen from any page that holds a figure. */

import { offline } from "../engine/assets.ts";
import type { Scene } from "../kit/figure.ts";
import { fragment } from "./link.ts";

/** This code is in a chunk beside optim.js. */
const beside = (name: string): string => new URL(name, import.meta.url).href;

/** The offline file is no use to another page, whose author must host the script. */
export const scriptAddress = (): string => (offline ? "optim.js" : beside("optim.js"));

/** The link to `scene` in the app. With `framed`, the app shows the figure alone. */
export function linkTo(kind: string, scene: Scene, framed = false): string {
  const here = location.href.split(/[?#]/)[0];
  const app = offline || here === beside("./") ? here : beside("index.html");
  return `${app}${framed ? "?frame" : ""}${fragment(kind, scene)}`;
}

/** Whether other people's computers could open the app's address. */
export const isPublic = (): boolean =>
  !offline && !/^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(import.meta.url).hostname);
