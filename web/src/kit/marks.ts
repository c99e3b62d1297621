/** How a runner looks everywhere: its colour, dash, marker and label. */

import { html, type TemplateResult } from "lit";
import { clamp } from "./format.ts";
import type { Box, Painter, Style, Theme } from "./painter.ts";

export interface Look {
  colour: string;
  marker: string;
  dash: number;
}

/** Each about 1 in radius. */
const SHAPES: Record<string, string> = {
  circle: "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  square: "M-.9-.9h1.8v1.8h-1.8z",
  diamond: "M0-1.3L1.3 0 0 1.3-1.3 0z",
  triangle: "M0-1.3L1.2.9H-1.2z",
  star: "M0-1.5.4-.5 1.4-.4.6.3.9 1.3 0 .7-.9 1.3-.6.3-1.4-.4-.4-.5z",
  cross: "M-1-1 1 1M1-1-1 1",
};
const DASHES = [[], [6, 5], [0.5, 4.5], [9, 4, 0.5, 4], [14, 6], [3, 8]];

export const dashOf = (look: Look): number[] => DASHES[look.dash % DASHES.length];

function blend(colour: string, target: number, share: number): string {
  const channels = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return `rgb(${channels.map((value) => Math.round(value + (target - value) * share))})`;
}

/** Lighter on dark paper; as `text`, also darker on light paper. */
export const colourOf = ({ colour }: Look, { dark }: Theme, text = false): string =>
  dark ? blend(colour, 255, text ? 0.42 : 0.3) : blend(colour, 0, text ? 0.22 : 0);

/** The style sheet's `--alarm`. */
export const alarmOf = ({ dark }: Theme): string => (dark ? "#ff9d90" : "#ad2a1d");

/** Rising lines across `box`, in step with those of any neighbour. */
export function drawHatching(painter: Painter, box: Box, style: Style): void {
  const { left, top, width, height } = box;
  const pitch = 7 * painter.theme.scale;
  const lines: number[] = [];
  for (let at = Math.floor((left - height) / pitch) * pitch; at < left + width; at += pitch)
    lines.push(at, top + height, at + height, top, NaN, NaN);
  painter.clip(box, () => painter.line(lines, style));
}

export function drawShape(
  painter: Painter,
  shape: string,
  [x, y]: readonly number[],
  radius: number,
  style: Style,
): void {
  const size = radius * painter.theme.scale;
  painter.path(SHAPES[shape] ?? SHAPES.star, style, [size, size, x, y]);
}

/** A filled arrowhead with its tip at (x, y), pointing along `angle`. */
export function drawArrowhead(
  painter: Painter,
  [x, y]: readonly number[],
  angle: number,
  length: number,
  style: Style,
): void {
  const size = length * painter.theme.scale;
  const barb = (turn: number) => [
    x - size * Math.cos(angle + turn),
    y - size * Math.sin(angle + turn),
  ];
  painter.path(`M${x} ${y}L${barb(0.45)} ${barb(-0.45)}z`, style);
}

/** The runner's line and marker, for tables and legends. */
export const swatch = (look: Look): TemplateResult =>
  html`<svg class="swatch" viewBox="-13 -7 26 14" aria-hidden="true" .style=${`--own:${look.colour}`}>
    <path d="M-13 0h26" stroke="currentColor" stroke-width="2" stroke-dasharray=${dashOf(look)
      .map((length) => length / 2 + 1)
      .join(" ")}></path>
    <path d=${SHAPES[look.marker] ?? SHAPES.star} transform="scale(4)" fill="currentColor"></path>
  </svg>`;

export interface Label {
  text: string;
  colour: string;
  /** Places on its line, the best first. */
  anchors: (readonly number[])[];
}

/** Put each label beside one of its anchors, clear of the other labels and of `crowd` (x, y, …). */
export function drawLabels(
  painter: Painter,
  box: Box,
  labels: Label[],
  crowd: readonly number[] = [],
  taken: Box[] = [],
): void {
  const { scale } = painter.theme;
  const height = 15 * scale;
  for (const { text, colour, anchors } of labels) {
    const style = { fill: colour, size: 12, bold: true, halo: true };
    const width = painter.measure(text, style);
    let best: { spot: Box; cost: number; from?: readonly number[] } | undefined;
    anchors.forEach(([x, y], rank) => {
      for (const row of rank
        ? [-0.8, 0.8]
        : [-0.8, 0.8, -1.8, 1.8, -2.8, 2.8, -3.8, 3.8, -4.8, 4.8]) {
        for (const wanted of [x + 6 * scale, x - 6 * scale - width]) {
          const left = clamp(wanted, box.left + 3, box.left + box.width - width - 3);
          const top = clamp(y + (row - 0.5) * height, box.top, box.top + box.height - height);
          let cost = rank * 0.4 + Math.abs(row) * 5;
          for (const other of taken) {
            const across = left < other.left + other.width + 4 && other.left < left + width + 4;
            if (across && top < other.top + other.height && other.top < top + height) cost += 1000;
          }
          for (let i = 0; i < crowd.length && cost < (best?.cost ?? Infinity); i += 2) {
            const across = crowd[i] > left - 3 && crowd[i] < left + width + 3;
            if (across && crowd[i + 1] > top - 2 && crowd[i + 1] < top + height + 2) cost += 3;
          }
          if (best && cost >= best.cost) continue;
          best = {
            spot: { left, top, width, height },
            cost,
            from: Math.abs(row) > 1 ? [x, y] : undefined,
          };
        }
      }
    });
    // The standings name whatever finds no room.
    if (!best || best.cost >= 1000) continue;
    const { spot, from } = best;
    const middle = spot.top + height / 2;
    if (from) {
      const near = clamp(from[0], spot.left - 2, spot.left + width + 2);
      painter.line([...from, near, middle], { stroke: colour, opacity: 0.5 });
    }
    painter.text(text, spot.left, middle, style);
    taken.push(spot);
  }
}
