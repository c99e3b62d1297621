/** Typing a formula, for any figure with the attributes `formula` and `view`. Python reads both. */

import { css, html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { InputError } from "../engine/engine.ts";
import { field, textOf } from "../kit/controls.ts";
import type { FigureElement } from "../kit/element.ts";

interface Mistake {
  formula: string;
  position: number;
  end: number;
  message: string;
  /** The attribute's value when the mistake was reported. */
  inForce: string;
}

/** Characters shown on each side of a mistake. */
const CONTEXT = 16;

export class FormulaField {
  /** What the reader typed. It stays in the field though Python refuses it. */
  private draft?: string;
  private mistake?: Mistake;

  /** `variables` are such as `["x", "y"]`. */
  constructor(
    private readonly host: FigureElement,
    private readonly variables: readonly string[],
  ) {
    host.shadowRoot?.adoptedStyleSheets.push(styles.styleSheet as CSSStyleSheet);
  }

  /** The text field. The figure follows each keystroke, and keeps its last good picture. */
  render(): TemplateResult {
    const text = this.reconcile();
    const { mistake } = this;
    const type = (event: Event) => {
      this.draft = textOf(event);
      // A blank attribute would mean no formula at all, and take the field away.
      if (this.draft.trim()) this.host.change({ formula: this.draft });
      else this.host.requestUpdate();
    };
    return html`<div class="typing">
      <span class="maths" aria-hidden="true">f(${this.variables.join(", ")}) =</span>
      <input type="text" aria-label="Formula" autocomplete="off" autocapitalize="off" autocorrect="off"
        spellcheck="false" aria-invalid=${Boolean(mistake)} aria-describedby=${mistake ? "mistake" : nothing}
        .value=${live(text)} @input=${type}>
      ${mistake ? explain(mistake) : nothing}
    </div>`;
  }

  /** Where minima are sought: a pair of ends for each variable. `about` says what was found. */
  view(ends: readonly number[], about: string, also: Record<string, null> = {}): TemplateResult {
    const end = (index: number) => {
      const name = `${this.variables[index >> 1]} ${index % 2 ? "to" : "from"}`;
      const send = (text: string) =>
        this.host.change({
          view: ends.map((at, i) => (i === index ? text : at)).join("; "),
          ...also,
        });
      return field(`View, ${name}`, `${ends[index]}`, send);
    };
    return html`<div class="stack extent">
      <div class="row">
        <span class="muted">View</span>
        ${this.variables.map((name, axis) => html`<span class="row">${end(2 * axis)}<span class="maths">≤ ${name} ≤</span>${end(2 * axis + 1)}</span>`)}
      </div>
      <p class="muted" role="status">${about}</p>
    </div>`;
  }

  /** The text to show: the draft, until the attribute is set from elsewhere. */
  private reconcile(): string {
    const { problem } = this.host;
    const inForce = this.host.getAttribute("formula") ?? "";
    const text = this.draft ?? inForce;
    if (problem instanceof InputError && problem.details.formula === text) {
      const { position, end } = problem.details as { position: number; end: number };
      if (this.mistake?.formula !== text) {
        this.mistake = { formula: text, position, end, message: problem.message, inForce };
      }
    }
    if (this.mistake?.formula !== text || this.mistake.inForce !== inForce)
      this.mistake = undefined;
    if (!this.mistake && text.trim() && text !== inForce) this.draft = undefined;
    return this.draft ?? inForce;
  }
}

function explain({ formula, position, end, message }: Mistake): TemplateResult {
  // Python counts characters, not UTF-16 units.
  const characters = [...formula.slice(0, 2 * (end + CONTEXT + 1))];
  const part = (from: number, to: number) => characters.slice(Math.max(0, from), to).join("");
  const last = Math.min(end, position + CONTEXT);
  const before = (position > CONTEXT ? "…" : "") + part(position - CONTEXT, position);
  const after = part(last, last + CONTEXT) + (characters.length > last + CONTEXT ? "…" : "");
  return html`<div class="mistake">
    <code aria-hidden="true">${before}<mark>${part(position, last) || " "}</mark>${after}</code>
    <p id="mistake" role="alert">${message}</p>
  </div>`;
}

const styles = css`
  .typing { position: relative; flex: 1; display: flex; align-items: center; gap: 0.4em; min-width: 0; }
  .typing > span { white-space: nowrap; }
  .typing input[type="text"] { flex: 1; width: 0; font-family: ui-monospace, Menlo, Consolas, monospace; }
  .typing [aria-invalid="true"] { border-color: var(--alarm); outline-color: var(--alarm); }
  .mistake {
    position: absolute; z-index: 3; top: calc(100% + 0.3em); right: 0; width: 100%; padding: 0.4em 0.7em;
    border: 1px solid var(--alarm); border-radius: 0.4em; background: var(--paper); overflow: hidden;
  }
  .mistake p { color: var(--alarm); overflow-wrap: anywhere; }
  .mistake code { display: block; padding-bottom: 0.8em; white-space: pre; font: 0.93em ui-monospace, Menlo, Consolas, monospace; }
  .mistake mark { position: relative; color: inherit; background: color-mix(in srgb, var(--alarm) 22%, var(--paper)); }
  .mistake mark::after { content: "^"; position: absolute; left: 0; top: 100%; color: var(--alarm); font-weight: 700; }
  .figure:has(.mistake) .notice:not(:has(button)) { display: none; }
  .bar:has(.typing) { flex-wrap: wrap; height: auto; }
  .extent { border-top: 1px solid var(--line); padding: 0.5em 0; }
  .extent > .row { column-gap: 0.9em; }
  .extent input[type="text"] { width: 3.7em; height: 1.8em; padding: 0 0.3em; text-align: center; }
  .extent p { min-height: 2.8em; }
  @container (width < 560px) {
    .typing { order: 1; flex-basis: 100%; }
    .bar:has(.typing) select { margin-right: auto; }
  }
`;
