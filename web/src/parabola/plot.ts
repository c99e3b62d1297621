import { html, nothing, type TemplateResult } from "lit";
import type { OptimCanvas } from "../kit/canvas.ts";
import type { FigureElement } from "../kit/element.ts";
import { clamp, figure, roundTo } from "../kit/format.ts";
import type { Painter } from "../kit/painter.ts";
import { Camera } from "./camera.ts";
import { type Layout, layoutOf, pixelOf } from "./curve.ts";
import { drawPicture } from "./picture.ts";
import { type Frame, frameAt, type Move, moveAt, type Walk } from "./types.ts";

/** By this many pixels, the browser has decided whether a finger is scrolling. */
const SIDEWAYS = 20;
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** Whether all of the move lies in the frame, and is large enough to be seen there. */
function shows({ left, right, bottom, top }: Frame, move: Move): boolean {
  const { previous, current, jump, landing } = move;
  const samples = [previous ?? current, current];
  const ws = [...samples.map(({ w }) => w), current.w + jump, landing.w];
  const [low, high] = [Math.min(...ws), Math.max(...ws)];
  const isInside =
    left < low && high < right && samples.every(({ loss }) => bottom < loss && loss < top);
  return isInside && high - low > (right - left) / 12;
}

/** The picture, with a start that can be dragged, tapped or moved with the arrow keys. */
export class Plot {
  readonly camera: Camera;
  private painter?: Painter;
  private walk?: Walk;
  /** The frame holds still under the pointer. */
  private drag?: { frame: Frame; grip: number; doubtfulFrom?: number };
  private step = 0;

  constructor(private readonly host: FigureElement) {
    this.camera = new Camera(host);
  }

  get isDragging(): boolean {
    return Boolean(this.drag);
  }

  render(walk: Walk | undefined, step: number, label: string): TemplateResult {
    const { camera } = this;
    if (walk) this.aim(walk, step);
    const { window, reveal } = camera;
    const draw = (painter: Painter) => {
      if (!walk || !window) return;
      const frames = [walk.frames[0], ...camera.frames];
      drawPicture(painter, { walk, step, window, frames, reveal });
    };
    const refit = (event: Event) => {
      this.painter = (event.target as OptimCanvas).painter;
      this.host.requestUpdate();
    };
    return html`<div class="plot" @pointerdown=${this} @pointermove=${this} @pointerup=${this} @pointercancel=${this}>
      <optim-canvas role="img" aria-label=${label} .draw=${draw} .deps=${[walk, step, window, reveal]} @refit=${refit}></optim-canvas>
      ${walk && this.painter && window ? this.handle(walk, layoutOf(this.painter, window)) : nothing}
    </div>`;
  }

  handleEvent(event: PointerEvent): void {
    const { walk, painter } = this;
    const shown = this.camera.frames.at(-1);
    if (!walk || !painter || !shown) return;
    const plot = event.currentTarget as Element;
    const across = event.clientX - plot.getBoundingClientRect().left;
    if (event.type === "pointerdown" && event.button === 0) {
      const isInView = shown.left < walk.start.w && walk.start.w < shown.right;
      const frame = isInView ? shown : frameAt(walk, 0);
      const onHandle = (event.target as Element).matches(".handle");
      const grip = onHandle && isInView ? layoutOf(painter, frame).x(walk.start.w) - across : 0;
      const isDoubtful = !onHandle && event.pointerType === "touch";
      this.drag = { frame, grip, doubtfulFrom: isDoubtful ? across : undefined };
      plot.setPointerCapture(event.pointerId);
      this.host.requestUpdate();
      // A finger on open ground may be scrolling the page, so it counts once it goes sideways or lifts.
      if (onHandle || isDoubtful) return;
    }
    if (!this.drag) return;
    const { frame, grip, doubtfulFrom = Infinity } = this.drag;
    if (event.type === "pointermove" && Math.abs(across - doubtfulFrom) < SIDEWAYS) return;
    this.drag.doubtfulFrom = undefined;
    if (event.type !== "pointercancel" && !(event.type === "pointerup" && grip)) {
      const { x, box } = layoutOf(painter, frame);
      const w = clamp(x.invert(across + grip), frame.left, frame.right);
      this.place(w, (frame.right - frame.left) / box.width);
    }
    if (event.type === "pointerup" || event.type === "pointercancel") {
      this.drag = undefined;
      this.host.requestUpdate();
    }
  }

  private aim(walk: Walk, step: number): void {
    const { camera, drag } = this;
    const curveOf = (of?: Walk) => `${of?.curve.formula} ${of?.curve.view}`;
    const isNewCurve = curveOf(walk) !== curveOf(this.walk);
    const isRetuned = !isNewCurve && step === this.step && walk.start.w === this.walk?.start.w;
    const [held, move] = [camera.frames.at(-1), moveAt(walk, step)];
    // While η or μ moves, the frame stays put if it can, so that it is the arrows that change.
    const stays = isRetuned && held && move && shows(held, move);
    camera.aim(drag?.frame ?? (stays ? held : frameAt(walk, step)), Boolean(drag) || isNewCurve);
    this.walk = walk;
    this.step = step;
  }

  private place(w: number, grain: number): void {
    this.host.change({ start: `${roundTo(w, grain)}` });
  }

  private handle(walk: Walk, layout: Layout): TemplateResult {
    const { graph } = layout;
    const [across, down] = pixelOf(layout, walk.start);
    const left = clamp(across, graph.left, graph.left + graph.width - 18);
    const top = clamp(
      down || graph.top + graph.height / 2,
      graph.top + 12,
      graph.top + graph.height,
    );
    const key = (event: KeyboardEvent) => {
      if (!ARROWS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      const [low, high] = walk.curve.view;
      const grain = 10 ** Math.round(Math.log10((high - low) / (event.shiftKey ? 2000 : 200)));
      // The attribute is ahead of the reply while a key is held down.
      const from = Number(this.host.getAttribute("start") ?? NaN);
      this.place(
        (Number.isFinite(from) ? from : walk.start.w) + ARROWS[event.key] * grain,
        grain / 100,
      );
    };
    const isAway = Math.hypot(left - across, top - down) > 20;
    return html`<button class="handle ${isAway ? "away" : ""}" aria-label="Start point" aria-roledescription="draggable point"
      aria-description="At ${figure(walk.start.w, 6)}. Arrow keys move it; Shift moves it finely."
      .style=${`left:${left}px;top:${top}px`} @keydown=${key}></button>`;
  }
}
