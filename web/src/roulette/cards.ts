/** A card for each runner: what it pays, its rate, and how it is doing. Pressing one backs it. */

import { html, nothing, type TemplateResult } from "lit";
import { swatch } from "../kit/marks.ts";
import type { Run } from "../race/types.ts";
import type { Roulette } from "./roulette.ts";
import type { Table } from "./types.ts";
import { wheel } from "./wheel.ts";

const ordinal = (place: number): string => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;

/** Only what has happened by `cursor`, so that a card does not spoil the race. */
function fate(run: Run | undefined, cursor: number, isOver: boolean): [string, string] {
  if (!run) return ["", ""];
  if (run.step === null) return isOver ? ["out", "Did not finish"] : ["", ""];
  if (cursor < run.step) return ["", ""];
  if (run.place === null) return ["disqualified", "Disqualified"];
  return [run.place === 1 ? "won" : "placed", `${ordinal(run.place)}, step ${run.step}`];
}

export function cards(game: Roulette, table: Table): TemplateResult {
  const { phase, deal, outcome, guesses, cursor } = game.round;
  const { runners, mode, pockets, teams } = table;
  const hasLanded = deal && phase !== "spinning";
  const canBack = phase === "guessing" && !teams.length;
  return html`<div class="cards ${runners.length > 6 ? "many" : ""}" role="group" aria-label="Runners">
    ${runners.map(({ label, look, pays, rate }, index) => {
      const run = outcome?.race.result.runs[index];
      const [kind, words] = fate(run, cursor, phase === "done");
      const backers = [...guesses]
        .filter(([, on]) => on === index)
        .map(([name]) => name || "Your guess");
      const drawn = deal?.runners[index];
      const shownRate =
        mode === "classic" ? rate : hasLanded ? drawn?.rate : rate.replace(/= .*/, "= ?");
      return html`<button class="card ${kind} ${backers.length ? "backed" : ""}" .style=${`--own:${look.colour}`}
        aria-disabled=${!canBack} title=${phase === "done" && run ? `${label} ${run.summary}` : nothing}
        @click=${() => canBack && game.back(index)}>
        <span class="name">${swatch(look)}<b>${label}</b><kbd aria-hidden="true">${index + 1}</kbd></span>
        ${mode === "spin" && rate ? wheel(pockets, drawn?.pocket, index / (runners.length - 1)) : nothing}
        <span class="facts">
          <span class="rate">${shownRate}</span>
          <span class="fate">${words || html`<span class="muted">pays</span> <span class="pays">${pays}</span>`}</span>
          <span class="backers">${backers.join(", ")}</span>
        </span>
      </button>`;
    })}
  </div>`;
}
