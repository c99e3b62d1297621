/** One figure on the whole screen, in large type, driven by a clicker. */

import { css, html, nothing, type TemplateResult } from "lit";
import type { Figure } from "../kit/figure.ts";
import { clamp } from "../kit/format.ts";
import { clickerOf, KEYS } from "./clicker.ts";

/** The screen on which the figure would just fit at its usual size. */
const NATURAL = { width: 730, height: 560 };

/** Each figure's charts take the height that its controls leave, and its side column scrolls. */
const styles = css`
  :host([presenting]) {
    position: fixed !important; inset: 0 !important; z-index: 2147483647 !important;
    width: auto !important; height: auto !important; max-width: none !important;
    min-height: 0 !important; margin: 0 !important; padding: 0 !important;
  }
  .figure.presented {
    box-sizing: border-box; height: 100%; padding: 0 0.7em 0.5em; overflow: auto; overscroll-behavior: contain; outline: 0;
  }
  .keys { margin-right: auto; color: var(--muted); font-size: 0.8em; }
  @media (hover: none) { .keys { display: none; } }

  @container (width >= 900px) {
    .figure.presented {
      & .sided, & .roulette { height: calc(100vh - 2.5em); column-gap: 1em; font-size: 1em; justify-content: center; }
      & .sided { grid-template-columns: minmax(0, calc(1.64 * (100vh - var(--controls)))) minmax(18em, 1fr); }
      & .sided:has(.curves) { grid-template-columns: minmax(0, 1fr) 22em; }
      & .results { font-size: 0.88em; }
      & .roulette .side { padding: 0.3em; grid-auto-rows: max-content; }
      & .roulette .bar { column-gap: 0.7em; font-size: 0.88em; }
      & .roulette .bar select { width: 8em; }
      & .roulette :is(.detail, .after) { font-size: 0.88em; }
      & .roulette .name { font-size: 0.9em; }
      /* Room for a round's result, so that the plot keeps its size when that comes. */
      & .caller { min-height: 10.3em; }
      & .done .clock { display: none; }
      & .roulette .note { font-size: 0.8em; }
      & .race { --controls: 16em; grid-template-rows: 100%; }
      & .stepper { --controls: 11.5em; grid-template-rows: minmax(0, 1fr) auto; }
      & .roulette { grid-template: auto minmax(0, 1fr) auto / minmax(0, calc(1.64 * (100vh - 13em))) minmax(22em, 1fr); }
      & :is(.sided .main, .roulette .table) { display: flex; flex-direction: column; height: 100%; min-height: 0; }
      & :is(.sided, .roulette) .stage { flex: 1; min-height: 0; }
      & :is(.sided, .roulette) :is(.plot, .curves) { height: 100%; aspect-ratio: auto; }
      & :is(.sided, .roulette) .side { contain: size; min-height: 0 !important; overflow: hidden auto; font-size: 0.88em; }
      & .timeline, & optim-canvas.steps { flex: none; height: 8em; }
      & .timeline ~ .timeline, & .boxes, & .read, & .hint { display: none; }
      & .verdict, & .story { height: auto; min-height: 4.2em; font-size: 1.14em; }
      & .setting { grid-template-columns: 8em 1fr 4.6em; }
      & .rule { width: auto; margin-right: 0.5em; }
      & .standings th { width: auto; }
      /* The plot marks the vertex, and the table has no room for it. */
      & .steps tr > :nth-child(3) { display: none; }
      & .stepper .steps { font-size: 0.8em; }
      & .steps td:last-child { white-space: normal; line-height: 1; }
      & .scenes { font-size: 0.8em; }
      & .moral { min-height: 0; font-size: 0.8em; }
    }
    @media (aspect-ratio >= 3 / 2) {
      .figure.presented .caller { min-height: 7.4em; }
    }
  }
`;

export class Presenter {
  private show?: AbortController;

  constructor(private readonly figure: Figure) {
    figure.host.shadowRoot?.adoptedStyleSheets.push(styles.styleSheet as CSSStyleSheet);
  }

  get isOn(): boolean {
    return this.show?.signal.aborted === false;
  }

  toggle(): void {
    if (this.isOn) this.show?.abort();
    else if (this.figure.host.isConnected) this.enter();
  }

  render(): TemplateResult | typeof nothing {
    return this.isOn ? html`<span class="keys">${clickerOf(this.figure).hint}</span>` : nothing;
  }

  private enter(): void {
    const { host } = this.figure;
    const show = new AbortController();
    const { signal } = show;
    const { scrollX, scrollY } = window;
    const frame = host.renderRoot.querySelector(".figure") as HTMLElement;
    const button = host.shadowRoot?.activeElement as HTMLElement | null;
    const fit = () => {
      const scale = Math.min(innerWidth / NATURAL.width, innerHeight / NATURAL.height);
      frame.style.setProperty("--optim-scale", `${clamp(scale, 1, 5)}`);
    };
    this.show = show;
    host.toggleAttribute("presenting", true);
    frame.classList.add("presented");
    fit();
    // With the focus on Leave, Space would end the show.
    frame.tabIndex = -1;
    frame.focus();
    host.renderRoot.querySelector(".race .side details")?.setAttribute("open", "");
    addEventListener("resize", fit, { signal });
    addEventListener("keydown", (event) => this.press(event), { signal });
    host.signal.addEventListener("abort", () => show.abort(), { signal });
    const isFullScreen = () => host.matches(":fullscreen");
    host.addEventListener("fullscreenchange", () => isFullScreen() || show.abort(), { signal });
    // Where full screen is not allowed, as on an iPhone, the figure still fills the window.
    if (document.fullscreenEnabled) host.requestFullscreen().catch(() => {});
    signal.onabort = async () => {
      if (isFullScreen()) await document.exitFullscreen();
      host.removeAttribute("presenting");
      frame.removeAttribute("tabindex");
      frame.classList.remove("presented");
      frame.style.removeProperty("--optim-scale");
      if (!host.isConnected) return;
      scrollTo({ left: scrollX, top: scrollY, behavior: "instant" });
      button?.focus({ preventScroll: true });
    };
  }

  private press(event: KeyboardEvent): void {
    const { key } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") this.show?.abort();
    const target = event.composedPath()[0] as HTMLElement;
    // Whatever has the focus keeps the keys that it uses, but never the clicker's own.
    const isTyping = target.isContentEditable || target.matches("textarea, [type=text], select");
    const isTaken =
      isTyping ||
      (key === " " && target.matches("button, summary, input:not([type=range])")) ||
      (/^(Arrow|Home)/.test(key) && target.matches("input, [tabindex='0']"));
    if (!KEYS[key] || (isTaken && !/^(Page|F5)/.test(key))) return;
    event.preventDefault();
    clickerOf(this.figure)[KEYS[key]]();
  }
}
