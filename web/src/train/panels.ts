/** Choosing the data and the network, and the table of results. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { controls, field, textOf } from "../kit/controls.ts";
import { swatch } from "../kit/marks.ts";
import { download } from "../share/download.ts";
import type { Train } from "./train.ts";
import type { Frame, Plan, TrainReply } from "./types.ts";

export function dataBar(figure: Train): TemplateResult {
  const { host, catalogue, sources } = figure;
  const key = figure.pending("data") ?? figure.reply?.plan.key;
  const groups = Object.entries(catalogue ? sources.groups(catalogue) : {});
  const { columns = [], target } = figure.reply?.plan.job.data ?? {};
  const pick = (event: Event) => {
    const input = event.target as HTMLInputElement;
    figure.openFile(input.files?.[0]);
    input.value = "";
  };
  return html`<div class="row source">
    <select aria-label="Data" @change=${(event: Event) => figure.chooseData(textOf(event))}>
      ${key ? nothing : html`<option selected disabled>Data</option>`}
      ${groups.map(([group, sets]) =>
        sets.length
          ? html`<optgroup label=${group}>
              ${sets.map(({ id, name }) => html`<option value=${id} .selected=${live(id === key)}>${name}</option>`)}
            </optgroup>`
          : nothing,
      )}
    </select>
    <label class="open">Open a file<input type="file" class="unseen" accept=".csv,.tsv,.txt,.dt,.data" @change=${pick}></label>
    <span class="muted hint"><span>or drop a CSV or .dt file.</span> <span>It stays in your browser.</span></span>
    <label class="target" ?hidden=${!columns.length}>Target
      <select @change=${(event: Event) => host.change({ target: textOf(event) })}>
        ${columns.map((name) => html`<option value=${name} .selected=${live(name === target)}>${name}</option>`)}
      </select>
    </label>
  </div>`;
}

export function whatWasRead({ job: { data } }: Plan): TemplateResult {
  return html`<p><b>${data.name}</b>: ${data.description.join(" ")}</p>
    <p class="muted">${data.credit}</p>`;
}

export function networkSettings(figure: Train, { catalogue, plan }: TrainReply): TemplateResult {
  const { job } = plan;
  const send = (key: string, text: string) => figure.host.change({ [key]: text.trim() || null });
  const typed = (key: string, name: string, value: string) =>
    html`<label class="setting typed"><span>${name}</span>${field(name, figure.pending(key) ?? value, (text) => send(key, text))}</label>`;
  const values = catalogue.job.map(({ key }) => [
    key,
    figure.pending(key) ?? job[key as keyof typeof job],
  ]);
  const stops = figure.pending("early-stop") ?? (job.early_stop ? "on" : "off");
  return html`<div class="stack">
    ${typed("hidden-layers", "hidden layers", job.hidden.join(", ") || "none")}
    ${controls(catalogue.job, Object.fromEntries(values), send)}
    ${typed("batch", "batch size", job.batch === job.data.split[0] ? "full" : `${job.batch}`)}
    <label class="row"><input type="checkbox" .checked=${live(stops === "on")} @change=${() => send("early-stop", stops === "on" ? "off" : "on")}>Stop early, once overfitting outweighs progress (PQ)</label>
  </div>`;
}

/** It has its full size before there are results, so that the controls below it never move. */
export function results(figure: Train, plan: Plan, frame?: Frame): TemplateResult {
  const header = ["Optimiser", ...plan.columns];
  const labels = [...plan.runs.map((run) => run.label), "Guessing"];
  const rows = frame?.table ?? labels.map((label) => [label, ...plan.columns.map(() => "–")]);
  const name = (text: string, index: number) =>
    plan.looks[index]
      ? html`<button aria-pressed=${index === figure.chosen} @click=${() => figure.choose(index)}>${swatch(plan.looks[index])}${text}</button>`
      : html`<span class="muted guess">${text}</span>`;
  // The mark tells spreadsheets that the file is UTF-8.
  const save = () =>
    download(
      `${plan.job.data.name}-results.csv`,
      new Blob(["\ufeff", frame?.csv ?? ""], { type: "text/csv" }),
    );
  return html`<table class="standings results" aria-label="Results">
      <thead><tr>${header.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
      <tbody>
        ${rows.map(
          ([label, ...cells], index) => html`<tr class=${index === figure.chosen ? "chosen" : ""}>
            <th scope="row">${name(label, index)}</th>${cells.map((cell) => html`<td>${cell}</td>`)}
          </tr>`,
        )}
      </tbody>
    </table>
    <p class="row spread"><span class="muted">Mean ± standard error</span><button class="link" ?disabled=${!frame} @click=${save}>Save results as CSV</button></p>`;
}
