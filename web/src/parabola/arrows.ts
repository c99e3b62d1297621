/** The lanes under the curve: the jump that the parabola asks for, and the move that is made. */

import { clamp, figure } from "../kit/format.ts";
import { drawArrowhead } from "../kit/marks.ts";
import type { Painter } from "../kit/painter.ts";
import { ease } from "./camera.ts";
import { type Layout, tame } from "./curve.ts";
import type { Move } from "./types.ts";

export interface Inks {
  fit: string;
  fitText: string;
  nudge: string;
  alarm: string;
}

/** From the graph's floor down to the raw jump, the jump and the nudge. */
const LANES = [16, 42, 66];

export function drawArrows(
  painter: Painter,
  layout: Layout,
  move: Move,
  inks: Inks,
  reveal: number,
): void {
  const { box, graph, x, y } = layout;
  const { muted, ink, scale } = painter.theme;
  const [rawLane, jumpLane, nudgeLane] = LANES.map(
    (drop) => graph.top + graph.height + drop * scale,
  );
  const inside = (pixel: number) => clamp(pixel, box.left + 1, box.left + box.width - 1);
  const { current, parabola, limit, jump, nudge, landing } = move;

  const guide = (w: number, top: number, bottom: number, stroke: string, opacity: number) => {
    if (inside(x(w)) !== x(w)) return;
    const line = [x(w), clamp(top || graph.top, graph.top, bottom), x(w), bottom];
    painter.line(line, { stroke, opacity, dash: [1, 3.5] });
  };

  /** Its label goes on whichever side has room, clear of `avoid`. */
  const arrow = (lane: number, from: number, by: number, label: string, style: ArrowStyle) => {
    const { colour, text, opacity = 1, grown, width } = style;
    if (grown === 0) return;
    const [tail, end] = [inside(x(from)), inside(tame(x(from + by)))];
    const tip = tail + (end - tail) * grown;
    const heading = Math.sign(by);
    const head = Math.min(11, Math.max(5, Math.abs(tip - tail) / scale));
    if (by) {
      const neck = tip - heading * head * 0.9 * scale;
      const half = (width * scale) / 2;
      if ((neck - tail) * heading > 0) {
        painter.path(`M${tail} ${lane - half}H${neck}v${2 * half}H${tail}z`, {
          fill: colour,
          opacity,
        });
      }
      drawArrowhead(painter, [tip, lane], heading > 0 ? 0 : Math.PI, head, {
        fill: colour,
        opacity,
      });
    }
    const words = { fill: text, size: 12, bold: opacity === 1 && by !== 0 };
    const room = painter.measure(label, words) + 9 * scale;
    const ends = [tail, end, inside(style.avoid ?? tail)];
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    const [fitsLeft, fitsRight] = [
      low - room > box.left,
      high + room < box.left + box.width - 12 * scale,
    ];
    if (fitsLeft && (heading >= 0 || !fitsRight)) {
      painter.text(label, low - 7 * scale, lane, { ...words, align: "end" });
    } else if (fitsRight) painter.text(label, high + 7 * scale, lane, words);
    else painter.text(label, (low + high) / 2, lane - 9 * scale, { ...words, align: "center" });
  };

  const [raw, jumped, nudged] = [0.2, 0.45, 0.7].map((from) => ease((reveal - from) / 0.3));
  guide(current.w, y(current.loss), jumpLane, muted, 0.8);
  if (parabola) {
    guide(parabola.vertex, y(parabola.vertex_loss), rawLane, inks.fit, 0.8 * raw);
    const label = `raw jump ${figure(parabola.raw_jump)}`;
    const style = { colour: inks.fit, text: muted, opacity: 0.35, width: 3, grown: raw };
    arrow(rawLane, current.w, parabola.raw_jump, label, style);
  }
  const fence = limit === null ? NaN : x(current.w + limit);
  const isFenced = inside(fence) === fence;
  if (isFenced) {
    painter.line([fence, jumpLane - 6 * scale, fence, jumpLane + 7 * scale], {
      stroke: ink,
      width: 1.5,
      opacity: 0.7,
    });
    const centre = clamp(fence, box.left + 20 * scale, box.left + box.width - 20 * scale);
    painter.text("μ limit", centre, jumpLane - 13 * scale, { size: 10, align: "center" });
  }
  arrow(jumpLane, current.w, jump, jump ? `jump ${figure(jump)}` : "no jump", {
    colour: inks.fit,
    text: jump ? inks.fitText : muted,
    width: 3.5,
    grown: jumped,
    avoid: isFenced ? fence : undefined,
  });
  if (nudge) guide(current.w + jump, jumpLane, nudgeLane, muted, 0.8 * nudged);
  arrow(nudgeLane, current.w + jump, nudge, nudge ? `nudge ${figure(nudge)}` : "no nudge", {
    colour: inks.nudge,
    text: nudge ? inks.nudge : muted,
    width: 3.5,
    grown: nudged,
  });
  guide(landing.w, y(landing.loss), nudge ? nudgeLane : jumpLane, ink, 0.8 * nudged);
}

interface ArrowStyle {
  colour: string;
  text: string;
  width: number;
  /** From 0 to 1. */
  grown: number;
  opacity?: number;
  avoid?: number;
}
