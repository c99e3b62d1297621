import { css, html, nothing, type TemplateResult } from "lit";
import "../kit/canvas.ts";
import type { FigureElement } from "../kit/element.ts";
import type { Scene } from "../kit/figure.ts";
import { clamp, figure } from "../kit/format.ts";
import { holds, type Painter } from "../kit/painter.ts";
import type { ThinLine } from "../kit/thinning.ts";
import { loadBackdrop } from "./backdrop.ts";
import { Gestures, type Moves } from "./gestures.ts";
import { drawGround, type Frame, frameOf } from "./ground.ts";
import { drawStart, drawTrails, type TrailOptions, thinTrails } from "./trails.ts";
import type { Bounds, Ground, Point, Trails } from "./types.ts";

export interface PlotContent extends TrailOptions {
  label: string;
  ground?: Ground;
  /** Ahead of the ground's own while a zoom is being computed. */
  window?: Bounds;
  trails?: Trails;
  start?: Point;
  caption?: string;
  /** Drawn beneath the contour lines, again whenever it is a different function. */
  underlay?: (painter: Painter, frame: Frame) => void;
}

/** The contour plot with its trails. With `moves`, the start can be dragged and the view zoomed. */
export class Plot {
  /** How the plane was last laid on the canvas. */
  frame?: Frame;
  private readonly gestures?: Gestures;
  private thinned?: { key: string; trails: Trails; lines: ThinLine[] };
  private painter?: Painter;
  private backdrop?: Ground;

  constructor(
    private readonly host: FigureElement,
    moves?: Moves,
  ) {
    if (moves) this.gestures = new Gestures(host, moves);
  }

  get isDragging(): boolean {
    return this.gestures?.isActive ?? false;
  }

  /** Until it is given a ground, it shows the one that the build has for `scene`, if any. */
  async anticipate(scene: Scene): Promise<void> {
    this.backdrop = await loadBackdrop(scene);
    this.host.requestUpdate();
  }

  render(content: PlotContent): TemplateResult {
    const { trails, start, cursor, chosen, ahead, caption, underlay } = content;
    const ground = content.ground ?? this.backdrop;
    const window = content.window ?? ground?.window;
    const { gestures } = this;
    if (this.painter && window) this.frame = frameOf(this.painter, window);
    if (this.frame && window && start) gestures?.follow(this.frame, window, start);

    // Only the handle runs ahead of the trails: a second drawing would delay Python's answer.
    const origin = (gestures && trails?.result.start) || start;
    const still = (painter: Painter) => {
      if (!ground || !window) return;
      const frame = frameOf(painter, window);
      drawGround(painter, frame, ground, underlay && (() => underlay(painter, frame)));
    };
    const moving = (painter: Painter) => {
      if (!window) return;
      const frame = frameOf(painter, window);
      const words = (!painter.theme.isSaved && caption) || "start";
      const mark = () => (origin ? [drawStart(painter, frame, origin, words)] : []);
      const taken = mark();
      const [width, height] = [100, 130].map((size) => size * painter.theme.scale);
      // Labels stay out from under the buttons.
      if (gestures) taken.push({ left: painter.width - width / 2.4, top: 0, width, height });
      if (gestures) taken.push({ left: painter.width - width, top: 0, width, height: height / 3 });
      if (trails) drawTrails(painter, frame, trails, this.lines(frame, trails), content, taken);
      if (trails) mark();
    };
    const refit = (event: Event) => {
      this.painter = (event.target as HTMLElement & { painter?: Painter }).painter;
      this.host.requestUpdate();
    };
    return html`<div class="plot ${ground ? "" : "blank"} ${gestures?.panning ? "panning" : gestures ? "picking" : ""}"
      @pointerdown=${gestures} @pointermove=${gestures} @pointerrawupdate=${gestures} @pointerup=${gestures}
      @pointercancel=${gestures} @wheel=${gestures} @keydown=${gestures}>
      <optim-canvas .draw=${still} .deps=${[ground, `${window}`, underlay]} @refit=${refit}></optim-canvas>
      <optim-canvas role="img" aria-label=${content.label} .draw=${moving} .deps=${[trails, `${window} ${origin}`, cursor, chosen, ahead, caption]}></optim-canvas>
      ${gestures && start ? this.handle(start) : nothing}
      ${gestures && content.ground && this.host.shows("zoom") ? gestures.buttons(`${window}` !== `${content.ground.view}`) : nothing}
    </div>`;
  }

  private handle([atX, atY]: Point): TemplateResult | typeof nothing {
    if (!this.frame) return nothing;
    const { box, x, y } = this.frame;
    const left = clamp(x(atX), box.left, box.left + box.width - 18);
    const top = clamp(y(atY), box.top, box.top + box.height);
    const isAway = !holds(box, [x(atX), y(atY)]);
    return html`<button class="handle ${isAway ? "away" : ""}" aria-label="Start point" aria-roledescription="draggable point"
      aria-description="At ${figure(atX)}, ${figure(atY)}. Arrow keys move it; Shift moves it finely."
      .style=${`translate:${left}px ${top}px`}></button>`;
  }

  private lines(frame: Frame, trails: Trails): ThinLine[] {
    const key = JSON.stringify([frame.box, frame.visible]);
    if (this.thinned?.key !== key || this.thinned.trails !== trails) {
      this.thinned = { key, trails, lines: thinTrails(frame, trails) };
    }
    return this.thinned.lines;
  }
}

export const plotStyles = css`
  /* Python's contours reach 1.65 heights across, so the plot is never wider than that. */
  .plot { position: relative; aspect-ratio: 1.64; user-select: none; -webkit-user-select: none; }
  /* The handle follows a resize one frame late, and must not widen the page meanwhile. */
  .plot { overflow-x: clip; }
  .plot optim-canvas { position: absolute; inset: 0; }
  .plot .handle { left: 0; top: 0; z-index: 1; will-change: translate; }
  /* A start that is out of view waits at the edge, where it must not cover a button. */
  .plot .handle.away { z-index: auto; }
  .blank { background: var(--wash); border-radius: 0.4em; }
  .picking { cursor: crosshair; touch-action: pan-y; }
  .panning { cursor: move; touch-action: none; }
  .zoom { position: absolute; top: 0.7em; right: 0.7em; display: grid; gap: 0.2em; }
  .zoom button { width: 2.1em; padding: 0; color: var(--muted); display: grid; place-items: center; }
  .zoom svg { width: 1.1em; fill: none; stroke: currentColor; stroke-width: 1.4; }
  @container (width < 560px) {
    .plot { aspect-ratio: 1.1; }
  }
`;
