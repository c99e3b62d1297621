/** Who is racing: ticking optimisers, the standings, and the chosen runner's settings. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { controls, switcher } from "../kit/controls.ts";
import { swatch } from "../kit/marks.ts";
import { givenIn, idOf, withSetting } from "../kit/specs.ts";
import type { Race } from "./race.ts";
import type { Catalogue, Profile, RaceReply, Run } from "./types.ts";

/** Any figure with a list of optimisers. */
type Field = Pick<Race, "specs" | "chosen" | "enter">;

interface Entrants {
  catalogue: Pick<Catalogue, "optimisers" | "presets">;
  race: { result: { runs: Pick<Run, "optimiser" | "label" | "settings">[] } };
  detail: Profile | null;
}

export function tickBoxes(
  catalogue: Entrants["catalogue"],
  specs: string[],
  toggle: (id: string, on: boolean) => void,
): TemplateResult {
  return html`<div class="ticks">
    ${catalogue.optimisers.map(({ id, name, colour }) => {
      const on = specs.some((spec) => idOf(spec) === id);
      return html`<label><input type="checkbox" .style=${`accent-color:${colour}`} .checked=${live(on)} @change=${() => toggle(id, !on)}>${name}</label>`;
    })}
  </div>`;
}

export function ticks(figure: Field, { catalogue }: Entrants): TemplateResult {
  const { specs, chosen } = figure;
  const toggle = (id: string, on: boolean) => {
    if (on) return figure.enter([...specs, id], specs.length);
    const kept = specs.map((_, index) => index).filter((index) => idOf(specs[index]) !== id);
    figure.enter(
      kept.map((index) => specs[index]),
      kept.indexOf(chosen),
    );
  };
  return html`${tickBoxes(catalogue, specs, toggle)}
    <div class="row">
      <span class="muted">Presets</span>
      ${Object.entries(catalogue.presets).map(
        ([name, field]) =>
          html`<button class="link" @click=${() => figure.enter(field.split(" "), -1)}>${name}</button>`,
      )}
    </div>`;
}

export function standings(figure: Race, { race, detail }: RaceReply): TemplateResult {
  const rows = race.result.runs.map((run, index) => ({ run, index }));
  rows.sort((a, b) => (a.run.place ?? rows.length + 1) - (b.run.place ?? rows.length + 1));
  return html`<table class="standings" aria-label="Standings">
    <thead class="unseen"><tr><th>Place</th><th>Optimiser</th><th>Outcome</th></tr></thead>
    <tbody>
      ${rows.map(
        ({
          run,
          index,
        }) => html`<tr class=${index === detail?.index ? "chosen" : ""} @click=${() => figure.host.change({ chosen: `${index + 1}` })}>
          <td class="muted">${run.place ?? "–"}</td>
          <th scope="row"><button aria-pressed=${index === detail?.index}>${swatch(race.looks[index])}${run.label}</button></th>
          <td class=${run.outcome}>${run.summary}</td>
        </tr>`,
      )}
    </tbody>
  </table>`;
}

export function settings(
  figure: Field,
  { race, detail }: Entrants,
): TemplateResult | typeof nothing {
  const { specs } = figure;
  const run = detail && race.result.runs[detail.index];
  if (!detail || !run) return nothing;
  const { index } = detail;
  const spec = specs[index];
  // While Python is still loading, the list may have moved on from this runner.
  if (!spec || idOf(spec) !== idOf(run.optimiser)) return nothing;
  const values = { ...run.settings, ...givenIn(spec) };
  const replace = (next: string) => figure.enter(specs.with(index, next), index);
  const send = (key: string, text: string) => replace(withSetting(spec, key, text));
  const variant = detail.parameters.find(({ key }) => key === "variant");
  return html`<div class="stack">
    <p><b>${run.label}</b> <span class="muted">${detail.about}</span></p>
    ${variant?.options ? switcher("Variant", variant.options, `${values.variant}`, (option) => send("variant", option)) : nothing}
    ${variant && values.variant === "report" ? html`<p class="muted">The report’s slip: ${detail.slip}</p>` : nothing}
    ${controls(
      detail.parameters.filter((entry) => entry !== variant),
      values,
      send,
    )}
    <div class="row">
      <button @click=${() => figure.enter([...specs, spec], specs.length)}>Add a copy</button>
      <button @click=${() => figure.enter(specs.toSpliced(index, 1), -1)}>Remove</button>
      <button ?disabled=${spec === idOf(spec)} @click=${() => replace(idOf(spec))}>Use defaults</button>
    </div>
  </div>`;
}
