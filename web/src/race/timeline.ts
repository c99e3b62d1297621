/** What the strip and the loss chart share: steps along x, a log axis, and the cursor. */

import { html, type TemplateResult } from "lit";
import { drawAxes, linearScale, logScale, plotBox, type Scale } from "../kit/axes.ts";
import type { OptimCanvas } from "../kit/canvas.ts";
import { clamp } from "../kit/format.ts";
import type { Box, Drawing, Painter } from "../kit/painter.ts";
import type { Playback } from "../kit/playback.ts";

export interface Chart {
  box: Box;
  x: Scale;
  /** Values that are too small for the axis, 0 among them, lie on its floor. */
  y(value: number): number;
  low: number;
  high: number;
}

export const TITLE_ROOM = 22;

/** A window on the steps: all of them, or the page of `span` steps that holds the cursor. */
export type Span = readonly [number, number];

export function stepScale(box: Box, [first, last]: Span): Scale {
  const scale = linearScale(first, last, box.left, box.left + box.width);
  const all = scale.ticks;
  scale.ticks = (count) => all(count).filter(([step]) => Number.isInteger(step));
  return scale;
}

/** The smallest positive and the largest finite size in `series`, between two steps. */
export function extent(series: ArrayLike<number>[], [first, last]: Span): [number, number] {
  let [low, high] = [Infinity, 0];
  for (const values of series) {
    for (let step = first; step <= last && step < values.length; step++) {
      const size = Math.abs(values[step]);
      if (size > 0 && size < low) low = size;
      if (size > high && size < Infinity) high = size;
    }
  }
  return high ? [low, high] : [0.1, 1];
}

export function drawLogChart(
  painter: Painter,
  span: Span,
  [least, most]: readonly number[],
): Chart {
  const box = plotBox(painter, TITLE_ROOM);
  const margin = Math.max((most / least) ** 0.05, (20 / (most / least)) ** 0.5);
  const [low, high] = [Math.max(least / margin, 1e-320), Math.min(most * margin, 1e308)];
  const [x, y] = [stepScale(box, span), logScale(low, high, box.top + box.height, box.top)];
  drawAxes(painter, box, x, y, true);
  return { box, x, low, high, y: (value) => y(clamp(value, low, high)) };
}

/** A chart under a cursor. A press or drag on it moves the cursor. */
export function timeline(
  label: string,
  playback: Playback,
  span: Span,
  draw: Drawing,
  deps: unknown[],
): TemplateResult {
  const { cursor, length } = playback;
  const drawCursor = (painter: Painter) => {
    const box = plotBox(painter, TITLE_ROOM);
    const at = stepScale(box, span)(cursor);
    const { paper, ink } = painter.theme;
    painter.path(`M${at} ${box.top}H${painter.width}v${box.height - 1}H${at}z`, {
      fill: paper,
      opacity: 0.6,
    });
    painter.line([at, box.top, at, box.top + box.height], { stroke: ink });
  };
  const seek = (event: PointerEvent) => {
    const { painter } = event.currentTarget as OptimCanvas;
    const isTouch = event.pointerType === "touch";
    if (!painter || !(event.type === "click" || (event.buttons === 1 && !isTouch))) return;
    const step = stepScale(plotBox(painter), span).invert(event.offsetX);
    playback.seek(clamp(Math.round(step), span[0] + Math.sign(span[0]), span[1]));
  };
  return html`<div class="timeline">
    <optim-canvas role="img" aria-label=${label} .draw=${draw} .deps=${[...deps, ...span]}></optim-canvas>
    <optim-canvas .draw=${cursor < length ? drawCursor : undefined} .deps=${[cursor, length, ...span]} @click=${seek} @pointerdown=${seek} @pointermove=${seek}></optim-canvas>
  </div>`;
}
