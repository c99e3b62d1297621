/** One step of QuickProp: two samples with their tangents, the parabola, its vertex, the arrows. */

import { clamp, figure } from "../kit/format.ts";
import {
  alarmOf,
  colourOf,
  drawArrowhead,
  drawLabels,
  drawShape,
  type Label,
} from "../kit/marks.ts";
import { holds, type Painter, type Style } from "../kit/painter.ts";
import { drawArrows, type Inks } from "./arrows.ts";
import { ease } from "./camera.ts";
import { drawCurve, drawInset, type Layout, layoutOf, pixelOf, tame } from "./curve.ts";
import {
  type Fit,
  type Frame,
  moveAt,
  type Sample,
  type Spot,
  type Walk,
  type Window,
} from "./types.ts";

export interface Shot {
  walk: Walk;
  step: number;
  window: Window;
  frames: Frame[];
  reveal: number;
}

/** On light paper, then on dark. The style sheet colours the working with the same. */
export const NUDGE_INK = ["#a85200", "#f2a654"];
const FIT_SAMPLES = 120;

class Picture {
  private readonly layout: Layout;
  private readonly inks: Inks;
  private readonly labels: Label[] = [];
  /** Pixels that labels should keep clear of. */
  private readonly busy: number[] = [];

  constructor(
    private readonly painter: Painter,
    private readonly shot: Shot,
  ) {
    const { theme } = painter;
    const look = { colour: shot.walk.colour, marker: "", dash: 0 };
    this.layout = layoutOf(painter, shot.window);
    this.inks = {
      fit: colourOf(look, theme),
      fitText: colourOf(look, theme, true),
      nudge: NUDGE_INK[+theme.dark],
      alarm: alarmOf(theme),
    };
  }

  draw(): void {
    const { painter, layout, shot, labels, busy } = this;
    const { walk, step, reveal } = shot;
    const { muted, accent } = painter.theme;
    const move = moveAt(walk, step);
    busy.push(...drawCurve(painter, layout, walk, shot.frames));
    if (move) drawArrows(painter, layout, move, this.inks, reveal);
    else {
      const { box, graph } = layout;
      const middle = (graph.top + graph.height + box.top + box.height) / 2;
      painter.text("Each step’s arrows appear here", box.left + box.width / 2, middle, {
        align: "center",
        size: 12,
      });
    }

    this.crowd(pixelOf(layout, walk.start), 12);
    painter.clip(layout.graph, () => {
      for (const { current } of walk.moves.slice(0, Math.max(0, step - 2))) {
        drawShape(painter, "circle", pixelOf(layout, current), 2.6, { fill: muted, opacity: 0.75 });
      }
      if (!move) {
        if (walk.moves[0]) this.tangent(walk.moves[0].current, { stroke: accent, width: 2 });
        this.dot(pixelOf(layout, walk.start), { fill: accent }, "start: drag me", accent);
        return;
      }
      const { previous, current, parabola, landing } = move;
      if (parabola && previous) this.fit(parabola, previous, current, ease(reveal / 0.35));
      else if (previous && previous.w !== current.w) this.straightFit(current);
      if (previous && previous.w !== current.w) {
        this.tangent(previous, { stroke: muted, width: 2 });
        this.dot(
          pixelOf(layout, previous),
          { fill: muted },
          `before: p = ${figure(previous.slope)}`,
          muted,
        );
      }
      this.tangent(current, { stroke: accent, width: 2 });
      this.dot(
        pixelOf(layout, current),
        { fill: accent },
        `now: g = ${figure(current.slope)}`,
        accent,
      );
      if (reveal > 0.85 && landing.w !== current.w) this.landing(landing);
    });
    const taken = drawInset(painter, layout, walk.frames[0], shot.window, busy);
    drawLabels(painter, layout.graph, labels, busy, taken);
  }

  private crowd(at: number[], radius: number): void {
    const reach = radius * this.painter.theme.scale;
    for (let turn = 0; turn < 12; turn++) {
      this.busy.push(at[0] + reach * Math.cos(turn / 2), at[1] + reach * Math.sin(turn / 2));
    }
  }

  private dot(at: number[], style: Style, text: string, colour: string): void {
    if (!holds(this.layout.graph, at)) return;
    if (!style.stroke)
      drawShape(this.painter, "circle", at, 6.5, { fill: this.painter.theme.paper });
    drawShape(this.painter, "circle", at, style.stroke ? 4.2 : 5, style);
    this.crowd(at, 4);
    this.labels.push({ text, colour, anchors: [at] });
  }

  private landing(spot: Spot): void {
    const { ink, paper } = this.painter.theme;
    const { graph } = this.layout;
    const at = pixelOf(this.layout, spot);
    if (holds(graph, at)) {
      this.dot(at, { fill: paper, stroke: ink, width: 2 }, "next", ink);
      return;
    }
    const isBelow = at[1] > graph.top + graph.height;
    const tip = [at[0], isBelow ? graph.top + graph.height - 3 : graph.top + 3];
    if (!holds(graph, tip)) return;
    drawArrowhead(this.painter, tip, (Math.PI / 2) * (isBelow ? 1 : -1), 12, { fill: ink });
    const text = Number.isFinite(spot.loss)
      ? `next: f = ${figure(spot.loss)}`
      : "next: no finite f";
    this.labels.push({ text, colour: ink, anchors: [tip] });
  }

  /** Of the same length on screen whatever its slope. */
  private tangent(sample: Sample, style: Style, length = 1): void {
    const { x, y, graph } = this.layout;
    const [across, down] = pixelOf(this.layout, sample);
    const run = x.invert(1) - x.invert(0);
    const angle = Math.atan((sample.slope * run) / (y.invert(1) - y.invert(0)));
    const reach = length * Math.min(58 * this.painter.theme.scale, graph.width / 8);
    const along = (share: number) => [
      across + share * reach * Math.cos(angle),
      down + share * reach * Math.sin(angle),
    ];
    this.painter.line([...along(-1), ...along(1)], style);
    this.busy.push(...[-1, -0.75, -0.5, -0.25, 0.25, 0.5, 0.75, 1].flatMap(along));
  }

  private straightFit(current: Sample): void {
    const { graph } = this.layout;
    this.tangent(current, { stroke: this.inks.fit, width: 2, dash: [7, 6] }, 30);
    const anchors = [[graph.left + graph.width / 2, graph.top + 20]];
    this.labels.push({ text: "equal slopes: no parabola", colour: this.inks.fitText, anchors });
  }

  private fit(fit: Fit, previous: Sample, current: Sample, opacity: number): void {
    const { painter, layout, inks } = this;
    const { graph, x, y } = layout;
    const lossAt = (w: number) =>
      current.loss + (w - current.w) * (current.slope + (fit.curvature * (w - current.w)) / 2);
    const pixels = Array.from({ length: FIT_SAMPLES + 1 }, (_, i) => {
      const across = graph.left + (graph.width * i) / FIT_SAMPLES;
      return [across, tame(y(lossAt(x.invert(across))))];
    });
    painter.line(pixels.flat(), { stroke: inks.fit, width: 2, dash: [7, 6], opacity });
    // The parabola shares the earlier slope but not the earlier height: a parallel tangent shows it.
    const twin = { ...previous, loss: lossAt(previous.w) };
    const faint = { stroke: painter.theme.muted, opacity: 0.6 * opacity };
    this.tangent(twin, { ...faint, width: 1.5 }, 0.5);
    painter.line([...pixelOf(layout, twin), ...pixelOf(layout, previous)], {
      ...faint,
      dash: [1, 3.5],
    });
    const visible = pixels.filter((pixel) => holds(graph, pixel));
    this.busy.push(...visible.flat());
    if (opacity < 0.6) return;

    const isMaximum = fit.curvature < 0;
    const [colour, textColour] = isMaximum ? [inks.alarm, inks.alarm] : [inks.fit, inks.fitText];
    const name = isMaximum ? "this vertex is a maximum" : "vertex";
    const vertex = pixelOf(layout, { w: fit.vertex, loss: fit.vertex_loss });
    if (holds(graph, vertex)) {
      drawShape(painter, "diamond", vertex, 6.5, { fill: colour });
      this.crowd(vertex, 6);
      this.labels.push({ text: name, colour: textColour, anchors: [vertex] });
    } else {
      // Point from where the parabola leaves the plot.
      const nearness = (pixel: number[]) => Math.abs(pixel[0] - vertex[0]);
      const exit = visible.reduce(
        (a, b) => (nearness(b) < nearness(a) ? b : a),
        visible[0] ?? vertex,
      );
      const tip = [
        clamp(exit[0], graph.left + 3, graph.left + graph.width - 3),
        clamp(exit[1], graph.top + 3, graph.top + graph.height - 3),
      ];
      const angle = Math.atan2(y(fit.vertex_loss) - tip[1], x(fit.vertex) - tip[0]);
      drawArrowhead(painter, tip, angle, 15, { fill: colour });
      this.crowd([tip[0] - 7 * Math.cos(angle), tip[1] - 7 * Math.sin(angle)], 6);
      const text = `${name}${isMaximum ? "," : ""} at ${figure(fit.vertex, 4)}`;
      this.labels.push({ text, colour: textColour, anchors: [tip] });
    }
  }
}

export const drawPicture = (painter: Painter, shot: Shot): void =>
  new Picture(painter, shot).draw();
