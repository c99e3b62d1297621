/** What moves during a spin: each runner's wheel of rates, and the ball that drops the start. */

import { html, svg, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Frame } from "../race/ground.ts";
import type { Point } from "../race/types.ts";

const onRim = (degrees: number, radius: number): Point => {
  const angle = (degrees * Math.PI) / 180;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)];
};

/** `stop` is the pocket under the pointer. Wheels later in `order` (0 to 1) turn for longer. */
export function wheel(pockets: string[], stop: number | undefined, order: number): TemplateResult {
  const span = 360 / pockets.length;
  const turn = -span * (stop ?? pockets.indexOf("×1"));
  const style = `--stop:${turn}deg;--from:${turn - 360 * (3 + 2 * order)}deg;--share:${0.6 + 0.4 * order}`;
  return html`<span class="wheel" aria-hidden="true"><svg viewBox="-50 -50 100 100" .style=${style}>
    ${pockets.map(
      (
        label,
        pocket,
      ) => svg`<g class=${pocket === stop ? "stop" : ""} transform="rotate(${span * pocket})">
        <path d="M0 0L${onRim(-span / 2, 49)}A49 49 0 0 1 ${onRim(span / 2, 49)}z" fill-opacity=${0.08 + (0.42 * pocket) / (pockets.length - 1)}></path>
        <text y="-33">${label}</text></g>`,
    )}
    <circle r="13"></circle>
  </svg></span>`;
}

/** It circles the plot and spirals in to `start`, as a roulette ball does. */
export function ball({ box, x, y }: Frame, start: Point, round: number): unknown {
  const middle = [box.left + box.width / 2, box.top + box.height / 2];
  const points = Array.from({ length: 121 }, (_, index) => {
    const along = index / 120;
    const [dx, dy] = onRim(900 * along + 137 * round, 0.44 * (1 - along ** 2));
    const pull = along ** 2;
    return [
      middle[0] + (x(start[0]) - middle[0]) * pull + dx * box.width,
      middle[1] + (y(start[1]) - middle[1]) * pull + dy * box.height,
    ];
  });
  return keyed(
    round,
    html`<i class="ball" .style=${`offset-path:path("M${points.join(" ")}")`}></i>`,
  );
}
