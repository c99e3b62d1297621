/** The learning curves, the box plots, and the strip of step sizes by layer. */

import { drawAxes, linearScale, logScale, plotBox, type Scale } from "../kit/axes.ts";
import { clamp, figure } from "../kit/format.ts";
import { colourOf, dashOf, drawLabels, drawShape } from "../kit/marks.ts";
import { type Box, type Painter, rectangle } from "../kit/painter.ts";
import { drawLogChart, extent, stepScale, TITLE_ROOM } from "../race/timeline.ts";
import type { BoxPlot, Frame, Plan } from "./types.ts";

/** Unscaled pixels: one optimiser's row of a box plot, and the title and axis around the rows. */
export const BOX_ROW = 19;
export const BOX_MARGINS = TITLE_ROOM + 22;
const PERCENTILES = 5;
const MOST_DECADES = 16;
const ERROR_DECADES = 3;
const FIRST_SPAN = 200;
/** The first layer has its optimiser's colour and the last the ink's. These are for those between. */
const LAYER_HUES = ["#2f9e8f", "#8c6bb1", "#b08900"];

function drawTitle(painter: Painter, left: number, title: string, note = ""): void {
  const { ink, scale } = painter.theme;
  const style = { fill: ink, size: 12, bold: true };
  painter.text(title, left, 10 * scale, style);
  const after = left + painter.measure(title, style) + 10 * scale;
  if (after + painter.measure(note) < painter.width) painter.text(note, after, 10 * scale);
}

/** Pixels of a value for each epoch. Past two for each pixel across, some are passed over. */
function trace(count: number, x: Scale, height: (index: number) => number): number[] {
  const stride = Math.max(1, Math.floor(0.5 / (x(1) - x(0))));
  const points: number[] = [];
  for (let i = 0; i < count - 1; i += stride) points.push(x(i + 1), height(i));
  return count ? [...points, x(count), height(count - 1)] : [];
}

function between(upper: number[], lower: number[]): number[] {
  const outline = [...upper];
  for (let i = lower.length - 2; i >= 0; i -= 2) outline.push(lower[i], lower[i + 1]);
  return outline;
}

function anchorsOn(line: number[]): number[][] {
  const places = [1, 0.8, 0.6, 0.45, 0.3, 0.2, 0.12];
  return places
    .map((share) => 2 * Math.round(share * (line.length / 2 - 1)))
    .map((at) => line.slice(at, at + 2));
}

/** While training runs the axis only ever doubles; afterwards it ends with the longest run. */
function lastEpoch({ job }: Plan, frame?: Frame): number {
  const reached = Math.max(1, ...(frame?.result.runs.map((run) => run.test_error.length) ?? []));
  if (frame?.result.complete) return reached;
  return Math.min(
    job.epochs,
    FIRST_SPAN * 2 ** Math.max(0, Math.ceil(Math.log2(reached / FIRST_SPAN))),
  );
}

/** Logarithmic, so that close finishers stay apart. What is too small for it lies on its floor. */
function errorScale(box: Box, low: number, high: number): Scale {
  const scale = logScale(low, high, box.top + box.height, box.top);
  const ticks = (count: number): [number, string][] => {
    if (high / low < 4) return linearScale(low, high, 0, 1).ticks(count);
    const first = Math.floor(Math.log10(low));
    const powers = Array.from({ length: ERROR_DECADES + 2 }, (_, step) => 10 ** (first + step));
    return powers
      .flatMap((power) => [power, 2 * power, 5 * power])
      .filter((value) => value >= low && value <= high)
      .map((value) => [value, figure(value)]);
  };
  return Object.assign((value: number) => scale(Math.max(value, low)), scale, { ticks });
}

export function drawCurves(painter: Painter, plan: Plan, frame: Frame | undefined, chosen: number) {
  const { theme } = painter;
  const box = plotBox(painter, TITLE_ROOM);
  const runs = frame?.result.runs ?? [];
  const guess = frame?.result.guessing.final_error ?? 0;
  const span = [0, lastEpoch(plan, frame)] as const;
  const [lowest, highest] = extent(
    runs.map((run) => run.test_error),
    [0, Infinity],
  );
  // An untrained network can be many times worse than guessing, which must not flatten the rest.
  const settled = Math.max(1.5 * guess, ...runs.map((run) => run.test_error.at(-1) ?? 0));
  const top = frame ? 1.15 * (Math.max(guess, Math.min(highest, settled)) || 1) : 30;
  const floor = frame ? clamp(lowest / 1.4, top / 10 ** ERROR_DECADES, top / 1.5) : 1;
  const [x, y] = [stepScale(box, span), errorScale(box, floor, top)];
  drawAxes(painter, box, x, y, true);
  drawTitle(
    painter,
    box.left,
    `Test ${plan.job.error} % by epoch`,
    "mean of trials ± 1 standard deviation",
  );
  if (!frame) return;

  const right = box.left + box.width;
  painter.line([box.left, y(guess), right, y(guess)], { stroke: theme.muted, dash: [2, 4] });
  const note = { left: right - 52 * theme.scale, top: y(guess) - 15 * theme.scale };
  painter.text("guessing", right - 2, y(guess) - 8 * theme.scale, { align: "end", halo: true });
  const lines = runs.map(({ test_error: mean }) => trace(mean.length, x, (i) => y(mean[i])));
  painter.clip({ ...box, width: box.width + 4 }, () => {
    runs.forEach(({ test_error: mean, test_error_sd: spread }, index) => {
      const edge = (side: number) => trace(mean.length, x, (i) => y(mean[i] + side * spread[i]));
      const opacity = index === chosen ? 0.2 : Math.min(0.12, 0.5 / runs.length);
      painter.line(between(edge(1), edge(-1)), {
        fill: colourOf(plan.looks[index], theme),
        opacity,
      });
    });
    lines.forEach((line, index) => {
      const look = plan.looks[index];
      const colour = colourOf(look, theme);
      painter.line(line, {
        stroke: colour,
        width: index === chosen ? 2.4 : 1.7,
        dash: dashOf(look),
      });
      drawShape(painter, look.marker, line.slice(-2), 3.2, { fill: colour });
    });
  });
  const labels = lines.map((line, index) => ({
    text: plan.runs[index].label,
    colour: colourOf(plan.looks[index], theme, true),
    anchors: anchorsOn(line),
  }));
  const taken = [{ ...note, width: 52 * theme.scale, height: 15 * theme.scale }];
  drawLabels(painter, box, labels, lines.flat(), taken);
}

export function drawBoxes(painter: Painter, plan: Plan, title: string, boxes: BoxPlot[] = []) {
  const { theme } = painter;
  const { scale, muted } = theme;
  const widest = Math.max(...plan.runs.map(({ label }) => painter.measure(label)));
  const left = Math.min(widest + 8 * scale, painter.width / 2);
  const [top, row] = [TITLE_ROOM * scale, BOX_ROW * scale];
  const bottom = top + row * plan.runs.length;
  const values = boxes.flatMap(({ marks, outliers }) => [...marks, ...outliers]);
  const most = values.reduce((a, b) => Math.max(a, b), 0) || 1;
  const x = linearScale(0, most, left, painter.width - 18 * scale);
  drawTitle(painter, 0, title);
  for (const [value, label] of boxes.length ? x.ticks((painter.width - left) / (60 * scale)) : []) {
    painter.line([x(value), top, x(value), bottom], { stroke: muted, opacity: 0.15 });
    painter.text(label, x(value), bottom + 11 * scale, { align: "center" });
  }
  plan.runs.forEach(({ label }, index) => {
    const look = plan.looks[index];
    const [stroke, y, half] = [colourOf(look, theme), top + (index + 0.5) * row, 0.3 * row];
    painter.clip({ left: 0, top, width: left - 4, height: bottom - top }, () =>
      painter.text(label, 0, y, { fill: colourOf(look, theme, true) }),
    );
    if (!boxes[index]) return;
    const [least, low, median, high, greatest] = boxes[index].marks.map((value) => x(value));
    const body = rectangle({ left: low, top: y - half, width: high - low, height: 2 * half });
    painter.line([least, y, low, y, NaN, NaN, high, y, greatest, y], { stroke });
    painter.path(body, { fill: stroke, opacity: 0.22 });
    painter.path(body, { stroke });
    painter.line([median, y - half, median, y + half], { stroke, width: 2.4 });
    for (const value of boxes[index].outliers) {
      drawShape(painter, "circle", [x(value), y], 1.9, { stroke });
    }
  });
}

/** The median step size of each layer, within the middle half and nine tenths of its weights. */
export function drawSteps(painter: Painter, plan: Plan, frame: Frame | undefined, chosen: number) {
  const { theme } = painter;
  const steps = frame?.steps[chosen] ?? new Float64Array();
  const layers = plan.sizes.length - 1;
  const count = steps.length / (layers * PERCENTILES);
  const [low, high] = extent([steps], [0, Infinity]);
  const least = Math.max(low, Math.min(high, 1) / 10 ** MOST_DECADES);
  const { box, x, y } = drawLogChart(painter, [0, lastEpoch(plan, frame)], [least, high]);
  const symbol =
    plan.profiles[chosen].size.channel === "step" ? "" : ` ${plan.profiles[chosen].size.symbol}`;
  const title = `Step sizes${symbol} of ${plan.runs[chosen].label}`;
  drawTitle(painter, box.left, title, "median, middle half and middle 90% of each layer’s weights");
  if (!count) return;
  const hues = [plan.looks[chosen].colour, ...LAYER_HUES];
  const layerLines = Array.from({ length: layers }, (_, layer) => {
    const at = (i: number, rank: number) => steps[(i * layers + layer) * PERCENTILES + rank];
    const line = (rank: number) => trace(count, x, (i) => y(at(i, rank)));
    const colour =
      layer === layers - 1
        ? theme.ink
        : colourOf({ ...plan.looks[chosen], colour: hues[layer % hues.length] }, theme, true);
    painter.line(between(line(0), line(4)), { fill: colour, opacity: 0.09 });
    painter.line(between(line(1), line(3)), { fill: colour, opacity: 0.16 });
    return { colour, median: line(2), last: at(count - 1, 2) };
  });
  const labels = layerLines.map(({ colour, median, last }, layer) => {
    painter.line(median, { stroke: colour, width: 1.7 });
    const name = `layer ${layer + 1} (${plan.sizes[layer]} → ${plan.sizes[layer + 1]})`;
    return {
      text: last > 0 && last < least ? `${name}: ${figure(last, 1)}` : name,
      colour,
      anchors: anchorsOn(median),
    };
  });
  drawLabels(
    painter,
    box,
    labels,
    layerLines.flatMap(({ median }) => median),
  );
}
