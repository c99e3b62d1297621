/** The lanes under the curve: the jump that the parabola asks for, and the move that is made. */

import { clamp, figure } from "../kit/format.ts";
import { drawArrowhead } from "../kit/marks.ts";
import type { Painter } from "../kit/painter.ts";
import { ease } from "./camera.ts";
import type { Layout } from "./curve.ts";
import type { Move } from "./types.ts";

export interface Inks {
  fit: string;
  fitText: string;
  nudge: string;
  alarm: string;
}

interface Arrow {
  name: string;
  from: number;
  by: number;
  /** From the graph's floor down to its lane. */
  drop: number;
  colour: string;
  text: string;
  opacity: number;
  /** The share of the step's reveal at which it begins to grow. */
  cue: number;
}

const [RAW, JUMP, NUDGE] = [15, 42, 66];

function arrowsOf({ current, parabola, jump, nudge }: Move, inks: Inks, muted: string): Arrow[] {
  const fit = { from: current.w, colour: inks.fit, text: inks.fitText, opacity: 1 };
  const arrows = [
    { ...fit, name: "jump", by: jump, drop: JUMP, cue: 0.45 },
    {
      name: "nudge",
      from: current.w + jump,
      by: nudge,
      drop: NUDGE,
      colour: inks.nudge,
      text: inks.nudge,
      opacity: 1,
      cue: 0.7,
    },
  ];
  if (!parabola) return arrows;
  const raw = { name: "raw jump", by: parabola.raw_jump, drop: RAW, cue: 0.2 };
  return [{ ...fit, ...raw, text: muted, opacity: 0.4 }, ...arrows];
}

const captionOf = ({ name, by }: Arrow): string => (by ? `${name} ${figure(by)}` : `no ${name}`);

/** The head shrinks on a short arrow, but never out of sight. */
function drawArrow(painter: Painter, arrow: Arrow, tail: number, tip: number, lane: number): void {
  const { scale } = painter.theme;
  const style = { fill: arrow.colour, opacity: arrow.opacity };
  const heading = Math.sign(arrow.by);
  const head = clamp(Math.abs(tip - tail) / scale, 5, 12);
  const neck = tip - heading * head * 0.9 * scale;
  if ((neck - tail) * heading > 0) {
    painter.path(`M${tail} ${lane - 1.75 * scale}H${neck}v${3.5 * scale}H${tail}z`, style);
  }
  drawArrowhead(painter, [tip, lane], heading > 0 ? 0 : Math.PI, head, style);
}

export function drawArrows(
  painter: Painter,
  layout: Layout,
  move: Move,
  inks: Inks,
  reveal: number,
): void {
  const { box, graph, x, y } = layout;
  const { muted, ink, scale } = painter.theme;
  const { current, parabola, limit, jump, nudge, landing } = move;
  const lane = (drop: number) => graph.top + graph.height + drop * scale;
  const across = (w: number) => clamp(x(w), box.left + 1, box.left + box.width - 1);
  const grown = (cue: number) => ease((reveal - cue) / 0.3);

  const guide = (w: number, top: number, drop: number, stroke: string, opacity: number) => {
    if (across(w) !== x(w)) return;
    const line = [x(w), clamp(top || graph.top, graph.top, lane(drop)), x(w), lane(drop)];
    painter.line(line, { stroke, opacity: 0.8 * opacity, dash: [1, 3.5] });
  };
  guide(current.w, y(current.loss), jump ? JUMP : NUDGE, muted, 1);
  if (parabola) guide(parabola.vertex, y(parabola.vertex_loss), RAW, inks.fit, grown(0.2));
  if (jump && nudge) guide(current.w + jump, lane(JUMP), NUDGE, muted, grown(0.7));
  guide(landing.w, y(landing.loss), nudge ? NUDGE : JUMP, ink, grown(0.7));

  const fence =
    limit !== null && across(current.w + limit) === x(current.w + limit)
      ? [x(current.w + limit)]
      : [];
  for (const at of fence) {
    const post = [at, lane(JUMP - 6), at, lane(JUMP + 7)];
    painter.line(post, { stroke: ink, width: 1.5, opacity: 0.7 });
    const centre = clamp(at, box.left + 20 * scale, box.left + box.width - 20 * scale);
    painter.text("μ limit", centre, lane(JUMP - 13), { size: 10, align: "center", halo: true });
  }

  const arrows = arrowsOf(move, inks, muted);
  const endsOf = ({ from, by }: Arrow) => [across(from), across(from + by)];
  const words = { size: 12, bold: true, halo: true };
  /** Where captions `room` wide can stand clear of `ends`: behind an arrow, if they fit there. */
  const beside = (ends: number[], room: number, heading = 1) => {
    const [low, high] = [Math.min(...ends) - 9 * scale, Math.max(...ends) + 9 * scale];
    const [onLeft, onRight] = [low - box.left, box.left + box.width - high - 14 * scale];
    if (Math.max(onLeft, onRight) < room) return undefined;
    const goesLeft = onLeft >= room && (heading >= 0 || onRight < room);
    return goesLeft ? { at: low, align: "end" as const } : { at: high };
  };
  const widths = arrows.map((arrow) => painter.measure(captionOf(arrow), words));
  const everything = [...arrows.flatMap(endsOf), ...fence];
  // Short arrows share one column of captions, clear of all the dotted guides.
  const isCompact = Math.max(...everything) - Math.min(...everything) < 190 * scale;
  const column = isCompact ? beside(everything, Math.max(...widths)) : undefined;
  arrows.forEach((arrow, index) => {
    if (grown(arrow.cue) === 0) return;
    const [tail, end] = endsOf(arrow);
    if (arrow.by)
      drawArrow(painter, arrow, tail, tail + (end - tail) * grown(arrow.cue), lane(arrow.drop));
    const style = {
      ...words,
      fill: arrow.by ? arrow.text : muted,
      bold: arrow.opacity === 1 && arrow.by !== 0,
    };
    const place = column ??
      beside([tail, end], widths[index], arrow.by) ?? {
        at: (tail + end) / 2,
        align: "center" as const,
      };
    painter.text(captionOf(arrow), place.at, lane(arrow.drop), { ...style, align: place.align });
  });
}
