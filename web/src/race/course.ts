/** Where they race: the surface, its settings, the start, the step budget and the noise. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { controls, field, textOf } from "../kit/controls.ts";
import type { Patch } from "../kit/figure.ts";
import { givenIn, idOf, withSetting } from "../kit/specs.ts";
import type { Race } from "./race.ts";
import type { Catalogue, RaceReply } from "./types.ts";

export function surfaceMenu(
  catalogue: Catalogue,
  shown: string,
  change: (patch: Patch) => void,
): TemplateResult {
  const pick = (event: Event) => {
    const surface = textOf(event) === "formula" ? null : textOf(event);
    change({ surface, formula: surface ? null : catalogue.example, steps: null, view: null });
  };
  const entries = [...catalogue.surfaces, { id: "formula", name: "Your formula" }];
  return html`<select aria-label="Surface" @change=${pick}>
    ${entries.map(({ id, name }) => html`<option value=${id} .selected=${live(id === shown)}>${name}</option>`)}
  </select>`;
}

export function surfaceBar(figure: Race, reply?: RaceReply): TemplateResult {
  const typing = figure.formulaField?.render();
  if (!reply) return html`<div class="bar">${typing}</div>`;
  const { host, start } = figure;
  const { catalogue, ground } = reply;
  const id = typing ? "formula" : idOf(figure.pending("surface") ?? ground.id);
  const pick = (patch: Patch) => host.change({ ...patch, start: null, zoom: null });
  const waiting = figure.pending("start")?.split(";");
  const texts = waiting?.length === 2 ? waiting : (start ?? []).map(String);
  const coordinate = (axis: number) => {
    // A semicolon parts them, because either may have a decimal comma.
    const send = (text: string) => host.change({ start: texts.with(axis, text).join(";") });
    return html`<label><var>${"xy"[axis]}</var>${field(`Start ${"xy"[axis]}`, texts[axis], send)}</label>`;
  };
  return html`<div class="bar">
    ${surfaceMenu(catalogue, id, pick)}
    ${typing ?? html`<span class="formula maths muted" title=${ground.about}>f = ${ground.formula}</span>`}
    ${coordinate(0)}${coordinate(1)}
  </div>`;
}

export function surfaceSettings(
  figure: Race,
  { ground }: RaceReply,
): TemplateResult | typeof nothing {
  const extent = figure.formulaField?.view(ground.view, ground.about, { zoom: null });
  if (extent) return extent;
  const spec = figure.pending("surface") ?? ground.spec;
  if (!ground.parameters.length || idOf(spec) !== ground.id) return nothing;
  const send = (key: string, text: string) =>
    figure.host.change({ surface: withSetting(spec, key, text) });
  return html`<div class="stack surface-settings">
    <p><b>${ground.name}</b> <span class="muted">${ground.about}</span></p>
    ${controls(ground.parameters, { ...ground.settings, ...givenIn(spec) }, send)}
  </div>`;
}

export function courseSettings(figure: Race, { catalogue, race }: RaceReply): TemplateResult {
  const { steps, noise, seed } = race.result;
  const values = Object.entries({ steps, noise, seed }).map(([key, value]) => [
    key,
    figure.pending(key) ?? value,
  ]);
  const send = (key: string, text: string) => figure.host.change({ [key]: text });
  return html`<div class="stack">${controls(catalogue.course, Object.fromEntries(values), send)}</div>`;
}
