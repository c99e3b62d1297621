/** The stepper's backdrop: its layout, the curve, and the inset that shows where a zoom is. */

import { drawAxes, linearScale, plotBox, type Scale } from "../kit/axes.ts";
import { clamp, figure } from "../kit/format.ts";
import { drawHatching, drawShape } from "../kit/marks.ts";
import { type Box, holds, type Painter, rectangle } from "../kit/painter.ts";
import type { Frame, Spot, Walk, Window } from "./types.ts";

export interface Layout {
  /** All that lies inside the axes: the graph, above the lanes of the arrows. */
  box: Box;
  graph: Box;
  x: Scale;
  y: Scale;
}

const LANES_HEIGHT = 84;
/** Canvases lose lines whose ends lie too far off. */
export const tame = (pixel: number): number => clamp(pixel, -2e4, 2e4);

export function layoutOf(painter: Painter, { left, right, bottom, top }: Window): Layout {
  const box = plotBox(painter);
  const graph = { ...box, height: box.height - LANES_HEIGHT * painter.theme.scale };
  return {
    box,
    graph,
    x: linearScale(left, right, box.left, box.left + box.width),
    y: linearScale(bottom, top, graph.top + graph.height, graph.top),
  };
}

export const pixelOf = ({ x, y }: Layout, { w, loss }: Spot): [number, number] => [
  tame(x(w)),
  tame(y(loss)),
];

function samplesOf({ left, right, bottom, top, heights }: Frame): Spot[] {
  return heights.map((share, i) => ({
    w: left + ((right - left) * i) / (heights.length - 1),
    loss: share === null ? NaN : bottom + share * (top - bottom),
  }));
}

/** Each stretch is taken from the narrowest of `frames` that covers it. */
function merged(frames: Frame[]): Spot[] {
  const widestFirst = frames.toSorted((a, b) => b.right - b.left - (a.right - a.left));
  return widestFirst.reduce<Spot[]>(
    (spots, frame) => [
      ...spots.filter(({ w }) => w < frame.left),
      ...samplesOf(frame),
      ...spots.filter(({ w }) => w > frame.right),
    ],
    [],
  );
}

/** Draws the axes and the curve, hatched where it is undefined, and gives the curve's pixels. */
export function drawCurve(painter: Painter, layout: Layout, walk: Walk, frames: Frame[]): number[] {
  const { box, graph, x, y } = layout;
  const { ink, muted, accent, scale } = painter.theme;
  const floor = graph.top + graph.height;
  const pixels = merged(frames).map((spot) => pixelOf(layout, spot));
  const stretches: number[][][] = [[]];
  const gaps: number[][] = [];
  pixels.forEach((pixel, i) => {
    const before = pixels[i - 1] ?? pixel;
    const isUndefined = Number.isNaN(pixel[1]);
    // Across a pole the curve leaves by one edge and comes back by the other.
    const isPole =
      Math.min(before[1], pixel[1]) < graph.top && Math.max(before[1], pixel[1]) > floor;
    if (isUndefined || isPole) {
      const to = isPole ? pixel[0] : (pixels[i + 1] ?? pixel)[0];
      const open = gaps.at(-1);
      if (open && open[1] >= before[0]) open[1] = to;
      else gaps.push([before[0], to]);
      stretches.push([]);
    }
    if (!isUndefined) stretches.at(-1)?.push(pixel);
  });

  painter.path(rectangle({ ...box, top: floor, height: box.height - graph.height }), {
    fill: ink,
    opacity: 0.035,
  });
  painter.clip(graph, () => {
    for (const stretch of stretches.filter(({ length }) => length > 1)) {
      const under = `M${stretch[0][0]} ${floor}L${stretch.join(" ")}V${floor}z`;
      painter.path(under, { fill: accent, opacity: 0.07 });
      painter.line(stretch.flat(), { stroke: ink, width: 2, opacity: 0.85 });
    }
    for (const [from, to] of gaps) {
      const [left, right] = [Math.max(from, graph.left), Math.min(to, graph.left + graph.width)];
      drawHatching(
        painter,
        { ...graph, left, width: right - left },
        { stroke: muted, opacity: 0.45 },
      );
    }
    for (const minimum of walk.curve.minima) {
      const [across, down] = pixelOf(layout, minimum);
      drawShape(painter, "triangle", [across, down + 9 * scale], 3, { fill: muted, opacity: 0.7 });
    }
  });
  drawAxes(painter, box, x, y);
  painter.text("f(w)", box.left + 7 * scale, box.top + 7 * scale, { halo: true });
  painter.text("w", box.left + box.width - 3, box.top + box.height - 8 * scale, { align: "end" });
  return pixels.filter((pixel) => holds(graph, pixel)).flat();
}

/** The whole curve in small, with the stretch that the plot shows. Gives the room that it took. */
export function drawInset(
  painter: Painter,
  { graph }: Layout,
  home: Frame,
  shown: Window,
  busy: number[],
): Box[] {
  const zoom = (home.right - home.left) / (shown.right - shown.left);
  if (zoom < 1.5) return [];
  const { ink, muted, paper, accent, scale } = painter.theme;
  const width = Math.min(124 * scale, graph.width * 0.3);
  const size = { top: graph.top + 4, width, height: width * 0.55 };
  const places = [graph.width - width - 4, 38 * scale, (graph.width - width) / 2].map((offset) => {
    const place = { ...size, left: graph.left + offset };
    const covered = busy.filter((_, i) => i % 2 === 0 && holds(place, [busy[i], busy[i + 1]]));
    return { place, cost: covered.length };
  });
  const { place } = places.reduce((best, other) => (other.cost < best.cost ? other : best));
  const x = linearScale(home.left, home.right, place.left, place.left + width);
  const y = linearScale(home.bottom, home.top, place.top + place.height, place.top + 12 * scale);
  painter.path(rectangle(place), { fill: paper, opacity: 0.92 });
  painter.path(rectangle(place), { stroke: muted, opacity: 0.4 });
  painter.clip({ ...place, top: place.top + 14 * scale, height: place.height - 14 * scale }, () => {
    const band = Math.max(2, x(shown.right) - x(shown.left));
    const left = (x(shown.left) + x(shown.right) - band) / 2;
    painter.path(rectangle({ ...place, left, width: band }), {
      fill: accent,
      opacity: band > 4 ? 0.25 : 0.8,
    });
    painter.line(
      samplesOf(home).flatMap(({ w, loss }) => [x(w), y(loss)]),
      { stroke: ink, opacity: 0.7 },
    );
  });
  painter.text(`zoom ×${figure(zoom, 2)}`, place.left + width / 2, place.top + 8 * scale, {
    size: 10,
    align: "center",
  });
  return [place];
}
