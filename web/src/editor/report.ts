/** What a run has to tell: its fault, its output, and the checks of an exercise. All of it is text. */

import { html, nothing, type TemplateResult } from "lit";
import type { Fault } from "./sandbox.ts";

export function faultNote({ line, cause, traceback }: Fault): TemplateResult {
  return html`<div class="fault" role="alert">
    <p>${line ? html`<b>Line ${line}:</b> ` : nothing}${cause}</p>
    ${traceback ? html`<pre tabindex="0" role="group" aria-label="Traceback">${traceback}</pre>` : nothing}
  </div>`;
}

export function output(printed: string): TemplateResult | typeof nothing {
  if (!printed) return nothing;
  return html`<p class="muted" aria-hidden="true">Output</p>
    <pre class="printed" tabindex="0" role="group" aria-label="Output">${printed}</pre>`;
}

/** Only the first failure is explained: the later ones mostly follow from it. */
export function checklist(claims: string[], failures?: string[] | null): TemplateResult {
  const first = failures?.findIndex(Boolean);
  const item = (claim: string, at: number) => {
    const state = !failures ? "unchecked" : failures[at] ? "failed" : "passed";
    return html`<li class=${state}>
      <span role="img" aria-label=${state}>${{ unchecked: "○", failed: "✗", passed: "✓" }[state]}</span>
      <div>${claim}${at === first ? html`<p class="muted">${failures?.[at]}</p>` : nothing}</div>
    </li>`;
  };
  return html`<div aria-live="polite">
    <ol class="checks" aria-label="Checks">${claims.map(item)}</ol>
    ${first === -1 ? html`<p class="solved">Solved: every check passes.</p>` : nothing}
  </div>`;
}
