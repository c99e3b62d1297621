/** The reply of `optim_py/views/parabola.py`. */

import type { Parameter, Settings } from "../kit/controls.ts";
import type { Scene } from "../kit/figure.ts";

export interface Spot {
  w: number;
  loss: number;
}

export interface Sample extends Spot {
  slope: number;
}

export interface Fit {
  curvature: number;
  raw_jump: number;
  vertex: number;
  vertex_loss: number;
}

export type Working = Record<"part" | "name" | "formula" | "numbers" | "value", string>;

export interface Move {
  previous: Sample | null;
  current: Sample;
  parabola: Fit | null;
  /** The longest jump that μ allows, where it sets a limit. */
  limit: number | null;
  jump: number;
  nudge: number;
  landing: Spot;
  branch: string;
  sentence: string;
  working: Working[];
}

export interface Window {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

export interface Frame extends Window {
  /** Evenly spaced, as shares of the way from bottom to top. Null where f is undefined. */
  heights: (number | null)[];
}

export interface Walk {
  curves: { id: string; name: string; example?: string }[];
  demos: { title: string; scene: Scene; step: number; moral: string }[];
  curve: {
    id: string;
    formula: string;
    about: string;
    view: number[];
    minima: Spot[];
  };
  recipe: Working[];
  optimiser: string;
  colour: string;
  slip: string;
  parameters: Parameter[];
  settings: Settings;
  points: number[];
  start: Spot;
  /** Steps beyond the last of these repeat it. */
  moves: Move[];
  frames: Frame[];
  /** The index of the frame for the start, and then for each move. */
  framing: number[];
  /** Where Play stops. */
  last: number;
  outcome: string;
  ending: string;
}

export const moveAt = ({ moves }: Walk, step: number): Move | undefined =>
  moves[Math.min(step, moves.length) - 1];

export const frameAt = ({ frames, framing }: Walk, step: number): Frame =>
  frames[framing[Math.min(step, framing.length - 1)]];
