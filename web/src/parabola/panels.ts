/** What stands beside the picture: the working, the settings and the table of steps. */

import { html, nothing, type TemplateResult } from "lit";
import { controls, switcher } from "../kit/controls.ts";
import { figure } from "../kit/format.ts";
import { givenIn, withSetting } from "../kit/specs.ts";
import { type Move, moveAt, type Walk, type Working } from "./types.ts";

export function working(lines: Working[] = []): TemplateResult {
  const line = ({ part, name, formula, numbers, value }: Working) =>
    html`<dt class=${part}>${name}</dt>
      <dd class="maths">${formula}${formula && value ? " =" : nothing}
        <span>${numbers ? html`<span class="muted">${numbers} =</span>` : nothing} <b class=${part}>${value}</b></span></dd>`;
  return html`<div class="working">
    <p class="muted"><var>g</var> slope now · <var>p</var> slope before · <var>d</var> last step</p>
    <dl>${lines.map(line)}</dl>
  </div>`;
}

export function settings(walk: Walk, spec: string, change: (spec: string) => void): TemplateResult {
  const values = { ...walk.settings, ...givenIn(spec) };
  const send = (key: string, text: string) => change(withSetting(spec, key, text));
  const [variant, ...numbers] = walk.parameters;
  return html`<div class="stack">
    ${controls(numbers, values, send)}
    <div class="row"><span class="rule">Rule</span>
      ${switcher("Variant", variant.options ?? [], `${values.variant}`, (option) => send("variant", option))}</div>
    ${values.variant === "report" ? html`<p class="muted">The report’s slip: ${walk.slip}</p>` : nothing}
  </div>`;
}

/** The newest step comes first, so that it needs no scrolling to. */
export function steps(walk: Walk, step: number): TemplateResult {
  const row = (count: number) => {
    const { landing, parabola, jump, nudge, branch } = moveAt(walk, count) as Move;
    return html`<tr><th scope="row">${count}</th><td>${figure(landing.w, 5)}</td>
      <td>${parabola ? figure(parabola.vertex, 4) : "–"}</td><td>${figure(jump, 2)}</td>
      <td>${figure(nudge, 2)}</td><td>${branch}</td></tr>`;
  };
  const heads = ["step", "w after", "vertex", "jump", "nudge", "branch"];
  return html`<div class="steps" role="group" aria-label="Table of steps" tabindex="0">
    <table aria-label="Steps so far">
      <thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
      <tbody>
        ${Array.from({ length: step }, (_, back) => row(step - back))}
        <tr><th scope="row">0</th><td>${figure(walk.start.w, 5)}</td><td>–</td><td>–</td><td>–</td><td>start</td></tr>
      </tbody>
    </table>
  </div>`;
}
