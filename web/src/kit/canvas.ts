import type { FigureElement } from "./element.ts";
import { CanvasPainter, type Drawing, type Theme } from "./painter.ts";

/** Pixels for each CSS pixel while a figure rests off screen. Canvases are most of its memory. */
const RESTING_DENSITY = 0.5;
/** With less than this in the viewport, a chart need not keep up with a drag. */
const SEEN_SHARE = 0.2;

/**
 * `<optim-canvas .draw .deps>`: a sharp canvas that fills its CSS box. It is drawn again when its
 * size, the theme or one of `deps` changes. Give it `role="img"` and an `aria-label`. Without `draw`
 * it holds no pixels.
 */
export class OptimCanvas extends HTMLElement {
  draw?: Drawing;
  /** The painter of the last drawing: its size and theme. */
  painter?: CanvasPainter;
  private readonly canvas = document.createElement("canvas");
  private readonly sizes = new ResizeObserver(([{ contentRect }]) => this.refresh(contentRect));
  private readonly sight = new IntersectionObserver(
    (entries) => {
      this.isSeen = entries[entries.length - 1].intersectionRatio >= SEEN_SHARE;
    },
    { threshold: SEEN_SHARE },
  );
  private isSeen = true;
  private size = { width: 0, height: 0 };
  private theme?: Theme;
  private held: readonly unknown[] = [];
  private queued = false;

  set deps(next: readonly unknown[]) {
    if (!this.isSeen && this.figure?.pace.holds) return;
    const same = next.length === this.held.length && next.every((v, i) => v === this.held[i]);
    this.held = next;
    if (same || this.queued) return;
    this.queued = true;
    queueMicrotask(() => this.paint());
  }

  connectedCallback(): void {
    this.append(this.canvas);
    this.sizes.observe(this);
    this.sight.observe(this);
    // The style sheet puts the theme in this canvas's own properties, each with a transition.
    this.canvas.ontransitionend = () => this.refresh();
  }

  disconnectedCallback(): void {
    this.sizes.disconnect();
    this.sight.disconnect();
  }

  private get figure(): FigureElement | undefined {
    return (this.getRootNode() as { host?: FigureElement }).host;
  }

  private refresh(size = this.size): void {
    const style = getComputedStyle(this.canvas);
    const paper = style.borderTopColor;
    this.size = size;
    this.theme = {
      ink: style.color,
      paper,
      muted: style.borderLeftColor,
      accent: style.borderRightColor,
      font: style.fontFamily,
      dark: Number(paper.match(/[\d.]+/g)?.[1]) < 128,
      scale: Number.parseFloat(style.fontSize) / 14,
    };
    this.paint();
    this.dispatchEvent(new Event("refit"));
  }

  paint(): void {
    this.queued = false;
    const { canvas, theme, size } = this;
    const context = canvas.getContext("2d");
    if (!theme || !context || !size.width || !size.height) return;
    const wanted = this.figure?.isResting ? RESTING_DENSITY : devicePixelRatio;
    const density = this.draw ? wanted : 0;
    const width = Math.round(size.width * density);
    const height = Math.round(size.height * density);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.setTransform(width / size.width, 0, 0, height / size.height, 0, 0);
    context.clearRect(0, 0, size.width, size.height);
    this.painter = new CanvasPainter(context, size.width, size.height, theme);
    this.draw?.(this.painter);
  }
}

/** A page may load the script twice, as when each of two snippets brings its own tag. */
export function define(name: string, element: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, element);
}

define("optim-canvas", OptimCanvas);
