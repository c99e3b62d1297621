/** The strip: each coordinate's step size on a log axis, so that steady growth is a straight climb. */

import { figure } from "../kit/format.ts";
import { colourOf, drawShape, type Look } from "../kit/marks.ts";
import type { Painter, Style } from "../kit/painter.ts";
import { ThinLine } from "../kit/thinning.ts";
import { type Chart, drawLogChart, extent, type Span } from "./timeline.ts";
import type { Detail } from "./types.ts";

const MOST_DECADES = 16;
/** A flip is a triangle. What the rule did about it shows in the triangle's direction and fill. */
const FLIPS = [
  { branch: "undid", name: "flip, undo", path: "M-1.3 0 .9-1.2v2.4z", hollow: false },
  { branch: "repeated", name: "flip, repeat", path: "M1.3 0-.9-1.2v2.4z", hollow: false },
  { branch: "waited", name: "flip, wait", path: "M0 1.3-1.2-.9h2.4z", hollow: true },
  { branch: "flipped", name: "flip", path: "M0 1.3-1.2-.9h2.4z", hollow: false },
];
type Flip = (typeof FLIPS)[number];

function drawFlip(
  painter: Painter,
  flip: Flip,
  x: number,
  y: number,
  radius: number,
  colour: string,
) {
  const size = radius * painter.theme.scale;
  const fill = flip.hollow ? painter.theme.paper : colour;
  painter.path(flip.path, { fill, stroke: colour }, [size, size, x, y]);
}

/** The step at which the longest run of growth begins, and its axis. */
function longestClimb(grew: Uint8Array[], [first, last]: Span): [number, number, number] {
  let best: [number, number, number] = [first + 1, 0, 0];
  grew.forEach((flags, axis) => {
    for (let step = first + 1, length = 0; step <= last; step++) {
      length = flags[step] ? length + 1 : 0;
      if (length > best[2]) best = [step - length, axis, length];
    }
  });
  return best;
}

function drawGuides(painter: Painter, chart: Chart, detail: Detail, span: Span): void {
  const { box, x, y, low, high } = chart;
  const { slope, floor, ceiling } = detail.guides;
  const { muted, scale } = painter.theme;
  const guide: Style = { stroke: muted, dash: [4, 4], opacity: 0.8 };
  const right = box.left + box.width;
  for (const [name, limit] of [
    ["Δmax", ceiling],
    ["Δmin", floor],
  ] as const) {
    if (limit === undefined) continue;
    const beyond = limit > high ? " ↑" : limit < low && limit > 0 ? " ↓" : "";
    if (!beyond) painter.line([box.left, y(limit), right, y(limit)], guide);
    const [at, align] =
      name === "Δmax" ? [right - 3, "end" as const] : [box.left + 6, "start" as const];
    const above = name === "Δmin" && y(limit) > box.top + 16 * scale;
    painter.text(`${name} = ${figure(limit)}${beyond}`, at, y(limit) + (above ? -8 : 9) * scale, {
      align,
      halo: true,
    });
  }
  if (slope === undefined || !detail.branches.grew) return;
  const [from, axis, length] = longestClimb(detail.branches.grew, span);
  const base = Math.max(low, detail.values[detail.size.channel][axis][from]);
  // Its label keeps clear of the ceiling.
  const top = high / (high / low) ** 0.1;
  const room = slope > 1 ? Math.log(Math.max(top, base * 2) / base) / Math.log(slope) : Infinity;
  const steps = Math.min(room, length + (span[1] - span[0]) / 7, span[1] - from);
  if (!(steps > 0)) return;
  const end = [x(from + steps), y(base * slope ** steps)];
  painter.line([x(from), y(base), ...end], guide);
  const left = Math.min(end[0] + 5, right - 170 * scale);
  painter.text(`slope η⁺ = ${figure(slope)}`, left, Math.max(end[1], box.top + 7 * scale), {
    halo: true,
  });
}

export function drawStrip(
  painter: Painter,
  detail: Detail,
  label: string,
  look: Look,
  span: Span,
): void {
  const { theme } = painter;
  const { scale } = theme;
  const sizes = detail.values[detail.size.channel];
  const { floor, ceiling } = detail.guides;
  let [low, high] = extent(sizes, [span[0] + 1, span[1]]);
  low = Math.max(low, Math.min(high, 1) / 10 ** MOST_DECADES);
  if (ceiling && ceiling < high * 1e4) high = Math.max(high, ceiling);
  if (floor && floor > low / 1e3) low = Math.min(low, floor);
  const chart = drawLogChart(painter, span, [low, high]);
  const { box, x, y } = chart;

  const colours = [colourOf(look, theme), theme.ink];
  const flips = FLIPS.filter(({ branch }) => detail.branches[branch]);
  // Dashes would be lost among flips; without flips they tell y from an x that is also grey.
  const dash = flips.length ? [] : [3, 3];
  const strokes: Style[] = [
    { stroke: colours[0], width: 1.9 },
    { stroke: colours[1], width: 1.1, dash },
  ];
  const seen = new Set<Flip>();
  const first = span[0] + 1;
  const count = Math.max(0, Math.min(sizes[0].length - 1, span[1]) - span[0]);
  const pitch = x(1) - x(0);
  let floored = false;
  for (const axis of [1, 0]) {
    const height = (step: number) => y(Math.abs(sizes[axis][step]));
    const line = new ThinLine(
      count,
      (t) => x(first + t),
      (t) => height(first + t),
    );
    painter.line(line.pixels, strokes[axis]);
    if (count === 1) drawShape(painter, "circle", line.pixels, 2.5, { fill: colours[axis] });
    for (let step = first; step < first + count; step++) {
      floored ||= Math.abs(sizes[axis][step]) <= chart.low;
      const flip = flips.find(({ branch }) => detail.branches[branch][axis][step]);
      if (!flip) continue;
      seen.add(flip);
      drawFlip(painter, flip, x(step), height(step), pitch < 2.5 * scale ? 2.2 : 3, colours[axis]);
    }
  }
  drawGuides(painter, chart, detail, span);
  if (floored) {
    painter.text(
      "on the floor: smaller still, or 0",
      box.left + box.width - 3,
      box.top + box.height - 15 * scale,
      { align: "end", halo: true },
    );
  }

  const row = 10 * scale;
  const title = { fill: theme.ink, size: 12, bold: true };
  const text = painter.width > 520 * scale ? `Step sizes of ${label}` : label;
  painter.text(text, box.left, row, title);
  let at = box.left + painter.measure(text, title) + 12 * scale;
  const caption = (words: string) => {
    painter.text(words, at, row);
    at += painter.measure(words) + 10 * scale;
  };
  strokes.forEach((style, axis) => {
    painter.line([at, row, at + 11 * scale, row], style);
    at += 15 * scale;
    caption(detail.size.symbol + "xy"[axis]);
  });
  for (const flip of flips.filter((kind) => seen.has(kind))) {
    drawFlip(painter, flip, at + 4 * scale, row, 3, theme.muted);
    at += 11 * scale;
    caption(painter.width > 520 * scale ? flip.name : flip.name.replace("flip, ", ""));
  }
}
