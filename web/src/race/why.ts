/** "Why this step": Python's own lines for the branches that fired, with the record's numbers. */

import { html, type TemplateResult } from "lit";
import { clamp, figure } from "../kit/format.ts";
import type { Detail, Run } from "./types.ts";

export function why(detail: Detail, run: Run, cursor: number): TemplateResult {
  const recorded = detail.values.g[0].length - 1;
  const step = Math.min(Math.max(1, cursor), recorded);
  if (!recorded) return html`<p>${run.label} ${run.summary}.</p>`;

  const explain = (axis: number) => {
    const holds = (condition: string) => {
      const name = condition.replace("!", "");
      const fired =
        name === "report" ? run.settings.variant === name : detail.branches[name]?.[axis][step];
      return Boolean(fired) === (name === condition);
    };
    const fill = (template: string) =>
      template.replace(/\{(\w+)(\.before)?\}/g, (_, name: string, before: string, at: number) => {
        const value =
          name === "loss"
            ? run.losses[step - 1]
            : (detail.values[name]?.[axis][before ? step - 1 : step] ?? +run.settings[name]);
        const follows = /[−+×/] ?$/.test(template.slice(0, at)) || template.includes(`{${name}}²`);
        return value < 0 && follows ? `(${figure(value)})` : figure(value);
      });
    const lines = detail.explanation.filter(({ when }) => !when || when.split(" ").every(holds));
    const ends = [step - 1, step].map((t) => run.points[2 * t + axis] ?? NaN);
    // Enough digits to show the move, however small it is.
    const digits = clamp(Math.ceil(Math.log10(Math.abs(ends[0] / (ends[1] - ends[0])))) + 2, 4, 12);
    const [from, to] = ends.map((end) => figure(end, ends[0] === ends[1] ? 4 : digits || 4));
    return html`<div class="reason">
      <var>${"xy"[axis]}</var>
      <div>
        <p class="maths">${from} → ${to}</p>
        ${lines.map(({ formula, numbers }) => html`<p class="maths">${formula} <span>= ${fill(numbers)}</span></p>`)}
        <p class="muted">${lines.map(({ words }) => fill(words)).join(" ")}</p>
      </div>
    </div>`;
  };
  const when = cursor < step ? "will take" : cursor > step ? "ended with" : "took";
  return html`<div class="stack why">
    <p><b>${run.label}</b> ${when} step ${step}:</p>
    ${explain(0)}${explain(1)}
  </div>`;
}
