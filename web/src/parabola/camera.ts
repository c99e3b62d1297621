import type { FigureElement } from "../kit/element.ts";
import { clamp } from "../kit/format.ts";
import { reducedMotion } from "../kit/playback.ts";
import type { Frame, Window } from "./types.ts";

const GLIDE_MS = 450;
const REVEAL_MS = 900;

export const ease = (share: number): number => {
  const held = clamp(share, 0, 1);
  return held * held * (3 - 2 * held);
};

/** The span changes by a steady factor and the ends keep in step, so a deep zoom looks even. */
function between(from: number[], to: number[], share: number): number[] {
  const ratio = (to[1] - to[0]) / (from[1] - from[0]);
  const along = Math.abs(ratio - 1) < 1e-6 ? share : (ratio ** share - 1) / (ratio - 1);
  return from.map((end, side) => end + (to[side] - end) * along);
}

/** Glides from frame to frame, and lets a new step appear a part at a time. */
export class Camera {
  window?: Window;
  /** The frame that it is at or heading for, after the one that it is leaving, if any. */
  frames: Frame[] = [];
  /** How much of the step has appeared, from 0 to 1. */
  reveal = 1;
  private glide?: { from: Window; began: number };
  private revealBegan = -Infinity;
  private request = 0;

  constructor(private readonly host: FigureElement) {}

  /** Call on each render. With `cut` it jumps there. */
  aim(frame: Frame, cut: boolean): void {
    const now = performance.now();
    const target = this.frames.at(-1);
    const isSame =
      target?.left === frame.left && target.right === frame.right && target.top === frame.top;
    if (cut || reducedMotion()) this.glide = undefined;
    else if (this.window && target && !isSame) {
      this.glide = { from: this.window, began: now };
      this.frames = [target];
    }
    const share = this.glide ? (now - this.glide.began) / GLIDE_MS : 1;
    if (this.glide && share < 1) {
      const { from } = this.glide;
      const [left, right] = between(
        [from.left, from.right],
        [frame.left, frame.right],
        ease(share),
      );
      const [bottom, top] = between(
        [from.bottom, from.top],
        [frame.bottom, frame.top],
        ease(share),
      );
      this.window = { left, right, bottom, top };
      this.frames = [this.frames[0], frame];
    } else {
      this.glide = undefined;
      this.window = frame;
      this.frames = [frame];
    }
    this.reveal = reducedMotion() ? 1 : Math.min(1, (now - this.revealBegan) / REVEAL_MS);
    if (!this.glide && this.reveal === 1) return;
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.host.requestUpdate();
    });
  }

  /** Begin to show a step, or with `atOnce` show all of it. */
  unveil(atOnce: boolean): void {
    this.revealBegan = atOnce ? -Infinity : performance.now();
  }
}
