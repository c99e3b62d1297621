/** The app's view of the lessons in web/lessons, at `#lessons/PAGE/SECTION`. */

import "../optim.ts";
import { loadAsset } from "../engine/assets.ts";
import { Section } from "./section.ts";
import { lessonStyles } from "./styles.ts";

async function loadPages(): Promise<HTMLElement[]> {
  const template = document.createElement("template");
  template.innerHTML = new TextDecoder().decode(await loadAsset("lessons"));
  const pages = [...document.importNode(template.content, true).children] as HTMLElement[];
  for (const page of pages) {
    for (const section of page.querySelectorAll("section")) {
      new Section(section, `#lessons/${page.id}/${section.id}`);
    }
    page.querySelector(".print")?.addEventListener("click", () => print());
  }
  return pages;
}

/** Fills `view`, and follows the address from then on. A page that was left keeps its answers. */
export async function openLessons(view: Element): Promise<void> {
  const pages = await loadPages();
  const menu = Object.assign(document.createElement("nav"), { ariaLabel: "Lessons" });
  const links = pages.map(({ id, dataset }) =>
    Object.assign(document.createElement("a"), { href: `#lessons/${id}`, text: dataset.name }),
  );
  menu.append(...links);
  let page = pages[0];

  const follow = () => {
    if (!view.isConnected) return;
    const [, pageName, sectionName] = location.hash.split("/");
    page = pages.find(({ id }) => id === pageName) ?? page;
    if (!page.isConnected) view.children[1].replaceWith(page);
    links.forEach((link, index) => {
      link.ariaCurrent = pages[index] === page ? "page" : null;
    });
    document.title = `${page.querySelector("h1")?.textContent} · optim-py`;
    const section = [...page.querySelectorAll("section")].find(({ id }) => id === sectionName);
    (section ?? document.body).scrollIntoView();
    section?.querySelector("a")?.focus({ preventScroll: true });
  };
  document.adoptedStyleSheets.push(lessonStyles.styleSheet as CSSStyleSheet);
  view.replaceChildren(menu, page);
  addEventListener("hashchange", follow);
  follow();
}
