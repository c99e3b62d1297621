/**
 * The app's navigation: the fragment names a view, which is a template in the page.
 * `#view?…` holds a figure's scene, and `#view/…` is the view's own business.
 */

import "./optim.ts";
import { download } from "./engine/assets.ts";
import { FigureElement } from "./kit/element.ts";
import { fragment } from "./share/link.ts";

/** Safari refuses to have its address rewritten much more often. */
const QUIET_MS = 400;

const main = document.querySelector("main") as HTMLElement;
const links = [...document.querySelectorAll<HTMLAnchorElement>("nav a")];
/** A view that was left keeps its state. */
const views = new Map<string, Element>();
/** The fragment of each figure's scene. The history keeps them through a reload. */
const scenes: Record<string, string> = { ...history.state?.scenes };
/** The view on show, and the fragment that it was last seen or given. */
let [current, opened] = ["", ""];
let quiet: { isDue: boolean } | undefined;

/** Puts the scene on show in the address: at once, and then after each quiet spell. */
function remember(): void {
  if (quiet) quiet.isDue = true;
  // The reader may have followed a link whose `hashchange` is still to come.
  if (quiet || location.hash !== opened) return;
  history.replaceState(
    { scenes },
    "",
    scenes[current] && location.href.split("#")[0] + scenes[current],
  );
  opened = location.hash;
  const spell = { isDue: false };
  quiet = spell;
  setTimeout(() => {
    quiet = undefined;
    if (spell.isDue) remember();
  }, QUIET_MS);
}

function follow(name: string, view: FigureElement): void {
  let last = fragment(name, view.valuesOf(view.getAttributeNames()));
  new MutationObserver((changes) => {
    if (!view.figure || view.hasAttribute("pinned") || views.get(name) !== view) return;
    const { keys, lookKeys } = view.figure;
    const now = fragment(name, view.valuesOf([...keys, ...lookKeys, "controls", "theme"]));
    // A link stays in the address as it came until the reader changes something.
    const isEdit = now !== last && !changes.some((change) => change.attributeName === "pinned");
    last = now;
    if (!isEdit) return;
    scenes[name] = now;
    remember();
  }).observe(view, { attributes: true });
}

function create(name: string): Element {
  const template = document.getElementById(`${name}-view`) as HTMLTemplateElement;
  const view = document.importNode(template.content, true).children[0];
  views.set(name, view);
  if (view instanceof FigureElement) {
    view.link = scenes[name]?.match(/\?(.*)/)?.[1];
    follow(name, view);
  } else if (name === "lessons") {
    import("./lessons/lessons.ts")
      .then(({ openLessons }) => openLessons(view))
      .catch(({ message }) => view.append(`${message} Reload the page to try again.`));
  }
  return view;
}

function open(): void {
  opened = location.hash;
  const [, wanted, mark] = opened.match(/^#([^/?]*)(.?)/) ?? [];
  const link = links.find(({ hash }) => hash === `#${wanted}`) ?? links[0];
  current = link.hash.slice(1);
  // Another scene gets a fresh figure, so that nothing the reader has allowed carries over to it.
  if (mark === "?" && opened !== scenes[current]) {
    scenes[current] = opened;
    views.delete(current);
  }
  const view = views.get(current) ?? create(current);
  if (!view.isConnected) main.replaceChildren(view);
  // Outside a frame the view is on screen, and need not wait to be told so. It shows its own errors.
  if (view instanceof FigureElement && window === top) view.ready.catch(() => {});
  for (const other of links) other.ariaCurrent = other === link ? "page" : null;
  document.title = `${link.textContent} · optim-py`;
  remember();
}

if (location.search === "?frame") {
  document.documentElement.className = "framed";
  import("./share/frame.ts").then(({ reportHeight }) => reportHeight(main));
}
// The page has preloaded this, and browsers complain of a preload that is left unused.
download("preview/race");
addEventListener("hashchange", open);
open();
