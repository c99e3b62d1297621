/** Opening a link or a snippet. What is damaged is named, and the rest is kept. */

import { InputError } from "../engine/engine.ts";
import type { Figure, Scene } from "../kit/figure.ts";
import { VERSION } from "./link.ts";
import { ask, SETTING_KEYS } from "./subject.ts";

const MOST_FAULTS = 3;
const quoted = (text: string) => `“${text.length > 30 ? `${text.slice(0, 30)}…` : text}”`;
const faultsOf = new WeakMap<Figure, string[]>();

/** Sets the attributes from what follows the `?`. Only the figure's own can be set. */
export function openLink(figure: Figure, query: string): void {
  const { host } = figure;
  const allowed = [...figure.keys, ...figure.lookKeys, ...SETTING_KEYS];
  // Mail programs take in the full stop or bracket that follows a link.
  const [body, tail] = query.replaceAll("&amp;", "&").split(/&end(?![\w=-])/);
  // URLSearchParams alone would turn the + of rprop+ into a space.
  const pairs = new URLSearchParams(body.replaceAll("+", "%2B"));
  const faults = [];
  if (pairs.has("v") && tail === undefined) {
    faults.push(`It was cut short at ${quoted([...pairs.keys()].at(-1) ?? "")}.`);
  }
  for (const [key, text] of pairs) {
    if (key === "v") continue;
    if (!allowed.includes(key)) faults.push(`This figure has no ${quoted(key)}.`);
    else if (text.includes("\ufffd")) faults.push(`Its ${key} cannot be read.`);
    else host.setAttribute(key, text);
  }
  faultsOf.set(figure, faults);
  host.setAttribute("pinned", pairs.get("v") ?? VERSION);
}

/** Takes today's defaults out of a pinned scene and out of the attributes, and gives the rest. */
export async function unpin(figure: Figure, pinned: Scene): Promise<Scene> {
  const { host } = figure;
  type Opened = { scene: Scene; faults: string[] };
  const opened = await ask<Opened>(figure, "unpin", pinned).catch((error) => {
    // The figure's own request will say the same, as when its data set is not here.
    if (error instanceof InputError) return { scene: pinned, faults: [] } as Opened;
    throw error;
  });
  const scene: Scene = {};
  for (const key of figure.keys.filter((key) => key in pinned)) {
    if (key in opened.scene) scene[key] = opened.scene[key];
    // An edit made meanwhile stands.
    if (host.getAttribute(key) !== pinned[key]) continue;
    if (key in scene) host.setAttribute(key, scene[key]);
    else host.removeAttribute(key);
  }
  const version = host.getAttribute("pinned") ?? "";
  host.removeAttribute("pinned");
  const faults = [...(faultsOf.get(figure) ?? []), ...opened.faults];
  const what = faultsOf.delete(figure) ? "link" : "embed code";
  const told = faults.slice(0, MOST_FAULTS).join(" ");
  if (version !== VERSION) {
    const newer = `This ${what} is of version ${quoted(version)}, and this app reads version ${VERSION}.`;
    host.warn(`${newer} The figure may differ from the sender’s. ${told}`);
  } else if (told) host.warn(`This ${what} is damaged. ${told} The rest was kept.`);
  else if (figure.reply && JSON.stringify(figure.shown) === JSON.stringify(pinned)) {
    // The preview is a picture of the plain scene too.
    figure.shown = scene;
    figure.adopt(figure.reply, true);
  }
  return scene;
}
