/** Setting the table: the surface, the mode, the field, the round code and the teams. */

import { html, nothing, type TemplateResult } from "lit";
import { field, switcher } from "../kit/controls.ts";
import type { Patch } from "../kit/figure.ts";
import { idOf } from "../kit/specs.ts";
import { surfaceMenu } from "../race/course.ts";
import { tickBoxes } from "../race/field.ts";
import type { Roulette } from "./roulette.ts";
import type { Table } from "./types.ts";

const specsOf = ({ runners }: Table): string[] => runners.map(({ spec }) => spec);

/** A code's tag outranks the other attributes, so an edit spells the tag out and keeps the word. */
function edit({ host, shown }: Roulette, table: Table, patch: Patch): void {
  const code = host.getAttribute("code");
  if (!code || code === table.word || code !== shown.code) host.change(patch);
  else {
    const blank = { formula: null, view: null, steps: null, noise: null, seed: null };
    const spelt = {
      ...blank,
      ...table.course,
      mode: table.mode,
      optimisers: specsOf(table).join(" "),
    };
    host.change({ ...spelt, code: table.word, ...patch });
  }
}

export function tableBar(game: Roulette, table?: Table): TemplateResult {
  if (!table) return html`<div class="bar"></div>`;
  const { catalogue, ground, modes, mode, code } = table;
  const surface = game.pending("formula") ? "formula" : idOf(game.pending("surface") ?? ground.id);
  const pickMode = (title: string) =>
    edit(game, table, { mode: Object.keys(modes).find((key) => modes[key] === title) ?? null });
  return html`<div class="bar">
    ${surfaceMenu(catalogue, surface, (patch) => edit(game, table, patch))}
    ${switcher("Mode", Object.values(modes), modes[game.pending("mode") ?? mode], pickMode)}
    ${code ? html`<span class="code"><span class="muted">Code</span> <b>${code}</b></span>` : nothing}
    ${surface === "formula" ? game.formulaField.render() : nothing}
  </div>`;
}

export function fieldSettings(game: Roulette, table: Table): TemplateResult {
  const specs = game.pending("optimisers")?.split(" ") ?? specsOf(table);
  const { ground } = table;
  const toggle = (id: string, on: boolean) => {
    const next = on ? [...specs, id] : specs.filter((spec) => idOf(spec) !== id);
    edit(game, table, { optimisers: next.join(" ") });
  };
  return html`<div class="stack">
    ${tickBoxes(table.catalogue, specs, toggle)}
    ${ground.id === "formula" ? game.formulaField.view(ground.view, ground.about) : nothing}
  </div>`;
}

export function classSettings(game: Roulette, { code, teams }: Table): TemplateResult {
  const { host, round } = game;
  const newCode = async () => {
    const word = await round.ask<string>("new_code");
    if (word && game.reply) edit(game, game.reply, { code: word });
  };
  return html`<div class="stack">
    <div class="entry"><span>Round code</span>
      ${field("Round code", code, (text) => host.change({ code: text }))}
      <button @click=${newCode}>New code</button></div>
    <div class="entry"><span>Next round</span>${field("Next round", `${game.next}`, (text) => game.goTo(text))}</div>
    <p class="muted">Whoever types this code gets this table and the same rounds, on any device.</p>
    <div class="entry"><span>Teams</span>${field("Teams", teams.join(", "), (text) => host.change({ teams: text }))}</div>
    <p class="muted">Names with commas between them, such as Red, Blue. Leave it empty to play alone.</p>
  </div>`;
}
