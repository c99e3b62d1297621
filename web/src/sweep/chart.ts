/** One row of `optim_py/views/sweep.py`: steps to arrive against the value of a setting. */

import { drawAxes, linearScale, logScale, plotBox, type Scale } from "../kit/axes.ts";
import { figure } from "../kit/format.ts";
import { alarmOf, colourOf, drawHatching, drawShape, type Look } from "../kit/marks.ts";
import { type Box, type Painter, rectangle } from "../kit/painter.ts";

/** `place` runs from 0 to 1 along the axis. */
interface Mark {
  value: number;
  place: number;
}

export interface Trial extends Mark {
  kind: string;
  step: number | null;
  ending: string;
}

export interface Row {
  index: number;
  label: string;
  look: Look;
  budget: number;
  setting: string;
  choices: { key: string; symbol: string; meaning: string }[];
  points: Trial[];
  ticks: Mark[];
  current: Mark;
  summary: string;
}

export function placeScale(painter: Painter): Scale {
  const { left, width } = plotBox(painter);
  return linearScale(0, 1, left, left + width);
}

export const nearest = ({ points }: Row, place: number): Trial | undefined =>
  points.toSorted((a, b) => Math.abs(a.place - place) - Math.abs(b.place - place))[0];

/** Each unbroken stretch of trials that end as `kind`, reaching half way to its neighbours. */
function stretches({ points }: Row, kind: string, x: Scale, box: Box): Box[] {
  const edge = (at: number, beside: number) =>
    x((points[at].place + (points[beside] ?? points[at]).place) / 2);
  const found: Box[] = [];
  points.forEach((point, at) => {
    if (point.kind !== kind) return;
    if (points[at - 1]?.kind !== kind) found.push({ ...box, left: edge(at, at - 1) });
    const last = found[found.length - 1];
    last.width = edge(at, at + 1) - last.left;
  });
  return found;
}

function drawDivergence(painter: Painter, band: Box): void {
  const colour = alarmOf(painter.theme);
  const { left, top, width, height } = band;
  drawHatching(painter, band, { stroke: colour, opacity: 0.4 });
  const style = { fill: colour, align: "center", halo: true } as const;
  if (painter.measure("diverges") < width - 6)
    painter.text("diverges", left + width / 2, top + height / 2, style);
}

export function drawSweep(painter: Painter, row: Row, pointed?: Trial): void {
  const { theme } = painter;
  const box = plotBox(painter, 6);
  const floor = box.top + box.height;
  const x = placeScale(painter);
  const y = logScale(1, Math.max(row.budget, 10), floor - 2, box.top);
  const heightOf = ({ step }: Trial) => y(Math.max(step ?? 1, 1));
  const stroke = colourOf(row.look, theme);
  const digits = (value: number) => (value > 0.99 && value < 1 ? 9 : 3);
  x.ticks = () => row.ticks.map(({ place, value }) => [place, figure(value, digits(value))]);
  for (const band of stretches(row, "arrived", x, box))
    painter.path(rectangle(band), { fill: stroke, opacity: 0.16 });
  drawAxes(painter, box, x, y, true);
  for (const band of stretches(row, "diverged", x, box)) drawDivergence(painter, band);

  const line = row.points.flatMap((at) =>
    at.kind === "arrived" ? [x(at.place), heightOf(at)] : [NaN, NaN],
  );
  const dots = row.points.flatMap((at) =>
    at.kind === "arrived"
      ? [x(at.place), heightOf(at), x(at.place) + 0.01, heightOf(at), NaN, NaN]
      : [],
  );
  painter.line(line, { stroke, width: 1.5 });
  painter.line(dots, { stroke, width: 2.8 });

  const now = x(row.current.place);
  painter.line([now, box.top, now, floor], { stroke: theme.ink, width: 1.2 });
  drawShape(painter, "triangle", [now, floor], 3.6, { fill: theme.ink });
  if (!pointed) return;
  painter.line([x(pointed.place), box.top, x(pointed.place), floor], {
    stroke: theme.muted,
    dash: [2, 3],
  });
  if (pointed.kind !== "arrived") return;
  drawShape(painter, "circle", [x(pointed.place), heightOf(pointed)], 3.5, {
    fill: stroke,
    stroke: theme.paper,
  });
}
