/** The record as a table, a page at a time. */

import { html, type TemplateResult } from "lit";
import { textOf } from "../kit/controls.ts";

/** The reply of `share.table`, with what was asked for. */
export interface Numbers {
  index: number;
  page: number;
  pages: number;
  labels: string[];
  header: string[];
  rows: string[][];
}

export function numbersTable(
  { index, page, pages, labels, header, rows }: Numbers,
  turnTo: (index: number, page: number) => void,
): TemplateResult {
  const turn = (name: string, to: number) => {
    const exists = to >= 0 && to < pages && to !== page;
    return html`<button aria-disabled=${!exists} @click=${() => exists && turnTo(index, to)}>${name}</button>`;
  };
  const title = `${labels[index]}, ${header[0]}s ${rows[0]?.[0]} to ${rows.at(-1)?.[0]}`;
  return html`<div class="row">
      <select aria-label="Numbers of" @change=${(event: Event) => turnTo(+textOf(event), 0)}>
        ${labels.map((label, at) => html`<option value=${at} .selected=${at === index}>${label}</option>`)}
      </select>
      ${turn("Earlier", page - 1)}${turn("Later", page + 1)}${turn("Last", pages - 1)}
    </div>
    <div class="numbers" tabindex="0" role="group" aria-label="Numbers">
      <table aria-label=${title}>
        <thead><tr>${header.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
        <tbody>
          ${rows.map(([first, ...rest]) => html`<tr><th scope="row">${first}</th>${rest.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
        </tbody>
      </table>
    </div>`;
}
