/** Setting the table: the surface, the mode, the field, the round code and the teams. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { field, switcher, textOf } from "../kit/controls.ts";
import type { Patch } from "../kit/figure.ts";
import { idOf } from "../kit/specs.ts";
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
  const pickSurface = (event: Event) => {
    const picked = textOf(event) === "formula" ? null : textOf(event);
    const formula = picked ? null : catalogue.example;
    edit(game, table, { surface: picked, formula, view: null, steps: null });
  };
  const pickMode = (title: string) =>
    edit(game, table, { mode: Object.keys(modes).find((key) => modes[key] === title) ?? null });
  return html`<div class="bar">
    <select aria-label="Surface" @change=${pickSurface}>
      ${[...catalogue.surfaces, { id: "formula", name: "Your formula" }].map(
        ({ id, name }) =>
          html`<option value=${id} .selected=${live(id === surface)}>${name}</option>`,
      )}
    </select>
    ${switcher("Mode", Object.values(modes), modes[game.pending("mode") ?? mode], pickMode)}
    ${code ? html`<span class="code"><span class="muted">Code</span> <b>${code}</b></span>` : nothing}
    ${surface === "formula" ? game.formulaField.render() : nothing}
  </div>`;
}

export function fieldSettings(game: Roulette, table: Table): TemplateResult {
  const specs = game.pending("optimisers")?.split(" ") ?? specsOf(table);
  const { ground } = table;
  const enter = (next: string[]) => edit(game, table, { optimisers: next.join(" ") });
  return html`<div class="stack">
    <div class="ticks">
      ${table.catalogue.optimisers.map(({ id, name, colour }) => {
        const others = specs.filter((spec) => idOf(spec) !== id);
        const on = others.length < specs.length;
        return html`<label><input type="checkbox" .style=${`accent-color:${colour}`} .checked=${live(on)}
          @change=${() => enter(on ? others : [...specs, id])}>${name}</label>`;
      })}
    </div>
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
