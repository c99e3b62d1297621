/** One stage of `optim_py/views/maps.py`, and how it is painted. */

import type { Bounds, Point } from "../race/types.ts";

export interface Shade {
  label: string;
  /** Several make stripes; an empty one leaves the paper bare. */
  paints: string[];
  share: number;
}

/** Cells run along x first, from the bottom row up. */
export interface Picture {
  window: Bounds;
  xs: number[];
  ys: number[];
  cells: Uint16Array;
  /** −1 where nobody arrives. */
  steps: Int16Array;
  classes: Shade[];
  legend: Shade[];
  note: string;
}

/** Each cell is painted as many pixels, so that stripes are as fine at every stage. */
const LEAST_WIDTH = 480;
const STRIPE = 4;

export function cellAt(
  { window: [left, right, bottom, top], xs, ys }: Picture,
  [x, y]: Point,
): { index: number; start: Point } | undefined {
  if (x < left || x > right || y < bottom || y > top) return undefined;
  const along = (share: number, count: number) => Math.min(Math.floor(share * count), count - 1);
  const column = along((x - left) / (right - left), xs.length);
  const row = along((y - bottom) / (top - bottom), ys.length);
  return { index: row * xs.length + column, start: [xs[column], ys[row]] };
}

function pixelOf(paint: string): number {
  const channels = [1, 3, 5].map((at) => Number.parseInt(paint.slice(at, at + 2), 16));
  return paint ? new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0] : 0;
}

export function imageOf({ xs, ys, cells, classes }: Picture): HTMLCanvasElement {
  const side = Math.ceil(LEAST_WIDTH / xs.length);
  const [width, height] = [xs.length * side, ys.length * side];
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const palettes = classes.map(({ paints }) => paints.map(pixelOf));
  for (let y = 0; y < height; y++) {
    const row = (ys.length - 1 - Math.floor(y / side)) * xs.length;
    for (let x = 0; x < width; x++) {
      const palette = palettes[cells[row + Math.floor(x / side)]];
      pixels[y * width + x] = palette[Math.floor((x + y) / STRIPE) % palette.length];
    }
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** The same paints as a CSS background. */
export function backgroundOf({ paints }: Shade): string {
  const stops = paints.map((paint, at) => `${paint || "transparent"} ${3 * at}px ${3 * at + 3}px`);
  return `repeating-linear-gradient(135deg,${stops})`;
}
