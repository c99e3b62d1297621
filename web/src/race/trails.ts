/** The moving part of the plot: trails, runners, edge markers and labels. */

import { clamp } from "../kit/format.ts";
import {
  colourOf,
  dashOf,
  drawArrowhead,
  drawLabels,
  drawShape,
  type Label,
} from "../kit/marks.ts";
import { type Box, holds, type Painter } from "../kit/painter.ts";
import { ThinLine } from "../kit/thinning.ts";
import type { Frame } from "./ground.ts";
import type { Point, Trails } from "./types.ts";

export interface TrailOptions {
  cursor: number;
  /** The index of the runner that is drawn last, with a dot at each step. */
  chosen?: number;
  /** Whether the way ahead of the cursor shows faintly. */
  ahead?: boolean;
}

export function thinTrails({ x, y }: Frame, { result }: Trails): ThinLine[] {
  return result.runs.map(
    ({ points }) =>
      new ThinLine(
        points.length / 2,
        (t) => x(points[2 * t]),
        (t) => y(points[2 * t + 1]),
      ),
  );
}

/** Evenly spaced points on the part of a line that is in view. */
function samples(pixels: number[], box: Box): number[][] {
  const spacing = 9;
  const found: number[][] = [];
  let due = spacing;
  for (let i = 2; i < pixels.length && found.length < 160; i += 2) {
    const [x, y] = [pixels[i - 2], pixels[i - 1]];
    const [dx, dy] = [pixels[i] - x, pixels[i + 1] - y];
    const length = Math.hypot(dx, dy);
    if (!length || !holds(box, [x, y])) continue;
    for (; due < length; due += spacing) {
      const at = [x + (dx * due) / length, y + (dy * due) / length];
      if (!holds(box, at)) break;
      found.push(at);
    }
    due = Math.max(0, due - length);
  }
  return found;
}

/** Where the line from the middle of `box` to a point outside it meets the edge. */
function edgeOf(box: Box, [x, y]: readonly number[]): { at: Point; angle: number } {
  const [middleX, middleY] = [box.left + box.width / 2, box.top + box.height / 2];
  const [dx, dy] = [x - middleX, y - middleY];
  const share = Math.min((box.width / 2 - 2) / Math.abs(dx), (box.height / 2 - 2) / Math.abs(dy));
  return { at: [middleX + dx * share, middleY + dy * share], angle: Math.atan2(dy, dx) };
}

export function drawTrails(
  painter: Painter,
  { box }: Frame,
  { result, looks }: Trails,
  lines: ThinLine[],
  { cursor, chosen, ahead }: TrailOptions,
  taken: Box[],
): void {
  const { theme } = painter;
  const order = lines.map((_, index) => index).sort((a, b) => +(a === chosen) - +(b === chosen));
  const drawn = lines.map((line) => line.upTo(cursor));
  const along = drawn.map((pixels) => samples(pixels, box));
  const crowd = along.flat(2);
  const labels: Label[] = [];
  painter.clip(box, () => {
    for (const index of order) {
      const [stroke, pixels] = [colourOf(looks[index], theme), drawn[index]];
      // Hairlines are many times quicker to draw, and a tangle reads better in them.
      const width = lines[index].pixels.length > 1200 ? 1 : index === chosen ? 2.4 : 1.8;
      if (ahead && pixels !== lines[index].pixels)
        painter.line(lines[index].pixels, { stroke, opacity: 0.3 });
      painter.line(pixels, { stroke, width, dash: dashOf(looks[index]) });
      if (index !== chosen || width === 1) continue;
      const dots = [];
      for (let i = 0; i < pixels.length; i += 2) {
        if (Math.hypot(pixels[i] - pixels[i + 2], pixels[i + 1] - pixels[i + 3]) < 6) continue;
        dots.push(pixels[i], pixels[i + 1], pixels[i] + 0.01, pixels[i + 1], NaN, NaN);
      }
      painter.line(dots, { stroke, width: 5 });
    }
    for (const index of order) {
      const [run, look] = [result.runs[index], looks[index]];
      const [fill, head] = [colourOf(look, theme), lines[index].at(cursor)];
      const lost = run.outcome === "diverged" && cursor >= (run.step ?? 0);
      // Mid-way along a trail is where it is least likely to share ground with another.
      const middle = along[index].length * 0.55;
      const anchors = along[index]
        .map((at, place) => ({ at, off: Math.abs(place - middle) }))
        .sort((a, b) => a.off - b.off)
        .filter((_, rank) => rank % 3 === 0)
        .slice(0, 14)
        .map(({ at }) => at);
      if (!holds(box, head)) {
        const { at, angle } = edgeOf(box, head);
        // Buttons may cover the top right corner, so a marker there slides along its edge.
        for (const spot of taken) {
          if (!holds(spot, at) || spot.left + spot.width < box.left + box.width) continue;
          if (at[1] < box.top + 4) at[0] = spot.left - 6;
          else at[1] = Math.min(spot.top + spot.height + 10, box.top + box.height - 2);
        }
        drawArrowhead(painter, at, angle, 15, { fill, stroke: theme.paper });
        const reach = 9 * theme.scale;
        const [x, y] = [at[0] - reach * Math.cos(angle), at[1] - reach * Math.sin(angle)];
        taken.push({
          left: x - reach + 4,
          top: y - reach + 2,
          width: 2 * reach - 8,
          height: 2 * reach - 4,
        });
        anchors.splice(0, Infinity, [x, y], [x - reach, y], [x + reach, y]);
      } else {
        if (lost) drawShape(painter, "cross", head, 5, { stroke: fill, width: 2.5 });
        else drawShape(painter, look.marker, head, 4.6, { fill, stroke: theme.paper, width: 1.2 });
        anchors.push(head);
        crowd.push(...head, ...head);
      }
      const text = lost ? `${run.label} ✕` : run.label;
      if (cursor > 0) labels.unshift({ text, colour: colourOf(look, theme, true), anchors });
    }
    drawLabels(painter, box, labels, crowd, taken);
  });
}

/** The start's dot and caption. Gives the room that they take. */
export function drawStart(
  painter: Painter,
  { box, x, y }: Frame,
  start: Point,
  caption: string,
): Box {
  const { ink, paper, scale } = painter.theme;
  const at = [x(start[0]), y(start[1])];
  const style = { fill: ink, size: 12, halo: true };
  const width = painter.measure(caption, style);
  const left = clamp(at[0] - width / 2, box.left + 2, box.left + box.width - width - 2);
  const below = at[1] + 34 * scale < box.top + box.height;
  if (holds(box, at)) {
    drawShape(painter, "circle", at, 4.5, { fill: ink, stroke: paper, width: 1.5 });
    painter.text(caption, left, at[1] + (below ? 23 : -23) * scale, style);
  }
  return { left, top: at[1] - (below ? 12 : 30) * scale, width, height: 42 * scale };
}
