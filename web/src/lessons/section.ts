/** One section of a lesson: predict, run, explain. It drives its figures by attributes alone. */

import type { Scene } from "../kit/figure.ts";

const FIGURES = "optim-race, optim-parabola, optim-train, optim-roulette";

function attributesOf(element: Element): Scene {
  return Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
}

function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * A figure starts with its own attributes. `<lesson-run>` adds to those, and each `<lesson-phrase>`
 * adds to the run's, so a phrase shows the same thing whatever the reader did before it.
 */
export class Section {
  private readonly figures: Map<Element, Scene>;
  private readonly phrases: HTMLElement[];
  private readonly run: Scene;

  constructor(
    private readonly root: HTMLElement,
    link: string,
  ) {
    const heading = this.find("h2");
    heading.append(create("a", { href: link }, ...heading.childNodes));
    this.figures = new Map(this.all(FIGURES).map((figure) => [figure, attributesOf(figure)]));
    this.phrases = this.all("lesson-phrase");
    this.run = attributesOf(this.find("lesson-run"));
    this.ask(link);
    for (const phrase of this.phrases) this.wire(phrase);
    root.addEventListener("optim-result", ({ target }) => this.shareStart(target as Element));
  }

  private find(selector: string): HTMLElement {
    return this.root.querySelector(selector) as HTMLElement;
  }

  private all(selector: string): HTMLElement[] {
    return [...this.root.querySelectorAll<HTMLElement>(selector)];
  }

  private ask(name: string): void {
    for (const choice of this.all("lesson-choice")) {
      const className = choice.hasAttribute("right") ? "right" : "wrong";
      const radio = create("input", { type: "radio", name });
      choice.replaceWith(
        create("label", { className }, radio, create("span", {}, ...choice.childNodes)),
      );
    }
    const button = create("button", {}, "Run");
    button.onclick = () => {
      if (this.find(".explanation").hidden) this.reveal();
      button.textContent = "Run again";
      this.show(this.run);
    };
    this.find("lesson-run").replaceWith(button);
    this.find("figure").after(create("p", { className: "mark", role: "status" }));
    this.find(".explanation").hidden = true;
  }

  private reveal(): void {
    const right = this.find(".right");
    const chosen = this.root.querySelector("label:has(:checked)");
    const opening = !chosen
      ? "The answer:"
      : chosen === right
        ? "You were right:"
        : "No. The answer:";
    const answer = (right.lastChild as Node).cloneNode(true);
    this.find(".mark").append(create("b", {}, opening), " ", answer);
    for (const input of this.all("input")) input.toggleAttribute("disabled", true);
    this.find(".explanation").hidden = false;
    this.root.classList.add("answered");
  }

  /** A real button cannot break across lines, so the phrase takes on the role. */
  private wire(phrase: HTMLElement): void {
    const { playing: _, ...still } = this.run;
    const scene = { ...still, ...attributesOf(phrase) };
    Object.assign(phrase, { role: "button", tabIndex: 0, ariaPressed: "false" });
    phrase.onclick = () => this.show(scene, phrase);
    phrase.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      phrase.click();
    };
  }

  private show(changes: Scene, pressed?: Element): void {
    for (const [figure, { hidden: _, preview: __, ...own }] of this.figures) {
      const scene = { ...own, ...changes };
      for (const name of figure.getAttributeNames()) {
        if (!(name in scene || name.startsWith("data-"))) figure.removeAttribute(name);
      }
      for (const [name, value] of Object.entries(scene)) figure.setAttribute(name, value);
    }
    for (const phrase of this.phrases) phrase.ariaPressed = `${phrase === pressed}`;
    // By the next frame the figure has drawn its controls, and has its full height.
    requestAnimationFrame(() => this.find("figure").scrollIntoView({ block: "nearest" }));
  }

  /** Figures that stand side by side compare the same thing, so one drag moves every start. */
  private shareStart(moved: Element): void {
    const start = moved.getAttribute("start");
    if (!start || !moved.matches(":hover, :focus-within")) return;
    for (const figure of this.figures.keys()) figure.setAttribute("start", start);
  }
}
