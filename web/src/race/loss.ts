/** The loss of every runner, on a log axis. */

import { figure } from "../kit/format.ts";
import { colourOf, dashOf, drawLabels, drawShape } from "../kit/marks.ts";
import type { Painter } from "../kit/painter.ts";
import { ThinLine } from "../kit/thinning.ts";
import { drawLogChart, extent, type Span } from "./timeline.ts";
import type { Trails } from "./types.ts";

export function drawLoss(painter: Painter, { result, looks, floor }: Trails, span: Span): void {
  const { theme } = painter;
  const heights = result.runs.map(({ losses }) => (floor ? losses.map((f) => f - floor) : losses));
  const [low, high] = extent(heights, span);
  // Neither an explosion nor the last digits of a converged run may flatten the rest.
  const opening = Math.abs(heights[0]?.[0]) || high;
  const top = Math.min(high, opening * 1e4);
  const { box, x, y } = drawLogChart(painter, span, [
    Math.min(top, Math.max(low, opening * 1e-10)),
    top,
  ]);
  const title = floor ? `Loss f above ${figure(floor)}` : "Loss f";
  painter.text(title, box.left, 10 * theme.scale, { fill: theme.ink, size: 12, bold: true });
  const labels = result.runs.map((run, index) => {
    const [look, values] = [looks[index], heights[index]];
    const stroke = colourOf(look, theme);
    const last = values.findLastIndex(Number.isFinite);
    const count = Math.max(0, Math.min(last, span[1]) - span[0] + 1);
    const line = new ThinLine(
      count,
      (t) => x(span[0] + t),
      (t) => y(values[span[0] + t]),
    );
    painter.line(line.pixels, { stroke, width: count > 600 ? 1 : 1.6, dash: dashOf(look) });
    if (count && run.outcome === "diverged" && last <= span[1]) {
      drawShape(painter, "cross", line.at(count), 4, { stroke, width: 2 });
    }
    const anchors = count
      ? [0.97, 0.8, 0.65, 0.5, 0.35, 0.2].map((share) => line.at(share * count))
      : [];
    return { text: run.label, colour: colourOf(look, theme, true), anchors };
  });
  drawLabels(painter, box, labels);
}
