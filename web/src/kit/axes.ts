import { ticks } from "d3-array";
import { figure, powerOfTen } from "./format.ts";
import type { Box, Painter } from "./painter.ts";

export interface Scale {
  (value: number): number;
  invert(pixel: number): number;
  /** About `count` round values, with their labels. */
  ticks(count: number): [number, string][];
}

export function linearScale(low: number, high: number, from: number, to: number): Scale {
  const slope = (to - from) / (high - low || 1);
  return Object.assign((value: number) => from + (value - low) * slope, {
    invert: (pixel: number) => low + (pixel - from) / slope,
    ticks: (count: number) =>
      ticks(low, high, count).map((v): [number, string] => [v, figure(v, 9)]),
  });
}

export function logScale(low: number, high: number, from: number, to: number): Scale {
  const powers = linearScale(Math.log10(low), Math.log10(high), from, to);
  return Object.assign((value: number) => powers(Math.log10(value)), {
    invert: (pixel: number) => 10 ** powers.invert(pixel),
    ticks: (count: number) =>
      powers
        .ticks(count)
        .filter(([power]) => Number.isInteger(power))
        .map(([p]): [number, string] => [
          10 ** p,
          Math.abs(p) < 3 ? figure(10 ** p) : powerOfTen(p),
        ]),
  });
}

/** The part of the picture inside the axes. Stacked charts share its left and right edges. */
export function plotBox({ width, height, theme: { scale } }: Painter, top = 4): Box {
  const left = 40 * scale;
  return { left, top: top * scale, width: width - left - 4, height: height - (top + 20) * scale };
}

/** Tick labels below and to the left of `box`, with faint horizontal rules if `grid`. */
export function drawAxes(painter: Painter, box: Box, x: Scale, y: Scale, grid = false): void {
  const { muted, scale } = painter.theme;
  const { left, top, width, height } = box;
  const bottom = top + height;
  const marks = [left, top, left, bottom, left + width, bottom];
  const xTicks = x.ticks(Math.max(2, width / (90 * scale)));
  let free = 0;
  for (const [value, label] of xTicks) {
    const half = painter.measure(label) / 2;
    const centre = Math.min(x(value), painter.width - half);
    marks.push(NaN, NaN, x(value), bottom, x(value), bottom + 3);
    if (centre - half < free) continue;
    painter.text(label, centre, bottom + 12 * scale, { align: "center" });
    free = centre + half + 6;
  }
  for (const [value, label] of y.ticks(Math.max(3, height / (55 * scale)))) {
    marks.push(NaN, NaN, left - 3, y(value), left, y(value));
    // Deep zooms have long labels, which move inside the plot.
    const end = Math.max(left - 6, painter.measure(label) + 1);
    painter.text(label, end, Math.max(y(value), 6 * scale), { align: "end", halo: end > left });
    if (grid)
      painter.line([left, y(value), left + width, y(value)], { stroke: muted, opacity: 0.15 });
  }
  painter.line(marks, { stroke: muted, opacity: 0.55 });
}
