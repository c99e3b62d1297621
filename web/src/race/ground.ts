/** The still part of the plot: contours, axes, minima and finish rings. */

import { drawAxes, linearScale, plotBox, type Scale } from "../kit/axes.ts";
import { drawHatching, drawShape } from "../kit/marks.ts";
import { type Box, type Painter, type Placement, rectangle } from "../kit/painter.ts";
import type { Bounds, Ground } from "./types.ts";

export interface Frame {
  box: Box;
  x: Scale;
  y: Scale;
  /** The window, widened to fill the box. */
  visible: Bounds;
}

/** The window fills the height and keeps its shape, so a wide plot shows more on each side. */
export function frameOf(painter: Painter, [left, right, bottom, top]: Bounds): Frame {
  const box = plotBox(painter);
  const shape = box.width / box.height;
  const across = ((right - left) * (Math.max(shape, 1) - 1)) / 2;
  const up = ((top - bottom) * (Math.max(1 / shape, 1) - 1)) / 2;
  const visible: Bounds = [left - across, right + across, bottom - up, top + up];
  return {
    box,
    visible,
    x: linearScale(visible[0], visible[1], box.left, box.left + box.width),
    y: linearScale(visible[2], visible[3], box.top + box.height, box.top),
  };
}

/** `underlay` replaces the shading, beneath the contour lines. */
export function drawGround(
  painter: Painter,
  frame: Frame,
  ground: Ground,
  underlay?: () => void,
): void {
  const { box, x, y } = frame;
  const { ink, paper, muted, accent, dark } = painter.theme;
  const { region, size, paths, defined } = ground.contours;
  const [left, right, bottom, top] = [x(region[0]), x(region[1]), y(region[2]), y(region[3])];
  const placement: Placement = [(right - left) / size, (bottom - top) / size, left, top];
  painter.clip(box, () => {
    if (defined !== null) {
      drawHatching(painter, box, { stroke: muted, opacity: 0.55 });
      painter.path(defined, { fill: paper, stroke: muted }, placement);
    }
    if (underlay) underlay();
    else {
      painter.path(rectangle(box), { fill: accent, opacity: 0.02 });
      const opacity = (dark ? 0.28 : 0.3) / paths.length;
      for (const path of paths) painter.path(path, { fill: accent, opacity }, placement);
    }
    const stroke = underlay ? ink : accent;
    for (const path of paths) painter.path(path, { stroke, width: 0.7, opacity: 0.38 }, placement);
    for (const [atX, atY] of ground.minima) {
      const [wide, tall] = [x(atX + ground.ring) - x(atX), y(atY) - y(atY + ground.ring)];
      const ring = "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0";
      painter.path(ring, { fill: paper, opacity: 0.45 }, [wide, tall, x(atX), y(atY)]);
      painter.path(ring, { stroke: ink, width: 1.2 }, [wide, tall, x(atX), y(atY)]);
      drawShape(painter, "star", [x(atX), y(atY)], 3, { fill: ink });
    }
  });
  drawAxes(painter, box, x, y);
  const name = { size: 13, halo: true };
  painter.text("x", box.left + box.width - 6, box.top + box.height - 10 * painter.theme.scale, {
    ...name,
    align: "end",
  });
  painter.text("y", box.left + 7, box.top + 9 * painter.theme.scale, name);
}
