import { html, nothing, type TemplateResult } from "lit";
import type { FigureElement } from "../kit/element.ts";
import { clamp, roundTo } from "../kit/format.ts";
import type { Frame } from "./ground.ts";
import type { Bounds, Point } from "./types.ts";

export interface Moves {
  /** `tapped` is true for a click or tap that did not travel. */
  start(at: Point, tapped: boolean): void;
  /** Null means the surface's whole view. */
  window(bounds: Bounds | null): void;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** The raw kind does not wait for the next frame, which gives Python a head start on it. */
const MOVES = ["pointermove", "pointerrawupdate"];
const ZOOM = 1.6;
const TAP_SLACK = 5;

/** Pointer, wheel and keys on the plot. The page keeps its own scrolling and keys. */
export class Gestures {
  panning = false;
  private readonly pointers = new Map<number, Point>();
  private drag?: { mode: "start" | "pan" | "tap"; from: Point; grip: Point; moved: boolean };
  private view?: { frame: Frame; window: Bounds; start: Point };

  constructor(
    private readonly host: FigureElement,
    private readonly moves: Moves,
  ) {}

  get isActive(): boolean {
    return this.pointers.size > 0;
  }

  follow(frame: Frame, window: Bounds, start: Point): void {
    this.view = { frame, window, start };
  }

  handleEvent(event: Event): void {
    if (!this.view || (MOVES.includes(event.type) && !this.isActive)) return;
    if (event instanceof KeyboardEvent) this.key(event);
    if (!(event instanceof MouseEvent)) return;
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    const at: Point = [event.clientX - left, event.clientY - top];
    if (event instanceof WheelEvent && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      this.shift([0, 0], Math.exp(clamp(event.deltaY, -40, 40) / 120), at);
    }
    if (!(event instanceof PointerEvent)) return;
    if (event.type === "pointerdown") this.press(event, at, this.view);
    else if (MOVES.includes(event.type)) this.move(event.pointerId, at);
    else if (this.pointers.delete(event.pointerId)) {
      const { drag } = this;
      const tapped = event.type === "pointerup" && drag && drag.mode !== "pan" && !drag.moved;
      if (tapped && !drag.grip[0] && !drag.grip[1]) this.place(at, true);
      this.host.requestUpdate();
    }
  }

  buttons(zoomed: boolean): TemplateResult {
    const button = (label: string, icon: string, click: () => void, pressed?: boolean) =>
      html`<button aria-label=${label} title=${label} aria-pressed=${pressed ?? nothing} @click=${click}><svg viewBox="0 0 16 16" aria-hidden="true"><path d=${icon}></path></svg></button>`;
    const toggle = () => {
      this.panning = !this.panning;
      this.host.requestUpdate();
    };
    return html`<div class="zoom">
      ${button("Zoom in", "M2 8h12M8 2v12", () => this.shift([0, 0], 1 / ZOOM))}
      ${button("Zoom out", "M2 8h12", () => this.shift([0, 0], ZOOM))}
      ${button("Pan", "M1 8h14M8 1v14M3 6 1 8l2 2M13 6l2 2-2 2M6 3l2-2 2 2M6 13l2 2 2-2", toggle, this.panning)}
      ${zoomed ? button("Whole view", "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4", () => this.moves.window(null)) : nothing}
    </div>`;
  }

  private press(event: PointerEvent, at: Point, { frame, start }: { frame: Frame; start: Point }) {
    const target = event.target as HTMLElement;
    if (target.closest(".zoom") || event.button > 1) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, at);
    const onHandle = target.matches(".handle");
    const pans =
      this.pointers.size > 1 ||
      event.button === 1 ||
      (!onHandle && (this.panning || event.shiftKey));
    // A finger on open ground may be scrolling the page, so only its tap counts.
    const mode = pans ? "pan" : onHandle || event.pointerType !== "touch" ? "start" : "tap";
    const offset: Point = [frame.x(start[0]) - at[0], frame.y(start[1]) - at[1]];
    const grip: Point = onHandle && Math.hypot(...offset) < 40 ? offset : [0, 0];
    this.drag = { mode, from: at, grip, moved: false };
    if (mode === "start" && !onHandle) this.place(at);
  }

  private move(id: number, at: Point): void {
    const { drag, pointers } = this;
    const last = pointers.get(id);
    if (!last || !drag || `${last}` === `${at}`) return;
    pointers.set(id, at);
    drag.moved ||= Math.hypot(at[0] - drag.from[0], at[1] - drag.from[1]) > TAP_SLACK;
    if (drag.mode === "start") this.place([at[0] + drag.grip[0], at[1] + drag.grip[1]]);
    if (drag.mode !== "pan") return;
    const other = [...pointers.values()].find((point) => point !== at);
    const span = ([x, y]: Point) => (other ? Math.hypot(x - other[0], y - other[1]) || 1 : 1);
    const by: Point = [(last[0] - at[0]) / pointers.size, (last[1] - at[1]) / pointers.size];
    this.shift(
      by,
      span(last) / span(at),
      other && [(at[0] + other[0]) / 2, (at[1] + other[1]) / 2],
    );
  }

  private key(event: KeyboardEvent): void {
    if (!this.view || event.ctrlKey || event.metaKey || event.altKey) return;
    const { frame, start } = this.view;
    const arrow = ARROWS[event.key];
    const pixels = frame.box.height / (event.shiftKey ? 900 : 90);
    if (arrow && (event.target as Element).matches(".handle")) {
      const { x, y } = frame;
      const [toX, toY] = this.pointAt(
        [x(start[0]) + arrow[0] * pixels, y(start[1]) + arrow[1] * pixels],
        10,
      );
      this.moves.start(arrow[0] ? [toX, start[1]] : [start[0], toY], false);
    } else if (arrow) this.shift([arrow[0] * pixels * 8, arrow[1] * pixels * 8], 1);
    else if ("+=".includes(event.key)) this.shift([0, 0], 1 / ZOOM);
    else if (event.key === "-") this.shift([0, 0], ZOOM);
    else if (event.key === "0") this.moves.window(null);
    else return;
    event.preventDefault();
  }

  /** The point under a pixel, with no more decimals than `1 / fineness` of a pixel calls for. */
  private pointAt([left, top]: Point, fineness = 1): Point {
    const { box, x, y } = (this.view as { frame: Frame }).frame;
    const read = (scale: typeof x, pixel: number) => {
      const grain = Math.abs(scale.invert(1) - scale.invert(0)) / fineness;
      return roundTo(scale.invert(pixel), grain);
    };
    return [
      read(x, clamp(left, box.left, box.left + box.width)),
      read(y, clamp(top, box.top, box.top + box.height)),
    ];
  }

  private place(at: Point, tapped = false): void {
    this.moves.start(this.pointAt(at), tapped);
  }

  /** Move the window by some pixels, and grow it by `factor` about a pixel (by default its middle). */
  private shift([dx, dy]: Point, factor: number, about?: Point): void {
    if (!this.view) return;
    const { box, x, y } = this.view.frame;
    const [pivotX, pivotY] = about ?? [box.left + box.width / 2, box.top + box.height / 2];
    const moved = this.view.window.map((edge, side) => {
      const [scale, pivot, by] = side < 2 ? [x, pivotX, dx] : [y, pivotY, dy];
      return scale.invert(pivot + by + (scale(edge) - pivot) * factor);
    });
    const grain = Math.min(moved[1] - moved[0], moved[3] - moved[2]) / 1e4;
    this.moves.window(moved.map((edge) => roundTo(edge, grain)) as Bounds);
  }
}
