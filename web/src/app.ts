/** The app's navigation: the fragment names a view, which is a template in the page. */

import { loadPreview } from "./engine/previews.ts";
import "./optim.ts";

const main = document.querySelector("main") as HTMLElement;
const links = [...document.querySelectorAll<HTMLAnchorElement>("nav a")];
/** A view that was left keeps its state. */
const views = new Map<string, Element>();

function open(): void {
  const wanted = location.hash.slice(1).split(/[/?]/)[0];
  const link = links.find(({ hash }) => hash === `#${wanted}`) ?? links[0];
  const name = link.hash.slice(1);
  const template = document.getElementById(`${name}-view`) as HTMLTemplateElement;
  const view = views.get(name) ?? document.importNode(template.content, true).children[0];
  views.set(name, view);
  if (!view.isConnected) main.replaceChildren(view);
  for (const other of links) other.ariaCurrent = other === link ? "page" : null;
  document.title = `${link.textContent} · optim-py`;
}

addEventListener("hashchange", open);
open();
// The page preloads this, and browsers warn of a preload that a link to another view leaves unused.
loadPreview("race", {});
